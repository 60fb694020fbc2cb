#include "common/game/blunder.h"

#include <stdio.h>

static Move winning_move(const Game *game, const GameState *state, GameState *end);

/* Whether `side` has won, or is to move and can win before its turn is over. */
static bool has_win(const Game *game, const GameState *state, Side side, GameState *end) {
    *end = *state;
    return state->outcome != OUTCOME_NONE
               ? state->outcome == outcome_win_for(side)
               : state->side == side && winning_move(game, state, end) != NO_MOVE;
}

static bool move_gives_win(const Game *game, const GameState *state, Move move, Side side,
                           GameState *end) {
    GameState after = *state;
    game->play(&after, move);
    return has_win(game, &after, side, end);
}

/* A turn of Moxie may be a chain of moves, and this is then the first. */
static Move winning_move(const Game *game, const GameState *state, GameState *end) {
    Move moves[GAME_MAX_MOVES];
    int count = game->legal_moves(state, moves);
    for (int i = 0; i < count; i++) {
        if (move_gives_win(game, state, moves[i], state->side, end)) {
            return moves[i];
        }
    }
    return NO_MOVE;
}

static bool has_safe_move(const Game *game, const GameState *state) {
    Move moves[GAME_MAX_MOVES];
    int count = game->legal_moves(state, moves);
    for (int i = 0; i < count; i++) {
        if (!move_gives_win(game, state, moves[i], side_other(state->side), &(GameState){0})) {
            return true;
        }
    }
    return false;
}

static bool find_fact(const Game *game, const GameState *state, Move move, Blunder *blunder) {
    GameState end;
    if (move_gives_win(game, state, move, state->side, &end)) {
        return false;
    }
    char triple[PHRASE_TEXT];
    Side opponent = side_other(state->side);
    blunder->win = winning_move(game, state, &end);
    if (blunder->win == NO_MOVE && !move_gives_win(game, state, move, opponent, &end)) {
        return false;
    }
    bool named = phrase_triple(game, &end, triple) != NULL;
    if (blunder->win != NO_MOVE) {
        snprintf(blunder->fact, BLUNDER_FACT, "misses %s%s", named ? "completing " : "",
                 named ? triple : "a win at once");
    } else {
        snprintf(blunder->fact, BLUNDER_FACT, "lets %c %s%s", side_letter(opponent),
                 named ? "complete " : "", named ? triple : "win at once");
    }
    return true;
}

bool blunder_find(const Game *game, const GameState *state, Move move, Blunder *blunder) {
    if (!find_fact(game, state, move, blunder)) {
        return false;
    }
    char played[PHRASE_TEXT];
    blunder->avoidable = has_safe_move(game, state);
    snprintf(blunder->text, BLUNDER_TEXT, "%c played %s, which %s.%s", side_letter(state->side),
             phrase_move(game, state, move, played), blunder->fact,
             blunder->avoidable ? "" : " No move could prevent a win.");
    return true;
}
