/* Reads a command line with getopt_long, from a table that says where each value goes. A bad
 * argument ends the program with status 1 and a message that names it.
 *
 *     const Option options[] = {
 *         option_int("-p", &port, 0, 65535),
 *         option_flag("--json", &json),
 *         option_operands(take_file, &files),
 *     };
 *     args_parse(args, options);
 */
#ifndef COMMON_CLI_ARGS_H
#define COMMON_CLI_ARGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdnoreturn.h>

typedef struct {
    const char *command; /* such as "servt match", to open messages */
    const char *help;    /* printed by --help; its first paragraph is the usage */
    char **next;         /* the unread words of argv */
    const char *option;  /* the name of the option being read, for messages */

    /* Private. */
    const char *first_value; /* of that option, until it is taken */
    bool only_operands;      /* after `--` */
} Args;

/* Reads an option's values, or one operand, with the args_ functions below. */
typedef void OptionTaker(Args *args, void *target);

typedef enum {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_INT,
    OPTION_NUMBER,
    OPTION_SEED,
    OPTION_SHARD,
    OPTION_CUSTOM,
    OPTION_CUSTOM_FLAG
} OptionKind;

/* Made by the functions below, so that the compiler checks the target's type. */
typedef struct {
    const char *name; /* "-p" or "--seed"; NULL for the operands */
    OptionKind kind;
    void *target, *second_target;
    double least, most;
    OptionTaker *take;
} Option;

static inline Option option_flag(const char *name, bool *target) {
    return (Option){.name = name, .kind = OPTION_FLAG, .target = target};
}

static inline Option option_text(const char *name, const char **target) {
    return (Option){.name = name, .kind = OPTION_TEXT, .target = target};
}

static inline Option option_int(const char *name, int *target, int least, int most) {
    return (Option){
        .name = name, .kind = OPTION_INT, .target = target, .least = least, .most = most};
}

static inline Option option_number(const char *name, double *target, double least, double most) {
    return (Option){
        .name = name, .kind = OPTION_NUMBER, .target = target, .least = least, .most = most};
}

static inline Option option_seed(const char *name, uint64_t *target) {
    return (Option){.name = name, .kind = OPTION_SEED, .target = target};
}

/* --shard I/N, with 1 <= I <= N. */
static inline Option option_shard(int *index, int *count) {
    return (Option){
        .name = "--shard", .kind = OPTION_SHARD, .target = index, .second_target = count};
}

/* An option whose values, one or more, `take` reads. */
static inline Option option_custom(const char *name, OptionTaker *take, void *target) {
    return (Option){.name = name, .kind = OPTION_CUSTOM, .target = target, .take = take};
}

static inline Option option_custom_flag(const char *name, OptionTaker *take, void *target) {
    return (Option){.name = name, .kind = OPTION_CUSTOM_FLAG, .target = target, .take = take};
}

/* Every table ends with this or the next. `take` is called at each word that is none of the table's
 * options. It takes that word, `*args->next`, or ends the program. */
static inline Option option_operands(OptionTaker *take, void *target) {
    return option_custom(NULL, take, target);
}

static inline Option option_no_operands(void) {
    return option_operands(NULL, NULL);
}

/* Reads options and operands in the order given. Answers --help and --version, and exits. */
void args_parse(Args *args, const Option options[]);

/* Take the next value of the option being read. It may start with a dash. */
const char *args_text(Args *args);
long long args_integer(Args *args, long long least, long long most);
double args_number(Args *args, double least, double most);
uint64_t args_seed(Args *args);

/* Takes the next word, unless it looks like an option. */
const char *args_operand(Args *args);

/* Takes the next word as a whole number, which messages call `name`. */
long long args_integer_operand(Args *args, const char *name, long long least, long long most);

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
