#include "servt/mark/overrides.h"

#include "common/base/system.h"
#include "common/base/text.h"
#include "common/base/textfile.h"
#include "common/base/wholefile.h"
#include "servt/mark/folder.h"
#include "servt/mark/names.h"
#include "servt/process/shell.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_OVERRIDE_LINE = 2048 };

static const char BUILD_KEYWORD[] = "build:";

/* How well one of its names starts the text: 0 not at all, 2 exactly. `rest` gets the `/` or `]`
 * after the name. Names are tried in turn, because they may hold any character. */
static int fit(const Submission *submission, char *text, char **rest) {
    const char *const names[] = {submission->name, submission->label, submission->title,
                                 submission->id};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *end = names[i][0] != '\0' ? names_skip(text, names[i]) : NULL;
        end = end != NULL ? end + strspn(end, " ") : "";
        if (*end == '/' || *end == ']') {
            *rest = text + (end - text);
            return strncmp(text, names[i], strlen(names[i])) == 0 ? 2 : 1;
        }
    }
    return 0;
}

static Submission *match_name(const Submissions *submissions, char *text, char **rest,
                              Error *error) {
    Submission *found = NULL;
    int best = 1;
    int rivals = 0;
    for (int i = 0; i < submissions->count; i++) {
        char *end = NULL;
        int how = fit(&submissions->list[i], text, &end);
        if (how >= best) {
            rivals = how == best ? rivals + 1 : 1;
            best = how;
            found = &submissions->list[i];
            *rest = end;
        }
    }
    int length = (int)strcspn(text, "/]");
    if (rivals > 1) {
        error_set(error, "several submissions are named '%.*s'; write '%s' or the like", length,
                  text, found->label);
    } else if (found == NULL) {
        error_set(error, "no submission is named '%.*s'", length, text);
    }
    return rivals == 1 ? found : NULL;
}

/* A line from a class list has the folder of all the submissions before the name. */
static Submission *find_named(const Submissions *submissions, char *text, char **rest,
                              Error *error) {
    text += strspn(text, " ");
    Submission *found = match_name(submissions, text, rest, error);
    const char *own = strrchr(submissions->download, '/') + 1;
    if (found == NULL && strncmp(text, own, strlen(own)) == 0 && text[strlen(own)] == '/') {
        found = match_name(submissions, text + strlen(own) + 1, rest, error);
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

static bool set_place(Override *override, char *place, Error *error) {
    place = textfile_trim(place);
    while (*place == '/' || strncmp(place, "./", 2) == 0) {
        place++;
    }
    for (size_t length = strlen(place); length > 0 && place[length - 1] == '/';) {
        place[--length] = '\0';
    }
    return *place == '\0' || set_once(&override->place, place, "file or folder", error);
}

static bool set_instruction(Override *override, const char *text, Error *error) {
    char trimmed[SHELL_MAX_COMMAND + 1];
    char path[PATH_MAX];
    bool builds = strncasecmp(text, BUILD_KEYWORD, strlen(BUILD_KEYWORD)) == 0;
    shell_trim(text + (builds ? strlen(BUILD_KEYWORD) : 0), trimmed);
    if (builds) {
        return *trimmed != '\0' ? set_once(&override->build, trimmed, "build", error)
                                : error_set(error, "a command must follow '%s'", BUILD_KEYWORD);
    }
    if (*trimmed == '\0') {
        return true;
    }
    if (language_named(trimmed) != LANGUAGE_COUNT) {
        return set_once(&override->language, trimmed, "language", error);
    }
    if (strpbrk(trimmed, " \t/") == NULL && !system_find_program(trimmed, path)) {
        return error_set(error,
                         "'%s' is neither a command nor a language (make, c, c++, java, python or "
                         "prolog); a file goes in the brackets, as in [ann/player.py]",
                         trimmed);
    }
    return shell_check(trimmed, error) && set_once(&override->command, trimmed, "command", error);
}

/* Text that was pasted from a page may hold no-break spaces, which a shell takes for letters. */
static char *with_plain_spaces(char *text) {
    for (char *at = text; (at = strstr(at, "\xc2\xa0")) != NULL;) {
        *at = ' ';
        memmove(at + 1, at + 2, strlen(at + 2) + 1);
    }
    return text;
}

/* A path may hold brackets of its own. */
static char *find_closing_bracket(char *text) {
    for (int depth = 0; *text != '\0'; text++) {
        depth += (*text == '[') - (*text == ']');
        if (depth < 0) {
            return text;
        }
    }
    return NULL;
}

static bool add_override(Submissions *submissions, char *line, Error *error) {
    char *rest = NULL;
    if (*line != '[' || strchr(line, ']') == NULL) {
        return error_set(error, "a line starts with a submission's name in brackets, as in "
                                "[ann] python3 player.py");
    }
    Submission *submission = find_named(submissions, line + 1, &rest, error);
    if (submission == NULL) {
        return false;
    }
    char *end = find_closing_bracket(rest);
    if (end == NULL) {
        return error_set(error, "the name lacks its closing ']'");
    }
    *end = '\0';
    return set_place(&submission->override, rest, error) &&
           set_instruction(&submission->override, with_plain_spaces(textfile_trim(end + 1)), error);
}

bool overrides_read(Submissions *submissions, const char *path, Error *error) {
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

/* Copies the teacher's lines, and returns whether one of them holds `text`. */
static bool scan_lines(const char *path, const char *text, FILE *out) {
    TextFile file;
    bool found = false;
    if (textfile_open(&file, path, MAX_OVERRIDE_LINE, NULL)) {
        while (textfile_next(&file, NULL)) {
            found |= strstr(file.line, text) != NULL;
            if (out != NULL) {
                fprintf(out, "%s\n", file.line);
            }
        }
        textfile_close(&file);
    }
    return found;
}

static char *format_line(const Submission *submission, const Source *source, char line[PATH_MAX]) {
    char shown[MAX_OVERRIDE_LINE / 2];
    text_escape_for_file(shown, sizeof shown, source->shown, strlen(source->shown));
    return path_format(line, "[%s/%s]", submission->label, shown);
}

bool overrides_offer(const char *path, const Submission *submission, const Source *const sources[],
                     int count, Error *error) {
    char line[PATH_MAX];
    bool lacks_any = false;
    for (int i = 0; i < count; i++) {
        lacks_any |= !scan_lines(path, format_line(submission, sources[i], line), NULL);
    }
    if (!lacks_any) {
        return true;
    }
    WholeFile file;
    if (!wholefile_open(&file, path, error)) {
        return false;
    }
    if (!path_exists(path)) {
        fputs("# For each student, delete the # before the one program that is to be marked.\n"
              "# Then run the same command again, which reads this file.\n",
              file.stream);
    }
    scan_lines(path, "", file.stream);
    fputc('\n', file.stream);
    for (int i = 0; i < count; i++) {
        if (!scan_lines(path, format_line(submission, sources[i], line), NULL)) {
            fprintf(file.stream, "# %s\n", line);
        }
    }
    return wholefile_commit(&file, error);
}
