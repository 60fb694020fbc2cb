#include "common/base/textfile.h"

#include "common/base/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"
enum { MARK_LENGTH = 3, MAX_GROWTH = 3 };

bool textfile_open(TextFile *file, const char *path, size_t max_length, Error *error) {
    *file = (TextFile){.path = path, .line = "", .max_length = max_length};
    file->stream = fopen(path, "re");
    if (file->stream == NULL) {
        return error_set(error, "cannot open %s: %s", path, strerror(errno));
    }
    /* UTF-16 starts with its byte-order mark, or with a character that has a zero half. */
    int first = getc(file->stream);
    int second = getc(file->stream);
    ungetc(second, file->stream);
    ungetc(first, file->stream);
    if (first == 0 && second == 0) {
        textfile_close(file);
        return error_set(error, "%s, line 1: a NUL byte: this is not plain text", path);
    }
    if ((first == 0xff && second == 0xfe) || second == 0) {
        file->encoding = TEXTFILE_UTF16_LITTLE;
    } else if ((first == 0xfe && second == 0xff) || first == 0) {
        file->encoding = TEXTFILE_UTF16_BIG;
    }
    return true;
}

void textfile_close(TextFile *file) {
    fclose(file->stream);
    free(file->block);
    free(file->converted);
    file->line = file->block = file->converted = NULL;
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

static bool fail_to_read(TextFile *file, Error *error) {
    file->failed = true;
    return error_set(error, "cannot read %s: %s", file->path, strerror(errno));
}

/* A new UTF-8 string, or NULL. Each `unit` of bytes that is no character becomes U+FFFD. */
static char *convert(TextFile *file, const char *encoding, size_t unit, char *text, size_t *length,
                     Error *error) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        file->failed = true;
        error_set(error, "this system cannot read %s: save %s as UTF-8", encoding, file->path);
        return NULL;
    }
    size_t left = *length - *length % unit;
    size_t room = MAX_GROWTH * left;
    char *utf8 = malloc(room + 1);
    if (utf8 != NULL) {
        char *end = utf8;
        while (iconv(converter, &text, &left, &end, &room) == (size_t)-1 && left >= unit) {
            end = stpcpy(end, REPLACEMENT_CHARACTER);
            room -= strlen(REPLACEMENT_CHARACTER);
            text += unit;
            left -= unit;
        }
        *end = '\0';
        *length = (size_t)(end - utf8);
    } else {
        fail_to_read(file, error);
    }
    iconv_close(converter);
    return utf8;
}

/* In UTF-16 a byte 10 need not end a line, so the block grows to the whole file. */
static bool read_rest_as_utf16(TextFile *file, Error *error) {
    while (!feof(file->stream)) {
        file->capacity = 2 * file->filled + BUFSIZ;
        char *larger = realloc(file->block, file->capacity);
        if (larger == NULL) {
            return fail_to_read(file, error);
        }
        file->block = larger;
        file->filled +=
            fread(larger + file->filled, 1, file->capacity - file->filled, file->stream);
        if (ferror(file->stream)) {
            return fail_to_read(file, error);
        }
    }
    const char *encoding = file->encoding == TEXTFILE_UTF16_BIG ? "UTF-16BE" : "UTF-16LE";
    char *utf8 = convert(file, encoding, 2, file->block, &file->filled, error);
    free(file->block);
    file->block = utf8;
    file->capacity = file->filled;
    return utf8 != NULL;
}

static bool read_block(TextFile *file, Error *error) {
    ssize_t length = getline(&file->block, &file->capacity, file->stream);
    if (length < 0) {
        return !feof(file->stream) && fail_to_read(file, error);
    }
    file->at = 0;
    file->filled = (size_t)length;
    return file->encoding == TEXTFILE_BYTES || read_rest_as_utf16(file, error);
}

static bool convert_windows_1252(TextFile *file, Error *error) {
    char *utf8 = convert(file, "WINDOWS-1252", 1, file->line, &file->length, error);
    if (utf8 == NULL) {
        return false;
    }
    if (file->converted == NULL) {
        error_warn("%s, line %ld: not UTF-8, so read as Windows-1252; if names look wrong, save "
                   "the file as UTF-8",
                   file->path, file->number);
    }
    free(file->converted);
    file->line = file->converted = utf8;
    return true;
}

bool textfile_next(TextFile *file, Error *error) {
    if (file->failed || (file->at == file->filled && !read_block(file, error))) {
        return false;
    }
    char *line = file->block + file->at;
    if (strncmp(line, BYTE_ORDER_MARK, MARK_LENGTH) == 0) { /* After `cat`, on any line. */
        line += MARK_LENGTH;
    }
    char *end = line + strcspn(line, "\r\n");
    file->ended = *end != '\0';
    file->at = (size_t)(end - file->block) + (strncmp(end, "\r\n", 2) == 0 ? 2 : file->ended);
    *end = '\0';
    file->line = line;
    file->length = (size_t)(end - line);
    file->number++;
    if (file->length > file->max_length) {
        return textfile_fail(file, error, "the line is longer than %zu bytes", file->max_length);
    }
    if (!file->ended && file->at < file->filled) {
        return textfile_fail(file, error, "a NUL byte: this is not plain text");
    }
    if (!file->ended && file->length == 0) {
        return false;
    }
    return text_is_utf8(file->line, file->length) || convert_windows_1252(file, error);
}

bool textfile_cut_joined_header(TextFile *file, const char *header) {
    size_t length = strcspn(header, "\n");
    if (file->length <= length || memcmp(file->line + file->length - length, header, length) != 0) {
        return false;
    }
    file->length -= length;
    if (file->length >= MARK_LENGTH &&
        memcmp(file->line + file->length - MARK_LENGTH, BYTE_ORDER_MARK, MARK_LENGTH) == 0) {
        file->length -= MARK_LENGTH;
    }
    file->line[file->length] = '\0';
    file->ended = false;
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
        char *entry = textfile_trim(file->line);
        if (*entry != '\0' && *entry != '#') {
            file->line = entry;
            file->length = strlen(entry);
            return true;
        }
    }
    return false;
}
