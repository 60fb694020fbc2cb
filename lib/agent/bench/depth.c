#include "agent/bench/depth.h"

#include "agent/players/textbook.h"
#include "common/base/progress.h"
#include "common/base/system.h"
#include "common/game/nineboard.h"

#include <math.h>

static const char *const SEARCH_NAMES[SEARCH_KINDS] = {"full-width", "engine", "alphabeta",
                                                       "minimax"};

/* One position's iterations. */
typedef struct {
    double started_at;
    int depth;
    bool proven;
    Effort to_depth[ENGINE_MAX_DEPTH + 1];
} Trace;

static bool note_depth(void *context, const EngineResult *result) {
    Trace *trace = context;
    trace->depth = result->depth;
    trace->proven = score_is_proven(result->score);
    trace->to_depth[result->depth] =
        (Effort){system_seconds() - trace->started_at, (double)result->nodes};
    return true;
}

static void trace_engine(Engine *engine, bool full_width, const GameState *state, double seconds,
                         Trace *trace) {
    Board board = board_from_state(state);
    engine_clear(engine);
    trace->started_at = system_seconds();
    EngineLimits limits = {.budget.deadline = trace->started_at + seconds,
                           .full_width = full_width,
                           .deepened = note_depth,
                           .context = trace};
    engine_search(engine, &board, &limits);
}

/* A textbook search learns nothing from a shallower one, so each depth gets the whole time. */
static void trace_textbook(TextbookMethod method, const GameState *state, double seconds,
                           Trace *trace) {
    while (trace->depth < ENGINE_MAX_DEPTH) {
        double started_at = system_seconds();
        Meter meter = meter_until(started_at + seconds);
        textbook_nineboard(&NINEBOARD, state, method, trace->depth + 1, &meter);
        if (meter.stopped) {
            return;
        }
        trace->to_depth[++trace->depth] =
            (Effort){system_seconds() - started_at, (double)meter.nodes};
    }
}

static int depth_within(const Trace *trace, double seconds) {
    int depth = trace->depth;
    while (depth > 0 && trace->to_depth[depth].seconds > seconds) {
        depth--;
    }
    return depth;
}

static Deepening average(const Trace traces[SUITE_STAGE_SIZE], double seconds) {
    Deepening mean = {0};
    int all_finished = ENGINE_MAX_DEPTH;
    for (const Trace *trace = traces; trace < traces + SUITE_STAGE_SIZE; trace++) {
        mean.depth_count = score_max(mean.depth_count, trace->depth);
        all_finished = trace->proven ? all_finished : score_min(all_finished, trace->depth);
        mean.reached_early += (double)depth_within(trace, seconds / 10) / SUITE_STAGE_SIZE;
        mean.reached += (double)trace->depth / SUITE_STAGE_SIZE;
        mean.proven += trace->proven;
        for (int depth = 1; depth <= ENGINE_MAX_DEPTH; depth++) {
            const Effort *effort = &trace->to_depth[score_min(depth, trace->depth)];
            mean.to_depth[depth].seconds += effort->seconds / SUITE_STAGE_SIZE;
            mean.to_depth[depth].nodes += effort->nodes / SUITE_STAGE_SIZE;
        }
    }
    mean.depth_count = score_min(mean.depth_count, all_finished);
    return mean;
}

static bool measure_stage(SearchKind kind, const Stage *stage, double seconds, Deepening *deepening,
                          Error *error) {
    bool full_width = kind == SEARCH_FULL_WIDTH;
    EngineSettings settings = {1, SUITE_HASH_MB, full_width ? EVAL_LINES : EVAL_LEARNED};
    Engine *engine = engine_create(&settings, error);
    if (engine == NULL) {
        return false;
    }
    Trace traces[SUITE_STAGE_SIZE] = {0};
    for (int i = 0; i < SUITE_STAGE_SIZE; i++) {
        GameState state = suite_state(stage->positions[i]);
        if (full_width || kind == SEARCH_AS_PLAYED) {
            trace_engine(engine, full_width, &state, seconds, &traces[i]);
        } else {
            trace_textbook(kind == SEARCH_MINIMAX ? TEXTBOOK_MINIMAX : TEXTBOOK_ALPHABETA, &state,
                           seconds, &traces[i]);
        }
    }
    engine_destroy(engine);
    *deepening = average(traces, seconds);
    return true;
}

bool depth_measure(DepthFigures *figures, Error *error) {
    Progress progress;
    progress_start(&progress, 0, SUITE_STAGES * SEARCH_KINDS);
    bool measured = true;
    for (int done = 0; done < SUITE_STAGES * SEARCH_KINDS && measured; done++) {
        int stage = done / SEARCH_KINDS, kind = done % SEARCH_KINDS;
        progress_show(&progress, done, "%s, %s positions", SEARCH_NAMES[kind], SUITE[stage].name);
        measured =
            measure_stage(kind, &SUITE[stage], figures->seconds, &figures->of[stage][kind], error);
    }
    progress_clear(&progress);
    return measured;
}

/* Over two depths, as alpha-beta's growth alternates. */
static double branching(const Deepening *deepening, int depth) {
    const Effort *efforts = deepening->to_depth;
    return depth <= 2 ? pow(efforts[depth].nodes, 1.0 / depth)
                      : sqrt(efforts[depth].nodes / efforts[depth - 2].nodes);
}

static void print_deepening(const Deepening *deepening) {
    puts("depth    seconds        nodes    nodes/s  branching");
    for (int depth = 1; depth <= deepening->depth_count; depth++) {
        const Effort *effort = &deepening->to_depth[depth];
        printf("%5d %10.6f %12.0f %9.1fM %10.2f\n", depth, effort->seconds, effort->nodes,
               bench_per_second(effort->nodes, effort->seconds) / 1e6, branching(deepening, depth));
    }
}

static void print_reached(const DepthFigures *figures) {
    printf("depth reached in %g s and in %g s (* for each position proven)\n%-8s",
           figures->seconds / 10, figures->seconds, "");
    for (int kind = 0; kind < SEARCH_KINDS; kind++) {
        printf(" %13s   ", SEARCH_NAMES[kind]);
    }
    for (int stage = 0; stage < SUITE_STAGES; stage++) {
        printf("\n%-8s", SUITE[stage].name);
        for (int kind = 0; kind < SEARCH_KINDS; kind++) {
            const Deepening *deepening = &figures->of[stage][kind];
            printf(" %7.1f %5.1f%-3.*s", deepening->reached_early, deepening->reached,
                   deepening->proven, "***");
        }
    }
    putchar('\n');
}

void depth_print(const DepthFigures *figures) {
    for (int stage = 0; stage < SUITE_STAGES; stage++) {
        for (int kind = 0; kind < SEARCH_KINDS; kind++) {
            printf("%s, mean of %d %s positions\n", SEARCH_NAMES[kind], SUITE_STAGE_SIZE,
                   SUITE[stage].name);
            print_deepening(&figures->of[stage][kind]);
            putchar('\n');
        }
    }
    print_reached(figures);
}

static void write_deepening(Json *json, const Deepening *deepening) {
    json_fixed(json, "depth_at_tenth", deepening->reached_early, 2);
    json_fixed(json, "depth_at_limit", deepening->reached, 2);
    json_integer(json, "proven", deepening->proven);
    json_begin_array(json, "depths");
    for (int depth = 1; depth <= deepening->depth_count; depth++) {
        const Effort *effort = &deepening->to_depth[depth];
        json_break(json, 2);
        json_begin_object(json, NULL);
        json_integer(json, "depth", depth);
        json_fixed(json, "seconds", effort->seconds, 9);
        json_fixed(json, "nodes", effort->nodes, 0);
        json_fixed(json, "nodes_per_second", bench_per_second(effort->nodes, effort->seconds), 0);
        json_fixed(json, "branching", branching(deepening, depth), 2);
        json_end_object(json);
    }
    json_end_array(json);
}

void depth_write_json(Json *json, const DepthFigures *figures) {
    json_number(json, "limit", figures->seconds, 6);
    json_begin_array(json, "searches");
    for (int stage = 0; stage < SUITE_STAGES; stage++) {
        for (int kind = 0; kind < SEARCH_KINDS; kind++) {
            json_break(json, 1);
            json_begin_object(json, NULL);
            json_string(json, "stage", SUITE[stage].name);
            json_string(json, "search", SEARCH_NAMES[kind]);
            write_deepening(json, &figures->of[stage][kind]);
            json_end_object(json);
        }
    }
    json_end_array(json);
}
