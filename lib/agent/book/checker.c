/* Shows that X wins a position by playing every game that O can choose, to its end.
 *
 * This file has its own copy of the rules and includes nothing else of the project. It has no
 * patterns, hashes, networks or search, and it remembers nothing from one game to the next. X's
 * moves are advice from outside. Bad advice can make a won position fail, but no advice can make a
 * position pass that X does not win.
 *
 * The rules: there are nine boards of nine cells. X and O take turns to mark an empty cell of the
 * board in play, and the number of that cell names the next board in play. Three in a row on any
 * one board wins. If the board in play has no empty cell, the game is a draw. */
#include "agent/book/checker.h"

enum { X, O };

/* Sets of cells, in octal: each digit is a row. */
static const unsigned ALL_CELLS = 0777;
static const unsigned LINES[8] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

static bool has_three_in_a_row(unsigned marks) {
    bool found = false;
    for (int i = 0; i < 8; i++) {
        found |= (marks & LINES[i]) == LINES[i];
    }
    return found;
}

/* The first digit of a game only names the first board. X makes the second. */
static int player_to_move(const CheckerGame *game) {
    return game->length % 2 == 1 ? X : O;
}

static unsigned taken_cells(const CheckerGame *game) {
    return game->marks[X][game->board] | game->marks[O][game->board];
}

static bool is_legal(const CheckerGame *game, int cell) {
    return cell >= 0 && cell < 9 && (taken_cells(game) & 1U << cell) == 0;
}

/* Makes a legal move, and returns whether it wins. */
static inline bool play(CheckerGame *game, int cell) {
    uint16_t *marks = &game->marks[player_to_move(game)][game->board];
    *marks |= 1U << cell;
    game->board = cell;
    game->digits[game->length++] = (char)('1' + cell);
    return has_three_in_a_row(*marks);
}

static void take_back(CheckerGame *game) {
    int cell = game->board;
    game->digits[--game->length] = '\0';
    game->board = game->digits[game->length - 1] - '1';
    game->marks[player_to_move(game)][game->board] &= ~(1U << cell);
}

static bool fail(Checker *checker, const char *fault) {
    checker->fault = fault;
    return false;
}

static bool x_wins(Checker *checker);

/* A failure takes nothing back, so that the game shows what went wrong. */
static bool x_wins_after(Checker *checker, int cell) {
    int player = player_to_move(&checker->game);
    bool is_over = play(&checker->game, cell);
    if (is_over && player == O) {
        return fail(checker, "O has won");
    }
    if (!is_over && !x_wins(checker)) {
        return false;
    }
    checker->games_won += is_over;
    take_back(&checker->game);
    return true;
}

/* Nobody has three in a row yet. X needs one move that wins, and must win after all of O's. */
static bool x_wins(Checker *checker) {
    const CheckerGame *game = &checker->game;
    if (taken_cells(game) == ALL_CELLS) {
        return fail(checker, "the game is drawn");
    }
    if (player_to_move(game) == X) {
        int cell = checker->advise(checker->context, game);
        return is_legal(game, cell) ? x_wins_after(checker, cell)
                                    : fail(checker, "the advice has no move for X");
    }
    for (int cell = 0; cell < 9; cell++) {
        if (is_legal(game, cell) && !x_wins_after(checker, cell)) {
            return false;
        }
    }
    return true;
}

bool checker_x_wins(Checker *checker, const char *position) {
    CheckerGame *game = &checker->game;
    *game = (CheckerGame){.board = position[0] - '1', .length = 1, .digits = {position[0]}};
    if (game->board < 0 || game->board >= 9) {
        return fail(checker, "there is no such board");
    }
    for (const char *digit = position + 1; *digit != '\0'; digit++) {
        int cell = *digit - '1';
        if (!is_legal(game, cell)) {
            return fail(checker, "the next move is illegal");
        }
        if (digit[1] == '\0') {
            return x_wins_after(checker, cell); /* The last move alone may end the game. */
        }
        if (play(game, cell)) {
            return fail(checker, "the game is over before the position is reached");
        }
    }
    return x_wins(checker);
}
