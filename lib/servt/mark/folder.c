#include "servt/mark/folder.h"

#include "common/base/wholefile.h"
#include "servt/stats/keymap.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_WALK_DEPTH = 100 };

static const char *const CLUTTER[] = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", NULL};
static const char *const INSTALLED[] = {"node_modules", "site-packages", "venv", NULL};
static const char *const VIRTUALENV_PARTS[] = {"bin",   "include", "lib",     "lib64",
                                               "share", "Lib",     "Scripts", NULL};

char *path_format(char path[PATH_MAX], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(path, PATH_MAX, format, arguments) >= PATH_MAX) {
        path[0] = '\0';
    }
    va_end(arguments);
    return path;
}

bool path_is_within(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool path_has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcasecmp(dot, ending) == 0;
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

size_t path_read_start(const char *path, char *text, size_t size) {
    FILE *file = fopen(path, "re");
    size_t length = 0;
    if (file != NULL) {
        length = fread(text, 1, size - 1, file);
        fclose(file);
    }
    text[length] = '\0';
    return length;
}

bool path_write(const char *path, const char *text, Error *error) {
    WholeFile file;
    if (!wholefile_open(&file, path, error)) {
        return false;
    }
    fputs(text, file.stream);
    return wholefile_commit(&file, error);
}

/* Adds the file's bytes to a digest, and writes them to `out` unless that is NULL. */
static bool read_file(const char *path, uint64_t *digest, FILE *out, Error *error) {
    FILE *in = fopen(path, "re");
    if (in == NULL) {
        return error_set(error, "cannot read %s: %s", path, strerror(errno));
    }
    for (int byte; (byte = getc_unlocked(in)) != EOF;) {
        *digest = key_with_number(*digest, (uint64_t)byte);
        if (out != NULL) {
            putc_unlocked(byte, out);
        }
    }
    bool good = !ferror(in) || error_set(error, "cannot read %s: %s", path, strerror(errno));
    fclose(in);
    return good;
}

bool path_digest(const char *path, uint64_t *digest, Error *error) {
    return read_file(path, digest, NULL, error);
}

char *path_digest_text(const char *path, char text[PATH_DIGEST_TEXT]) {
    uint64_t digest = 0;
    path_digest(path, &digest, NULL);
    snprintf(text, PATH_DIGEST_TEXT, "%016" PRIx64, digest);
    return text;
}

bool path_keep_edited(const char *path, const char *stem, const char *ending, Error *error) {
    char kept[PATH_MAX];
    int number = 1;
    do {
        path_format(kept, "%s-%d%s", stem, number++, ending);
    } while (path_exists(kept));
    if (rename(path, kept) != 0) {
        return error_set(error, "cannot write %s: %s", kept, strerror(errno));
    }
    error_warn("%s was edited, so that version is kept as %s", path, kept);
    return true;
}

bool path_copy(const char *from, const char *to, Error *error) {
    WholeFile file;
    if (!wholefile_open(&file, to, error)) {
        return false;
    }
    if (!read_file(from, &(uint64_t){0}, file.stream, error)) {
        wholefile_discard(&file);
        return false;
    }
    return wholefile_commit(&file, error);
}

EntryKind path_kind(const char *path, const char *root) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        return ENTRY_OTHER;
    }
    if (S_ISLNK(status.st_mode)) {
        char target[PATH_MAX];
        bool stays = realpath(path, target) != NULL && path_is_within(target, root);
        return stays && path_kind(target, root) == ENTRY_FILE ? ENTRY_FILE : ENTRY_LINK;
    }
    return S_ISREG(status.st_mode)   ? ENTRY_FILE
           : S_ISDIR(status.st_mode) ? ENTRY_FOLDER
                                     : ENTRY_OTHER;
}

static bool is_among(const char *name, const char *const names[]) {
    while (*names != NULL && strcmp(name, *names) != 0) {
        names++;
    }
    return *names != NULL;
}

static int is_wanted(const struct dirent *entry) {
    return entry->d_name[0] != '.' && !is_among(entry->d_name, CLUTTER);
}

bool folder_is_installed(const char *parent, const char *name) {
    char path[PATH_MAX];
    return is_among(name, INSTALLED) ||
           path_exists(path_format(path, "%s/%s/conda-meta", parent, name)) ||
           (is_among(name, VIRTUALENV_PARTS) &&
            path_exists(path_format(path, "%s/pyvenv.cfg", parent)));
}

/* No locale is ever set, so alphasort compares bytes. */
bool folder_list(const char *folder, Listing *listing, Error *error) {
    listing->count = scandir(folder, &listing->entries, is_wanted, alphasort);
    if (listing->count < 0) {
        *listing = (Listing){0};
        return error_set(error, "cannot read %s: %s", folder, strerror(errno));
    }
    return true;
}

void listing_free(Listing *listing) {
    for (int i = 0; i < listing->count; i++) {
        free(listing->entries[i]);
    }
    free(listing->entries);
    *listing = (Listing){0};
}

const char *listing_find(const Listing *listing, const char *name) {
    const char *found = NULL;
    for (int i = 0; i < listing->count; i++) {
        const char *entry = listing->entries[i]->d_name;
        if (strcmp(entry, name) == 0 || (found == NULL && strcasecmp(entry, name) == 0)) {
            found = entry;
        }
    }
    return found;
}

bool folder_make(const char *folder, Error *error) {
    const char *slash = strrchr(folder, '/');
    char parent[PATH_MAX];
    if (slash != NULL && slash != folder &&
        !path_exists(path_format(parent, "%.*s", (int)(slash - folder), folder))) {
        folder_make(parent, NULL);
    }
    return mkdir(folder, 0777) == 0 || errno == EEXIST ||
           error_set(error, "cannot make the folder %s: %s", folder, strerror(errno));
}

/* A file system without locks is used without one. */
int folder_lock(const char *folder, bool waits, Error *error) {
    char path[PATH_MAX];
    int file = open(path_format(path, "%s/.lock", folder), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (file < 0) {
        error_set(error, "cannot write %s: %s", path, strerror(errno));
    } else if (fcntl(file, waits ? F_SETLKW : F_SETLK, &whole) != 0 &&
               (errno == EAGAIN || errno == EACCES)) {
        error_set(error, "another run is at work in %s; give each run a --shard of its own",
                  folder);
        close(file);
        return -1;
    }
    return file;
}

/* Adds up the sizes under an entry, and removes it if asked to. It goes by descriptors, since a
 * build may nest folders deeper than a path can name. */
static bool walk(int parent, const char *name, int depth, bool removes, int64_t *bytes) {
    struct stat status;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        return errno == ENOENT;
    }
    *bytes += status.st_size;
    if (S_ISDIR(status.st_mode) && depth < MAX_WALK_DEPTH) {
        if ((status.st_mode & S_IRWXU) != S_IRWXU &&
            fchmodat(parent, name, status.st_mode | S_IRWXU, 0) != 0) {
            return false;
        }
        DIR *folder = fdopendir(openat(parent, name, O_RDONLY | O_NOFOLLOW | O_CLOEXEC));
        if (folder == NULL) {
            return false;
        }
        for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
            if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
                walk(dirfd(folder), entry->d_name, depth + 1, removes, bytes);
            }
        }
        closedir(folder);
    }
    return !removes || unlinkat(parent, name, S_ISDIR(status.st_mode) ? AT_REMOVEDIR : 0) == 0;
}

int64_t folder_size(const char *folder) {
    int64_t bytes = 0;
    walk(AT_FDCWD, folder, 0, false, &bytes);
    return bytes;
}

bool folder_remove(const char *folder, Error *error) {
    int64_t bytes = 0;
    return walk(AT_FDCWD, folder, 0, true, &bytes) ||
           error_set(error, "cannot remove %s: %s", folder, strerror(errno));
}
