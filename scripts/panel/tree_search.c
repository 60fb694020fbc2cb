#include "panel/tree_search.h"

#include <math.h>

static const float EXPLORATION = 0.7F;
enum { VISITS_TO_EXPAND = 2 };

typedef struct {
    float visits;
    float points;    /* of the side that moved here */
    int first_child; /* 0 until expanded; then there is one for each safe move, in order */
} TreeNode;

typedef struct {
    TreeNode *nodes;
    size_t used, capacity;
    Random *random;
} Tree;

/* Each set of moves as a list, so that a random one takes no loop. */
static struct { uint8_t count, cells[GRID_CELLS]; } lists[GRID_FULL + 1];

static void list_moves(void) {
    for (unsigned moves = 0; moves <= GRID_FULL; moves++) {
        lists[moves].count = 0;
        for (unsigned rest = moves; rest != 0; rest &= rest - 1) {
            lists[moves].cells[lists[moves].count++] = (uint8_t)grid_first(rest);
        }
    }
}

/* This and `simulate` give the points of the side to move. */
static float play_out(Board board, Random *random) {
    int mover = board.side;
    for (unsigned safe = 0; (safe = board_safe_moves(&board)) != 0;) {
        /* In place and without the key, which is faster than `board_play`. */
        int cell = lists[safe].cells[random_below(random, lists[safe].count)];
        unsigned own = board_own_threats_after(&board, cell);
        board.threats[board.side ^ 1] = (uint16_t)board_other_threats_after(&board, cell);
        board.threats[board.side] = (uint16_t)own;
        board.marks[board.side][board.focus] |= 1U << cell;
        board.pattern[board.focus] = board_focus_pattern(&board)->next[board.side][cell];
        board.focus = (uint8_t)cell;
        board.side ^= 1;
    }
    return board_legal_moves(&board) == 0 ? 0.5F : (float)(board.side != mover);
}

static int highest_bound(const TreeNode *children, int count, float visits) {
    float spread = EXPLORATION * sqrtf(logf(visits)), highest = -1;
    int best = 0;
    for (int i = 0; i < count; i++) {
        if (children[i].visits == 0) {
            return i;
        }
        float bound = children[i].points / children[i].visits + spread / sqrtf(children[i].visits);
        best = bound > highest ? i : best;
        highest = bound > highest ? bound : highest;
    }
    return best;
}

static float simulate(Tree *tree, TreeNode *node, const Board *board) {
    unsigned safe = board_safe_moves(board);
    int count = lists[safe].count;
    node->visits++;
    if (node->first_child == 0 && count > 0 && node->visits >= VISITS_TO_EXPAND &&
        tree->used + count <= tree->capacity) {
        node->first_child = (int)tree->used;
        memset(&tree->nodes[tree->used], 0, count * sizeof *node);
        tree->used += count;
    }
    if (node->first_child == 0) {
        return play_out(*board, tree->random);
    }
    TreeNode *children = &tree->nodes[node->first_child];
    int chosen = highest_bound(children, count, node->visits);
    Board next = board_after(board, lists[safe].cells[chosen]);
    float points = 1 - simulate(tree, &children[chosen], &next);
    children[chosen].points += points;
    return points;
}

int tree_search_move(const Memory *memory, const Board *board, int playouts, Random *random,
                     float visits[GRID_CELLS]) {
    list_moves();
    Tree tree = {memory->start, 1, memory->size / sizeof(TreeNode), random};
    tree.nodes[0] = (TreeNode){.visits = VISITS_TO_EXPAND};
    for (int i = 0; i < playouts; i++) {
        simulate(&tree, tree.nodes, board);
    }
    unsigned safe = board_safe_moves(board);
    const TreeNode *children = &tree.nodes[tree.nodes->first_child];
    int best = 0;
    for (int i = 0; i < lists[safe].count; i++) {
        visits[lists[safe].cells[i]] = children[i].visits;
        best = children[i].visits > children[best].visits ? i : best;
    }
    return lists[safe].cells[best];
}
