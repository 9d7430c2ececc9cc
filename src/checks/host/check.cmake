clpad_check(FRONTEND copies.c emit.c images.c uses.c HOST explain.c host.c reach.c BOTH part.c
            DEVICE layout.h watch.cl images.cl copies.cl MEMBERS members.cl)
