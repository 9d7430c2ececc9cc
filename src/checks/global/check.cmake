clpad_check(FRONTEND emit.c plan.c HOST apart.c explain.c forms.c host.c needs.c solve.c BOTH part.c
            DEVICE layout.h history.cl cells.cl shades.cl MEMBERS members.cl)
