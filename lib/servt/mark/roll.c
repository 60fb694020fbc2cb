#include "servt/mark/roll.h"

#include "common/base/text.h"
#include "servt/mark/snapshot.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Students who have handed in nothing are alike in every class, and are left out. */
static char *take_roll(const Marking *marking, Error *error) {
    TextBuilder roll;
    if (!text_begin(&roll, error)) {
        return NULL;
    }
    fprintf(roll.out, "%s\n", marking->submissions.download);
    for (int i = 0; i < marking->submissions.count; i++) {
        const Submission *submission = &marking->submissions.list[i];
        const char *folder = submission->folder;
        Snapshot files = {.root = folder, .max_bytes = marking_max_bytes(marking)};
        if (path_kind(folder, folder) == ENTRY_FOLDER &&
            snapshot_take(&files, folder, NULL, NULL) && files.entries > 0) {
            fprintf(roll.out, "%016" PRIx64 " %s\n", files.digest, submission->label);
        }
    }
    return text_finish(&roll, error);
}

/* How a roll differs from the recorded one, in the students who are on both. */
typedef struct {
    bool has_moved;
    int students, changed;
} Difference;

static Difference compare(const char *record, const char *roll) {
    Difference difference = {.has_moved = false};
    FILE *file = fopen(record, "re");
    if (file == NULL) {
        return difference;
    }
    char line[PATH_MAX + 2];
    difference.has_moved =
        fgets(line, sizeof line, file) != NULL && strncmp(line, roll, strlen(line)) != 0;
    while (fgets(line, sizeof line, file) != NULL) {
        if (strstr(strchr(roll, '\n'), line + strcspn(line, " ")) != NULL) {
            difference.students++;
            difference.changed += strstr(roll, line) == NULL;
        }
    }
    fclose(file);
    return difference;
}

/* Students come and go, but most are not replaced. */
static bool check_names(const Marking *marking, const Listing *earlier, bool has_moved,
                        Error *error) {
    int gone = 0;
    const char *example = NULL;
    for (int i = earlier->count; i-- > 0;) {
        if (submissions_labelled(&marking->submissions, earlier->entries[i]->d_name) == NULL) {
            gone++;
            example = earlier->entries[i]->d_name;
        }
    }
    bool has_newcomers = marking->submissions.count > earlier->count - gone;
    return gone == 0 || !(has_newcomers || has_moved) || 2 * gone + has_moved <= earlier->count ||
           error_set(error,
                     "%s holds the marks of another class: %d of its %d students, such as '%s', "
                     "are not in this one; give another --out folder",
                     marking->out, gone, earlier->count, example);
}

/* Two classes may have the same names, as with numbered folders or a second assignment, and the
 * same path. Some students hand in again, but not nearly all. */
static bool check_files(const Marking *marking, Difference difference, const char *record,
                        Error *error) {
    int changed = difference.changed;
    bool is_another = difference.has_moved ? 2 * changed > difference.students
                                           : changed > 1 && 4 * changed >= 3 * difference.students;
    return !is_another ||
           error_set(error,
                     "%s holds the marks of another class: %d of %d students have other files "
                     "now; give another --out folder, or if it is the same class, delete %s",
                     marking->out, changed, difference.students, record);
}

bool roll_check(const Marking *marking, const Listing *earlier, Error *error) {
    char *roll = take_roll(marking, error);
    if (roll == NULL) {
        return false;
    }
    char record[PATH_MAX];
    Difference difference = compare(path_format(record, "%s/work/.class", marking->out), roll);
    bool good = check_names(marking, earlier, difference.has_moved, error) &&
                check_files(marking, difference, record, error) && path_write(record, roll, error);
    free(roll);
    return good;
}
