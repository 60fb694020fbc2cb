/* Each move comes from the first of these that has one: the book, the solver, a trap if the
 * position is lost, and alpha-beta, with lures if the game has gone badly. */
#include "agent/players/engine_player.h"

#include "agent/analysis/toolkit.h"
#include "agent/players/lure.h"
#include "agent/players/thinking.h"
#include "agent/players/trap.h"
#include "agent/search/time_budget.h"
#include "common/base/system.h"

#include <math.h>
#include <string.h>

/* The solver's part of a move's time or nodes; more once it has proven the game won. */
static const double SOLVER_SHARE = 0.5;
static const double SOLVER_SHARE_WHEN_WON = 0.9;
/* No iteration starts after this share of the target time, as it would run far beyond it. */
static const double LAST_START = 0.7;
/* A trap needs this much to beat alpha-beta's move, and gains little beyond the most. */
enum { TRAP_LEAST_NODES = 10000, TRAP_MOST_NODES = 1000000 };
static const double TRAP_LEAST_SECONDS = 0.003;
/* Lures cost an equal game against a strong opponent. So they start when the static score first
 * falls below BEHIND, as O's does at once; if it then recovers, the opponent is one that errs. They
 * rest while it is above AHEAD. */
enum { BEHIND = -80, AHEAD = 200, LURE_LEAST_NODES = 500 };
/* After a proven loss, alpha-beta's move is only for want of a trap. */
enum { DEPTH_WHEN_LOST = 8 };
/* What a search gets through. A table far larger than one move fills is only slower. */
static const double NODES_PER_SECOND = 5e6, TABLE_BYTES_PER_NODE = 40;

typedef struct {
    Player base;
    PlayerSettings settings;
    Toolkit toolkit; /* without a solver for the line count alone, and under a depth limit */
    Engine *model;   /* of the opponent, for traps; NULL where there is no solver */
    bool won;        /* the last move kept a proven win */
    bool was_behind; /* at some move of this game */
} EnginePlayer;

/* The search for one move. */
typedef struct {
    EnginePlayer *player;
    const Turn *turn;
    Board board;
    Budget budget;
    double target_at; /* in system_seconds(); INFINITY when only the deadline counts */
    uint64_t nodes;   /* spent so far */
    int bonus[GRID_CELLS];
} Thought;

static Thought start_thought(EnginePlayer *player, const Turn *turn) {
    const PlayerSettings *settings = &player->settings;
    const GameState *state = &turn->position->state;
    TimeBudget time = time_budget(turn->seconds_left, turn->increment, state->turns);
    bool limited = settings->move_seconds > 0 || settings->depth > 0 || settings->nodes > 0;
    Thought thought = {.player = player,
                       .turn = turn,
                       .board = board_from_state(state),
                       .budget = thinking_meter(settings, turn, 0).budget,
                       .target_at = limited ? INFINITY : turn->asked_at + time.target};
    thought.budget.deadline =
        turn->asked_at +
        (settings->move_seconds > 0 ? fmin(settings->move_seconds, time.most) : time.most);
    return thought;
}

static Budget budget_to_target(const Thought *thought) {
    Budget budget = thought->budget;
    budget.deadline = fmin(budget.deadline, thought->target_at);
    return budget;
}

/* 0 for no limit. */
static uint64_t nodes_left(const Thought *thought) {
    uint64_t most = thought->player->settings.nodes;
    return most > thought->nodes ? most - thought->nodes : most > 0;
}

static bool can_afford_trap(const Thought *thought) {
    uint64_t nodes = nodes_left(thought);
    return (nodes == 0 || nodes >= TRAP_LEAST_NODES) &&
           budget_to_target(thought).deadline - system_seconds() >= TRAP_LEAST_SECONDS;
}

static void report(const Thought *thought, Verdict verdict) {
    verdict.nodes += thought->nodes;
    thinking_report(&thought->player->settings, thought->turn, &verdict);
}

static bool deepened(void *context, const EngineResult *result) {
    const Thought *thought = context;
    double asked_at = thought->turn->asked_at;
    report(thought, toolkit_verdict(result));
    return system_seconds() - asked_at < LAST_START * (thought->target_at - asked_at);
}

static EngineResult search(Thought *thought, int depth) {
    EngineLimits limits = {.budget = thought->budget,
                           .depth = depth,
                           .nodes = nodes_left(thought),
                           .deepened = deepened,
                           .context = thought};
    memcpy(limits.bonus, thought->bonus, sizeof limits.bonus);
    EngineResult result = engine_search(thought->player->toolkit.engine, &thought->board, &limits);
    thought->nodes += result.nodes;
    return result;
}

static Verdict try_to_solve(Thought *thought) {
    EnginePlayer *player = thought->player;
    double share = player->won ? SOLVER_SHARE_WHEN_WON : SOLVER_SHARE;
    Budget whole = player->won ? thought->budget : budget_to_target(thought);
    SolverLimits limits = {.budget = meter_budget_share(&whole, share),
                           .nodes = (uint64_t)ceil(share * (double)player->settings.nodes),
                           .if_likely = !player->won};
    Verdict verdict = toolkit_solve(&player->toolkit, &thought->turn->position->state, &limits);
    if (verdict.line_length > 0) {
        report(thought, verdict);
    }
    thought->nodes += verdict.nodes;
    return verdict;
}

static Move set_trap(Thought *thought, Move fallback) {
    const EnginePlayer *player = thought->player;
    uint64_t nodes = nodes_left(thought);
    Trapper trapper = {player->toolkit.engine, player->model, budget_to_target(thought),
                       nodes > 0 && nodes < TRAP_MOST_NODES ? nodes : TRAP_MOST_NODES};
    int trap = trap_choose(&trapper, &thought->board);
    if (trap == GRID_CELLS) {
        return fallback;
    }
    report(thought, (Verdict){.proven = VALUE_LOSS, .line_length = 1, .line = {(Move)trap}});
    return (Move)trap;
}

static void set_lures(Thought *thought) {
    EnginePlayer *player = thought->player;
    Evaluator *evaluator = engine_evaluator(player->toolkit.engine);
    Node root = eval_reset(evaluator, &thought->board);
    int score = eval_score(evaluator, &root, board_safe_moves(&thought->board));
    uint64_t nodes = nodes_left(thought);
    player->was_behind |= score < BEHIND;
    if (player->was_behind && score <= AHEAD && (nodes == 0 || nodes >= LURE_LEAST_NODES)) {
        int replies = can_afford_trap(thought) ? 2 : 1;
        thought->nodes += lure_rate_moves(evaluator, &thought->board, replies, thought->bonus);
    }
}

/* A loss that only the book knows of, at no cost in nodes, is too far off for a trap. */
static Move choose_with_solver(Thought *thought) {
    EnginePlayer *player = thought->player;
    Verdict verdict = try_to_solve(thought);
    player->won = verdict.proven == VALUE_WIN;
    if (verdict.line_length > 0) {
        return verdict.line[0];
    }
    bool lost = verdict.proven == VALUE_LOSS && verdict.nodes > 0;
    if (!lost) {
        set_lures(thought);
    }
    EngineResult result = search(thought, lost && can_afford_trap(thought) ? DEPTH_WHEN_LOST : 0);
    player->won = score_is_win(result.score);
    lost |= score_is_loss(result.score);
    return lost && can_afford_trap(thought) ? set_trap(thought, result.line[0]) : result.line[0];
}

static Move choose(Player *base, const Turn *turn) {
    EnginePlayer *player = (EnginePlayer *)base;
    Thought thought = start_thought(player, turn);
    if (board_can_win_now(&thought.board) || moves_are_single(board_safe_moves(&thought.board))) {
        return search(&thought, 1).line[0];
    }
    return player->toolkit.solver != NULL ? choose_with_solver(&thought)
                                          : search(&thought, player->settings.depth).line[0];
}

static void new_game(Player *base) {
    EnginePlayer *player = (EnginePlayer *)base;
    player->won = false;
    player->was_behind = false;
}

static void destroy(Player *base) {
    toolkit_destroy(&((EnginePlayer *)base)->toolkit);
    engine_destroy(((EnginePlayer *)base)->model);
    thinking_free(base);
}

static EngineSettings with_fitting_table(const PlayerSettings *settings) {
    EngineSettings engine = settings->engine;
    double seconds = settings->move_seconds > 0 ? settings->move_seconds : settings->usual_seconds;
    double nodes =
        settings->nodes > 0 ? (double)settings->nodes : seconds * engine.threads * NODES_PER_SECOND;
    if (engine.hash_mb == 0 && settings->depth == 0 && nodes > 0) {
        engine.hash_mb =
            (int)fmin(3 + nodes * TABLE_BYTES_PER_NODE / MEGABYTE, ENGINE_DEFAULT_HASH_MB);
    }
    return engine;
}

Player *engine_player_create(const PlayerSettings *settings, Error *error) {
    EnginePlayer *player = thinking_allocate(sizeof *player, error);
    if (player == NULL) {
        return NULL;
    }
    *player = (EnginePlayer){.base = {choose, new_game, destroy}, .settings = *settings};
    EngineSettings engine = with_fitting_table(settings);
    if (engine.eval == EVAL_LINES || settings->depth > 0) {
        player->toolkit.engine = engine_create(&engine, error);
    } else {
        player->model = engine_create(&(EngineSettings){1, 1, EVAL_LINES}, error);
        if (player->model != NULL) {
            toolkit_create(&player->toolkit, &engine, error);
        }
    }
    if (player->toolkit.engine == NULL) {
        destroy(&player->base);
        return NULL;
    }
    return &player->base;
}
