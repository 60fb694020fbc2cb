/* All that a training run needs to go on, kept in a file beside its weights until it is finished.
 * The file is this program's memory as it is, so only the same build on the same machine reads it.
 */
#ifndef TRAIN_CHECKPOINT_H
#define TRAIN_CHECKPOINT_H

#include "common/base/error.h"
#include "train/model.h"

enum { ROUND_SAMPLES = 8192, POOL_SAMPLES = 128 * ROUND_SAMPLES, CHECKPOINT_PLAN_TEXT = 256 };

typedef struct {
    char plan[CHECKPOINT_PLAN_TEXT]; /* the options, which a run that resumes must share */
    int rounds_done;
    Random random;
    Model model;
    uint64_t lessons;
    long long added;           /* samples, in all rounds */
    Sample pool[POOL_SAMPLES]; /* the newest */
} Checkpoint;

/* Replaces the checkpoint with the file's, if there is a file. Fails if that has another plan. */
bool checkpoint_resume(Checkpoint *checkpoint, const char *path, Error *error);

bool checkpoint_save(const Checkpoint *checkpoint, const char *path, Error *error);

#endif
