/* The command under which submissions are built and run: our sandbox, or the teacher's --wrap. */
#ifndef SERVT_MARK_WRAP_H
#define SERVT_MARK_WRAP_H

#include "servt/mark/marking.h"

/* Sets `wrap` and `confinement`. `command` is the teacher's, or NULL. */
bool wrap_choose(Marking *marking, const char *command, bool no_sandbox, Error *error);

/* Once there is a scratch folder, tries the teacher's command. The sandbox, under whatever name,
 * gets the teacher's `python3` and its packages in sight, since NumPy is seldom in the system's. */
bool wrap_complete(Marking *marking, Error *error);

#endif
