/* Whole files, read and written. Every function returns false with errno set when it fails. */
#ifndef CLPAD_BASE_FILES_H
#define CLPAD_BASE_FILES_H

#include "base/text.h"

#include <sys/types.h>

/* Appends everything up to the end of the file. More than `limit` bytes fail with EFBIG. */
bool clpad_read_all(int descriptor, size_t limit, clpad_text *text);
bool clpad_read_file(const char *path, size_t limit, clpad_text *text);

/* The same for a name that a finding gives, which may be NULL, or lead to a pipe or a device. Those fail. */
bool clpad_read_plain_file(const char *path, size_t limit, clpad_text *text);

bool clpad_write_all(int descriptor, const void *bytes, size_t length);

/* Readers see the old file or the new one, never a part. The umask applies to `mode`. */
bool clpad_write_file(const char *path, const void *bytes, size_t length, mode_t mode);

/* The end of `path` that follows `folder`, if it lies there; else all of it. */
const char *clpad_relative_path(const char *path, const char *folder);

/* Makes a folder and its missing parents, open to the user alone. */
bool clpad_make_folders(const char *path);

/* A new folder of the user's own, named `stem` and some random letters, for the caller to free; or NULL. It is in
 * $TMPDIR, or failing that in one of the usual places. Its path is short enough for a socket in it, and has nothing
 * that the dynamic linker would split or expand. */
char *clpad_make_temporary_folder(const char *stem);

/* Removes a folder and all in it, without following links. */
bool clpad_remove_tree(const char *path);

#endif
