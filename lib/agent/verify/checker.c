#include "agent/verify/checker.h"

#define CHECKER_WITHOUT_MAIN
#include "agent/verify/standalone/checker.c" /* NOLINT(bugprone-suspicious-include) */

#include <pthread.h>

_Static_assert((int)KNOWN == (int)CHECKER_KNOWN, "the writer and the checker must agree");

static void forget(Checker *checker) {
    while (checker->known != NULL) {
        Position *position = *(Position **)checker->known;
        tdelete(position, &checker->known, compare);
        free(position);
    }
}

bool checker_passes(char *certificates, size_t size, const char *known, Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
    Checker checker = {.in = fmemopen(certificates, size, "r")};
    if (checker.in == NULL) {
        return error_set(error, "out of memory");
    }
    bool passes = true;
    for (; passes && *known != '\0'; known = strchr(known, '\n') + 1) {
        passes = set_up(&checker, known) && learn(&checker);
    }
    passes = passes && check_certificates(&checker, NULL);
    fclose(checker.in);
    forget(&checker);
    return passes || error_set(error, "after %s, %s", checker.game, checker.fault);
}
