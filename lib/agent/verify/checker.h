/* The stand-alone checker, standalone/checker.c, built into the agent. */
#ifndef AGENT_VERIFY_CHECKER_H
#define AGENT_VERIFY_CHECKER_H

#include "common/base/error.h"

#include <stddef.h>

/* A proof that is only this byte says that the position has passed before. */
enum { CHECKER_KNOWN = 255 };

/* Whether every one of the certificates passes. They may rest on the `known` games, which are
 * separated by newlines. The error says after which moves something is wrong. */
bool checker_passes(char *certificates, size_t size, const char *known, Error *error);

#endif
