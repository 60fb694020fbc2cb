/* Joins games, which come in any order, into pairs, and tells a new pair from an exact repeat.
 *
 * Two games pair when they share the match, the pair number and the opening, with the colours
 * swapped. It keeps one hash for each distinct pair and each game that lacks its partner.
 * A zeroed Pairing is empty. */
#ifndef SERVT_STATS_PAIRING_H
#define SERVT_STATS_PAIRING_H

#include "common/results/row.h"
#include "servt/stats/keymap.h"

typedef struct {
    KeyMap waiting;
    KeyMap seen;
    long pairs;   /* complete, repeats included */
    long repeats; /* pairs whose players, moves and results are those of an earlier pair */
} Pairing;

typedef struct {
    bool complete; /* false while the game waits for its partner */
    bool repeat;
    int half_points; /* what the game's X took from the pair, 0 to 4 */
} Pair;

/* Says in `pair` what the game completes. False when memory runs out. */
bool pairing_add(Pairing *pairing, const ResultRow *row, Pair *pair);

void pairing_free(Pairing *pairing);

static inline int half_points_of_x(Outcome outcome) {
    return outcome == OUTCOME_X_WINS ? 2 : outcome == OUTCOME_DRAW;
}

/* Fold the first moves, or a whole game's players, moves and result, into a key. */
uint64_t key_with_moves(uint64_t key, const Position *position, int length);
uint64_t key_with_game(uint64_t key, const ResultRow *row);

#endif
