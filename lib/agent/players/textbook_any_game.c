#include "agent/players/textbook.h"

enum { INFINITE = TEXTBOOK_WIN + 1 };

typedef struct {
    const Game *game;
    bool prunes;
    Move best_move;
    Meter *meter;
} Search;

static int negamax(Search *search, const GameState *state, int depth, int ply, int alpha, int beta);

static int score_move(Search *search, const GameState *state, Move move, int depth, int ply,
                      int alpha, int beta) {
    GameState child = *state;
    search->game->play(&child, move);
    if (child.outcome == OUTCOME_DRAW) {
        return 0;
    }
    if (child.outcome != OUTCOME_NONE) {
        int win = TEXTBOOK_WIN - (ply + 1);
        return child.outcome == outcome_win_for(state->side) ? win : -win;
    }
    return child.side == state->side ? negamax(search, &child, depth - 1, ply + 1, alpha, beta)
                                     : -negamax(search, &child, depth - 1, ply + 1, -beta, -alpha);
}

static int negamax(Search *search, const GameState *state, int depth, int ply, int alpha,
                   int beta) {
    if (!meter_count(search->meter) || depth == 0) {
        return search->game->evaluate(state);
    }
    Move moves[GAME_MAX_MOVES];
    int count = search->game->legal_moves(state, moves);
    int best = -INFINITE;
    for (int i = 0; i < count && !(search->prunes && best >= beta); i++) {
        int score = score_move(search, state, moves[i], depth, ply, alpha, beta);
        if (score > best) {
            best = score;
            alpha = score > alpha ? score : alpha;
            search->best_move = ply == 0 ? moves[i] : search->best_move;
        }
    }
    return best;
}

TextbookResult textbook_any_game(const Game *game, const GameState *state, TextbookMethod method,
                                 int depth, Meter *meter) {
    Search search = {game, method == TEXTBOOK_ALPHABETA, NO_MOVE, meter};
    int score = negamax(&search, state, depth, 0, -INFINITE, INFINITE);
    return (TextbookResult){search.best_move, score};
}
