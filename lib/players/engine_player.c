#include "players/engine_player.h"

#include "base/system.h"
#include "engine/time_budget.h"
#include "players/thinking.h"
#include "proof/nineboard_analyst.h"

#include <math.h>

typedef struct {
    Player base;
    PlayerSettings settings;
    Engine *engine;
} EnginePlayer;

/* The search for one move. */
typedef struct {
    const EnginePlayer *player;
    const Turn *turn;
    double target_seconds; /* INFINITY when only the deadline counts */
} Thought;

static bool deepened(void *context, const EngineResult *result) {
    const Thought *thought = context;
    Verdict verdict = nineboard_verdict(result);
    thinking_report(&thought->player->settings, thought->turn, &verdict);
    return system_seconds() - thought->turn->asked_at < 0.7 * thought->target_seconds;
}

static Move choose(Player *base, const Turn *turn) {
    EnginePlayer *player = (EnginePlayer *)base;
    const PlayerSettings *settings = &player->settings;
    const GameState *state = &turn->position->state;
    Board board = board_from_state(state);
    TimeBudget time = time_budget(turn->seconds_left, turn->increment, state->turns);
    bool limited = settings->move_seconds > 0 || settings->depth > 0 || settings->nodes > 0;
    Thought thought = {player, turn, limited ? INFINITY : time.target};
    EngineLimits limits = {.budget = thinking_meter(settings, turn, 0).budget,
                           .depth =
                               moves_are_single(board_safe_moves(&board)) ? 1 : settings->depth,
                           .nodes = settings->nodes,
                           .deepened = deepened,
                           .context = &thought};
    limits.budget.deadline =
        turn->asked_at +
        (settings->move_seconds > 0 ? fmin(settings->move_seconds, time.most) : time.most);
    return engine_search(player->engine, &board, &limits).line[0];
}

static void destroy(Player *base) {
    engine_destroy(((EnginePlayer *)base)->engine);
    thinking_free(base);
}

Player *engine_player_create(const PlayerSettings *settings, Error *error) {
    EnginePlayer *player = thinking_allocate(sizeof *player, error);
    if (player == NULL) {
        return NULL;
    }
    *player = (EnginePlayer){{choose, thinking_ignore_new_game, destroy},
                             *settings,
                             engine_create(&settings->engine, error)};
    if (player->engine == NULL) {
        destroy(&player->base);
        return NULL;
    }
    return &player->base;
}
