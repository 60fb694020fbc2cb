#include "common/base/text.h"

#include <stdbool.h>
#include <string.h>

size_t text_character_length(const char *text, size_t available) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4 || length > available) {
        return 0;
    }
    unsigned code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    static const unsigned LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < LEAST[length] || code > 0x10ffff || surrogate ? 0 : length;
}

/* C0, DEL or C1, given a well-formed character. */
static bool is_control(const char *character) {
    const unsigned char *bytes = (const unsigned char *)character;
    return bytes[0] < 0x20 || bytes[0] == 0x7f || (bytes[0] == 0xc2 && bytes[1] < 0xa0);
}

static size_t escape_byte(char piece[8], unsigned char byte) {
    const char *name = byte == '\n' ? "\\n" : byte == '\r' ? "\\r" : byte == '\t' ? "\\t" : NULL;
    return (size_t)(name ? snprintf(piece, 8, "%s", name) : snprintf(piece, 8, "\\x%02x", byte));
}

char *text_escape(char *out, size_t size, const char *text, size_t length) {
    size_t used = 0;
    for (size_t at = 0; at < length;) {
        char escaped[8];
        size_t taken = text_character_length(text + at, length - at);
        bool plain = taken > 0 && !is_control(text + at);
        size_t written = plain ? taken : escape_byte(escaped, (unsigned char)text[at]);
        if (used + written >= size) {
            break;
        }
        memcpy(out + used, plain ? text + at : escaped, written);
        used += written;
        at += plain ? taken : 1;
    }
    out[used] = '\0';
    return out;
}

void text_write_json(FILE *out, const char *text) {
    fputc('"', out);
    for (const char *end = text + strlen(text); text < end;) {
        size_t taken = text_character_length(text, (size_t)(end - text));
        if (taken == 0) {
            fputs("\\ufffd", out);
            taken = 1;
        } else if (is_control(text) || *text == '<') {
            fprintf(out, "\\u%04x", (unsigned char)text[taken - 1]);
        } else if (*text == '"' || *text == '\\') {
            fprintf(out, "\\%c", *text);
        } else {
            fwrite(text, 1, taken, out);
        }
        text += taken;
    }
    fputc('"', out);
}
