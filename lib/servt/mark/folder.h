/* Folders that other people made: listing them without their clutter, and following no link out. */
#ifndef SERVT_MARK_FOLDER_H
#define SERVT_MARK_FOLDER_H

#include "common/base/error.h"

#include <dirent.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

/* Returns `path`. One that is too long comes out empty, so that using it fails. */
char *path_format(char path[PATH_MAX], const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Whether one real path is the other, or lies under it. */
bool path_is_within(const char *path, const char *folder);

/* `ending` is such as ".c", and stands for any letter case. */
bool path_has_ending(const char *path, const char *ending);

bool path_exists(const char *path);

/* Reads the start of a file as a string, which is empty if it cannot be read. Returns its length.
 */
size_t path_read_start(const char *path, char *text, size_t size);

/* Writes a file whole or not at all. */
bool path_write(const char *path, const char *text, Error *error);

/* Folds a file's bytes into a digest. */
bool path_digest(const char *path, uint64_t *digest, Error *error);

/* Of that file alone, for a record by which to tell later whether it was edited. Returns `text`. */
enum { PATH_DIGEST_TEXT = 20 };
char *path_digest_text(const char *path, char text[PATH_DIGEST_TEXT]);

/* Moves a file that somebody has edited to STEM-1.ENDING, or the next free number, and says so. */
bool path_keep_edited(const char *path, const char *stem, const char *ending, Error *error);

/* Copies a file whole or not at all. */
bool path_copy(const char *from, const char *to, Error *error);

typedef enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_LINK, ENTRY_OTHER } EntryKind;

/* A link to a file under the real path `root` counts as a file. */
EntryKind path_kind(const char *path, const char *root);

typedef struct {
    struct dirent **entries;
    int count;
} Listing;

/* In the order of their bytes, and without hidden files or what archivers and editors leave. */
bool folder_list(const char *folder, Listing *listing, Error *error);
void listing_free(Listing *listing);

/* The entry with that name, else one that differs only in case, else NULL. */
const char *listing_find(const Listing *listing, const char *name);

/* Whether an entry of `parent` holds other people's packages, as a virtualenv does. */
bool folder_is_installed(const char *parent, const char *name);

/* Also makes its parents. It may exist. */
bool folder_make(const char *folder, Error *error);

/* Locks a folder against other processes, until the descriptor returned is closed. -1 on failure,
 * as when it is locked already and `waits` is false. */
int folder_lock(const char *folder, bool waits, Error *error);

/* The bytes of all the files under it. */
int64_t folder_size(const char *folder);

/* With all that is in it, whatever the permissions. It need not exist. */
bool folder_remove(const char *folder, Error *error);

#endif
