/* Trains a network from self-play alone, on one thread, so that a seed gives one result. */
#include "common/base/progress.h"
#include "common/cli/args.h"
#include "train/teacher.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "usage: train [--guide] [--from WEIGHTS] [--rounds N] [--rate R] [--seed N] OUT\n"
    "\n"
    "Trains the evaluation's network, or with --guide the solver's, and saves it to OUT as it\n"
    "goes. A round is 32,768 new positions.\n"
    "\n"
    "Example:\n"
    "  train --rounds 20 build/trial.net\n";

enum { ROUND_SAMPLES = 32768, POOL_SAMPLES = 64 * ROUND_SAMPLES, BATCH_SAMPLES = 2048 };
enum { USES_OF_A_SAMPLE = 2 };

typedef struct {
    Lesson *lesson;
    const char *from;
    const char *out;
    int rounds;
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
    Plan plan = {.rounds = 100, .rate = 0.002, .random = {1}};
    bool guide = false;
    const Option options[] = {
        option_flag("--guide", &guide),
        option_text("--from", &plan.from),
        option_int("--rounds", &plan.rounds, 1, 1000000),
        option_number("--rate", &plan.rate, 0, 1),
        option_seed("--seed", &plan.random.state),
        option_operands(take_out, &plan),
    };
    args_parse(args, options);
    plan.lesson = guide ? lesson_in_proof : lesson_in_play;
    if (plan.out == NULL) {
        args_misuse(args, "a file for the weights is needed");
    }
    return plan;
}

static const Weights *load_weights(const Args *args, const char *path) {
    static Weights weights;
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        args_fail(args, "cannot read %s: %s", path, strerror(errno));
    }
    if (fread(&weights, sizeof weights, 1, file) != 1 || fgetc(file) != EOF ||
        memcmp(weights.magic, WEIGHTS_MAGIC, sizeof WEIGHTS_MAGIC) != 0) {
        args_fail(args, "%s is not a weights file of this version", path);
    }
    fclose(file);
    return &weights;
}

/* By way of a second file, so that an interruption leaves whole weights. */
static void save_weights(const Args *args, const char *path, const Weights *weights) {
    char partial[4096];
    snprintf(partial, sizeof partial, "%s.partial", path);
    FILE *file = fopen(partial, "wb");
    if (file == NULL || fwrite(weights, sizeof *weights, 1, file) != 1 || fclose(file) != 0 ||
        rename(partial, path) != 0) {
        args_fail(args, "cannot write %s: %s", path, strerror(errno));
    }
}

static void gather_samples(Plan *plan, Searcher *searcher, Pool *pool) {
    long long goal = pool->added + ROUND_SAMPLES;
    table_clear(searcher->table);
    while (pool->added < goal) {
        Sample samples[LESSON_MOST_SAMPLES];
        searcher->table->generation++;
        int count = plan->lesson(searcher, &plan->random, samples);
        for (int i = 0; i < count; i++) {
            pool->samples[pool->added++ % POOL_SAMPLES] = samples[i];
        }
    }
}

/* The rate falls in a straight line to zero. Early labels are poor, so the oldest half of all
 * samples is never used. */
static Loss learn_round(Plan *plan, Model *model, const Pool *pool, int round) {
    int batches = USES_OF_A_SAMPLE * ROUND_SAMPLES / BATCH_SAMPLES;
    int first = pool->added < POOL_SAMPLES ? (int)pool->added / 2 : 0;
    int size = (pool->added < POOL_SAMPLES ? (int)pool->added : POOL_SAMPLES) - first;
    float rate = (float)(plan->rate * (1 - (double)round / plan->rounds));
    Loss mean = {0};
    for (int batch = 0; batch < batches; batch++) {
        Loss loss =
            model_learn(model, pool->samples + first, size, BATCH_SAMPLES, rate, &plan->random);
        mean.value += loss.value / batches;
        mean.policy += loss.policy / batches;
        mean.size += loss.size / batches;
    }
    return mean;
}

static void train(const Args *args, Plan *plan, Model *model, Searcher *searcher, Pool *pool) {
    Progress progress;
    progress_start(&progress, 0, plan->rounds);
    for (int round = 1; round <= plan->rounds; round++) {
        network_start(searcher->evaluator.network, model_weights(model), kernel_available(0));
        gather_samples(plan, searcher, pool);
        Loss loss = learn_round(plan, model, pool, round - 1);
        if (round % 10 == 0 || round == plan->rounds) {
            save_weights(args, plan->out, model_weights(model));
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
    endgame_board_init();
    Model *model = model_create(plan.from ? load_weights(&args, plan.from) : NULL, &plan.random);
    Memory network;
    Memory pool;
    TranspositionTable table;
    if (model == NULL || !memory_take(&network, sizeof(Network), sizeof(Network)) ||
        !memory_take(&pool, sizeof(Pool), sizeof(Pool)) || !table_create(&table, MEGABYTE / 4)) {
        args_fail(&args, "not enough memory");
    }
    static LineTable lines;
    Tuning tuning = teaching_tuning();
    lines_build(&lines, &tuning);
    Searcher searcher = {.meter = meter_until(INFINITY),
                         .table = &table,
                         .tuning = &tuning,
                         .evaluator = {&lines, network.start}};
    train(&args, &plan, model, &searcher, pool.start);
    model_destroy(model);
    return EXIT_SUCCESS;
}
