/* The record of the end positions that the checker has passed. docs/book-formats.md gives its form.
 *
 * A line names a run of a strategy's end positions, with a hash of those positions and their moves.
 * So it counts for nothing once the book differs there, one record can serve any number of books,
 * and a line that is damaged only loses its work. Many runs can add to one record at once. */
#ifndef AGENT_VERIFY_RECORD_H
#define AGENT_VERIFY_RECORD_H

#include "agent/book/strategy.h"

#define RECORD_DEFAULT_PATH "nineboard.checked"

/* Flags are by entry of the book. */

/* Sets the flags of the strategies' end positions that the record covers. A missing file covers
 * none, and any other kind of file is refused. */
bool record_read(const char *path, const Book *book, const Strategy *strategies, int count,
                 bool *passed, Error *error);

/* Adds the strategy's end positions that have passed newly. */
bool record_add(const char *path, const Book *book, const Strategy *strategy, const bool *earlier,
                const bool *newly, Error *error);

#endif
