/* The report as one page that needs no other file. Its sources are in lib/web. */
#ifndef SERVT_REPORT_PAGE_H
#define SERVT_REPORT_PAGE_H

#include "servt/report/replays.h"
#include "servt/stats/standings.h"

/* Says ahead of any long work whether the page may go there. It never replaces a results file. */
bool page_check_path(const char *path, Error *error);

/* The tally must hold a game. After a failure, an earlier page is as it was. */
bool page_save(const char *path, const Standings *standings, const Replays *replays, Error *error);

#endif
