/* Players known by name, all played by the agent that came with this servt: the reference players
 * `random`, `minimax[:DEPTH]`, `alphabeta[:DEPTH]`, `mcts[:PLAYOUTS]` and `rung:DEPTH`, and the
 * levels `beginner`, `easy`, `medium`, `hard` and `full`. */
#ifndef SERVT_PROCESS_REFERENCE_H
#define SERVT_PROCESS_REFERENCE_H

#include "common/base/error.h"

enum { REFERENCE_OPTIONS_TEXT = 80 };

/* Looks for `nineboard-agent` or `agent` beside this program, given its argv[0]. Call it once,
 * before launching anything by name. */
void reference_locate_agent(const char *program_path);

/* That agent's absolute path, or NULL and an error that says where it should be. */
const char *reference_agent_path(Error *error);

/* Whether the text is one of the names, alone or before a colon. */
bool reference_is_name(const char *text);

/* Whether a name is that of a level which the engine plays. */
bool reference_is_engine(const char *name);

/* The agent's options for a name. Fails on a bad number after the colon. */
bool reference_options(const char *name, char options[REFERENCE_OPTIONS_TEXT], Error *error);

#endif
