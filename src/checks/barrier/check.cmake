clpad_check(FRONTEND emit.c HOST host.c DEVICE votes.cl lanes.cl)
