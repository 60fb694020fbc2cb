#include "common/cli/args.h"

#include "common/base/text.h"
#include "common/base/version.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SHARDS = 1000000 };

static void complain(const Args *args, const char *format, va_list arguments) {
    char message[1024];
    char shown[4096];
    vsnprintf(message, sizeof message, format, arguments);
    text_escape(shown, sizeof shown, message, strlen(message));
    fprintf(stderr, "%s: %s\n", args->command, shown);
}

void args_misuse(const Args *args, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain(args, format, arguments);
    va_end(arguments);
    const char *gap = strstr(args->help, "\n\n");
    int usage_length = (int)(gap != NULL ? (size_t)(gap - args->help) : strlen(args->help));
    fprintf(stderr, "%.*s\nTry '%s --help'.\n", usage_length, args->help, args->command);
    exit(EXIT_FAILURE);
}

void args_fail(const Args *args, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain(args, format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void args_tell(const Args *args, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain(args, format, arguments);
    va_end(arguments);
}

bool args_more(Args *args) {
    if (args_option(args, "--help")) {
        fputs(args->help, stdout);
        exit(EXIT_SUCCESS);
    }
    if (args_option(args, "--version")) {
        puts("nineboard " NINEBOARD_VERSION);
        exit(EXIT_SUCCESS);
    }
    return *args->next != NULL;
}

bool args_option(Args *args, const char *name) {
    if (*args->next == NULL || strcmp(*args->next, name) != 0) {
        return false;
    }
    args->option = *args->next++;
    return true;
}

const char *args_text(Args *args) {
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

void args_shard(Args *args, int *index, int *count) {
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

static bool looks_like_option(const char *word) {
    return word[0] == '-' && word[1] != '\0';
}

const char *args_operand(Args *args) {
    if (looks_like_option(*args->next)) {
        args_reject(args);
    }
    return *args->next++;
}

void args_reject(const Args *args) {
    const char *word = *args->next;
    args_misuse(args, "%s '%s'", looks_like_option(word) ? "unknown option" : "unexpected argument",
                word);
}
