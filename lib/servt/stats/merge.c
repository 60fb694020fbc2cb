#include "servt/stats/merge.h"

#include "common/results/reader.h"

#include <stdio.h>
#include <string.h>

enum { VERSIONED_NAME = RESULTS_MAX_NAME + 32 };

/* Counts from 1, in the order of reading. Returns 0 when memory runs out. */
static int version_of(Merge *merge, const char *name, const char *program) {
    if (program[0] == '\0') {
        return 1;
    }
    uint64_t name_key = key_with_name(0, name);
    char hash[VERSIONED_NAME]; /* What follows a plus sign is only for resuming. */
    snprintf(hash, sizeof hash, "%.*s", (int)strcspn(program, "+"), program);
    uint64_t key = key_with_name(name_key, hash);
    uint64_t version = keymap_get(&merge->versions, key);
    if (version > 0) {
        return (int)version;
    }
    version = keymap_get(&merge->versions, name_key) + 1;
    if (version == 2) {
        error_warn("several versions of '%s' played these games, and each is rated apart", name);
        merge->has_later_versions = true;
    }
    bool kept = keymap_put(&merge->versions, name_key, version) &&
                keymap_put(&merge->versions, key, version);
    return kept ? (int)version : 0;
}

static bool tally_by_version(Merge *merge, ResultRow row, Error *error) {
    char names[2][VERSIONED_NAME];
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        int version = version_of(merge, row.names[side], row.programs[side]);
        if (version == 0) {
            return error_set(error, "out of memory");
        }
        if (version > 1) {
            snprintf(names[side], VERSIONED_NAME, "%s (version %d)", row.names[side], version);
            row.names[side] = names[side];
        }
    }
    if (strcmp(row.names[SIDE_X], row.names[SIDE_O]) == 0) {
        return error_set(error, "both players would be called '%s': rename one", row.names[SIDE_X]);
    }
    return tally_add(&merge->tally, &row, error) &&
           (merge->on_game == NULL || merge->on_game(merge->context, &row, error));
}

static bool merge_row(Merge *merge, const ResultRow *row, Error *error) {
    if (row->game > 0 && row->match[0] != '\0') {
        uint64_t key = key_with_game(key_with_name((uint64_t)row->game, row->match), row);
        if (keymap_get(&merge->seen, key) != 0) {
            merge->tally.duplicates++;
            return true;
        }
        if (!keymap_put(&merge->seen, key, 1)) {
            return error_set(error, "out of memory");
        }
    }
    return tally_by_version(merge, *row, error);
}

bool merge_file(Merge *merge, const char *path, Error *message) {
    ResultsReader *reader = results_open(path, message);
    if (reader == NULL) {
        return false;
    }
    const ResultRow *row;
    ResultsStatus status;
    while ((status = results_next(reader, &row, message)) == RESULTS_ROW) {
        if (!merge_row(merge, row, message)) {
            error_set(message, "%s, line %ld: %s", path, results_line(reader), message->text);
            break;
        }
    }
    results_close(reader);
    if (status == RESULTS_END) {
        message->text[0] = '\0';
    }
    return status == RESULTS_END || status == RESULTS_TORN;
}

void merge_free(Merge *merge) {
    tally_free(&merge->tally);
    keymap_free(&merge->seen);
    keymap_free(&merge->versions);
}
