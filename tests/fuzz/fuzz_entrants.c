/* Any file is read or refused, every name comes back from a results file unchanged, and trimming a
 * command leaves a part of it. */
#include "common/results/csv.h"
#include "input_file.h"
#include "servt/match/entrants.h"
#include "servt/process/shell.h"

#include <string.h>

static bool survives_csv(const char *name) {
    char text[1024] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    csv_write_text(out, name);
    fclose(out);
    CsvRecord record;
    csv_split(text, ',', &record);
    return record.count == 1 && *name != '\0' && strcmp(csv_unguard(record.fields[0]), name) == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Entrants entrants;
    Error error;
    entrants_read(&entrants, input_file(data, size), &error);
    for (int i = 0; i < entrants.count; i++) {
        char trimmed[SHELL_MAX_COMMAND + 1];
        shell_trim(entrants.list[i].command, trimmed);
        shell_check(trimmed, &error);
        if (!survives_csv(entrants.list[i].name) || !strstr(entrants.list[i].command, trimmed)) {
            abort();
        }
    }
    entrants_free(&entrants);
    return 0;
}
