/* Words that `clpad run` and `clpad check` both use. */
#ifndef CLPAD_PROTOCOL_ADVICE_H
#define CLPAD_PROTOCOL_ADVICE_H

/* For a local argument that promises too little alignment. Takes the type that it needs, and then one of these. */
#define CLPAD_RETYPE_ADVICE "declare it '__local %s *'; %s"
#define CLPAD_RETYPED_BYTES                                                                                            \
    "arithmetic on it then no longer counts bytes, so cast it to '__local char *' before you add a byte offset"
#define CLPAD_RETYPED_ELEMENTS                                                                                         \
    "arithmetic on it then counts in that type, so cast it back before you add to it or index it"

#endif
