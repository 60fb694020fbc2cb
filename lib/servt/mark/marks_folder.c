#include "servt/mark/marks_folder.h"

#include "servt/mark/feedback.h"
#include "servt/mark/roll.h"
#include "servt/mark/tables.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const PAGE_ENDINGS[] = {".html", ".csv"};

enum { PAGE_FILES = sizeof PAGE_ENDINGS / sizeof *PAGE_ENDINGS };

/* In place of the digest of a page, while it is being written. */
static const char UNDER_WAY[] = "under way";

/* Goes by the nearest folder that exists on the way to OUT/`part`. */
static bool is_among_submissions(const Marking *marking, const char *part) {
    char path[PATH_MAX];
    char real[PATH_MAX];
    path_format(path, "%s%s/%s", marking->out[0] == '/' ? "" : "./", marking->out, part);
    while (realpath(path, real) == NULL) {
        char *slash = strrchr(path, '/');
        if (slash == NULL) {
            return false;
        }
        *slash = '\0';
    }
    return path_is_within(real, marking->submissions.download);
}

/* Every release has made one of these files before anything else. */
static bool is_ours(const char *out) {
    char path[PATH_MAX];
    DIR *work = opendir(path_format(path, "%s/work", out));
    bool ours = false;
    for (const struct dirent *entry; work != NULL && !ours && (entry = readdir(work)) != NULL;) {
        ours = strcmp(entry->d_name, ".scratch") == 0 ||
               strncmp(entry->d_name, ".opponent-", strlen(".opponent-")) == 0;
    }
    if (work != NULL) {
        closedir(work);
    }
    return ours;
}

static bool check_part(const Marking *marking, const char *part, Error *error) {
    if (is_among_submissions(marking, part)) {
        return error_set(error,
                         "--out %s would write among the submissions, which are never changed; "
                         "give another folder",
                         marking->out);
    }
    char path[PATH_MAX];
    Listing listing;
    folder_list(path_format(path, "%s/%s", marking->out, part), &listing, NULL);
    bool is_used = listing.count > 0;
    listing_free(&listing);
    return !is_used || is_ours(marking->out) ||
           error_set(error,
                     "%s holds files that are not from `servt mark`, and they could be replaced; "
                     "give another --out folder",
                     path);
}

bool marks_folder_make(Marking *marking, Error *error) {
    char path[PATH_MAX];
    return check_part(marking, "work", error) && check_part(marking, "feedback", error) &&
           tables_check_folder(marking->out, error) &&
           folder_make(path_format(path, "%s/work/.scratch", marking->out), error) &&
           (realpath(path, marking->scratch) != NULL ||
            error_set(error, "cannot read %s: %s", path, strerror(errno))) &&
           folder_make(path_format(path, "%s/feedback", marking->out), error);
}

/* What was unpacked of earlier downloads. */
static void remove_old_staging(const Marking *marking, const char *staging) {
    Listing listing;
    folder_list(staging, &listing, NULL);
    for (int i = 0; i < listing.count; i++) {
        char path[PATH_MAX];
        path_format(path, "%s/%s", staging, listing.entries[i]->d_name);
        if (strcmp(path, marking->submissions.staging) != 0) {
            folder_remove(path, NULL);
        }
    }
    listing_free(&listing);
}

static bool admit_class(Marking *marking, const char *work, Error *error) {
    char staging[PATH_MAX];
    Listing earlier;
    path_format(staging, "%.*s/.download", (int)(strrchr(marking->scratch, '/') - marking->scratch),
                marking->scratch);
    if (!submissions_find(&marking->submissions, staging, marking->confinement, error) ||
        !folder_list(work, &earlier, error)) {
        return false;
    }
    bool good = roll_check(marking, &earlier, error);
    if (good) {
        remove_old_staging(marking, staging);
    } else {
        folder_remove(marking->submissions.staging, NULL);
    }
    for (int i = 0; good && i < earlier.count; i++) {
        const char *label = earlier.entries[i]->d_name;
        good = submissions_labelled(&marking->submissions, label) != NULL ||
               marks_folder_withdraw_page(marking, label, error);
    }
    listing_free(&earlier);
    return good;
}

/* Shards take turns, so that only the first unpacks the download. */
bool marks_folder_admit_class(Marking *marking, Error *error) {
    char work[PATH_MAX];
    int lock = folder_lock(path_format(work, "%s/work", marking->out), true, error);
    if (lock < 0) {
        return false;
    }
    bool good = admit_class(marking, work, error);
    close(lock);
    return good;
}

static char *page_path(const Marking *marking, const char *label, int file, char path[PATH_MAX]) {
    return path_format(path, "%s/feedback/%s%s", marking->out, label, PAGE_ENDINGS[file]);
}

static char *record_path(const Marking *marking, const char *label, int file, char path[PATH_MAX]) {
    return path_format(path, "%s/work/%s/.digest%s", marking->out, label, PAGE_ENDINGS[file]);
}

/* The first release kept no digest, but wrote the page's stamp straight after it. */
static bool is_as_written(const Marking *marking, const char *label, int file, const char *page) {
    char path[PATH_MAX];
    char recorded[PATH_DIGEST_TEXT];
    char digest[PATH_DIGEST_TEXT];
    if (path_read_start(record_path(marking, label, file, path), recorded, sizeof recorded) > 0) {
        return strcmp(recorded, UNDER_WAY) == 0 ||
               strcmp(recorded, path_digest_text(page, digest)) == 0;
    }
    struct stat written;
    struct stat stamped;
    return stat(page, &written) == 0 &&
           stat(path_format(path, "%s/work/%s/page.txt", marking->out, label), &stamped) == 0 &&
           written.st_mtime <= stamped.st_mtime;
}

static bool set_aside(const Marking *marking, const char *label, int file, const char *page,
                      Error *error) {
    char stem[PATH_MAX];
    return folder_make(path_format(stem, "%s/feedback-edited", marking->out), error) &&
           path_keep_edited(page, path_format(stem, "%s/feedback-edited/%s", marking->out, label),
                            PAGE_ENDINGS[file], error);
}

bool marks_folder_withdraw_page(const Marking *marking, const char *label, Error *error) {
    bool good = true;
    for (int file = 0; good && file < PAGE_FILES; file++) {
        char page[PATH_MAX];
        if (path_exists(page_path(marking, label, file, page))) {
            good = is_as_written(marking, label, file, page)
                       ? folder_remove(page, error)
                       : set_aside(marking, label, file, page, error);
        }
    }
    return good;
}

static bool record_page(const Marking *marking, const char *label, bool is_written, Error *error) {
    bool good = true;
    for (int file = 0; good && file < PAGE_FILES; file++) {
        char path[PATH_MAX];
        char digest[PATH_DIGEST_TEXT];
        path_digest_text(page_path(marking, label, file, path), digest);
        good = path_write(record_path(marking, label, file, path), is_written ? digest : UNDER_WAY,
                          error);
    }
    return good;
}

bool marks_folder_write_page(const Assessment *assessment, Error *error) {
    const Marking *marking = assessment->marking;
    const char *label = assessment->submission->label;
    return marks_folder_withdraw_page(marking, label, error) &&
           record_page(marking, label, false, error) && feedback_write(assessment, error) &&
           record_page(marking, label, true, error);
}
