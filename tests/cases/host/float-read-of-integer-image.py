"""An image of unsigned integers is read with the function for floats."""
# expect api-misuse
import numpy as np
import pyopencl as cl

SOURCE = """
__kernel void red(__read_only image2d_t in, __global float *out) {
    out[get_global_id(0)] = read_imagef(in, (int2)(get_global_id(0) % 8, get_global_id(0) / 8)).x; // <-
}
"""

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl.Program(context, SOURCE).build(cache_dir=False)
mf = cl.mem_flags
layout = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.UNSIGNED_INT8)
picture = cl.Image(context, mf.READ_ONLY | mf.COPY_HOST_PTR, layout, shape=(8, 4),
                   hostbuf=np.arange(128, dtype=np.uint8))
result = np.zeros(32, np.float32)
out = cl.Buffer(context, mf.WRITE_ONLY, result.nbytes)
program.red(queue, (32,), (8,), picture, out)
cl.enqueue_copy(queue, result, out)
print("sum:", float(result.sum()))
