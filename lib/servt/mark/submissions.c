#include "servt/mark/submissions.h"

#include "common/base/text.h"
#include "common/base/textfile.h"
#include "servt/mark/folder.h"
#include "servt/process/shell.h"
#include "servt/stats/keymap.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_LABEL_STEM = 150, MAX_OVERRIDE_LINE = 2048 };

static const char BUILD_KEYWORD[] = "build:";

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

static bool add_submissions(Submissions *submissions, const Listing *listing, Error *error) {
    const char *loose = NULL;
    int loose_count = 0;
    for (int i = 0; i < listing->count; i++) {
        const char *name = listing->entries[i]->d_name;
        char path[PATH_MAX];
        path_format(path, "%s/%s", submissions->folder, name);
        if (path_kind(path, submissions->folder) == ENTRY_FILE) {
            loose = loose_count++ == 0 ? name : loose;
            continue;
        }
        Submission *submission = &submissions->list[submissions->count++];
        *submission = (Submission){.name = strdup(name), .label = make_label(name)};
        if (submission->name == NULL || submission->label == NULL) {
            return error_set(error, "out of memory");
        }
    }
    if (loose_count > 0) {
        error_warn("only folders are marked, so %d file%s left out, such as '%s'; unpack an "
                   "archive into a folder of its own",
                   loose_count, loose_count == 1 ? " is" : "s are", loose);
    }
    return true;
}

bool submissions_find(Submissions *submissions, const char *folder, Error *error) {
    *submissions = (Submissions){0};
    Listing listing;
    if (realpath(folder, submissions->folder) == NULL) {
        return error_set(error, "cannot read %s: %s", folder, strerror(errno));
    }
    if (!folder_list(folder, &listing, error)) {
        return false;
    }
    submissions->list = calloc((size_t)listing.count + 1, sizeof *submissions->list);
    bool good = submissions->list != NULL ? add_submissions(submissions, &listing, error)
                                          : error_set(error, "out of memory");
    listing_free(&listing);
    return good &&
           (submissions->count > 0 ||
            error_set(error, "%s holds no folders, and each submission is a folder in it", folder));
}

/* The submission whose name starts the text. `rest` gets the `/` or `]` after it. Names are tried
 * in turn, because they may hold any character. */
static Submission *match_name(const Submissions *submissions, char *text, char **rest) {
    Submission *found = NULL;
    for (int i = 0; i < submissions->count; i++) {
        size_t length = strlen(submissions->list[i].name);
        if (strncmp(text, submissions->list[i].name, length) != 0) {
            continue;
        }
        char *end = text + length + strspn(text + length, " ");
        if (*end == '/' || *end == ']') {
            found = &submissions->list[i];
            *rest = end;
        }
    }
    return found;
}

/* A line from a class list has the folder of all the submissions before the name. */
static Submission *find_named(const Submissions *submissions, char *text, char **rest) {
    text += strspn(text, " ");
    Submission *found = match_name(submissions, text, rest);
    const char *own = strrchr(submissions->folder, '/') + 1;
    if (found == NULL && strncmp(text, own, strlen(own)) == 0 && text[strlen(own)] == '/') {
        found = match_name(submissions, text + strlen(own) + 1, rest);
    }
    return found;
}

static bool set_once(char **field, const char *value, const char *what, Error *error) {
    if (*field != NULL) {
        return strcmp(*field, value) == 0 ||
               error_set(error, "this submission already has the %s '%s'", what, *field);
    }
    *field = strdup(value);
    return *field != NULL || error_set(error, "out of memory");
}

static bool set_folder(const Submissions *submissions, Submission *submission, const char *folder,
                       Error *error) {
    char root[PATH_MAX];
    char path[PATH_MAX];
    char real[PATH_MAX];
    path_format(root, "%s/%s", submissions->folder, submission->name);
    if (realpath(path_format(path, "%s/%s", root, folder), real) == NULL ||
        !path_is_within(real, root) || path_kind(real, root) != ENTRY_FOLDER) {
        return error_set(error, "there is no folder '%s' in '%s'", folder, submission->name);
    }
    return set_once(&submission->override.folder, real + strlen(root), "folder", error);
}

static bool set_instruction(Override *override, const char *text, Error *error) {
    char trimmed[SHELL_MAX_COMMAND + 1];
    bool builds = strncasecmp(text, BUILD_KEYWORD, strlen(BUILD_KEYWORD)) == 0;
    shell_trim(text + (builds ? strlen(BUILD_KEYWORD) : 0), trimmed);
    if (builds) {
        return *trimmed != '\0' ? set_once(&override->build, trimmed, "build", error)
                                : error_set(error, "a command must follow '%s'", BUILD_KEYWORD);
    }
    if (recipe_is_language(trimmed)) {
        return set_once(&override->language, trimmed, "language", error);
    }
    return *trimmed == '\0' ||
           (shell_check(trimmed, error) && set_once(&override->command, trimmed, "command", error));
}

/* Text that was pasted from a page may hold no-break spaces, which a shell takes for letters. */
static char *with_plain_spaces(char *text) {
    for (char *at = text; (at = strstr(at, "\xc2\xa0")) != NULL;) {
        *at = ' ';
        memmove(at + 1, at + 2, strlen(at + 2) + 1);
    }
    return text;
}

static bool add_override(Submissions *submissions, char *line, Error *error) {
    char *rest = NULL;
    if (*line != '[' || strchr(line, ']') == NULL) {
        return error_set(error, "a line starts with a submission's name in brackets, as in "
                                "[ann] python3 player.py");
    }
    Submission *submission = find_named(submissions, line + 1, &rest);
    char *end = submission != NULL ? strchr(rest, ']') : NULL;
    if (end == NULL) {
        return error_set(error, "no submission is named '%.*s'", (int)strcspn(line + 1, "]"),
                         line + 1);
    }
    *end = '\0';
    const char *folder = textfile_trim(rest + strspn(rest, "/"));
    return (*folder == '\0' || set_folder(submissions, submission, folder, error)) &&
           set_instruction(&submission->override, with_plain_spaces(textfile_trim(end + 1)), error);
}

bool submissions_read_overrides(Submissions *submissions, const char *path, Error *error) {
    TextFile file;
    if (!textfile_open(&file, path, MAX_OVERRIDE_LINE, error)) {
        return false;
    }
    while (!file.failed && textfile_next_entry(&file, error)) {
        if (!add_override(submissions, file.line, error)) {
            textfile_fail(&file, error, "%s", error->text);
        }
    }
    textfile_close(&file);
    return !file.failed;
}

void submissions_free(Submissions *submissions) {
    for (int i = 0; i < submissions->count; i++) {
        Submission *submission = &submissions->list[i];
        free(submission->name);
        free(submission->label);
        free(submission->override.folder);
        free(submission->override.language);
        free(submission->override.build);
        free(submission->override.command);
    }
    free(submissions->list);
    *submissions = (Submissions){0};
}
