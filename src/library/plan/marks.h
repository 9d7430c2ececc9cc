/* What stands around the user's source in the text that libclpad builds, so that the checker can report in the
 * user's own lines. The first mark's line goes on with the name of the file. */
#ifndef CLPAD_LIBRARY_PLAN_MARKS_H
#define CLPAD_LIBRARY_PLAN_MARKS_H

#define CLPAD_USER_SOURCE_BEGIN "\n#line 1 "
#define CLPAD_USER_SOURCE_END "\n\n/* The end of the source that libclpad was given. */\n"

#endif
