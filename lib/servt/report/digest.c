#include "servt/report/digest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Copies the value of the next member of this name, which is a number, a word or a move. */
static bool copy_member(FILE *out, const char *json, const char *quoted_name) {
    const char *value = strstr(json, quoted_name);
    if (value == NULL) {
        return false;
    }
    value += strlen(quoted_name);
    value += strspn(value, ": ");
    fprintf(out, "%.*s,", (int)strcspn(value, ",}"), value);
    return true;
}

static bool write_digest(FILE *out, const char *json) {
    static const char *const MEMBERS[] = {"\"index\"", "\"x_expectation\"", "\"proven\"",
                                          "\"mistake\"", "\"better\""};
    fputc('[', out);
    bool whole = copy_member(out, json, "\"losing_index\"");
    for (; whole && (json = strstr(json, MEMBERS[0])) != NULL; json++) {
        for (size_t i = 0; whole && i < sizeof MEMBERS / sizeof *MEMBERS; i++) {
            whole = copy_member(out, json, MEMBERS[i]);
        }
    }
    fputs("null]", out);
    return whole;
}

char *digest_review(const char *json, Error *error) {
    char *digest = NULL;
    size_t size;
    FILE *out = open_memstream(&digest, &size);
    bool understood = out != NULL && write_digest(out, json);
    bool stored = out != NULL && fclose(out) == 0;
    if (understood && stored) {
        return digest;
    }
    free(digest);
    error_set(error, stored ? "the agent printed something other than a review" : "out of memory");
    return NULL;
}
