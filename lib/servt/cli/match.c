/* `servt match`: reads its options, checks the entrants, plays what is left of the schedule, and
 * reports. */
#include "common/base/system.h"
#include "common/base/threads.h"
#include "common/cli/game_options.h"
#include "common/game/nineboard.h"
#include "common/protocol/wait.h"
#include "servt/cli/commands.h"
#include "servt/match/runner.h"
#include "servt/process/launch.h"
#include "servt/process/reference.h"
#include "servt/process/sandbox.h"
#include "servt/process/warden.h"
#include "servt/report/ladder_report.h"
#include "servt/report/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* More threads than this gain an agent little, and cost it start-up time in every game. */
enum { DEFAULT_MAX_THREADS = 4, MAX_THREADS = 256 };

enum { MOST_UNPLAYED = 20 };

static const char HELP[] =
    "usage: servt match [OPTION]... ENTRANT...\n"
    "       servt match --ladder [OPTION]... ENTRANT\n"
    "\n"
    "Plays a round-robin, each opening with both colours, and reports on it. An ENTRANT is a\n"
    "shell command, NAME=COMMAND, or a reference player: random, minimax[:DEPTH],\n"
    "alphabeta[:DEPTH], mcts[:PLAYOUTS], or rung:2, rung:4 ... rung:16. A command gets\n"
    "`-p PORT` unless it holds {port}. Entrants run with your rights, unless --sandbox is given.\n"
    "\n"
    "  --entrants FILE     more entrants, one a line, each after an optional [FOLDER] to run in\n"
    "  --sandbox           run each entrant in `servt sandbox`, where it sees only its own folder\n"
    "  --gauntlet          the first entrant against each of the others\n"
    "  --ladder            one entrant against the rungs, until it is clear at which depth the\n"
    "                      course's lookt is about as strong: 16 to 100 games\n"
    "  --games N           with --ladder: play this many games, for a surer answer\n"
    "  --game NAME         nineboard (the default), tictactoe or moxie\n"
    "  --openings WHICH    classes (the default: 15), all (81; the default of --ladder), or a\n"
    "                      file of positions\n"
    "  --rounds N          play everything N times (default 1)\n"
    "  --seed N            for the reference players (default 1)\n"
    "  -t INITIAL PERMOVE  the clock, in seconds (default 30 2)\n"
    "  --connect-timeout S seconds that an entrant may take to connect (default 10)\n"
    "  --jobs N            games at once (default: the usable CPUs / threads)\n"
    "  --threads N         SERVT_THREADS for each entrant (default: CPUs / jobs, from 1 to 4)\n"
    "  --out FILE          add each game to a CSV file; the same command resumes from it\n"
    "  --logs DIR          keep what each entrant prints in each game, in DIR/NAME/GAME-x.log\n"
    "  --shard I/N         play only slice I of N; `servt report` merges the files\n"
    "  --sprt ELO0 ELO1    of two entrants: stop once it is clear whether the first is\n"
    "                      nearer ELO0 or ELO1 above the second, in logistic Elo\n"
    "  --json              the report as JSON\n"
    "\n"
    "Examples:\n"
    "  servt match ./agent mine=\"python3 agent.py\" random alphabeta:6 -t 5 0.1 --out games.csv\n"
    "  servt match --ladder \"python3 agent.py\"\n";

typedef struct {
    const Args *args;

    /* From the command line. */
    Match match;
    ScheduleShape shape;
    const char *openings;
    int jobs;
    const char *out; /* NULL to keep no results */
    bool json;
    bool sandboxes;
    bool has_sprt;
    SprtBounds sprt;
    bool climbs; /* --ladder */
    Ladder ladder;

    char *wrap; /* with --sandbox */
    Tally tally;
    long games;    /* since the results file was read... */
    bool any_move; /* ...and whether an entrant moved in any of them */
} MatchRun;

/* An entrant's NAME may start with one dash. */
static void take_entrant(Args *args, void *entrants) {
    bool named = strncmp(*args->next, "--", 2) != 0 && entrant_has_name(*args->next);
    Error error;
    if (!entrants_add(entrants, named ? args_text(args) : args_operand(args), &error)) {
        args_fail(args, "%s", error.text);
    }
}

static void take_entrants_file(Args *args, void *entrants) {
    Error error;
    if (!entrants_read(entrants, args_text(args), &error)) {
        args_fail(args, "%s", error.text);
    }
}

static void take_rounds(Args *args, void *rounds) {
    *(long *)rounds = (long)args_integer(args, 1, SCHEDULE_MAX_GAMES / 2);
}

static void take_sprt(Args *args, void *context) {
    MatchRun *run = context;
    run->has_sprt = true;
    run->sprt.elo0 = args_number(args, -1000, 1000);
    run->sprt.elo1 = args_number(args, -1000, 1000);
}

static void read_arguments(Args *args, MatchRun *run) {
    Match *match = &run->match;
    const Option options[] = {
        option_custom("--entrants", take_entrants_file, &match->entrants),
        option_flag("--sandbox", &run->sandboxes),
        option_flag("--gauntlet", &run->shape.gauntlet),
        option_flag("--ladder", &run->climbs),
        option_int("--games", &run->ladder.wanted_games, 2, LADDER_MAX_GAMES),
        option_game(&match->terms.game),
        option_text("--openings", &run->openings),
        option_custom("--rounds", take_rounds, &run->shape.rounds),
        option_seed("--seed", &match->seed),
        option_clock(&match->terms.clock),
        option_number("--connect-timeout", &match->connect_seconds, CLOCK_LEAST_INITIAL,
                      CLOCK_MOST_SECONDS),
        option_int("--jobs", &run->jobs, 1, THREADS_MAX_COUNT),
        option_int("--threads", &match->terms.threads, 1, MAX_THREADS),
        option_text("--out", &run->out),
        option_text("--logs", &match->logs),
        option_shard(&run->shape.shard, &run->shape.shards),
        option_custom("--sprt", take_sprt, run),
        option_flag("--json", &run->json),
        option_operands(take_entrant, &match->entrants),
    };
    args_parse(args, options);
}

static void check_ladder_arguments(const Args *args, const MatchRun *run) {
    if (run->shape.entrants != 1) {
        args_misuse(args, "--ladder takes one entrant, not %d%s", run->shape.entrants,
                    run->shape.entrants > 1 ? ": put its whole command in quotes" : "");
    }
    if (run->has_sprt || run->shape.gauntlet || run->shape.rounds > 1 || run->shape.shards > 1) {
        args_misuse(args, "--ladder chooses its own games, so it takes --games N, and none of "
                          "--rounds, --gauntlet, --shard and --sprt");
    }
    if (run->match.terms.game != &NINEBOARD) {
        args_misuse(args, RUNG_WRONG_GAME, run->match.terms.game->name);
    }
}

static void check_arguments(const Args *args, const MatchRun *run) {
    if (run->climbs) {
        check_ladder_arguments(args, run);
        return;
    }
    if (run->ladder.wanted_games > 0) {
        args_misuse(args,
                    "--games is for --ladder; other matches grow with --rounds or --openings");
    }
    if (run->shape.entrants < 2) {
        args_misuse(args, "a match needs at least two entrants");
    }
    if (run->has_sprt && run->sprt.elo0 >= run->sprt.elo1) {
        args_misuse(args, "--sprt takes the lower Elo first");
    }
    if (run->has_sprt && run->shape.entrants != 2) {
        args_misuse(args, "--sprt compares two entrants, not %d", run->shape.entrants);
    }
    if (run->has_sprt && run->shape.shards > 1) {
        args_misuse(args, "a shard cannot decide --sprt alone; give it to `servt report`");
    }
}

/* Only one side of a game thinks at a time, so the CPUs are shared between games, not agents. */
static void share_cpus(MatchRun *run) {
    Terms *terms = &run->match.terms;
    int cpus = system_cpu_count();
    if (run->jobs == 0) {
        int jobs = cpus / (terms->threads > 0 ? terms->threads : 1);
        run->jobs = jobs < 1 ? 1 : jobs < THREADS_MAX_COUNT ? jobs : THREADS_MAX_COUNT;
    }
    if (terms->threads == 0) {
        int share = cpus / run->jobs;
        terms->threads = share < 1 ? 1 : share < DEFAULT_MAX_THREADS ? share : DEFAULT_MAX_THREADS;
    }
}

/* Sets up the match from the command line, or ends the program with the reason. */
static void plan_match(Args *args, MatchRun *run) {
    Match *match = &run->match;
    match->terms = terms_default();
    match->seed = 1;
    run->shape = (ScheduleShape){.rounds = 1, .shard = 1, .shards = 1};
    read_arguments(args, run);
    if (run->openings == NULL) {
        run->openings = run->climbs ? "all" : "classes";
    }
    run->shape.entrants = match->entrants.count;
    check_arguments(args, run);
    share_cpus(run);

    Error error;
    if (!openings_load(&match->openings, match->terms.game, run->openings, &error)) {
        args_fail(args, "%s", error.text);
    }
    if (match->openings.may_be_numbered) {
        args_tell(args,
                  "%s may be a numbered list, but every digit is played as a move, so 1,55 "
                  "is the opening 155; if it is one, take the numbers out",
                  run->openings);
    }
    run->shape.openings = match->openings.count;
    if (run->climbs) {
        run->shape = ladder_shape(match->openings.count);
        run->ladder.match = match;
    }
    if ((run->climbs && !ladder_add_rungs(&match->entrants, &error)) ||
        !schedule_start(&match->schedule, run->shape, &error)) {
        args_fail(args, "%s", error.text);
    }
    match_set_fingerprint(match);
}

static bool add_game(void *context, const ResultRow *row, Error *error) {
    MatchRun *run = context;
    run->games++;
    run->any_move |= row->position->length > row->opening_length;
    return tally_add(&run->tally, row, error);
}

static bool is_decided(const MatchRun *run) {
    if (!run->has_sprt || run->tally.player_count < 2) {
        return false;
    }
    int first = tally_find_player(&run->tally, run->match.entrants.list[0].name);
    Meeting meeting = tally_meeting(&run->tally, first, 1 - first);
    return elo_sprt(&meeting.pairs, run->sprt).verdict != SPRT_UNDECIDED;
}

/* Games that are never played decide no SPRT, whose schedule may be all but endless. */
static bool has_enough(void *context) {
    const MatchRun *run = context;
    return is_decided(run) || (run->has_sprt && !run->any_move && run->games >= MOST_UNPLAYED);
}

/* launch_check() cannot know what a sandbox hides. */
static bool lacks_interpreter(void *context, const Fixture *fixture, const GameRecord *record) {
    MatchRun *run = context;
    if (!run->sandboxes && strstr(record->note, WARDEN_NOT_FOUND) == NULL) {
        return false;
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (record->not_found[side]) {
            error_set(
                &run->match.trouble,
                "the program of '%s' is missing or hidden; put it in the entrant's folder, or "
                "start its command with `servt sandbox --show FOLDER`",
                run->match.entrants.list[fixture->entrants[side]].name);
            return true;
        }
    }
    return false;
}

/* Names every bad entrant, so that a class list can be mended in one go. */
static void check_entrants(const MatchRun *run) {
    const Entrants *entrants = &run->match.entrants;
    int bad = 0;
    for (int i = 0; i < entrants->count; i++) {
        const Entrant *entrant = &entrants->list[i];
        Error error;
        Launch launch = {
            .command = entrant->command, .folder = entrant->folder, .terms = run->match.terms};
        if (!launch_check(&launch, &error)) {
            args_tell(run->args, "entrant '%s': %s", entrant->name, error.text);
            bad++;
        }
    }
    if (bad > 0) {
        args_fail(run->args, "no game was played, as %d of the entrants cannot start", bad);
    }
}

static bool prepare_entrants(MatchRun *run, Error *error) {
    if (run->sandboxes && (run->wrap = sandbox_prepare(error)) == NULL) {
        return false;
    }
    for (int i = 0; i < run->match.entrants.count; i++) {
        Entrant *entrant = &run->match.entrants.list[i];
        if (run->sandboxes && !sandbox_is_in(entrant->command, run->wrap)) { /* They do not nest. */
            entrant->wrap = run->wrap;
        }
        entrant->program = program_read(entrant->command, entrant->folder, error);
        if (entrant->program == NULL) {
            return false;
        }
    }
    return true;
}

static void warn_of_crowding(const MatchRun *run) {
    int jobs = run->jobs;
    int threads = run->match.terms.threads;
    int cpus = system_cpu_count();
    char each[32] = "";
    if (threads > 1) {
        snprintf(each, sizeof each, " with %d threads each", threads);
    }
    if (jobs * threads > cpus) {
        args_tell(run->args, "%d game%s at once%s on %d CPUs: games may have to be played again",
                  jobs, jobs == 1 ? "" : "s", each, cpus);
    }
}

static void tell_start(const MatchRun *run, const ResultsFile *results) {
    const Schedule *schedule = &run->match.schedule;
    if (results != NULL && results->dropped_torn_row) {
        args_tell(run->args, "the last row of %s was cut short; its game will be played again",
                  results->log.path);
    }
    if (run->climbs && schedule->shard_done > 0) {
        args_tell(run->args, "%s already has %ld games", run->out, schedule->shard_done);
    } else if (results != NULL && schedule->shard_done > 0) {
        args_tell(run->args, "%s already has %ld of the %ld games", results->log.path,
                  schedule->shard_done, schedule->shard_games);
    }
    warn_of_crowding(run);
}

static void tell_stop(const MatchRun *run, const ResultsFile *results) {
    const Schedule *schedule = &run->match.schedule;
    bool moved =
        results != NULL && !run->match.outdated && strcmp(results->log.path, run->out) != 0;
    char total[32] = "";
    if (!run->climbs) {
        snprintf(total, sizeof total, " of %ld", schedule->shard_games);
    }
    args_tell(run->args, "stopped after %ld%s games; %s%s", schedule->shard_done, total,
              run->match.outdated ? "the new version needs a new match, with another --out file"
              : results == NULL   ? "with --out FILE, a match can be resumed"
              : moved             ? "the match resumes with --out "
                                  : "the same command resumes the match",
              moved ? results->log.path : "");
}

static void tell_end_of_climb(const MatchRun *run, const ResultsFile *results) {
    const Ladder *ladder = &run->ladder;
    if (ladder->void_games > 0) {
        args_tell(run->args,
                  "a rung forfeited %ld games, which do not count; give it more time with -t",
                  ladder->void_games);
    }
    if (ladder->has_moved && !ladder_is_finished(ladder)) {
        tell_stop(run, results);
    }
}

static void tell_end(const MatchRun *run, const ResultsFile *results) {
    const Schedule *schedule = &run->match.schedule;
    if (is_decided(run)) {
        args_tell(run->args, "the SPRT is decided after %ld games", schedule->shard_done);
    } else if (run->games > 0 && !run->any_move) {
        args_tell(run->args,
                  "no move was made in %ld games, so they show nobody's strength; "
                  "`servt check COMMAND` says why an entrant does not play",
                  run->games);
    } else if (schedule->shard_done < schedule->shard_games) {
        tell_stop(run, results);
    } else if (run->has_sprt) {
        args_tell(run->args,
                  "the games ran out before the SPRT was decided; give more --rounds or openings");
    }
}

static bool play(MatchRun *run, Error *error) {
    MatchObserver observer = {.add_game = add_game,
                              .has_enough = has_enough,
                              .is_void = lacks_interpreter,
                              .context = run};
    if (run->climbs) {
        observer = ladder_observer(&run->ladder);
    }
    ResultsFile file;
    ResultsFile *results = run->out != NULL ? &file : NULL;
    if (results != NULL && !results_file_open(results, run->out, &run->match, &observer, error)) {
        return false;
    }
    tell_start(run, results);
    run->games = 0;
    run->any_move = false;
    bool played = wait_stop_on_signals(error) &&
                  runner_play(&run->match, run->jobs, results, &observer, error);
    bool saved = results == NULL || results_file_close(results, played ? error : NULL);
    if (run->climbs) {
        ladder_end(&run->ladder);
        tell_end_of_climb(run, results);
    } else {
        tell_end(run, results);
    }
    return played && saved;
}

static bool report(const MatchRun *run, Error *error) {
    const Ladder *ladder = &run->ladder;
    if (!run->climbs) {
        ReportOptions options = {.json = run->json, .sprt = run->has_sprt ? &run->sprt : NULL};
        return report_print(&run->tally, &options, stdout, error);
    }
    if (ladder->has_moved) {
        (run->json ? ladder_report_write_json : ladder_report_write_text)(ladder, stdout);
        return true;
    }
    wait_die_if_signalled();
    if (ladder->games == 0) {
        return error_set(error, "no game counted, so the entrant has no place on the ladder");
    }
    return error_set(error,
                     "the entrant made no move in %ld games, so it has no place on the ladder; "
                     "try `servt check`. In the first, %s",
                     ladder->games, ladder->forfeit_note);
}

static int run_match(Args *args) {
    static MatchRun run;
    run.args = args;
    plan_match(args, &run);
    reference_locate_agent(command_program_path());
    check_entrants(&run);

    Error error;
    if (!prepare_entrants(&run, &error) || !play(&run, &error) || !report(&run, &error)) {
        args_fail(args, "%s", error.text);
    }
    if (fflush(stdout) != 0) {
        args_fail(args, "cannot write the report: %s", strerror(errno));
    }
    bool left_games = run.match.trouble.text[0] != '\0' && !is_decided(&run);
    tally_free(&run.tally);
    match_free(&run.match);
    free(run.wrap);
    wait_die_if_signalled();
    if (left_games) {
        args_fail(args, "games were left unplayed, as %s", run.match.trouble.text);
    }
    return EXIT_SUCCESS;
}

const Command SERVT_MATCH = {.name = "match", .help = HELP, .run = run_match};
