/* Moves and mistakes in words, for `review` and `mistakes`. Any game. */
#ifndef AGENT_ANALYSIS_EXPLANATION_H
#define AGENT_ANALYSIS_EXPLANATION_H

#include "agent/search/verdict.h"
#include "common/game/blunder.h"

enum { EXPLANATION_SENTENCE = 320, EXPLANATION_MAX_SENTENCES = 4 };

typedef struct {
    char fact[BLUNDER_FACT]; /* "lets O complete 3-5-7 in board 1", or "" */
    int count;
    int better; /* the index of the sentence that names the better move, if one does */
    char sentences[EXPLANATION_MAX_SENTENCES][EXPLANATION_SENTENCE];
} Explanation;

/* Says what is wrong with one move and right with another. Both verdicts are for the mover, and
 * their lines start with the move. `better` is NULL if no better move is known. */
void explain_mistake(Explanation *explanation, const Game *game, const GameState *state,
                     const Verdict *played, const Verdict *better);

/* The board with the sentences under it. */
void explanation_write_text(FILE *out, const Explanation *explanation, const Game *game,
                            const GameState *state);

void explanation_write_json(Json *json, const char *key, const Explanation *explanation);

/* Writes a paragraph, broken at spaces to fit a narrow terminal. */
void explanation_write_wrapped(FILE *out, const char *text);

#endif
