#include "engine/engine.h"

#include "base/team.h"

#include <math.h>
#include <stdlib.h>

struct Engine {
    Table table;
    Tuning tuning;
    LineTable lines;
    Memory searcher_memory;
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
} Job;

Engine *engine_create(const EngineSettings *settings, Error *error) {
    size_t megabytes = settings->hash_mb > 0 ? settings->hash_mb : ENGINE_DEFAULT_HASH_MB;
    size_t searcher_bytes = settings->threads * sizeof(Searcher);
    Engine *engine = calloc(1, sizeof *engine);
    if (engine == NULL || !memory_take(&engine->searcher_memory, searcher_bytes, searcher_bytes) ||
        !table_create(&engine->table, megabytes * MEGABYTE)) {
        engine_destroy(engine);
        error_set(error, "not enough memory for the engine");
        return NULL;
    }
    engine->searchers = engine->searcher_memory.start;
    engine->thread_count = settings->threads;
    for (int index = 0; index < engine->thread_count; index++) {
        engine->searchers[index] = (Searcher){
            .table = &engine->table, .tuning = &engine->tuning, .evaluator = {&engine->lines}};
    }
    engine_tune(engine, &TUNING_DEFAULT);
    return engine;
}

void engine_destroy(Engine *engine) {
    if (engine != NULL) {
        table_destroy(&engine->table);
        memory_release(&engine->searcher_memory);
        free(engine);
    }
}

void engine_clear(Engine *engine) {
    table_clear(&engine->table);
}

void engine_tune(Engine *engine, const Tuning *tuning) {
    engine->tuning = *tuning;
    lines_build(&engine->lines, tuning);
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
    bool known = table_probe(&engine->table, board_key(board), &entry) && (safe >> entry.move & 1);
    return known ? entry.move : GRID_CELLS;
}

static void trace_line(const Engine *engine, Board board, int cell, EngineResult *result) {
    result->line_length = 0;
    while (cell != GRID_CELLS && !board_can_win_now(&board)) {
        result->line[result->line_length++] = (uint8_t)cell;
        Board parent = board;
        board_play(&board, &parent, cell);
        cell = expected_move(engine, &board);
    }
    if (board_can_win_now(&board)) {
        unsigned wins = grid_winning_cells(board.marks[board.side][board.focus],
                                           board.marks[board.side ^ 1][board.focus]);
        result->line[result->line_length++] = (uint8_t)grid_first(wins);
    }
}

/* Searches in a window around the last score, and widens it on the side that fails. */
static int search_aspiring(Searcher *searcher, const Node *root, int depth, int last_score) {
    int width = depth < 4 ? 2 * SCORE_INFINITE : searcher->tuning->aspiration;
    int alpha = score_max(last_score - width, -SCORE_INFINITE);
    int beta = score_min(last_score + width, SCORE_INFINITE);
    for (;;) {
        int score = search_node(searcher, root, alpha, beta, depth * ONE_PLY, 0);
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

static bool report_iteration(Job *job, Searcher *searcher, int depth, int score) {
    const EngineLimits *limits = job->limits;
    const Meter *meter = &searcher->meter;
    job->result.score = score;
    job->result.depth = depth;
    job->result.nodes = atomic_load(&job->group.nodes) + meter->nodes - meter->shared;
    if (limits->deepened == NULL) {
        return true;
    }
    trace_line(job->engine, job->root.board, searcher->root_move, &job->result);
    return limits->deepened(limits->context, &job->result);
}

/* The first thread gives the result. The others fill the table, every second one a move deeper. */
static void deepen(void *context, int index) {
    Job *job = context;
    Searcher *searcher = &job->engine->searchers[index];
    int last_depth = job->limits->depth > 0 ? job->limits->depth : ENGINE_MAX_DEPTH;
    int score = 0;
    for (int depth = 1 + index % 2; depth <= last_depth && !score_is_proven(score); depth++) {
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

static void search_together(Job *job, unsigned moves) {
    Engine *engine = job->engine;
    for (int index = 0; index < engine->thread_count; index++) {
        Searcher *searcher = &engine->searchers[index];
        searcher->meter = meter_until(INFINITY);
        searcher->meter.group = &job->group;
        searcher->full_width = job->limits->full_width;
        searcher->root_moves = moves;
        searcher->root_move = expected_move(engine, &job->root.board);
    }
    engine->searchers[0].meter.budget = job->limits->budget;
    engine->searchers[0].meter.node_limit = job->limits->nodes;
    engine->table.generation++;
    team_run(engine->thread_count, deepen, job);
    job->result.nodes = 0;
    for (int index = 0; index < engine->thread_count; index++) {
        job->result.nodes += engine->searchers[index].meter.nodes;
    }
}

EngineResult engine_search(Engine *engine, const Board *board, const EngineLimits *limits) {
    Job job = {.engine = engine,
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
