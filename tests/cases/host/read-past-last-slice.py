"""A volume of two slices is read at the third."""
# expect out-of-bounds
import numpy as np
import pyopencl as cl

SOURCE = """
__kernel void column(__read_only image3d_t in, __global float *out) {
    out[get_global_id(0)] = read_imagef(in, (int4)(1, 1, get_global_id(0) % 3, 0)).x; // <-
}
"""

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl.Program(context, SOURCE).build(cache_dir=False)
mf = cl.mem_flags
layout = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.FLOAT)
picture = cl.Image(context, mf.READ_ONLY | mf.COPY_HOST_PTR, layout, shape=(4, 4, 2),
                   hostbuf=np.arange(128, dtype=np.float32))
result = np.zeros(32, np.float32)
out = cl.Buffer(context, mf.WRITE_ONLY, result.nbytes)
program.column(queue, (32,), (8,), picture, out)
cl.enqueue_copy(queue, result, out)
print("sum:", float(result.sum()))
