/* The sources of samples. Each labels positions by searching with a network. */
#ifndef TRAIN_TEACHER_H
#define TRAIN_TEACHER_H

#include "agent/search/search.h"
#include "common/base/random.h"
#include "panel/panel.h"
#include "train/backprop.h"

enum { LESSON_MOST_SAMPLES = 4 * BOARD_SQUARES };

typedef struct {
    Searcher searcher; /* which evaluates with `network` */
    Network network;   /* the one being trained, or for the endgame guide the guide */
    Engine *engine;    /* with the evaluation's network, to play against the panel */
    Panel panel;
    uint64_t lesson_number;
} Teacher;

/* Plays one game or a few, and returns how many samples it wrote. */
typedef int Lesson(Teacher *teacher, Random *random, Sample samples[LESSON_MOST_SAMPLES]);

/* For the evaluation: who wins, and by which move. */
Lesson lesson_in_play;

/* The same from shallower searches, for a first draft of that network. */
Lesson lesson_in_draft;

/* For the solver's guide: who wins, how large the proof is, and which move makes it smallest. */
Lesson lesson_in_proof;

/* The same for the endgame guide, from small proofs alone. */
Lesson lesson_in_endgame;

/* For the opponent model: which move a fallible X plays, and whether it wins. */
Lesson lesson_in_errors;

/* A random first mark. */
Board lesson_opening(Random *random);

/* Turns logits into chances that add up to 1 over `moves`. */
void lesson_softmax(const float logits[GRID_CELLS], unsigned moves, float chances[GRID_CELLS]);

/* Draws one of `moves` with the softmax of the logits. */
int lesson_draw(const float logits[GRID_CELLS], unsigned moves, Random *random);

#endif
