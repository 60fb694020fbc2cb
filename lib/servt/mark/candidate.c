#include "servt/mark/candidate.h"

#include "servt/mark/folder.h"
#include "servt/mark/symptom.h"
#include "servt/stats/keymap.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char BUILD_RECORD[] = "build.txt";

static const char *const MANNER_WORDS[MANNER_UNTRIED] = {
    [MANNER_REAL] = "real",     [MANNER_STARTER] = "starter", [MANNER_FIRST_CELL] = "first_cell",
    [MANNER_BROKEN] = "broken", [MANNER_SILENT] = "silent",
};

static bool read_files(Candidate *candidate, const Marking *marking, const char *root,
                       const Candidate *like) {
    Snapshot *snapshot = &candidate->snapshot;
    *snapshot = (Snapshot){.root = root,
                           .max_bytes = marking_max_bytes(marking),
                           .keeps_built = candidate->recipe.build[0] == '\0'};
    if (like != NULL && like->work[0] != '\0' &&
        like->snapshot.keeps_built == snapshot->keeps_built &&
        strcmp(like->recipe.folder, candidate->recipe.folder) == 0) {
        *snapshot = like->snapshot;
        return true;
    }
    return snapshot_take(snapshot, candidate->recipe.folder, NULL, &candidate->note);
}

void candidate_open(Candidate *candidate, const Marking *marking, const Submission *submission,
                    const char *root, const Candidate *like) {
    candidate->manner = MANNER_UNTRIED;
    candidate->command = launch_wrapped(marking->wrap, candidate->recipe.command);
    error_set(&candidate->note, "out of memory");
    if (candidate->command == NULL || !read_files(candidate, marking, root, like)) {
        candidate->is_held = !candidate->snapshot.too_large;
        candidate->status = candidate->is_held ? STATUS_UNREADABLE : STATUS_TOO_LARGE;
        return;
    }
    uint64_t version = key_with_text(candidate->snapshot.digest, candidate->recipe.build);
    char parent[PATH_MAX];
    path_format(candidate->work, "%s/%016" PRIx64, marking_work(marking, submission, parent),
                key_with_text(version, candidate->command));
    path_format(candidate->copy, "%s/copy", candidate->work);
    candidate_load(candidate, marking);
}

static char *trial_path(const Candidate *candidate, char path[PATH_MAX]) {
    return path_format(path, "%s/trial.txt", candidate->work);
}

static Manner load_manner(const Candidate *candidate, const Marking *marking) {
    char path[PATH_MAX];
    Error note;
    int found =
        status_read_record(trial_path(candidate, path), MANNER_WORDS, MANNER_UNTRIED, &note);
    return found < 0 || symptom_of_lower_limit(note.text, "connect", marking->connect_seconds)
               ? MANNER_UNTRIED
               : (Manner)found;
}

void candidate_load(Candidate *candidate, const Marking *marking) {
    if (candidate->work[0] == '\0') {
        return;
    }
    Error *note = &candidate->note;
    status_load(candidate->work, BUILD_RECORD, &candidate->status, note);
    candidate->is_built = candidate->status == STATUS_OK && path_exists(candidate->copy);
    if (candidate->status == STATUS_OK
            ? !candidate->is_built
            : symptom_of_lower_limit(note->text, "end", marking->build_seconds) ||
                  symptom_of_full_disk(note->text)) {
        candidate->status = STATUS_UNFINISHED;
    }
    if (candidate->status == STATUS_UNFINISHED) {
        *note = (Error){""};
    }
    candidate->manner = load_manner(candidate, marking);
    Status hold;
    Error reason;
    candidate->is_held = status_load_hold(candidate->work, &hold, &reason);
    if (candidate->is_held) {
        candidate->status = hold;
        *note = reason;
    }
}

void candidate_close(Candidate *candidate) {
    free(candidate->command);
}

Need candidate_need(const Candidate *candidate) {
    char plan[PATH_MAX];
    if (candidate->is_held || candidate->status == STATUS_TOO_LARGE ||
        candidate->manner != MANNER_UNTRIED) {
        return NEEDS_NOTHING;
    }
    if (candidate->status == STATUS_UNFINISHED) {
        return NEEDS_BUILD;
    }
    if (candidate->makefile != NULL && !path_exists(candidate_plan(candidate, plan))) {
        return path_exists(candidate->copy) ? NEEDS_PLAN : NEEDS_BUILD;
    }
    return candidate->is_built ? NEEDS_TRIAL : NEEDS_NOTHING;
}

bool candidate_copy(const Candidate *candidate, Error *error) {
    Snapshot snapshot = {.root = candidate->snapshot.root,
                         .max_bytes = candidate->snapshot.max_bytes,
                         .keeps_built = candidate->snapshot.keeps_built};
    char path[PATH_MAX];
    return folder_remove(path_format(path, "%s/%s", candidate->work, BUILD_RECORD), error) &&
           folder_remove(candidate->copy, error) &&
           snapshot_take(&snapshot, candidate->recipe.folder, candidate->copy, error);
}

char *candidate_build_log(const Candidate *candidate, char path[PATH_MAX]) {
    return path_format(path, "%s/build.log", candidate->work);
}

char *candidate_plan(const Candidate *candidate, char path[PATH_MAX]) {
    return path_format(path, "%s/plan.log", candidate->work);
}

bool candidate_save(const Candidate *candidate, Status status, const char *note, Error *error) {
    return status_save(candidate->work, BUILD_RECORD, status, note, error);
}

bool candidate_save_manner(const Candidate *candidate, Manner manner, const char *note,
                           Error *error) {
    char path[PATH_MAX];
    return status_write_record(trial_path(candidate, path), MANNER_WORDS[manner], note, error);
}

bool candidate_match(const Candidate *candidate, const Marking *marking, const char *name,
                     const Entrant *opponent, const Openings *openings, int rounds, Match *match,
                     Error *error) {
    *match = (Match){.openings = *openings,
                     .terms = marking->terms,
                     .seed = marking->seed,
                     .connect_seconds = marking->connect_seconds,
                     .own_cpu = true};
    match->entrants.list[match->entrants.count++] =
        (Entrant){.name = (char *)name,
                  .command = candidate->command,
                  .folder = (char *)candidate->copy,
                  .folder_as_written = "",
                  .wrap = marking->confinement,
                  .scratch = (char *)marking_scratch(marking)};
    match->entrants.list[match->entrants.count++] = *opponent;
    ScheduleShape shape = {
        .entrants = 2, .openings = openings->count, .rounds = rounds, .shard = 1, .shards = 1};
    if (!schedule_start(&match->schedule, shape, error)) {
        return false;
    }
    /* The games are filed under the teacher's wrapper, and not under what this machine adds. */
    match_set_fingerprint(match);
    match->entrants.list[0].command = (char *)candidate->recipe.command;
    return true;
}
