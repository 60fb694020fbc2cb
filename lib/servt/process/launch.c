#include "servt/process/launch.h"

#include "common/base/system.h"
#include "common/base/text.h"
#include "common/game/nineboard.h"
#include "common/protocol/rung.h"
#include "servt/process/handover.h"
#include "servt/process/reference.h"
#include "servt/process/shell.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* An interpreter's operand with one of these endings must be a file. */
static const char *const SCRIPT_ENDINGS[] = {".py", ".jar", ".java", ".js", ".pl",
                                             ".rb", ".sh",  ".lua",  ".jl"};

static bool write_reference(FILE *script, const char *name, uint64_t seed, int port, Error *error) {
    char options[REFERENCE_OPTIONS_TEXT];
    const char *agent = reference_agent_path(error);
    if (agent == NULL || !reference_options(name, options, error)) {
        return false;
    }
    text_write_shell_word(script, agent);
    fprintf(script, " %s -r %" PRIu64 " -p %d", options, seed, port);
    return true;
}

static void write_command(FILE *script, const char *command, int port) {
    const char *mark = strstr(command, SHELL_PORT_MARK);
    if (mark == NULL) {
        fprintf(script, "%s -p %d", command, port);
        return;
    }
    for (; mark != NULL; mark = strstr(command, SHELL_PORT_MARK)) {
        fprintf(script, "%.*s%d", (int)(mark - command), command, port);
        command = mark + strlen(SHELL_PORT_MARK);
    }
    fputs(command, script);
}

char *launch_wrapped(const char *wrap, const char *command) {
    bool wrapped = wrap != NULL && *wrap != '\0';
    TextBuilder whole;
    if (!text_begin(&whole, NULL)) {
        return NULL;
    }
    fprintf(whole.out, "%s%s", wrapped ? wrap : "", wrapped ? " " : "");
    if (!wrapped || strpbrk(command, "<>|&;$`*?") == NULL) {
        fputs(command, whole.out);
    } else {
        char inner[SHELL_MAX_COMMAND + 32];
        snprintf(inner, sizeof inner, "exec %s%s", command,
                 strstr(command, SHELL_PORT_MARK) != NULL ? "" : " -p " SHELL_PORT_MARK);
        fputs("sh -c ", whole.out);
        text_write_shell_word(whole.out, inner);
    }
    return text_finish(&whole, NULL);
}

static void write_exports(FILE *script, const Launch *launch, int port, const char *temporary) {
    char exports[TERMS_TEXT];
    terms_export(&launch->terms, exports);
    fprintf(script, "unset SERVT_BUILDING; %s " HANDOVER_VARIABLE "='%d %d'", exports,
            HANDOVER_DESCRIPTOR, port);
    if (launch->show_output || launch->log_path != NULL) {
        /* Python holds back what it prints to a pipe, and would lose it when it is killed. */
        fputs(" PYTHONUNBUFFERED=1", script);
    }
    if (temporary != NULL) {
        fputs(" TMPDIR=", script);
        text_write_shell_word(script, temporary);
    }
}

static bool write_player(FILE *script, const Launch *launch, int port, Error *error) {
    char command[SHELL_MAX_COMMAND + 1];
    shell_trim(launch->command, command);
    if (reference_is_name(command)) {
        return write_reference(script, command, launch->seed, port, error);
    }
    char *wrapped = launch_wrapped(launch->wrap, command);
    if (wrapped == NULL) {
        return error_set(error, "out of memory");
    }
    write_command(script, wrapped, port);
    free(wrapped);
    return true;
}

char *launch_script(const Launch *launch, int port, const char *temporary, Error *error) {
    TextBuilder script;
    if (!text_begin(&script, error)) {
        return NULL;
    }
    write_exports(script.out, launch, port, temporary);
    fputs("; exec ", script.out);
    bool good = write_player(script.out, launch, port, error);
    char *text = text_finish(&script, error);
    if (!good) {
        free(text);
    }
    return good ? text : NULL;
}

/* A file's name as a command in `folder` gives it, made into a path from here. */
static void resolve(const char *folder, const char *name, char path[PATH_MAX]) {
    bool relative = folder != NULL && name[0] != '/';
    snprintf(path, PATH_MAX, "%s%s%s", relative ? folder : "", relative ? "/" : "", name);
}

static bool check_file(const char *folder, const char *name, int use, Error *error) {
    char path[PATH_MAX];
    resolve(folder, name, path);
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
    wordexp_t words;
    if (!shell_expand(command, SHELL_LEADING_WORDS, &words)) {
        return true;
    }
    bool good = words.we_wordc == 0 || check_words(folder, words.we_wordv, error);
    wordfree(&words);
    return good;
}

bool launch_check(const Launch *launch, Error *error) {
    struct stat status;
    if (launch->folder != NULL &&
        (stat(launch->folder, &status) != 0 || !S_ISDIR(status.st_mode))) {
        return error_set(error, "there is no folder '%.300s'", launch->folder);
    }
    if (strlen(launch->command) > SHELL_MAX_COMMAND) {
        return error_set(error, "the command is longer than %d bytes", SHELL_MAX_COMMAND);
    }
    char command[SHELL_MAX_COMMAND + 1];
    shell_trim(launch->command, command);
    char options[REFERENCE_OPTIONS_TEXT];
    const Game *game = launch->terms.game;
    if (rung_is_name(command) && game != NULL && game != &NINEBOARD) {
        return error_set(error, RUNG_WRONG_GAME, game->name);
    }
    if (reference_is_name(command)) {
        return reference_options(command, options, error) && reference_agent_path(error) != NULL;
    }
    return shell_check(command, error) && check_command(launch->folder, command, error);
}
