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

static void shorten_folder(char *text, const char *folder, char sign) {
    size_t length = strlen(folder);
    for (char *at = text; (at = strstr(at, folder)) != NULL; at++) {
        bool ends_an_element = at > text && at[-1] == '<'; /* for a teacher who works in /code */
        if (!ends_an_element && !is_in_a_name(at[length])) {
            *at = sign;
            memmove(at + 1, at + length, strlen(at + length) + 1);
        }
    }
}

static bool hide_folder(char *text, const char *folder, char sign, bool is_html) {
    if (folder == NULL || folder[0] != '/' || folder[1] == '\0') {
        return true;
    }
    char *written = is_html ? html_text_of(folder) : strdup(folder);
    bool has_memory = written != NULL;
    if (has_memory) {
        shorten_folder(text, written, sign);
    }
    free(written);
    return has_memory;
}

/* The deepest go first, since each may lie within the next. */
bool privacy_hide_paths(const Assessment *assessment, char *text, bool is_html) {
    const char *const folders[] = {assessment->copy, assessment->root, assessment->marking->out,
                                   "."};
    bool good = true;
    for (size_t i = 0; good && i < sizeof folders / sizeof *folders; i++) {
        char real[PATH_MAX];
        good = hide_folder(text, realpath(folders[i], real), '.', is_html);
    }
    return good && hide_folder(text, getenv("HOME"), '~', is_html);
}
