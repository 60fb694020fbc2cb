#include "common/base/logfile.h"

#include "common/base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

bool logfile_open(LogFile *file, const char *path, Error *error) {
    struct stat status;
    *file = (LogFile){.path = path, .regular = stat(path, &status) != 0 || S_ISREG(status.st_mode)};
    int access = file->regular ? O_RDWR : O_WRONLY;
    file->descriptor = open(path, access | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file->descriptor < 0) {
        return fail_to_write(file, error);
    }
    system_survive_write_signals();
    if (!lock(file, error)) {
        close(file->descriptor);
        return false;
    }
    return true;
}

bool logfile_start(const LogFile *file, const char *header, bool *resumed, Error *error) {
    char start[LOGFILE_HEADER_TEXT];
    size_t length = strlen(header);
    ssize_t found = file->regular ? pread(file->descriptor, start, sizeof start, 0) : 0;
    if (found < 0) {
        return error_set(error, "cannot read %s: %s", file->path, strerror(errno));
    }
    *resumed = (size_t)found > length || memcmp(start, header, (size_t)found) != 0;
    return *resumed || logfile_append(file, header + found, length - (size_t)found, error);
}

/* Where the text after the last line ending starts. */
static off_t last_line_start(int descriptor, off_t size) {
    char byte;
    while (size > 0 && pread(descriptor, &byte, 1, size - 1) == 1 && byte != '\n' && byte != '\r') {
        size--;
    }
    return size;
}

bool logfile_mend(const LogFile *file, bool torn, Error *error) {
    off_t size = lseek(file->descriptor, 0, SEEK_END);
    off_t start = last_line_start(file->descriptor, size);
    if (torn) {
        return ftruncate(file->descriptor, start) == 0 || fail_to_write(file, error);
    }
    return start == size || logfile_append(file, "\n", 1, error);
}

bool logfile_append(const LogFile *file, const char *text, size_t length, Error *error) {
    off_t size_before = lseek(file->descriptor, 0, SEEK_END);
    for (size_t sent = 0; sent < length;) {
        ssize_t written = write(file->descriptor, text + sent, length - sent);
        if (written < 0 && errno != EINTR) {
            fail_to_write(file, error);
            if (sent > 0 && ftruncate(file->descriptor, size_before) != 0) {
                error_set(error, "%s; its last line is cut short", error->text);
            }
            return false;
        }
        sent += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool logfile_close(LogFile *file, Error *error) {
    /* A network file system may report a full disk only now. */
    bool saved = !file->regular || fsync(file->descriptor) == 0 || errno == EINVAL ||
                 fail_to_write(file, error);
    close(file->descriptor);
    return saved;
}
