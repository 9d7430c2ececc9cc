"""Two arguments point into one allocation, an element apart."""
# expect race error
import numpy as np
import pyopencl as cl

SOURCE = """
__kernel void shift(__global const int *in, __global int *out) {
    out[get_global_id(0)] = in[get_global_id(0)] + 1; // <-
}
"""

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl.Program(context, SOURCE).build(cache_dir=False)
values = cl.csvm_empty(context, 65, np.int32)
with cl.SVM(values).map_rw(queue) as mapped:
    mapped[:] = 0
program.shift(queue, (64,), (16,), cl.SVM(values[:64]), cl.SVM(values[1:])).wait()
