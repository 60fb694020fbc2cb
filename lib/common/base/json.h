/* Writes JSON to a stream as it goes, and places the commas.
 *
 *     Json json = {.out = stdout};
 *     json_begin_object(&json, NULL);
 *     json_string(&json, "name", "Zoë");
 *     json_fixed(&json, "seconds", 0.5, 3);
 *     json_end_object(&json);                  {"name": "Zoë", "seconds": 0.500}
 *
 * `key` names a member of an object. It is NULL in an array, and for the outermost value. */
#ifndef COMMON_BASE_JSON_H
#define COMMON_BASE_JSON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    FILE *out;
    bool compact; /* no space after a comma or a colon */

    /* Private. */
    bool needs_comma;
    bool needs_break;
    int indent;
} Json;

void json_begin_object(Json *json, const char *key);
void json_end_object(Json *json);
void json_begin_array(Json *json, const char *key);
void json_end_array(Json *json);

/* Puts the next value, or the next closing bracket, on a new line after `indent` spaces. */
void json_break(Json *json, int indent);

/* The string is also safe inside an HTML script element. NULL is written as null. */
void json_string(Json *json, const char *key, const char *text);

void json_null(Json *json, const char *key);
void json_bool(Json *json, const char *key, bool value);
void json_integer(Json *json, const char *key, int64_t value);
void json_unsigned(Json *json, const char *key, uint64_t value);

/* As printf's %.*f and %.*g. JSON has no infinity and no NaN, so those are written as null. */
void json_fixed(Json *json, const char *key, double value, int decimals);
void json_number(Json *json, const char *key, double value, int significant_digits);

/* Starts a value that the caller writes to the stream returned, such as JSON made earlier. */
FILE *json_raw(Json *json, const char *key);

#endif
