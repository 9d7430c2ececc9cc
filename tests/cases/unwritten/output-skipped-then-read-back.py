"""A kernel writes only some elements of a new buffer, and the host reads them all back expecting zeros in the rest."""
# expect uninitialized note
import numpy as np
import pyopencl as cl

SOURCE = """
__kernel void keep_odd(__global const int *in, __global int *out) {
    const size_t me = get_global_id(0);
    if (in[me] & 1)
        out[me] = in[me];
}
"""

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl.Program(context, SOURCE).build(cache_dir=False)
mf = cl.mem_flags

values = np.arange(64, dtype=np.int32)
source = cl.Buffer(context, mf.READ_ONLY | mf.COPY_HOST_PTR, hostbuf=values)
out = cl.Buffer(context, mf.WRITE_ONLY, values.nbytes)
program.keep_odd(queue, (64,), (16,), source, out)
result = np.empty_like(values)
cl.enqueue_copy(queue, result, out)
total = int(result.sum())
print("odd places:", int(result[1::2].sum()))  # the total varies, so it is not printed
