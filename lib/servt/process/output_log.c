#include "servt/process/output_log.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { PART = OUTPUT_LOG_PART_BYTES };

bool output_log_create(const char *path, Error *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return (file >= 0 && close(file) == 0) ||
           error_set(error, "cannot write %.300s: %s", path, strerror(errno));
}

bool output_log_open(OutputLog *log, const char *path) {
    log->file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    log->total = 0;
    return log->file >= 0;
}

static bool put(const OutputLog *log, const char *bytes, size_t count) {
    return write(log->file, bytes, count) == (ssize_t)count;
}

void output_log_add(OutputLog *log, const char *bytes, size_t count) {
    while (count > 0) {
        size_t at = log->total % PART;
        size_t taken = count < PART - at ? count : PART - at;
        if (log->total < PART) {
            put(log, bytes, taken);
        } else {
            memcpy(log->end + at, bytes, taken);
        }
        log->total += taken;
        bytes += taken;
        count -= taken;
    }
}

void output_log_close(OutputLog *log) {
    static const char GAP[] = "\n[servt left out the middle of this output, which was too long]\n";
    size_t at = log->total % PART;
    if (log->total > 2 * (uint64_t)PART) {
        put(log, GAP, sizeof GAP - 1);
    }
    if (log->total >= 2 * (uint64_t)PART) {
        put(log, log->end + at, PART - at);
    }
    if (log->total > PART) {
        put(log, log->end, at);
    }
    close(log->file);
}
