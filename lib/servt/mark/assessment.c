#include "servt/mark/assessment.h"

#include "common/base/text.h"
#include "common/base/wholefile.h"
#include "common/results/reader.h"
#include "servt/mark/opponents.h"
#include "servt/mark/symptom.h"
#include "servt/process/stderr_digest.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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
    *assessment =
        (Assessment){.marking = marking, .submission = submission, .root = submission->folder};
    text_escape_for_file(assessment->title, sizeof assessment->title, submission->title,
                         strlen(submission->title));
    name_player(assessment);
    lineup_open(&assessment->lineup, marking, submission);
    assessment_refresh(assessment);
}

void assessment_close(Assessment *assessment) {
    tally_free(&assessment->tally);
    free(assessment->command);
    lineup_close(&assessment->lineup);
}

char *assessment_build_log(const Assessment *assessment, char path[PATH_MAX]) {
    return candidate_build_log(assessment->choice.chosen, path);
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
    const Findings *findings = &assessment->findings;
    return loaded && !symptom_of_lower_limit(findings->details[TOPIC_CONNECTING], "connect",
                                             assessment->marking->connect_seconds);
}

bool assessment_match(const Assessment *assessment, int opponent, Match *match, char path[PATH_MAX],
                      Error *error) {
    const Marking *marking = assessment->marking;
    if (!candidate_match(assessment->choice.chosen, marking, assessment->player,
                         &marking->opponents.list[opponent], &marking->openings, marking->rounds,
                         match, error)) {
        return false;
    }
    path_format(path, "%s/games-%s.csv", assessment->work, match->fingerprint);
    return true;
}

/* A run may have been killed before it wrote the whole of the first line. */
static bool has_header(const char *path) {
    char start[RESULTS_HEADER_TEXT];
    path_read_start(path, start, sizeof start);
    return strchr(start, '\n') != NULL;
}

Outdated assessment_games_are_outdated(const Assessment *assessment, int opponent,
                                       const char *path) {
    const Marking *marking = assessment->marking;
    Error error;
    ResultsReader *reader = has_header(path) ? results_open(path, &error) : NULL;
    if (reader == NULL) {
        return OUTDATED_NOT;
    }
    Outdated outdated = OUTDATED_NOT;
    const ResultRow *row;
    while (outdated == OUTDATED_NOT && results_next(reader, &row, &error) == RESULTS_ROW) {
        Side other = strcmp(row->names[SIDE_X], assessment->player) == 0 ? SIDE_O : SIDE_X;
        if (!opponents_played(marking, opponent, row->programs[other])) {
            outdated = OUTDATED_OPPONENT;
        } else if (symptom_of_lower_limit(row->note, "connect", marking->connect_seconds) ||
                   symptom_of_lack_in_forfeit(row->cause, row->note, NULL)) {
            outdated = OUTDATED_FORFEIT;
        }
    }
    results_close(reader);
    return outdated;
}

/* Games beyond the schedule are from a run with more rounds. */
static bool read_match(const Assessment *assessment, int opponent, GameVisitor *visit,
                       void *context, Error *error) {
    Match match;
    char path[PATH_MAX];
    if (!assessment_match(assessment, opponent, &match, path, error)) {
        return false;
    }
    bool begun = has_header(path) &&
                 assessment_games_are_outdated(assessment, opponent, path) == OUTDATED_NOT;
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

static void describe_program(Assessment *assessment, const Candidate *chosen) {
    const Marking *marking = assessment->marking;
    const Source *source = chosen->source;
    path_format(assessment->program, "%s", source != NULL ? source->shown : "");
    assessment->source[0] = '\0';
    if (source != NULL && chosen->work[0] != '\0') {
        path_format(assessment->source, "%s/%s", chosen->copy + strlen(marking->out) + 1,
                    chosen->recipe.main);
    }
    assessment->passed_over = assessment->choice.passed_over;
    assessment->is_starter = chosen->manner == MANNER_STARTER;
    assessment->recipe = chosen->recipe;
    assessment->work = chosen->work;
    assessment->copy = chosen->copy;
    assessment->built = chosen->is_built;
    free(assessment->command);
    assessment->command = launch_wrapped(marking->confinement, chosen->recipe.command);
}

static void count_games(Assessment *assessment) {
    assessment->status = STATUS_UNFINISHED;
    Error error = {"out of memory"};
    if (assessment->command == NULL ||
        !assessment_read_games(assessment, count_game, assessment, &error)) {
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

void assessment_refresh(Assessment *assessment) {
    static const Candidate NOBODY = {.recipe.language = "", .manner = MANNER_UNTRIED};
    tally_free(&assessment->tally);
    memset(assessment->games, 0, sizeof assessment->games);
    memset(assessment->forfeit_notes, 0, sizeof assessment->forfeit_notes);
    assessment->games_digest = 0;
    lineup_refresh(&assessment->lineup);
    choice_make(&assessment->choice, &assessment->lineup);
    const Candidate *chosen = assessment->choice.chosen;
    describe_program(assessment, chosen != NULL ? chosen : &NOBODY);
    assessment->status = chosen != NULL ? chosen->status : assessment->choice.status;
    assessment->note = chosen != NULL ? chosen->note : assessment->choice.note;
    assessment->checked = assessment->built && load_findings(assessment);
    if (assessment->status == STATUS_OK) {
        count_games(assessment);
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

static void add_remark(Error *text, const char *start, const char *remark) {
    error_set(text, "%s%s%s%s", text->text, text->text[0] != '\0' ? "; " : "", start, remark);
}

void assessment_describe(const Assessment *assessment, Error *description) {
    Error text = assessment->note;
    for (Cause cause = CAUSE_COUNT; cause-- > 0 && text.text[0] == '\0';) {
        if (assessment->forfeit_notes[cause][0] != '\0') {
            ForfeitNote parts = digest_split_note(assessment->forfeit_notes[cause]);
            error_set(&text, "forfeited %ld of %ld games: %s%s%s", assessment_forfeits(assessment),
                      tally_games(&assessment->tally), parts.fault,
                      parts.error[0] != '\0' ? ": " : "", parts.error);
        }
    }
    if (assessment->is_starter) {
        add_remark(&text, assessment->program[0] != '\0' ? assessment->program : "it",
                   " answers at once and at random, like the course's starter");
    }
    if (assessment->passed_over.text[0] != '\0') {
        add_remark(&text, "passed over: ", assessment->passed_over.text);
    }
    text_escape(description->text, sizeof description->text, text.text, strlen(text.text));
}
