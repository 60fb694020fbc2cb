/* Certificates for the book's part of the tree, from its end positions back to its openings. */
#ifndef AGENT_VERIFY_BOOK_PROOF_H
#define AGENT_VERIFY_BOOK_PROOF_H

#include "agent/book/strategy.h"

#include <stdio.h>

/* Writes one for each split, the latest first, and last the root's. They rest on the end positions.
 */
void book_proof_write(const Book *book, const Strategy *strategy, FILE *out);

/* Has the checker read them, and take the end positions as known. */
bool book_proof_check(const Book *book, const Strategy *strategy, Error *error);

#endif
