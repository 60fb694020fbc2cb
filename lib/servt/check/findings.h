/* What `servt check` has learned about an agent, and how it says so. */
#ifndef SERVT_CHECK_FINDINGS_H
#define SERVT_CHECK_FINDINGS_H

#include <stdbool.h>
#include <stdio.h>

typedef enum {
    TOPIC_CONNECTING,
    TOPIC_AS_X,
    TOPIC_AS_O,
    TOPIC_JOINED_LINES,
    TOPIC_NEWLINE,
    TOPIC_LAST_CELL,
    TOPIC_WIN,
    TOPIC_LOSS,
    TOPIC_DRAW,
    TOPIC_WIN_ON_TIME,
    TOPIC_WIN_BY_ILLEGAL_MOVE,
    TOPIC_SERIES,
    TOPIC_LEAVING,
    TOPIC_TIME,
    TOPIC_COUNT
} Topic;

/* From least to most to say. */
typedef enum {
    GRADE_NOT_REACHED,
    GRADE_FINE,
    GRADE_UNTIDY,
    GRADE_LOSES_IN_SERIES,
    GRADE_LOSES,
    GRADE_COUNT
} Grade;

enum { FINDINGS_TAIL_TEXT = 2048 };

typedef struct {
    Grade grades[TOPIC_COUNT];
    char details[TOPIC_COUNT][1024];
    char stderr_tails[TOPIC_COUNT][FINDINGS_TAIL_TEXT]; /* escaped lines, each with its newline */
    bool interrupted;                                   /* The check was stopped before its end. */
} Findings;

void findings_pass(Findings *findings, Topic topic);

/* Keeps the first of the worst findings on a topic, and returns whether that is this one. The text
 * must be safe for a terminal. */
bool findings_add(Findings *findings, Topic topic, Grade grade, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

Grade findings_worst(const Findings *findings);

const char *topic_name(Topic topic);

/* What a grade means, as a heading for the topics that have it. */
const char *grade_heading(Grade grade);

/* To keep findings in a file. Loading fails unless the file is whole. */
void findings_save(const Findings *findings, FILE *out);
bool findings_load(Findings *findings, FILE *in);

/* `budget` is the seconds of steering that the check had, for advice on what it did not reach. */
void findings_write(const Findings *findings, double budget, FILE *out);

#endif
