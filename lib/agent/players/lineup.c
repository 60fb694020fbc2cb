#include "agent/players/lineup.h"

#include "agent/analysis/nineboard_analyst.h"
#include "agent/analysis/small_analyst.h"
#include "agent/players/engine_player.h"
#include "agent/players/reference.h"
#include "agent/players/small_player.h"
#include "common/game/nineboard.h"

#include <string.h>

typedef struct {
    const Game *game;
    Player *(*create_engine)(const PlayerSettings *settings, Error *error);
    Analyst *(*create_analyst)(const Game *game, const EngineSettings *settings, Error *error);
    TextbookSearch *textbook;
} Lineup;

/* The last row serves every game that has no search of its own. */
static const Lineup LINEUPS[] = {
    {&NINEBOARD, engine_player_create, nineboard_analyst_create, textbook_nineboard},
    {NULL, small_player_create, small_analyst_create, textbook_any_game},
};

static const Lineup *lineup_of(const Game *game) {
    const Lineup *lineup = LINEUPS;
    while (lineup->game != NULL && lineup->game != game) {
        lineup++;
    }
    return lineup;
}

bool lineup_find_player(const char *name, PlayerKind *kind, Error *error) {
    static const char *const NAMES[] = {"engine", "random", "minimax", "alphabeta", "mcts"};
    for (*kind = PLAYER_ENGINE; *kind <= PLAYER_MCTS; ++*kind) {
        if (strcmp(name, NAMES[*kind]) == 0) {
            return true;
        }
    }
    return error_set(error, "unknown player '%.40s'; the players are: %s, %s, %s, %s, %s", name,
                     NAMES[0], NAMES[1], NAMES[2], NAMES[3], NAMES[4]);
}

Player *lineup_create_player(PlayerKind kind, const PlayerSettings *settings, Error *error) {
    const Lineup *lineup = lineup_of(settings->game);
    switch (kind) {
    case PLAYER_RANDOM:
        return random_player_create(settings, error);
    case PLAYER_MINIMAX:
        return textbook_player_create(settings, lineup->textbook, TEXTBOOK_MINIMAX, error);
    case PLAYER_ALPHABETA:
        return textbook_player_create(settings, lineup->textbook, TEXTBOOK_ALPHABETA, error);
    case PLAYER_MCTS:
        return mcts_player_create(settings, error);
    default:
        return lineup->create_engine(settings, error);
    }
}

Analyst *lineup_create_analyst(const Game *game, const EngineSettings *settings, Error *error) {
    return lineup_of(game)->create_analyst(game, settings, error);
}
