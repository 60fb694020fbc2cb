#include "servt/match/results_file.h"

#include "servt/process/launch.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool results_file_append(ResultsFile *results, const ResultRow *row, Error *error) {
    char *text = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&text, &length);
    bool formatted = memory != NULL;
    if (formatted) {
        results_write_row(memory, row);
        formatted = !ferror(memory);
        formatted &= fclose(memory) == 0;
    }
    bool appended =
        formatted ? logfile_append(&results->log, text, length, error)
                  : error_set(error, "cannot write %s: %s", results->log.path, strerror(ENOMEM));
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

static bool read_games(ResultsFile *results, Match *match, const MatchObserver *observer,
                       Error *error) {
    results->reader = results_open(results->log.path, error);
    if (results->reader == NULL) {
        return false;
    }
    const ResultRow *row;
    ResultsStatus status;
    while ((status = results_next(results->reader, &row, error)) == RESULTS_ROW) {
        if (!accept_row(match, row, error) || !observer->add_game(observer->context, row, error)) {
            return error_set(error, "%s, line %ld: %s", results->log.path,
                             results_line(results->reader), error->text);
        }
    }
    results->dropped_torn_row = status == RESULTS_TORN;
    return status != RESULTS_FAULT;
}

/* An entrant is known by its command, so the file cannot tell one version of it from the next. */
static void warn_of_changed_entrants(const Entrants *entrants, const char *results_path) {
    for (int i = 0; i < entrants->count; i++) {
        const Entrant *entrant = &entrants->list[i];
        Launch launch = {.command = entrant->command, .folder = entrant->folder};
        char path[PATH_MAX];
        if (launch_find_newer_file(&launch, results_path, path)) {
            error_warn("entrant '%s': %s is newer than %s, whose games may be those of an earlier "
                       "version; to test this one, give another --out file",
                       entrant->name, path, results_path);
        }
    }
}

static bool resume(ResultsFile *results, Match *match, const MatchObserver *observer,
                   Error *error) {
    if (!read_games(results, match, observer, error)) {
        return false;
    }
    if (!results_has_written_layout(results->reader)) {
        return error_set(error,
                         "%s was saved again with other columns, separators or encoding: "
                         "it can be reported on, but not added to",
                         results->log.path);
    }
    if (match->schedule.shard_done > 0 && !observer->quiet) {
        warn_of_changed_entrants(&match->entrants, results->log.path);
    }
    return logfile_mend(&results->log, results->dropped_torn_row, error);
}

bool results_file_open(ResultsFile *results, const char *path, Match *match,
                       const MatchObserver *observer, Error *error) {
    *results = (ResultsFile){0};
    if (!logfile_open(&results->log, path, error)) {
        return false;
    }
    char header[RESULTS_HEADER_TEXT];
    bool resumed = false;
    if (!logfile_start(&results->log, results_header(header), &resumed, error) ||
        (resumed && !resume(results, match, observer, error))) {
        results_file_close(results, NULL);
        return false;
    }
    return true;
}

bool results_file_close(ResultsFile *results, Error *error) {
    bool saved = logfile_close(&results->log, error);
    if (results->reader != NULL) {
        results_close(results->reader);
    }
    return saved;
}
