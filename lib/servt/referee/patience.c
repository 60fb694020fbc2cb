#include "servt/referee/patience.h"

/* An agent may sleep, or think on another machine, so it is given several times its longest move.
 */
#define LEAST_SECONDS 4.0
#define LONGEST_MOVES 3.0

bool patience_runs_out(void *record, const Position *position, double waited, double idle_seconds) {
    const int64_t *microseconds = ((const GameRecord *)record)->microseconds;
    double patience = LEAST_SECONDS;
    for (int i = 0; i < position->length; i++) {
        patience = fmax(patience, LONGEST_MOVES * (double)microseconds[i] / 1e6);
    }
    Move moves[GAME_MAX_MOVES];
    bool is_forced = position->game->legal_moves(&position->state, moves) == 1;
    return (is_forced ? waited : idle_seconds) > patience;
}
