/* Trains a network from games that it plays itself, on one thread, so that a seed gives one result.
 */
#include "agent/board/endgame_board.h"
#include "common/base/progress.h"
#include "common/base/system.h"
#include "common/base/wholefile.h"
#include "common/cli/args.h"
#include "train/checkpoint.h"
#include "train/teacher.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char HELP[] =
    "usage: train [--draft | --guide | --endgame | --opponent] [--from WEIGHTS [--new-job]]\n"
    "             [--teacher WEIGHTS] [--rounds N] [--rate R] [--seed N] [--samples N]\n"
    "             [--layers N] [--time SECONDS] OUT\n"
    "\n"
    "Trains the evaluation's network, the solver's guide, its endgame guide or the opponent "
    "model,\n"
    "and saves it to OUT as it goes. A round is --samples new positions (default 8192). A new\n"
    "network has --layers layers of messages: by default as many as the built-in one.\n"
    "\n"
    "--draft trains the evaluation's network on quicker, poorer labels, which suit a new one.\n"
    "--new-job starts the value and size outputs from zero, for weights of another kind.\n"
    "\n"
    "The endgame guide learns from the guide, and the opponent model from games of the "
    "evaluation's\n"
    "network. --teacher gives that network in place of the built-in one.\n"
    "\n"
    "A run that is killed, or stopped by --time with status 2, resumes from OUT.run with the same\n"
    "command, and ends with the same weights.\n"
    "\n"
    "Example:\n"
    "  train --rounds 20 build/trial.net\n";

enum { BATCH_SAMPLES = 512, ROUNDS_BETWEEN_REPORTS = 50, STATUS_UNFINISHED = 2 };
static const double SECONDS_BETWEEN_CHECKPOINTS = 120;

typedef struct {
    const char *name;
    int layers;
    Lesson *lesson;
    int uses;       /* of a sample, on average */
    bool forgets;   /* the oldest half of all samples, which were made for a poorer network */
    bool evaluates; /* so the forcing search looks before it */
    bool deep;      /* its lessons search as selectively as the engine does */
    bool of_guide;  /* its lessons search with the guide, and not with itself */
} Subject;

static const Subject PLAY = {.name = "play",
                             .layers = 2,
                             .lesson = lesson_in_play,
                             .uses = 6,
                             .forgets = true,
                             .evaluates = true,
                             .deep = true};
static const Subject DRAFT = {.name = "draft",
                              .layers = 2,
                              .lesson = lesson_in_draft,
                              .uses = 4,
                              .forgets = true,
                              .evaluates = true};
static const Subject GUIDE = {
    .name = "guide", .layers = 3, .lesson = lesson_in_proof, .uses = 4, .forgets = true};
static const Subject ENDGAME = {.name = "endgame",
                                .layers = 1,
                                .lesson = lesson_in_endgame,
                                .uses = 8,
                                .forgets = true,
                                .of_guide = true};
static const Subject OPPONENT = {
    .name = "opponent", .layers = 3, .lesson = lesson_in_errors, .uses = 4};

typedef struct {
    const Subject *subject;
    const char *from;
    bool new_job; /* that network had another */
    const char *teacher;
    const char *out;
    int rounds;
    int samples;
    int layers;
    double rate;
    uint64_t seed;
    double seconds;
} Plan;

static void take_out(Args *args, void *context) {
    Plan *plan = context;
    if (plan->out != NULL) {
        args_reject(args);
    }
    plan->out = args_operand(args);
}

static Plan read_plan(Args *args) {
    Plan plan = {
        .rounds = 100, .samples = ROUND_SAMPLES, .rate = 0.002, .seed = 1, .seconds = INFINITY};
    bool draft = false, guide = false, endgame = false, opponent = false;
    const Option options[] = {
        option_flag("--draft", &draft),
        option_flag("--guide", &guide),
        option_flag("--endgame", &endgame),
        option_flag("--opponent", &opponent),
        option_int("--samples", &plan.samples, BATCH_SAMPLES, POOL_SAMPLES),
        option_int("--layers", &plan.layers, 1, NETWORK_MOST_LAYERS),
        option_text("--from", &plan.from),
        option_flag("--new-job", &plan.new_job),
        option_text("--teacher", &plan.teacher),
        option_int("--rounds", &plan.rounds, 1, 1000000),
        option_number("--rate", &plan.rate, 0, 1),
        option_seed("--seed", &plan.seed),
        option_number("--time", &plan.seconds, 0, 1e9),
        option_operands(take_out, &plan),
    };
    args_parse(args, options);
    plan.subject = endgame    ? &ENDGAME
                   : guide    ? &GUIDE
                   : opponent ? &OPPONENT
                   : draft    ? &DRAFT
                              : &PLAY;
    if (draft + guide + endgame + opponent > 1) {
        args_misuse(
            args, "--draft, --guide, --endgame and --opponent are different networks: choose one");
    }
    if (plan.layers != 0 && plan.from != NULL) {
        args_misuse(args, "--layers is for a new network; one from a file keeps its own");
    }
    if (plan.new_job && plan.from == NULL) {
        args_misuse(args, "--new-job is for a network from a file: give --from");
    }
    if (plan.teacher != NULL && !endgame && !opponent) {
        args_misuse(args, "--teacher is for --endgame and --opponent; the others teach themselves");
    }
    if (plan.out == NULL) {
        args_misuse(args, "a file for the weights is needed");
    }
    return plan;
}

static void load_weights(const Args *args, const char *path, Weights *weights) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        args_fail(args, "cannot read %s: %s", path, strerror(errno));
    }
    if (fread(weights, sizeof *weights, 1, file) != 1 || fgetc(file) != EOF ||
        memcmp(weights->magic, WEIGHTS_MAGIC, sizeof WEIGHTS_MAGIC) != 0 || weights->layers < 1 ||
        weights->layers > NETWORK_MOST_LAYERS) {
        args_fail(args, "%s is not a weights file of this version", path);
    }
    fclose(file);
}

static void save_weights(const Args *args, const Plan *plan, const Weights *weights) {
    WholeFile file;
    Error error;
    if (!wholefile_open(&file, plan->out, &error)) {
        args_fail(args, "%s", error.text);
    }
    fwrite(weights, sizeof *weights, 1, file.stream);
    if (!wholefile_commit(&file, &error)) {
        args_fail(args, "%s", error.text);
    }
}

/* Each round starts with empty tables, so that a checkpoint need not hold them. */
static void gather_samples(const Plan *plan, Teacher *teacher, Checkpoint *run) {
    table_clear(teacher->searcher.table);
    teacher->searcher.history = (History){0};
    memory_clear(&teacher->network.cache);
    for (long long goal = run->added + plan->samples; run->added < goal;) {
        Sample samples[LESSON_MOST_SAMPLES];
        teacher->searcher.table->generation++;
        teacher->lesson_number = run->lessons++;
        int count = plan->subject->lesson(teacher, &run->random, samples);
        for (int i = 0; i < count; i++) {
            run->pool[run->added++ % POOL_SAMPLES] = samples[i];
        }
    }
}

/* The rate falls in a straight line to zero. Returns the mean loss. */
static Loss learn_round(const Plan *plan, Checkpoint *run) {
    Model *model = &run->model;
    int count = plan->subject->uses * plan->samples / BATCH_SAMPLES * BATCH_SAMPLES;
    int first = plan->subject->forgets && run->added < POOL_SAMPLES ? (int)run->added / 2 : 0;
    int size = (run->added < POOL_SAMPLES ? (int)run->added : POOL_SAMPLES) - first;
    float rate = (float)(plan->rate * (1 - (double)run->rounds_done / plan->rounds));
    Loss loss = {0};
    const Sample *next = &run->pool[first + random_below(&run->random, size)];
    for (int i = 1; i <= count; i++) {
        const Sample *sample = next;
        next = &run->pool[first + random_below(&run->random, size)];
        __builtin_prefetch(&next->board);
        __builtin_prefetch(&next->chance);
        __builtin_prefetch(&next->policy_weight);
        backprop_sample(&model->rounded, sample, &loss);
        if (i % BATCH_SAMPLES == 0) {
            model_step(model, rate);
        }
    }
    return (Loss){loss.value / count, loss.policy / count, loss.size / count, loss.total / count};
}

static void equip_teacher(const Args *args, const Plan *plan, const Weights *learner,
                          Teacher *teacher) {
    static Weights given;
    const Subject *subject = plan->subject;
    const Weights *elder = subject->of_guide ? network_guide_weights() : network_play_weights();
    if (plan->teacher != NULL) {
        load_weights(args, plan->teacher, &given);
        elder = &given;
    }
    teacher->network.weights = subject->of_guide ? elder : learner;
    teacher->network.kernel = kernel_available(0);
    teacher->network.shortcut = subject->evaluates ? eval_network(learner).shortcut : NULL;
    engine_use_network(teacher->engine, elder, teacher->network.kernel);
}

/* Returns whether the run is finished. */
static bool train(const Args *args, const Plan *plan, Teacher *teacher, Checkpoint *run,
                  const char *run_path) {
    static Weights weights;
    model_save(&run->model, &weights);
    equip_teacher(args, plan, &weights, teacher);
    Progress progress;
    progress_start(&progress, run->rounds_done, plan->rounds);
    double saved_at = system_seconds(), deadline = saved_at + plan->seconds;
    for (bool stops = false; !stops;) {
        gather_samples(plan, teacher, run);
        Loss loss = learn_round(plan, run);
        model_save(&run->model, &weights);
        int round = ++run->rounds_done;
        stops = round == plan->rounds || system_seconds() >= deadline;
        if (stops || round % ROUNDS_BETWEEN_REPORTS == 0) {
            save_weights(args, plan, &weights);
            progress_clear(&progress);
            printf("round %d  errors: value %.4f  policy %.4f  size %.4f\n", round, loss.value,
                   loss.policy, loss.size);
            fflush(stdout);
        }
        if (round < plan->rounds &&
            (stops || system_seconds() >= saved_at + SECONDS_BETWEEN_CHECKPOINTS)) {
            Error error;
            if (!checkpoint_save(run, run_path, &error)) {
                args_fail(args, "%s", error.text);
            }
            saved_at = system_seconds();
        }
        progress_show(&progress, round, "round %d of %d", round, plan->rounds);
    }
    progress_clear(&progress);
    return run->rounds_done == plan->rounds;
}

static void start_or_resume(const Args *args, const Plan *plan, Checkpoint *run,
                            const char *run_path) {
    run->random.state = plan->seed;
    run->lessons = (plan->seed - 1) << 32;
    if (plan->from != NULL) {
        static Weights start;
        load_weights(args, plan->from, &start);
        if (plan->new_job) {
            memset(start.fixed.readouts, 0, sizeof start.fixed.readouts);
            memset(start.fixed.readout_bias, 0, sizeof start.fixed.readout_bias);
        }
        model_load(&run->model, &start);
    } else {
        model_randomize(&run->model, plan->layers != 0 ? plan->layers : plan->subject->layers,
                        &run->random);
    }
    snprintf(run->plan, sizeof run->plan, "%s %d %d %d %d %g %" PRIu64 " %s %s",
             plan->subject->name, plan->rounds, plan->samples, plan->layers, plan->new_job,
             plan->rate, plan->seed, plan->from != NULL ? plan->from : "",
             plan->teacher != NULL ? plan->teacher : "");
    Error error;
    if (!checkpoint_resume(run, run_path, &error)) {
        args_fail(args, "%s", error.text);
    }
}

/* A shallow search must skip little, however the engine is tuned to play. */
static Tuning shallow_tuning(void) {
    Tuning tuning = tuning_default(EVAL_LEARNED);
    tuning.history_prior = 0;
    tuning.killer_prior = 0;
    tuning.forced_cost = 0;
    tuning.move_cost = ONE_PLY;
    tuning.doubt_cost = 0;
    tuning.prior_reduction = 80;
    tuning.late_reduction = 48;
    tuning.lead_reduction = 128;
    tuning.trail_reduction = 64;
    tuning.prune_depth = 2 * ONE_PLY;
    tuning.table_share = 0;
    tuning.static_share = 0;
    return tuning;
}

int main(int argc, char **argv) {
    (void)argc;
    Args args = {.command = "train", .help = HELP, .next = argv + 1};
    Plan plan = read_plan(&args);
    endgame_board_init();
    static Teacher teacher;
    Memory run;
    TranspositionTable table;
    if (!memory_take(&run, sizeof(Checkpoint), sizeof(Checkpoint)) ||
        !memory_take(&teacher.network.cache, MEGABYTE / 4, MEGABYTE / 4) ||
        !table_create(&table, MEGABYTE / 4)) {
        args_fail(&args, "not enough memory");
    }
    Error error;
    teacher.engine = engine_create(&(EngineSettings){1, 1, EVAL_LEARNED}, &error);
    if (teacher.engine == NULL || !panel_create(&teacher.panel, &error)) {
        args_fail(&args, "%s", error.text);
    }
    static LineTable lines;
    Tuning tuning = plan.subject->deep ? tuning_default(EVAL_LEARNED) : shallow_tuning();
    lines_build(&lines, &tuning);
    teacher.searcher = (Searcher){.meter = meter_until(INFINITY),
                                  .table = &table,
                                  .tuning = &tuning,
                                  .evaluator = {&lines, &teacher.network}};
    char run_path[PATH_MAX];
    snprintf(run_path, sizeof run_path, "%s.run", plan.out);
    start_or_resume(&args, &plan, run.start, run_path);
    bool finished = train(&args, &plan, &teacher, run.start, run_path);
    if (finished) {
        unlink(run_path);
    }
    panel_destroy(&teacher.panel);
    engine_destroy(teacher.engine);
    return finished ? EXIT_SUCCESS : STATUS_UNFINISHED;
}
