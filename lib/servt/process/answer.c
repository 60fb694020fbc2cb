#include "servt/process/answer.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_spaces(const char *at) {
    return at + strspn(at, " \n");
}

/* The comma or bracket that follows a value or a member, or else the end of the text. */
static const char *skip_item(const char *at) {
    bool quoted = false;
    for (int depth = 0; *at != '\0' && (quoted || depth > 0 || strchr(",]}", *at) == NULL); at++) {
        if (*at == '\\' && at[1] != '\0') {
            at++;
        } else if (*at == '"') {
            quoted = !quoted;
        } else if (!quoted) {
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        }
    }
    return at;
}

const char *answer_first(const char *array) {
    const char *item = array != NULL && *array == '[' ? skip_spaces(array + 1) : "]";
    return *item != ']' ? item : NULL;
}

const char *answer_next(const char *item) {
    const char *end = item != NULL ? skip_item(item) : "";
    return *end == ',' ? skip_spaces(end + 1) : NULL;
}

const char *answer_member(const char *object, const char *key) {
    size_t length = strlen(key);
    const char *at = object != NULL && *object == '{' ? skip_spaces(object + 1) : NULL;
    for (; at != NULL && *at == '"'; at = answer_next(at)) {
        if (strncmp(at + 1, key, length) == 0 && strncmp(at + 1 + length, "\":", 2) == 0) {
            return skip_spaces(at + length + 3);
        }
    }
    return NULL;
}

/* It undoes what json_string() does to a character that can be seen. */
char *answer_text(const char *value, char text[ANSWER_TEXT]) {
    static const char LESS_THAN[] = "\\u003c";
    size_t length = 0;
    const char *at = value != NULL && *value == '"' ? value + 1 : "";
    for (; *at != '\0' && *at != '"' && length < ANSWER_TEXT - 1; at++) {
        if (strncmp(at, LESS_THAN, strlen(LESS_THAN)) == 0) {
            text[length++] = '<';
            at += strlen(LESS_THAN) - 1;
        } else {
            at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
            text[length++] = *at;
        }
    }
    text[length] = '\0';
    return text;
}

long answer_integer(const char *value) {
    return value != NULL ? strtol(value + (*value == '"'), NULL, 10) : 0;
}
