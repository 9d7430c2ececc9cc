clpad_check(FRONTEND algebra.c plan.c places.c taints.c unset.c memory.c emit.c HOST host.c explain.c BOTH part.c
            DEVICE layout.h taints.cl maps.cl memory.cl MEMBERS members.cl)
