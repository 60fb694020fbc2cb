/* A diagnosis for people, and for programs. docs/mistakes.md describes both. */
#ifndef AGENT_DIAGNOSIS_DIAGNOSIS_OUTPUT_H
#define AGENT_DIAGNOSIS_DIAGNOSIS_OUTPUT_H

#include "agent/diagnosis/diagnosis.h"

/* Whom the diagnosis is about, and what goes into the commands to paste. */
typedef struct {
    const char *name;
    const char *command;    /* that starts the entrant; NULL if unknown */
    const char *agent_path; /* how this program was started */
    bool all_examples;      /* and not only the first three */
} Patient;

void diagnosis_write_text(FILE *out, const Diagnosis *diagnosis, const Patient *patient);

/* One whole object. */
void diagnosis_write_json(FILE *out, const Diagnosis *diagnosis, const Patient *patient);

#endif
