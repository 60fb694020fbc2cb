#include "servt/mark/privacy.h"

#include "servt/mark/html.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *name_without_path(const Entrant *opponent) {
    const char *slash = strrchr(opponent->name, '/');
    bool is_command = slash != NULL && strncmp(opponent->name, opponent->command,
                                               (size_t)(slash + 1 - opponent->name)) == 0;
    return !is_command ? opponent->name : slash[1] != '\0' ? slash + 1 : "opponent";
}

char *privacy_opponent_name(const Assessment *assessment, int opponent,
                            char name[RESULTS_MAX_NAME + 1]) {
    const Entrants *opponents = &assessment->marking->opponents;
    const char *stem = name_without_path(&opponents->list[opponent]);
    bool taken = strcmp(stem, assessment->player) == 0;
    for (int i = 0; i < opponents->count; i++) {
        taken |= i != opponent && strcmp(stem, name_without_path(&opponents->list[i])) == 0;
    }
    bool numbered = taken && stem != opponents->list[opponent].name;
    snprintf(name, RESULTS_MAX_NAME + 1, numbered ? "%s (%d)" : "%s", stem, opponent + 1);
    return name;
}

static bool is_in_a_name(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '-';
}

typedef struct {
    const char *path;
    char sign;         /* that stands for it */
    bool holds_copies; /* of the submission, each of which is the student's "." */
} PrivateFolder;

/* The length of a path's start that leads to a copy, as in "/game-Xb3kQ9/copy", or 0. */
static size_t way_to_copy(const char *path) {
    static const char COPY[] = "/copy";
    for (const char *at = path; *at == '/' || is_in_a_name(*at); at++) {
        if (strncmp(at, COPY, strlen(COPY)) == 0) {
            return (size_t)(at - path) + strlen(COPY);
        }
    }
    return 0;
}

/* `written` is the folder's path as the text would have it. */
static void shorten_folder(char *text, const char *written, const PrivateFolder *folder) {
    for (char *at = text; (at = strstr(at, written)) != NULL; at++) {
        const char *rest = at + strlen(written);
        bool ends_an_element = at > text && at[-1] == '<'; /* for a teacher who works in /code */
        if (!ends_an_element && !is_in_a_name(*rest)) {
            rest += folder->holds_copies ? way_to_copy(rest) : 0;
            *at = folder->sign;
            memmove(at + 1, rest, strlen(rest) + 1);
        }
    }
}

/* `path` is one spelling of the folder, or NULL. */
static bool hide_path(char *text, const char *path, const PrivateFolder *folder, bool is_html) {
    if (path == NULL || path[0] != '/' || path[1] == '\0') {
        return true;
    }
    char *written = is_html ? html_text_of(path) : strdup(path);
    if (written == NULL) {
        return false;
    }
    shorten_folder(text, written, folder);
    free(written);
    return true;
}

/* The deepest go first, since each may lie within the next. */
bool privacy_hide_paths(const Assessment *assessment, char *text, bool is_html) {
    const Marking *marking = assessment->marking;
    char work[PATH_MAX];
    const PrivateFolder folders[] = {
        {marking_work(marking, assessment->submission, work), '.', true},
        {marking->scratch, '.', true},
        {assessment->root, '.', false},
        {marking->out, '.', false},
        {".", '.', false},
        {getenv("HOME"), '~', false}};
    bool good = true;
    for (size_t i = 0; good && i < sizeof folders / sizeof *folders; i++) {
        const char *path = folders[i].path;
        char real[PATH_MAX];
        good = path == NULL || (hide_path(text, realpath(path, real), &folders[i], is_html) &&
                                hide_path(text, path, &folders[i], is_html));
    }
    return good;
}
