#include "train/checkpoint.h"

#include "common/base/wholefile.h"

#include <errno.h>
#include <string.h>

/* The pool is left out as far as it is empty. */
static size_t used_bytes(const Checkpoint *checkpoint) {
    size_t samples = (unsigned long long)checkpoint->added < POOL_SAMPLES
                         ? (size_t)checkpoint->added
                         : POOL_SAMPLES;
    return offsetof(Checkpoint, pool) + samples * sizeof(Sample);
}

bool checkpoint_resume(Checkpoint *checkpoint, const char *path, Error *error) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return errno == ENOENT || error_set(error, "cannot read %s: %s", path, strerror(errno));
    }
    char plan[CHECKPOINT_PLAN_TEXT];
    memcpy(plan, checkpoint->plan, sizeof plan);
    size_t bytes = fread(checkpoint, 1, sizeof *checkpoint, file);
    fclose(file);
    if (bytes != used_bytes(checkpoint)) {
        return error_set(error, "%s is damaged, or from another version: delete it", path);
    }
    return memcmp(plan, checkpoint->plan, sizeof plan) == 0 ||
           error_set(error, "%s holds a run with other options: repeat those, or delete it", path);
}

bool checkpoint_save(const Checkpoint *checkpoint, const char *path, Error *error) {
    WholeFile file;
    if (!wholefile_open(&file, path, error)) {
        return false;
    }
    fwrite(checkpoint, used_bytes(checkpoint), 1, file.stream);
    return wholefile_commit(&file, error);
}
