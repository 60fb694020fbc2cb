/* Opponents of known, modest strength, for any game: random, minimax and alphabeta. */
#include "agent/players/player.h"
#include "agent/players/textbook.h"
#include "common/base/random.h"
#include "common/game/nineboard.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Player player;
    Random random;
} RandomPlayer;

static Move choose_at_random(Player *player, const Turn *turn) {
    Move moves[GAME_MAX_MOVES];
    int count = turn->position->game->legal_moves(&turn->position->state, moves);
    return moves[random_below(&((RandomPlayer *)player)->random, count)];
}

Player *random_player_create(const PlayerSettings *settings, Error *error) {
    RandomPlayer *self = player_allocate(sizeof *self, error);
    if (self == NULL) {
        return NULL;
    }
    *self =
        (RandomPlayer){{choose_at_random, player_ignore_new_game, player_free}, {settings->seed}};
    return &self->player;
}

static const int DEFAULT_DEPTH[] = {[TEXTBOOK_MINIMAX] = 5, [TEXTBOOK_ALPHABETA] = 9};
static const double CLOCK_SHARE = 0.1;

typedef struct {
    Player player;
    PlayerSettings settings;
    TextbookSearch *search;
    TextbookMethod method;
} TextbookPlayer;

static Verdict search_to(const TextbookPlayer *self, const Turn *turn, int depth, Meter *meter) {
    TextbookResult result =
        self->search(self->settings.game, &turn->position->state, self->method, depth, meter);
    Verdict verdict = {
        .score = result.score, .depth = depth, .line_length = 1, .line = {result.move}};
    if (abs(result.score) >= TEXTBOOK_WIN - depth) {
        verdict.proven = result.score > 0 ? VALUE_WIN : VALUE_LOSS;
    }
    return verdict;
}

/* Searches one move deeper each time, so that it has an answer when time is short. */
static Move choose_by_search(Player *player, const Turn *turn) {
    const TextbookPlayer *self = (TextbookPlayer *)player;
    Meter unlimited = meter_until(INFINITY);
    Verdict verdict = search_to(self, turn, 1, &unlimited);
    Meter meter = player_meter(&self->settings, turn, CLOCK_SHARE);
    meter.nodes = unlimited.nodes;
    while (verdict.depth < self->settings.depth && verdict.proven == VALUE_UNKNOWN) {
        Verdict deeper = search_to(self, turn, verdict.depth + 1, &meter);
        if (meter.stopped) {
            break;
        }
        verdict = deeper;
    }
    verdict.nodes = meter.nodes;
    player_report(&self->settings, turn, &verdict);
    return verdict.line[0];
}

static Player *textbook_player_create(const PlayerSettings *settings, TextbookMethod method,
                                      Error *error) {
    TextbookSearch *search = settings->game == &NINEBOARD ? textbook_nineboard : textbook_any_game;
    TextbookPlayer *self = player_allocate(sizeof *self, error);
    if (self == NULL) {
        return NULL;
    }
    *self = (TextbookPlayer){
        {choose_by_search, player_ignore_new_game, player_free}, *settings, search, method};
    if (settings->depth == 0) {
        bool limited = settings->nodes > 0 || settings->move_seconds > 0;
        self->settings.depth = limited ? TEXTBOOK_MAX_DEPTH : DEFAULT_DEPTH[method];
    }
    return &self->player;
}

Player *minimax_player_create(const PlayerSettings *settings, Error *error) {
    return textbook_player_create(settings, TEXTBOOK_MINIMAX, error);
}

Player *alphabeta_player_create(const PlayerSettings *settings, Error *error) {
    return textbook_player_create(settings, TEXTBOOK_ALPHABETA, error);
}
