/* Trains a network from games that it plays itself, on one thread, so that a seed gives one result.
 */
#include "agent/board/endgame_board.h"
#include "common/base/progress.h"
#include "common/base/wholefile.h"
#include "common/cli/args.h"
#include "train/model.h"
#include "train/teacher.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "usage: train [--guide | --endgame | --opponent] [--from WEIGHTS] [--rounds N] [--rate R]\n"
    "             [--seed N] [--samples N] [--layers N] OUT\n"
    "\n"
    "Trains the evaluation's network, the solver's guide, its endgame guide or the opponent "
    "model,\n"
    "and saves it to OUT as it goes. A round is --samples new positions (default 8192). A new\n"
    "network has --layers layers of messages: by default as many as the built-in one.\n"
    "\n"
    "Example:\n"
    "  train --rounds 20 build/trial.net\n";

enum { ROUND_SAMPLES = 8192, POOL_SAMPLES = 128 * ROUND_SAMPLES, BATCH_SAMPLES = 512 };

typedef struct {
    int layers;
    Lesson *lesson;
    int uses; /* of a sample, on average: more where samples are slow to make */
} Subject;

static const Subject PLAY = {2, lesson_in_play, 4};
static const Subject GUIDE = {3, lesson_in_proof, 4};
static const Subject ENDGAME = {1, lesson_in_endgame, 8};
static const Subject OPPONENT = {3, lesson_in_errors, 16};

typedef struct {
    const Subject *subject;
    const char *from;
    const char *out;
    int rounds;
    int samples;
    int layers;
    double rate;
    Random random;
} Plan;

/* The newest samples. */
typedef struct {
    Sample samples[POOL_SAMPLES];
    long long added;
} Pool;

static void take_out(Args *args, void *context) {
    Plan *plan = context;
    if (plan->out != NULL) {
        args_reject(args);
    }
    plan->out = args_operand(args);
}

static Plan read_plan(Args *args) {
    Plan plan = {.rounds = 100, .samples = ROUND_SAMPLES, .rate = 0.003, .random = {1}};
    bool guide = false, endgame = false, opponent = false;
    const Option options[] = {
        option_flag("--guide", &guide),
        option_flag("--endgame", &endgame),
        option_flag("--opponent", &opponent),
        option_int("--samples", &plan.samples, BATCH_SAMPLES, POOL_SAMPLES),
        option_int("--layers", &plan.layers, 1, NETWORK_MOST_LAYERS),
        option_text("--from", &plan.from),
        option_int("--rounds", &plan.rounds, 1, 1000000),
        option_number("--rate", &plan.rate, 0, 1),
        option_seed("--seed", &plan.random.state),
        option_operands(take_out, &plan),
    };
    args_parse(args, options);
    plan.subject = endgame ? &ENDGAME : guide ? &GUIDE : opponent ? &OPPONENT : &PLAY;
    if (guide + endgame + opponent > 1) {
        args_misuse(args, "--guide, --endgame and --opponent are different networks: choose one");
    }
    if (plan.layers != 0 && plan.from != NULL) {
        args_misuse(args, "--layers is for a new network; one from a file keeps its own");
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

static void gather_samples(Plan *plan, Teacher *teacher, Pool *pool) {
    table_clear(teacher->searcher.table);
    memory_clear(&teacher->network.cache);
    for (long long goal = pool->added + plan->samples; pool->added < goal;) {
        Sample samples[LESSON_MOST_SAMPLES];
        teacher->searcher.table->generation++;
        int count = plan->subject->lesson(teacher, &plan->random, samples);
        for (int i = 0; i < count; i++) {
            pool->samples[pool->added++ % POOL_SAMPLES] = samples[i];
        }
    }
}

/* The rate falls in a straight line to zero. Early labels are poor, so the oldest half of all
 * samples is never used. Returns the mean loss. */
static Loss learn_round(Plan *plan, Model *model, const Pool *pool, int round) {
    int count = plan->subject->uses * plan->samples / BATCH_SAMPLES * BATCH_SAMPLES;
    int first = pool->added < POOL_SAMPLES ? (int)pool->added / 2 : 0;
    int size = (pool->added < POOL_SAMPLES ? (int)pool->added : POOL_SAMPLES) - first;
    float rate = (float)(plan->rate * (1 - (double)round / plan->rounds));
    Loss loss = {0};
    const Sample *next = &pool->samples[first + random_below(&plan->random, size)];
    for (int i = 1; i <= count; i++) {
        const Sample *sample = next;
        next = &pool->samples[first + random_below(&plan->random, size)];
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

static void train(const Args *args, Plan *plan, Model *model, Teacher *teacher, Pool *pool) {
    static Weights weights;
    model_save(model, &weights);
    teacher->network.weights = plan->subject == &ENDGAME ? network_guide_weights() : &weights;
    teacher->network.kernel = kernel_available(0);
    Progress progress;
    progress_start(&progress, 0, plan->rounds);
    for (int round = 1; round <= plan->rounds; round++) {
        gather_samples(plan, teacher, pool);
        Loss loss = learn_round(plan, model, pool, round - 1);
        model_save(model, &weights);
        if (round % 50 == 0 || round == plan->rounds) {
            save_weights(args, plan, &weights);
            progress_clear(&progress);
            printf("round %d  errors: value %.4f  policy %.4f  size %.4f\n", round, loss.value,
                   loss.policy, loss.size);
            fflush(stdout);
        }
        progress_show(&progress, round, "round %d of %d", round, plan->rounds);
    }
    progress_clear(&progress);
}

/* The labels come from shallow searches that skip little, however the engine is tuned to play. */
static Tuning teaching_tuning(void) {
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
    static Model model;
    if (plan.from != NULL) {
        static Weights start;
        load_weights(&args, plan.from, &start);
        model_load(&model, &start);
    } else {
        model_randomize(&model, plan.layers != 0 ? plan.layers : plan.subject->layers,
                        &plan.random);
    }
    endgame_board_init();
    static Teacher teacher;
    Memory pool;
    TranspositionTable table;
    if (!memory_take(&pool, sizeof(Pool), sizeof(Pool)) ||
        !memory_take(&teacher.network.cache, MEGABYTE / 4, MEGABYTE / 4) ||
        !table_create(&table, MEGABYTE / 4)) {
        args_fail(&args, "not enough memory");
    }
    Error error;
    teacher.engine = engine_create(&(EngineSettings){1, 2, EVAL_LEARNED}, &error);
    teacher.solver = solver_create(1, MEGABYTE, &error);
    if (teacher.engine == NULL || teacher.solver == NULL || !panel_create(&teacher.panel, &error)) {
        args_fail(&args, "%s", error.text);
    }
    static LineTable lines;
    Tuning tuning = teaching_tuning();
    lines_build(&lines, &tuning);
    teacher.searcher = (Searcher){.meter = meter_until(INFINITY),
                                  .table = &table,
                                  .tuning = &tuning,
                                  .evaluator = {&lines, &teacher.network}};
    train(&args, &plan, &model, &teacher, pool.start);
    panel_destroy(&teacher.panel);
    engine_destroy(teacher.engine);
    solver_destroy(teacher.solver);
    return EXIT_SUCCESS;
}
