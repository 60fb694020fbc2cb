/* What is kept of an agent's stderr, and how a forfeit's note holds it. */
#include "servt/process/stderr_digest.h"
#include "support/games.h"
#include "support/run.h"

#include <string.h>

#define OVERFLOW "java.lang.StackOverflowError at Agent.search(Agent.java:4)"

/* A byte at a time, as a pipe may cut it anywhere. */
static void print(StderrDigest *digest, const char *text) {
    for (; *text != '\0'; text++) {
        digest_add(digest, text, 1);
    }
}

static ForfeitNote note_on(const StderrDigest *digest, bool failed) {
    char note[800] = "X disconnected";
    digest_note(digest, failed, note + strlen(note), sizeof note - strlen(note));
    assert_null(strchr(note, '\n'));
    ForfeitNote parts = digest_split_note(note);
    assert_string_equal(parts.fault, "X disconnected");
    return parts;
}

static void a_java_exception_outlasts_its_frames(void **unused) {
    (void)unused;
    StderrDigest digest = {0};
    print(&digest, "thinking\r\njava.lang.StackOverflowError\r\n");
    for (int i = 0; i < 1024; i++) {
        print(&digest, "\tat Agent.search(Agent.java:4)\r\n");
    }
    print(&digest, "\tat Agent.main(Agent.java:10)\r\nend.\r\n");
    assert_string_equal(note_on(&digest, true).error, OVERFLOW);
    assert_contains(note_on(&digest, true).lines, ":4)\n  at Agent.main(Agent.java:10)\nend.");
    char lines[2048];
    assert_contains(digest_lines(&digest, lines, sizeof lines), OVERFLOW "\n...\n  at Agent.");
}

static void a_python_exception_keeps_its_backslashes(void **unused) {
    (void)unused;
    StderrDigest digest = {0};
    print(&digest, "Traceback (most recent call last):\n  File \"a.py\", line 3\n"
                   "    open(r'C:\\temp\\new')\nFileNotFoundError: 'C:\\temp\\new'\nbye\n");
    ForfeitNote note = note_on(&digest, true);
    assert_string_equal(note.error, "FileNotFoundError: 'C:\\temp\\new'");
    assert_contains(note.lines, "line 3\n    open(r'C:\\temp\\new')\nFileNotFoundError");
}

static void a_last_line_is_the_error_only_after_a_failure(void **unused) {
    (void)unused;
    StderrDigest digest = {0};
    assert_string_equal(note_on(&digest, true).lines, "");
    print(&digest, " . X | O . .\n\033[2Jend.\n\n");
    assert_string_equal(note_on(&digest, false).error, "");
    assert_string_equal(note_on(&digest, false).lines, " . X | O . .\n\\x1b[2Jend.");
    assert_string_equal(note_on(&digest, true).error, "\\x1b[2Jend.");
}

static void a_note_of_the_first_release_opens_whole(void **unused) {
    (void)unused;
    ForfeitNote note = digest_split_note("X disconnected; stderr:   File \"a.py\"\\nKeyError: 9");
    assert_string_equal(note.lines, "  File \"a.py\"\nKeyError: 9");
    assert_string_equal(note.error, "KeyError: 9");
    StderrDigest digest = {0};
    print(&digest, "C:\\new\n");
    assert_string_equal(note_on(&digest, false).lines, "C:\\new");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_java_exception_outlasts_its_frames),
        cmocka_unit_test(a_python_exception_keeps_its_backslashes),
        cmocka_unit_test(a_last_line_is_the_error_only_after_a_failure),
        cmocka_unit_test(a_note_of_the_first_release_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
