#include "servt/mark/names.h"

#include "common/base/text.h"

#include <string.h>

/* The length of the character at `text`. Its code is 0 at the end and in broken UTF-8. */
static size_t read_character(const char *text, uint32_t *code) {
    size_t length = *text != '\0' ? text_decode(text, strnlen(text, 4), code) : 0;
    *code = length > 0 ? *code : 0;
    return length > 0 ? length : *text != '\0';
}

/* Combining accents, Japanese voicing marks, and Korean vowels and finals. */
static bool is_combining(uint32_t code) {
    return (code >= 0x300 && code <= 0x36f) || code == 0x3099 || code == 0x309a ||
           (code >= 0x1160 && code <= 0x11ff);
}

typedef struct {
    size_t length;
    bool is_split;    /* a letter and its accents */
    bool is_composed; /* one character beyond ASCII */
} Letter;

static Letter read_letter(const char *text) {
    uint32_t code;
    Letter letter = {.length = read_character(text, &code)};
    letter.is_composed = code >= 0x80;
    for (size_t more;
         (more = read_character(text + letter.length, &code)) > 0 && is_combining(code);) {
        letter = (Letter){.length = letter.length + more, .is_split = true};
    }
    return letter;
}

const char *names_skip(const char *text, const char *name) {
    while (*name != '\0') {
        Letter found = read_letter(text);
        Letter wanted = read_letter(name);
        bool is_same = found.length == wanted.length && memcmp(text, name, found.length) == 0;
        if (!is_same && !(found.is_split && wanted.is_composed) &&
            !(found.is_composed && wanted.is_split)) {
            return NULL;
        }
        text += found.length;
        name += wanted.length;
    }
    return text;
}
