/* What a student reads on their page. It is all in the HTML, since a mail's preview runs no
 * scripts: those only add the list of games and the replays. */
#ifndef SERVT_MARK_SECTIONS_H
#define SERVT_MARK_SECTIONS_H

#include "servt/mark/assessment.h"
#include "servt/report/replays.h"

typedef struct {
    FILE *out;
    FILE *nav; /* gets a link to each section */
    const Assessment *assessment;

    /* What our agent made of the games. Each may be NULL. */
    const char *diagnosis;  /* from `agent mistakes --json` */
    const Replays *replays; /* in which the lost games are reviewed */
} Sections;

void sections_write(const Sections *sections);

#endif
