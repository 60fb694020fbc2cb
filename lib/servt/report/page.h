/* The report as one page that needs no other file. Its sources are in lib/web/report. */
#ifndef SERVT_REPORT_PAGE_H
#define SERVT_REPORT_PAGE_H

#include "servt/report/replays.h"
#include "servt/stats/standings.h"

typedef struct {
    const Standings *standings; /* of a tally that holds a game */
    const Replays *replays;
    const char *agent_command; /* how the commands that the page offers call the agent */
} PageContent;

/* Says ahead of any long work whether the page may go there. It never replaces a results file. */
bool page_check_path(const char *path, Error *error);

/* After a failure, an earlier page is as it was. */
bool page_save(const char *path, const PageContent *content, Error *error);

#endif
