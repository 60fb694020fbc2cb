/* `servt mark`: reads its options, marks what is left of the class, and says how each one fared. */
#include "common/base/system.h"
#include "common/base/text.h"
#include "common/base/threads.h"
#include "common/cli/game_options.h"
#include "common/protocol/wait.h"
#include "servt/cli/commands.h"
#include "servt/mark/marker.h"
#include "servt/mark/marks_folder.h"
#include "servt/mark/opponents.h"
#include "servt/mark/overrides.h"
#include "servt/mark/tables.h"
#include "servt/mark/wrap.h"
#include "servt/process/reference.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_BUILD_SECONDS = 60, DEFAULT_MEGABYTES = 64, MOST_MEGABYTES = 100000 };
enum { MOST_ROUNDS = 1000 };

static const char HELP[] =
    "usage: servt mark [OPTION]... CLASS --against OPPONENT...\n"
    "\n"
    "Finds each student's agent, in C, C++, Java, Python or Prolog, and builds, checks and plays\n"
    "it in a sandbox. CLASS is a download from Moodle, Canvas or Classroom, or any folder or\n"
    "archive with a folder for each student. Writes marks.csv, a page for each student, an index,\n"
    "and an entrants file for a tournament. Run it again to go on: only missing games are played.\n"
    "\n"
    "  --against OPPONENT  an entrant as in `servt match`, such as rung:4; give it once for each\n"
    "  --out FOLDER        for the marks and the work of one class (default marks)\n"
    "  --no-sandbox        build and run submissions with your own rights\n"
    "  --wrap COMMAND      build and run them under this command, in place of the sandbox\n"
    "  --overrides FILE    for odd submissions, a line each: [NAME/FILE], or [NAME] and then the\n"
    "                      agent's command, a language, or build: and a command\n"
    "  --retry             start afresh on every submission whose status is not ok\n"
    "  --openings WHICH    classes (the default: 15), all (81), or a file of positions\n"
    "  --rounds N          play every opening N times with each colour (default 1)\n"
    "  --seed N            for the reference players and the check (default 1)\n"
    "  -t INITIAL PERMOVE  the clock, in seconds (default 30 2)\n"
    "  --connect-timeout S seconds that an agent may take to connect (default 10)\n"
    "  --build-timeout S   seconds that a build may take (default 60)\n"
    "  --budget S          seconds that the check steers for rare positions (default 20)\n"
    "  --max-size MB       the most that is copied of a submission (default 64)\n"
    "  --jobs N            builds and games at once (default: the usable CPUs)\n"
    "  --shard I/N         mark only slice I of N of the class, in the same --out folder\n"
    "\n"
    "Example:\n"
    "  servt mark class.zip --against random --against rung:4\n";

typedef struct {
    Marking marking;
    const char *folder, *overrides, *openings, *wrap;
    bool no_sandbox;
    char out[PATH_MAX], own_overrides[PATH_MAX];
    int counts[STATUS_COUNT]; /* in this shard */
    int players;              /* in the entrants file */
} MarkRun;

static void take_opponent(Args *args, void *context) {
    Entrants *opponents = context;
    Error error;
    if (opponents->count == MARKING_MAX_OPPONENTS) {
        args_misuse(args, "there can be at most %d opponents", MARKING_MAX_OPPONENTS);
    }
    if (!entrants_add(opponents, args_text(args), &error)) {
        args_fail(args, "%s", error.text);
    }
}

static void take_folder(Args *args, void *context) {
    MarkRun *run = context;
    const char *word = args_operand(args);
    if (run->folder != NULL) {
        args_misuse(args,
                    "unexpected '%s': name the one folder or archive that holds all the "
                    "submissions, and put --against before each opponent",
                    word);
    }
    run->folder = word;
}

static void read_arguments(Args *args, MarkRun *run) {
    Marking *marking = &run->marking;
    const Option options[] = {
        option_custom("--against", take_opponent, &marking->opponents),
        option_text("--out", &marking->out),
        option_flag("--no-sandbox", &run->no_sandbox),
        option_text("--wrap", &run->wrap),
        option_text("--overrides", &run->overrides),
        option_flag("--retry", &marking->retry),
        option_text("--openings", &run->openings),
        option_int("--rounds", &marking->rounds, 1, MOST_ROUNDS),
        option_seed("--seed", &marking->seed),
        option_clock(&marking->terms.clock),
        option_number("--connect-timeout", &marking->connect_seconds, CLOCK_LEAST_INITIAL,
                      CLOCK_MOST_SECONDS),
        option_number("--build-timeout", &marking->build_seconds, CLOCK_LEAST_INITIAL,
                      CLOCK_MOST_SECONDS),
        option_number("--budget", &marking->check_budget, 0, CLOCK_MOST_SECONDS),
        option_int("--max-size", &marking->max_megabytes, 1, MOST_MEGABYTES),
        option_int("--jobs", &marking->jobs, 1, THREADS_MAX_COUNT),
        option_shard(&marking->shard, &marking->shards),
        option_operands(take_folder, run),
    };
    args_parse(args, options);
    if (run->folder == NULL) {
        args_misuse(args, "the folder or archive of submissions is needed");
    }
    if (marking->opponents.count == 0) {
        args_misuse(args, "an opponent is needed, such as --against random");
    }
    if (marking->out[0] == '\0' || strlen(marking->out) > PATH_MAX / 4) {
        args_misuse(args, "--out takes the name of a folder");
    }
    int length = snprintf(run->out, sizeof run->out, "%s", marking->out);
    while (length > 1 && run->out[length - 1] == '/') {
        run->out[--length] = '\0';
    }
    marking->out = run->out;
}

static bool read_overrides(MarkRun *run, Error *error) {
    Submissions *submissions = &run->marking.submissions;
    path_format(run->own_overrides, "%s/overrides.txt", run->out);
    return (run->overrides == NULL || overrides_read(submissions, run->overrides, error)) &&
           (!path_exists(run->own_overrides) ||
            overrides_read(submissions, run->own_overrides, error));
}

static bool prepare(MarkRun *run, Error *error) {
    Marking *marking = &run->marking;
    if (realpath(run->folder, marking->submissions.download) == NULL) {
        return error_set(error, "cannot read %s: %s", run->folder, strerror(errno));
    }
    return reference_agent_path(error) != NULL &&
           openings_load(&marking->openings, marking->terms.game, run->openings, error) &&
           opponents_read(marking, error) && wait_stop_on_signals(error) &&
           wrap_choose(marking, run->wrap, run->no_sandbox, error) &&
           marks_folder_make(marking, error) && wrap_complete(marking, error) &&
           marks_folder_admit_class(marking, error) && read_overrides(run, error) &&
           opponents_date_old_games(marking, error);
}

static void warn_of_settings(const Args *args, const MarkRun *run) {
    const Marking *marking = &run->marking;
    if (marking->jobs > system_cpu_count()) {
        args_tell(args, "%d games at once on %d CPUs: students may lose on time", marking->jobs,
                  system_cpu_count());
    }
    for (int i = 0; i < marking->openings.count; i++) {
        Position opening;
        openings_get(&marking->openings, i, &opening);
        if (opening.length > opening.game->dealt_moves) {
            args_tell(args,
                      "%s has openings of several moves, which need the message nth_move: an agent "
                      "written for the course forfeits those games",
                      run->openings);
            break;
        }
    }
}

/* Names those that need a look. One that was never begun needs none. */
static void tell_of_submission(void *context, int index, const Assessment *assessment) {
    MarkRun *run = context;
    run->players += assessment->status == STATUS_OK;
    Error error;
    if (!overrides_offer(run->own_overrides, assessment->submission, assessment->choice.rivals,
                         assessment->choice.rival_count, &error)) {
        error_warn("%s", error.text);
    }
    if (!marker_has(&run->marking, index)) {
        return;
    }
    run->counts[assessment->status]++;
    Error description;
    assessment_describe(assessment, &description);
    if (description.text[0] != '\0') {
        char name[4 * sizeof assessment->title];
        printf("%s: %s: %s\n",
               text_escape(name, sizeof name, assessment->title, strlen(assessment->title)),
               status_name(assessment->status), description.text);
    }
}

/* Returns how many are still to be marked. */
static int print_summary(const MarkRun *run) {
    int count = 0;
    int open = 0;
    for (Status status = 0; status < STATUS_COUNT; status++) {
        count += run->counts[status];
        open += status_is_final(status) ? 0 : run->counts[status];
    }
    printf("%d submission%s", count, count == 1 ? "" : "s");
    const char *separator = ": ";
    for (Status status = 0; status < STATUS_COUNT; status++) {
        if (run->counts[status] > 0) {
            printf("%s%d %s", separator, run->counts[status], status_name(status));
            separator = ", ";
        }
    }
    printf(".\nThe marks are in %s/marks.csv, and %s/index.html leads to each student's page.\n",
           run->out, run->out);
    if (run->counts[STATUS_AMBIGUOUS] > 0) {
        printf("Choose among the ambiguous programs in %s, and run this again.\n",
               run->own_overrides);
    }
    if (run->counts[STATUS_NOT_RECOGNISED] > 0) {
        puts("To say how to run a submission that is not recognised, see --overrides.");
    }
    if (run->players > 1 && open == 0) {
        printf("For a tournament, give `servt match --entrants` the file %s/entrants.txt\n",
               run->out);
    }
    return open;
}

static int run_mark(Args *args) {
    static MarkRun run;
    Marking *marking = &run.marking;
    *marking = (Marking){.out = "marks",
                         .rounds = 1,
                         .terms = terms_default(),
                         .seed = 1,
                         .connect_seconds = LAUNCH_CONNECT_SECONDS,
                         .build_seconds = DEFAULT_BUILD_SECONDS,
                         .check_budget = CHECK_DEFAULT_BUDGET,
                         .max_megabytes = DEFAULT_MEGABYTES,
                         .jobs = (int)fmin(system_cpu_count(), THREADS_MAX_COUNT),
                         .shard = 1,
                         .shards = 1};
    marking->terms.threads = 1;
    run.openings = "classes";
    read_arguments(args, &run);
    reference_locate_agent(command_program_path());
    Error error;
    if (!prepare(&run, &error)) {
        args_fail(args, "%s", error.text);
    }
    warn_of_settings(args, &run);

    bool marked = marker_run(marking, &error);
    if (!tables_write(marking, tell_of_submission, &run, marked ? &error : NULL) || !marked) {
        args_fail(args, "%s", error.text);
    }
    int open = print_summary(&run);
    fflush(stdout);
    if (open > 0) {
        args_tell(args, "%d not marked yet; %sthe same command goes on", open,
                  wait_is_stopped() ? "" : "once the cause is mended, ");
    }
    wait_die_if_signalled();
    return open > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

const Command SERVT_MARK = {.name = "mark", .help = HELP, .run = run_mark};
