#include "servt/mark/archive.h"

#include "servt/mark/folder.h"
#include "servt/mark/pattern.h"
#include "servt/mark/symptom.h"
#include "servt/stats/keymap.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char *const ENDINGS[] = {".zip",     ".tar",    ".tgz", ".tar.gz",
                                      ".tar.bz2", ".tar.xz", ".7z",  ".rar"};

static const char OUTCOME[] = "outcome.txt";

/* Time enough for the largest class. */
#define UNPACK_SECONDS 600.0

/* Nothing is written until the real bytes have been counted, as the sizes that an archive states
 * may be false. What would never be copied, such as a virtualenv, is skipped and does not count. */
static const char SCRIPT[] =
    "refuse() { printf '%s\\n%s' \"$1\" \"$2\" >refusal; exit 1; }\n"
    "bsdtar --version >/dev/null 2>&1 || exit 127\n"
    "export LC_ALL=C.UTF-8\n"
    "printf '%s\\n' .git __MACOSX node_modules site-packages >skipped\n"
    "untar() { bsdtar -f archive -X skipped --passphrase none \"$@\"; }\n"
    "list() { untar -t 2>/dev/null | head -n $1; }\n"
    "test $(untar -xO 2>/dev/null | head -c $((bytes + 1)) | wc -c) -le $bytes ||\n"
    "    refuse too_large \"unpacks to more than $((bytes / 1048576)) MB\"\n"
    "list $((20 * entries)) | LC_ALL=C sed -n 's|pyvenv\\.cfg$|[Ll]ib|p' >virtualenvs\n"
    "cat virtualenvs >>skipped\n"
    "list $((entries + 1)) >names\n"
    "test $(wc -l <names) -le $entries || refuse too_large \"holds more than $entries files\"\n"
    "grep -qE '^/.|(^|/)\\.\\.(/|$)' names &&\n"
    "    refuse bad_archive 'has a path that reaches outside its folder'\n"
    "mkdir files && untar -x -C files --no-same-owner --no-same-permissions &&\n"
    "    chmod -R u+rwX files";

const char *archive_ending(const char *name) {
    for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++) {
        size_t length = strlen(ENDINGS[i]);
        if (strlen(name) > length && strcasecmp(name + strlen(name) - length, ENDINGS[i]) == 0) {
            return name + strlen(name) - length;
        }
    }
    return NULL;
}

/* Beyond this it is not even read. */
static bool is_far_too_large(const Archive *archive) {
    return folder_size(archive->path) / 4 > archive->max_bytes;
}

bool archive_locate(Archive *archive, const char *path, const char *parent, Error *error) {
    path_format(archive->path, "%s", path);
    uint64_t digest = key_with_number(0, (uint64_t)archive->max_bytes);
    bool good = is_far_too_large(archive) || path_digest(path, &digest, error);
    path_format(archive->work, "%s/archive-%016" PRIx64, parent, digest);
    return good;
}

char *archive_files(const Archive *archive, char path[PATH_MAX]) {
    return path_format(path, "%s/unpacked/files", archive->work);
}

static Status judge(const Job *job, JobOutcome outcome, Error *note) {
    Status status = STATUS_OK;
    if (outcome == JOB_SUCCEEDED) {
        *note = (Error){""};
    } else if (symptom_of_hindrance(job, outcome, note)) {
        error_set(note, "could not be unpacked: %s", note->text);
        status = STATUS_UNFINISHED;
    } else if (outcome == JOB_TIMED_OUT) {
        error_set(note, "takes more than %g s to unpack", job->seconds);
        status = STATUS_TOO_LARGE;
    } else if (outcome == JOB_NOT_FOUND) {
        error_set(note, "needs bsdtar, which is not installed (package libarchive-tools)");
        status = STATUS_MISSING_TOOL;
    } else if (!status_load(job->folder, "refusal", &status, note)) {
        char said[sizeof note->text];
        path_read_start(job->log_path, said, sizeof said);
        Captures found = {{""}}; /* What bsdtar says after these two parts is a stale errno. */
        pattern_matches("^(bsdtar: )?([^:\n]*(: [^:\n]*)?)", said, &found);
        error_set(note, "is damaged: %s", found.groups[2]);
        status = STATUS_BAD_ARCHIVE;
    }
    return status;
}

bool archive_unpack(const Archive *archive, const char *wrap, Error *error) {
    char script[sizeof SCRIPT + 64];
    snprintf(script, sizeof script, "bytes=%" PRId64 " entries=%ld\n%s", archive->max_bytes,
             archive->max_entries, SCRIPT);
    char folder[PATH_MAX];
    char copy[PATH_MAX];
    char log[PATH_MAX];
    Job job = {.script = script,
               .folder = path_format(folder, "%s/unpacked", archive->work),
               .wrap = wrap,
               .log_path = path_format(log, "%s/log", archive->work),
               .seconds = UNPACK_SECONDS};
    if (!folder_remove(archive->work, error) || !folder_make(folder, error)) {
        return false;
    }
    if (is_far_too_large(archive)) {
        return status_save(archive->work, OUTCOME, STATUS_TOO_LARGE, "is far too large", error);
    }
    if (!path_copy(archive->path, path_format(copy, "%s/archive", folder), error)) {
        return false;
    }
    JobOutcome outcome = job_run(&job, error);
    if (outcome == JOB_BROKEN || outcome == JOB_STOPPED) {
        return outcome == JOB_STOPPED;
    }
    Error note;
    Status status = judge(&job, outcome, &note);
    return folder_remove(status == STATUS_OK ? copy : folder, error) &&
           status_save(archive->work, OUTCOME, status, note.text, error);
}

bool archive_outcome(const Archive *archive, Status *status, Error *note) {
    char files[PATH_MAX];
    return status_load_hold(archive->work, status, note) ||
           (status_load(archive->work, OUTCOME, status, note) &&
            (*status != STATUS_OK || path_exists(archive_files(archive, files))));
}
