#include "servt/report/report.h"

#include "common/protocol/wait.h"
#include "servt/cli/commands.h"
#include "servt/process/reference.h"
#include "servt/report/page.h"
#include "servt/report/reviews.h"
#include "servt/stats/merge.h"

#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "usage: servt report [OPTION...] FILE...\n"
    "\n"
    "Prints standings, Elo with 95% intervals, a crosstable, forfeits and time used, from results\n"
    "files that `servt match --out` wrote. Several files, such as a match's shards, are merged.\n"
    "\n"
    "  --json                 print the report as JSON\n"
    "  --sprt ELO0 ELO1       of two players: test whether the first is nearer ELO0 or ELO1\n"
    "                         above the second, in logistic Elo (the report's own scale)\n"
    "  --html OUT             also write a page on which the games can be replayed\n"
    "  --replays N            the most games that the page replays (default 20000)\n"
    "  --review               on the page, show each game's evaluation and mistakes, and\n"
    "                         each player's diagnosis\n"
    "  --review-time SECONDS  review, with this much effort for each game (default 1)\n"
    "\n"
    "Examples:\n"
    "  servt report shard-*.csv\n"
    "  servt report games.csv --html games.html --review\n";

static const double DEFAULT_REVIEW_SECONDS = 1;

typedef struct {
    char **paths;
    int path_count;
    ReportOptions report;
    SprtBounds sprt;
    const char *page;        /* NULL for none */
    const char *page_option; /* one that needs a page, or NULL */
    Replays replays;
    ReviewSettings review; /* with no seconds for no review */
} ReportRequest;

static void take_replays(Args *args, void *context) {
    ReportRequest *request = context;
    request->replays.limit = (int)args_integer(args, 0, REPLAYS_MAX_GAMES);
    request->page_option = args->option;
}

static void take_review(Args *args, void *context) {
    ReportRequest *request = context;
    if (request->review.seconds == 0) {
        request->review.seconds = DEFAULT_REVIEW_SECONDS;
    }
    request->page_option = args->option;
}

static void take_review_time(Args *args, void *context) {
    ReportRequest *request = context;
    request->review.seconds = args_number(args, 0.001, 86400);
    request->page_option = args->option;
}

static void take_path(Args *args, void *context) {
    ReportRequest *request = context;
    request->paths[request->path_count++] = (char *)args_operand(args);
}

static void take_sprt(Args *args, void *context) {
    ReportRequest *request = context;
    request->sprt.elo0 = args_number(args, -1000, 1000);
    request->sprt.elo1 = args_number(args, -1000, 1000);
    if (request->sprt.elo0 >= request->sprt.elo1) {
        args_misuse(args, "--sprt takes the lower Elo first");
    }
    request->report.sprt = &request->sprt;
}

/* The paths are gathered at the front of the command line's own array, over words already read. */
static void read_request(Args *args, ReportRequest *request) {
    request->paths = args->next;
    const Option options[] = {
        option_flag("--json", &request->report.json),
        option_custom("--sprt", take_sprt, request),
        option_text("--html", &request->page),
        option_custom("--replays", take_replays, request),
        option_custom_flag("--review", take_review, request),
        option_custom("--review-time", take_review_time, request),
        option_operands(take_path, request),
    };
    args_parse(args, options);
    if (request->path_count == 0) {
        args_misuse(args, "no results file was given");
    }
    if (request->page == NULL && request->page_option != NULL) {
        args_misuse(args, "%s is for the page: add --html OUT", request->page_option);
    }
}

static bool prepare_page(ReportRequest *request, Error *error) {
    if (request->review.seconds > 0) {
        reference_locate_agent(command_program_path());
        request->review.agent = reference_agent_path(error);
        if (request->review.agent == NULL) {
            return false;
        }
    }
    return page_check_path(request->page, error);
}

/* `agent mistakes` finds a player's games by name, so it would pool their versions. */
static bool diagnose(const ReportRequest *request, const Merge *merge, char *diagnoses[],
                     Error *error) {
    if (merge->has_later_versions) {
        error_warn("the page has no diagnoses: for those, report on one version at a time");
        return true;
    }
    return reviews_diagnose(&merge->tally, request->paths, request->path_count, diagnoses, error);
}

/* A review that fails or is interrupted still leaves a page, with the games reviewed so far. */
static bool write_page(const Args *args, ReportRequest *request, const Merge *merge,
                       const Standings *standings, Error *error) {
    Replays *replays = &request->replays;
    request->review.game = standings->tally->game;
    char *diagnoses[TALLY_MAX_PLAYERS] = {0};
    bool reviewed = request->review.seconds == 0 ||
                    (wait_stop_on_signals(error) && reviews_add(replays, &request->review, error) &&
                     diagnose(request, merge, diagnoses, error));
    PageContent content = {.standings = standings, .replays = replays, .diagnoses = diagnoses};
    bool saved = page_save(request->page, &content, error);
    for (int i = 0; i < standings->tally->player_count; i++) {
        free(diagnoses[i]);
    }
    if (!saved) {
        return false;
    }
    long games = tally_games(standings->tally);
    if (replays->count < games) {
        args_tell(args, "%s replays only the first %d of %ld games; see --replays", request->page,
                  replays->count, games);
    }
    if (!reviewed || wait_is_stopped()) {
        args_tell(args, "%s is written, but its review is unfinished", request->page);
    }
    return reviewed;
}

static bool add_to_page(void *replays, const ResultRow *row, Error *error) {
    return replays_add(replays, row, error);
}

static bool report(const Args *args, ReportRequest *request, Merge *merge, Error *error) {
    if (request->page != NULL && !prepare_page(request, error)) {
        return false;
    }
    for (int i = 0; i < request->path_count; i++) {
        if (!merge_file(merge, request->paths[i], error)) {
            return false;
        }
        if (error->text[0] != '\0') {
            args_tell(args, "%s", error->text);
        }
    }
    if (merge->tally.game == NULL) {
        return error_set(error, "no games in %s",
                         request->path_count == 1 ? request->paths[0] : "these files");
    }
    Standings standings;
    if (!standings_compute(&standings, &merge->tally, request->report.sprt, error) ||
        (request->page != NULL && !write_page(args, request, merge, &standings, error))) {
        return false;
    }
    (request->report.json ? report_write_json : report_write_text)(&standings, stdout);
    return true;
}

static int run(Args *args) {
    ReportRequest request = {.replays.limit = REPLAYS_DEFAULT_GAMES};
    read_request(args, &request);
    Merge merge = {.on_game = request.page != NULL ? add_to_page : NULL,
                   .context = &request.replays};
    request.replays.tally = &merge.tally;
    Error error;
    bool done = report(args, &request, &merge, &error);
    merge_free(&merge);
    replays_free(&request.replays);
    if (!done) {
        args_fail(args, "%s", error.text);
    }
    if (wait_is_stopped()) {
        fflush(stdout);
        wait_die_if_signalled();
    }
    return EXIT_SUCCESS;
}

const Command SERVT_REPORT = {"report", HELP, run};
