#include "servt/report/page.h"

#include "common/base/wholefile.h"
#include "common/cli/command.h"
#include "common/results/reader.h"
#include "servt/report/report.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* lib/web/report/page.html with its styles and scripts in place; see scripts/make/report.mk. */
extern const unsigned char REPORT_PAGE[];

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

/* `make install` puts "nineboard-" before the names of both programs. To a student who reads
 * feedback, ./agent is their own program. */
static const char *agent_command(const PageContent *content) {
    bool installed = strstr(command_program_path(), "nineboard-servt") != NULL;
    return installed || content->subject != NULL ? "nineboard-agent" : "./agent";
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
    json_string(&json, "agentCommand", agent_command(content));
    json_string(&json, "subject", content->subject);
    json_begin_array(&json, "diagnoses");
    for (int i = 0; content->diagnoses != NULL && i < content->standings->tally->player_count;
         i++) {
        json_string(&json, NULL, content->diagnoses[i]);
    }
    json_end_array(&json);
    report_write_json(content->standings, json_raw(&json, "summary"));
    replays_write_json(content->replays, &json);
    json_end_object(&json);
}

const char *page_write_until(FILE *out, const char *source, const char *mark) {
    const char *found = strstr(source, mark);
    fwrite(source, 1, (size_t)(found - source), out);
    return found + strlen(mark);
}

/* Writes the source up to `start`. Any `html` then replaces what lies between that and `end`. */
static const char *write_region(FILE *out, const char *source, const char *start, const char *end,
                                const char *html) {
    source = page_write_until(out, source, start);
    fprintf(out, "%s%s", start, html != NULL ? html : "");
    return html != NULL ? strstr(source, end) : source;
}

bool page_save(const char *path, const PageContent *content, Error *error) {
    WholeFile file;
    if (!wholefile_open(&file, path, error)) {
        return false;
    }
    const char *rest = (const char *)REPORT_PAGE;
    rest = write_region(file.stream, rest, "<title>", "</title>", content->title);
    rest = write_region(file.stream, rest, "<!-- MASTHEAD -->", "</header>", content->masthead);
    rest = write_region(file.stream, rest, "<main>", "<!-- GAMES -->", content->preface);
    rest = page_write_until(file.stream, rest, "\"DATA\"");
    write_data(file.stream, content);
    fputs(rest, file.stream);
    return wholefile_commit(&file, error);
}
