/* The report as one page that needs no other file. Its sources are in lib/web/report. */
#ifndef SERVT_REPORT_PAGE_H
#define SERVT_REPORT_PAGE_H

#include "servt/report/replays.h"
#include "servt/stats/standings.h"

typedef struct {
    const Standings *standings; /* of a tally that holds a game */
    const Replays *replays;
    char *const *diagnoses; /* by index in the tally; each, or all, may be NULL */

    /* For a page of feedback to one player, or else NULL. */
    const char *subject; /* that player */
    const char *title;   /* these three are HTML, and stand in for a tournament's */
    const char *masthead;
    const char *preface; /* the sections before the games */
} PageContent;

/* Writes a page's source up to a mark in it, and returns what follows the mark. */
const char *page_write_until(FILE *out, const char *source, const char *mark);

/* Says ahead of any long work whether the page may go there. It never replaces a results file. */
bool page_check_path(const char *path, Error *error);

/* After a failure, an earlier page is as it was. */
bool page_save(const char *path, const PageContent *content, Error *error);

#endif
