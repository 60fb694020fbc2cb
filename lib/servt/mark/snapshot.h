/* The files of a submission that count: their digest, and a copy of them to build in. */
#ifndef SERVT_MARK_SNAPSHOT_H
#define SERVT_MARK_SNAPSHOT_H

#include "common/base/error.h"

#include <stdint.h>

enum { SNAPSHOT_MAX_ENTRIES = 5000, SNAPSHOT_MAX_DEPTH = 20 };

/* The caller sets the first three fields, and leaves the rest zero. */
typedef struct {
    const char *root;  /* the submission's real path, out of which no link is followed */
    int64_t max_bytes; /* in all; a file that is larger by itself is left out */
    bool keeps_built;  /* Programs and object files count too, since nothing will rebuild them. */

    uint64_t digest; /* of names and contents, so unpacking the same archive again keeps it */
    int64_t bytes;
    int entries;
    bool too_large;
    int left_out_count; /* links, devices and large files... */
    Error left_out;     /* ...and which was the first, and why */
} Snapshot;

/* Reads the folder `from`, and copies it to the new folder `to` unless that is NULL. */
bool snapshot_take(Snapshot *snapshot, const char *from, const char *to, Error *error);

#endif
