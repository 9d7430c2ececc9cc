clpad_check(FRONTEND emit.c proofs.c HOST evaluate.c explain.c host.c prove.c BOTH part.c DEVICE judge.cl)
