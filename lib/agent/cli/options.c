#include "agent/cli/options.h"

#include "common/base/system.h"

#include <string.h>

enum { DEFAULT_MAX_THREADS = 4 };

Terms options_terms(const Args *args) {
    Terms terms = terms_default();
    Error error;
    if (!terms_read_environment(&terms, &error)) {
        args_fail(args, "%s", error.text);
    }
    return terms;
}

EngineSettings options_engine_defaults(const Args *args) {
    int offered = options_terms(args).threads;
    int threads = offered > 0 ? offered : system_cpu_count();
    int most = offered > 0 ? ENGINE_MAX_THREADS : DEFAULT_MAX_THREADS;
    return (EngineSettings){.threads = threads < most ? threads : most, .eval = EVAL_LEARNED};
}

static void take_eval(Args *args, void *target) {
    const char *name = args_text(args);
    if (strcmp(name, "lines") != 0 && strcmp(name, "learned") != 0) {
        args_misuse(args, "--eval takes learned or lines, not '%s'", name);
    }
    *(EvalKind *)target = strcmp(name, "lines") == 0 ? EVAL_LINES : EVAL_LEARNED;
}

Option option_eval(EvalKind *kind) {
    return option_custom("--eval", take_eval, kind);
}

static void take_milliseconds(Args *args, void *seconds) {
    *(double *)seconds = args_number(args, 1, CLOCK_MOST_SECONDS * 1000) / 1000;
}

Option option_movetime(double *seconds) {
    return option_custom("--movetime", take_milliseconds, seconds);
}

void options_take_operand(Args *args, const char **operand) {
    const char *word = args_operand(args);
    if (*operand != NULL) {
        args_misuse(args, "unexpected argument '%s'; quote moves that are separated by spaces",
                    word);
    }
    *operand = word;
}

static void take_one_operand(Args *args, void *operand) {
    options_take_operand(args, operand);
}

Option option_one_operand(const char **operand) {
    return option_operands(take_one_operand, operand);
}

void options_read_position(const Args *args, const Game *game, const char *text,
                           Position *position) {
    if (text == NULL) {
        args_misuse(args, "a position is needed");
    }
    Error error;
    if (!position_parse(position, game, text, &error)) {
        args_fail(args, "%s", error.text);
    }
}

void options_read_open_position(const Args *args, const Game *game, const char *text,
                                Position *position) {
    options_read_position(args, game, text, position);
    const GameState *state = &position->state;
    if (position->length < game->dealt_moves) {
        args_fail(args, "the referee makes the first move at random: give its board and cell");
    }
    if (state->outcome != OUTCOME_NONE) {
        static const char *const RESULTS[] = {
            [OUTCOME_X_WINS] = "X wins", [OUTCOME_O_WINS] = "O wins", [OUTCOME_DRAW] = "a draw"};
        char move[GAME_MOVE_TEXT];
        game->move_text(position->moves[position->length - 1], move);
        args_fail(args, "move %d ('%s') ends the game: %s", state->turns, move,
                  RESULTS[state->outcome]);
    }
}
