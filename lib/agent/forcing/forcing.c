#include "agent/forcing/forcing.h"

/* The position. Patterns and vacancies change in place in `board`, and the rest is copied. */
typedef struct {
    EndgameBoard *board;
    Nibbles own, other; /* the attacker's and the defender's threats */
    Nibbles mobility;   /* the defender's */
    int focus;
    int allowance;
} ForcingNode;

/* The attacker's moves that the allowance covers, and the number of replies to each. */
typedef struct {
    Nibbles cells;
    Nibbles moves;
    Nibbles replies;
} ForcingMoves;

static inline Nibbles cells_in(const ForcingNode *node, int index, Role role) {
    return endgame_patterns[node->board->pattern[index]].cells[role];
}

/* Those of a set that are wanted, unless none is. */
static inline Nibbles prefer(Nibbles set, Nibbles wanted) {
    return (set & wanted) != 0 ? set & wanted : set;
}

/* Marks the cell in the board, and returns the pattern for `take_back`. */
static inline PatternId place(const ForcingNode *node, Role mover, int cell) {
    PatternId before = node->board->pattern[node->focus];
    PatternId after = endgame_patterns[before].next[mover][cell];
    __builtin_prefetch(&endgame_patterns[after]);
    node->board->pattern[node->focus] = after;
    node->board->vacant[cell] -= nibbles_one(node->focus);
    return before;
}

static inline void take_back(const ForcingNode *node, int cell, PatternId before) {
    node->board->pattern[node->focus] = before;
    node->board->vacant[cell] += nibbles_one(node->focus);
}

/* As `endgame_play`, once the mark is placed. `cells` are the mover's from before.
 *
 * `threatens` and `blocks` are all ones or 0, and stand in for branches. The board in play loses an
 * empty cell, which counted as mobility unless it pointed at a threat of the attacker. A new threat
 * here takes one from every board with an empty cell that points here, and a block gives it back.
 */
static inline ForcingNode advance(const ForcingNode *node, Role mover, Nibbles cells, int cell) {
    Nibbles here = nibbles_one(node->focus);
    Nibbles threatens = nibbles_test(cells, cell, CELL_THREATENS_BIT);
    Nibbles blocks = nibbles_test(cells, cell, CELL_BLOCKS_BIT);
    Nibbles pointing_here = node->board->vacant[node->focus];
    ForcingNode child = *node;
    child.focus = cell;
    child.mobility -= here & ~nibbles_test(node->own, cell, 0);
    if (mover == ATTACKER) {
        child.mobility -= pointing_here & threatens;
        child.own |= here & threatens;
        child.other ^= here & blocks;
    } else {
        child.mobility += pointing_here & blocks;
        child.other |= here & threatens;
        child.own ^= here & blocks;
    }
    return child;
}

/* The search is compiled twice, so that the one with no tape spends nothing on it. */
#define INLINED __attribute__((always_inline)) static inline
static int try_moves_plainly(const ForcingNode *node, const ForcingMoves *moves);
static int try_moves_on_tape(const ForcingNode *node, const ForcingMoves *moves, Tape *tape);

/* Returns the attacker's winning move, or GRID_CELLS.
 *
 * Cell N leads to board N, so nibble N can stand for both, and one subtraction counts the replies
 * to all nine moves. Say that the attacker is in board 1, where it holds cell 1, and has a threat
 * in board 3. In board 5 only cells 1, 3 and 7 are empty. For the move to cell 5:
 *
 *     mobility      2   the defender could answer 1 or 7; 3 leads to the threat
 *     threatening   1   the move makes 1-5-9 a threat, here in board 1
 *     vacant[1]     1   board 5 has an empty cell that points here
 *     replies       2 - (1 & 1) = 1, so the move is forcing: only 7 is left
 *
 * With cell 7 taken as well, there would be no reply, and the move would be decisive. */
INLINED int attack(const ForcingNode *node, Tape *tape) {
    node->board->forcing_steps++;
    Nibbles here = nibbles_one(node->focus);
    Nibbles cells = cells_in(node, node->focus, ATTACKER);
    Nibbles safe = endgame_safe_cells(cells, node->focus, node->other);
    Nibbles threatening = cells >> CELL_THREATENS_BIT;
    /* A cell that points back here is no reply after a threat, or once it is taken. */
    Nibbles replies = node->mobility - (node->board->vacant[node->focus] & (threatening | here));

    /* Many lines end here, with a move that leaves no reply. A full board would be a draw. */
    Nibbles decisive = safe & nibbles_at_most(replies, 1) & ~replies & ~here;
    if (decisive != 0) {
        int cell = nibbles_first(decisive);
        Nibbles target = cells_in(node, cell, DEFENDER);
        if (target != 0 && !nibbles_test(target, cell, CELL_BLOCKS_BIT)) {
            return cell;
        }
    }
    int most_quietly = 1 + (node->allowance >= FORCING_PRICES[false][2]);
    int most_with_threat = 1 + (node->allowance >= FORCING_PRICES[true][2]) +
                           (node->allowance >= FORCING_PRICES[true][3]);
    Nibbles moves = safe & (nibbles_at_most(replies, most_quietly) |
                            (threatening & nibbles_at_most(replies, most_with_threat)));
    if (moves == 0) {
        return GRID_CELLS;
    }
    ForcingMoves choices = {cells, moves, replies};
    return tape == NULL ? try_moves_plainly(node, &choices)
                        : try_moves_on_tape(node, &choices, tape);
}

/* The likeliest reply to hold goes first: a block, then a threat, and among those one that points
 * at a board where the defender has a threat already. */
INLINED bool beats_replies(const ForcingNode *node, Tape *tape) {
    Nibbles cells = cells_in(node, node->focus, DEFENDER);
    Nibbles replies = endgame_safe_cells(cells, node->focus, node->own);
    while (replies != 0) {
        Nibbles first = prefer(replies, cells >> CELL_THREATENS_BIT | cells >> CELL_BLOCKS_BIT);
        first = prefer(prefer(first, cells >> CELL_BLOCKS_BIT), node->other);
        int cell = nibbles_first(first);
        PatternId before = place(node, DEFENDER, cell);
        ForcingNode child = advance(node, DEFENDER, cells, cell);
        size_t place_on_tape = tape != NULL ? tape_reserve(tape) : 0;
        int answer = attack(&child, tape);
        take_back(node, cell, before);
        if (answer == GRID_CELLS) {
            return false;
        }
        if (tape != NULL) {
            tape_fill(tape, place_on_tape, cell, answer);
        }
        replies ^= first & -first;
    }
    return cells != 0;
}

/* Threats go first, and among them the moves that leave the fewest replies. Of equals, a block is
 * best, and then a move to a board where the defender has nothing to block. */
INLINED int try_moves(const ForcingNode *node, const ForcingMoves *moves, Tape *tape) {
    size_t start = tape != NULL ? tape->length : 0;
    for (Nibbles rest = moves->moves; rest != 0;) {
        Nibbles first = prefer(rest, moves->cells >> CELL_THREATENS_BIT);
        first = prefer(prefer(first, ~moves->replies >> 1), ~moves->replies);
        first = prefer(prefer(first, moves->cells >> CELL_BLOCKS_BIT), ~node->own);
        int cell = nibbles_first(first);
        PatternId before = place(node, ATTACKER, cell);
        ForcingNode child = advance(node, ATTACKER, moves->cells, cell);
        child.allowance -= FORCING_PRICES[moves->cells >> 4 * cell >> CELL_THREATENS_BIT & 1]
                                         [moves->replies >> 4 * cell & 3];
        bool wins = beats_replies(&child, tape);
        take_back(node, cell, before);
        if (wins) {
            return cell;
        }
        if (tape != NULL) {
            tape->length = start;
        }
        rest ^= first & -first;
    }
    return GRID_CELLS;
}

static int try_moves_plainly(const ForcingNode *node, const ForcingMoves *moves) {
    return try_moves(node, moves, NULL);
}

__attribute__((nonnull)) static int try_moves_on_tape(const ForcingNode *node,
                                                      const ForcingMoves *moves, Tape *tape) {
    return try_moves(node, moves, tape);
}

static inline ForcingNode root_node(EndgameBoard *board, int allowance) {
    return (ForcingNode){
        board,    board->threats[ATTACKER], board->threats[DEFENDER], board->mobility, board->focus,
        allowance};
}

int forcing_search(EndgameBoard *board, int allowance) {
    ForcingNode root = root_node(board, allowance);
    return attack(&root, NULL);
}

int forcing_record(EndgameBoard *board, Tape *tape) {
    ForcingNode root = root_node(board, FORCING_ALLOWANCE);
    return attack(&root, tape);
}

int forcing_win(const Board *board) {
    EndgameBoard endgame = endgame_board_from(board);
    return forcing_search(&endgame, FORCING_ALLOWANCE);
}
