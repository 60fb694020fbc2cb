/* What is kept of an agent's stderr: its last lines, and the exception of its last stack trace,
 * which Java prints first and so far from the end. Also how a forfeit's note holds the two. */
#ifndef SERVT_PROCESS_STDERR_DIGEST_H
#define SERVT_PROCESS_STDERR_DIGEST_H

#include <stdbool.h>
#include <stddef.h>

enum { DIGEST_TAIL_BYTES = 1500, DIGEST_LINE_BYTES = 240 };

/* All zeros is an empty one. It is plain data, and private. */
typedef struct {
    char tail[DIGEST_TAIL_BYTES];
    size_t tail_length;
    char line[DIGEST_LINE_BYTES]; /* the start of the line that is coming in */
    size_t line_length;
    char heading[DIGEST_LINE_BYTES]; /* the last line that was not indented, until a frame comes */
    char exception[2 * DIGEST_LINE_BYTES];
    bool in_traceback; /* Python's frames have come, and its exception has not */
} StderrDigest;

/* Async-signal-safe, for the supervisor's sake. */
void digest_add(StderrDigest *digest, const char *bytes, size_t count);

/* As many of the last lines as fit, escaped for a terminal, each with its newline. If the exception
 * is not among them, it comes first. Returns `text`. */
char *digest_lines(const StderrDigest *digest, char *text, size_t size);

/* The end of a forfeit's note: "; error: EXCEPTION; stderr: LINE ¶ LINE", less what is not known.
 * Without a stack trace, the last line is the error only if the agent `failed`: it left by itself,
 * with a status or an abort that says so. Returns `text`. */
char *digest_note(const StderrDigest *digest, bool failed, char *text, size_t size);

/* A forfeit's note taken apart. Nothing in it is to be unescaped. */
typedef struct {
    char fault[2 * DIGEST_LINE_BYTES]; /* "X disconnected and exited with status 1" */
    char error[2 * DIGEST_LINE_BYTES]; /* or "" */
    char lines[DIGEST_TAIL_BYTES];     /* of its stderr, with newlines between them; or "" */
} ForfeitNote;

ForfeitNote digest_split_note(const char *note);

#endif
