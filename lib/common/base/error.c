#include "common/base/error.h"

#include "common/base/terminal.h"
#include "common/base/text.h"

#include <string.h>

static const char *command_name = "nineboard";

bool error_set(Error *error, const char *format, ...) {
    if (error != NULL) {
        Error fresh; /* The arguments may quote the old text. */
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
        va_end(arguments);
        *error = fresh;
    }
    return false;
}

void error_name_command(const char *command) {
    command_name = command;
}

void error_print(const char *command, const char *format, va_list arguments) {
    char message[1024];
    char shown[4 * sizeof message];
    vsnprintf(message, sizeof message, format, arguments);
    text_escape(shown, sizeof shown, message, strlen(message));
    fprintf(stderr, "%s: %s\n", command, shown);
}

void error_warn(const char *format, ...) {
    if (terminal_probe(stderr).redraws) {
        fputs("\r\033[K", stderr); /* A progress line may be showing. */
    }
    va_list arguments;
    va_start(arguments, format);
    error_print(command_name, format, arguments);
    va_end(arguments);
}
