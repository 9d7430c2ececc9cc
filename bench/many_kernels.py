#!/usr/bin/env python3
"""An application for whole_run.py: one program of many small kernels, each launched once. It needs PyOpenCL."""

import argparse

import numpy as np
import pyopencl as cl

ITEMS, GROUP = 1024, 64
KERNEL = """
__kernel void turn{n}(__global int *data) {{
    __local int tile[{group}];
    size_t me = get_local_id(0);
    tile[me] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[(me + {n}) % {group}] + {n};
}}
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=300)
    count = parser.parse_args().count
    queue = cl.CommandQueue(cl.create_some_context(interactive=False))
    source = "".join(KERNEL.format(n=n, group=GROUP) for n in range(count))
    data = np.arange(ITEMS, dtype=np.int32)
    buffer = cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=data)
    for kernel in cl.Program(queue.context, source).build(cache_dir=False).all_kernels():
        kernel(queue, (ITEMS,), (GROUP,), buffer)
    cl.enqueue_copy(queue, data, buffer)
    print(data.sum())


if __name__ == "__main__":
    main()
