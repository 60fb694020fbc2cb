#include "support/files.h"

#include "support/run.h"

#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

const char *files_write_bytes(const char *name, const void *bytes, size_t length) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", run_scratch(), name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *files_write(const char *name, const char *text) {
    return files_write_bytes(name, text, strlen(text));
}
