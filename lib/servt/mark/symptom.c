#include "servt/mark/symptom.h"

#include "common/base/memory.h"
#include "servt/mark/folder.h"
#include "servt/mark/pattern.h"
#include "servt/process/output_log.h"
#include "servt/process/stderr_digest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>

/* The pattern's second group names what is absent. */
typedef struct {
    const char *pattern, *kind;
} Sign;

static const Sign BUILD_SIGNS[] = {
    {"(fatal error: )'?([^ :']+)[^\n]*\n[^\n]*include *<", "the header "},
    {"(cannot find|not found for) -l([[:alnum:]_.+-]+)", "the library "},
    {"(error: package) ((org|com|javafx|javax)\\.[[:alnum:]_.]+) does not exist", "the package "},
    {"(: )([^ :/]+): (No such file or directory|([Cc]ommand )?not found)\n[^\n]*Error 127", ""},
    {NULL, NULL},
};

static const Sign AGENT_SIGNS[] = {
    {"(Error: No module named) '?([[:alnum:]_.]+)", "the Python module "},
    {"(error while loading shared libraries:) ([^ :]+)", "the library "},
    {"(source_sink) `(library\\([^)]*\\))' does not exist", "the Prolog "},
    {NULL, NULL},
};

static bool find_sign(const Sign *signs, const char *text, Error *note) {
    for (Captures found; signs->pattern != NULL; signs++) {
        if (pattern_matches(signs->pattern, text, &found)) {
            error_set(note, "%s%s is not installed", signs->kind, found.groups[2]);
            return true;
        }
    }
    return false;
}

bool symptom_of_lack_in_build(const char *output, Error *note) {
    return find_sign(BUILD_SIGNS, output, note);
}

bool symptom_of_lack_in_agent(const char *output, Error *note) {
    return find_sign(AGENT_SIGNS, output, note);
}

bool symptom_of_lack_in_forfeit(Cause cause, const char *forfeit_note, Error *note) {
    if (cause != CAUSE_DISCONNECT && cause != CAUSE_NEVER_CONNECTED) {
        return false;
    }
    ForfeitNote parts = digest_split_note(forfeit_note);
    return symptom_of_lack_in_agent(parts.error[0] != '\0' ? parts.error : forfeit_note, note);
}

bool symptom_of_full_disk(const char *text) {
    return pattern_matches("No space left on device|Dis[ck] quota exceeded", text, NULL);
}

/* On a disk that is quite full, even the log is lost. */
bool symptom_of_hindrance(const Job *job, JobOutcome outcome, Error *note) {
    if (outcome == JOB_STARVED) {
        error_set(note, "other work on this machine kept it from a CPU");
        return true;
    }
    char output[3 * OUTPUT_LOG_PART_BYTES];
    path_read_start(job->log_path, output, sizeof output);
    struct statvfs disk;
    bool has_no_room = statvfs(job->folder, &disk) == 0 && disk.f_blocks > 0 &&
                       (double)disk.f_bavail * (double)disk.f_frsize < MEGABYTE;
    error_set(note, "the disk is full");
    return has_no_room || symptom_of_full_disk(output);
}

bool symptom_of_lower_limit(const char *note, const char *verb, double seconds) {
    char words[64];
    snprintf(words, sizeof words, "did not %s within ", verb);
    const char *found = strstr(note, words);
    char limit[32]; /* rounded as the note would have it */
    snprintf(limit, sizeof limit, "%g", seconds);
    return found != NULL && found < note + strcspn(note, ":;") &&
           strtod(found + strlen(words), NULL) < strtod(limit, NULL);
}
