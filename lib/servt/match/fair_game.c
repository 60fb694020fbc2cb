#include "servt/match/fair_game.h"

#include "servt/process/pause.h"

#include <pthread.h>

enum {
    MOST_TRIES_ALONE = 3,
    MOST_TRIES = 12,
    ROUNDS_TO_WIDEN = 20 /* of fair games in every place of the gate */
};

static struct {
    pthread_mutex_t lock;
    pthread_cond_t has_room;
    int width, playing;
    int narrowings;
    long fair_games; /* at this width */
    long warned_pause;
} gate = {
    .lock = PTHREAD_MUTEX_INITIALIZER, .has_room = PTHREAD_COND_INITIALIZER, .width = INT_MAX};

/* Returns the narrowings so far. */
static int enter_gate(void) {
    pthread_mutex_lock(&gate.lock);
    while (gate.playing >= gate.width) {
        pthread_cond_wait(&gate.has_room, &gate.lock);
    }
    gate.playing++;
    int narrowings = gate.narrowings;
    pthread_mutex_unlock(&gate.lock);
    return narrowings;
}

static void adjust_gate(MatchGameStatus status, int narrowings, const Error *reason) {
    if (status == MATCH_GAME_STARVED && narrowings == gate.narrowings && gate.playing > 1) {
        gate.width = gate.playing / 2;
        gate.fair_games = 0;
        if (gate.narrowings++ == 0) {
            error_warn("%s; such games are played again, and fewer at once", reason->text);
        }
    } else if (status == MATCH_GAME_PLAYED && ++gate.fair_games / ROUNDS_TO_WIDEN >= gate.width) {
        gate.width++;
        gate.fair_games = 0;
    } else if (status == MATCH_GAME_PAUSED && gate.warned_pause != pause_count()) {
        gate.warned_pause = pause_count();
        error_warn("servt was paused, so the games in progress are played again");
    }
}

/* Returns whether the gate has narrowed since the game began, so that a replay has a better chance.
 */
static bool leave_gate(MatchGameStatus status, int narrowings, const Error *reason) {
    pthread_mutex_lock(&gate.lock);
    adjust_gate(status, narrowings, reason);
    gate.playing--;
    bool narrowed = gate.narrowings != narrowings;
    pthread_cond_broadcast(&gate.has_room);
    pthread_mutex_unlock(&gate.lock);
    return narrowed;
}

static MatchGameStatus play(const Launch players[2], const Position *opening, bool own_cpu,
                            GameRecord *record, Error *error) {
    if (wait_is_stopped()) {
        return MATCH_GAME_STOPPED;
    }
    CpuClaim cpu = {0};
    Launch confined[2] = {players[SIDE_X], players[SIDE_O]};
    if (own_cpu) {
        cpu_claim(&cpu);
        confined[SIDE_X].cpu = confined[SIDE_O].cpu = &cpu;
    }
    MatchGameStatus status = match_game_play(confined, opening, record, error);
    cpu_release(&cpu);
    return status;
}

MatchGameStatus fair_game_play(const Launch players[2], const Position *opening, bool own_cpu,
                               GameRecord *record, Error *error) {
    for (int tries = 0, alone = 0; tries < MOST_TRIES && alone < MOST_TRIES_ALONE; tries++) {
        int narrowings = enter_gate();
        MatchGameStatus status = play(players, opening, own_cpu, record, error);
        bool narrowed = leave_gate(status, narrowings, error);
        if (status != MATCH_GAME_STARVED && status != MATCH_GAME_PAUSED) {
            return status;
        }
        alone += status == MATCH_GAME_STARVED && !narrowed;
    }
    return MATCH_GAME_STARVED;
}
