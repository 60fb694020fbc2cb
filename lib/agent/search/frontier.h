/* The last two moves of a line, under the line count alone.
 *
 * Nearly all nodes are here, and scoring a move costs less than playing it, sorting it or asking
 * the table. So the frontier does none of those that it can avoid. */
#ifndef AGENT_SEARCH_FRONTIER_H
#define AGENT_SEARCH_FRONTIER_H

#include "agent/search/search.h"

enum { FRONTIER_DEPTH = 2 * ONE_PLY };

/* As `search_node`, for a position with several safe moves and a depth of 1 to FRONTIER_DEPTH. */
int frontier_search(Searcher *searcher, const Node *node, int alpha, int beta, int depth, int ply);

#endif
