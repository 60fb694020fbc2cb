/* The two shapes of network that can be trained, and the features that each sees in a position. */
#ifndef TRAIN_ARCHITECTURE_H
#define TRAIN_ARCHITECTURE_H

#include "agent/network/weights.h"

enum {
    ARCHITECTURE_MOST_ACTIVE = ENDGAME_MOST_INPUTS * FEATURES_MOST_ACTIVE,
    ARCHITECTURE_HEADER_BYTES = offsetof(Weights, rows)
};

typedef struct {
    size_t file_bytes;
    int feature_count;
    int sums;
    int layer_sets; /* one, or one for each board in play */
    /* Lists the features of the position's image, and returns their number. */
    int (*list_features)(const Board *board, int symmetry,
                         uint16_t features[ARCHITECTURE_MOST_ACTIVE]);
} Architecture;

/* As Weights, and as EndgameWeights. */
extern const Architecture ARCHITECTURE_WIDE, ARCHITECTURE_ENDGAME;

/* Call it before listing any features. */
void architecture_init(void);

#endif
