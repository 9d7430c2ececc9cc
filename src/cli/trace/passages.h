/* Finds where a line of a source that is in no file was written: in a file that was joined to others or given a prefix,
 * or in a string of the host program's. */
#ifndef CLPAD_CLI_TRACE_PASSAGES_H
#define CLPAD_CLI_TRACE_PASSAGES_H

#include "base/map.h"
#include "report/finding.h"

/* The files to look in. All zeros is empty. */
typedef struct {
    clpad_arena arena;
    clpad_map by_path, places; /* files and folders that have been seen; places that have been looked for */
    struct clpad_book *first, *last;
    size_t bytes;
} clpad_shelf;

/* These add what is not there yet, within a budget. A caller is a file on the host's stack. */
void clpad_shelve_folder(clpad_shelf *shelf, const char *folder);
void clpad_shelve_caller(clpad_shelf *shelf, const char *file);
void clpad_shelf_free(clpad_shelf *shelf);

/* Whether it is a text that the layer has saved under its hash. Takes NULL. */
bool clpad_is_saved_source(const char *file);

/* For a place in such a text. The answer has no file unless it is beyond reasonable doubt. */
clpad_location clpad_find_passage(clpad_shelf *shelf, clpad_location place);

#endif
