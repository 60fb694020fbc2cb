/* Why a call failed, and warnings, in words fit for the user. */
#ifndef COMMON_BASE_ERROR_H
#define COMMON_BASE_ERROR_H

#include <stdarg.h>
#include <stdbool.h>

typedef struct {
    char text[512];
} Error;

/* Records the cause, unless `error` is NULL. Returns false, for `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints "COMMAND: MESSAGE" on stderr, as one line with control characters escaped. For what the
 * user should know though the work goes on. */
void error_warn(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Sets that COMMAND, such as "servt match". The text must last. */
void error_name_command(const char *command);

/* The same line for any command. */
void error_print(const char *command, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

#endif
