#include "agent/players/player.h"

#include "common/base/system.h"
#include "common/game/nineboard.h"
#include "common/protocol/rung.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The clock of the reference players and the small games. The engine's is in time_budget.h. */
static const double RESERVE_SECONDS = 0.1;
/* The referee charges a whole millisecond for any move. */
static const double FREE_SECONDS = 0.0005;
/* The share has halved by this turn, and falls fast enough to leave time for any game's length. */
static const double HALF_SHARE_TURN = 20;

bool player_find_kind(const char *name, PlayerKind *kind, int *rung, Error *error) {
    static const char *const NAMES[] = {"engine", "random", "minimax", "alphabeta", "mcts"};
    if (rung_is_name(name)) {
        *kind = PLAYER_RUNG;
        return rung_parse(name, rung, error);
    }
    for (*kind = PLAYER_ENGINE; *kind <= PLAYER_MCTS; ++*kind) {
        if (strcmp(name, NAMES[*kind]) == 0) {
            return true;
        }
    }
    return error_set(error, "unknown player '%.40s'; the players are: %s, %s, %s, %s, %s, rung:N",
                     name, NAMES[0], NAMES[1], NAMES[2], NAMES[3], NAMES[4]);
}

Player *player_create(PlayerKind kind, const PlayerSettings *settings, Error *error) {
    PlayerFactory *const factories[] = {
        [PLAYER_ENGINE] = settings->game == &NINEBOARD ? engine_player_create : small_player_create,
        [PLAYER_RANDOM] = random_player_create,
        [PLAYER_MINIMAX] = minimax_player_create,
        [PLAYER_ALPHABETA] = alphabeta_player_create,
        [PLAYER_MCTS] = mcts_player_create,
        [PLAYER_RUNG] = rung_player_create};
    return factories[kind](settings, error);
}

static double seconds_to_spend(const PlayerSettings *settings, const Turn *turn, double share) {
    double usable = turn->seconds_left - RESERVE_SECONDS;
    double lateness = turn->position->state.turns / HALF_SHARE_TURN;
    double wanted = settings->move_seconds > 0
                        ? settings->move_seconds
                        : usable * share / (1 + lateness * lateness) + turn->increment / 2;
    return fmax(fmin(wanted, usable / 3), FREE_SECONDS);
}

static bool still_wanted(void *context, uint64_t nodes) {
    (void)nodes;
    const Turn *turn = context;
    return turn->abandoned == NULL || !turn->abandoned(turn->context);
}

Meter player_meter(const PlayerSettings *settings, const Turn *turn, double share) {
    double deadline = turn->asked_at + seconds_to_spend(settings, turn, share);
    return (Meter){.budget = {deadline, still_wanted, (void *)turn}, .node_limit = settings->nodes};
}

void player_report(const PlayerSettings *settings, const Turn *turn, const Verdict *verdict) {
    if (!settings->verbose) {
        return;
    }
    char score[VERDICT_SUMMARY_TEXT];
    char line[VERDICT_LINE_TEXT];
    double seconds = fmax(system_seconds() - turn->asked_at, 1e-6);
    fprintf(stderr, "depth %d  score %s  nodes %" PRIu64 "  nodes/s %.0f  line %s\n",
            verdict->depth, verdict_summary(verdict, score), verdict->nodes,
            (double)verdict->nodes / seconds, verdict_line_text(settings->game, verdict, line));
}

void *player_allocate(size_t size, Error *error) {
    void *memory = calloc(1, size);
    if (memory == NULL) {
        error_set(error, "out of memory");
    }
    return memory;
}

void player_ignore_new_game(Player *player) {
    (void)player;
}

void player_free(Player *player) {
    free(player);
}
