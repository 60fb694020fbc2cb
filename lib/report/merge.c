#include "report/merge.h"

#include "base/text.h"
#include "results/reader.h"

#include <string.h>

static bool merge_row(Merge *merge, const ResultRow *row, Error *error) {
    if (merge->drops_duplicates && row->game > 0 && row->match[0] != '\0') {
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
           (merge->visit == NULL || merge->visit(merge->context, row, error));
}

static void warn(const char *warning) {
    char shown[4 * sizeof(Error)];
    fprintf(stderr, "warning: %s\n", text_escape(shown, sizeof shown, warning, strlen(warning)));
}

bool merge_file(Merge *merge, const char *path, Error *error) {
    ResultsReader *reader = results_open(path, error);
    if (reader == NULL) {
        return false;
    }
    const ResultRow *row;
    ResultsStatus status;
    while ((status = results_next(reader, &row, error)) == RESULTS_ROW) {
        if (!merge_row(merge, row, error)) {
            error_set(error, "%s, line %ld: %s", path, results_line(reader), error->text);
            break;
        }
    }
    results_close(reader);
    if (status == RESULTS_TORN) {
        warn(error->text);
    }
    return status == RESULTS_END || status == RESULTS_TORN;
}

void merge_free(Merge *merge) {
    tally_free(&merge->tally);
    keymap_free(&merge->seen);
}
