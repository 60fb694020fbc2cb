#include "engine/search.h"

/* What the loop over one position's moves works with. */
typedef struct {
    const Node *node;
    int alpha;
    int beta;
    int depth;
    int ply;
    unsigned moves; /* not yet searched */
    int priors[GRID_CELLS];
    int best_score;
    int best_move;
} Frame;

/* The table counts moves to the end from the entry's position, the search from the root. */
static int shift_proven(int score, int plies) {
    return score + plies * (score_is_win(score) - score_is_loss(score));
}

static bool entry_settles(const TableEntry *entry, int score, const Frame *frame) {
    bool lower = entry->bound & BOUND_LOWER;
    bool upper = entry->bound & BOUND_UPPER;
    bool proven = (lower && score_is_win(score)) || (upper && score_is_loss(score));
    return (proven || entry->depth >= frame->depth) &&
           ((lower && upper) || (lower && score >= frame->beta) ||
            (upper && score <= frame->alpha));
}

static int take_best_prior(Frame *frame) {
    int best = -SCORE_INFINITE * 16;
    for (unsigned moves = frame->moves; moves != 0; moves &= moves - 1) {
        best = score_max(best, frame->priors[grid_first(moves)] * 16 + grid_first(moves));
    }
    return best & 15;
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

static void search_moves(Searcher *searcher, Frame *frame) {
    int searched = 0;
    if (frame->moves >> frame->best_move & 1) {
        searched++;
        if (search_move(searcher, frame, frame->best_move, 0)) {
            return;
        }
    }
    eval_with_priors(&searcher->evaluator, frame->node, frame->moves, frame->priors);
    for (; frame->moves != 0; searched++) {
        int reduction = searcher->full_width || frame->depth < 3 * ONE_PLY
                            ? 0
                            : searched * searcher->tuning->late_move_reduction;
        if (search_move(searcher, frame, take_best_prior(frame), reduction)) {
            return;
        }
    }
}

static void remember(Searcher *searcher, uint64_t key, const Frame *frame) {
    int bound = (frame->best_score > frame->alpha ? BOUND_LOWER : 0) |
                (frame->best_score < frame->beta ? BOUND_UPPER : 0);
    table_store(searcher->table, key,
                (TableEntry){.score = (int16_t)shift_proven(frame->best_score, frame->ply),
                             .depth = (int16_t)frame->depth,
                             .move = (uint8_t)frame->best_move,
                             .bound = (uint8_t)bound});
}

static int search_choice(Searcher *searcher, Frame *frame) {
    uint64_t key = board_key(&frame->node->board);
    TableEntry entry;
    if (table_probe(searcher->table, key, &entry)) {
        int score = shift_proven(entry.score, -frame->ply);
        if (entry_settles(&entry, score, frame)) {
            return score;
        }
        frame->best_move = entry.move;
    }
    search_moves(searcher, frame);
    if (!searcher->meter.stopped) {
        remember(searcher, key, frame);
    }
    return frame->best_score;
}

static int search_root(Searcher *searcher, Frame *frame) {
    frame->moves = searcher->root_moves;
    frame->best_move = searcher->root_move;
    search_moves(searcher, frame);
    searcher->root_move = frame->best_move;
    return frame->best_score;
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
    Frame frame = {node, alpha, beta, depth, ply, safe, {0}, -SCORE_INFINITE, GRID_CELLS};
    return ply == 0 ? search_root(searcher, &frame) : search_choice(searcher, &frame);
}
