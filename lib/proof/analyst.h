/* The one interface through which solve, analyse and review question a game's search. */
#ifndef PROOF_ANALYST_H
#define PROOF_ANALYST_H

#include "base/meter.h"
#include "game/game.h"

enum { VERDICT_MAX_LINE = 96 };

/* For the side to move. */
typedef enum { VALUE_UNKNOWN, VALUE_LOSS, VALUE_DRAW, VALUE_WIN } Value;

typedef struct {
    Value proven;     /* never a guess */
    int score;        /* an estimate: 100 is about 60% to win, 400 about 85% */
    int depth;        /* of the last finished iteration, or 0 */
    int turns_to_end; /* of both sides, at most, for a proven win or loss; 0 if not known */
    uint64_t nodes;
    int line_length; /* at least 1 for a proven win or draw, and when `depth` is not 0 */
    Move line[VERDICT_MAX_LINE];
} Verdict;

/* The state is of an unfinished game, past its dealt moves. Tables are kept between calls. */
typedef struct Analyst Analyst;
struct Analyst {
    /* The exact value, or VALUE_UNKNOWN when the budget ends first. */
    Verdict (*solve)(Analyst *analyst, const GameState *state, const Budget *budget);
    /* Deepens to `depth`, or until the value is proven or the budget ends. */
    Verdict (*estimate)(Analyst *analyst, const GameState *state, int depth, const Budget *budget);
    void (*destroy)(Analyst *analyst);
};

#endif
