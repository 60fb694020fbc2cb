/* What `servt check` has learned about an agent, and how it says so. */
#ifndef SERVT_CHECK_FINDINGS_H
#define SERVT_CHECK_FINDINGS_H

#include <stdbool.h>
#include <stdio.h>

typedef enum {
    TOPIC_CONNECTING,
    TOPIC_AS_X,
    TOPIC_AS_O,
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

typedef struct {
    Grade grades[TOPIC_COUNT];
    char details[TOPIC_COUNT][2048];
} Findings;

void findings_pass(Findings *findings, Topic topic);

/* Keeps the first of the worst findings on a topic. The text must be safe for a terminal. */
void findings_add(Findings *findings, Topic topic, Grade grade, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

Grade findings_worst(const Findings *findings);

void findings_write(const Findings *findings, FILE *out);

#endif
