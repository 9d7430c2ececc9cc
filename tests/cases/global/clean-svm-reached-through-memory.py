"""Each work-item updates its own element of an allocation that is no argument."""
# expect clean
import numpy as np
import pyopencl as cl

SOURCE = """
typedef struct { __global int *values; } list;
__kernel void count(__global list *all) {
    all->values[get_global_id(0)]++;
}
"""

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl.Program(context, SOURCE).build(cache_dir=False)
values = cl.csvm_empty(context, 64, np.int32)
holder = cl.csvm_empty(context, 1, np.uint64)
with cl.SVM(values).map_rw(queue) as mapped:
    mapped[:] = 0
with cl.SVM(holder).map_rw(queue) as mapped:
    mapped[0] = values.ctypes.data
program.count(queue, (64,), (16,), cl.SVM(holder)).wait()
with cl.SVM(values).map_ro(queue) as mapped:
    print(mapped.sum())
