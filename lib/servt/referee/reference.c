#include "servt/referee/reference.h"

#include "common/base/system.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *name;
    const char *options;
    const char *number_option; /* what a number after the colon sets; NULL if none may follow */
    long most;
} Reference;

static const Reference REFERENCES[] = {
    {"random", "--player random", NULL, 0},
    {"minimax", "--player minimax", "-d", 81},
    {"alphabeta", "--player alphabeta", "-d", 81},
    {"mcts", "--player mcts", "--nodes", 1000000000},
    {"beginner", "--player minimax -d 1", NULL, 0},
    {"easy", "--player minimax -d 2", NULL, 0},
    {"medium", "--player alphabeta -d 5", NULL, 0},
    {"hard", "--nodes 10000 --threads 1", NULL, 0},
    {"full", "", NULL, 0},
};

static char agent_path[PATH_MAX + 32];

static const Reference *find(const char *text) {
    size_t length = strcspn(text, ":");
    for (size_t i = 0; i < sizeof REFERENCES / sizeof REFERENCES[0]; i++) {
        if (strlen(REFERENCES[i].name) == length && !strncmp(text, REFERENCES[i].name, length)) {
            return &REFERENCES[i];
        }
    }
    return NULL;
}

bool reference_is_name(const char *text) {
    return find(text) != NULL;
}

bool reference_options(const char *name, char options[REFERENCE_OPTIONS_TEXT], Error *error) {
    const Reference *reference = find(name);
    const char *colon = strchr(name, ':');
    if (colon == NULL) {
        snprintf(options, REFERENCE_OPTIONS_TEXT, "%s", reference->options);
        return true;
    }
    if (reference->number_option == NULL) {
        return error_set(error, "%s takes nothing after its name", reference->name);
    }
    char *end;
    long number = strtol(colon + 1, &end, 10);
    if (*end != '\0' || number < 1 || number > reference->most) {
        return error_set(error,
                         "%s takes a whole number from 1 to %ld after the colon, not '%.40s'",
                         reference->name, reference->most, colon + 1);
    }
    snprintf(options, REFERENCE_OPTIONS_TEXT, "%s %s %ld", reference->options,
             reference->number_option, number);
    return true;
}

static bool find_own_path(const char *program_path, char path[PATH_MAX]) {
    char found[PATH_MAX];
    if (realpath("/proc/self/exe", path) != NULL) {
        return true;
    }
    bool on_path = strchr(program_path, '/') == NULL && system_find_program(program_path, found);
    return realpath(on_path ? found : program_path, path) != NULL;
}

void reference_locate_agent(const char *program_path) {
    char own[PATH_MAX];
    if (find_own_path(program_path, own)) {
        *strrchr(own, '/') = '\0';
        snprintf(agent_path, sizeof agent_path, "%s/nineboard-agent", own);
        if (access(agent_path, X_OK) != 0) {
            snprintf(agent_path, sizeof agent_path, "%s/agent", own);
        }
    }
}

const char *reference_agent_path(Error *error) {
    if (access(agent_path, X_OK) != 0) {
        error_set(error, "cannot find 'agent' or 'nineboard-agent' in the same folder as servt");
        return NULL;
    }
    return agent_path;
}
