#include "common/base/textfile.h"

#include "common/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUFFER_SIZE = 64 * 1024, END = -1, REPLACEMENT = 0xfffd, MAX_GROWTH = 3 };

/* Tries to have `wanted` unread bytes in the buffer. */
static bool fill(TextFile *file, size_t wanted) {
    while (file->filled - file->at < wanted) {
        file->filled -= file->at;
        memmove(file->buffer, file->buffer + file->at, file->filled);
        file->at = 0;
        ssize_t got =
            read(file->descriptor, file->buffer + file->filled, BUFFER_SIZE - file->filled);
        if (got > 0) {
            file->filled += (size_t)got;
        } else if (got == 0 || errno != EINTR) {
            file->read_errno = got < 0 ? errno : 0;
            return false;
        }
    }
    return true;
}

static bool skip_prefix(TextFile *file, const char *prefix) {
    size_t length = strlen(prefix);
    bool found = fill(file, length) && memcmp(file->buffer + file->at, prefix, length) == 0;
    file->at += found ? length : 0;
    return found;
}

static TextEncoding detect_encoding(TextFile *file) {
    if (skip_prefix(file, "\xff\xfe")) {
        return TEXTFILE_UTF16_LITTLE;
    }
    if (skip_prefix(file, "\xfe\xff")) {
        return TEXTFILE_UTF16_BIG;
    }
    /* Without a mark, UTF-16 shows in the zero halves of its first two characters. */
    const unsigned char *start = file->buffer;
    if (fill(file, 4) && start[0] != 0 && start[1] == 0 && start[3] == 0) {
        return TEXTFILE_UTF16_LITTLE;
    }
    if (fill(file, 4) && start[0] == 0 && start[1] != 0 && start[2] == 0) {
        return TEXTFILE_UTF16_BIG;
    }
    return TEXTFILE_BYTES;
}

bool textfile_open(TextFile *file, const char *path, size_t max_length, Error *error) {
    *file = (TextFile){.path = path, .max_length = max_length};
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (file->descriptor < 0) {
        return error_set(error, "cannot open %s: %s", path, strerror(errno));
    }
    file->buffer = calloc(BUFFER_SIZE + MAX_GROWTH * max_length + 8, 1);
    if (file->buffer == NULL) {
        close(file->descriptor);
        return error_set(error, "no memory to read %s", path);
    }
    file->line = (char *)file->buffer + BUFFER_SIZE;
    file->encoding = detect_encoding(file);
    return true;
}

void textfile_close(TextFile *file) {
    close(file->descriptor);
    free(file->buffer);
    file->buffer = NULL;
    file->line = NULL;
}

bool textfile_fail(TextFile *file, Error *error, const char *format, ...) {
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    file->failed = true;
    return error_set(error, "%s, line %ld: %s", file->path, file->number, cause.text);
}

static size_t encode_utf8(char *out, unsigned code) {
    static const unsigned char LEAD[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6) {
        out[i] = (char)(0x80 | (code & 0x3f));
    }
    out[0] = (char)(LEAD[length] | code);
    return length;
}

/* The next byte or UTF-16 unit, left unread. */
static int peek_unit(TextFile *file) {
    if (!fill(file, file->encoding == TEXTFILE_BYTES ? 1 : 2)) {
        return END;
    }
    const unsigned char *next = file->buffer + file->at;
    return file->encoding == TEXTFILE_BYTES       ? next[0]
           : file->encoding == TEXTFILE_UTF16_BIG ? next[0] << 8 | next[1]
                                                  : next[1] << 8 | next[0];
}

static void skip_unit(TextFile *file) {
    file->at += file->encoding == TEXTFILE_BYTES ? 1 : 2;
}

static void take_utf16_character(TextFile *file) {
    int code = peek_unit(file);
    skip_unit(file);
    if (code >= 0xd800 && code <= 0xdfff) {
        int low = peek_unit(file);
        bool paired = code < 0xdc00 && low >= 0xdc00 && low <= 0xdfff;
        code = paired ? 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00) : REPLACEMENT;
        file->at += paired ? 2 : 0;
    }
    file->length += encode_utf8(file->line + file->length, (unsigned)code);
}

/* Takes one byte and all that follow it in the buffer and cannot end a line. Returns their union.
 */
static unsigned take_bytes(TextFile *file) {
    const unsigned char *start = file->buffer + file->at;
    size_t room = file->max_length + 1 - file->length;
    size_t limit = file->filled - file->at < room ? file->filled - file->at : room;
    unsigned bits = start[0];
    size_t count = 1;
    while (count < limit && start[count] > '\r') {
        bits |= start[count++];
    }
    memcpy(file->line + file->length, start, count);
    file->length += count;
    file->at += count;
    return bits;
}

static bool is_utf8(const char *text, size_t length) {
    size_t at = 0;
    size_t taken = 1;
    while (at < length && taken > 0) {
        taken = text_character_length(text + at, length - at);
        at += taken;
    }
    return taken > 0;
}

static void convert_windows_1252(TextFile *file) {
    static const uint16_t FROM_80[] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    size_t count = file->length;
    /* Moved far enough that the growing text never overtakes it. */
    const unsigned char *bytes = memmove(file->line + (MAX_GROWTH - 1) * count, file->line, count);
    file->length = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned code = bytes[i] >= 0x80 && bytes[i] < 0xa0 ? FROM_80[bytes[i] - 0x80] : bytes[i];
        file->length += encode_utf8(file->line + file->length, code);
    }
}

/* Files joined with `cat` have a byte-order mark on later lines too. */
static void normalise_line(TextFile *file) {
    if (file->length >= 3 && memcmp(file->line, "\xef\xbb\xbf", 3) == 0) {
        file->length -= 3;
        memmove(file->line, file->line + 3, file->length);
    }
    if (!is_utf8(file->line, file->length)) {
        convert_windows_1252(file);
    }
}

/* Reads up to a line ending, a NUL, the end or the length limit, and returns the unit there. */
static int take_line(TextFile *file) {
    bool ascii = file->encoding == TEXTFILE_BYTES;
    int unit;
    while ((unit = peek_unit(file)) > 0 && unit != '\n' && unit != '\r' &&
           file->length <= file->max_length) {
        if (file->encoding == TEXTFILE_BYTES) {
            ascii &= take_bytes(file) < 0x80;
        } else {
            take_utf16_character(file);
        }
    }
    if (!ascii && file->length <= file->max_length) {
        normalise_line(file);
    }
    file->line[file->length] = '\0';
    return unit;
}

bool textfile_next(TextFile *file, Error *error) {
    if (file->after_cr && peek_unit(file) == '\n') {
        skip_unit(file);
    }
    file->length = 0;
    int unit = take_line(file);
    file->after_cr = unit == '\r';
    file->ended = unit == '\r' || unit == '\n';
    if (file->read_errno != 0) {
        file->failed = true;
        return error_set(error, "cannot read %s: %s", file->path, strerror(file->read_errno));
    }
    if (unit == END && file->length == 0) {
        return false;
    }
    file->number++;
    if (file->length > file->max_length) {
        return textfile_fail(file, error, "the line is longer than %zu bytes", file->max_length);
    }
    if (unit == 0) {
        return textfile_fail(file, error, "a NUL byte: this is not plain text");
    }
    if (file->ended) {
        skip_unit(file);
    }
    return true;
}

char *textfile_trim(char *text) {
    while (*text == ' ' || *text == '\t' || (text[0] == '\xc2' && text[1] == '\xa0')) {
        text += *text == '\xc2' ? 2 : 1;
    }
    char *end = text + strlen(text);
    while (end > text && (end[-1] == ' ' || end[-1] == '\t' ||
                          (end - text >= 2 && end[-2] == '\xc2' && end[-1] == '\xa0'))) {
        end -= end[-1] == '\xa0' ? 2 : 1;
    }
    *end = '\0';
    return text;
}

bool textfile_next_entry(TextFile *file, Error *error) {
    while (textfile_next(file, error)) {
        const char *entry = textfile_trim(file->line);
        if (*entry != '\0' && *entry != '#') {
            file->length = strlen(entry);
            memmove(file->line, entry, file->length + 1);
            return true;
        }
    }
    return false;
}
