/* The independent check that X wins a position. checker.c is all that a sceptic has to read. */
#ifndef AGENT_BOOK_CHECKER_H
#define AGENT_BOOK_CHECKER_H

#include <stdbool.h>
#include <stdint.h>

/* Boards and cells count from 0, row by row. */
typedef struct {
    uint16_t marks[2][9]; /* X's and O's, by board, with bit N for cell N */
    int board;            /* the one to play in */
    int length;           /* of `digits` */
    char digits[84];      /* the game so far, as positions are written */
} CheckerGame;

/* Suggests a cell for X. It need not be right, or even legal. */
typedef int CheckerAdvice(void *context, const CheckerGame *game);

typedef struct {
    CheckerAdvice *advise;
    void *context;

    /* Results. */
    uint64_t games_won; /* grows with each check */
    CheckerGame game;   /* after a failure, the game that X did not win */
    const char *fault;  /* and why */
} Checker;

/* Plays the position, such as "551", and from there every legal move of O's against the advised
 * moves of X's. True only if X wins every one of those games. */
bool checker_x_wins(Checker *checker, const char *position);

#endif
