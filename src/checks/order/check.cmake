clpad_check(FRONTEND emit.c plan.c HOST host.c BOTH part.c DEVICE layout.h order.cl MEMBERS members.cl)
