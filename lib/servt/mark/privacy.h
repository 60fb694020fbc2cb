/* Keeps the teacher's folders off what a student is sent. */
#ifndef SERVT_MARK_PRIVACY_H
#define SERVT_MARK_PRIVACY_H

#include "servt/mark/assessment.h"

/* An opponent without a name is called by its command, which may hold a path. This is its name
 * without that, and still unique. Returns `name`. */
char *privacy_opponent_name(const Assessment *assessment, int opponent,
                            char name[RESULTS_MAX_NAME + 1]);

/* Outside the sandbox, compilers and tracebacks print where the marking is done. Makes such paths
 * relative, in place. Fails when memory runs out. */
bool privacy_hide_paths(const Assessment *assessment, char *text, bool is_html);

#endif
