"""A helper reads one column too far, through a sampler from the host that does not clamp."""
# expect out-of-bounds
import numpy as np
import pyopencl as cl

SOURCE = """
float right_of(__read_only image2d_t from, sampler_t how, int2 at) {
    return read_imagef(from, how, at + (int2)(1, 0)).x; // <-
}
__kernel void shift(__read_only image2d_t in, sampler_t how, __global float *out) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    out[8 * at.y + at.x] = right_of(in, how, at);
}
"""

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl.Program(context, SOURCE).build(cache_dir=False)
mf = cl.mem_flags
layout = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.FLOAT)
picture = cl.Image(context, mf.READ_ONLY | mf.COPY_HOST_PTR, layout, shape=(8, 4),
                   hostbuf=np.arange(128, dtype=np.float32))
result = np.zeros(32, np.float32)
out = cl.Buffer(context, mf.WRITE_ONLY, result.nbytes)
how = cl.Sampler(context, False, cl.addressing_mode.NONE, cl.filter_mode.NEAREST)
program.shift(queue, (8, 4), (4, 4), picture, how, out)
cl.enqueue_copy(queue, result, out)
print("sum:", float(result.sum()))
