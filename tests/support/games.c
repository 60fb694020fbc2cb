#include "support/games.h"

#include "common/base/system.h"

const Game *const GAMES_ALL[GAMES_COUNT] = {&NINEBOARD, &TICTACTOE, &MOXIE};

Position games_parse(const Game *game, const char *text) {
    Position position;
    Error error;
    if (!position_parse(&position, game, text, &error)) {
        fail_msg("%s: %s", text, error.text);
    }
    return position;
}

Move games_random_move(const Position *position, Random *random) {
    Move moves[GAME_MAX_MOVES];
    int count = position->game->legal_moves(&position->state, moves);
    return moves[random_below(random, count)];
}

Position games_random_position(const Game *game, int length, Random *random) {
    Position position;
    position_start(&position, game);
    while (position.length < length) {
        position_play(&position, games_random_move(&position, random));
        if (position.state.outcome != OUTCOME_NONE) {
            position_start(&position, game);
        }
    }
    return position;
}

Player *games_create_player(PlayerKind kind, PlayerSettings settings) {
    Player *player = player_create(kind, &settings, NULL);
    assert_non_null(player);
    player->new_game(player);
    return player;
}

Move games_ask(Player *player, const Position *position) {
    Turn turn = {.position = position, .asked_at = system_seconds(), .seconds_left = 1e6};
    return games_ask_turn(player, &turn);
}

Move games_ask_turn(Player *player, const Turn *turn) {
    const Game *game = turn->position->game;
    Move move = player->choose(player, turn);
    Move legal[GAME_MAX_MOVES];
    int matches = 0;
    for (int i = game->legal_moves(&turn->position->state, legal) - 1; i >= 0; i--) {
        matches += legal[i] == move;
    }
    assert_int_equal(matches, 1);
    return move;
}

Outcome games_play_out(Position *position, Player *x, Player *o) {
    while (position->state.outcome == OUTCOME_NONE) {
        position_play(position, games_ask(position->state.side == SIDE_X ? x : o, position));
    }
    return position->state.outcome;
}
