clpad_check(FRONTEND emit.c HOST host.c BOTH part.c MEMBERS members.cl)
