#include "agent/players/textbook.h"

enum { EMPTY = 2, INFINITE = TEXTBOOK_WIN + 1 };

static const int LINES[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

typedef struct {
    int cells[9][9]; /* by board and cell: a side, or EMPTY */
    bool prunes;
    Move best_move;
    Meter *meter;
} ArraySearch;

static bool has_line(const int cells[9], int side) {
    for (int i = 0; i < 8; i++) {
        const int *line = LINES[i];
        if (cells[line[0]] == side && cells[line[1]] == side && cells[line[2]] == side) {
            return true;
        }
    }
    return false;
}

static bool is_full(const int cells[9]) {
    for (int cell = 0; cell < 9; cell++) {
        if (cells[cell] == EMPTY) {
            return false;
        }
    }
    return true;
}

/* 3 for each open two and 1 for each open one, less the same for the opponent. */
static int line_count(const ArraySearch *search, int side) {
    static const int WORTH[4][4] = {{0, -1, -3}, {1}, {3}}; /* by own and other marks */
    int score = 0;
    for (int board = 0; board < 9; board++) {
        const int *cells = search->cells[board];
        for (int i = 0; i < 8; i++) {
            int a = cells[LINES[i][0]], b = cells[LINES[i][1]], c = cells[LINES[i][2]];
            int own = (a == side) + (b == side) + (c == side);
            int other = (a == !side) + (b == !side) + (c == !side);
            score += WORTH[own][other];
        }
    }
    return score;
}

static int negamax_on_arrays(ArraySearch *search, int side, int board, int depth, int ply,
                             int alpha, int beta) {
    if (!meter_count(search->meter) || is_full(search->cells[board])) {
        return 0;
    }
    if (depth == 0) {
        return line_count(search, side);
    }
    int *cells = search->cells[board];
    int best = -INFINITE;
    for (int cell = 0; cell < 9 && !(search->prunes && best >= beta); cell++) {
        if (cells[cell] != EMPTY) {
            continue;
        }
        cells[cell] = side;
        int score = has_line(cells, side) ? TEXTBOOK_WIN - (ply + 1)
                                          : -negamax_on_arrays(search, !side, cell, depth - 1,
                                                               ply + 1, -beta, -alpha);
        cells[cell] = EMPTY;
        if (score > best) {
            best = score;
            alpha = score > alpha ? score : alpha;
            search->best_move = ply == 0 ? (Move)cell : search->best_move;
        }
    }
    return best;
}

TextbookResult textbook_nineboard(const Game *game, const GameState *state, TextbookMethod method,
                                  int depth, Meter *meter) {
    (void)game;
    ArraySearch search = {
        .prunes = method == TEXTBOOK_ALPHABETA, .best_move = NO_MOVE, .meter = meter};
    for (int board = 0; board < 9; board++) {
        for (int cell = 0; cell < 9; cell++) {
            bool x = state->marks[SIDE_X][board] >> cell & 1;
            bool o = state->marks[SIDE_O][board] >> cell & 1;
            search.cells[board][cell] = x ? SIDE_X : o ? SIDE_O : EMPTY;
        }
    }
    int score =
        negamax_on_arrays(&search, state->side, state->focus, depth, 0, -INFINITE, INFINITE);
    return (TextbookResult){search.best_move, score};
}

typedef struct {
    const Game *game;
    bool prunes;
    Move best_move;
    Meter *meter;
} GenericSearch;

static int negamax(GenericSearch *search, const GameState *state, int depth, int ply, int alpha,
                   int beta);

static int score_move(GenericSearch *search, const GameState *state, Move move, int depth, int ply,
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

static int negamax(GenericSearch *search, const GameState *state, int depth, int ply, int alpha,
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
    GenericSearch search = {game, method == TEXTBOOK_ALPHABETA, NO_MOVE, meter};
    int score = negamax(&search, state, depth, 0, -INFINITE, INFINITE);
    return (TextbookResult){search.best_move, score};
}
