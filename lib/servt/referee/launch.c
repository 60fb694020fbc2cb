#include "servt/referee/launch.h"

#include "common/base/system.h"
#include "servt/referee/reference.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wordexp.h>

static const char PORT_MARK[] = "{port}";

/* An interpreter's operand with one of these endings must be a file. */
static const char *const SCRIPT_ENDINGS[] = {".py", ".jar", ".java", ".js", ".pl",
                                             ".rb", ".sh",  ".lua",  ".jl"};

static void write_quoted(FILE *script, const char *word) {
    fputc('\'', script);
    for (; *word != '\0'; word++) {
        fprintf(script, *word == '\'' ? "'\\''" : "%c", *word);
    }
    fputc('\'', script);
}

static bool write_reference(FILE *script, const Launch *launch, int port, Error *error) {
    char options[REFERENCE_OPTIONS_TEXT];
    const char *agent = reference_agent_path(error);
    if (agent == NULL || !reference_options(launch->command, options, error)) {
        return false;
    }
    write_quoted(script, agent);
    fprintf(script, " %s -r %" PRIu64 " -p %d", options, launch->seed, port);
    return true;
}

static void write_command(FILE *script, const char *command, int port) {
    const char *mark = strstr(command, PORT_MARK);
    if (mark == NULL) {
        fprintf(script, "%s -p %d", command, port);
        return;
    }
    for (; mark != NULL; mark = strstr(command, PORT_MARK)) {
        fprintf(script, "%.*s%d", (int)(mark - command), command, port);
        command = mark + strlen(PORT_MARK);
    }
    fputs(command, script);
}

char *launch_script(const Launch *launch, int port, Error *error) {
    char *text = NULL;
    size_t length;
    FILE *script = open_memstream(&text, &length);
    if (script == NULL) {
        error_set(error, "out of memory");
        return NULL;
    }
    char exports[TERMS_TEXT];
    terms_export(&launch->terms, exports);
    fprintf(script, "%s; exec ", exports);
    bool good = true;
    if (reference_is_name(launch->command)) {
        good = write_reference(script, launch, port, error);
    } else {
        write_command(script, launch->command, port);
    }
    good = (fclose(script) == 0 || error_set(error, "out of memory")) && good;
    if (!good) {
        free(text);
    }
    return good ? text : NULL;
}

/* The length of the command's leading plain words: up to the first that only a shell can read. */
static size_t plain_length(const char *command) {
    size_t plain = 0;
    char quote = '\0';
    for (size_t at = 0; command[at] != '\0'; at++) {
        char byte = command[at];
        if (byte == '\\' && quote != '\'' && command[at + 1] != '\0') {
            at++;
        } else if (quote != '\0') {
            quote = byte == quote ? '\0' : quote;
        } else if (byte == '\'' || byte == '"') {
            quote = byte;
        } else if (strchr("|&;<>(){}`*?[#\n", byte) != NULL) {
            return plain;
        } else if (isspace((unsigned char)byte)) {
            plain = at;
        }
    }
    return strlen(command);
}

static bool check_file(const char *folder, const char *name, int use, Error *error) {
    char path[2 * PATH_MAX];
    bool relative = folder != NULL && name[0] != '/';
    snprintf(path, sizeof path, "%s%s%s", relative ? folder : "", relative ? "/" : "", name);
    struct stat status;
    if (stat(path, &status) != 0 || access(path, use) != 0) {
        return error_set(error, "cannot run '%.300s': %s", path, strerror(errno));
    }
    return !S_ISDIR(status.st_mode) || error_set(error, "cannot run '%.300s': a folder", path);
}

static bool check_program(const char *folder, const char *name, Error *error) {
    char path[PATH_MAX];
    if (strchr(name, '/') != NULL) {
        return check_file(folder, name, X_OK, error);
    }
    if (name[0] != '\0' && system_find_program(name, path)) {
        return true;
    }
    if (check_file(folder, name, X_OK, NULL)) {
        return error_set(error, "command '%.200s' not found; try ./%.200s", name, name);
    }
    const char *hint = strchr(name, '=') != NULL ? "; to set a variable, put 'env' before it" : "";
    return error_set(error, "'%.200s' is neither a command nor a reference player%s", name, hint);
}

static bool is_script(const char *word) {
    const char *ending = strrchr(word, '.');
    for (size_t i = 0; ending != NULL && i < sizeof SCRIPT_ENDINGS / sizeof *SCRIPT_ENDINGS; i++) {
        if (strcmp(ending, SCRIPT_ENDINGS[i]) == 0) {
            return word[0] != '-' && strpbrk(word, " =") == NULL;
        }
    }
    return false;
}

/* Only the first operand is checked: a wrapper may run later ones in another folder. */
static bool check_words(const char *folder, char **words, Error *error) {
    if (!check_program(folder, words[0], error)) {
        return false;
    }
    char **operand = words + 1;
    while (*operand != NULL && (*operand)[0] == '-') {
        operand++;
    }
    return *operand == NULL || !is_script(*operand) || check_file(folder, *operand, R_OK, error);
}

static bool check_command(const char *folder, const char *command, Error *error) {
    char plain[LAUNCH_MAX_COMMAND + 1];
    snprintf(plain, sizeof plain, "%.*s", (int)plain_length(command), command);
    wordexp_t words;
    int failure = wordexp(plain, &words, WRDE_NOCMD);
    if (failure != 0) { /* Whatever else is too much for wordexp is left to the shell. */
        return failure != WRDE_SYNTAX || error_set(error, "a quote is not closed in: %s", command);
    }
    bool good = words.we_wordc == 0 || check_words(folder, words.we_wordv, error);
    wordfree(&words);
    return good;
}

bool launch_check(const Launch *launch, Error *error) {
    const char *command = launch->command;
    struct stat status;
    if (launch->folder != NULL &&
        (stat(launch->folder, &status) != 0 || !S_ISDIR(status.st_mode))) {
        return error_set(error, "there is no folder '%.300s'", launch->folder);
    }
    if (strlen(command) > LAUNCH_MAX_COMMAND) {
        return error_set(error, "the command is longer than %d bytes", LAUNCH_MAX_COMMAND);
    }
    if (command[strspn(command, " \t\r\n")] == '\0') {
        return error_set(error, "the command is empty");
    }
    char options[REFERENCE_OPTIONS_TEXT];
    if (reference_is_name(command)) {
        return reference_options(command, options, error) && reference_agent_path(error) != NULL;
    }
    return check_command(launch->folder, command, error);
}
