#include "agent/diagnosis/remarks.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 3, 0))) static void add(Remarks *remarks, const char *fault,
                                                      const char *format, va_list arguments) {
    assert(remarks->count < REMARKS_MOST);
    Remark *added = &remarks->list[remarks->count++];
    added->fault = fault;
    vsnprintf(added->text, sizeof added->text, format, arguments);
}

void remarks_add_fault(Remarks *remarks, const char *fault, const char *summary, const char *format,
                       ...) {
    va_list arguments;
    va_start(arguments, format);
    add(remarks, fault, format, arguments);
    va_end(arguments);
    if (!remarks->has_fault) {
        snprintf(remarks->summary, sizeof remarks->summary, "%s", summary);
    }
    remarks->has_fault = true;
}

void remarks_add(Remarks *remarks, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(remarks, NULL, format, arguments);
    va_end(arguments);
}
