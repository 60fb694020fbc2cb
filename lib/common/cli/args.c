#include "common/cli/args.h"

#include "common/base/error.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* `make dist` reads this line too. */
#define NINEBOARD_VERSION "2.0.0"

enum { MAX_OPTIONS = 40, MAX_SHARDS = 1000000 };

void args_misuse(const Args *args, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_print(args->command, format, arguments);
    va_end(arguments);
    const char *gap = strstr(args->help, "\n\n");
    int usage_length = (int)(gap != NULL ? (size_t)(gap - args->help) : strlen(args->help));
    fprintf(stderr, "%.*s\nTry '%s --help'.\n", usage_length, args->help, args->command);
    exit(EXIT_FAILURE);
}

void args_fail(const Args *args, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_print(args->command, format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void args_tell(const Args *args, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_print(args->command, format, arguments);
    va_end(arguments);
}

const char *args_text(Args *args) {
    const char *first = args->first_value;
    if (first != NULL) {
        args->first_value = NULL;
        return first;
    }
    if (*args->next == NULL) {
        args_misuse(args, "%s lacks a value", args->option);
    }
    return *args->next++;
}

long long args_integer(Args *args, long long least, long long most) {
    const char *text = args_text(args);
    char *end;
    errno = 0;
    long long value = strtoll(text, &end, 10);
    if (errno != 0 || end == text || *end != '\0' || value < least || value > most) {
        args_misuse(args, "%s takes a whole number from %lld to %lld, not '%s'", args->option,
                    least, most, text);
    }
    return value;
}

double args_number(Args *args, double least, double most) {
    const char *text = args_text(args);
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end != '\0' || !(value >= least && value <= most)) {
        args_misuse(args, "%s takes a number from %.10g to %.10g, not '%s'", args->option, least,
                    most, text);
    }
    return value;
}

uint64_t args_seed(Args *args) {
    const char *text = args_text(args);
    char *end;
    errno = 0;
    uint64_t seed = strtoull(text, &end, 10);
    if (errno != 0 || !isdigit((unsigned char)text[0]) || *end != '\0') {
        args_misuse(args, "%s takes a whole number below 2^64, not '%s'", args->option, text);
    }
    return seed;
}

static bool looks_like_option(const Args *args) {
    const char *word = *args->next;
    return !args->only_operands && word[0] == '-' && word[1] != '\0';
}

const char *args_operand(Args *args) {
    if (looks_like_option(args)) {
        args_reject(args);
    }
    return *args->next++;
}

long long args_integer_operand(Args *args, const char *name, long long least, long long most) {
    args->option = name;
    return args_integer(args, least, most);
}

void args_reject(const Args *args) {
    args_misuse(args, "%s '%s'", looks_like_option(args) ? "unknown option" : "unexpected argument",
                *args->next);
}

static void store_shard(Args *args, int *index, int *count) {
    const char *text = args_text(args);
    char *end;
    long first = strtol(text, &end, 10);
    long second = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end != '\0' || first < 1 || first > second || second > MAX_SHARDS) {
        args_misuse(args, "%s takes I/N with 1 <= I <= N <= %d, not '%s'", args->option, MAX_SHARDS,
                    text);
    }
    *index = (int)first;
    *count = (int)second;
}

static void store(Args *args, const Option *option) {
    switch (option->kind) {
    case OPTION_FLAG:
        *(bool *)option->target = true;
        break;
    case OPTION_TEXT:
        *(const char **)option->target = args_text(args);
        break;
    case OPTION_INT:
        *(int *)option->target = (int)args_integer(args, (int)option->least, (int)option->most);
        break;
    case OPTION_NUMBER:
        *(double *)option->target = args_number(args, option->least, option->most);
        break;
    case OPTION_SEED:
        *(uint64_t *)option->target = args_seed(args);
        break;
    case OPTION_SHARD:
        store_shard(args, option->target, option->second_target);
        break;
    case OPTION_CUSTOM:
    case OPTION_CUSTOM_FLAG:
        option->take(args, option->target);
        break;
    }
}

/* A table of options in the form that getopt_long takes. A long option's key is LONG_KEY plus its
 * place in the table. */
enum { LONG_KEY = UCHAR_MAX + 1 };
typedef struct {
    const Option *options;
    const Option *operands;
    char shorts[2 * MAX_OPTIONS + 3];
    struct option longs[MAX_OPTIONS + 1];
} Grammar;

static void build_grammar(Grammar *grammar, const Option options[]) {
    /* "+" keeps the words in their order on every system, and ":" leaves the messages to us. */
    *grammar = (Grammar){.options = options, .shorts = "+:"};
    char *shorts = grammar->shorts + strlen(grammar->shorts);
    struct option *longs = grammar->longs;
    int i = 0;
    for (; options[i].name != NULL; i++) {
        assert(i < MAX_OPTIONS);
        const char *name = options[i].name;
        bool flag = options[i].kind == OPTION_FLAG || options[i].kind == OPTION_CUSTOM_FLAG;
        if (name[1] == '-') {
            *longs++ = (struct option){name + 2, flag ? no_argument : required_argument, NULL,
                                       LONG_KEY + i};
        } else {
            shorts = stpcpy(stpcpy(shorts, name + 1), flag ? "" : ":");
        }
    }
    grammar->operands = &options[i];
}

/* The option that getopt_long found in `word`, or NULL. Two of its guesses are refused. An
 * abbreviation would stop working when an option is added. Only a number may be joined to a short
 * option, or -help would name the host "elp". */
static const Option *find_option(const Grammar *grammar, int key, const char *word, bool joined) {
    if (key >= LONG_KEY) {
        const Option *option = &grammar->options[key - LONG_KEY];
        return strcspn(word, "=") == strlen(option->name) ? option : NULL;
    }
    if (joined && optarg[strspn(optarg, "0123456789.")] != '\0') {
        return NULL;
    }
    for (const Option *option = grammar->options; option->name != NULL; option++) {
        if (option->name[1] == key && option->name[2] == '\0') {
            return option;
        }
    }
    return NULL;
}

/* Reads the next word with its values, unless it holds an unknown option. getopt_long starts afresh
 * at each word, since it knows nothing of the second values and operands that are taken between. */
static bool take_options(Args *args, const Grammar *grammar) {
    char **start = args->next;
    char *words[] = {"", start[0], start[1], NULL};
    int count = start[1] != NULL ? 3 : 2;
    for (optind = 0; optind <= 1;) { /* It stays at 1 within a word such as -xo. */
        optarg = NULL;
        int key = getopt_long(count, words, grammar->shorts, grammar->longs, NULL);
        bool joined = optarg != NULL && optarg != start[1];
        const Option *option = find_option(grammar, key == ':' ? optopt : key, *start, joined);
        if (option == NULL) {
            args->next = start;
            return false;
        }
        args->next = start + (optarg == NULL || joined ? 1 : 2);
        args->option = option->name;
        args->first_value = optarg;
        store(args, option);
    }
    return true;
}

void args_parse(Args *args, const Option options[]) {
    Grammar grammar;
    build_grammar(&grammar, options);
    while (*args->next != NULL) {
        const char *word = looks_like_option(args) ? *args->next : "";
        if (strcmp(word, "--help") == 0) {
            fputs(args->help, stdout);
            exit(EXIT_SUCCESS);
        }
        if (strcmp(word, "--version") == 0) {
            puts("nineboard " NINEBOARD_VERSION);
            exit(EXIT_SUCCESS);
        }
        if (strcmp(word, "--") == 0) {
            args->only_operands = true;
            args->next++;
        } else if (*word == '\0' || !take_options(args, &grammar)) {
            if (grammar.operands->take == NULL) {
                args_reject(args);
            }
            grammar.operands->take(args, grammar.operands->target);
        }
    }
}
