/* Proposes numbers for tuning.h by SPSA: two engines, nudged in opposite random directions, play a
 * pair of games, and the numbers move towards the winner's. */
#include "agent/cli/options.h"
#include "agent/search/engine.h"
#include "common/base/progress.h"
#include "common/base/random.h"
#include "common/base/textfile.h"
#include "common/game/nineboard.h"

#include <math.h>
#include <stdlib.h>

static const char HELP[] =
    "usage: tune [--eval KIND] [--nodes N] [--pairs N] [--rate R] [--seed N] OPENINGS\n"
    "\n"
    "Plays pairs of games from the openings in a file, at N nodes a move, and prints the numbers\n"
    "of tuning.h as they drift. The line count's weights move only under --eval lines.\n"
    "\n"
    "Example:\n"
    "  tune --eval lines --nodes 5000 --pairs 20000 scripts/tune/balanced.txt\n";

typedef struct {
    const char *name;
    size_t offset;
} Knob;

#define KNOB(name, ...) {#name, offsetof(Tuning, name)},
static const Knob KNOBS[] = {TUNING_SEARCH_VALUES(KNOB) TUNING_LINE_WEIGHTS(KNOB)};

enum {
    ALL_KNOBS = sizeof KNOBS / sizeof *KNOBS,
    SEARCH_KNOBS = sizeof((Knob[]){TUNING_SEARCH_VALUES(KNOB)}) / sizeof *KNOBS,
    MOST_OPENINGS = 1 << 16,
    REPORTS = 10
};

typedef struct {
    EngineSettings settings;
    const char *path;
    uint64_t nodes;
    int pairs;
    double rate;
    Random random;
    int knob_count;
    double values[ALL_KNOBS];
    int opening_count;
    Board openings[MOST_OPENINGS];
    Engine *engines[2];
} Tuner;

static int *knob_in(Tuning *tuning, int knob) {
    return (int *)((char *)tuning + KNOBS[knob].offset);
}

static void take_nodes(Args *args, void *nodes) {
    *(uint64_t *)nodes = (uint64_t)args_integer(args, 100, INT32_MAX);
}

static void read_options(Args *args, Tuner *tuner) {
    const Option options[] = {
        option_custom("--nodes", take_nodes, &tuner->nodes),
        option_int("--pairs", &tuner->pairs, REPORTS, INT32_MAX),
        option_number("--rate", &tuner->rate, 0, 1),
        option_seed("--seed", &tuner->random.state),
        OPTIONS_ENGINE(&tuner->settings),
        option_one_operand(&tuner->path),
    };
    args_parse(args, options);
    if (tuner->path == NULL) {
        args_misuse(args, "a file of openings is needed");
    }
}

static void read_openings(const Args *args, Tuner *tuner) {
    TextFile file;
    Error error;
    if (!textfile_open(&file, tuner->path, POSITION_TEXT, &error)) {
        args_fail(args, "%s", error.text);
    }
    while (tuner->opening_count < MOST_OPENINGS && textfile_next_entry(&file, &error)) {
        Position position;
        options_read_open_position(args, &NINEBOARD, file.line, &position);
        tuner->openings[tuner->opening_count++] = board_from_state(&position.state);
    }
    textfile_close(&file);
    if (file.failed || tuner->opening_count == 0) {
        args_fail(args, "%s", file.failed ? error.text : "the file holds no opening");
    }
}

/* 1 if the engine that moves first wins, -1 if it loses. A proof ends the game. */
static int play_game(Engine *mover, Engine *waiter, const Board *board, uint64_t nodes) {
    if (board_legal_moves(board) == 0) {
        return 0;
    }
    EngineLimits limits = {.budget = {.deadline = INFINITY}, .nodes = nodes};
    EngineResult result = engine_search(mover, board, &limits);
    if (score_is_proven(result.score)) {
        return result.score > 0 ? 1 : -1;
    }
    Board child = board_after(board, result.line[0]);
    return -play_game(waiter, mover, &child, nodes);
}

/* The first engine's wins less its losses. */
static int play_pair(Tuner *tuner) {
    const Board *opening = &tuner->openings[random_below(&tuner->random, tuner->opening_count)];
    int results[2];
    for (int first = 0; first < 2; first++) {
        engine_clear(tuner->engines[0]);
        engine_clear(tuner->engines[1]);
        results[first] =
            play_game(tuner->engines[first], tuner->engines[1 - first], opening, tuner->nodes);
    }
    return results[0] - results[1];
}

static void take_step(Tuner *tuner, double rate) {
    double nudges[ALL_KNOBS] = {0};
    Tuning tunings[2] = {tuning_default(tuner->settings.eval),
                         tuning_default(tuner->settings.eval)};
    for (int knob = 0; knob < tuner->knob_count; knob++) {
        double value = tuner->values[knob];
        double size = (knob < SEARCH_KNOBS ? 0.3 : 0.15) * fabs(value) + 10;
        nudges[knob] = random_below(&tuner->random, 2) ? size : -size;
        double least = knob < SEARCH_KNOBS ? 1 : -INFINITY;
        *knob_in(&tunings[0], knob) = (int)lround(fmax(value + nudges[knob], least));
        *knob_in(&tunings[1], knob) = (int)lround(fmax(value - nudges[knob], least));
    }
    engine_tune(tuner->engines[0], &tunings[0]);
    engine_tune(tuner->engines[1], &tunings[1]);
    int margin = play_pair(tuner);
    for (int knob = 0; knob < tuner->knob_count; knob++) {
        tuner->values[knob] += rate * margin * nudges[knob];
    }
}

static void print_values(const Tuner *tuner, int pairs) {
    printf("%d pairs:", pairs);
    for (int knob = 0; knob < tuner->knob_count; knob++) {
        printf(" %s %ld", KNOBS[knob].name, lround(tuner->values[knob]));
    }
    printf("\n");
    fflush(stdout);
}

static void tune(Tuner *tuner) {
    Tuning start = tuning_default(tuner->settings.eval);
    tuner->knob_count = tuner->settings.eval == EVAL_LINES ? ALL_KNOBS : SEARCH_KNOBS;
    for (int knob = 0; knob < tuner->knob_count; knob++) {
        tuner->values[knob] = *knob_in(&start, knob);
    }
    Progress progress;
    progress_start(&progress, 0, tuner->pairs);
    for (int pair = 1; pair <= tuner->pairs; pair++) {
        take_step(tuner, tuner->rate * (1.1 - (double)pair / tuner->pairs));
        if (pair % (tuner->pairs / REPORTS) == 0) {
            progress_clear(&progress);
            print_values(tuner, pair);
        }
        progress_show(&progress, pair, "%d pairs", pair);
    }
    progress_clear(&progress);
}

int main(int argc, char **argv) {
    (void)argc;
    Args args = {.command = "tune", .help = HELP, .next = argv + 1};
    static Tuner tuner;
    tuner.settings = (EngineSettings){.threads = 1, .hash_mb = 1};
    tuner.nodes = 5000;
    tuner.pairs = 10000;
    tuner.rate = 0.02;
    read_options(&args, &tuner);
    read_openings(&args, &tuner);
    Error error;
    for (int i = 0; i < 2; i++) {
        tuner.engines[i] = engine_create(&tuner.settings, &error);
        if (tuner.engines[i] == NULL) {
            args_fail(&args, "%s", error.text);
        }
    }
    tune(&tuner);
    engine_destroy(tuner.engines[0]);
    engine_destroy(tuner.engines[1]);
    return EXIT_SUCCESS;
}
