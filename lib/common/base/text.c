#include "common/base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ESCAPE_TEXT = 12, FIRST_AFTER_C1 = 0xa0 };

size_t text_decode(const char *text, size_t available, uint32_t *code) {
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (bytes[0] < 0x80) {
        return 1;
    }
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4 || length > available) {
        return 0;
    }
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < LEAST[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

bool text_is_utf8(const char *text, size_t length) {
    uint32_t code;
    size_t taken = 1, at = 0;
    for (uint64_t eight; at + sizeof eight <= length; at += sizeof eight) { /* past plain ASCII */
        memcpy(&eight, text + at, sizeof eight);
        if ((eight & 0x8080808080808080) != 0) {
            break;
        }
    }
    for (; at < length && taken > 0; at += taken) {
        taken = text_decode(text + at, length - at, &code);
    }
    return taken > 0;
}

/* Unicode's controls and its default-ignorable characters. The zero-width joiner and non-joiner
 * and the variation selectors are left out: they are part of how Persian, Indic and Chinese names
 * and emoji are spelt. */
static const struct {
    uint32_t first, last;
} CONTROLS[] = {
    {0x00, 0x1f},       /* C0 */
    {0x7f, 0x9f},       /* DEL and C1 */
    {0xad, 0xad},       /* soft hyphen */
    {0x34f, 0x34f},     /* grapheme joiner */
    {0x61c, 0x61c},     /* Arabic letter mark */
    {0x115f, 0x1160},   /* Hangul fillers */
    {0x17b4, 0x17b5},   /* Khmer inherent vowels */
    {0x180e, 0x180e},   /* Mongolian vowel separator */
    {0x200b, 0x200b},   /* zero-width space */
    {0x200e, 0x200f},   /* direction marks */
    {0x2028, 0x202e},   /* line and paragraph separators, embeddings and overrides */
    {0x2060, 0x206f},   /* word joiner, invisible operators, isolates */
    {0x3164, 0x3164},   /* Hangul filler */
    {0xfeff, 0xfeff},   /* byte-order mark */
    {0xffa0, 0xffa0},   /* Hangul filler */
    {0xfff0, 0xfffb},   /* annotations */
    {0x1bca0, 0x1bca3}, /* shorthand controls */
    {0x1d173, 0x1d17a}, /* musical controls */
    {0xe0000, 0xe00ff}, /* tags */
};

bool text_is_control(uint32_t code) {
    for (size_t i = 0; i < sizeof CONTROLS / sizeof *CONTROLS && code >= CONTROLS[i].first; i++) {
        if (code <= CONTROLS[i].last) {
            return true;
        }
    }
    return false;
}

/* Puts the character at `text` in `piece`, escaped if need be, and returns the bytes it took. */
static size_t escape_character(char piece[ESCAPE_TEXT], const char *text, size_t available,
                               bool keep_invisible) {
    uint32_t code;
    size_t length = text_decode(text, available, &code);
    if (length > 0 && (!text_is_control(code) || (keep_invisible && code >= FIRST_AFTER_C1))) {
        memcpy(piece, text, length);
        piece[length] = '\0';
        return length;
    }
    if (length > 0 && code >= FIRST_AFTER_C1) {
        snprintf(piece, ESCAPE_TEXT, code <= 0xffff ? "\\u%04" PRIx32 : "\\U%08" PRIx32, code);
        return length;
    }
    if (*text == '\n' || *text == '\r' || *text == '\t') {
        snprintf(piece, ESCAPE_TEXT, "\\%c", *text == '\n' ? 'n' : *text == '\r' ? 'r' : 't');
    } else {
        snprintf(piece, ESCAPE_TEXT, "\\x%02x", (unsigned char)*text);
    }
    return 1;
}

static char *escape(char *out, size_t size, const char *text, size_t length, bool keep_invisible) {
    size_t used = 0;
    for (size_t at = 0; at < length;) {
        char piece[ESCAPE_TEXT];
        at += escape_character(piece, text + at, length - at, keep_invisible);
        size_t written = strlen(piece);
        if (used + written >= size) {
            break;
        }
        memcpy(out + used, piece, written);
        used += written;
    }
    out[used] = '\0';
    return out;
}

char *text_escape(char *out, size_t size, const char *text, size_t length) {
    return escape(out, size, text, length, false);
}

char *text_escape_for_file(char *out, size_t size, const char *text, size_t length) {
    return escape(out, size, text, length, true);
}

void text_write_shell_word(FILE *out, const char *word) {
    bool plain = *word != '\0';
    for (const char *at = word; *at != '\0'; at++) {
        plain = plain && (isalnum((unsigned char)*at) || strchr("+,-./:_", *at) != NULL);
    }
    fputs(plain ? "" : "'", out);
    for (; *word != '\0'; word++) {
        fprintf(out, *word == '\'' ? "'\\''" : "%c", *word);
    }
    fputs(plain ? "" : "'", out);
}

bool text_begin(TextBuilder *builder, Error *error) {
    builder->out = open_memstream(&builder->text, &builder->length);
    return builder->out != NULL || error_set(error, "out of memory");
}

char *text_finish(TextBuilder *builder, Error *error) {
    bool whole = !ferror(builder->out);
    if (fclose(builder->out) != 0 || !whole) {
        free(builder->text);
        error_set(error, "out of memory");
        return NULL;
    }
    return builder->text;
}
