clpad_check(FRONTEND emit.c HOST host.c BOTH part.c DEVICE undefined.cl)
