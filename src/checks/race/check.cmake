clpad_check(FRONTEND emit.c slices.c HOST host.c warps.c BOTH part.c DEVICE verdict.cl)
