#include "panel/tree_search.h"

#include "panel/playouts.h"

#include <math.h>
#include <pthread.h>

static const float EXPLORATION = 0.7F;
static const float UNVISITED_MEAN = 1e6F; /* above any bound */
enum { TABULATED_VISITS = 1024 };

typedef struct {
    float mean, doubt; /* the parts of its upper confidence bound: `doubt` is 1 / sqrt(visits) */
    int half_points;   /* of the side that moved here */
    int visits;
    int first_child; /* 0 until its second visit; then there is one for each safe move, in order */
    uint16_t move;   /* that leads here, as one bit */
    uint16_t safe;   /* the moves from here, once a playout has shown them */
} TreeNode;

typedef struct {
    TreeNode *nodes;
    size_t used, capacity;
    /* The playouts in hand, and for each its way from the root to a leaf, without the root. */
    Playouts playouts;
    TreeNode *paths[PLAYOUT_LANES][BOARD_SQUARES];
    int lengths[PLAYOUT_LANES];
} Tree;

static float spread_for(int visits) {
    return EXPLORATION * sqrtf(logf((float)visits));
}

static float spreads[TABULATED_VISITS];

static void tabulate_spreads(void) {
    for (int visits = 1; visits < TABULATED_VISITS; visits++) {
        spreads[visits] = spread_for(visits);
    }
}

static bool expand(Tree *tree, TreeNode *node) {
    if (node->safe == 0 || tree->used + GRID_CELLS > tree->capacity) {
        return false;
    }
    node->first_child = (int)tree->used;
    for (unsigned moves = node->safe; moves != 0; moves &= moves - 1) {
        tree->nodes[tree->used++] = (TreeNode){.mean = UNVISITED_MEAN, .move = moves & -moves};
    }
    return true;
}

/* Floats above zero are in the same order as their bits. The child's number rides in the lowest, so
 * that the loop has no branch to mispredict. */
static TreeNode *highest_bound(const Tree *tree, const TreeNode *parent) {
    TreeNode *children = &tree->nodes[parent->first_child];
    int visits = parent->visits, count = grid_count(parent->safe), highest = 0;
    float spread = visits < TABULATED_VISITS ? spreads[visits] : spread_for(visits);
#pragma GCC unroll 9
    for (int i = 0; i < GRID_CELLS; i++) {
        float bound = children[i].mean + spread * children[i].doubt;
        int32_t bits = 0;
        memcpy(&bits, &bound, sizeof bits);
        bits = ((bits | 15) - i) & -(i < count);
        highest = bits > highest ? bits : highest;
    }
    return &children[~highest & 15];
}

/* A visit counts as lost until its playout is done, which sends the other lanes to other leaves
 * (virtual loss). */
static void descend(Tree *tree, int lane) {
    TreeNode *node = tree->nodes;
    node->visits++;
    int ply = 0;
    for (; node->first_child != 0 || expand(tree, node); ply++) {
        node = tree->paths[lane][ply] = highest_bound(tree, node);
        tree->playouts.given[ply][lane] = node->move;
        float share = 1 / (float)++node->visits;
        node->mean = (float)node->half_points / 2 * share;
        node->doubt = sqrtf(share);
    }
    tree->lengths[lane] = ply;
}

static void back_up(Tree *tree, int lane) {
    int half_points = tree->playouts.half_points[lane];
    for (int ply = 0; ply < tree->lengths[lane]; ply++) {
        TreeNode *node = tree->paths[lane][ply];
        node->half_points += half_points;
        node->mean = (float)node->half_points / (float)(2 * node->visits);
        node->safe = tree->playouts.safe[ply + 1][lane];
        tree->playouts.given[ply][lane] = 0;
        half_points = 2 - half_points;
    }
}

TreeChoice tree_search_choose(const Memory *memory, const Board *board, int playouts,
                              Random *random) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, tabulate_spreads);
    Tree tree = {.nodes = memory->start, .used = 1, .capacity = memory->size / sizeof(TreeNode)};
    TreeNode *root = tree.nodes;
    *root = (TreeNode){.safe = (uint16_t)board_safe_moves(board)};
    while (root->visits < playouts) {
        for (int lane = 0; lane < PLAYOUT_LANES; lane++) {
            descend(&tree, lane);
        }
        playouts_run(&tree.playouts, board, random);
        for (int lane = 0; lane < PLAYOUT_LANES; lane++) {
            back_up(&tree, lane);
        }
    }
    TreeChoice choice = {0};
    const TreeNode *children = &tree.nodes[root->first_child], *best = children;
    for (const TreeNode *child = children; child < children + grid_count(root->safe); child++) {
        choice.visits[grid_first(child->move)] = (float)child->visits;
        best = child->visits > best->visits ? child : best;
    }
    choice.cell = grid_first(best->move);
    choice.chance = best->mean;
    return choice;
}
