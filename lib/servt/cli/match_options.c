#include "servt/cli/match_options.h"

#include "common/base/system.h"
#include "common/cli/game_options.h"
#include "servt/match/runner.h"

#include <string.h>

/* More threads than this gain an agent little, and cost it start-up time in every game. */
enum { DEFAULT_MAX_THREADS = 4, MAX_THREADS = 256 };

const char MATCH_HELP[] =
    "usage: servt match [OPTION]... ENTRANT...\n"
    "\n"
    "Plays a round-robin, each opening with both colours, and reports on it. An ENTRANT is a\n"
    "shell command, NAME=COMMAND, or a reference player: random, minimax[:DEPTH],\n"
    "alphabeta[:DEPTH] or mcts[:PLAYOUTS]. A command gets `-p PORT` unless it holds {port}.\n"
    "Entrants run with your rights.\n"
    "\n"
    "  --entrants FILE     more entrants, one a line, each after an optional [FOLDER] to run in\n"
    "  --gauntlet          the first entrant against each of the others\n"
    "  --game NAME         nineboard (the default), tictactoe or moxie\n"
    "  --openings WHICH    classes (the default: 15), all (81), or a file of positions\n"
    "  --rounds N          play everything N times (default 1)\n"
    "  --seed N            for the reference players (default 1)\n"
    "  -t INITIAL PERMOVE  the clock, in seconds (default 30 2)\n"
    "  --connect-timeout S seconds that an entrant may take to connect (default 10)\n"
    "  --jobs N            games at once (default: the usable CPUs / threads)\n"
    "  --threads N         SERVT_THREADS for each entrant (default: CPUs / jobs, from 1 to 4)\n"
    "  --out FILE          add each game to a CSV file; the same command resumes from it\n"
    "  --shard I/N         play only slice I of N; `servt report` merges the files\n"
    "  --sprt ELO0 ELO1    of two entrants: stop once it is clear whether the first is\n"
    "                      nearer ELO0 or ELO1 above the second, in logistic Elo\n"
    "  --json              the report as JSON\n"
    "\n"
    "Example:\n"
    "  servt match ./agent mine=\"python3 agent.py\" random alphabeta:6 -t 5 0.1 --out games.csv\n";

typedef struct {
    MatchOptions options;
    ScheduleShape shape;
    const char *openings;
} MatchRequest;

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
    MatchOptions *options = context;
    options->has_sprt = true;
    options->sprt.elo0 = args_number(args, -1000, 1000);
    options->sprt.elo1 = args_number(args, -1000, 1000);
}

static void read_arguments(Args *args, MatchRequest *request, Match *match) {
    const Option options[] = {
        option_custom("--entrants", take_entrants_file, &match->entrants),
        option_flag("--gauntlet", &request->shape.gauntlet),
        option_game(&match->terms.game),
        option_text("--openings", &request->openings),
        option_custom("--rounds", take_rounds, &request->shape.rounds),
        option_seed("--seed", &match->seed),
        option_clock(&match->terms.clock),
        option_number("--connect-timeout", &match->connect_seconds, CLOCK_LEAST_INITIAL,
                      CLOCK_MOST_SECONDS),
        option_int("--jobs", &request->options.jobs, 1, RUNNER_MAX_JOBS),
        option_int("--threads", &match->terms.threads, 1, MAX_THREADS),
        option_text("--out", &request->options.out),
        option_shard(&request->shape.shard, &request->shape.shards),
        option_custom("--sprt", take_sprt, &request->options),
        option_flag("--json", &request->options.json),
        option_operands(take_entrant, &match->entrants),
    };
    args_parse(args, options);
}

static void check_request(const Args *args, const MatchRequest *request) {
    const MatchOptions *options = &request->options;
    if (request->shape.entrants < 2) {
        args_misuse(args, "a match needs at least two entrants");
    }
    if (options->has_sprt && options->sprt.elo0 >= options->sprt.elo1) {
        args_misuse(args, "--sprt takes the lower Elo first");
    }
    if (options->has_sprt && request->shape.entrants != 2) {
        args_misuse(args, "--sprt compares two entrants, not %d", request->shape.entrants);
    }
    if (options->has_sprt && request->shape.shards > 1) {
        args_misuse(args, "a shard cannot decide --sprt alone; give it to `servt report`");
    }
}

/* Only one side of a game thinks at a time, so the CPUs are shared between games, not agents. */
static void share_cpus(MatchOptions *options, Terms *terms) {
    int cpus = system_cpu_count();
    if (options->jobs == 0) {
        int jobs = cpus / (terms->threads > 0 ? terms->threads : 1);
        options->jobs = jobs < 1 ? 1 : jobs < RUNNER_MAX_JOBS ? jobs : RUNNER_MAX_JOBS;
    }
    if (terms->threads == 0) {
        int share = cpus / options->jobs;
        terms->threads = share < 1 ? 1 : share < DEFAULT_MAX_THREADS ? share : DEFAULT_MAX_THREADS;
    }
}

MatchOptions match_options_read(Args *args, Match *match) {
    MatchRequest request = {.shape = {.rounds = 1, .shard = 1, .shards = 1}, .openings = "classes"};
    match->terms = terms_default();
    match->seed = 1;
    read_arguments(args, &request, match);
    request.shape.entrants = match->entrants.count;
    check_request(args, &request);
    share_cpus(&request.options, &match->terms);

    Error error;
    if (!openings_load(&match->openings, match->terms.game, request.openings, &error)) {
        args_fail(args, "%s", error.text);
    }
    if (match->openings.may_be_numbered) {
        args_tell(args,
                  "%s may be a numbered list, but every digit is played as a move, so 1,55 "
                  "is the opening 155; if it is one, take the numbers out",
                  request.openings);
    }
    request.shape.openings = match->openings.count;
    if (!schedule_start(&match->schedule, request.shape, &error)) {
        args_fail(args, "%s", error.text);
    }
    match_set_fingerprint(match);
    return request.options;
}
