clpad_check(FRONTEND emit.c HOST host.c DEVICE padding.cl)
