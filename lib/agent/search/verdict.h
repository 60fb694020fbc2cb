/* What a search of any game says about a position: a proven value, or an estimate. */
#ifndef AGENT_SEARCH_VERDICT_H
#define AGENT_SEARCH_VERDICT_H

#include "common/base/json.h"
#include "common/game/game.h"

enum { VERDICT_MAX_LINE = 96 };

/* For the side to move. */
typedef enum { VALUE_UNKNOWN, VALUE_LOSS, VALUE_DRAW, VALUE_WIN } Value;

typedef struct {
    Value proven;     /* never a guess */
    int score;        /* an estimate, on the scale of score.h */
    int depth;        /* of the last finished iteration, or 0 */
    int turns_to_end; /* of both sides, at most, for a proven win or loss; 0 if not known */
    uint64_t nodes;
    /* A proven win or draw has a line that keeps it, unless it was only inferred from another
     * position. An estimate always has one. */
    int line_length;
    Move line[VERDICT_MAX_LINE];
} Verdict;

enum { VERDICT_SUMMARY_TEXT = 24, VERDICT_LINE_TEXT = VERDICT_MAX_LINE * GAME_MOVE_TEXT };

/* "win", "draw", "loss" or "unknown". */
const char *verdict_value_name(Value value);

/* The verdict on a finished game, for its side to move. */
Verdict verdict_of_end(const GameState *end);

/* Turns the verdict on the position after `move` into one on the move, for the side that made it.
 * The line then starts with the move. */
Verdict verdict_on_move(const GameState *before, Move move, const GameState *after,
                        const Verdict *verdict);

/* The value of the position after a move that keeps `value`, for its side to move. */
Value verdict_value_after(const GameState *before, const GameState *after, Value value);

/* Whether a position's proof settles a move too: its best move, or any move if it is lost. */
bool verdict_proves_move(const Verdict *position, Move move);

/* Adds `news` of the same position. A proof outlasts any estimate, and keeps its score and, where
 * the two agree, its line. */
void verdict_learn(Verdict *known, const Verdict *news);

/* The points to expect, from 0 to 1. Only a proven result is 0 or 1. */
double verdict_expectation(const Verdict *verdict);

/* The score that stands for an expectation. */
int verdict_score_for(double expectation);

/* Whether `first` is to be preferred: quicker wins and slower losses too, and then the score. */
bool verdict_is_better(const Verdict *first, const Verdict *second);

/* "win in 7", "loss", "draw", or an estimate such as "+120". Returns `text`. */
char *verdict_summary(const Verdict *verdict, char text[VERDICT_SUMMARY_TEXT]);

/* The line's moves, separated by spaces. Returns `text`. */
char *verdict_line_text(const Game *game, const Verdict *verdict, char text[VERDICT_LINE_TEXT]);

/* A move as a JSON string, or null for NO_MOVE. */
void verdict_write_json_move(Json *json, const char *key, const Game *game, Move move);

/* The member "side". */
void verdict_write_json_side(Json *json, Side side);

/* Adds value, score, depth, turns_to_end and line to an open object. */
void verdict_write_json(Json *json, const Game *game, const Verdict *verdict);

#endif
