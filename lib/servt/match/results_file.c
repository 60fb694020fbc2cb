#include "servt/match/results_file.h"

#include "common/base/text.h"
#include "common/results/upgrade.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool results_file_append(ResultsFile *results, const ResultRow *row, Error *error) {
    TextBuilder line;
    if (!text_begin(&line, error)) {
        return false;
    }
    results_write_row(line.out, row);
    char *text = text_finish(&line, error);
    bool appended = text != NULL && logfile_append(&results->log, text, line.length, error);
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

/* games.csv gives games-2.csv, and that gives games-3.csv, unless they exist. */
static void suggest_new_file(const char *path, char suggestion[PATH_MAX]) {
    const char *dot = strrchr(path, '.');
    const char *ending = dot != NULL && strchr(dot, '/') == NULL ? dot : path + strlen(path);
    const char *end = ending;
    while (end > path && isdigit((unsigned char)end[-1])) {
        end--;
    }
    end = end > path && end < ending && end[-1] == '-' ? end - 1 : ending;
    int number = 2;
    do {
        snprintf(suggestion, PATH_MAX, "%.*s-%d%s", (int)(end - path), path, number++, ending);
    } while (access(suggestion, F_OK) == 0);
}

static bool refuse_version(const char *path, const Entrant *entrant, Error *error) {
    char suggestion[PATH_MAX];
    suggest_new_file(path, suggestion);
    TextBuilder word;
    if (!text_begin(&word, error)) {
        return false;
    }
    text_write_shell_word(word.out, suggestion);
    char *quoted = text_finish(&word, error);
    if (quoted != NULL) {
        error_set(error,
                  "'%s' has changed since it played the games in %s, and two versions must not "
                  "share a rating; to test this one, give --out %s",
                  entrant->name, path, quoted);
    }
    free(quoted);
    return false;
}

typedef char Fingerprint[PROGRAM_FINGERPRINT_TEXT];

/* `latest` gets each entrant's last fingerprint. */
static bool read_rows(ResultsFile *results, Match *match, const MatchObserver *observer,
                      Fingerprint latest[], Error *error) {
    const ResultRow *row;
    ResultsStatus status;
    while ((status = results_next(results->reader, &row, error)) == RESULTS_ROW) {
        if (!accept_row(match, row, error) || !observer->add_game(observer->context, row, error)) {
            return error_set(error, "%s, line %ld: %s", results->log.path,
                             results_line(results->reader), error->text);
        }
        Fixture fixture = schedule_fixture(&match->schedule, row->game);
        for (Side side = SIDE_X; side <= SIDE_O; side++) {
            char *kept = latest[fixture.entrants[side]];
            if (strlen(row->programs[side]) >= strlen(kept)) { /* The rows may have been sorted. */
                snprintf(kept, sizeof(Fingerprint), "%s", row->programs[side]);
            }
        }
    }
    results->dropped_torn_row = status == RESULTS_TORN;
    return status != RESULTS_FAULT;
}

static bool read_games(ResultsFile *results, Match *match, const MatchObserver *observer,
                       Error *error) {
    Fingerprint latest[ENTRANTS_MAX] = {""};
    results->reader = results_open(results->log.path, error);
    if (results->reader == NULL || !read_rows(results, match, observer, latest, error)) {
        return false;
    }
    for (int i = 0; i < match->entrants.count; i++) {
        const Entrant *entrant = &match->entrants.list[i];
        if (entrant->program != NULL && !program_matches(entrant->program, latest[i])) {
            return refuse_version(results->log.path, entrant, error);
        }
    }
    return true;
}

/* The first release stored no fingerprints, so only the dates can tell. */
static void warn_of_newer_entrants(const Entrants *entrants, const char *path) {
    for (int i = 0; i < entrants->count; i++) {
        const Entrant *entrant = &entrants->list[i];
        if (entrant->program != NULL && program_is_newer(entrant->program, path)) {
            error_warn("'%s' is newer than %s, which does not say which version played its games; "
                       "if the program has changed, give another --out file",
                       entrant->name, path);
        }
    }
}

/* The upgraded file is a new one, and so needs a new lock. */
static bool upgrade(ResultsFile *results, Error *error) {
    const char *path = results->log.path;
    LogFile upgraded;
    if (!results_upgrade(path, error) || !logfile_open(&upgraded, path, error)) {
        return false;
    }
    logfile_abandon(&results->log);
    results->log = upgraded;
    return logfile_mend(&results->log, false, error);
}

static bool resume(ResultsFile *results, Match *match, const MatchObserver *observer,
                   Error *error) {
    if (!read_games(results, match, observer, error)) {
        return false;
    }
    ResultsLayout layout = results_layout(results->reader);
    if (layout == LAYOUT_OTHER) {
        return error_set(error,
                         "%s was saved again with other columns, separators or encoding: "
                         "it can be reported on, but not added to",
                         results->log.path);
    }
    const Schedule *schedule = &match->schedule;
    if (layout == LAYOUT_RELEASED && schedule->shard_done > 0 && !observer->quiet) {
        warn_of_newer_entrants(&match->entrants, results->log.path);
    }
    return logfile_mend(&results->log, results->dropped_torn_row, error) &&
           (layout == LAYOUT_WRITTEN || schedule->shard_done == schedule->shard_games ||
            upgrade(results, error));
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
