/* Files in a test's scratch folder. */
#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

#include <stddef.h>

/* Each returns the file's path, which lasts until the next call. */
const char *files_write_bytes(const char *name, const void *bytes, size_t length);
const char *files_write(const char *name, const char *text);

#endif
