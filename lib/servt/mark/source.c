#include "servt/mark/source.h"

#include "servt/mark/folder.h"
#include "servt/mark/pattern.h"
#include "servt/stats/keymap.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { SOURCE_TEXT = 256 * 1024 };

static const struct {
    const char *name;
    const char *line_comment, *block_start, *block_end; /* Python's block is a docstring. */
} LANGUAGES[LANGUAGE_COUNT] = {
    [LANGUAGE_MAKE] = {"make", "#", NULL, NULL},
    [LANGUAGE_C] = {"c", "//", "/*", "*/"},
    [LANGUAGE_CPP] = {"c++", "//", "/*", "*/"},
    [LANGUAGE_JAVA] = {"java", "//", "/*", "*/"},
    [LANGUAGE_PYTHON] = {"python", "#", "\"\"\"", "\"\"\""},
    [LANGUAGE_PROLOG] = {"prolog", "%", "/*", "*/"},
};

static const struct {
    const char *ending;
    Language language;
    bool is_header;
} ENDINGS[] = {
    {".c", LANGUAGE_C, false},       {".h", LANGUAGE_C, true},
    {".cpp", LANGUAGE_CPP, false},   {".cc", LANGUAGE_CPP, false},
    {".cxx", LANGUAGE_CPP, false},   {".hpp", LANGUAGE_CPP, true},
    {".java", LANGUAGE_JAVA, false}, {".py", LANGUAGE_PYTHON, false},
    {".pl", LANGUAGE_PROLOG, false},
};

const char *language_name(Language language) {
    return LANGUAGES[language].name;
}

Language language_named(const char *word) {
    Language language = 0;
    while (language < LANGUAGE_COUNT && strcasecmp(word, language_name(language)) != 0) {
        language++;
    }
    return language;
}

static Language language_of_file(const char *name, bool *is_header) {
    *is_header = false;
    for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++) {
        if (path_has_ending(name, ENDINGS[i].ending)) {
            *is_header = ENDINGS[i].is_header;
            return ENDINGS[i].language;
        }
    }
    return strcasecmp(name, "Makefile") == 0 ? LANGUAGE_MAKE : LANGUAGE_COUNT;
}

bool source_has_name(const char *name) {
    return language_of_file(name, &(bool){false}) != LANGUAGE_COUNT;
}

const char *source_name(const Source *source) {
    return strrchr(source->path, '/') + 1;
}

char *source_folder(const Source *source, char folder[PATH_MAX]) {
    return path_format(folder, "%.*s", (int)(source_name(source) - 1 - source->path), source->path);
}

int source_depth(const Source *source) {
    int depth = 0;
    for (const char *at = source->shown; *at != '\0'; at++) {
        depth += *at == '/';
    }
    return depth;
}

bool source_is_neighbour(const Source *one, const Source *other) {
    size_t length = (size_t)(source_name(one) - one->path);
    return source_name(other) == other->path + length &&
           strncmp(one->path, other->path, length) == 0;
}

static bool has_stem(const Source *source, const char *stem) {
    const char *name = source_name(source);
    return strncasecmp(name, stem, strlen(stem)) == 0 && strrchr(name, '.') == name + strlen(stem);
}

bool source_is_called_agent(const Source *source) {
    return has_stem(source, "agent");
}

static bool starts_with(const char *text, const char *start) {
    return start != NULL && strncmp(text, start, strlen(start)) == 0;
}

/* The length of the string or character at `text`, if it closes on that line, or else 1. */
static size_t token_length(const char *text) {
    if (*text != '"' && *text != '\'') {
        return 1;
    }
    for (const char *at = text + 1; *at != '\0' && *at != '\n'; at++) {
        if (*at == *text) {
            return (size_t)(at + 1 - text);
        }
        at += at[0] == '\\' && at[1] != '\0';
    }
    return 1;
}

/* Reads it without its comments, blank lines and the space at the ends of lines. */
static void read_code(const Source *source, char text[SOURCE_TEXT]) {
    const char *block_start = LANGUAGES[source->language].block_start;
    const char *block_end = LANGUAGES[source->language].block_end;
    path_read_start(source->path, text, SOURCE_TEXT);
    char *out = text;
    for (const char *at = text; *at != '\0';) {
        if (starts_with(at, block_start)) {
            const char *end = strstr(at + strlen(block_start), block_end);
            at = end != NULL ? end + strlen(block_end) : "";
        } else if (starts_with(at, LANGUAGES[source->language].line_comment)) {
            at += strcspn(at, "\r\n");
        } else if (*at == '\n' || *at == '\r') {
            while (out > text && strchr(" \t\n", out[-1]) != NULL) {
                out--;
            }
            at++;
            *out = '\n';
            out += out > text;
        } else {
            for (size_t length = token_length(at); length > 0; length--) {
                *out++ = *at++;
            }
        }
    }
    *out = '\0';
}

/* The course's client.c has the `main`, and calls functions that the student's file defines. */
static Role native_role(const Source *source, const char *code, bool looks_like_agent) {
    if (has_stem(source, "servt") || has_stem(source, "lookt")) {
        return ROLE_COURSE;
    }
    if (has_stem(source, "randt")) {
        return ROLE_SAMPLE;
    }
    if (pattern_matches("agent_second_move[[:space:]]*\\([^;{)]*\\)[[:space:]]*\\{", code, NULL)) {
        return ROLE_AGENT;
    }
    if (!source->has_main) {
        return source_is_called_agent(source) ? ROLE_SCRIPT : ROLE_PART;
    }
    return strstr(code, "agent_second_move") != NULL ? ROLE_PART
           : looks_like_agent                        ? ROLE_AGENT
                                                     : ROLE_SCRIPT;
}

static Role find_role(const Source *source, const char *code) {
    bool looks_like_agent =
        source_is_called_agent(source) || has_stem(source, "main") || source->speaks;
    switch (source->language) {
    case LANGUAGE_MAKE:
        return ROLE_AGENT;
    case LANGUAGE_JAVA:
        return !source->has_main && !source_is_called_agent(source) ? ROLE_PART
               : source->has_main && looks_like_agent               ? ROLE_AGENT
                                                                    : ROLE_SCRIPT;
    case LANGUAGE_PYTHON:
        return looks_like_agent ? ROLE_AGENT : ROLE_SCRIPT;
    case LANGUAGE_PROLOG:
        return looks_like_agent ? ROLE_AGENT : ROLE_PART;
    default:
        return native_role(source, code, looks_like_agent);
    }
}

bool source_examine(Source *source) {
    bool is_header;
    source->language = language_of_file(source_name(source), &is_header);
    char code[SOURCE_TEXT];
    read_code(source, code);
    source->code = key_with_text(0, code);
    source->code_size = strlen(code);
    source->has_main = pattern_matches("(^|[^[:alnum:]_.])main[[:space:]]*\\(", code, NULL);
    source->speaks = pattern_matches("second_move|[Ss]ocket", code, NULL);
    source->role = is_header ? ROLE_HEADER : find_role(source, code);
    return source->language != LANGUAGE_MAKE || strcasestr(code, "agent") != NULL;
}

bool source_imports(const Source *source, const Source *other) {
    Captures stem;
    if (source == other || source->language != other->language ||
        !source_is_neighbour(source, other) ||
        !pattern_matches("^([[:alnum:]_]+)\\.", source_name(other), &stem)) {
        return false;
    }
    char code[SOURCE_TEXT];
    char use[3 * NAME_MAX];
    read_code(source, code);
    snprintf(use, sizeof use, "(import|from) +%s[^[:alnum:]_]|%s\\.main *\\(", stem.groups[1],
             stem.groups[1]);
    return pattern_matches(use, code, NULL);
}

bool source_launches(const Source *source, const Source *other) {
    return !source->speaks && source_imports(source, other);
}

/* The class of the file's own name, if there is one. Files such as "Agent (1).java" have none. */
JavaNames source_java_names(const Source *source) {
    char code[SOURCE_TEXT];
    read_code(source, code);
    JavaNames names = {.class = "Agent"};
    Captures found;
    char own[2 * NAME_MAX] = "";
    if (pattern_matches("^([[:alnum:]_]+)\\.[^.]*$", source_name(source), &found)) {
        snprintf(own, sizeof own, "(class)[[:space:]]+(%s)[^[:alnum:]_]", found.groups[1]);
    }
    if ((*own != '\0' && pattern_matches(own, code, &found)) ||
        pattern_matches("public( +final)? +class +([[:alnum:]_]+)", code, &found) ||
        pattern_matches("(^|[[:space:]])class +([[:alnum:]_]+)", code, &found)) {
        memcpy(names.class, found.groups[2], sizeof names.class);
    }
    if (pattern_matches("^[^[:alpha:]]*package +([[:alnum:]_.]+) *;", code, &found)) {
        memcpy(names.package, found.groups[1], sizeof names.package);
    }
    return names;
}

PythonVersion source_python_version(const Source *source) {
    char start[NAME_MAX];
    path_read_start(source->path, start, sizeof start);
    return pattern_matches("^#![^\n]*python2", start, NULL)             ? PYTHON_2
           : pattern_matches("^#![^\n]*python[[:space:]]", start, NULL) ? PYTHON_EITHER
                                                                        : PYTHON_3;
}
