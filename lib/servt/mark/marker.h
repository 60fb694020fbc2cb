/* Marks the submissions, several at once: finds the agent of each, checks it, plays its matches
 * with the match runner, and writes its page. Whatever the output folder already holds is not done
 * again. */
#ifndef SERVT_MARK_MARKER_H
#define SERVT_MARK_MARKER_H

#include "servt/mark/marking.h"

/* Whether this run's shard has the submission at that index. */
bool marker_has(const Marking *marking, int index);

/* Goes on until the shard is done or a signal comes, with progress on a terminal. Needs
 * wait_stop_on_signals(). False on a fault of the machine, such as a full disk. */
bool marker_run(const Marking *marking, Error *error);

#endif
