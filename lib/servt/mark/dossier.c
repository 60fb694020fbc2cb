#include "servt/mark/dossier.h"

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
    [STATUS_UNREADABLE] = "unreadable",
    [STATUS_MISSING_TOOL] = "missing_tool",
    [STATUS_UNFINISHED] = "unfinished",
};

const char *status_name(Status status) {
    return STATUS_NAMES[status];
}

static Snapshot empty_snapshot(const Dossier *dossier) {
    const Recipe *recipe = &dossier->recipe;
    return (Snapshot){.root = dossier->root,
                      .max_bytes = (int64_t)dossier->marking->max_megabytes * MEGABYTE,
                      .keeps_built = recipe->build[0] == '\0'};
}

/* Returns STATUS_UNFINISHED if there is something to build. */
static Status recognise(Dossier *dossier) {
    EntryKind kind = path_kind(dossier->root, dossier->root);
    if (kind != ENTRY_FOLDER) {
        error_set(&dossier->note, "it is %s",
                  kind == ENTRY_LINK ? "a link, and links are not followed" : "not a folder");
        return STATUS_NOT_RECOGNISED;
    }
    RecipeStatus found = recipe_find(&dossier->recipe, dossier->root,
                                     &dossier->submission->override, &dossier->note);
    if (found != RECIPE_FOUND) {
        return found == RECIPE_NONE      ? STATUS_NOT_RECOGNISED
               : found == RECIPE_SEVERAL ? STATUS_AMBIGUOUS
                                         : STATUS_UNREADABLE;
    }
    dossier->snapshot = empty_snapshot(dossier);
    if (!snapshot_take(&dossier->snapshot, dossier->recipe.folder, NULL, &dossier->note)) {
        return dossier->snapshot.too_large ? STATUS_TOO_LARGE : STATUS_UNREADABLE;
    }
    return STATUS_UNFINISHED;
}

/* A student may have an opponent's name, and a game needs two. */
static void name_player(Dossier *dossier) {
    const Entrants *opponents = &dossier->marking->opponents;
    const char *label = dossier->submission->label;
    const char *suffix = "";
    for (int i = 0; i < opponents->count; i++) {
        suffix = strcmp(opponents->list[i].name, label) == 0 ? " (submission)" : suffix;
    }
    snprintf(dossier->player, sizeof dossier->player, "%s%s", label, suffix);
}

void dossier_open(Dossier *dossier, const Marking *marking, const Submission *submission) {
    *dossier = (Dossier){.marking = marking, .submission = submission, .recipe.language = ""};
    path_format(dossier->root, "%s/%s", marking->submissions.folder, submission->name);
    text_escape_for_file(dossier->title, sizeof dossier->title, submission->name,
                         strlen(submission->name));
    name_player(dossier);
    dossier->status = recognise(dossier);
    if (dossier->status != STATUS_UNFINISHED) {
        return;
    }
    dossier->command = wrap_agent(marking->wrap, dossier->recipe.command);
    if (dossier->command == NULL) {
        error_set(&dossier->note, "out of memory");
        return;
    }
    uint64_t version = key_with_text(dossier->snapshot.digest, dossier->recipe.build);
    path_format(dossier->work, "%s/work/%s/%016" PRIx64, marking->out, submission->label,
                key_with_text(version, dossier->command));
    path_format(dossier->copy, "%s/copy", dossier->work);
    dossier_refresh(dossier);
}

void dossier_close(Dossier *dossier) {
    tally_free(&dossier->tally);
    free(dossier->command);
}

bool dossier_copy(const Dossier *dossier, Error *error) {
    Snapshot snapshot = empty_snapshot(dossier);
    return folder_remove(dossier->work, error) &&
           snapshot_take(&snapshot, dossier->recipe.folder, dossier->copy, error);
}

char *dossier_build_log(const Dossier *dossier, char path[PATH_MAX]) {
    return path_format(path, "%s/build.log", dossier->work);
}

static char *build_path(const Dossier *dossier, char path[PATH_MAX]) {
    return path_format(path, "%s/build.txt", dossier->work);
}

/* The status on one line, and then the note. */
bool dossier_save_build(const Dossier *dossier, Status status, const char *note, Error *error) {
    char path[PATH_MAX];
    char text[2 * sizeof dossier->note.text];
    snprintf(text, sizeof text, "%s\n%s", status_name(status), note);
    return path_write(build_path(dossier, path), text, error);
}

static Status load_build(Dossier *dossier) {
    char path[PATH_MAX];
    char text[2 * sizeof dossier->note.text];
    path_read_start(build_path(dossier, path), text, sizeof text);
    size_t length = strcspn(text, "\n");
    for (Status status = 0; status < STATUS_COUNT && text[length] != '\0'; status++) {
        if (strncmp(text, status_name(status), length) == 0) {
            error_set(&dossier->note, "%s", text + length + 1);
            return status;
        }
    }
    return STATUS_UNFINISHED;
}

static char *findings_path(const Dossier *dossier, char path[PATH_MAX]) {
    const Marking *marking = dossier->marking;
    char settings[128];
    snprintf(settings, sizeof settings, "%g %g %g", marking->terms.clock.initial,
             marking->terms.clock.increment, marking->check_budget);
    return path_format(path, "%s/check-%016" PRIx64 ".txt", dossier->work,
                       key_with_text(marking->seed, settings));
}

bool dossier_save_findings(const Dossier *dossier, const Findings *findings, Error *error) {
    char path[PATH_MAX];
    WholeFile file;
    if (!wholefile_open(&file, findings_path(dossier, path), error)) {
        return false;
    }
    findings_save(findings, file.stream);
    return wholefile_commit(&file, error);
}

static bool load_findings(Dossier *dossier) {
    char path[PATH_MAX];
    FILE *file = fopen(findings_path(dossier, path), "re");
    bool loaded = file != NULL && findings_load(&dossier->findings, file);
    if (file != NULL) {
        fclose(file);
    }
    return loaded;
}

bool dossier_match(const Dossier *dossier, int opponent, Match *match, char path[PATH_MAX],
                   Error *error) {
    const Marking *marking = dossier->marking;
    *match = (Match){.openings = marking->openings,
                     .terms = marking->terms,
                     .seed = marking->seed,
                     .connect_seconds = marking->connect_seconds};
    match->entrants.list[match->entrants.count++] = (Entrant){.name = (char *)dossier->player,
                                                              .command = dossier->command,
                                                              .folder = (char *)dossier->copy,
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
    path_format(path, "%s/games-%s.csv", dossier->work, match->fingerprint);
    return true;
}

/* Games beyond the schedule are from a run with more rounds. */
static bool read_match(const Dossier *dossier, int opponent, GameVisitor *visit, void *context,
                       Error *error) {
    Match match;
    char path[PATH_MAX];
    if (!dossier_match(dossier, opponent, &match, path, error)) {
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

bool dossier_read_games(const Dossier *dossier, GameVisitor *visit, void *context, Error *error) {
    bool good = true;
    for (int i = 0; good && i < dossier->marking->opponents.count; i++) {
        good = read_match(dossier, i, visit, context, error);
    }
    return good;
}

/* Every forfeit is the student's, since no other is stored. */
static bool count_game(void *context, int opponent, const ResultRow *row, Error *error) {
    Dossier *dossier = context;
    char *note = dossier->forfeit_notes[row->cause];
    if (cause_is_forfeit(row->cause) && note[0] == '\0') {
        snprintf(note, RECORD_NOTE_TEXT, "%s", row->note);
    }
    dossier->games[opponent]++;
    dossier->games_digest = key_with_game(key_with_text(dossier->games_digest, row->match), row);
    return tally_add(&dossier->tally, row, error);
}

void dossier_refresh(Dossier *dossier) {
    tally_free(&dossier->tally);
    memset(dossier->games, 0, sizeof dossier->games);
    memset(dossier->forfeit_notes, 0, sizeof dossier->forfeit_notes);
    dossier->games_digest = 0;
    dossier->note = (Error){""};
    dossier->status = load_build(dossier);
    dossier->built = dossier->status == STATUS_OK && path_exists(dossier->copy);
    dossier->checked = dossier->built && load_findings(dossier);
    if (dossier->status != STATUS_OK) {
        return;
    }
    dossier->status = STATUS_UNFINISHED;
    Error error;
    if (dossier->built && !dossier_read_games(dossier, count_game, dossier, &error)) {
        dossier->note = error;
        return;
    }
    long games = marking_games(dossier->marking) * dossier->marking->opponents.count;
    if (dossier->checked && tally_games(&dossier->tally) == games) {
        dossier->status = dossier_forfeits(dossier) == games ? STATUS_ALL_FORFEITED : STATUS_OK;
    } else {
        error_set(&dossier->note, "%ld of its %ld games are played", tally_games(&dossier->tally),
                  games);
    }
}

static const PlayerTally *find_player(const Dossier *dossier, const char *name) {
    int index = tally_find_player(&dossier->tally, name);
    return index >= 0 ? &dossier->tally.players[index] : NULL;
}

const PlayerTally *dossier_totals(const Dossier *dossier) {
    bool complete = dossier->status == STATUS_OK || dossier->status == STATUS_ALL_FORFEITED;
    return complete ? find_player(dossier, dossier->player) : NULL;
}

Score dossier_total_score(const Dossier *dossier, int side) {
    const PlayerTally *totals = dossier_totals(dossier);
    return totals == NULL       ? (Score){0}
           : side == BOTH_SIDES ? player_score(totals)
                                : totals->as[side];
}

/* In this tally the opponent has played nobody else. */
Score dossier_score(const Dossier *dossier, int opponent, int side) {
    const PlayerTally *other =
        find_player(dossier, dossier->marking->opponents.list[opponent].name);
    if (other == NULL || dossier->games[opponent] < marking_games(dossier->marking)) {
        return (Score){0};
    }
    Score theirs = side == BOTH_SIDES ? player_score(other) : other->as[side_other(side)];
    return (Score){.wins = theirs.losses, .draws = theirs.draws, .losses = theirs.wins};
}

long dossier_forfeits(const Dossier *dossier) {
    const PlayerTally *player = find_player(dossier, dossier->player);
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
    const char *tail = strstr(note, DOSSIER_STDERR_MARK);
    int length = tail != NULL ? (int)(tail - note) : INT_MAX;
    error_set(description, "%.*s", length, note);
    for (const char *line = tail != NULL ? tail + strlen(DOSSIER_STDERR_MARK) : "";
         *line != '\0';) {
        const char *end = strstr(line, LINE_BREAK);
        if (is_telling(line)) {
            error_set(description, "%.*s: %.*s", length, note,
                      end != NULL ? (int)(end - line) : INT_MAX, line);
        }
        line = end != NULL ? end + strlen(LINE_BREAK) : "";
    }
}

void dossier_describe(const Dossier *dossier, Error *description) {
    Error text = dossier->note;
    for (Cause cause = CAUSE_COUNT; cause-- > 0 && text.text[0] == '\0';) {
        if (dossier->forfeit_notes[cause][0] != '\0') {
            describe_forfeit(dossier->forfeit_notes[cause], &text);
            error_set(&text, "forfeited %ld of %ld games: %s", dossier_forfeits(dossier),
                      tally_games(&dossier->tally), text.text);
        }
    }
    const Snapshot *snapshot = &dossier->snapshot;
    if (snapshot->left_out_count > 0) {
        error_set(&text, "%s%sleft out: %s%s", text.text, text.text[0] != '\0' ? "; " : "",
                  snapshot->left_out.text, snapshot->left_out_count > 1 ? " and more" : "");
    }
    text_escape(description->text, sizeof description->text, text.text, strlen(text.text));
}
