#include "agent/solver/forcing.h"

/* The compiler makes a copy for each value of `wide`. */
#define SPECIALISED static inline __attribute__((always_inline))

/* Patterns and vacancies change in place. The rest of a position is passed down in registers, as
 * the attacker's threats `own`, the defender's threats `other` and the defender's `mobility`. */
typedef int Attack(EndgameBoard *board, int focus, Nibbles moves, Nibbles own, Nibbles other,
                   Nibbles mobility);
static Attack attack_narrowly, attack_widely;

/* For each move, the defender's mobility where it would be sent. A move takes the cells that point
 * back here away if it makes a threat, or if it takes that cell itself. */
static inline Nibbles mobility_by_move(const EndgameBoard *board, int focus, Nibbles mobility) {
    Nibbles cells = endgame_patterns[board->pattern[focus]].cells[ATTACKER];
    return mobility - (board->vacant[focus] & (cells >> CELL_THREATENS_BIT | nibbles_one(focus)));
}

/* The moves that may be forcing. None is missed, as mobility is never too high. */
static inline Nibbles candidates(const EndgameBoard *board, int focus, Nibbles safe,
                                 Nibbles mobility, bool wide) {
    return safe & nibbles_at_most(mobility_by_move(board, focus, mobility), wide ? 2 : 1);
}

/* Whether the attacker wins after the defender's reply. */
SPECIALISED bool beats_reply(EndgameBoard *board, int focus, int cell, Nibbles own, Nibbles other,
                             Nibbles mobility, bool wide) {
    PatternId before = board->pattern[focus];
    const EndgamePattern *pattern = &endgame_patterns[before];
    Nibbles here = nibbles_one(focus);
    Nibbles blocks = nibbles_test(pattern->cells[DEFENDER], cell, CELL_BLOCKS_BIT);
    board->vacant[cell] -= here;
    board->pattern[focus] = pattern->next[DEFENDER][cell];
    mobility += (board->vacant[focus] & blocks) - (here & ~nibbles_test(own, cell, 0));
    own ^= here & blocks;
    other |= here & nibbles_test(pattern->cells[DEFENDER], cell, CELL_THREATENS_BIT);

    Nibbles safe =
        endgame_safe_cells(endgame_patterns[board->pattern[cell]].cells[ATTACKER], cell, other);
    Nibbles moves = candidates(board, cell, safe, mobility, wide);
    Attack *attack = wide ? attack_widely : attack_narrowly;
    bool wins = moves != 0 && attack(board, cell, moves, own, other, mobility) != GRID_CELLS;
    board->vacant[cell] += here;
    board->pattern[focus] = before;
    return wins;
}

SPECIALISED bool move_wins(EndgameBoard *board, int focus, int cell, Nibbles own, Nibbles other,
                           Nibbles mobility, bool wide) {
    PatternId before = board->pattern[focus];
    const EndgamePattern *pattern = &endgame_patterns[before];
    Nibbles here = nibbles_one(focus);
    Nibbles threatens = nibbles_test(pattern->cells[ATTACKER], cell, CELL_THREATENS_BIT);
    board->vacant[cell] -= here;
    board->pattern[focus] = pattern->next[ATTACKER][cell];
    mobility -= (board->vacant[focus] & threatens) + (here & ~nibbles_test(own, cell, 0));
    own |= here & threatens;
    other ^= here & nibbles_test(pattern->cells[ATTACKER], cell, CELL_BLOCKS_BIT);

    Nibbles cells = endgame_patterns[board->pattern[cell]].cells[DEFENDER];
    Nibbles replies = endgame_safe_cells(cells, cell, own);
    Nibbles others = replies & (replies - 1);
    bool wins = false;
    if (replies == 0) {
        wins = cells != 0; /* a full board is a draw */
    } else if (others == 0) {
        wins = beats_reply(board, cell, nibbles_first(replies), own, other, mobility, wide);
    } else if (wide && (others & (others - 1)) == 0) {
        wins = beats_reply(board, cell, nibbles_first(replies), own, other, mobility, false) &&
               beats_reply(board, cell, nibbles_first(others), own, other, mobility, false);
    }
    board->vacant[cell] += here;
    board->pattern[focus] = before;
    return wins;
}

/* A move that leaves no reply is looked for first, as it needs no search. */
SPECIALISED int attack(EndgameBoard *board, int focus, Nibbles moves, Nibbles own, Nibbles other,
                       Nibbles mobility, bool wide) {
    Nibbles counts = mobility_by_move(board, focus, mobility);
    Nibbles decisive = moves & ~(counts | counts >> 1) & ~nibbles_one(focus);
    if (decisive != 0) {
        int cell = nibbles_first(decisive);
        Nibbles cells = endgame_patterns[board->pattern[cell]].cells[DEFENDER];
        if (cells != 0 && !nibbles_test(cells, cell, CELL_BLOCKS_BIT)) {
            return cell;
        }
    }
    for (; moves != 0; moves &= moves - 1) {
        if (move_wins(board, focus, nibbles_first(moves), own, other, mobility, wide)) {
            return nibbles_first(moves);
        }
    }
    return GRID_CELLS;
}

static int attack_narrowly(EndgameBoard *board, int focus, Nibbles moves, Nibbles own,
                           Nibbles other, Nibbles mobility) {
    return attack(board, focus, moves, own, other, mobility, false);
}

static int attack_widely(EndgameBoard *board, int focus, Nibbles moves, Nibbles own, Nibbles other,
                         Nibbles mobility) {
    return attack(board, focus, moves, own, other, mobility, true);
}

SPECIALISED int search(EndgameBoard *board, Nibbles safe, bool wide) {
    Nibbles mobility = board->mobility[DEFENDER];
    return attack(board, board->focus, candidates(board, board->focus, safe, mobility, wide),
                  board->threats[ATTACKER], board->threats[DEFENDER], mobility, wide);
}

int forcing_search(EndgameBoard *board, Nibbles safe_moves) {
    return search(board, safe_moves, false);
}

int forcing_search_wide(EndgameBoard *board, Nibbles safe_moves) {
    return search(board, safe_moves, true);
}

int forcing_win(const Board *board) {
    EndgameBoard endgame = endgame_board_from(board);
    return forcing_search(&endgame, endgame_safe_moves(&endgame, ATTACKER));
}
