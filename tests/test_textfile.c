/* Lines of files as people save them. */
#include "common/base/progress.h"
#include "common/base/textfile.h"
#include "support/files.h"
#include "support/run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { MAX_LINE = 20 };

/* The lines joined by bars, then the error if there was one. */
static const char *read_lines(const char *path, bool (*next)(TextFile *, Error *)) {
    static char joined[1024];
    char *end = stpcpy(joined, "");
    TextFile file;
    Error error;
    assert_true(textfile_open(&file, path, MAX_LINE, &error));
    while (next(&file, &error)) {
        end = stpcpy(stpcpy(end, file.line), "|");
    }
    stpcpy(end, file.failed ? error.text : "");
    textfile_close(&file);
    return joined;
}

#define LINES(bytes) read_lines(files_write_bytes("f", bytes, sizeof(bytes) - 1), textfile_next)

static void every_line_ending_ends_one_line(void **state) {
    (void)state;
    assert_string_equal(LINES("a\nb\r\nc\rd\r\n\r\ne\tf"), "a|b|c|d||e\tf|");
    assert_string_equal(LINES(""), "");
}

static void every_encoding_gives_utf8(void **state) {
    (void)state;
    assert_string_equal(LINES("\xef\xbb\xbfZoë\n\xef\xbb\xbfx"), "Zoë|x|");
    assert_string_equal(LINES("Zo\xeb \x80\n"), "Zoë €|");
    assert_string_equal(LINES("\xff\xfeZ\0\xeb\0\r\0\n\0\x3d\xd8\x00\xde"), "Zë|😀|");
    assert_string_equal(LINES("\xfe\xff\0Z\0\xeb\0\n\xd8\x3d\0x"), "Zë|\xef\xbf\xbdx|");
    assert_string_equal(LINES("Z\0o\0\n\0"), "Zo|");
    assert_string_equal(LINES("\0Z\0o\0\n"), "Zo|");
}

static void entries_leave_out_comments_and_padding(void **state) {
    (void)state;
    const char *path = files_write("f", "# list\n\n  one \t\n \n\xc2\xa0voilà\xc2\xa0\n  # no\n");
    assert_string_equal(read_lines(path, textfile_next_entry), "one|voilà|");
}

static void faults_name_the_line(void **state) {
    (void)state;
    assert_string_equal(LINES("12345678901234567890\n"), "12345678901234567890|");
    assert_contains(LINES("a\n123456789012345678901\n"), "line 2: the line is longer than 20");
    assert_contains(LINES("abcd\nb\0c\n"), "line 2: a NUL byte");
    assert_contains(read_lines(run_scratch(), textfile_next), "cannot read");
}

static void durations_use_two_units(void **state) {
    (void)state;
    char text[32];
    assert_string_equal(progress_duration(59.4, text, sizeof text), "59s");
    assert_string_equal(progress_duration(185, text, sizeof text), "3m 05s");
    assert_string_equal(progress_duration(7800, text, sizeof text), "2h 10m");
    assert_string_equal(progress_duration(273600, text, sizeof text), "3d 04h");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_line_ending_ends_one_line),
        cmocka_unit_test(every_encoding_gives_utf8),
        cmocka_unit_test(entries_leave_out_comments_and_padding),
        cmocka_unit_test(faults_name_the_line),
        cmocka_unit_test(durations_use_two_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
