#include "servt/process/shell.h"

#include <stdio.h>
#include <string.h>

enum { LITERAL = '_', MOST_NESTING = 32 };

static const char SPACE[] = " \t\r\n";
static const char SEPARATORS[] = ";&|\n";

/* At the head of a pipe these only feed the agent, which is then the last command. */
static const char *const FEEDERS[] = {"cat", "echo", "printf", "true", "yes"};

/* A command, and beside it a copy in which whatever is quoted, escaped or substituted is LITERAL
 * and comments are spaces. The operators left in that copy are the ones that the shell obeys. */
typedef struct {
    char text[SHELL_MAX_COMMAND + 1];
    char syntax[SHELL_MAX_COMMAND + 1];
    bool unclosed; /* It ends inside quotes or a substitution, or in a backslash. */
} ShellCommand;

/* The byte that will close what opens at `text`, inside something that `closer` will close. */
static char closer_for(const char *text, char closer) {
    if (text[0] == '$' && (text[1] == '(' || text[1] == '{')) {
        return text[1] == '(' ? ')' : '}';
    }
    bool opens = *text == '`' || (closer != '"' && (*text == '"' || *text == '\''));
    return opens ? *text : '\0';
}

/* Whether the `&` or `|` at this place is part of a redirection, as in 2>&1. */
static bool continues_redirection(const char *syntax, size_t at) {
    return at > 0 && strchr("<>", syntax[at - 1]) != NULL && strchr("&|", syntax[at]) != NULL;
}

static void scan(ShellCommand *command, const char *text) {
    snprintf(command->text, sizeof command->text, "%s", text);
    text = command->text;
    char *syntax = memcpy(command->syntax, text, strlen(text) + 1);
    char closers[MOST_NESTING + 1] = "";
    int depth = 0;
    bool escaped = false;
    for (size_t at = 0; text[at] != '\0'; at++) {
        bool literal = depth > 0 || escaped || continues_redirection(syntax, at);
        char closer = closers[depth];
        if (escaped || (text[at] == '\\' && closer != '\'')) {
            escaped = !escaped;
        } else if (text[at] == closer) {
            depth--;
        } else if (closer != '\'' && depth < MOST_NESTING && closer_for(text + at, closer)) {
            closers[++depth] = closer_for(text + at, closer);
        } else if (!literal && text[at] == '#' && (at == 0 || strchr(" \t\n;&|", syntax[at - 1]))) {
            size_t length = strcspn(text + at, "\n");
            memset(syntax + at, ' ', length);
            at += length - 1;
        }
        if (literal || escaped || depth > 0) {
            syntax[at] = LITERAL;
        }
    }
    command->unclosed = depth > 0 || escaped;
}

static size_t without_trailing(const char *text, size_t length, const char *bytes) {
    while (length > 0 && strchr(bytes, text[length - 1]) != NULL) {
        length--;
    }
    return length;
}

void shell_trim(const char *text, char trimmed[SHELL_MAX_COMMAND + 1]) {
    ShellCommand command;
    scan(&command, text);
    const char *syntax = command.syntax;
    size_t length = without_trailing(syntax, strlen(syntax), " \t\r\n;");
    if (length > 1 && syntax[length - 1] == '&' && syntax[length - 2] != '&') {
        length = without_trailing(syntax, length - 1, SPACE);
    }
    size_t start = strspn(syntax, SPACE);
    snprintf(trimmed, SHELL_MAX_COMMAND + 1, "%.*s", length > start ? (int)(length - start) : 0,
             command.text + start);
}

static bool starts_with_feeder(const char *text) {
    size_t length = strcspn(text, " \t|<");
    for (size_t i = 0; i < sizeof FEEDERS / sizeof FEEDERS[0]; i++) {
        if (strlen(FEEDERS[i]) == length && strncmp(text, FEEDERS[i], length) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_port_arrives(const ShellCommand *command, Error *error) {
    size_t first_length = strcspn(command->syntax, SEPARATORS);
    const char *separator = command->syntax + first_length;
    const char *mark = strstr(command->text, SHELL_PORT_MARK);
    if (*separator == '\0' || (mark != NULL && mark < command->text + first_length)) {
        return true;
    }
    if (*separator == ';' || *separator == '\n' || separator[1] == *separator) {
        return error_set(error,
                         "only the first of several commands would run, and without its port; "
                         "write sh -c 'FIRST; AGENT -p {port}' in place of: %.300s",
                         command->text);
    }
    bool port_is_lost =
        *separator == '|' ? !starts_with_feeder(command->text) : separator[1] == '>';
    return mark != NULL || !port_is_lost ||
           error_set(error,
                     "`-p PORT` would be added after the '%c'; write -p {port} where it belongs "
                     "in: %.300s",
                     *separator, command->text);
}

bool shell_check(const char *text, Error *error) {
    ShellCommand command;
    scan(&command, text);
    size_t length = strlen(command.syntax);
    if (length == 0) {
        return error_set(error, "the command is empty");
    }
    if (strchr("&|<>", command.syntax[length - 1]) != NULL ||
        (command.unclosed && command.text[length - 1] == '\\')) {
        return error_set(error, "something is missing after the last '%c' in: %.400s",
                         command.text[length - 1], text);
    }
    if (command.unclosed) {
        return error_set(error, "a quote is not closed in: %.400s", text);
    }
    return check_port_arrives(&command, error);
}

static void keep_leading_words(ShellCommand *command) {
    size_t length = strcspn(command->syntax, "|&;<>(){}*?[\n");
    while (command->syntax[length] != '\0' && length > 0 &&
           strchr(SPACE, command->syntax[length]) == NULL) {
        length--;
    }
    command->text[length] = '\0';
}

static void keep_input_words(ShellCommand *command) {
    static const char BETWEEN_WORDS[] = " \t\r\n|&;<>(){}";
    for (size_t at = 0; command->syntax[at] != '\0';) {
        const char *rest = command->syntax + at;
        size_t dropped = strspn(rest, BETWEEN_WORDS);
        if (memchr(rest, '>', dropped) != NULL) {
            dropped += strcspn(rest + dropped, BETWEEN_WORDS);
        }
        memset(command->text + at, ' ', dropped);
        at += dropped + strcspn(rest + dropped, BETWEEN_WORDS);
    }
}

bool shell_expand(const char *text, ShellWords which, wordexp_t *words) {
    ShellCommand command;
    scan(&command, text);
    if (which == SHELL_LEADING_WORDS) {
        keep_leading_words(&command);
    } else {
        keep_input_words(&command);
    }
    return wordexp(command.text, words, WRDE_NOCMD) == 0;
}
