clpad_check(FRONTEND emit.c numbers.c run.c stores.c touches.c HOST host.c BOTH part.c)
