#include "common/base/error.h"

#include <stdarg.h>
#include <stdio.h>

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
