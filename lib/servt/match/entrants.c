#include "servt/match/entrants.h"

#include "common/base/text.h"
#include "common/base/textfile.h"
#include "common/results/row.h"
#include "servt/process/shell.h"

#include <stdlib.h>
#include <string.h>

/* Leaves room for the number that tells equal commands apart. */
enum { MAX_STEM = RESULTS_MAX_NAME - 16 };

static const char COPY_OF[] = "fresh copy of ";
static const char NAME_ENDS[] = "= \t\n";

/* The length of a leading "NAME" with its quotes, if the name needs them and `=` follows, or 0. */
static size_t quoted_name_length(const char *text) {
    const char *end = *text == '"' ? strchr(text + 1, '"') : NULL;
    bool named = end != NULL && end[1] == '=' && text + strcspn(text, NAME_ENDS) < end;
    return named ? (size_t)(end + 1 - text) : 0;
}

/* What follows `NAME=`, or all the text if it has no name. */
static const char *after_name(const char *text) {
    size_t quoted = quoted_name_length(text);
    const char *end = text + (quoted > 0 ? quoted : strcspn(text, NAME_ENDS));
    return *end == '=' ? end + 1 : text;
}

bool entrant_has_name(const char *text) {
    return after_name(text) != text;
}

void entrant_write(FILE *out, const char *folder, bool is_copied, const char *name,
                   const char *command) {
    const char *quote = strpbrk(name, NAME_ENDS) != NULL ? "\"" : "";
    fprintf(out, "[%s%s] %s%s%s=%s\n", is_copied ? COPY_OF : "", folder, quote, name, quote,
            command);
}

static bool is_taken(const Entrants *entrants, const char *name) {
    for (int i = 0; i < entrants->count; i++) {
        if (strcmp(entrants->list[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Names are escaped and trimmed here, so that a results file gives them back unchanged. */
static bool take_name(const Entrants *entrants, const char *text, size_t length,
                      char name[RESULTS_MAX_NAME + 1], Error *error) {
    char escaped[2 * RESULTS_MAX_NAME];
    const char *given = textfile_trim(text_escape_for_file(escaped, sizeof escaped, text, length));
    if (*given == '\0' || strlen(given) > RESULTS_MAX_NAME) {
        return error_set(error, "the name in '%.60s' must have 1 to %d bytes", text,
                         RESULTS_MAX_NAME);
    }
    memcpy(name, given, strlen(given) + 1);
    return !is_taken(entrants, name) || error_set(error, "two entrants are named '%s'", name);
}

static void invent_name(const Entrants *entrants, const char *text, size_t length,
                        char name[RESULTS_MAX_NAME + 1]) {
    char escaped[MAX_STEM];
    const char *stem = textfile_trim(text_escape_for_file(escaped, sizeof escaped, text, length));
    stem = *stem != '\0' ? stem : "entrant";
    snprintf(name, RESULTS_MAX_NAME + 1, "%s", stem);
    for (int copy = 2; is_taken(entrants, name); copy++) {
        snprintf(name, RESULTS_MAX_NAME + 1, "%s #%d", stem, copy);
    }
}

/* Finds the last part of a folder's path, and returns its length: 0 if it would make no name. */
static size_t last_part(const char *folder, const char **part) {
    const char *end = folder + strlen(folder);
    while (end > folder && end[-1] == '/') {
        end--;
    }
    for (*part = end; *part > folder && (*part)[-1] != '/';) {
        --*part;
    }
    return *part + strspn(*part, ".") == end ? 0 : (size_t)(end - *part);
}

static bool choose_name(const Entrants *entrants, const char *text, const char *folder,
                        char name[RESULTS_MAX_NAME + 1], Error *error) {
    if (entrant_has_name(text)) {
        size_t quote = quoted_name_length(text) > 0;
        size_t length = (size_t)(after_name(text) - text) - 1 - 2 * quote;
        return take_name(entrants, text + quote, length, name, error);
    }
    const char *part;
    size_t length = last_part(folder, &part);
    invent_name(entrants, length > 0 ? part : text, length > 0 ? length : strlen(text), name);
    return true;
}

/* `folder`, as seen from where the file at `beside` lies. */
static char *resolve_folder(const char *folder, const char *beside) {
    const char *slash = strrchr(beside, '/');
    bool piped = strncmp(beside, "/dev/fd/", 8) == 0 || strcmp(beside, "/dev/stdin") == 0;
    int prefix = folder[0] == '/' || slash == NULL || piped ? 0 : (int)(slash + 1 - beside);
    char *path;
    return asprintf(&path, "%.*s%s", prefix, beside, folder) < 0 ? NULL : path;
}

static bool add(Entrants *entrants, const char *text, const char *folder, const char *beside,
                Error *error) {
    char name[RESULTS_MAX_NAME + 1];
    text += strspn(text, " \t");
    const char *command = after_name(text);
    command += strspn(command, " \t");
    if (entrants->count == ENTRANTS_MAX) {
        return error_set(error, "a match has at most %d entrants", ENTRANTS_MAX);
    }
    if (*command == '\0') {
        return error_set(error, "the entrant '%.60s' has no command", *text ? text : folder);
    }
    if (!choose_name(entrants, text, folder, name, error)) {
        return false;
    }
    Entrant entrant = {.name = strdup(name), .command = strdup(command), .folder_as_written = ""};
    entrant.folder = *folder != '\0' ? resolve_folder(folder, beside) : NULL;
    if (entrant.folder != NULL) {
        entrant.folder_as_written = entrant.folder + strlen(entrant.folder) - strlen(folder);
    }
    entrants->list[entrants->count++] = entrant;
    return (entrant.name && entrant.command && (entrant.folder || *folder == '\0')) ||
           error_set(error, "no memory for the entrants");
}

bool entrants_add(Entrants *entrants, const char *text, Error *error) {
    return add(entrants, text, "", "", error);
}

/* A line copied from a command line has NAME="COMMAND" or "COMMAND", and no shell to unquote it. */
static void drop_outer_quotes(char *text) {
    char *command = text + (after_name(text) - text);
    char trimmed[SHELL_MAX_COMMAND + 1];
    shell_trim(command, trimmed);
    size_t length = strlen(trimmed);
    bool quoted = *command == '"' || *command == '\'';
    if (quoted && strchr(trimmed + 1, *trimmed) == trimmed + length - 1) {
        memcpy(command, trimmed + 1, length - 2);
        command[length - 2] = '\0';
    }
}

static bool add_line(Entrants *entrants, char *line, const char *path, Error *error) {
    const char *folder = "";
    if (*line == '[') {
        char *end = strchr(line, ']');
        if (end == NULL) {
            return error_set(error, "the folder lacks its closing ']'");
        }
        *end = '\0';
        folder = textfile_trim(line + 1);
        line = textfile_trim(end + 1);
    }
    drop_outer_quotes(line);
    if (strncmp(folder, COPY_OF, strlen(COPY_OF)) != 0) {
        return add(entrants, line, folder, path, error);
    }
    Entrant *entrant = &entrants->list[entrants->count];
    return add(entrants, line, folder + strlen(COPY_OF), path, error) &&
           (asprintf(&entrant->scratch, "%s/..", entrant->folder) >= 0 ||
            error_set(error, "no memory for the entrants"));
}

bool entrants_read(Entrants *entrants, const char *path, Error *error) {
    TextFile file;
    if (!textfile_open(&file, path, ENTRANTS_MAX_LINE, error)) {
        return false;
    }
    int before = entrants->count;
    while (!file.failed && textfile_next_entry(&file, error)) {
        if (!add_line(entrants, file.line, path, error)) {
            textfile_fail(&file, error, "%s", error->text);
        }
    }
    textfile_close(&file);
    return !file.failed &&
           (entrants->count > before || error_set(error, "%s lists no entrants", path));
}

void entrants_free(Entrants *entrants) {
    for (; entrants->count > 0; entrants->count--) {
        Entrant *entrant = &entrants->list[entrants->count - 1];
        free(entrant->name);
        free(entrant->command);
        free(entrant->folder);
        free(entrant->scratch);
        program_free(entrant->program);
    }
}
