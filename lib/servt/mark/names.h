/* Compares names as a reader would: a Mac stores an accent as a character after its letter. */
#ifndef SERVT_MARK_NAMES_H
#define SERVT_MARK_NAMES_H

/* What follows `name` at the start of `text`, or NULL if it does not start so. A letter and its
 * separate accents match any one character beyond ASCII, so prefer a match that is exact. */
const char *names_skip(const char *text, const char *name);

#endif
