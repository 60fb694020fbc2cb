/* The paragraphs of a verdict, and the few words that sum it up. */
#ifndef AGENT_DIAGNOSIS_REMARKS_H
#define AGENT_DIAGNOSIS_REMARKS_H

#include <stdbool.h>

enum { REMARKS_MOST = 12, REMARK_SUMMARY = 256, REMARK_TEXT = 1024 };

typedef struct {
    const char *fault; /* its kind, as docs/mistakes.md lists them; NULL if it tells of no fault */
    char text[REMARK_TEXT];
} Remark;

typedef struct {
    char summary[REMARK_SUMMARY];
    bool has_fault;
    int count;
    Remark list[REMARKS_MOST];
} Remarks;

/* Adds a paragraph that tells of a fault. The first one's summary stands for all. */
void remarks_add_fault(Remarks *remarks, const char *fault, const char *summary, const char *format,
                       ...) __attribute__((format(printf, 4, 5)));

/* Adds one that tells of none. */
void remarks_add(Remarks *remarks, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline const char *plural(int count) {
    return count == 1 ? "" : "s";
}

#endif
