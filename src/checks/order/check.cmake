clpad_check(FRONTEND emit.c plan.c HOST host.c BOTH part.c DEVICE layout.h lanes.cl order.cl MEMBERS members.cl)
