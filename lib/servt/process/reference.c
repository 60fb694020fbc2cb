#include "servt/process/reference.h"

#include "common/base/system.h"
#include "common/game/levels.h"
#include "common/protocol/rung.h"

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
};

static char agent_path[PATH_MAX + 32];

/* Whether the text is the name, alone or before a colon. */
static bool is_called(const char *text, const char *name) {
    return strcspn(text, ":") == strlen(name) && strncmp(text, name, strlen(name)) == 0;
}

static const Reference *find(const char *text) {
    for (size_t i = 0; i < sizeof REFERENCES / sizeof REFERENCES[0]; i++) {
        if (is_called(text, REFERENCES[i].name)) {
            return &REFERENCES[i];
        }
    }
    return NULL;
}

static const Level *find_level(const char *text) {
    for (int i = 0; i < LEVEL_COUNT; i++) {
        if (is_called(text, LEVELS[i].name)) {
            return &LEVELS[i];
        }
    }
    return NULL;
}

bool reference_is_name(const char *text) {
    return find(text) != NULL || find_level(text) != NULL || rung_is_name(text);
}

bool reference_is_engine(const char *name) {
    const Level *level = find_level(name);
    return level != NULL && strcmp(level->player, "engine") == 0;
}

static void level_options(const Level *level, char options[REFERENCE_OPTIONS_TEXT]) {
    char depth[16] = "", nodes[32] = "";
    if (level->depth > 0) {
        snprintf(depth, sizeof depth, " -d %d", level->depth);
    }
    if (level->nodes > 0) {
        snprintf(nodes, sizeof nodes, " --nodes %d --threads 1", level->nodes);
    }
    snprintf(options, REFERENCE_OPTIONS_TEXT, "--player %s%s%s", level->player, depth, nodes);
}

static bool rung_options(const char *name, char options[REFERENCE_OPTIONS_TEXT], Error *error) {
    int depth;
    if (!rung_parse(name, &depth, error)) {
        return false;
    }
    snprintf(options, REFERENCE_OPTIONS_TEXT, "--player rung:%d", depth);
    return true;
}

bool reference_options(const char *name, char options[REFERENCE_OPTIONS_TEXT], Error *error) {
    if (rung_is_name(name)) {
        return rung_options(name, options, error);
    }
    const char *colon = strchr(name, ':');
    const Level *level = find_level(name);
    if (level != NULL) {
        level_options(level, options);
        return colon == NULL || error_set(error, "%s takes nothing after its name", level->name);
    }
    const Reference *reference = find(name);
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
