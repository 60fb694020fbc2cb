/* Trains a network from self-play alone, on one thread, so that a seed gives one result. */
#include "common/base/progress.h"
#include "common/base/wholefile.h"
#include "common/cli/args.h"
#include "train/teacher.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "usage: train [--guide | --endgame] [--from WEIGHTS] [--rounds N] [--rate R] [--seed N]\n"
    "             [--samples N] OUT\n"
    "\n"
    "Trains the evaluation's network, the solver's guide or its endgame guide, and saves it to\n"
    "OUT as it goes. A round is --samples new positions (default 32768).\n"
    "\n"
    "Example:\n"
    "  train --rounds 20 build/trial.net\n";

enum { ROUND_SAMPLES = 32768, POOL_SAMPLES = 64 * ROUND_SAMPLES, BATCH_SAMPLES = 2048 };

typedef struct {
    const Architecture *architecture;
    Lesson *lesson;
    int uses; /* of a sample, on average: more where samples are slow to make */
} Subject;

static const Subject PLAY = {&ARCHITECTURE_WIDE, lesson_in_play, 2};
static const Subject GUIDE = {&ARCHITECTURE_WIDE, lesson_in_proof, 2};
static const Subject ENDGAME = {&ARCHITECTURE_ENDGAME, lesson_in_endgame, 6};

typedef struct {
    const Subject *subject;
    const char *from;
    const char *out;
    int rounds;
    int samples;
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
    Plan plan = {.rounds = 100, .samples = ROUND_SAMPLES, .rate = 0.002, .random = {1}};
    bool guide = false, endgame = false;
    const Option options[] = {
        option_flag("--guide", &guide),
        option_flag("--endgame", &endgame),
        option_int("--samples", &plan.samples, BATCH_SAMPLES, POOL_SAMPLES),
        option_text("--from", &plan.from),
        option_int("--rounds", &plan.rounds, 1, 1000000),
        option_number("--rate", &plan.rate, 0, 1),
        option_seed("--seed", &plan.random.state),
        option_operands(take_out, &plan),
    };
    args_parse(args, options);
    plan.subject = endgame ? &ENDGAME : guide ? &GUIDE : &PLAY;
    if (guide && endgame) {
        args_misuse(args, "--guide and --endgame are different networks: choose one");
    }
    if (plan.out == NULL) {
        args_misuse(args, "a file for the weights is needed");
    }
    return plan;
}

static const void *load_weights(const Args *args, const char *path, size_t bytes) {
    static union {
        Weights wide;
        EndgameWeights endgame;
    } weights;
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        args_fail(args, "cannot read %s: %s", path, strerror(errno));
    }
    if (fread(&weights, bytes, 1, file) != 1 || fgetc(file) != EOF ||
        memcmp(&weights, WEIGHTS_MAGIC, sizeof WEIGHTS_MAGIC) != 0) {
        args_fail(args, "%s is not a weights file of this network and version", path);
    }
    fclose(file);
    return &weights;
}

static void save_weights(const Args *args, const Plan *plan, const Model *model) {
    WholeFile file;
    Error error;
    if (!wholefile_open(&file, plan->out, &error)) {
        args_fail(args, "%s", error.text);
    }
    fwrite(model_weights(model), plan->subject->architecture->file_bytes, 1, file.stream);
    if (!wholefile_commit(&file, &error)) {
        args_fail(args, "%s", error.text);
    }
}

static void gather_samples(Plan *plan, const Model *model, Teacher *teacher, Pool *pool) {
    const Kernel *kernel = kernel_available(0);
    if (plan->subject == &ENDGAME) {
        network_start(&teacher->network, network_guide_weights(), kernel);
        endgame_network_start(&teacher->endgame, model_weights(model), kernel);
    } else {
        network_start(&teacher->network, model_weights(model), kernel);
    }
    table_clear(teacher->searcher.table);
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
        model_add_sample(model, sample, random_below(&plan->random, GRID_SYMMETRIES), &loss);
        if (i % BATCH_SAMPLES == 0) {
            model_step(model, rate);
        }
    }
    return (Loss){loss.value / count, loss.policy / count, loss.size / count, loss.total / count};
}

static void train(const Args *args, Plan *plan, Model *model, Teacher *teacher, Pool *pool) {
    Progress progress;
    progress_start(&progress, 0, plan->rounds);
    for (int round = 1; round <= plan->rounds; round++) {
        gather_samples(plan, model, teacher, pool);
        Loss loss = learn_round(plan, model, pool, round - 1);
        if (round % 10 == 0 || round == plan->rounds) {
            save_weights(args, plan, model);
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
    tuning.prior_reduction = 80;
    tuning.late_reduction = 48;
    tuning.lead_reduction = 128;
    tuning.trail_reduction = 64;
    tuning.prune_depth = 16;
    return tuning;
}

int main(int argc, char **argv) {
    (void)argc;
    Args args = {.command = "train", .help = HELP, .next = argv + 1};
    Plan plan = read_plan(&args);
    architecture_init();
    const Architecture *architecture = plan.subject->architecture;
    const void *start = plan.from ? load_weights(&args, plan.from, architecture->file_bytes) : NULL;
    Model *model = model_create(architecture, start, &plan.random);
    Memory teacher_memory;
    Memory pool;
    TranspositionTable table;
    if (model == NULL || !memory_take(&teacher_memory, sizeof(Teacher), sizeof(Teacher)) ||
        !memory_take(&pool, sizeof(Pool), sizeof(Pool)) || !table_create(&table, MEGABYTE / 4)) {
        args_fail(&args, "not enough memory");
    }
    static LineTable lines;
    Tuning tuning = teaching_tuning();
    lines_build(&lines, &tuning);
    Teacher *teacher = teacher_memory.start;
    teacher->searcher = (Searcher){.meter = meter_until(INFINITY),
                                   .table = &table,
                                   .tuning = &tuning,
                                   .evaluator = {&lines, &teacher->network}};
    train(&args, &plan, model, teacher, pool.start);
    model_destroy(model);
    return EXIT_SUCCESS;
}
