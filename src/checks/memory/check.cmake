clpad_check(FRONTEND emit.c proofs.c HOST explain.c host.c prove.c BOTH evaluate.c part.c DEVICE judge.cl)
