#include "servt/report/page.h"

#include "common/base/wholefile.h"
#include "common/results/reader.h"
#include "servt/report/report.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* lib/web/report/page.html with its styles and scripts in place; see scripts/make/report.mk. */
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

bool page_check_path(const char *path, Error *error) {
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

static void write_data(FILE *out, const PageContent *content) {
    const Layout *layout = &content->standings->tally->game->layout;
    Json json = {.out = out, .compact = true};
    json_begin_object(&json, NULL);
    json_begin_object(&json, "layout");
    json_integer(&json, "boardsAcross", layout->boards_across);
    json_integer(&json, "cellsAcross", layout->cells_across);
    json_bool(&json, "rowsUpward", layout->rows_upward);
    json_string(&json, "cellNames", layout->cell_names);
    json_end_object(&json);
    json_string(&json, "agentCommand", content->agent_command);
    report_write_json(content->standings, json_raw(&json, "summary"));
    replays_write_json(content->replays, &json);
    json_end_object(&json);
}

bool page_save(const char *path, const PageContent *content, Error *error) {
    WholeFile file;
    if (!wholefile_open(&file, path, error)) {
        return false;
    }
    const char *page = (const char *)REPORT_PAGE;
    const char *mark = strstr(page, DATA_MARK);
    fwrite(page, 1, (size_t)(mark - page), file.stream);
    write_data(file.stream, content);
    fputs(mark + strlen(DATA_MARK), file.stream);
    return wholefile_commit(&file, error);
}
