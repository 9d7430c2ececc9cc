clpad_check(FRONTEND emit.c HOST host.c MEMBERS members.cl)
