#include "servt/check/forfeit_cause.h"

#include "common/results/row.h"
#include "servt/process/answer.h"
#include "servt/process/consult.h"
#include "servt/process/reference.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool write_results(int descriptor, const GameRecord *record) {
    FILE *file = fdopen(descriptor, "w");
    if (file == NULL) {
        close(descriptor);
        return false;
    }
    ResultRow row = {.names = {"x", "o"},
                     .outcome = record->outcome,
                     .cause = record->cause,
                     .position = &record->position,
                     .match = "",
                     .opening_length = record->opening_length,
                     .note = ""};
    char header[RESULTS_HEADER_TEXT];
    fputs(results_header(header), file);
    results_write_row(file, &row);
    return fclose(file) == 0;
}

/* The JSON of the loser's diagnosis, to be freed, or NULL. */
static char *diagnose_loser(const GameRecord *record) {
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/servt-XXXXXX", folder != NULL ? folder : "/tmp");
    int descriptor = mkstemp(path);
    if (descriptor < 0) {
        return NULL;
    }
    const char *loser = record_loser(record) == SIDE_X ? "x" : "o";
    Error ignored;
    const char *words[] = {
        reference_agent_path(&ignored), "mistakes", "--json", "--", path, loser, NULL};
    bool can_ask = write_results(descriptor, record) && words[0] != NULL;
    char *diagnosis = can_ask ? consult_agent(words, "a diagnosis", &ignored) : NULL;
    unlink(path);
    return diagnosis;
}

bool forfeit_cause_find(const GameRecord *record, Error *cause) {
    char *diagnosis = diagnose_loser(record);
    bool found = false;
    for (const char *finding = answer_first(answer_member(diagnosis, "findings")); finding != NULL;
         finding = answer_next(finding)) {
        char text[ANSWER_TEXT];
        answer_text(answer_member(finding, "kind"), text);
        if (strcmp(text, "no_move") == 0 || strcmp(text, "cell") == 0) {
            error_set(cause, "%s", answer_text(answer_member(finding, "text"), text));
            found = true;
        }
    }
    free(diagnosis);
    return found;
}
