/* The rungs: players of fixed strength, each about as strong as the course's `lookt` at one depth.
 *
 * Their strength was measured, so their play must never change. That is why they have a search and
 * weights of their own, share nothing with the engine, and do not look at the clock.
 * tests/test_rungs.c pins their moves. */
#include "agent/players/player.h"
#include "agent/players/rung_board.h"
#include "common/base/random.h"
#include "common/game/nineboard.h"
#include "common/protocol/rung.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t nodes; /* for a move; the first iteration is always finished */
    int noise;      /* each move at the root gets a random bonus below this */
} Strength;

static const Strength STRENGTHS[RUNG_COUNT] = {
    {1, 700}, {1, 220}, {30, 40}, {190, 40}, {1150, 40}, {6000, 40}, {30000, 40}, {150000, 40},
};

enum { LONGEST_GAME = 81, WIN = 30000, PROVEN = WIN - 2 * LONGEST_GAME, INFINITE = 2 * WIN };

/* Late-move reduction: one move less for every so many points by which a move trails the best. */
enum { POINTS_PER_REDUCTION = 160, POINTS_PER_RANK = 50 };

typedef struct {
    Player player;
    PlayerSettings settings;
    Strength strength;
    Random random;
    uint64_t nodes; /* of this move */
    bool may_stop;
} RungPlayer;

typedef struct {
    RungBoard board;
    int score; /* static, for the side that moved */
    int bonus;
    Move move;
} Child;

/* For the side to move, which cannot win at once. */
static int evaluate(const RungBoard *board, int ply) {
    if (rung_board_safe_moves(board) == 0) {
        return rung_board_legal_moves(board) == 0 ? 0 : ply + 2 - WIN;
    }
    return rung_board_count_lines(board);
}

/* Moves a child to an earlier place, and keeps the order of the others. */
static void promote(Child children[], int from, int to) {
    Child child = children[from];
    memmove(&children[to + 1], &children[to], (size_t)(from - to) * sizeof child);
    children[to] = child;
}

/* The positions after the safe moves, the best-looking first. */
static int expand(RungPlayer *self, const RungBoard *board, int ply, Child children[GRID_CELLS]) {
    int count = 0;
    for (unsigned moves = rung_board_safe_moves(board); moves != 0; moves &= moves - 1) {
        Child *child = &children[count];
        child->move = (Move)grid_first(moves);
        rung_board_play(&child->board, board, child->move);
        child->score = -evaluate(&child->board, ply + 1);
        int place = count;
        while (place > 0 && children[place - 1].score < child->score) {
            place--;
        }
        promote(children, count++, place);
    }
    self->nodes += (uint64_t)count;
    return count;
}

static bool is_spent(const RungPlayer *self) {
    return self->may_stop && self->nodes >= self->strength.nodes;
}

static int negamax(RungPlayer *self, const RungBoard *board, int depth, int ply, int alpha,
                   int beta);

/* For the side that moved, with `depth` more moves to look at. */
static int search_child(RungPlayer *self, const Child *child, int depth, int ply, int alpha,
                        int beta) {
    if (depth <= 0 || rung_board_safe_moves(&child->board) == 0) {
        return child->score;
    }
    return -negamax(self, &child->board, depth, ply + 1, -beta, -alpha);
}

/* Principal variation search. The mover has a safe move; an only one costs no depth. */
static int negamax(RungPlayer *self, const RungBoard *board, int depth, int ply, int alpha,
                   int beta) {
    Child children[GRID_CELLS];
    int count = expand(self, board, ply, children);
    depth -= count > 1;
    int best = -INFINITE;
    for (int i = 0; i < count && best < beta && !is_spent(self); i++) {
        const Child *child = &children[i];
        int trails = children[0].score - child->score + i * POINTS_PER_RANK;
        int reduced = depth - trails / POINTS_PER_REDUCTION;
        int score = i == 0 ? INFINITE : search_child(self, child, reduced, ply, alpha, alpha + 1);
        if (score > alpha) {
            score = search_child(self, child, depth, ply, alpha, beta);
        }
        best = score > best ? score : best;
        alpha = score > alpha ? score : alpha;
    }
    return best;
}

/* One iteration, which puts the best move first. One that is cut short still counts, as it began
 * with the last one's best. */
static void search_root(RungPlayer *self, Child children[], int count, Verdict *verdict) {
    int best = -INFINITE;
    for (int i = 0; i < count; i++) {
        const Child *child = &children[i];
        int alpha = abs(best) < PROVEN ? best - child->bonus : best;
        int score = search_child(self, child, verdict->depth, 0, alpha, INFINITE);
        if (is_spent(self)) {
            return;
        }
        if (score > alpha) {
            best = abs(score) < PROVEN ? score + child->bonus : score;
            verdict->score = score;
            promote(children, i, 0);
        }
    }
    verdict->depth++;
}

static Move choose(Player *player, const Turn *turn) {
    RungPlayer *self = (RungPlayer *)player;
    RungBoard board = rung_board_from_state(&turn->position->state);
    if (rung_board_winning_moves(&board) != 0) {
        return (Move)grid_first(rung_board_winning_moves(&board));
    }
    self->nodes = 0;
    self->may_stop = false;
    Child children[GRID_CELLS];
    int count = expand(self, &board, 0, children);
    if (count == 0) {
        return (Move)grid_first(rung_board_legal_moves(&board));
    }
    for (int i = 0; i < count; i++) {
        children[i].bonus = random_below(&self->random, self->strength.noise);
    }
    Verdict verdict = {.line_length = 1};
    do {
        search_root(self, children, count, &verdict);
        self->may_stop = true;
    } while (count > 1 && !is_spent(self) && verdict.depth < LONGEST_GAME &&
             verdict.score < PROVEN);
    verdict.line[0] = children[0].move;
    verdict.nodes = self->nodes;
    player_report(&self->settings, turn, &verdict);
    return verdict.line[0];
}

Player *rung_player_create(const PlayerSettings *settings, Error *error) {
    if (settings->game != &NINEBOARD) {
        error_set(error, RUNG_WRONG_GAME, settings->game->name);
        return NULL;
    }
    RungPlayer *self = player_allocate(sizeof *self, error);
    if (self == NULL) {
        return NULL;
    }
    *self = (RungPlayer){.player = {choose, player_ignore_new_game, player_free},
                         .settings = *settings,
                         .strength = STRENGTHS[rung_index(settings->rung)],
                         .random = {settings->seed}};
    return &self->player;
}
