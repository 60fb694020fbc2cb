#include "panel/defender.h"

#include "agent/book/built_in_book.h"
#include "agent/solver/guide.h"

static Defence dearest_reply(const Network *guide, const Board *board);

/* With X to move. */
static float dearest_proof(const Network *guide, const Board *board) {
    GameState state = board_to_state(board);
    Move move = built_in_book_move(&state);
    if (move != NO_MOVE) {
        Board next = board_after(board, move);
        return dearest_reply(guide, &next).cost;
    }
    Guess guess;
    guide_guess(guide, board, &guess);
    return guess.cost;
}

static Defence dearest_reply(const Network *guide, const Board *board) {
    Defence dearest = {GRID_CELLS, 0};
    unsigned safe = board_distinct_moves(board, board_safe_moves(board));
    for (; safe != 0; safe &= safe - 1) {
        Board next = board_after(board, grid_first(safe));
        float cost = dearest_proof(guide, &next);
        if (dearest.cell == GRID_CELLS || cost > dearest.cost) {
            dearest = (Defence){grid_first(safe), cost};
        }
    }
    return dearest;
}

Defence defender_choose(const Board *board) {
    Network guide = network_of(network_guide_weights());
    return dearest_reply(&guide, board);
}
