/* Whether a nine-board move is right, in sentences, from what `agent review` finds. */
#ifndef SERVT_CHECK_APPRAISAL_H
#define SERVT_CHECK_APPRAISAL_H

#include "common/game/position.h"

/* Reviews the move with an effort of `seconds`, and writes what is proven of the move, or else what
 * is estimated. Needs reference_locate_agent(). */
bool appraisal_write(FILE *out, const Position *position, Move move, double seconds, Error *error);

#endif
