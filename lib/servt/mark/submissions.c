#include "servt/mark/submissions.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/base/textfile.h"
#include "common/protocol/wait.h"
#include "servt/mark/archive.h"
#include "servt/mark/folder.h"
#include "servt/mark/naming.h"
#include "servt/mark/source.h"
#include "servt/stats/keymap.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LABEL_STEM = 150 };

/* A class's archive may unpack to so many times its size, and a little more. */
enum { CLASS_GROWTH = 100, CLASS_SPARE_MEGABYTES = 1024, CLASS_MAX_ENTRIES = 1000000 };

/* The folder that holds the class, while it is read. */
typedef struct {
    Submissions *submissions;
    char folder[PATH_MAX];
    Listing listing;
} Class;

static char *make_label(const char *name) {
    char escaped[MAX_LABEL_STEM + 1];
    char *stem = textfile_trim(text_escape(escaped, sizeof escaped, name, strlen(name)));
    for (char *at = stem; (at = strpbrk(at, "[]\"\\")) != NULL;) {
        *at = '_';
    }
    if (strcmp(stem, name) == 0) {
        return strdup(name);
    }
    char *label;
    return asprintf(&label, "%s-%08" PRIx32, stem, (uint32_t)key_with_text(0, name)) < 0 ? NULL
                                                                                         : label;
}

static void submission_free(Submission *submission) {
    free(submission->name);
    free(submission->label);
    free(submission->title);
    free(submission->id);
    free(submission->folder);
    free(submission->override.place);
    free(submission->override.language);
    free(submission->override.build);
    free(submission->override.command);
}

static Submission *add_submission(Submissions *submissions, const Owner *owner, const char *folder,
                                  Error *error) {
    Submission *submission = &submissions->list[submissions->count];
    *submission = (Submission){.name = strdup(owner->name),
                               .label = make_label(owner->name),
                               .title = strdup(owner->title),
                               .id = strdup(owner->id),
                               .folder = strdup(folder)};
    submissions->has_ids |= owner->id[0] != '\0';
    submissions->has_lateness |= owner->tells_lateness;
    if (submission->name && submission->label && submission->title && submission->id &&
        submission->folder) {
        submissions->count++;
        return submission;
    }
    submission_free(submission);
    error_set(error, "out of memory");
    return NULL;
}

/* Moodle gives a student another folder for what they typed, if they did. */
static Submission *find_owned(const Submissions *submissions, const Owner *owner) {
    for (int i = submissions->count; i-- > 0;) {
        Submission *submission = &submissions->list[i];
        if (strcmp(submission->name, owner->name) == 0 ||
            (owner->is_text && strcmp(submission->id, owner->id) == 0 &&
             strcmp(submission->title, owner->title) == 0)) {
            return submission;
        }
    }
    return NULL;
}

static bool is_file(const Class *class, int index, char path[PATH_MAX]) {
    path_format(path, "%s/%s", class->folder, class->listing.entries[index]->d_name);
    return path_kind(path, class->folder) == ENTRY_FILE;
}

static bool add_folders(const Class *class, Error *error) {
    for (int i = 0; i < class->listing.count; i++) {
        char path[PATH_MAX];
        Owner owner =
            naming_read_folder(strrchr(class->folder, '/') + 1, class->listing.entries[i]->d_name);
        if (!is_file(class, i, path) && find_owned(class->submissions, &owner) == NULL &&
            add_submission(class->submissions, &owner, path, error) == NULL) {
            return false;
        }
    }
    return true;
}

/* The student's own name for a file, unless another of their files has a claim to it. */
static const char *name_in_copy(const Class *class, int index, const Owner *owner) {
    bool was_renamed = strcmp(owner->original, owner->uploaded) != 0;
    for (int i = 0; was_renamed && i < class->listing.count; i++) {
        const char *name = class->listing.entries[i]->d_name;
        Owner other;
        if (i != index && strstr(name, owner->id) != NULL && naming_read_file(name, &other) &&
            strcmp(other.name, owner->name) == 0 && strcmp(other.original, owner->original) == 0) {
            return owner->uploaded;
        }
    }
    return owner->original;
}

/* Copies a loose file into a folder of its owner's. If the class holds such a folder already, the
 * teacher has unpacked it there. */
static bool gather_file(const Class *class, int index, const Owner *owner, Error *error) {
    Submissions *submissions = class->submissions;
    char folder[PATH_MAX];
    char from[PATH_MAX];
    char to[PATH_MAX];
    path_format(folder, "%s/gathered/%s", submissions->staging, owner->name);
    Submission *submission = find_owned(submissions, owner);
    if (submission == NULL &&
        (submission = add_submission(submissions, owner, folder, error)) == NULL) {
        return false;
    }
    submission->late |= owner->late;
    if (strcmp(submission->folder, folder) != 0) {
        return true;
    }
    is_file(class, index, from);
    path_format(to, "%s/%s", folder, name_in_copy(class, index, owner));
    return path_exists(to) || (folder_make(folder, error) && path_copy(from, to, error));
}

/* The staging folder is named after the loose files, so what is in it stays right. */
static bool add_files(const Class *class, const char *staging, Error *error) {
    char path[PATH_MAX];
    Owner owner;
    uint64_t digest = 0;
    const char *loose = NULL;
    int loose_count = 0;
    for (int i = 0; i < class->listing.count; i++) {
        const char *name = class->listing.entries[i]->d_name;
        if (is_file(class, i, path) && !naming_read_file(name, &owner)) {
            loose = loose_count++ == 0 ? name : loose;
        } else if (is_file(class, i, path)) {
            digest = key_with_text(digest, name);
            if (!path_digest(path, &digest, error)) {
                return false;
            }
        }
    }
    if (class->submissions->staging[0] == '\0') {
        path_format(class->submissions->staging, "%s/%016" PRIx64, staging, digest);
    }
    for (int i = 0; i < class->listing.count; i++) {
        if (is_file(class, i, path) &&
            naming_read_file(class->listing.entries[i]->d_name, &owner) &&
            !gather_file(class, i, &owner, error)) {
            return false;
        }
    }
    if (loose_count > 0 && class->submissions->count > 0) {
        error_warn("%d file%s no student's and left out, such as '%s'", loose_count,
                   loose_count == 1 ? " is" : "s are", loose);
    }
    return true;
}

/* Whether the archive was made of the class's folder, and not of what is in it: it holds one
 * folder, which is not one student's. */
static bool is_wrapping(const Class *class, char path[PATH_MAX]) {
    if (class->listing.count != 1 || is_file(class, 0, path) ||
        path_kind(path, class->folder) != ENTRY_FOLDER ||
        naming_read_folder("", class->listing.entries[0]->d_name).id[0] != '\0') {
        return false;
    }
    Listing inner;
    folder_list(path, &inner, NULL);
    int balance = 0;
    for (int i = 0; i < inner.count; i++) {
        const char *name = inner.entries[i]->d_name;
        char entry[PATH_MAX];
        bool is_students =
            path_kind(path_format(entry, "%s/%s", path, name), path) == ENTRY_FOLDER ||
            naming_read_file(name, &(Owner){.late = false});
        balance += is_students ? 1 : -source_has_name(name);
    }
    listing_free(&inner);
    return balance > 1;
}

static bool unpack_class(Class *class, const char *staging, const char *wrap, Error *error) {
    const char *download = class->submissions->download;
    Archive archive = {.max_bytes = CLASS_GROWTH * folder_size(download) +
                                    (int64_t)CLASS_SPARE_MEGABYTES * MEGABYTE,
                       .max_entries = CLASS_MAX_ENTRIES};
    Status status;
    Error note;
    if (!archive_locate(&archive, download, staging, error) ||
        !((archive_outcome(&archive, &status, &note) && status == STATUS_OK) ||
          archive_unpack(&archive, wrap, error))) {
        return false;
    }
    if (!archive_outcome(&archive, &status, &note) || status != STATUS_OK) {
        return error_set(error, "%s %s", download,
                         wait_is_stopped() ? "is not unpacked yet" : note.text);
    }
    path_format(class->submissions->staging, "%s", archive.work);
    char inner[PATH_MAX];
    bool good = folder_list(archive_files(&archive, class->folder), &class->listing, error);
    if (good && is_wrapping(class, inner)) {
        path_format(class->folder, "%s", inner);
    }
    listing_free(&class->listing);
    return good;
}

static int compare_names(const void *one, const void *other) {
    return strcmp(((const Submission *)one)->name, ((const Submission *)other)->name);
}

bool submissions_find(Submissions *submissions, const char *staging, const char *wrap,
                      Error *error) {
    const char *download = submissions->download;
    Class class = {.submissions = submissions};
    path_format(class.folder, "%s", download);
    if ((path_kind(download, download) == ENTRY_FILE &&
         !unpack_class(&class, staging, wrap, error)) ||
        !folder_list(class.folder, &class.listing, error)) {
        return false;
    }
    submissions->list = calloc((size_t) class.listing.count + 1, sizeof *submissions->list);
    if (submissions->list == NULL) {
        listing_free(&class.listing);
        return error_set(error, "out of memory");
    }
    bool good = add_folders(&class, error) && add_files(&class, staging, error);
    listing_free(&class.listing);
    qsort(submissions->list, (size_t)submissions->count, sizeof *submissions->list, compare_names);
    return good && (submissions->count > 0 ||
                    error_set(error,
                              "%s holds no submissions: each is a folder or an archive in it, or "
                              "files that are named as Canvas or Moodle names them",
                              download));
}

const Submission *submissions_labelled(const Submissions *submissions, const char *label) {
    for (int i = 0; i < submissions->count; i++) {
        if (strcmp(submissions->list[i].label, label) == 0) {
            return &submissions->list[i];
        }
    }
    return NULL;
}

void submissions_free(Submissions *submissions) {
    for (int i = 0; i < submissions->count; i++) {
        submission_free(&submissions->list[i]);
    }
    free(submissions->list);
    *submissions = (Submissions){0};
}
