clpad_check(FRONTEND emit.c plan.c HOST cells.c host.c BOTH part.c
            DEVICE layout.h stamps.cl group.cl copies.cl MEMBERS members.cl)
