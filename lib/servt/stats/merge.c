#include "servt/stats/merge.h"

#include "common/results/reader.h"

static bool merge_row(Merge *merge, const ResultRow *row, Error *error) {
    if (row->game > 0 && row->match[0] != '\0') {
        uint64_t key = key_with_game(key_with_text((uint64_t)row->game, row->match), row);
        if (keymap_get(&merge->seen, key) != 0) {
            merge->tally.duplicates++;
            return true;
        }
        if (!keymap_put(&merge->seen, key, 1)) {
            return error_set(error, "out of memory");
        }
    }
    return tally_add(&merge->tally, row, error) &&
           (merge->on_game == NULL || merge->on_game(merge->context, row, error));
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
}
