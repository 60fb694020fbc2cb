/* Finds openings that favour neither side, as far as a short search can tell. From the first mark
 * alone X wins nearly every game between strong engines, which tells them apart too slowly. */
#include "agent/cli/options.h"
#include "agent/search/engine.h"
#include "common/base/random.h"
#include "common/game/nineboard.h"

#include <math.h>
#include <stdlib.h>

static const char HELP[] = "usage: balance [--eval KIND] [--seed N] COUNT\n"
                           "\n"
                           "Prints COUNT different balanced openings of 5 to 8 marks.\n"
                           "\n"
                           "Example:\n"
                           "  balance 2000 > scripts/tune/balanced.txt\n";

enum { FEWEST_MARKS = 5, MOST_MARKS = 8, MOST_OPENINGS = 1 << 16, MOST_SCORE = 100 };

static void play_at_random(Position *position, Random *random) {
    int marks = FEWEST_MARKS + random_below(random, MOST_MARKS - FEWEST_MARKS + 1);
    position_start(position, &NINEBOARD);
    while (position->state.turns < marks && position->state.outcome == OUTCOME_NONE) {
        Move moves[GAME_MAX_MOVES];
        int count = NINEBOARD.legal_moves(&position->state, moves);
        position_play(position, moves[random_below(random, count)]);
    }
}

/* A short search turns most candidates away. */
static bool is_balanced(Engine *engine, const GameState *state) {
    Board board = board_from_state(state);
    EngineLimits brief = {.budget = {.deadline = INFINITY}, .nodes = 2000};
    EngineLimits longer = {.budget = {.deadline = INFINITY}, .nodes = 30000};
    return abs(engine_search(engine, &board, &brief).score) <= 2 * MOST_SCORE &&
           abs(engine_search(engine, &board, &longer).score) <= MOST_SCORE;
}

static void print_openings(Engine *engine, int wanted, Random *random) {
    static uint64_t seen[MOST_OPENINGS];
    static char text[POSITION_TEXT];
    for (int count = 0; count < wanted;) {
        Position position;
        play_at_random(&position, random);
        seen[count] = NINEBOARD.canonical_hash(&position.state);
        int first = 0;
        while (seen[first] != seen[count]) {
            first++;
        }
        if (first == count && position.state.outcome == OUTCOME_NONE &&
            is_balanced(engine, &position.state)) {
            position_text(&position, "", text);
            puts(text);
            count++;
        }
    }
}

static void take_count(Args *args, void *count) {
    *(int *)count = (int)args_integer_operand(args, "COUNT", 1, MOST_OPENINGS);
}

int main(int argc, char **argv) {
    (void)argc;
    Args args = {.command = "balance", .help = HELP, .next = argv + 1};
    EngineSettings settings = {.threads = 1, .hash_mb = 1};
    Random random = {1};
    int count = 0;
    const Option options[] = {
        option_seed("--seed", &random.state),
        OPTIONS_ENGINE(&settings),
        option_operands(take_count, &count),
    };
    args_parse(&args, options);
    if (count == 0) {
        args_misuse(&args, "a count is needed");
    }
    Error error;
    Engine *engine = engine_create(&settings, &error);
    if (engine == NULL) {
        args_fail(&args, "%s", error.text);
    }
    printf("# Balanced nine-board openings, made by scripts/tune/balance.c.\n");
    print_openings(engine, count, &random);
    engine_destroy(engine);
    return EXIT_SUCCESS;
}
