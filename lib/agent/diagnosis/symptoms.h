/* What can be said of an entrant's search from counts alone, without acting a bug out. */
#ifndef AGENT_DIAGNOSIS_SYMPTOMS_H
#define AGENT_DIAGNOSIS_SYMPTOMS_H

#include "agent/diagnosis/remarks.h"
#include "agent/diagnosis/sight.h"

/* Each of these returns whether it added a remark, after which the next would be idle. */

/* Its search does not choose its moves at all: they are random... */
bool remark_on_chance(Remarks *remarks, const Evidence *evidence);

/* ...or nearly always the first that it tries, or the last. */
bool remark_on_rut(Remarks *remarks, const Evidence *evidence);

/* Whether it walks into a loss depends on the number of the winning cell. */
bool remark_on_move_as_score(Remarks *remarks, const Evidence *evidence);

/* It errs, and sends the opponent to the boards in which it would like to move itself. */
bool remark_on_own_boards(Remarks *remarks, const Evidence *evidence);

/* It seeks losses, or shuns wins. */
bool remark_on_wrong_sign(Remarks *remarks, const Evidence *evidence);

/* It walks into a loss whenever the opponent could help it to a win instead, and seldom otherwise.
 */
bool remark_on_false_hope(Remarks *remarks, const Evidence *evidence);

/* It prefers slow wins or quick losses, always or now and then. */
bool remark_on_delay(Remarks *remarks, const Evidence *evidence);

/* It prefers quiet moves that spoil its lines. */
bool remark_on_spoiled_lines(Remarks *remarks, const Evidence *evidence);

/* It errs within the depth that it is held to, for no reason that is known. */
bool remark_on_errors(Remarks *remarks, const Evidence *evidence);

/* For an agent that lets the opponent win at once: what its other moves show, and the few mistakes
 * that fit. */
const char *advice_on_replies(const Evidence *evidence);

#endif
