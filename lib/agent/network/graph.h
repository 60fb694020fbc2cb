/* A position as the networks see it: a graph whose vertices are the nine boards. Each empty cell is
 * an edge, from its board to the board that a move there sends the opponent to. */
#ifndef AGENT_NETWORK_GRAPH_H
#define AGENT_NETWORK_GRAPH_H

#include "agent/board/board.h"

/* A vertex's kind is its pattern, whichever way the cells are numbered. An edge's kind is how near
 * each side would be to a line, after a move there by one side and after one by the other. A move's
 * kind says the same exactly, by the kinds of the vertices. */
enum { GRAPH_VERTEX_KINDS = 485, GRAPH_EDGE_KINDS = 136, GRAPH_MOVE_KINDS = 1090 };

/* A board's place is where it lies in relation to the board in play, in any mirror image, and
 * whether the move to it is safe. */
enum { GRAPH_PLACES = 2 * 15 };

/* A side's options on a board are how many safe moves it would have there, how many of them make a
 * threat, and whether one blocks. Larger counts than these are taken as equal. */
enum { GRAPH_MOST_SAFE = 6, GRAPH_MOST_THREATENING = 3 };
enum { GRAPH_OPTIONS = (GRAPH_MOST_SAFE + 1) * (GRAPH_MOST_THREATENING + 1) * 2 };

/* The kind of a cell in which nobody can move. */
enum { GRAPH_NO_EDGE = 0 };

/* The room that the weights of an edge or of options take. Their kinds are kept as multiples of
 * this, so that the kernels need not multiply. */
enum { GRAPH_STRIDE = 64 };

/* Two sets of cells or boards: the mover's in the lower 16 bits, and the other side's above. */
typedef uint32_t BothSides;

static inline BothSides both_sides(unsigned movers, unsigned others) {
    return movers | others << 16;
}

typedef struct {
    alignas(32) uint16_t edges[GRID_CELLS];
    uint16_t kind;
    BothSides moves, threatening, blocking; /* as in the pattern */
} Vertex;

/* For one side to move, by the board's pattern. */
typedef struct {
    Vertex vertices[PATTERN_COUNT];
    uint16_t move_kinds[PATTERN_COUNT][GRID_CELLS];
} GraphKinds;

extern GraphKinds graph_kinds[2];

/* By the board in play and the board, where the move to it is not safe. */
extern uint8_t graph_places[BOARD_COUNT][BOARD_COUNT];

/* The two parts of the kind of options: by the safe moves, with bit 9 set if one blocks, and by
 * those that make a threat. */
extern uint16_t graph_safe_options[2 << GRID_CELLS], graph_threatening_options[1 << GRID_CELLS];

/* Fills these. Call it before any other use; further calls do nothing. Weights files depend on how
 * it numbers the kinds. */
void graph_init(void);

/* A position whose mover cannot win at once. */
typedef struct {
    const GraphKinds *kinds;
    const PatternId *pattern;
    int focus;
    unsigned safe_moves;
    BothSides dangers; /* the boards where a side's opponent has a threat */
} Graph;

static inline Graph graph_of(const Board *board) {
    return (Graph){&graph_kinds[board->side], board->pattern, board->focus, board_safe_moves(board),
                   both_sides(board->threats[board->side ^ 1], board->threats[board->side])};
}

static inline const Vertex *graph_vertex(const Graph *graph, int board) {
    return &graph->kinds->vertices[graph->pattern[board]];
}

static inline unsigned graph_move_kind(const Graph *graph, int cell) {
    return graph->kinds->move_kinds[graph->pattern[graph->focus]][cell];
}

static inline unsigned graph_place(const Graph *graph, int board) {
    return graph_places[graph->focus][board] + (graph->safe_moves >> board & 1);
}

/* The mover's, then the other side's. */
static inline void graph_options(const Graph *graph, int board, unsigned options[2]) {
    const BothSides ones = both_sides(1, 1);
    const Vertex *vertex = graph_vertex(graph, board);
    BothSides safe = vertex->moves & ((vertex->blocking & ones << board) | ~graph->dangers);
    BothSides threatening = safe & vertex->threatening;
    safe |= ((safe & vertex->blocking) + GRID_FULL * ones) & ones << GRID_CELLS;
    options[0] =
        graph_safe_options[(uint16_t)safe] + graph_threatening_options[(uint16_t)threatening];
    options[1] = graph_safe_options[safe >> 16] + graph_threatening_options[threatening >> 16];
}

#endif
