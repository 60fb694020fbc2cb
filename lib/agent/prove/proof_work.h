/* A proof's results so far, kept in a file that grows by a line for each. */
#ifndef AGENT_PROVE_PROOF_WORK_H
#define AGENT_PROVE_PROOF_WORK_H

#include "agent/book/book_file.h"
#include "common/base/logfile.h"
#include "common/base/textfile.h"

typedef struct {
    Book book;
    LogFile file;
    TextFile reader; /* stays open, for the sake of the lock */
    bool resumed;
} ProofWork;

/* Creates the file, or adds its entries to the book. A file that is in use or damaged is refused
 * and left as it was. */
bool proof_work_open(ProofWork *work, const char *path, Error *error);

bool proof_work_add(ProofWork *work, const BookEntry *entry, Error *error);

/* Leaves the book to the caller. */
bool proof_work_close(ProofWork *work, Error *error);

#endif
