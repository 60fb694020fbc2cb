#include "servt/mark/marks_folder.h"

#include "servt/mark/feedback.h"
#include "servt/mark/tables.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const PAGE_ENDINGS[] = {".html", ".csv"};

enum { PAGE_FILES = sizeof PAGE_ENDINGS / sizeof *PAGE_ENDINGS, DIGEST_TEXT = 20 };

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

static const Submission *find_label(const Marking *marking, const char *label) {
    for (int i = 0; i < marking->submissions.count; i++) {
        if (strcmp(marking->submissions.list[i].label, label) == 0) {
            return &marking->submissions.list[i];
        }
    }
    return NULL;
}

/* Whether at least half of the work that was done is on the files that are here now. */
static bool has_same_files(const Marking *marking, const Listing *earlier) {
    int balance = 0;
    for (int i = 0; i < earlier->count; i++) {
        const Submission *submission = find_label(marking, earlier->entries[i]->d_name);
        if (submission != NULL) {
            Lineup lineup;
            lineup_open(&lineup, marking, submission);
            balance +=
                lineup_is_familiar(&lineup) ? 1 : -(lineup.count > 0 || lineup.survey.is_waiting);
            lineup_close(&lineup);
        }
    }
    return balance >= 0;
}

/* Students come and go, and a class may be downloaded again. But if most have been replaced, or it
 * comes from elsewhere and most files differ, it is another class. */
static bool check_class(const Marking *marking, const Listing *earlier, Error *error) {
    const char *download = marking->submissions.download;
    char record[PATH_MAX];
    char last[PATH_MAX];
    path_read_start(path_format(record, "%s/work/.class", marking->out), last, sizeof last);
    bool has_moved = last[0] != '\0' && strcmp(last, download) != 0;
    int gone = 0;
    const char *example = NULL;
    for (int i = earlier->count; i-- > 0;) {
        if (find_label(marking, earlier->entries[i]->d_name) == NULL) {
            gone++;
            example = earlier->entries[i]->d_name;
        }
    }
    bool has_newcomers = marking->submissions.count > earlier->count - gone;
    if (gone > 0 && (has_newcomers || has_moved) && 2 * gone + has_moved > earlier->count) {
        return error_set(error,
                         "%s holds the marks of another class: %d of its %d students, such as "
                         "'%s', are not in this one; give another --out folder",
                         marking->out, gone, earlier->count, example);
    }
    if (has_moved && !has_same_files(marking, earlier)) {
        return error_set(error,
                         "%s holds the marks of another class, %s; give another --out folder, or "
                         "if it is the same class, delete %s",
                         marking->out, last, record);
    }
    return path_write(record, download, error);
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
    if (!submissions_find(&marking->submissions, staging, marking_confinement(marking), error) ||
        !folder_list(work, &earlier, error)) {
        return false;
    }
    bool good = check_class(marking, &earlier, error);
    if (good) {
        remove_old_staging(marking, staging);
    } else {
        folder_remove(marking->submissions.staging, NULL);
    }
    for (int i = 0; good && i < earlier.count; i++) {
        const char *label = earlier.entries[i]->d_name;
        good =
            find_label(marking, label) != NULL || marks_folder_withdraw_page(marking, label, error);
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

static char *digest_page(const char *path, char text[DIGEST_TEXT]) {
    uint64_t digest = 0;
    path_digest(path, &digest, NULL);
    snprintf(text, DIGEST_TEXT, "%016" PRIx64, digest);
    return text;
}

/* The first release kept no digest, but wrote the page's stamp straight after it. */
static bool is_as_written(const Marking *marking, const char *label, int file, const char *page) {
    char path[PATH_MAX];
    char recorded[DIGEST_TEXT];
    char digest[DIGEST_TEXT];
    if (path_read_start(record_path(marking, label, file, path), recorded, sizeof recorded) > 0) {
        return strcmp(recorded, UNDER_WAY) == 0 || strcmp(recorded, digest_page(page, digest)) == 0;
    }
    struct stat written;
    struct stat stamped;
    return stat(page, &written) == 0 &&
           stat(path_format(path, "%s/work/%s/page.txt", marking->out, label), &stamped) == 0 &&
           written.st_mtime <= stamped.st_mtime;
}

static bool set_aside(const Marking *marking, const char *label, int file, const char *page,
                      Error *error) {
    char kept[PATH_MAX];
    if (!folder_make(path_format(kept, "%s/feedback-edited", marking->out), error)) {
        return false;
    }
    int number = 1;
    do {
        path_format(kept, "%s/feedback-edited/%s-%d%s", marking->out, label, number++,
                    PAGE_ENDINGS[file]);
    } while (path_exists(kept));
    if (rename(page, kept) != 0) {
        return error_set(error, "cannot write %s: %s", kept, strerror(errno));
    }
    error_warn("%s was edited, so that version is kept as %s", page, kept);
    return true;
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
        char digest[DIGEST_TEXT];
        digest_page(page_path(marking, label, file, path), digest);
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
