#include "common/base/logfile.h"

#include "common/base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 16384, MOST_RECOVERED_FILES = 100 };

static bool fail_to_write(const LogFile *file, Error *error) {
    return error_set(error, "cannot write %s: %s", file->path, strerror(errno));
}

/* Unlike flock, this lock is never inherited by a child. A file system without locks is used
 * without one. */
static bool lock(const LogFile *file, Error *error) {
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    bool busy = file->regular && fcntl(file->descriptor, F_SETLK, &whole) != 0 &&
                (errno == EAGAIN || errno == EACCES);
    return !busy ||
           error_set(error, "another run is writing to %s; each shard needs a file of its own",
                     file->path);
}

static bool open_and_lock(LogFile *file, int flags, Error *error) {
    file->descriptor = open(file->path, flags | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file->descriptor < 0) {
        return fail_to_write(file, error);
    }
    if (!lock(file, error)) {
        close(file->descriptor);
        file->descriptor = -1;
        return false;
    }
    return true;
}

bool logfile_open(LogFile *file, const char *path, Error *error) {
    struct stat status;
    *file = (LogFile){.path = path, .regular = stat(path, &status) != 0 || S_ISREG(status.st_mode)};
    system_survive_write_signals();
    return open_and_lock(file, file->regular ? O_RDWR : O_WRONLY, error);
}

static bool write_all(int descriptor, const char *text, size_t length) {
    for (size_t sent = 0; sent < length;) {
        ssize_t written = write(descriptor, text + sent, length - sent);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        sent += written > 0 ? (size_t)written : 0;
    }
    return true;
}

/* Appends to one file what another holds from `offset` on. */
static bool copy_rest(int from, off_t offset, int to) {
    char block[BLOCK];
    ssize_t length;
    while ((length = pread(from, block, BLOCK, offset)) > 0 && write_all(to, block, length)) {
        offset += length;
    }
    return length == 0;
}

/* Whether all of one file is the start of another. */
static bool is_start_of(int part, int whole) {
    char ours[BLOCK], theirs[BLOCK];
    ssize_t length;
    for (off_t offset = 0; (length = pread(part, theirs, BLOCK, offset)) > 0; offset += length) {
        if (pread(whole, ours, length, offset) != length || memcmp(ours, theirs, length) != 0) {
            return false;
        }
    }
    return length == 0;
}

static void drop_copy(LogFile *file) {
    if (file->copy != NULL) {
        fclose(file->copy);
        file->copy = NULL;
    }
}

/* The descriptor alone would not do as a copy: many editors save by overwriting the same file. */
static void start_copy(LogFile *file) {
    file->started = file->regular;
    file->size = lseek(file->descriptor, 0, SEEK_END);
    drop_copy(file);
    file->copy = file->regular ? tmpfile() : NULL;
    if (file->copy != NULL && (fcntl(fileno(file->copy), F_SETFD, FD_CLOEXEC) != 0 ||
                               !copy_rest(file->descriptor, 0, fileno(file->copy)))) {
        drop_copy(file);
    }
}

/* Goes on in a new file beside the old one or, if that folder is gone, in the current one. */
static bool move_to_new_file(LogFile *file, const char *what_happened, Error *error) {
    char old[PATH_MAX - 32];
    snprintf(old, sizeof old, "%s", file->path);
    const char *stem = old;
    file->path = file->recovered_path;
    for (int tries = 0; tries < MOST_RECOVERED_FILES; tries++) {
        snprintf(file->recovered_path, PATH_MAX, tries > 0 ? "%s.recovered-%d" : "%s.recovered",
                 stem, tries + 1);
        if (open_and_lock(file, O_RDWR | O_EXCL, error)) {
            if (!copy_rest(fileno(file->copy), 0, file->descriptor)) {
                fail_to_write(file, error);
                break;
            }
            error_warn("%s was %s by another program, and is left so; all that it held, and all "
                       "that follows, is in %s",
                       old, what_happened, file->path);
            return true;
        }
        if (errno != EEXIST && strrchr(old, '/') != NULL) {
            stem = strrchr(old, '/') + 1;
        }
    }
    return error_set(error, "%s was %s by another program; %s", old, what_happened,
                     error != NULL ? error->text : "");
}

static bool recover(LogFile *file, Error *error) {
    const char *what_happened = access(file->path, F_OK) == 0 ? "changed" : "deleted";
    if (file->copy == NULL) {
        return error_set(error, "%s was %s by another program, and /tmp had no room for a copy",
                         file->path, what_happened);
    }
    close(file->descriptor);
    if (!open_and_lock(file, O_RDWR, error)) {
        return move_to_new_file(file, what_happened, error);
    }
    if (!is_start_of(file->descriptor, fileno(file->copy))) {
        close(file->descriptor);
        return move_to_new_file(file, what_happened, error);
    }
    if (!copy_rest(fileno(file->copy), lseek(file->descriptor, 0, SEEK_END), file->descriptor)) {
        return fail_to_write(file, error);
    }
    error_warn("%s was %s by another program; it is whole again", file->path, what_happened);
    return true;
}

/* Whether the path still leads to our file, and nobody else has changed its length. */
static bool looks_untouched(const LogFile *file) {
    struct stat ours, named;
    return fstat(file->descriptor, &ours) == 0 && stat(file->path, &named) == 0 &&
           ours.st_dev == named.st_dev && ours.st_ino == named.st_ino && ours.st_size == file->size;
}

bool logfile_append(LogFile *file, const char *text, size_t length, Error *error) {
    if (file->started && !looks_untouched(file) && !recover(file, error)) {
        return false;
    }
    off_t size_before = lseek(file->descriptor, 0, SEEK_END);
    if (!write_all(file->descriptor, text, length)) {
        fail_to_write(file, error);
        if (file->regular && ftruncate(file->descriptor, size_before) != 0) {
            error_set(error, "%s; its last line may be cut short", error->text);
        }
        return false;
    }
    file->size += (off_t)length;
    if (file->copy != NULL && !write_all(fileno(file->copy), text, length)) {
        drop_copy(file);
    }
    return true;
}

bool logfile_start(LogFile *file, const char *header, bool *resumed, Error *error) {
    char start[LOGFILE_HEADER_TEXT];
    size_t length = strlen(header);
    ssize_t found = file->regular ? pread(file->descriptor, start, sizeof start, 0) : 0;
    if (found < 0) {
        return error_set(error, "cannot read %s: %s", file->path, strerror(errno));
    }
    *resumed = (size_t)found > length || memcmp(start, header, (size_t)found) != 0;
    if (*resumed) {
        return true;
    }
    start_copy(file);
    return logfile_append(file, header + found, length - (size_t)found, error);
}

/* Where the text after the last line ending starts. */
static off_t last_line_start(int descriptor, off_t size) {
    char byte;
    while (size > 0 && pread(descriptor, &byte, 1, size - 1) == 1 && byte != '\n' && byte != '\r') {
        size--;
    }
    return size;
}

bool logfile_mend(LogFile *file, bool torn, Error *error) {
    off_t size = lseek(file->descriptor, 0, SEEK_END);
    off_t start = last_line_start(file->descriptor, size);
    if (torn && ftruncate(file->descriptor, start) != 0) {
        return fail_to_write(file, error);
    }
    start_copy(file);
    return torn || start == size || logfile_append(file, "\n", 1, error);
}

void logfile_abandon(LogFile *file) {
    close(file->descriptor);
    drop_copy(file);
}

bool logfile_close(LogFile *file, Error *error) {
    bool whole = !file->started ||
                 (looks_untouched(file) &&
                  (file->copy == NULL || is_start_of(file->descriptor, fileno(file->copy))));
    /* A network file system may report a full disk only now. */
    bool saved =
        (whole || recover(file, error)) && (!file->regular || fsync(file->descriptor) == 0 ||
                                            errno == EINVAL || fail_to_write(file, error));
    logfile_abandon(file);
    return saved;
}
