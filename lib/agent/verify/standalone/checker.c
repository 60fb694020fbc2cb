/* Checks a proof that X wins Nine-Board Tic-Tac-Toe. This file is all that a sceptic has to read:
 * it has its own rules and symmetries, and uses no search, no hash and nothing else of the project.
 *
 *     cc -O2 -o checker checker.c
 *     ./checker [EARLIER_OUTPUT...] < CERTIFICATES
 *
 * The rules: there are nine boards of nine cells. X and O take turns to mark an empty cell of the
 * board in play, and the number of that cell names the next board in play. Three in a row on any
 * one board wins. If the board in play has no empty cell, the game is a draw. A game is written as
 * the first board and then each move's cell, from 1 to 9, and X moves first.
 *
 * A certificate claims that X wins a position with O to move. It is the game so far, a newline, and
 * a proof. A proof is one of these:
 *
 *   - The byte 255, if X is already known to win the position or a mirror image of it.
 *   - For each reply of O's after which X cannot win at once, in any order: a byte that holds the
 *     reply in its high half and X's answer in its low half, from 0 to 8, and then a proof of the
 *     position after those two moves.
 *
 * Each game that passes is printed, and is known from then on. So are the games in the files that
 * are named, which must be this program's own output. The last line says how many of the 81
 * openings are known. The exit status is 1 at the first fault. */
#ifndef _XOPEN_SOURCE     /* for getc_unlocked and tsearch */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */
#endif

#include <search.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PASSED "X wins after "

enum { X, O };
enum { ALL_CELLS = 511, KNOWN = 255, GAME_TEXT = 84 };

/* Sets of cells have bit N for cell N, which counts from 0, row by row. */
typedef struct {
    uint16_t marks[2][9]; /* by player and board */
    uint16_t board;       /* the one in play */
} Position;

typedef struct {
    FILE *in;
    Position position;
    char game[GAME_TEXT]; /* the moves that led there */
    int length;
    void *known;       /* the positions that X is known to win, as a tree of tsearch() */
    const char *fault; /* after a failure, what is wrong at `game` */
} Checker;

static uint16_t completing[512]; /* the cells that would give a set of marks three in a row */
static uint16_t mirrored[8][512];
static uint16_t mirrored_cell[8][9];

static void make_tables(void) {
    /* In octal, each digit is a row. */
    static const unsigned LINES[8] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    for (int cell = 0; cell < 9; cell++) {
        for (int i = 0; i < 8; i++) {
            /* The three bits of a symmetry flip the rows, flip the columns, and swap the two. */
            int row = i & 1 ? 2 - cell / 3 : cell / 3;
            int column = i & 2 ? 2 - cell % 3 : cell % 3;
            mirrored_cell[i][cell] = (uint16_t)(i & 4 ? 3 * column + row : 3 * row + column);
            for (unsigned marks = 0; marks <= ALL_CELLS; marks++) {
                mirrored[i][marks] |= (marks >> cell & 1) << mirrored_cell[i][cell];
                completing[marks] |= (((marks | 1U << cell) & LINES[i]) == LINES[i]) << cell;
            }
        }
    }
}

static unsigned empty_cells(const Position *position, int board) {
    return ALL_CELLS & ~(position->marks[X][board] | position->marks[O][board]);
}

static unsigned winning_cells(const Position *position, int player, int board) {
    return completing[position->marks[player][board]] & empty_cells(position, board);
}

static bool is_among(unsigned cells, int cell) {
    return cell >= 0 && cell < 9 && (cells >> cell & 1) != 0;
}

static bool fail(Checker *checker, const char *fault) {
    checker->game[checker->length] = '\0';
    checker->fault = fault;
    return false;
}

static void play(Checker *checker, int player, int board, int cell) {
    checker->position.marks[player][board] |= 1U << cell;
    checker->position.board = (uint16_t)cell;
    checker->game[checker->length++] = (char)('1' + cell);
}

/* Plays from the empty board to a position with O to move, in which nobody has won. */
static bool set_up(Checker *checker, const char *game) {
    Position *position = &checker->position;
    *position = (Position){.board = (uint16_t)(game[0] - '1')};
    checker->game[0] = game[0];
    checker->length = 1;
    if (position->board >= 9) {
        return fail(checker, "there is no such board");
    }
    int player = X;
    for (const char *digit = game + 1; *digit != '\n' && *digit != '\0'; digit++) {
        int board = position->board, cell = *digit - '1';
        if (!is_among(empty_cells(position, board) & ~winning_cells(position, player, board),
                      cell)) {
            return fail(checker, "the next move is illegal, or ends the game");
        }
        play(checker, player, board, cell);
        player = player == X ? O : X;
    }
    return player == O || fail(checker, "X is to move");
}

static int compare(const void *one, const void *other) {
    return memcmp(one, other, sizeof(Position));
}

/* The same one of its eight mirror images for each of them. */
static Position least_image(const Position *position) {
    Position least = *position;
    for (int i = 1; i < 8; i++) {
        Position image = {.board = mirrored_cell[i][position->board]};
        for (int board = 0; board < 9; board++) {
            image.marks[X][mirrored_cell[i][board]] = mirrored[i][position->marks[X][board]];
            image.marks[O][mirrored_cell[i][board]] = mirrored[i][position->marks[O][board]];
        }
        least = compare(&image, &least) < 0 ? image : least;
    }
    return least;
}

static bool is_known(const Checker *checker) {
    Position image = least_image(&checker->position);
    return tfind(&image, &checker->known, compare) != NULL;
}

static bool learn(Checker *checker) {
    Position *image = malloc(sizeof *image);
    if (image == NULL) {
        return fail(checker, "memory has run out");
    }
    *image = least_image(&checker->position);
    Position **kept = tsearch(image, &checker->known, compare);
    if (kept == NULL || *kept != image) {
        free(image);
    }
    return kept != NULL || fail(checker, "memory has run out");
}

/* `threats` is the set of boards in which X has a winning cell. This brings one up to date. */
static unsigned update(unsigned threats, const Position *position, int board) {
    return (threats & ~(1U << board)) | (unsigned)(winning_cells(position, X, board) != 0) << board;
}

/* Reads a proof, with O to move. A failure takes no move back, so that the game shows where. */
static bool x_wins(Checker *checker, unsigned threats) {
    Position *position = &checker->position;
    int board = position->board;
    unsigned empty = empty_cells(position, board), here = 1U << board;
    if (empty == 0 || winning_cells(position, O, board) != 0) {
        return fail(checker, empty == 0 ? "the game is drawn" : "O wins at once");
    }
    /* A reply that sends X to a threat loses, unless it has just taken that threat's only cell. */
    unsigned replies = empty & (~threats | (winning_cells(position, X, board) == here ? here : 0));
    while (replies != 0) {
        int byte = getc_unlocked(checker->in), reply = byte / 16, answer = byte % 16;
        if (byte == KNOWN) {
            return is_known(checker) || fail(checker, "X is not known to win");
        }
        if (byte == EOF || !is_among(replies, reply)) {
            return fail(checker, "a reply of O's is not answered");
        }
        replies &= ~(1U << reply);
        play(checker, O, board, reply);
        if (!is_among(empty_cells(position, reply), answer)) {
            return fail(checker, "X's answer is illegal");
        }
        play(checker, X, reply, answer);
        if (!x_wins(checker, update(update(threats, position, board), position, reply))) {
            return false;
        }
        position->marks[X][reply] &= ~(1U << answer);
        position->marks[O][board] &= ~(1U << reply);
        position->board = (uint16_t)board;
        checker->length -= 2;
    }
    return true;
}

/* Checks every certificate in the input. Prints the games that pass, unless `out` is NULL. */
static bool check_certificates(Checker *checker, FILE *out) {
    for (char game[GAME_TEXT]; fgets(game, sizeof game, checker->in) != NULL;) {
        if (!set_up(checker, game)) {
            return false;
        }
        unsigned threats = 0;
        for (int board = 0; board < 9; board++) {
            threats = update(threats, &checker->position, board);
        }
        if (!x_wins(checker, threats) || !learn(checker)) {
            return false;
        }
        if (out != NULL) {
            fprintf(out, PASSED "%.*s\n", checker->length, checker->game);
            fflush(out);
        }
    }
    return true;
}

#ifndef CHECKER_WITHOUT_MAIN
/* A line without its newline may have been cut short, and then names another position. */
static bool learn_earlier_output(Checker *checker, const char *path) {
    FILE *file = fopen(path, "r");
    bool well = file != NULL || fail(checker, "a file cannot be read");
    for (char line[sizeof PASSED + GAME_TEXT]; well && fgets(line, sizeof line, file) != NULL;) {
        bool is_game = strncmp(line, PASSED, strlen(PASSED)) == 0 && strchr(line, '\n') != NULL;
        well = !is_game || (set_up(checker, line + strlen(PASSED)) && learn(checker));
    }
    return (file == NULL || fclose(file) == 0) && well;
}

int main(int count, char **arguments) {
    static Checker checker;
    checker.in = stdin;
    make_tables();
    bool well = true;
    for (int i = 1; i < count && well; i++) {
        well = learn_earlier_output(&checker, arguments[i]);
    }
    if (!well || !check_certificates(&checker, stdout)) {
        fprintf(stderr, "checker: after '%s', %s\n", checker.game, checker.fault);
        return 1;
    }
    int openings = 0;
    for (int square = 0; square < 81; square++) {
        char opening[] = {(char)('1' + square / 9), (char)('1' + square % 9), '\0'};
        openings += set_up(&checker, opening) && is_known(&checker);
    }
    printf("X wins %d of the 81 openings\n", openings);
    return fflush(stdout) != 0;
}
#endif
