/* Reads the JSON that our own agent printed, in place. A value is a pointer to its first character.
 * NULL is a value that is missing, and every function takes it. */
#ifndef SERVT_PROCESS_ANSWER_H
#define SERVT_PROCESS_ANSWER_H

const char *answer_member(const char *object, const char *key);

/*     for (const char *item = answer_first(array); item != NULL; item = answer_next(item)) */
const char *answer_first(const char *array);
const char *answer_next(const char *item);

/* Copies a string, and gives "" for any other value. Control characters stay escaped. */
enum { ANSWER_TEXT = 2048 };
char *answer_text(const char *value, char text[ANSWER_TEXT]);

/* Of a whole number, or a string that holds one. 0 for any other value. */
long answer_integer(const char *value);

#endif
