#include "servt/report/report.h"

bool report_print(const Tally *tally, const ReportOptions *options, FILE *out, Error *error) {
    Standings standings;
    if (!standings_compute(&standings, tally, options->sprt, error)) {
        return false;
    }
    (options->json ? report_write_json : report_write_text)(&standings, out);
    return true;
}
