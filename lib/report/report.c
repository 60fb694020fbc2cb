#include "report/report.h"

#include "report/merge.h"

bool report_print(const Tally *tally, const ReportOptions *options, FILE *out, Error *error) {
    Standings standings;
    if (!standings_compute(&standings, tally, options->sprt, error)) {
        return false;
    }
    (options->json ? report_write_json : report_write_text)(&standings, out);
    return true;
}

bool report_print_file(const char *path, const ReportOptions *options, FILE *out, Error *error) {
    Merge merge = {0};
    bool done = merge_file(&merge, path, error) && report_print(&merge.tally, options, out, error);
    merge_free(&merge);
    return done;
}
