/* The nine-board engine as a player. Each move comes from the first of these that has one: the
 * book, if its proof can be finished; the solver; and alpha-beta, with lures if the game has gone
 * badly. */
#include "agent/analysis/nineboard_analyst.h"
#include "agent/players/opponent_model.h"
#include "agent/players/player.h"
#include "agent/search/time_budget.h"
#include "agent/solver/tuning.h"
#include "common/base/system.h"

#include <math.h>
#include <string.h>

typedef struct {
    Player base;
    PlayerSettings settings;
    NineboardAnalyst *analyst; /* NULL for the line count alone, and under a depth limit */
    Engine *engine;            /* the analyst's, if there is one */
    bool won;                  /* the last move kept a proven win */
    bool was_behind;           /* at some move of this game */
    Random random;
} EnginePlayer;

/* The search for one move. */
typedef struct {
    EnginePlayer *player;
    const Turn *turn;
    Board board;
    Budget budget;
    bool one_thread;
    uint64_t nodes; /* spent so far */
    int bonus[GRID_CELLS];
} MoveSearch;

/* The move's even share of the clock, unless the user set a limit of their own. A won game may take
 * more, since the first proof after the book is the one long think that it needs. */
static double seconds_for_move(const PlayerSettings *settings, TimeBudget time, bool won) {
    if (settings->move_seconds > 0) {
        return fmin(settings->move_seconds, time.most);
    }
    return settings->depth > 0 || settings->nodes > 0 || won ? time.most : time.target;
}

static MoveSearch start_search(EnginePlayer *player, const Turn *turn) {
    const GameState *state = &turn->position->state;
    TimeBudget time = time_budget(turn->seconds_left, turn->increment, state->turns, turn->lag);
    MoveSearch search = {.player = player,
                         .turn = turn,
                         .board = board_from_state(state),
                         .budget = player_meter(&player->settings, turn, 0).budget,
                         .one_thread = time.one_thread};
    search.budget.deadline =
        turn->asked_at + seconds_for_move(&player->settings, time, player->won);
    return search;
}

/* 0 for no limit. */
static uint64_t nodes_left(const MoveSearch *search) {
    uint64_t most = search->player->settings.nodes;
    return most > search->nodes ? most - search->nodes : most > 0;
}

static void report(const MoveSearch *search, Verdict verdict) {
    verdict.nodes += search->nodes;
    player_report(&search->player->settings, search->turn, &verdict);
}

static bool deepened(void *context, const EngineResult *result) {
    report(context, engine_verdict(result));
    return true;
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

/* About how many nodes a search gets through in that time, within a limit that is 0 for none. */
static double nodes_within(double seconds, double nodes_per_second, uint64_t limit) {
    double nodes = seconds * nodes_per_second;
    return limit > 0 ? fmin(nodes, (double)limit) : nodes;
}

static double solver_nodes(const PlayerSettings *settings, double seconds, int threads) {
    return nodes_within(seconds, threads * SOLVER_NODES_PER_SECOND, settings->nodes);
}

/* The book leads to positions that are cheap to prove but narrow to play. Without their proof, X
 * wins more games by its own search. This counts on one thread, as a crowded machine may give no
 * more, and the book's instant moves cannot tell. */
static bool can_finish_book(const PlayerSettings *settings, const Turn *turn) {
    TimeBudget time =
        time_budget(turn->seconds_left, turn->increment, BOOK_USUAL_END_MARKS, turn->lag);
    return solver_nodes(settings, seconds_for_move(settings, time, true), 1) >=
           BOOK_FINISHING_NODES;
}

static Verdict try_to_solve(MoveSearch *search) {
    EnginePlayer *player = search->player;
    double share = player->won ? PLAYER_SOLVER_SHARE_WHEN_WON : PLAYER_SOLVER_SHARE;
    double nodes = solver_nodes(&player->settings, search->budget.deadline - search->turn->asked_at,
                                search->one_thread ? 1 : player->settings.engine.threads);
    SolverLimits limits = {.budget = meter_budget_share(&search->budget, share),
                           .nodes = (uint64_t)ceil(share * (double)player->settings.nodes),
                           .reach = player->won ? 0 : (uint64_t)fmax(ceil(share * nodes), 1),
                           .one_thread = search->one_thread};
    Analyst *analyst = &player->analyst->base;
    return analyst->prove(analyst, &search->turn->position->state, &limits);
}

static Verdict find_proof(MoveSearch *search) {
    Analyst *analyst = &search->player->analyst->base;
    Verdict verdict = {0};
    if (can_finish_book(&search->player->settings, search->turn)) {
        verdict = analyst->recall(analyst, &search->turn->position->state);
    }
    if (verdict.proven == VALUE_UNKNOWN) {
        verdict = try_to_solve(search);
    }
    if (verdict.line_length > 0) {
        report(search, verdict);
    }
    search->nodes += verdict.nodes;
    return verdict;
}

static void set_lures(MoveSearch *search) {
    EnginePlayer *player = search->player;
    Evaluator *evaluator = engine_evaluator(player->engine);
    Node root = eval_reset(evaluator, &search->board);
    int score = eval_score(evaluator, &root, board_safe_moves(&search->board));
    player->was_behind |= score < LURE_BEHIND;
    if (player->was_behind && score <= LURE_AHEAD) {
        double seconds = fmax(search->budget.deadline - system_seconds(), 0);
        double nodes = nodes_within(seconds, LURE_NODES_PER_SECOND, nodes_left(search));
        Budget budget = meter_budget_share(&search->budget, LURE_SHARE);
        search->nodes += opponent_rate_lures(player->engine, &search->board, &budget,
                                             LURE_SHARE * nodes, search->bonus);
    }
}

/* Only with a seed, so that the same limits otherwise give the same game. */
static void vary_opening(MoveSearch *search) {
    EnginePlayer *player = search->player;
    const GameState *state = &search->turn->position->state;
    if (player->settings.seed != 0 && state->side == SIDE_O && state->turns < OPENING_MARKS) {
        for (int cell = 0; cell < GRID_CELLS; cell++) {
            search->bonus[cell] += random_below(&player->random, OPENING_VARIETY);
        }
    }
}

static Move choose_with_solver(MoveSearch *search) {
    EnginePlayer *player = search->player;
    Verdict verdict = find_proof(search);
    player->won = verdict.proven == VALUE_WIN;
    if (verdict.line_length > 0) {
        return verdict.line[0];
    }
    set_lures(search);
    vary_opening(search);
    EngineResult result = run_alpha_beta(search, 0);
    player->won = score_is_win(result.score);
    return result.line[0];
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
    *player = (EnginePlayer){
        .base = {choose, new_game, destroy}, .settings = *settings, .random = {settings->seed}};
    EngineSettings engine = with_fitting_table(settings);
    if (engine.eval == EVAL_LINES || settings->depth > 0) {
        player->engine = engine_create(&engine, error);
    } else {
        player->analyst = nineboard_analyst_create(&engine, error);
        player->engine = player->analyst != NULL ? player->analyst->engine : NULL;
    }
    if (player->engine == NULL) {
        destroy(&player->base);
        return NULL;
    }
    return &player->base;
}
