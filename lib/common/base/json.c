#include "common/base/json.h"

#include "common/base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static void write_quoted(FILE *out, const char *text) {
    fputc('"', out);
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code;
        size_t length = text_decode(text, (size_t)(end - text), &code);
        if (length == 0) {
            fputs("\\ufffd", out);
            length = 1;
        } else if (code == '<' || (code <= 0xffff && text_is_control(code))) {
            fprintf(out, "\\u%04" PRIx32, code);
        } else if (text_is_control(code)) { /* JSON spells these as UTF-16 surrogate pairs. */
            fprintf(out, "\\u%04" PRIx32 "\\u%04" PRIx32, 0xd800 + ((code - 0x10000) >> 10),
                    0xdc00 + (code & 0x3ff));
        } else if (code == '"' || code == '\\') {
            fprintf(out, "\\%c", *text);
        } else {
            fwrite(text, 1, length, out);
        }
        text += length;
    }
    fputc('"', out);
}

void json_break(Json *json, int indent) {
    json->needs_break = true;
    json->indent = indent;
}

static void write_break(Json *json) {
    if (json->needs_break) {
        fprintf(json->out, "\n%*s", json->indent, "");
        json->needs_break = false;
    }
}

FILE *json_raw(Json *json, const char *key) {
    if (json->needs_comma) {
        fputs(json->compact || json->needs_break ? "," : ", ", json->out);
    }
    write_break(json);
    if (key != NULL) {
        write_quoted(json->out, key);
        fputs(json->compact ? ":" : ": ", json->out);
    }
    json->needs_comma = true;
    return json->out;
}

static void begin(Json *json, const char *key, char bracket) {
    fputc(bracket, json_raw(json, key));
    json->needs_comma = false;
}

static void end(Json *json, char bracket) {
    write_break(json);
    fputc(bracket, json->out);
    json->needs_comma = true;
}

void json_begin_object(Json *json, const char *key) {
    begin(json, key, '{');
}

void json_end_object(Json *json) {
    end(json, '}');
}

void json_begin_array(Json *json, const char *key) {
    begin(json, key, '[');
}

void json_end_array(Json *json) {
    end(json, ']');
}

void json_string(Json *json, const char *key, const char *text) {
    if (text != NULL) {
        write_quoted(json_raw(json, key), text);
    } else {
        json_null(json, key);
    }
}

void json_null(Json *json, const char *key) {
    fputs("null", json_raw(json, key));
}

void json_bool(Json *json, const char *key, bool value) {
    fputs(value ? "true" : "false", json_raw(json, key));
}

void json_integer(Json *json, const char *key, int64_t value) {
    fprintf(json_raw(json, key), "%" PRId64, value);
}

void json_unsigned(Json *json, const char *key, uint64_t value) {
    fprintf(json_raw(json, key), "%" PRIu64, value);
}

void json_fixed(Json *json, const char *key, double value, int decimals) {
    fprintf(json_raw(json, key), isfinite(value) ? "%.*f" : "null", decimals, value);
}

void json_number(Json *json, const char *key, double value, int significant_digits) {
    fprintf(json_raw(json, key), isfinite(value) ? "%.*g" : "null", significant_digits, value);
}
