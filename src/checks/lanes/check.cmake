clpad_check(FRONTEND emit.c HOST host.c DEVICE local.cl)
