#include "servt/mark/assessment.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/base/wholefile.h"
#include "common/results/reader.h"
#include "servt/mark/folder.h"
#include "servt/mark/wrap.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *const STATUS_NAMES[STATUS_COUNT] = {
    [STATUS_OK] = "ok",
    [STATUS_ALL_FORFEITED] = "all_forfeited",
    [STATUS_BUILD_FAILED] = "build_failed",
    [STATUS_NOT_RECOGNISED] = "not_recognised",
    [STATUS_AMBIGUOUS] = "ambiguous",
    [STATUS_TOO_LARGE] = "too_large",
    [STATUS_BAD_ARCHIVE] = "bad_archive",
    [STATUS_BAD_OVERRIDE] = "bad_override",
    [STATUS_UNREADABLE] = "unreadable",
    [STATUS_MISSING_TOOL] = "missing_tool",
    [STATUS_UNFINISHED] = "unfinished",
};

const char *status_name(Status status) {
    return STATUS_NAMES[status];
}

static Snapshot empty_snapshot(const Assessment *assessment) {
    const Recipe *recipe = &assessment->recipe;
    return (Snapshot){.root = assessment->root,
                      .max_bytes = (int64_t)assessment->marking->max_megabytes * MEGABYTE,
                      .keeps_built = recipe->build[0] == '\0'};
}

/* Returns STATUS_UNFINISHED if there is something to build. */
static Status recognise(Assessment *assessment) {
    EntryKind kind = path_kind(assessment->root, assessment->root);
    if (kind != ENTRY_FOLDER) {
        error_set(&assessment->note, "it is %s",
                  kind == ENTRY_LINK ? "a link, and links are not followed" : "not a folder");
        return STATUS_NOT_RECOGNISED;
    }
    RecipeStatus found = recipe_find(&assessment->recipe, assessment->root,
                                     &assessment->submission->override, &assessment->note);
    if (found != RECIPE_FOUND) {
        return found == RECIPE_NONE      ? STATUS_NOT_RECOGNISED
               : found == RECIPE_SEVERAL ? STATUS_AMBIGUOUS
                                         : STATUS_UNREADABLE;
    }
    assessment->snapshot = empty_snapshot(assessment);
    if (!snapshot_take(&assessment->snapshot, assessment->recipe.folder, NULL, &assessment->note)) {
        return assessment->snapshot.too_large ? STATUS_TOO_LARGE : STATUS_UNREADABLE;
    }
    return STATUS_UNFINISHED;
}

/* A student may have an opponent's name, and a game needs two. */
static void name_player(Assessment *assessment) {
    const Entrants *opponents = &assessment->marking->opponents;
    const char *label = assessment->submission->label;
    const char *suffix = "";
    for (int i = 0; i < opponents->count; i++) {
        suffix = strcmp(opponents->list[i].name, label) == 0 ? " (submission)" : suffix;
    }
    snprintf(assessment->player, sizeof assessment->player, "%s%s", label, suffix);
}

void assessment_open(Assessment *assessment, const Marking *marking, const Submission *submission) {
    *assessment = (Assessment){.marking = marking, .submission = submission, .recipe.language = ""};
    path_format(assessment->root, "%s/%s", marking->submissions.folder, submission->name);
    text_escape_for_file(assessment->title, sizeof assessment->title, submission->name,
                         strlen(submission->name));
    name_player(assessment);
    assessment->status = recognise(assessment);
    if (assessment->status != STATUS_UNFINISHED) {
        return;
    }
    assessment->command = wrap_agent(marking->wrap, assessment->recipe.command);
    if (assessment->command == NULL) {
        error_set(&assessment->note, "out of memory");
        return;
    }
    uint64_t version = key_with_text(assessment->snapshot.digest, assessment->recipe.build);
    path_format(assessment->work, "%s/work/%s/%016" PRIx64, marking->out, submission->label,
                key_with_text(version, assessment->command));
    path_format(assessment->copy, "%s/copy", assessment->work);
    assessment_refresh(assessment);
}

void assessment_close(Assessment *assessment) {
    tally_free(&assessment->tally);
    free(assessment->command);
}

bool assessment_copy(const Assessment *assessment, Error *error) {
    Snapshot snapshot = empty_snapshot(assessment);
    return folder_remove(assessment->work, error) &&
           snapshot_take(&snapshot, assessment->recipe.folder, assessment->copy, error);
}

char *assessment_build_log(const Assessment *assessment, char path[PATH_MAX]) {
    return path_format(path, "%s/build.log", assessment->work);
}

static char *build_path(const Assessment *assessment, char path[PATH_MAX]) {
    return path_format(path, "%s/build.txt", assessment->work);
}

/* The status on one line, and then the note. */
bool assessment_save_build(const Assessment *assessment, Status status, const char *note,
                           Error *error) {
    char path[PATH_MAX];
    char text[2 * sizeof assessment->note.text];
    snprintf(text, sizeof text, "%s\n%s", status_name(status), note);
    return path_write(build_path(assessment, path), text, error);
}

static Status load_build(Assessment *assessment) {
    char path[PATH_MAX];
    char text[2 * sizeof assessment->note.text];
    path_read_start(build_path(assessment, path), text, sizeof text);
    size_t length = strcspn(text, "\n");
    for (Status status = 0; status < STATUS_COUNT && text[length] != '\0'; status++) {
        if (strncmp(text, status_name(status), length) == 0) {
            error_set(&assessment->note, "%s", text + length + 1);
            return status;
        }
    }
    return STATUS_UNFINISHED;
}

static char *findings_path(const Assessment *assessment, char path[PATH_MAX]) {
    const Marking *marking = assessment->marking;
    char settings[128];
    snprintf(settings, sizeof settings, "%g %g %g", marking->terms.clock.initial,
             marking->terms.clock.increment, marking->check_budget);
    return path_format(path, "%s/check-%016" PRIx64 ".txt", assessment->work,
                       key_with_text(marking->seed, settings));
}

bool assessment_save_findings(const Assessment *assessment, const Findings *findings,
                              Error *error) {
    char path[PATH_MAX];
    WholeFile file;
    if (!wholefile_open(&file, findings_path(assessment, path), error)) {
        return false;
    }
    findings_save(findings, file.stream);
    return wholefile_commit(&file, error);
}

static bool load_findings(Assessment *assessment) {
    char path[PATH_MAX];
    FILE *file = fopen(findings_path(assessment, path), "re");
    bool loaded = file != NULL && findings_load(&assessment->findings, file);
    if (file != NULL) {
        fclose(file);
    }
    return loaded;
}

bool assessment_match(const Assessment *assessment, int opponent, Match *match, char path[PATH_MAX],
                      Error *error) {
    const Marking *marking = assessment->marking;
    *match = (Match){.openings = marking->openings,
                     .terms = marking->terms,
                     .seed = marking->seed,
                     .connect_seconds = marking->connect_seconds};
    match->entrants.list[match->entrants.count++] = (Entrant){.name = (char *)assessment->player,
                                                              .command = assessment->command,
                                                              .folder = (char *)assessment->copy,
                                                              .folder_as_written = ""};
    match->entrants.list[match->entrants.count++] = marking->opponents.list[opponent];
    ScheduleShape shape = {.entrants = 2,
                           .openings = marking->openings.count,
                           .rounds = marking->rounds,
                           .shard = 1,
                           .shards = 1};
    if (!schedule_start(&match->schedule, shape, error)) {
        return false;
    }
    match_set_fingerprint(match);
    path_format(path, "%s/games-%s.csv", assessment->work, match->fingerprint);
    return true;
}

/* Games beyond the schedule are from a run with more rounds. */
static bool read_match(const Assessment *assessment, int opponent, GameVisitor *visit,
                       void *context, Error *error) {
    Match match;
    char path[PATH_MAX];
    if (!assessment_match(assessment, opponent, &match, path, error)) {
        return false;
    }
    char header[RESULTS_HEADER_TEXT];
    struct stat file;
    bool begun = stat(path, &file) == 0 && (size_t)file.st_size > strlen(results_header(header));
    ResultsReader *reader = begun ? results_open(path, error) : NULL;
    bool good = !begun || reader != NULL;
    long games = match.schedule.games;
    const ResultRow *row;
    ResultsStatus status = RESULTS_END;
    while (good && begun && (status = results_next(reader, &row, error)) == RESULTS_ROW) {
        ResultRow numbered = *row;
        numbered.game += opponent * games;
        numbered.pair += opponent * games / 2;
        if (row->game >= 1 && row->game <= games &&
            schedule_mark_done(&match.schedule, row->game)) {
            good = visit(context, opponent, &numbered, error);
        }
    }
    if (reader != NULL) {
        results_close(reader);
    }
    schedule_free(&match.schedule);
    return good && status != RESULTS_FAULT;
}

bool assessment_read_games(const Assessment *assessment, GameVisitor *visit, void *context,
                           Error *error) {
    bool good = true;
    for (int i = 0; good && i < assessment->marking->opponents.count; i++) {
        good = read_match(assessment, i, visit, context, error);
    }
    return good;
}

/* Every forfeit is the student's, since no other is stored. */
static bool count_game(void *context, int opponent, const ResultRow *row, Error *error) {
    Assessment *assessment = context;
    char *note = assessment->forfeit_notes[row->cause];
    if (cause_is_forfeit(row->cause) && note[0] == '\0') {
        snprintf(note, RECORD_NOTE_TEXT, "%s", row->note);
    }
    assessment->games[opponent]++;
    assessment->games_digest =
        key_with_game(key_with_text(assessment->games_digest, row->match), row);
    return tally_add(&assessment->tally, row, error);
}

void assessment_refresh(Assessment *assessment) {
    tally_free(&assessment->tally);
    memset(assessment->games, 0, sizeof assessment->games);
    memset(assessment->forfeit_notes, 0, sizeof assessment->forfeit_notes);
    assessment->games_digest = 0;
    assessment->note = (Error){""};
    assessment->status = load_build(assessment);
    assessment->built = assessment->status == STATUS_OK && path_exists(assessment->copy);
    assessment->checked = assessment->built && load_findings(assessment);
    if (assessment->status != STATUS_OK) {
        return;
    }
    assessment->status = STATUS_UNFINISHED;
    Error error;
    if (assessment->built && !assessment_read_games(assessment, count_game, assessment, &error)) {
        assessment->note = error;
        return;
    }
    long games = marking_games(assessment->marking) * assessment->marking->opponents.count;
    if (assessment->checked && tally_games(&assessment->tally) == games) {
        assessment->status =
            assessment_forfeits(assessment) == games ? STATUS_ALL_FORFEITED : STATUS_OK;
    } else {
        error_set(&assessment->note, "%ld of its %ld games are played",
                  tally_games(&assessment->tally), games);
    }
}

static const PlayerTally *find_player(const Assessment *assessment, const char *name) {
    int index = tally_find_player(&assessment->tally, name);
    return index >= 0 ? &assessment->tally.players[index] : NULL;
}

const PlayerTally *assessment_totals(const Assessment *assessment) {
    bool complete = assessment->status == STATUS_OK || assessment->status == STATUS_ALL_FORFEITED;
    return complete ? find_player(assessment, assessment->player) : NULL;
}

Score assessment_total_score(const Assessment *assessment, int side) {
    const PlayerTally *totals = assessment_totals(assessment);
    return totals == NULL       ? (Score){0}
           : side == BOTH_SIDES ? player_score(totals)
                                : totals->as[side];
}

/* In this tally the opponent has played nobody else. */
Score assessment_score(const Assessment *assessment, int opponent, int side) {
    const PlayerTally *other =
        find_player(assessment, assessment->marking->opponents.list[opponent].name);
    if (other == NULL || assessment->games[opponent] < marking_games(assessment->marking)) {
        return (Score){0};
    }
    Score theirs = side == BOTH_SIDES ? player_score(other) : other->as[side_other(side)];
    return (Score){.wins = theirs.losses, .draws = theirs.draws, .losses = theirs.wins};
}

long assessment_forfeits(const Assessment *assessment) {
    const PlayerTally *player = find_player(assessment, assessment->player);
    long forfeits = 0;
    for (Cause cause = 0; player != NULL && cause < CAUSE_COUNT; cause++) {
        forfeits += player->forfeits[cause];
    }
    return forfeits;
}

/* Java says the same at every start, and ends an error with its stack. */
static bool is_telling(const char *line) {
    return strncmp(line, "\\tat ", strlen("\\tat ")) != 0 &&
           strncmp(line, "Picked up ", strlen("Picked up ")) != 0;
}

/* What it did, and of its stderr only the last line, which is where Python names the error. */
static void describe_forfeit(const char *note, Error *description) {
    static const char LINE_BREAK[] = "\\n";
    const char *tail = strstr(note, ASSESSMENT_STDERR_MARK);
    int length = tail != NULL ? (int)(tail - note) : INT_MAX;
    error_set(description, "%.*s", length, note);
    for (const char *line = tail != NULL ? tail + strlen(ASSESSMENT_STDERR_MARK) : "";
         *line != '\0';) {
        const char *end = strstr(line, LINE_BREAK);
        if (is_telling(line)) {
            error_set(description, "%.*s: %.*s", length, note,
                      end != NULL ? (int)(end - line) : INT_MAX, line);
        }
        line = end != NULL ? end + strlen(LINE_BREAK) : "";
    }
}

void assessment_describe(const Assessment *assessment, Error *description) {
    Error text = assessment->note;
    for (Cause cause = CAUSE_COUNT; cause-- > 0 && text.text[0] == '\0';) {
        if (assessment->forfeit_notes[cause][0] != '\0') {
            describe_forfeit(assessment->forfeit_notes[cause], &text);
            error_set(&text, "forfeited %ld of %ld games: %s", assessment_forfeits(assessment),
                      tally_games(&assessment->tally), text.text);
        }
    }
    const Snapshot *snapshot = &assessment->snapshot;
    if (snapshot->left_out_count > 0) {
        error_set(&text, "%s%sleft out: %s%s", text.text, text.text[0] != '\0' ? "; " : "",
                  snapshot->left_out.text, snapshot->left_out_count > 1 ? " and more" : "");
    }
    text_escape(description->text, sizeof description->text, text.text, strlen(text.text));
}
