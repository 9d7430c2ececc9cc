"""Two queues paint separate bands of one image."""
# expect clean
import numpy as np
import pyopencl as cl

SOURCE = """
__kernel void paint(__write_only image2d_t out, int top) {
    write_imagef(out, (int2)(get_global_id(0), top + get_global_id(1)), (float4)top);
}
"""

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl.Program(context, SOURCE).build(cache_dir=False)
mf = cl.mem_flags
layout = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.FLOAT)
picture = cl.Image(context, mf.WRITE_ONLY | mf.COPY_HOST_PTR, layout, shape=(8, 4),
                   hostbuf=np.arange(128, dtype=np.float32))
other = cl.CommandQueue(context)
program.paint(queue, (8, 2), (8, 1), picture, np.int32(0))
program.paint(other, (8, 2), (8, 1), picture, np.int32(2))
other.finish()
result = np.zeros(128, np.float32)
cl.enqueue_copy(queue, result, picture, origin=(0, 0), region=(8, 4))
print("sum:", float(result.sum()))
