#include "servt/process/stderr_digest.h"

#include "common/base/text.h"

#include <string.h>

static const char ERROR_MARK[] = "; error: ";
static const char STDERR_MARK[] = "; stderr: ";
/* Not \n, which a reader could not tell from the same two characters in C:\new. */
static const char LINE_BREAK[] = " \xc2\xb6 "; /* a pilcrow */
/* The first release did use that. A note with no pilcrow is read as one of its notes. */
static const char FIRST_RELEASE_BREAK[] = "\\n";

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Frames are indented. Java's start with "at" and follow the exception, whose place is the first of
 * them. Python's start with "File" and lead up to it. */
static void end_line(StderrDigest *digest) {
    const char *line = digest->line;
    digest->line[digest->line_length] = '\0';
    digest->line_length = 0;
    const char *words = line + strspn(line, " \t");
    if (words == line && *line != '\0') {
        stpcpy(digest->in_traceback ? digest->exception : digest->heading, line);
        digest->in_traceback = false;
    } else if (starts_with(words, "File \"")) {
        digest->in_traceback = true;
    } else if (starts_with(words, "at ") && digest->heading[0] != '\0') {
        stpcpy(stpcpy(stpcpy(digest->exception, digest->heading), " "), words);
        digest->heading[0] = '\0';
    }
}

void digest_add(StderrDigest *digest, const char *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] == '\n') {
            end_line(digest);
        } else if (bytes[i] != '\r' && digest->line_length + 1 < sizeof digest->line) {
            digest->line[digest->line_length++] = bytes[i];
        }
    }
    size_t added = count < DIGEST_TAIL_BYTES ? count : DIGEST_TAIL_BYTES;
    size_t room = DIGEST_TAIL_BYTES - added;
    size_t kept = digest->tail_length < room ? digest->tail_length : room;
    memmove(digest->tail, digest->tail + digest->tail_length - kept, kept);
    memcpy(digest->tail + kept, bytes + count - added, added);
    digest->tail_length = kept + added;
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

/* Escapes the last line of the first `*length` bytes that is not blank, and takes it off. False if
 * there is none. */
static bool take_last_line(const StderrDigest *digest, size_t *length, char *line, size_t size) {
    size_t end = *length;
    while (end > 0 && is_blank(digest->tail[end - 1])) {
        end--;
    }
    size_t start = end;
    while (start > 0 && digest->tail[start - 1] != '\n') {
        start--;
    }
    *length = start;
    bool has_tab = start < end && digest->tail[start] == '\t'; /* as Java indents */
    char *rest = stpcpy(line, has_tab ? "  " : "");
    text_escape(rest, size - 2, digest->tail + start + has_tab, end - start - has_tab);
    return start < end;
}

static void prepend(char *text, const char *start) {
    size_t length = strlen(start);
    memmove(text + length, text, strlen(text) + 1);
    for (size_t i = 0; i < length; i++) {
        text[i] = start[i];
    }
}

/* The last lines, with `separator` between them. Only a line that stands alone may be cut. */
static void join_lines(const StderrDigest *digest, const char *separator, char *text, size_t size) {
    char line[DIGEST_TAIL_BYTES];
    size_t left = digest->tail_length;
    take_last_line(digest, &left, text, size);
    while (take_last_line(digest, &left, line, sizeof line)) {
        size_t added = strlen(line) + strlen(separator);
        bool lost_start = left == 0 && digest->tail_length == DIGEST_TAIL_BYTES;
        if (lost_start || added + strlen(text) >= size) {
            break;
        }
        prepend(text, separator);
        prepend(text, line);
    }
}

char *digest_lines(const StderrDigest *digest, char *text, size_t size) {
    char exception[sizeof digest->exception];
    char lines[DIGEST_TAIL_BYTES];
    text_escape(exception, sizeof exception, digest->exception, strlen(digest->exception));
    join_lines(digest, "\n", lines, sizeof lines);
    bool is_lost = digest->tail_length == DIGEST_TAIL_BYTES && strstr(lines, exception) == NULL;
    snprintf(text, size, "%s%s%s%s", is_lost ? exception : "", is_lost ? "\n...\n" : "", lines,
             lines[0] != '\0' ? "\n" : "");
    return text;
}

char *digest_note(const StderrDigest *digest, bool failed, char *text, size_t size) {
    char error[sizeof digest->exception];
    text_escape(error, sizeof error, digest->exception, strlen(digest->exception));
    size_t left = digest->tail_length;
    if (error[0] == '\0' && failed) {
        take_last_line(digest, &left, error, DIGEST_LINE_BYTES);
    }
    size_t used = (size_t)snprintf(text, size, "%s%s", error[0] != '\0' ? ERROR_MARK : "", error);
    if (used + 2 * sizeof STDERR_MARK < size) {
        char *lines = stpcpy(text + used, STDERR_MARK);
        join_lines(digest, LINE_BREAK, lines, size - (size_t)(lines - text) - strlen(LINE_BREAK));
        if (lines[0] == '\0') {
            text[used] = '\0';
        } else if (strstr(lines, LINE_BREAK) == NULL &&
                   strstr(lines, FIRST_RELEASE_BREAK) != NULL) {
            prepend(lines, LINE_BREAK);
        }
    }
    return text;
}

ForfeitNote digest_split_note(const char *note) {
    ForfeitNote parts = {0};
    const char *lines = strstr(note, STDERR_MARK);
    const char *end = lines != NULL ? lines : note + strlen(note);
    const char *error = strstr(note, ERROR_MARK);
    if (error != NULL && error + strlen(ERROR_MARK) <= end) {
        const char *words = error + strlen(ERROR_MARK);
        snprintf(parts.error, sizeof parts.error, "%.*s", (int)(end - words), words);
        end = error;
    }
    snprintf(parts.fault, sizeof parts.fault, "%.*s", (int)(end - note), note);
    if (lines == NULL) {
        return parts;
    }
    const char *at = lines + strlen(STDERR_MARK);
    const char *line_break = strstr(at, LINE_BREAK) != NULL ? LINE_BREAK : FIRST_RELEASE_BREAK;
    at += starts_with(at, LINE_BREAK) ? strlen(LINE_BREAK) : 0;
    for (size_t length = 0; *at != '\0' && length + 1 < sizeof parts.lines; length++) {
        bool is_break = starts_with(at, line_break);
        parts.lines[length] = (char)(is_break ? '\n' : *at);
        at += is_break ? strlen(line_break) : 1;
    }
    if (parts.error[0] == '\0') { /* The first release did not pick the exception out. */
        StderrDigest digest = {0};
        digest_add(&digest, parts.lines, strlen(parts.lines));
        digest_add(&digest, "\n", 1);
        memcpy(parts.error, digest.exception, sizeof parts.error);
    }
    return parts;
}
