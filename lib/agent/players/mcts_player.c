/* A reference player for any game: Monte Carlo tree search with UCT and random playouts. What it
 * counts as nodes are playouts. */
#include "agent/players/player.h"
#include "common/base/memory.h"
#include "common/base/random.h"

#include <math.h>
#include <stdlib.h>

enum {
    DEFAULT_PLAYOUTS = 20000,
    MOST_PLAYOUTS = 1 << 30,   /* so that a node's counts cannot overflow */
    TREE_BYTES = 64 * MEGABYTE /* a full tree stops growing, and the playouts go on */
};
static const double EXPLORATION = 1.4142135623730951; /* the square root of 2, as in UCB1 */
static const double CLOCK_SHARE = 0.1;

typedef struct {
    uint32_t visits;
    uint32_t half_points; /* of the side that made `move` */
    int32_t first_child;
    int16_t child_count; /* 0 until expanded */
    Move move;
} TreeNode;

typedef struct {
    Player player;
    PlayerSettings settings;
    Random random;
    Memory tree;
    TreeNode *nodes;
    int used, capacity;
} MctsPlayer;

/* The children are shuffled, so that no move is favoured among equals. */
static void expand(MctsPlayer *self, TreeNode *node, const GameState *state) {
    Move moves[GAME_MAX_MOVES];
    int count = self->settings.game->legal_moves(state, moves);
    node->first_child = self->used;
    node->child_count = (int16_t)count;
    for (; count > 0; count--) {
        int pick = random_below(&self->random, count);
        self->nodes[self->used++] = (TreeNode){.move = moves[pick]};
        moves[pick] = moves[count - 1];
    }
}

static double mean_points(const TreeNode *node) {
    return node->half_points / (2.0 * node->visits);
}

static TreeNode *select_child(const MctsPlayer *self, const TreeNode *parent) {
    TreeNode *children = &self->nodes[parent->first_child];
    double log_visits = log(parent->visits);
    TreeNode *best = children;
    double best_bound = -1;
    for (TreeNode *child = children; child < children + parent->child_count; child++) {
        if (child->visits == 0) {
            return child;
        }
        double bound = mean_points(child) + EXPLORATION * sqrt(log_visits / child->visits);
        if (bound > best_bound) {
            best_bound = bound;
            best = child;
        }
    }
    return best;
}

static Outcome play_out(MctsPlayer *self, GameState *state) {
    const Game *game = self->settings.game;
    while (state->outcome == OUTCOME_NONE) {
        Move moves[GAME_MAX_MOVES];
        int count = game->legal_moves(state, moves);
        game->play(state, moves[random_below(&self->random, count)]);
    }
    return state->outcome;
}

/* One simulation: down the tree, a playout, and the result back up. Uses up `state`. */
static Outcome simulate(MctsPlayer *self, TreeNode *node, GameState *state) {
    if (node->child_count == 0 && node->visits > 0 &&
        self->used + GAME_MAX_MOVES <= self->capacity) {
        expand(self, node, state);
    }
    node->visits++;
    if (node->child_count == 0) {
        return play_out(self, state);
    }
    TreeNode *child = select_child(self, node);
    Side mover = state->side;
    self->settings.game->play(state, child->move);
    Outcome outcome = simulate(self, child, state);
    child->half_points += outcome == OUTCOME_DRAW ? 1 : outcome == outcome_win_for(mover) ? 2 : 0;
    return outcome;
}

static const TreeNode *most_visited_child(const MctsPlayer *self, const TreeNode *parent) {
    const TreeNode *children = &self->nodes[parent->first_child];
    const TreeNode *best = children;
    for (const TreeNode *child = children; child < children + parent->child_count; child++) {
        best = child->visits > best->visits ? child : best;
    }
    return best;
}

static Verdict summarise(const MctsPlayer *self, const TreeNode *root) {
    Verdict verdict = {.nodes = root->visits,
                       .score = verdict_score_for(mean_points(most_visited_child(self, root)))};
    for (const TreeNode *node = root; node->child_count > 0 && verdict.depth < VERDICT_MAX_LINE;) {
        node = most_visited_child(self, node);
        verdict.line[verdict.depth++] = node->move;
    }
    verdict.line_length = verdict.depth;
    return verdict;
}

static Move choose(Player *player, const Turn *turn) {
    MctsPlayer *self = (MctsPlayer *)player;
    TreeNode root = {0};
    self->used = 0;
    expand(self, &root, &turn->position->state);
    Meter meter = player_meter(&self->settings, turn, CLOCK_SHARE);
    do {
        GameState state = turn->position->state;
        simulate(self, &root, &state);
    } while (root.child_count > 1 && meter_count(&meter) && root.visits < MOST_PLAYOUTS);
    Verdict verdict = summarise(self, &root);
    player_report(&self->settings, turn, &verdict);
    return verdict.line[0];
}

static void destroy(Player *player) {
    memory_release(&((MctsPlayer *)player)->tree);
    free(player);
}

Player *mcts_player_create(const PlayerSettings *settings, Error *error) {
    MctsPlayer *self = player_allocate(sizeof *self, error);
    if (self == NULL) {
        return NULL;
    }
    *self = (MctsPlayer){.player = {choose, player_ignore_new_game, destroy},
                         .settings = *settings,
                         .random = {settings->seed}};
    if (settings->nodes == 0 && settings->move_seconds == 0) {
        self->settings.nodes = DEFAULT_PLAYOUTS;
    }
    if (!memory_take(&self->tree, TREE_BYTES, MEGABYTE)) {
        free(self);
        error_set(error, "out of memory");
        return NULL;
    }
    self->nodes = self->tree.start;
    self->capacity = (int)(self->tree.size / sizeof(TreeNode));
    return &self->player;
}
