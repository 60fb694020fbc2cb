#include "agent/search/engine.h"

#include "common/base/threads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct Engine {
    TranspositionTable table;
    Tuning tuning;
    LineTable lines;
    Memory searcher_memory;
    Network network; /* unused by the line count alone */
    Searcher *searchers;
    int thread_count;
};

/* One call of `engine_search`. */
typedef struct {
    Engine *engine;
    const EngineLimits *limits;
    Node root;
    MeterGroup group;
    EngineResult result;
} SearchJob;

/* Where memory is short, the tables take what is left. */
static bool take_memory(Engine *engine, const EngineSettings *settings) {
    size_t searcher_bytes = settings->threads * sizeof(Searcher);
    size_t bytes = settings_table_bytes(settings);
    size_t cache_bytes = 0;
    if (settings->eval == EVAL_LEARNED) {
        engine->network = eval_network(network_play_weights());
        cache_bytes = bytes / 2;
    }
    return memory_take(&engine->searcher_memory, searcher_bytes, searcher_bytes) &&
           (cache_bytes == 0 || memory_take(&engine->network.cache, cache_bytes, MEGABYTE / 4)) &&
           table_create(&engine->table, bytes - cache_bytes);
}

Engine *engine_create(const EngineSettings *settings, Error *error) {
    Engine *engine = calloc(1, sizeof *engine);
    if (engine == NULL || !take_memory(engine, settings)) {
        engine_destroy(engine);
        error_set(error, "not enough memory for the engine");
        return NULL;
    }
    engine->searchers = engine->searcher_memory.start;
    engine->thread_count = settings->threads;
    const Network *network = settings->eval == EVAL_LEARNED ? &engine->network : NULL;
    for (int index = 0; index < engine->thread_count; index++) {
        engine->searchers[index] = (Searcher){.table = &engine->table,
                                              .tuning = &engine->tuning,
                                              .backwards = index % 2,
                                              .evaluator = {&engine->lines, network}};
    }
    Tuning tuning = tuning_default(settings->eval);
    engine_tune(engine, &tuning);
    return engine;
}

void engine_destroy(Engine *engine) {
    if (engine != NULL) {
        table_destroy(&engine->table);
        memory_release(&engine->network.cache);
        memory_release(&engine->searcher_memory);
        free(engine);
    }
}

void engine_clear(Engine *engine) {
    table_clear(&engine->table);
    memory_clear(&engine->network.cache);
    for (int index = 0; index < engine->thread_count; index++) {
        engine->searchers[index].history = (History){0};
    }
}

void engine_tune(Engine *engine, const Tuning *tuning) {
    engine->tuning = *tuning;
    lines_build(&engine->lines, tuning);
}

void engine_use_network(Engine *engine, const Weights *weights, const Kernel *kernel) {
    engine->network.weights = weights;
    engine->network.kernel = kernel;
    memory_clear(&engine->network.cache);
}

Evaluator *engine_evaluator(Engine *engine) {
    return &engine->searchers[0].evaluator;
}

/* The move that the search expects, or GRID_CELLS where it knows none. */
static int expected_move(const Engine *engine, const Board *board) {
    unsigned safe = board_safe_moves(board);
    TableEntry entry;
    if (safe == 0) {
        unsigned legal = board_legal_moves(board);
        return legal == 0 ? GRID_CELLS : grid_first(legal);
    }
    if (moves_are_single(safe)) {
        return grid_first(safe);
    }
    bool known = table_probe(table_key(&engine->table, board), &entry) && (safe >> entry.move & 1);
    return known ? entry.move : GRID_CELLS;
}

static void trace_line(const Engine *engine, Board board, int cell, EngineResult *result) {
    result->line_length = 0;
    while (cell != GRID_CELLS && !board_can_win_now(&board)) {
        result->line[result->line_length++] = (uint8_t)cell;
        board = board_after(&board, cell);
        cell = expected_move(engine, &board);
    }
    if (board_can_win_now(&board)) {
        result->line[result->line_length++] = (uint8_t)board_winning_move(&board);
    }
}

/* Searches in a window around the last score, and widens it on the side that fails. */
static int search_aspiring(Searcher *searcher, const Node *root, int depth, int last_score) {
    int width = depth < ASPIRATION_FROM_DEPTH ? 2 * SCORE_INFINITE : searcher->tuning->aspiration;
    int alpha = score_max(last_score - width, -SCORE_INFINITE);
    int beta = score_min(last_score + width, SCORE_INFINITE);
    int step = searcher->full_width ? ONE_PLY : searcher->tuning->iteration;
    for (;;) {
        int score = search_root(searcher, root, alpha, beta, ONE_PLY + (depth - 1) * step);
        if (searcher->meter.stopped || (score > alpha && score < beta)) {
            return score;
        }
        width *= 2;
        if (score <= alpha) {
            alpha = score_max(score - width, -SCORE_INFINITE);
        } else {
            beta = score_min(score + width, SCORE_INFINITE);
        }
    }
}

static bool report_iteration(SearchJob *job, Searcher *searcher, int depth, int score) {
    const EngineLimits *limits = job->limits;
    const Meter *meter = &searcher->meter;
    job->result.score = score_with_bonus(score, -limits->bonus[searcher->root_move]);
    job->result.depth = depth;
    job->result.nodes = atomic_load(&job->group.nodes) + meter->nodes - meter->shared;
    if (limits->deepened == NULL) {
        return true;
    }
    trace_line(job->engine, job->root.board, searcher->root_move, &job->result);
    return limits->deepened(limits->context, &job->result);
}

/* Lazy SMP: the first thread gives the result. The others search the same position to fill the
 * table. Threads that take the moves in one order mostly repeat each other's work, so every second
 * one goes backwards, and every second pair is a move deeper. */
static void deepen(void *context, int index) {
    SearchJob *job = context;
    Searcher *searcher = &job->engine->searchers[index];
    int last_depth = job->limits->depth > 0 ? job->limits->depth : ENGINE_MAX_DEPTH;
    int score = 0;
    /* At full width a depth costs three times the last. So where only the final one is wanted,
     * every second depth orders its moves well enough. */
    const EngineLimits *limits = job->limits;
    bool skips = limits->full_width && limits->depth > 0 && limits->deepened == NULL;
    int first_depth = skips ? 2 - last_depth % 2 : 1 + index / 2 % 2;
    for (int depth = first_depth; depth <= last_depth && !score_is_proven(score);
         depth += 1 + skips) {
        score = search_aspiring(searcher, &job->root, depth, score);
        if (searcher->meter.stopped ||
            (index == 0 && !report_iteration(job, searcher, depth, score))) {
            break;
        }
    }
    if (index == 0) {
        atomic_store(&job->group.stopped, true);
    }
}

static void search_together(SearchJob *job, unsigned moves) {
    Engine *engine = job->engine;
    int threads = job->limits->one_thread ? 1 : engine->thread_count;
    for (int index = 0; index < threads; index++) {
        Searcher *searcher = &engine->searchers[index];
        searcher->meter = meter_until(INFINITY);
        searcher->meter.group = &job->group;
        searcher->full_width = job->limits->full_width;
        searcher->root_moves = moves;
        memcpy(searcher->root_bonus, job->limits->bonus, sizeof searcher->root_bonus);
        searcher->root_move = expected_move(engine, &job->root.board);
    }
    engine->searchers[0].meter.budget = job->limits->budget;
    engine->searchers[0].meter.node_limit = job->limits->nodes;
    engine->table.generation++;
    threads_run(threads, deepen, job);
    job->result.nodes = 0;
    for (int index = 0; index < threads; index++) {
        job->result.nodes += engine->searchers[index].meter.nodes;
    }
}

EngineResult engine_search(Engine *engine, const Board *board, const EngineLimits *limits) {
    SearchJob job = {.engine = engine,
                     .limits = limits,
                     .root = eval_reset(&engine->searchers[0].evaluator, board)};
    unsigned moves = limits->moves != 0 ? limits->moves : board_safe_moves(board);
    int best = grid_first(moves != 0 ? moves : board_legal_moves(board));
    if (board_can_win_now(board) || moves == 0) {
        job.result.score = board_can_win_now(board) ? SCORE_WIN - 1 : 2 - SCORE_WIN;
        job.result.depth = 1;
    } else {
        search_together(&job, board_distinct_moves(board, moves));
        int found = engine->searchers[0].root_move;
        best = moves >> found & 1 ? found : best;
    }
    trace_line(engine, *board, best, &job.result);
    return job.result;
}

Verdict engine_verdict(const EngineResult *result) {
    Verdict verdict = {
        .depth = result->depth, .nodes = result->nodes, .line_length = result->line_length};
    if (score_is_proven(result->score)) {
        verdict.proven = result->score > 0 ? VALUE_WIN : VALUE_LOSS;
        verdict.turns_to_end = score_moves_to_end(result->score);
    } else {
        verdict.score = result->score;
    }
    for (int i = 0; i < result->line_length; i++) {
        verdict.line[i] = result->line[i];
    }
    return verdict;
}
