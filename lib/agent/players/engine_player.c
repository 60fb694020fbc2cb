/* The nine-board engine as a player. Each move comes from the first of these that has one: the
 * book, the solver, a trap if the position is lost, and alpha-beta, with lures if the game has gone
 * badly. */
#include "agent/analysis/nineboard_analyst.h"
#include "agent/players/opponent_model.h"
#include "agent/players/player.h"
#include "agent/search/time_budget.h"
#include "common/base/system.h"

#include <math.h>
#include <string.h>

typedef struct {
    Player base;
    PlayerSettings settings;
    NineboardAnalyst *analyst; /* NULL for the line count alone, and under a depth limit */
    Engine *engine;            /* the analyst's, if there is one */
    Engine *model;             /* of the opponent, for traps; NULL without an analyst */
    bool won;                  /* the last move kept a proven win */
    bool was_behind;           /* at some move of this game */
} EnginePlayer;

/* The search for one move. */
typedef struct {
    EnginePlayer *player;
    const Turn *turn;
    Board board;
    Budget budget;
    double target_at; /* in system_seconds(); INFINITY when only the deadline counts */
    bool one_thread;
    uint64_t nodes; /* spent so far */
    int bonus[GRID_CELLS];
} MoveSearch;

static MoveSearch start_search(EnginePlayer *player, const Turn *turn) {
    const PlayerSettings *settings = &player->settings;
    const GameState *state = &turn->position->state;
    TimeBudget time = time_budget(turn->seconds_left, turn->increment, state->turns, turn->lag);
    bool limited = settings->move_seconds > 0 || settings->depth > 0 || settings->nodes > 0;
    MoveSearch search = {.player = player,
                         .turn = turn,
                         .board = board_from_state(state),
                         .budget = player_meter(settings, turn, 0).budget,
                         .target_at = limited ? INFINITY : turn->asked_at + time.target,
                         .one_thread = time.one_thread};
    search.budget.deadline =
        turn->asked_at +
        (settings->move_seconds > 0 ? fmin(settings->move_seconds, time.most) : time.most);
    return search;
}

static Budget budget_to_target(const MoveSearch *search) {
    Budget budget = search->budget;
    budget.deadline = fmin(budget.deadline, search->target_at);
    return budget;
}

/* 0 for no limit. */
static uint64_t nodes_left(const MoveSearch *search) {
    uint64_t most = search->player->settings.nodes;
    return most > search->nodes ? most - search->nodes : most > 0;
}

static bool can_afford_trap(const MoveSearch *search) {
    uint64_t nodes = nodes_left(search);
    return (nodes == 0 || nodes >= TRAP_LEAST_NODES) &&
           budget_to_target(search).deadline - system_seconds() >= TRAP_LEAST_SECONDS;
}

static void report(const MoveSearch *search, Verdict verdict) {
    verdict.nodes += search->nodes;
    player_report(&search->player->settings, search->turn, &verdict);
}

static bool deepened(void *context, const EngineResult *result) {
    const MoveSearch *search = context;
    double asked_at = search->turn->asked_at;
    report(search, engine_verdict(result));
    return system_seconds() - asked_at < TIME_LAST_START * (search->target_at - asked_at);
}

static EngineResult run_alpha_beta(MoveSearch *search, int depth) {
    EngineLimits limits = {.budget = search->budget,
                           .depth = depth,
                           .nodes = nodes_left(search),
                           .one_thread = search->one_thread,
                           .deepened = deepened,
                           .context = search};
    memcpy(limits.bonus, search->bonus, sizeof limits.bonus);
    EngineResult result = engine_search(search->player->engine, &search->board, &limits);
    search->nodes += result.nodes;
    return result;
}

static Verdict try_to_solve(MoveSearch *search) {
    EnginePlayer *player = search->player;
    double share = player->won ? PLAYER_SOLVER_SHARE_WHEN_WON : PLAYER_SOLVER_SHARE;
    Budget whole = player->won ? search->budget : budget_to_target(search);
    SolverLimits limits = {.budget = meter_budget_share(&whole, share),
                           .nodes = (uint64_t)ceil(share * (double)player->settings.nodes),
                           .one_thread = search->one_thread,
                           .if_likely = !player->won};
    Verdict verdict =
        nineboard_analyst_prove(player->analyst, &search->turn->position->state, &limits);
    if (verdict.line_length > 0) {
        report(search, verdict);
    }
    search->nodes += verdict.nodes;
    return verdict;
}

static Move set_trap(MoveSearch *search, Move fallback) {
    const EnginePlayer *player = search->player;
    uint64_t nodes = nodes_left(search);
    TrapSearch traps = {player->engine, player->model, budget_to_target(search),
                        nodes > 0 && nodes < TRAP_MOST_NODES ? nodes : TRAP_MOST_NODES};
    int trap = trap_choose(&traps, &search->board);
    if (trap == GRID_CELLS) {
        return fallback;
    }
    report(search, (Verdict){.proven = VALUE_LOSS, .line_length = 1, .line = {(Move)trap}});
    return (Move)trap;
}

static void set_lures(MoveSearch *search) {
    EnginePlayer *player = search->player;
    Evaluator *evaluator = engine_evaluator(player->engine);
    Node root = eval_reset(evaluator, &search->board);
    int score = eval_score(evaluator, &root, board_safe_moves(&search->board));
    uint64_t nodes = nodes_left(search);
    player->was_behind |= score < LURE_BEHIND;
    if (player->was_behind && score <= LURE_AHEAD && (nodes == 0 || nodes >= LURE_LEAST_NODES)) {
        int replies = can_afford_trap(search) ? LURE_REPLIES : 1;
        search->nodes += lure_rate_moves(evaluator, &search->board, replies, search->bonus);
    }
}

/* A loss that only the book knows of, at no cost in nodes, is too far off for a trap. */
static Move choose_with_solver(MoveSearch *search) {
    EnginePlayer *player = search->player;
    Verdict verdict = try_to_solve(search);
    player->won = verdict.proven == VALUE_WIN;
    if (verdict.line_length > 0) {
        return verdict.line[0];
    }
    bool lost = verdict.proven == VALUE_LOSS && verdict.nodes > 0;
    if (!lost) {
        set_lures(search);
    }
    EngineResult result =
        run_alpha_beta(search, lost && can_afford_trap(search) ? TRAP_FALLBACK_DEPTH : 0);
    player->won = score_is_win(result.score);
    lost |= score_is_loss(result.score);
    return lost && can_afford_trap(search) ? set_trap(search, result.line[0]) : result.line[0];
}

static Move choose(Player *base, const Turn *turn) {
    EnginePlayer *player = (EnginePlayer *)base;
    MoveSearch search = start_search(player, turn);
    if (board_can_win_now(&search.board) || moves_are_single(board_safe_moves(&search.board))) {
        search.one_thread = true;
        return run_alpha_beta(&search, 1).line[0];
    }
    return player->analyst != NULL ? choose_with_solver(&search)
                                   : run_alpha_beta(&search, player->settings.depth).line[0];
}

static void new_game(Player *base) {
    EnginePlayer *player = (EnginePlayer *)base;
    player->won = false;
    player->was_behind = false;
}

static void destroy(Player *base) {
    EnginePlayer *player = (EnginePlayer *)base;
    if (player->analyst != NULL) {
        nineboard_analyst_destroy(player->analyst);
    } else {
        engine_destroy(player->engine);
    }
    engine_destroy(player->model);
    player_free(base);
}

static EngineSettings with_fitting_table(const PlayerSettings *settings) {
    EngineSettings engine = settings->engine;
    double seconds = settings->move_seconds > 0 ? settings->move_seconds : settings->usual_seconds;
    double nodes = settings->nodes > 0 ? (double)settings->nodes
                                       : seconds * engine.threads * PLAYER_NODES_PER_SECOND;
    if (engine.hash_mb == 0 && settings->depth == 0 && nodes > 0) {
        engine.hash_mb =
            (int)fmin(PLAYER_LEAST_HASH_MB + nodes * PLAYER_TABLE_BYTES_PER_NODE / MEGABYTE,
                      ENGINE_DEFAULT_HASH_MB);
    }
    return engine;
}

Player *engine_player_create(const PlayerSettings *settings, Error *error) {
    EnginePlayer *player = player_allocate(sizeof *player, error);
    if (player == NULL) {
        return NULL;
    }
    *player = (EnginePlayer){.base = {choose, new_game, destroy}, .settings = *settings};
    EngineSettings engine = with_fitting_table(settings);
    if (engine.eval == EVAL_LINES || settings->depth > 0) {
        player->engine = engine_create(&engine, error);
    } else {
        player->model = engine_create(&(EngineSettings){1, 1, EVAL_LINES}, error);
        player->analyst = player->model != NULL ? nineboard_analyst_create(&engine, error) : NULL;
        player->engine = player->analyst != NULL ? player->analyst->engine : NULL;
    }
    if (player->engine == NULL) {
        destroy(&player->base);
        return NULL;
    }
    return &player->base;
}
