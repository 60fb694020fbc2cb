/* Takes from another proof's file what can be used without believing it. */
#ifndef AGENT_PROVE_BORROW_H
#define AGENT_PROVE_BORROW_H

#include "agent/book/book.h"

/* Adds the file's `proven` and `split` entries, which count only once the whole strategy under them
 * is there, and those of its `end` entries that the record shows to have passed the checker. The
 * other ends, and every `fails`, are left for the prover to settle again. */
bool borrow_results(Book *book, const char *path, const char *record_path, Error *error);

#endif
