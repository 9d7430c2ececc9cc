clpad_check(FRONTEND emit.c steering.c HOST host.c BOTH part.c)
