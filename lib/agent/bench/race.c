#include "agent/bench/race.h"

#include "agent/bench/suite.h"
#include "agent/players/textbook.h"
#include "agent/search/engine.h"
#include "agent/solver/solver.h"
#include "common/base/system.h"
#include "common/game/nineboard.h"

#include <inttypes.h>
#include <math.h>

enum { KERNEL_DEPTH = 28, SIGNATURE_DEPTH = 14, SIGNATURE_FULL_DEPTH = 8 };

enum { OPENING_CLASSES = 15 };
static const char *const OPENINGS[OPENING_CLASSES] = {
    "11", "12", "13", "15", "16", "19", "21", "22", "24", "25", "27", "28", "51", "52", "55"};

static Engine *create_engine(EvalKind eval, Error *error) {
    return engine_create(&(EngineSettings){1, SUITE_HASH_MB, eval}, error);
}

static void run_engine(Engine *engine, const char *text, int depth, bool full_width,
                       RaceRunner *runner) {
    GameState state = suite_state(text);
    Board board = board_from_state(&state);
    EngineLimits limits = {.budget.deadline = INFINITY, .depth = depth, .full_width = full_width};
    engine_clear(engine);
    double started_at = system_seconds();
    runner->nodes += engine_search(engine, &board, &limits).nodes;
    runner->seconds += system_seconds() - started_at;
}

static void run_suite(Engine *engine, int depth, bool full_width, RaceRunner *runner) {
    for (const Stage *stage = SUITE; stage < SUITE + SUITE_STAGES; stage++) {
        for (int i = 0; i < SUITE_STAGE_SIZE; i++) {
            run_engine(engine, stage->positions[i], depth, full_width, runner);
        }
    }
}

static void run_alphabeta(const char *text, int depth, RaceRunner *runner) {
    GameState state = suite_state(text);
    Meter meter = meter_until(INFINITY);
    double started_at = system_seconds();
    textbook_nineboard(&NINEBOARD, &state, TEXTBOOK_ALPHABETA, depth, &meter);
    runner->seconds += system_seconds() - started_at;
    runner->nodes += meter.nodes;
}

static Value run_solver(Solver *solver, const GameState *state, RaceRunner *runner) {
    Board board = board_from_state(state);
    double started_at = system_seconds();
    Solution solution = solver_solve(solver, &board, &(SolverLimits){.budget.deadline = INFINITY});
    runner->seconds += system_seconds() - started_at;
    runner->nodes += solution.nodes;
    return solution.value;
}

/* The runners take turns, so that a change in the machine's load touches both. */
bool race_to_depth(int depth, Race *race, Error *error) {
    *race = (Race){2, {{.name = "full-width"}, {.name = "alphabeta"}}};
    Engine *engine = create_engine(EVAL_LINES, error);
    for (int i = 0; i < OPENING_CLASSES && engine != NULL; i++) {
        run_engine(engine, OPENINGS[i], depth, true, &race->runners[0]);
        run_alphabeta(OPENINGS[i], depth, &race->runners[1]);
    }
    bool ran = engine != NULL;
    engine_destroy(engine);
    return ran;
}

bool race_kernels(Race *race, Error *error) {
    *race = (Race){0};
    Engine *engine = create_engine(EVAL_LEARNED, error);
    bool agree = engine != NULL;
    for (const Kernel *kernel; agree && (kernel = kernel_available(race->count)) != NULL;) {
        RaceRunner *runner = &race->runners[race->count++];
        snprintf(runner->name, sizeof runner->name, "%s", kernel->name);
        engine_use_network(engine, network_play_weights(), kernel);
        run_suite(engine, KERNEL_DEPTH, false, runner);
        agree =
            runner->nodes == race->runners[0].nodes ||
            error_set(error, "%s and %s search differently", runner->name, race->runners[0].name);
    }
    engine_destroy(engine);
    return agree;
}

bool race_threads(const GameState *states, int count, int threads, Race *race, Error *error) {
    *race = (Race){2, {{.name = ""}, {.name = "1 thread"}}};
    snprintf(race->runners[0].name, sizeof race->runners[0].name, "%d threads", threads);
    size_t bytes = settings_table_bytes(&(EngineSettings){0});
    Solver *many = solver_create(threads, bytes, error);
    Solver *one = solver_create(1, bytes, error);
    bool agree = many != NULL && one != NULL;
    for (int i = 0; i < count && agree; i++) {
        Value value = run_solver(many, &states[i], &race->runners[0]);
        agree = run_solver(one, &states[i], &race->runners[1]) == value ||
                error_set(error, "the two solvers differ on position %d", i + 1);
    }
    solver_destroy(many);
    solver_destroy(one);
    return agree;
}

bool race_signature(uint64_t *nodes, Error *error) {
    Engine *learned = create_engine(EVAL_LEARNED, error);
    Engine *lines = create_engine(EVAL_LINES, error);
    Solver *solver = solver_create(1, SUITE_HASH_MB * MEGABYTE, error);
    bool ready = learned != NULL && lines != NULL && solver != NULL;
    if (ready) {
        RaceRunner all = {0};
        GameState late = suite_state(SUITE[SUITE_STAGES - 1].positions[SUITE_STAGE_SIZE - 1]);
        run_suite(learned, SIGNATURE_DEPTH, false, &all);
        run_suite(lines, SIGNATURE_DEPTH, false, &all);
        run_suite(lines, SIGNATURE_FULL_DEPTH, true, &all);
        run_solver(solver, &late, &all);
        *nodes = all.nodes;
    }
    engine_destroy(learned);
    engine_destroy(lines);
    solver_destroy(solver);
    return ready;
}

static double speedup(const Race *race, const RaceRunner *runner) {
    return race->runners[race->count - 1].seconds / fmax(runner->seconds, 1e-9);
}

void race_print(const Race *race) {
    puts("                seconds        nodes    nodes/s  times sooner");
    for (const RaceRunner *runner = race->runners; runner < race->runners + race->count; runner++) {
        printf("%-12s %10.3f %12" PRIu64 " %9.1fM %13.2f\n", runner->name, runner->seconds,
               runner->nodes, bench_per_second((double)runner->nodes, runner->seconds) / 1e6,
               speedup(race, runner));
    }
}

void race_write_json(Json *json, const Race *race) {
    json_begin_array(json, "runners");
    for (const RaceRunner *runner = race->runners; runner < race->runners + race->count; runner++) {
        json_break(json, 1);
        json_begin_object(json, NULL);
        json_string(json, "name", runner->name);
        json_fixed(json, "seconds", runner->seconds, 6);
        json_unsigned(json, "nodes", runner->nodes);
        json_fixed(json, "times_sooner", speedup(race, runner), 3);
        json_end_object(json);
    }
    json_end_array(json);
}
