/* A panel of opponents that err in different ways, to train and to measure the opponent model,
 * and one that tests the book. */
#ifndef PANEL_PANEL_H
#define PANEL_PANEL_H

#include "agent/search/engine.h"
#include "panel/tree_search.h"

typedef enum {
    PANEL_LINES,   /* alpha-beta on a line count with random weights; its effort is in nodes */
    PANEL_TREE,    /* Monte Carlo tree search; its effort is in playouts */
    PANEL_DEFENDER /* see defender.h; it takes no effort */
} PanelKind;

typedef struct {
    PanelKind kind;
    int effort; /* for each move */
    Random random;
    Engine *engine;
    bool full_width;
    Memory tree;
} Panel;

/* False and an error when memory runs out. */
bool panel_create(Panel *panel, Error *error);
void panel_destroy(Panel *panel);

/* Seats the opponent for one game. The seed draws its weights, or its playouts. */
void panel_seat(Panel *panel, PanelKind kind, int effort, uint64_t seed);

typedef struct {
    int cell;
    bool sees_win;   /* it has proven one */
    TreeChoice tree; /* all 0 without a tree search */
} PanelMove;

/* The board must have a legal move. */
PanelMove panel_move(Panel *panel, const Board *board);

#endif
