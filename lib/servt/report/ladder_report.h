/* What a climb of the ladder found, as text or JSON. docs/matches.md lists the fields. */
#ifndef SERVT_REPORT_LADDER_REPORT_H
#define SERVT_REPORT_LADDER_REPORT_H

#include "servt/match/ladder.h"

void ladder_report_write_text(const Ladder *ladder, FILE *out);
void ladder_report_write_json(const Ladder *ladder, FILE *out);

#endif
