#include "agent/cli/bench_depth.h"

#include "agent/players/textbook.h"
#include "common/base/system.h"
#include "common/game/nineboard.h"

const char *const SEARCH_NAMES[SEARCH_KINDS] = {"full-width", "engine", "alphabeta", "minimax"};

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

bool depth_measure(SearchKind kind, const Stage *stage, double seconds, Deepening *deepening,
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
