/* Any file is read or refused, and a game that was read is read again once written. */
#include "common/results/reader.h"
#include "input_file.h"

#include <string.h>

/* Copies the games in a file to `out`, and counts them. */
static int copy_games(const char *path, FILE *out) {
    Error error;
    ResultsReader *reader = results_open(path, &error);
    if (reader == NULL) {
        return 0;
    }
    char header[RESULTS_HEADER_TEXT];
    fputs(results_header(header), out);
    int count = 0;
    for (const ResultRow *row; results_next(reader, &row, &error) == RESULTS_ROW; count++) {
        /* A match makes names and fingerprints that need no escapes; a note can be anything. */
        ResultRow copy = *row;
        copy.names[SIDE_X] = "one";
        copy.names[SIDE_O] = "two";
        copy.match = "m1";
        results_write_row(out, &copy);
    }
    results_close(reader);
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    int count = copy_games(input_file(data, size), out);
    fflush(out);
    if (copy_games(input_file(text, length), out) != count) {
        abort();
    }
    fclose(out);
    free(text);
    return 0;
}
