#include "common/base/wholefile.h"

#include "common/base/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(const WholeFile *file, Error *error) {
    return error_set(error, "cannot write %s: %s", file->path, strerror(errno));
}

/* Finds the name to rename to. False for what a rename would destroy instead of filling: a pipe, a
 * device, /dev/stdout whatever it leads to, or a link to a file yet to be made. */
static bool find_target(WholeFile *file) {
    struct stat status;
    if (lstat(file->path, &status) != 0) {
        return snprintf(file->target, PATH_MAX, "%s", file->path) < PATH_MAX;
    }
    bool descriptor = strncmp(file->path, "/dev/std", strlen("/dev/std")) == 0 ||
                      strncmp(file->path, "/dev/fd/", strlen("/dev/fd/")) == 0;
    return !descriptor && stat(file->path, &status) == 0 && S_ISREG(status.st_mode) &&
           realpath(file->path, file->target) != NULL;
}

/* With the permissions of the file that it will replace. */
static FILE *create_temporary(WholeFile *file) {
    const char *slash = strrchr(file->target, '/');
    int folder_length = slash != NULL ? (int)(slash + 1 - file->target) : 0;
    snprintf(file->temporary, PATH_MAX, "%.*s.nineboard-%" PRIx64 ".tmp", folder_length,
             file->target, system_seed());
    FILE *stream = fopen(file->temporary, "wxe");
    struct stat status;
    if (stream != NULL && stat(file->target, &status) == 0) {
        fchmod(fileno(stream), status.st_mode & 0777);
    }
    return stream;
}

bool wholefile_open(WholeFile *file, const char *path, Error *error) {
    *file = (WholeFile){.path = path};
    system_survive_write_signals();
    if (access(path, W_OK) != 0 && errno != ENOENT) {
        return fail(file, error);
    }
    if (find_target(file)) {
        file->stream = create_temporary(file);
        if (file->stream != NULL || errno != EACCES) {
            return file->stream != NULL || fail(file, error);
        }
        file->temporary[0] = '\0';
    }
    file->stream = fopen(path, "we");
    return file->stream != NULL || fail(file, error);
}

bool wholefile_commit(WholeFile *file, Error *error) {
    bool direct = file->temporary[0] == '\0';
    bool written = fflush(file->stream) == 0 && !ferror(file->stream) &&
                   (direct || fsync(fileno(file->stream)) == 0 || errno == EINVAL) &&
                   (direct || rename(file->temporary, file->target) == 0);
    if (!written) {
        fail(file, error);
        wholefile_discard(file);
        return false;
    }
    return fclose(file->stream) == 0 || fail(file, error);
}

void wholefile_discard(WholeFile *file) {
    fclose(file->stream);
    if (file->temporary[0] != '\0') {
        unlink(file->temporary);
    }
}
