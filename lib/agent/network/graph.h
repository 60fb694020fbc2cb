/* A position as the networks see it: a graph whose vertices are the nine boards. Each empty cell is
 * an edge, from its board to the board that a move there sends the opponent to. */
#ifndef AGENT_NETWORK_GRAPH_H
#define AGENT_NETWORK_GRAPH_H

#include "agent/board/board.h"

/* A vertex's kind is its pattern, whichever way the cells are numbered. An edge's kind is how near
 * each side would be to a line, after a move there by one side and after one by the other. A
 * board's place is where it lies in relation to the board in play, in any mirror image. */
enum { GRAPH_VERTEX_KINDS = 485, GRAPH_EDGE_KINDS = 136, GRAPH_PLACES = 15 };

/* The kind of a cell in which nobody can move. */
enum { GRAPH_NO_EDGE = 0 };

/* The room that an edge's weights take, so that an edge can be their offset and the kernels need
 * not multiply. */
enum { GRAPH_EDGE_STRIDE = 64 };

typedef struct {
    uint16_t kind;
    uint16_t edges[GRID_CELLS]; /* kinds, times GRAPH_EDGE_STRIDE */
} Vertex;

/* By the side to move, and the board's pattern. */
extern Vertex graph_vertices[2][PATTERN_COUNT];

/* By the board in play, and the board. */
extern uint8_t graph_places[BOARD_COUNT][BOARD_COUNT];

/* Fills both. Call it before any other use; further calls do nothing. Weights files depend on how
 * it numbers the kinds. */
void graph_init(void);

/* A position whose mover cannot win at once. */
typedef struct {
    const Vertex *vertices; /* by pattern, for the side to move */
    const PatternId *pattern;
    int focus;
    unsigned safe_moves;
} Graph;

static inline Graph graph_of(const Board *board) {
    return (Graph){graph_vertices[board->side], board->pattern, board->focus,
                   board_safe_moves(board)};
}

static inline const Vertex *graph_vertex(const Graph *graph, int board) {
    return &graph->vertices[graph->pattern[board]];
}

#endif
