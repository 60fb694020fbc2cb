#include "servt/mark/trial.h"

#include "common/protocol/wait.h"
#include "servt/mark/build.h"
#include "servt/mark/pattern.h"
#include "servt/mark/symptom.h"
#include "servt/match/runner.h"
#include "servt/process/stderr_digest.h"

#include <math.h>
#include <string.h>

/* Wald's sequential test. An agent that looks ahead, even with bugs, is taken to blunder at most
 * this share as often as chance would. A starter then passes one of the two tests in under 1 trial
 * in 1,000, and an agent that blunders that often fails both more rarely still. */
#define BLUNDER_SHARE 0.25
#define REAL_BOUND 8.0
#define STARTER_BOUND (-4.0)

/* Beyond a starter in any language, even one whose reply waits 40 ms for TCP's acknowledgement. */
#define SLOW_SECONDS 0.15

enum { MOST_GAMES = 30, LEAST_SLOW_MOVES = 3, LEAST_FIRST_CELLS = 20, MOST_TIMEOUTS = 2 };

static bool is_win(const Game *game, GameState state, Move move) {
    Side side = state.side;
    game->play(&state, move);
    return state.outcome == outcome_win_for(side);
}

static bool is_safe(const Game *game, GameState state, Move move) {
    Move replies[GAME_MAX_MOVES];
    game->play(&state, move);
    for (int i = game->legal_moves(&state, replies); i-- > 0;) {
        if (is_win(game, state, replies[i])) {
            return false;
        }
    }
    return true;
}

/* Adds to a log-likelihood ratio. False if no move was good. */
static bool weigh(double *ratio, bool (*is_good)(const Game *, GameState, Move), const Game *game,
                  const GameState *state, Move played) {
    Move moves[GAME_MAX_MOVES];
    int count = game->legal_moves(state, moves);
    int bad = 0;
    for (int i = 0; i < count; i++) {
        bad += !is_good(game, *state, moves[i]);
    }
    if (bad < count) {
        double chance = (double)bad / count;
        *ratio += log(is_good(game, *state, played) ? (1 - BLUNDER_SHARE * chance) / (1 - chance)
                                                    : BLUNDER_SHARE);
    }
    return bad < count;
}

void trial_add_game(Evidence *evidence, const ResultRow *row, Side side) {
    const Game *game = row->position->game;
    GameState state;
    game->start(&state);
    int slow_moves = 0;
    for (int i = 0; i < row->position->length; i++) {
        Move move = row->position->moves[i];
        int timed = i - row->opening_length;
        if (timed >= 0 && state.side == side) {
            Move legal[GAME_MAX_MOVES];
            game->legal_moves(&state, legal);
            evidence->moves++;
            evidence->first_cells += move == legal[0];
            slow_moves += timed < row->time_count && row->seconds[timed] > SLOW_SECONDS;
            if (!weigh(&evidence->takes_wins, is_win, game, &state, move)) {
                weigh(&evidence->keeps_safe, is_safe, game, &state, move);
            }
        }
        game->play(&state, move);
    }
    /* A starter that sleeps, or that waits for a CPU on a busy machine, is not thinking. */
    double cpu = row->cpu_seconds[side];
    evidence->slow_moves += cpu == 0 || cpu > slow_moves * SLOW_SECONDS ? slow_moves : 0;
    evidence->games++;
    if (cause_is_forfeit(row->cause) && row->outcome != outcome_win_for(side)) {
        evidence->timeouts += row->cause == CAUSE_TIMEOUT;
        evidence->cause = row->cause;
        snprintf(evidence->note, sizeof evidence->note, "%s", row->note);
    }
}

Manner trial_verdict(const Evidence *evidence) {
    if (evidence->moves == 0) {
        return strstr(evidence->note, "status 0 without connecting") != NULL     ? MANNER_SILENT
               : evidence->cause == CAUSE_NEVER_CONNECTED || evidence->games > 1 ? MANNER_BROKEN
                                                                                 : MANNER_UNTRIED;
    }
    bool thinks =
        evidence->slow_moves >= LEAST_SLOW_MOVES && 2 * evidence->slow_moves > evidence->moves;
    double best = fmax(evidence->takes_wins, evidence->keeps_safe);
    bool is_rote = evidence->first_cells == evidence->moves;
    if (thinks || (best >= REAL_BOUND && !is_rote)) {
        return MANNER_REAL;
    }
    if (is_rote && evidence->moves >= LEAST_FIRST_CELLS) {
        return MANNER_FIRST_CELL;
    }
    if (best <= STARTER_BOUND && !is_rote) {
        return MANNER_STARTER;
    }
    /* What is not shown to be a starter is never passed over as one. */
    return evidence->games >= MOST_GAMES || evidence->timeouts >= MOST_TIMEOUTS ? MANNER_REAL
                                                                                : MANNER_UNTRIED;
}

typedef struct {
    Match match;
    Evidence evidence;
} Trial;

static bool add_game(void *context, const ResultRow *row, Error *error) {
    (void)error;
    Trial *trial = context;
    bool is_x = strcmp(row->names[SIDE_X], trial->match.entrants.list[0].name) == 0;
    trial_add_game(&trial->evidence, row, is_x ? SIDE_X : SIDE_O);
    return true;
}

static bool next_game(void *context, Fixture *fixture) {
    Trial *trial = context;
    return trial_verdict(&trial->evidence) == MANNER_UNTRIED &&
           schedule_next(&trial->match.schedule, fixture);
}

static bool never_enough(void *context) {
    (void)context;
    return false;
}

static bool is_for_python2(const Candidate *candidate, const char *note) {
    return strcmp(candidate->recipe.tools, "python3") == 0 &&
           source_python_version(candidate->source) == PYTHON_EITHER &&
           pattern_matches("Missing parentheses|bytes-like object|'xrange'", note, NULL);
}

/* A command of the teacher's that starts none of the student's sources has a typing error. */
static bool is_teachers_slip(const Candidate *candidate, const Override *override,
                             const Evidence *evidence) {
    return (override->command != NULL || override->build != NULL) &&
           evidence->cause == CAUSE_NEVER_CONNECTED &&
           (candidate->source == NULL ||
            pattern_matches("status 12[67] |can't open file|load main class", evidence->note,
                            NULL));
}

/* The shell found no such program. One in the submission's own folder is no tool. */
static bool names_absent_tool(const Candidate *candidate, const Evidence *evidence, Error *lack) {
    const char *command = candidate->recipe.command;
    Captures found;
    if (!pattern_matches("status 127 ", evidence->note, NULL) ||
        !pattern_matches("^(/[^ ]+|[^ /]+)( |$)", command, &found) ||
        strstr(digest_split_note(evidence->note).lines, found.groups[1]) == NULL) {
        return false;
    }
    error_set(lack, "%s, which the overrides name, is not installed", found.groups[1]);
    return true;
}

/* It made no move. That counts against it unless the fault lies elsewhere. */
static bool record_failure(const Candidate *candidate, const Marking *marking,
                           const Override *override, const Evidence *evidence, Error *error) {
    Error reason = {""};
    if (is_for_python2(candidate, evidence->note)) {
        error_set(&reason, "python2 is not installed");
    } else if (!symptom_of_lack_in_forfeit(evidence->cause, evidence->note, &reason) &&
               !(override->command != NULL && names_absent_tool(candidate, evidence, &reason)) &&
               !build_try_tools(candidate, marking, &reason, error)) {
        return false;
    }
    if (wait_is_stopped()) {
        return true;
    }
    if (reason.text[0] != '\0') {
        return build_hold_for_lack(candidate, marking, &reason, error);
    }
    if (is_teachers_slip(candidate, override, evidence)) {
        ForfeitNote parts = digest_split_note(evidence->note);
        error_set(&reason, "`%s`, from the overrides, starts no agent: %s",
                  candidate->recipe.command, parts.error[0] != '\0' ? parts.error : parts.fault);
        return candidate_save(candidate, STATUS_BAD_OVERRIDE, reason.text, error);
    }
    return candidate_save_manner(candidate, trial_verdict(evidence), evidence->note, error);
}

/* A folder of the first release has games, and no trial. */
static Evidence read_stored_games(const Candidate *candidate, const char *player) {
    Evidence evidence = {.games = 0};
    Listing listing;
    folder_list(candidate->work, &listing, NULL);
    for (int i = 0; i < listing.count; i++) {
        char path[PATH_MAX];
        Error error;
        path_format(path, "%s/%s", candidate->work, listing.entries[i]->d_name);
        ResultsReader *reader = path_has_ending(path, ".csv") ? results_open(path, &error) : NULL;
        if (reader == NULL) {
            continue;
        }
        for (const ResultRow *row; results_next(reader, &row, &error) == RESULTS_ROW;) {
            trial_add_game(&evidence, row,
                           strcmp(row->names[SIDE_X], player) == 0 ? SIDE_X : SIDE_O);
        }
        results_close(reader);
    }
    listing_free(&listing);
    return evidence.moves > 0 ? evidence : (Evidence){.games = 0};
}

bool trial_run(const Candidate *candidate, const Marking *marking, const Override *override,
               const char *player, Error *error) {
    static const Entrant OPPONENT = {
        .name = "random", .command = "random", .folder_as_written = ""};
    Trial trial = {.evidence = read_stored_games(candidate, player)};
    MatchObserver observer = {.add_game = add_game,
                              .has_enough = never_enough,
                              .next_game = next_game,
                              .quiet = true,
                              .context = &trial};
    Openings openings;
    bool good = openings_load(&openings, marking->terms.game, "classes", error) &&
                candidate_match(candidate, marking, "candidate", &OPPONENT, &openings, 1,
                                &trial.match, error) &&
                runner_play(&trial.match, 1, NULL, &observer, error);
    schedule_free(&trial.match.schedule);
    openings_free(&openings);
    if (!good || wait_is_stopped()) {
        return good;
    }
    Manner manner = trial_verdict(&trial.evidence);
    if (manner == MANNER_UNTRIED) {
        return candidate_save(candidate, STATUS_UNFINISHED, trial.match.trouble.text, error);
    }
    return trial.evidence.moves > 0
               ? candidate_save_manner(candidate, manner, "", error)
               : record_failure(candidate, marking, override, &trial.evidence, error);
}
