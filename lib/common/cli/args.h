/* Walks a command line. A bad argument ends the program with status 1 and a message naming it.
 *
 *     while (args_more(args)) {
 *         if (args_option(args, "-p")) { port = args_integer(args, 0, 65535); }
 *         else { position = args_operand(args); }
 *     }
 */
#ifndef COMMON_CLI_ARGS_H
#define COMMON_CLI_ARGS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdnoreturn.h>

typedef struct {
    const char *command; /* such as "servt match", to open messages */
    const char *help;    /* printed by --help; its first paragraph is the usage */
    char **next;         /* the unread words, ending in NULL */
    const char *option;  /* the option last taken */
} Args;

/* Whether words remain. Answers --help and --version itself, and exits. */
bool args_more(Args *args);

/* Takes the next word if it is `name`. */
bool args_option(Args *args, const char *name);

/* Take the next word as a value of the option last taken. */
const char *args_text(Args *args);
long long args_integer(Args *args, long long least, long long most);
double args_number(Args *args, double least, double most);
uint64_t args_seed(Args *args);

/* Takes `I/N`, with 1 <= I <= N. */
void args_shard(Args *args, int *index, int *count);

/* Takes the next word, which must not look like an option. */
const char *args_operand(Args *args);

/* Ends the program over the next word, an unknown option or a surplus argument. */
noreturn void args_reject(const Args *args);

/* Prints "COMMAND: MESSAGE", with control characters escaped, and exits 1. The first adds the
 * usage; the second is for faults that are not the command line's. */
noreturn void args_misuse(const Args *args, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
noreturn void args_fail(const Args *args, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Prints in the same way, and returns. */
void args_tell(const Args *args, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
