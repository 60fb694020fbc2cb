#include "agent/forcing/forcing.h"

/* By whether the move makes a threat, and by the number of replies. */
static const int PRICES[2][4] = {{0, 0, FORCING_HIGH_PRICE},
                                 {0, 0, FORCING_LOW_PRICE, FORCING_HIGH_PRICE}};

/* The position. Each step of the search waits for the last, so what it needs next passes from node
 * to node in registers. Patterns and vacancies change in place in `board`. */
typedef struct {
    EndgameBoard *board;
    Nibbles own, other;    /* the attacker's and the defender's threats */
    Nibbles mobility;      /* the defender's */
    Nibbles here;          /* the set of the board in play */
    Nibbles pointing_here; /* `vacant[focus]`, which the board has only between enter and leave */
    unsigned focus;
    int allowance;
} ForcingNode;

/* Two of those, which a call passes in one register. */
typedef struct {
    unsigned focus;
    int allowance;
} ForcingTurn;

/* What a node's moves overwrite in the board. */
typedef struct {
    Nibbles vacant;
    PatternId pattern;
} Undo;

static inline Nibbles cells_in(const ForcingNode *node, unsigned index, Role role) {
    return endgame_patterns[node->board->pattern[index]].cells[role];
}

/* Those of a set that are wanted, unless none is. */
static inline Nibbles prefer(Nibbles set, Nibbles wanted) {
    return (set & wanted) != 0 ? set & wanted : set;
}

/* Stands in for a branch, which would often be mispredicted. */
static inline Nibbles only_if(bool condition, Nibbles nibbles) {
    return nibbles & -(Nibbles)condition;
}

static inline Undo enter(const ForcingNode *node) {
    Undo undo = {node->board->vacant[node->focus], node->board->pattern[node->focus]};
    node->board->vacant[node->focus] = node->pointing_here;
    return undo;
}

static inline void leave(const ForcingNode *node, Undo undo) {
    node->board->vacant[node->focus] = undo.vacant;
    node->board->pattern[node->focus] = undo.pattern;
}

/* As `endgame_play`, from a node that was entered with this pattern in play. The move is the first
 * cell of the set.
 *
 * The board in play loses an empty cell, which counted as mobility unless it pointed at a threat of
 * the attacker. A new threat here takes one from every board with an empty cell that points here,
 * and a block gives it back. */
static inline ForcingNode play(const ForcingNode *node, Role mover, const EndgamePattern *pattern,
                               Nibbles cells) {
    Nibbles move = cells & -cells;
    bool threatens = pattern->cells[mover] >> CELL_THREATENS_BIT & move;
    bool blocks = pattern->cells[mover] >> CELL_BLOCKS_BIT & move;
    Nibbles pointing_here = node->pointing_here & ~(node->here & move);
    ForcingNode child = *node;
    child.here = move;
    child.focus = nibbles_first(cells);
    child.pointing_here = node->board->vacant[child.focus] - node->here;
    node->board->pattern[node->focus] = pattern->next[mover][child.focus];
    child.mobility -= only_if((node->own & move) == 0, node->here);
    if (mover == ATTACKER) {
        child.mobility -= only_if(threatens, pointing_here);
        child.own |= only_if(threatens, node->here);
        child.other ^= only_if(blocks, node->here);
    } else {
        child.mobility += only_if(blocks, pointing_here);
        child.other |= only_if(threatens, node->here);
        child.own ^= only_if(blocks, node->here);
    }
    return child;
}

/* The number of replies to each of the attacker's moves. A cell that points back here is no reply
 * after a threat, or once it is taken. */
static inline Nibbles count_replies(const ForcingNode *node, Nibbles cells) {
    Nibbles lost = cells >> CELL_THREATENS_BIT | node->here;
    return node->mobility - (node->pointing_here & lost);
}

/* The cells whose price the allowance covers. One reply is free, the low price buys one more for a
 * threat, and the high price one more for any move. A nibble that borrows from the next in the
 * subtraction pays it back in the comparison. */
static inline Nibbles affordable_cells(int allowance, Nibbles cells, Nibbles replies) {
    Nibbles threatening = cells >> CELL_THREATENS_BIT & NIBBLE_ONES;
    Nibbles bought = only_if(allowance >= FORCING_LOW_PRICE, threatening) +
                     only_if(allowance >= FORCING_HIGH_PRICE, NIBBLE_ONES);
    return nibbles_at_most(replies - bought, 1);
}

/* The search is compiled twice, so that the one with no tape spends nothing on it. A call takes the
 * node in pieces, as a structure would be passed through memory. */
#define INLINED __attribute__((always_inline)) static inline
static int try_moves_plainly(EndgameBoard *board, Nibbles own, Nibbles other, Nibbles mobility,
                             ForcingTurn turn, Nibbles moves);
static int try_moves_on_tape(EndgameBoard *board, Nibbles own, Nibbles other, Nibbles mobility,
                             ForcingTurn turn, Nibbles moves, Tape *tape);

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
    Nibbles cells = cells_in(node, node->focus, ATTACKER);
    Nibbles safe = endgame_safe_cells(cells, node->here, node->other);
    Nibbles replies = count_replies(node, cells);

    /* Many lines end here, with a move that leaves no reply. A full board would be a draw. */
    Nibbles decisive = safe & nibbles_at_most(replies, 1) & ~replies & ~node->here;
    if (decisive != 0) {
        int cell = nibbles_first(decisive);
        Nibbles target = cells_in(node, cell, DEFENDER);
        if (target != 0 && !nibbles_test(target, cell, CELL_BLOCKS_BIT)) {
            return cell;
        }
    }
    Nibbles moves = safe & affordable_cells(node->allowance, cells, replies);
    if (moves == 0) {
        return GRID_CELLS;
    }
    Undo undo = enter(node);
    ForcingTurn turn = {node->focus, node->allowance};
    int move = tape != NULL ? try_moves_on_tape(node->board, node->own, node->other, node->mobility,
                                                turn, moves, tape)
                            : try_moves_plainly(node->board, node->own, node->other, node->mobility,
                                                turn, moves);
    leave(node, undo);
    return move;
}

/* The likeliest reply to hold goes first: a block, then a threat, and among those one that points
 * at a board where the defender has a threat already. */
INLINED bool beats_replies(const ForcingNode *node, Tape *tape) {
    Undo undo = enter(node);
    const EndgamePattern *pattern = &endgame_patterns[undo.pattern];
    Nibbles cells = pattern->cells[DEFENDER];
    Nibbles replies = endgame_safe_cells(cells, node->here, node->own);
    while (replies != 0) {
        Nibbles first = prefer(replies, cells >> CELL_THREATENS_BIT | cells >> CELL_BLOCKS_BIT);
        first = prefer(prefer(first, cells >> CELL_BLOCKS_BIT), node->other);
        ForcingNode child = play(node, DEFENDER, pattern, first);
        size_t place = tape != NULL ? tape_reserve(tape) : 0;
        int answer = attack(&child, tape);
        if (answer == GRID_CELLS) {
            break;
        }
        if (tape != NULL) {
            tape_fill(tape, place, (int)child.focus, answer);
        }
        replies ^= child.here;
    }
    leave(node, undo);
    return replies == 0 && cells != 0;
}

/* Threats go first, and among them the moves that leave the fewest replies. Of equals, a block is
 * best, and then a move to a board where the defender has nothing to block. */
INLINED int try_moves(const ForcingNode *node, Nibbles moves, Tape *tape) {
    const EndgamePattern *pattern = &endgame_patterns[node->board->pattern[node->focus]];
    Nibbles cells = pattern->cells[ATTACKER];
    Nibbles replies = count_replies(node, cells);
    size_t start = tape != NULL ? tape->length : 0;
    do {
        Nibbles first = prefer(moves, cells >> CELL_THREATENS_BIT);
        first = prefer(prefer(first, ~replies >> 1), ~replies);
        first = prefer(prefer(first, cells >> CELL_BLOCKS_BIT), ~node->own);
        ForcingNode child = play(node, ATTACKER, pattern, first);
        moves ^= child.here;
        bool threatens = cells >> CELL_THREATENS_BIT & child.here;
        child.allowance -= PRICES[threatens][replies >> 4 * child.focus & 3];
        if (beats_replies(&child, tape)) {
            return (int)child.focus;
        }
        if (tape != NULL) {
            tape->length = start;
        }
    } while (moves != 0);
    return GRID_CELLS;
}

static inline ForcingNode node_of(EndgameBoard *board, Nibbles own, Nibbles other, Nibbles mobility,
                                  ForcingTurn turn) {
    return (ForcingNode){.board = board,
                         .own = own,
                         .other = other,
                         .mobility = mobility,
                         .here = nibbles_one(turn.focus),
                         .pointing_here = board->vacant[turn.focus],
                         .focus = turn.focus,
                         .allowance = turn.allowance};
}

static int try_moves_plainly(EndgameBoard *board, Nibbles own, Nibbles other, Nibbles mobility,
                             ForcingTurn turn, Nibbles moves) {
    ForcingNode node = node_of(board, own, other, mobility, turn);
    return try_moves(&node, moves, NULL);
}

__attribute__((nonnull)) static int try_moves_on_tape(EndgameBoard *board, Nibbles own,
                                                      Nibbles other, Nibbles mobility,
                                                      ForcingTurn turn, Nibbles moves, Tape *tape) {
    ForcingNode node = node_of(board, own, other, mobility, turn);
    return try_moves(&node, moves, tape);
}

static inline ForcingNode root_node(EndgameBoard *board, int allowance) {
    return node_of(board, board->threats[ATTACKER], board->threats[DEFENDER], board->mobility,
                   (ForcingTurn){board->focus, allowance});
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
