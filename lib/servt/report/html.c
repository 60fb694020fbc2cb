#include "servt/report/html.h"

#include "common/results/reader.h"
#include "servt/report/report.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* page/page.html with its styles and scripts in place; see scripts/make/report.mk. */
extern const unsigned char REPORT_PAGE[];

static const char DATA_MARK[] = "\"DATA\"";

static bool cannot_write(const char *path, Error *error) {
    return error_set(error, "cannot write %s: %s", path, strerror(errno));
}

static bool can_create(const char *path, Error *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return cannot_write(path, error);
    }
    close(file);
    unlink(path);
    return true;
}

static bool holds_results(const char *path) {
    Error unused;
    ResultsReader *reader = results_open(path, &unused);
    if (reader == NULL) {
        return false;
    }
    results_close(reader);
    return true;
}

bool html_check_path(const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return can_create(path, error);
    }
    if (S_ISDIR(status.st_mode)) {
        return error_set(error, "%s is a folder: --html takes the name of the page to write", path);
    }
    if (S_ISREG(status.st_mode) && holds_results(path)) {
        return error_set(error, "%s holds results: --html takes the name of the page to write",
                         path);
    }
    return access(path, W_OK) == 0 || cannot_write(path, error);
}

static void write_data(FILE *out, const Standings *standings, const Replays *replays) {
    const Layout *layout = &standings->tally->game->layout;
    fprintf(out,
            "{\"layout\":{\"boardsAcross\":%d,\"cellsAcross\":%d,\"rowsUpward\":%s,"
            "\"cellNames\":\"%s\"},\n\"summary\":",
            layout->boards_across, layout->cells_across, layout->rows_upward ? "true" : "false",
            layout->cell_names);
    report_write_json(standings, out);
    fputs(",\"games\":", out);
    replays_write_json(replays, out);
    fputc('}', out);
}

bool html_save(const char *path, const Standings *standings, const Replays *replays, Error *error) {
    FILE *out = fopen(path, "w");
    if (out == NULL) {
        return cannot_write(path, error);
    }
    const char *page = (const char *)REPORT_PAGE;
    const char *mark = strstr(page, DATA_MARK);
    fwrite(page, 1, (size_t)(mark - page), out);
    write_data(out, standings, replays);
    fputs(mark + strlen(DATA_MARK), out);
    bool written = !ferror(out);
    return (fclose(out) == 0 && written) || cannot_write(path, error);
}
