/* Tests whether an agent will survive the course's server: chooses the probes, and runs them.
 *
 *     Check check = {.launch = launch, .budget = CHECK_DEFAULT_BUDGET, .random = {seed}};
 *     if (launch_check(&launch, &error) && check_run(&check, &error)) { use check.findings }
 */
#ifndef SERVT_CHECK_CHECK_H
#define SERVT_CHECK_CHECK_H

#include "common/base/random.h"
#include "servt/check/findings.h"
#include "servt/process/launch.h"

#define CHECK_DEFAULT_BUDGET 20.0

/* The caller sets the first four fields, and leaves the rest zero. */
typedef struct {
    Launch launch;
    double budget; /* seconds to go on steering for rare positions */
    Random random;
    void (*show_progress)(int games); /* called before each start of the agent; may be NULL */

    Findings findings;
    int games;
    double longest_move;
    double least_left; /* on its clock, after any move */
    bool stuck; /* It hung or never connected, so that more probes would only mean more waiting. */
    Error starvation; /* Unless it is "", why a busy machine ended the check, as `interrupted`. */
} Check;

/* False if the machine failed; the agent's faults are findings. After wait_stop() it returns at
 * once with the findings so far. Several may run in threads, each with about 512 KB of stack. */
bool check_run(Check *check, Error *error);

/* The findings for a terminal, the worst first, and then the verdict. */
void check_write_report(const Check *check, FILE *out);

#endif
