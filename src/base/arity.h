/* CLPAD_WORDS_N(each, none) is each(1), ... each(N), or `none` if N is 0. */
#ifndef CLPAD_BASE_ARITY_H
#define CLPAD_BASE_ARITY_H

#define CLPAD_WORDS_0(each, none) none
#define CLPAD_WORDS_1(each, none) each(1)
#define CLPAD_WORDS_2(each, none) CLPAD_WORDS_1(each, none), each(2)
#define CLPAD_WORDS_3(each, none) CLPAD_WORDS_2(each, none), each(3)
#define CLPAD_WORDS_4(each, none) CLPAD_WORDS_3(each, none), each(4)
#define CLPAD_WORDS_5(each, none) CLPAD_WORDS_4(each, none), each(5)
#define CLPAD_WORDS_6(each, none) CLPAD_WORDS_5(each, none), each(6)
#define CLPAD_WORDS_7(each, none) CLPAD_WORDS_6(each, none), each(7)
#define CLPAD_WORDS_8(each, none) CLPAD_WORDS_7(each, none), each(8)
#define CLPAD_WORDS_9(each, none) CLPAD_WORDS_8(each, none), each(9)
#define CLPAD_WORDS_10(each, none) CLPAD_WORDS_9(each, none), each(10)
#define CLPAD_WORDS_11(each, none) CLPAD_WORDS_10(each, none), each(11)
#define CLPAD_WORDS_12(each, none) CLPAD_WORDS_11(each, none), each(12)
#define CLPAD_WORDS_13(each, none) CLPAD_WORDS_12(each, none), each(13)
#define CLPAD_WORDS_14(each, none) CLPAD_WORDS_13(each, none), each(14)

#endif
