#include "agent/search/search.h"

#include "agent/search/frontier.h"

/* A move that is one point better has a prior that is about this much higher. */
enum { PRIOR_PER_POINT = 3 };

/* What the loop over one position's moves works with. */
typedef struct {
    const Node *node;
    int alpha;
    int beta;
    int depth;
    int ply;
    unsigned moves; /* not yet searched */
    int best_score;
    int best_move;
    int priors[GRID_CELLS];
} Frame;

/* The table counts moves to the end from the entry's position, the search from the root. */
static int shift_proven(int score, int plies) {
    return score + plies * (score_is_win(score) - score_is_loss(score));
}

/* A full-width search takes no deeper result, so that its score is exactly that of minimax. */
static bool entry_settles(const TableEntry *entry, int score, const Frame *frame, bool full_width) {
    bool lower = entry->bound & BOUND_LOWER;
    bool upper = entry->bound & BOUND_UPPER;
    bool proven = (lower && score_is_win(score)) || (upper && score_is_loss(score));
    bool applies =
        full_width ? entry->depth == frame->depth : proven || entry->depth >= frame->depth;
    return applies && ((lower && upper) || (lower && score >= frame->beta) ||
                       (upper && score <= frame->alpha));
}

static void add_history(const Searcher *searcher, Frame *frame) {
    const Board *board = &frame->node->board;
    const int16_t *success = searcher->history.success[board->side][board->focus];
#pragma GCC unroll 9
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        frame->priors[cell] += success[cell] * searcher->tuning->history_prior / HISTORY_MOST;
    }
    frame->priors[searcher->history.killer[frame->ply][board->focus]] +=
        searcher->tuning->killer_prior;
}

/* Returns true at a cutoff. */
static inline bool search_move(Searcher *searcher, Frame *frame, int cell, int reduction) {
    Node child;
    eval_update(&searcher->evaluator, &child, frame->node, cell);
    int alpha = score_max(frame->alpha, frame->best_score);
    int depth = frame->depth - ONE_PLY;
    int ply = frame->ply + 1;
    bool scout = frame->best_score != -SCORE_INFINITE;
    int score = SCORE_INFINITE;
    if (scout && reduction > 0) {
        score = -search_node(searcher, &child, -alpha - 1, -alpha, depth - reduction, ply);
    }
    if (scout && score > alpha && frame->beta - alpha > 1) {
        score = -search_node(searcher, &child, -alpha - 1, -alpha, depth, ply);
        score = score >= frame->beta ? SCORE_INFINITE : score;
    }
    if (score > alpha) {
        score = -search_node(searcher, &child, -frame->beta, -alpha, depth, ply);
    }
    frame->moves ^= 1U << cell;
    if (searcher->meter.stopped) {
        return true;
    }
    if (score > alpha) {
        frame->best_move = cell;
    }
    frame->best_score = score_max(frame->best_score, score);
    return score >= frame->beta;
}

/* At the root the frame's scores include each move's bonus, which nothing below may see. */
__attribute__((noinline)) static bool search_root_move(Searcher *searcher, Frame *frame, int cell,
                                                       int reduction) {
    int bonus = searcher->root_bonus[cell];
    Frame plain = *frame;
    plain.alpha = score_with_bonus(frame->alpha, -bonus);
    plain.beta = score_with_bonus(frame->beta, -bonus);
    plain.best_score = score_with_bonus(frame->best_score, -bonus);
    bool cutoff = search_move(searcher, &plain, cell, reduction);
    frame->moves = plain.moves;
    frame->best_move = plain.best_move;
    frame->best_score = score_with_bonus(plain.best_score, bonus);
    return cutoff;
}

static inline bool try_move(Searcher *searcher, Frame *frame, int cell, int reduction) {
    return frame->ply == 0 ? search_root_move(searcher, frame, cell, reduction)
                           : search_move(searcher, frame, cell, reduction);
}

/* Tries the remembered move, then the others by prior, each less deeply the more it trails. */
static void search_moves(Searcher *searcher, Frame *frame) {
    const Tuning *tuning = searcher->tuning;
    int cell = eval_likeliest_move(frame->priors, frame->moves);
    int best_prior = frame->priors[cell];
    if (try_move(searcher, frame, frame->moves >> frame->best_move & 1 ? frame->best_move : cell,
                 0)) {
        return;
    }
    for (int searched = 1; frame->moves != 0; searched++) {
        cell = eval_likeliest_move(frame->priors, frame->moves);
        int reduction = 0;
        if (!searcher->full_width) {
            reduction = ((best_prior - frame->priors[cell]) * tuning->prior_reduction +
                         searched * tuning->late_reduction * 64) /
                        TUNING_SCALE;
            /* Skipping is sound for proofs only once some move has not been proven lost. */
            if (frame->depth - reduction < -tuning->prune_depth &&
                !score_is_loss(frame->best_score)) {
                return;
            }
        }
        if (try_move(searcher, frame, cell, reduction)) {
            return;
        }
    }
}

/* A position far outside the window is unlikely to matter, and gets less depth. */
static int window_reduction(const Searcher *searcher, const Frame *frame, int score) {
    if (searcher->full_width || frame->beta - frame->alpha > 1) {
        return 0;
    }
    const Tuning *tuning = searcher->tuning;
    return score >= frame->beta ? (score - frame->beta) * tuning->lead_reduction / TUNING_SCALE
                                : (frame->alpha - score) * tuning->trail_reduction / TUNING_SCALE;
}

static void remember(Searcher *searcher, uint64_t key, const Frame *frame, int depth) {
    int bound = (frame->best_score > frame->alpha ? BOUND_LOWER : 0) |
                (frame->best_score < frame->beta ? BOUND_UPPER : 0);
    table_store(searcher->table, key,
                (TableEntry){.score = (int16_t)shift_proven(frame->best_score, frame->ply),
                             .depth = (int16_t)depth,
                             .move = (uint8_t)frame->best_move,
                             .bound = (uint8_t)bound});
}

/* The bucket arrives from memory while the position is evaluated. */
static int search_choice(Searcher *searcher, Frame *frame) {
    const Board *board = &frame->node->board;
    uint64_t key = board_key(board);
    __builtin_prefetch(table_bucket(searcher->table, key));
    int depth = frame->depth;
    unsigned moves = frame->moves;
    int score = eval_with_priors(&searcher->evaluator, frame->node, moves, frame->priors);
    TableEntry entry;
    if (table_probe(searcher->table, key, &entry)) {
        int known = shift_proven(entry.score, -frame->ply);
        if (entry_settles(&entry, known, frame, searcher->full_width)) {
            return known;
        }
        frame->best_move = entry.move;
    }
    frame->depth -= window_reduction(searcher, frame, score);
    if (frame->depth <= 0) {
        return score;
    }
    add_history(searcher, frame);
    search_moves(searcher, frame);
    if (searcher->meter.stopped) {
        return 0;
    }
    if (frame->best_score >= frame->beta) {
        history_note_cutoff(&searcher->history, board, frame->ply, moves ^ frame->moves,
                            frame->best_move);
    }
    remember(searcher, key, frame, depth);
    return frame->best_score;
}

static int search_root(Searcher *searcher, Frame *frame) {
    eval_with_priors(&searcher->evaluator, frame->node, frame->moves, frame->priors);
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        frame->priors[cell] += PRIOR_PER_POINT * searcher->root_bonus[cell];
    }
    frame->moves = searcher->root_moves;
    frame->best_move = searcher->root_move;
    search_moves(searcher, frame);
    searcher->root_move = frame->best_move;
    return frame->best_score;
}

/* Not inlined, so that the nodes that never get here pay nothing for its frame. */
__attribute__((noinline)) static int search_inner(Searcher *searcher, const Node *node, int alpha,
                                                  int beta, int depth, int ply) {
    unsigned safe = board_safe_moves(&node->board);
    Frame frame = {node, alpha, beta, depth, ply, safe, -SCORE_INFINITE, GRID_CELLS, {0}};
    return ply == 0 ? search_root(searcher, &frame) : search_choice(searcher, &frame);
}

int search_node(Searcher *searcher, const Node *node, int alpha, int beta, int depth, int ply) {
    unsigned safe = board_safe_moves(&node->board);
    if (!meter_count(&searcher->meter)) {
        return 0;
    }
    if (safe == 0) {
        return board_legal_moves(&node->board) == 0 ? 0 : ply + 2 - SCORE_WIN;
    }
    if (moves_are_single(safe) && ply > 0) {
        Node child;
        eval_update(&searcher->evaluator, &child, node, grid_first(safe));
        return -search_node(searcher, &child, -beta, -alpha, depth, ply + 1);
    }
    if (depth <= 0) {
        return eval_score(&searcher->evaluator, node, safe);
    }
    if (depth <= FRONTIER_DEPTH && ply > 0 && searcher->evaluator.network == NULL) {
        return frontier_search(searcher, node, alpha, beta, depth, ply);
    }
    return search_inner(searcher, node, alpha, beta, depth, ply);
}
