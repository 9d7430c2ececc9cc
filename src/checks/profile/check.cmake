clpad_check(FRONTEND emit.c HOST host.c model.c trace.c waste.c BOTH part.c
            DEVICE layout.h trace.cl MEMBERS members.cl)
