#include "servt/referee/starvation.h"

/* No machine is quite quiet. An agent that is too slow runs out by a little at some move, and must
 * not be excused by the crumbs of the whole game. */
#define NOTICEABLE_SHARE 0.1

#define SPOILING_SHARE 0.5
#define LEAST_SPOILING_SECONDS 1.0

double starvation_excuse(Thinking earlier, Thinking move) {
    double withheld = earlier.withheld + move.withheld;
    return withheld >= NOTICEABLE_SHARE * (earlier.taken + move.taken) ? withheld : move.withheld;
}

/* An agent that leaves nearly all of its clock unused does not think by it. */
bool starvation_spoils_play(Thinking game, double clock_seconds) {
    return game.withheld > SPOILING_SHARE * game.taken &&
           game.withheld > NOTICEABLE_SHARE * clock_seconds &&
           game.withheld > LEAST_SPOILING_SECONDS;
}
