/* `servt match`: checks the entrants, plays what is left of the schedule, and reports. */
#include "common/base/system.h"
#include "common/protocol/wait.h"
#include "servt/cli/commands.h"
#include "servt/cli/match_options.h"
#include "servt/match/runner.h"
#include "servt/referee/launch.h"
#include "servt/referee/reference.h"
#include "servt/report/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Args *args;
    MatchOptions options;
    Match match;
    Tally tally;
} MatchRun;

static bool add_game(void *context, const ResultRow *row, Error *error) {
    MatchRun *run = context;
    return tally_add(&run->tally, row, error);
}

static bool is_decided(void *context) {
    const MatchRun *run = context;
    if (!run->options.has_sprt || run->tally.player_count < 2) {
        return false;
    }
    int first = tally_find_player(&run->tally, run->match.entrants.list[0].name);
    Meeting meeting = tally_meeting(&run->tally, first, 1 - first);
    return elo_sprt(&meeting.pairs, run->options.sprt).verdict != SPRT_UNDECIDED;
}

static void warn(void *context, const char *text) {
    const MatchRun *run = context;
    args_tell(run->args, "%s", text);
}

/* Names every bad entrant, so that a class list can be mended in one go. */
static void check_entrants(const MatchRun *run) {
    const Entrants *entrants = &run->match.entrants;
    int bad = 0;
    for (int i = 0; i < entrants->count; i++) {
        const Entrant *entrant = &entrants->list[i];
        Error error;
        if (!launch_check(&(Launch){.command = entrant->command, .folder = entrant->folder},
                          &error)) {
            args_tell(run->args, "entrant '%s': %s", entrant->name, error.text);
            bad++;
        }
    }
    if (bad > 0) {
        args_fail(run->args, "no game was played, as %d of the entrants cannot start", bad);
    }
}

/* An entrant is known by its command, so the file cannot tell one version of it from the next. */
static void warn_of_changed_entrants(const MatchRun *run, const ResultsFile *results) {
    for (int i = 0; i < run->match.entrants.count; i++) {
        const Entrant *entrant = &run->match.entrants.list[i];
        char path[PATH_MAX];
        if (launch_find_newer_file(
                &(Launch){.command = entrant->command, .folder = entrant->folder},
                results->last_written, path)) {
            args_tell(run->args,
                      "entrant '%s': %s is newer than %s, whose games may be those of an earlier "
                      "version; to test this one, give another --out file",
                      entrant->name, path, results->log.path);
        }
    }
}

static void warn_of_crowding(const MatchRun *run) {
    int jobs = run->options.jobs;
    int threads = run->match.terms.threads;
    int cpus = system_cpu_count();
    char each[32] = "";
    if (threads > 1) {
        snprintf(each, sizeof each, " with %d threads each", threads);
    }
    if (jobs * threads > cpus) {
        args_tell(run->args, "%d game%s at once%s on %d CPUs: entrants may lose on time", jobs,
                  jobs == 1 ? "" : "s", each, cpus);
    }
}

static void tell_start(const MatchRun *run, const ResultsFile *results) {
    const Schedule *schedule = &run->match.schedule;
    if (results != NULL && results->dropped_torn_row) {
        args_tell(run->args, "the last row of %s was cut short; its game will be played again",
                  results->log.path);
    }
    if (results != NULL && schedule->shard_done > 0) {
        args_tell(run->args, "%s already has %ld of the %ld games", results->log.path,
                  schedule->shard_done, schedule->shard_games);
        warn_of_changed_entrants(run, results);
    }
    warn_of_crowding(run);
}

static void tell_end(MatchRun *run) {
    const Schedule *schedule = &run->match.schedule;
    if (is_decided(run)) {
        args_tell(run->args, "the SPRT is decided after %ld games", schedule->shard_done);
    } else if (schedule->shard_done < schedule->shard_games) {
        args_tell(run->args, "stopped after %ld of %ld games; %s", schedule->shard_done,
                  schedule->shard_games,
                  run->options.out != NULL ? "the same command resumes the match"
                                           : "with --out FILE, a match can be resumed");
    } else if (run->options.has_sprt) {
        args_tell(run->args,
                  "the games ran out before the SPRT was decided; give more --rounds or openings");
    }
}

static bool play(MatchRun *run, Error *error) {
    MatchObserver observer = {
        .add_game = add_game, .is_decided = is_decided, .warn = warn, .context = run};
    ResultsFile file;
    ResultsFile *results = run->options.out != NULL ? &file : NULL;
    if (results != NULL &&
        !results_file_open(results, run->options.out, &run->match, &observer, error)) {
        return false;
    }
    tell_start(run, results);
    bool played = wait_stop_on_signals(error) &&
                  runner_play(&run->match, run->options.jobs, results, &observer, error);
    bool saved = results == NULL || results_file_close(results, played ? error : NULL);
    tell_end(run);
    return played && saved;
}

static int run_match(Args *args) {
    static MatchRun run;
    run.args = args;
    run.options = match_options_read(args, &run.match);
    reference_locate_agent(command_program_path());
    check_entrants(&run);

    Error error;
    ReportOptions report = {.json = run.options.json,
                            .sprt = run.options.has_sprt ? &run.options.sprt : NULL};
    if (!play(&run, &error) || !report_print(&run.tally, &report, stdout, &error)) {
        args_fail(args, "%s", error.text);
    }
    if (fflush(stdout) != 0) {
        args_fail(args, "cannot write the report: %s", strerror(errno));
    }
    tally_free(&run.tally);
    match_free(&run.match);
    wait_die_if_signalled();
    return EXIT_SUCCESS;
}

const Command SERVT_MATCH = {.name = "match", .help = MATCH_HELP, .run = run_match};
