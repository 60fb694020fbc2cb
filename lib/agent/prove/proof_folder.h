/* A folder of proofs, with one packed file for each opening: OPENING.work while it is open, and
 * OPENING.book, the strategy alone, once it is proven. Both record what the opening has cost.
 *
 * A file is only ever replaced whole, so it can be copied or committed at any moment, and a run
 * that is killed loses no more than its work since the last checkpoint. */
#ifndef AGENT_PROVE_PROOF_FOLDER_H
#define AGENT_PROVE_PROOF_FOLDER_H

#include "agent/book/pack.h"

#include <limits.h>

typedef struct {
    const char *path;
    int descriptor; /* holds the lock */

    /* Of the opening in hand. */
    BookPosition opening;
    Book book;
    bool finished;  /* it has a .book file */
    ProofCost cost; /* of all runs, as last saved */

    /* Private. */
    char work_path[PATH_MAX], book_path[PATH_MAX];
    ProofCost earlier_cost;
    double cpu_at_start, started_at, saved_at;
} ProofFolder;

/* Creates the folder if need be. Fails if another run is using it. */
bool proof_folder_open(ProofFolder *folder, const char *path, Error *error);
void proof_folder_close(ProofFolder *folder);

/* Takes an opening in hand, with whatever the folder has of it, and starts to count its cost. */
bool proof_folder_take(ProofFolder *folder, const BookPosition *opening, Error *error);

/* Checkpoints come often in a young run, and once a minute later. */
bool proof_folder_checkpoint_is_due(const ProofFolder *folder);

/* Saves every result, or the strategy in their place if that is whole. `nodes` are this run's. */
bool proof_folder_save(ProofFolder *folder, uint64_t nodes, Error *error);

#endif
