#include "match/journal.h"

#include "results/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_to_write(const Journal *journal, int cause, Error *error) {
    return error_set(error, "cannot write %s: %s", journal->path, strerror(cause));
}

static bool append(const Journal *journal, const char *text, size_t length, Error *error) {
    off_t size_before = lseek(journal->descriptor, 0, SEEK_END);
    for (size_t sent = 0; sent < length;) {
        ssize_t written = write(journal->descriptor, text + sent, length - sent);
        if (written < 0 && errno != EINTR) {
            fail_to_write(journal, errno, error);
            if (sent > 0 && ftruncate(journal->descriptor, size_before) != 0) {
                error_set(error, "%s; its last row is cut short", error->text);
            }
            return false;
        }
        sent += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool journal_append(Journal *journal, const ResultRow *row, Error *error) {
    char *text = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&text, &length);
    if (memory == NULL) {
        return fail_to_write(journal, errno, error);
    }
    results_write_row(memory, row);
    bool formatted = !ferror(memory);
    formatted &= fclose(memory) == 0;
    bool appended =
        formatted ? append(journal, text, length, error) : fail_to_write(journal, ENOMEM, error);
    free(text);
    return appended;
}

static bool accept_row(Match *match, const ResultRow *row, Error *error) {
    if (strcmp(row->match, match->fingerprint) != 0) {
        return error_set(error, "this game is from a different match (other entrants, openings, "
                                "clock, seed or game); choose another file");
    }
    if (row->game < 1 || row->game > match->schedule.games) {
        return error_set(error,
                         "game %ld is not among the %ld of this match; was it played with "
                         "more --rounds?",
                         row->game, match->schedule.games);
    }
    Fixture fixture = schedule_fixture(&match->schedule, row->game);
    const char *x = match->entrants.list[fixture.entrants[SIDE_X]].name;
    const char *o = match->entrants.list[fixture.entrants[SIDE_O]].name;
    if (strcmp(row->names[SIDE_X], x) != 0 || strcmp(row->names[SIDE_O], o) != 0) {
        return error_set(error, "game %ld should be '%s' against '%s'", row->game, x, o);
    }
    return schedule_mark_done(&match->schedule, row->game) ||
           error_set(error, "game %ld is there twice", row->game);
}

static bool read_games(Journal *journal, Match *match, const MatchObserver *observer,
                       Error *error) {
    journal->reader = results_open(journal->path, error);
    if (journal->reader == NULL) {
        return false;
    }
    const ResultRow *row;
    ResultsStatus status;
    while ((status = results_next(journal->reader, &row, error)) == RESULTS_ROW) {
        if (!accept_row(match, row, error) || !observer->add_game(observer->context, row, error)) {
            return error_set(error, "%s, line %ld: %s", journal->path,
                             results_line(journal->reader), error->text);
        }
    }
    journal->dropped_torn_row = status == RESULTS_TORN;
    return status != RESULTS_FAULT;
}

/* Where the text after the last line ending starts. */
static off_t last_line_start(int descriptor, off_t size) {
    char byte;
    while (size > 0 && pread(descriptor, &byte, 1, size - 1) == 1 && byte != '\n' && byte != '\r') {
        size--;
    }
    return size;
}

/* Leaves the file ending in a whole line. */
static bool mend_end(const Journal *journal, off_t size, Error *error) {
    off_t start = last_line_start(journal->descriptor, size);
    if (journal->dropped_torn_row) {
        return ftruncate(journal->descriptor, start) == 0 || fail_to_write(journal, errno, error);
    }
    return start == size || append(journal, "\n", 1, error);
}

/* Writes the header, or what a crash left unwritten of it, or else resumes. */
static bool start_or_resume(Journal *journal, Match *match, const MatchObserver *observer,
                            Error *error) {
    char header[RESULTS_HEADER_TEXT];
    char start[RESULTS_HEADER_TEXT];
    size_t length = strlen(results_header(header));
    ssize_t found = journal->regular ? pread(journal->descriptor, start, sizeof start, 0) : 0;
    if (found < 0) {
        return error_set(error, "cannot read %s: %s", journal->path, strerror(errno));
    }
    if ((size_t)found <= length && memcmp(start, header, (size_t)found) == 0) {
        return append(journal, header + found, length - (size_t)found, error);
    }
    if (!read_games(journal, match, observer, error)) {
        return false;
    }
    if (!results_has_written_layout(journal->reader)) {
        return error_set(error,
                         "%s was saved again with other columns, separators or encoding: "
                         "it can be reported on, but not added to",
                         journal->path);
    }
    return mend_end(journal, lseek(journal->descriptor, 0, SEEK_END), error);
}

/* Unlike flock, this lock is never inherited by an entrant. A file system without locks is used
 * without one. */
static bool lock(const Journal *journal, Error *error) {
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    bool busy = journal->regular && fcntl(journal->descriptor, F_SETLK, &whole) != 0 &&
                (errno == EAGAIN || errno == EACCES);
    return !busy || error_set(error,
                              "another match is writing to %s; each shard needs a file of "
                              "its own",
                              journal->path);
}

static void do_nothing(int signal_number) {
    (void)signal_number;
}

/* Turns a size limit or a closed pipe into an error. Entrants would inherit SIG_IGN. */
static void survive_write_signals(void) {
    struct sigaction action = {.sa_handler = do_nothing};
    sigaction(SIGXFSZ, &action, NULL);
    sigaction(SIGPIPE, &action, NULL);
}

bool journal_open(Journal *journal, const char *path, Match *match, const MatchObserver *observer,
                  Error *error) {
    struct stat status;
    *journal = (Journal){.path = path};
    journal->regular = stat(path, &status) != 0 || S_ISREG(status.st_mode);
    int access = journal->regular ? O_RDWR : O_WRONLY;
    journal->descriptor = open(path, access | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (journal->descriptor < 0) {
        return fail_to_write(journal, errno, error);
    }
    survive_write_signals();
    if (!lock(journal, error) || !start_or_resume(journal, match, observer, error)) {
        journal_close(journal, NULL);
        return false;
    }
    return true;
}

bool journal_close(Journal *journal, Error *error) {
    /* A network file system may report a full disk only now. */
    bool saved = !journal->regular || fsync(journal->descriptor) == 0 || errno == EINVAL ||
                 fail_to_write(journal, errno, error);
    close(journal->descriptor);
    if (journal->reader != NULL) {
        results_close(journal->reader);
    }
    return saved;
}
