/* The levels that a person can choose to play against, in the terminal and in the browser. */
#ifndef COMMON_GAME_LEVELS_H
#define COMMON_GAME_LEVELS_H

/* In the terms of the agent's options. A limit of 0 is no limit. */
typedef struct {
    const char *name;
    const char *player; /* --player */
    int depth;          /* -d */
    int nodes;          /* --nodes, on one thread */
} Level;

enum { LEVEL_COUNT = 5 };

/* Weakest first. */
static const Level LEVELS[LEVEL_COUNT] = {
    {"beginner", "minimax", 1, 0}, {"easy", "minimax", 2, 0}, {"medium", "alphabeta", 5, 0},
    {"hard", "engine", 0, 10000},  {"full", "engine", 0, 0},
};

#endif
