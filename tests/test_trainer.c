/* The trainer of scripts/train: its arithmetic, and a brief run for each network. */
#include "agent/network/network.h"
#include "support/boards.h"
#include "support/run.h"
#include "train/model.h"
#include "train/teacher.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLE_COUNT = 600 };

static Sample samples[SAMPLE_COUNT];
static Model model;

static int draw_samples(void **state) {
    (void)state;
    Random random = {1};
    for (Sample *sample = samples; sample < samples + SAMPLE_COUNT; sample++) {
        *sample = (Sample){.board = boards_random(10 + random_below(&random, 30), &random),
                           .chance = 0.9F,
                           .size = 3,
                           .size_weight = 0.5F,
                           .policy_weight = 0.3F};
        sample->policy[boards_random_cell(board_safe_moves(&sample->board), &random)] = 1;
    }
    return 0;
}

static void start_at_random(int layers) {
    memset(&model, 0, sizeof model);
    model_randomize(&model, layers, &(Random){2});
}

static double add_samples(RealNetwork *network, int count) {
    Loss loss = {0};
    for (int i = 0; i < count; i++) {
        backprop_sample(network, &samples[i], &loss);
    }
    return loss.total;
}

typedef struct {
    size_t offset, bytes;
} Tensor;

#define TENSOR(name)                                                                               \
    { offsetof(RealParameters, name), sizeof((RealParameters *)0)->name }

static const Tensor TENSORS[] = {TENSOR(vertices),
                                 TENSOR(places),
                                 TENSOR(options),
                                 TENSOR(edges[0]),
                                 TENSOR(edges[1]),
                                 TENSOR(move_edges),
                                 TENSOR(move_kinds),
                                 TENSOR(keep),
                                 TENSOR(send),
                                 TENSOR(move_from_whole),
                                 TENSOR(move_from_focus),
                                 TENSOR(move_from_target),
                                 TENSOR(summary_from_whole),
                                 TENSOR(summary_from_moves),
                                 TENSOR(policy),
                                 TENSOR(readouts),
                                 TENSOR(keep_bias),
                                 TENSOR(send_bias),
                                 TENSOR(move_bias),
                                 TENSOR(summary_bias),
                                 TENSOR(readout_bias)};

enum { GRADIENT_SAMPLES = 200 };

/* The loss after a step of `length` along the tensor's part of the gradient, and the rise that the
 * gradient predicts. */
static double loss_after_step(const Tensor *tensor, float length, double *rise) {
    static RealNetwork nudged;
    nudged = model.rounded;
    const float *gradient = (float *)((char *)&model.rounded.gradient + tensor->offset);
    float *weights = (float *)((char *)&nudged.weights + tensor->offset);
    size_t count = tensor->bytes / sizeof(float);
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += gradient[i] * gradient[i];
    }
    for (size_t i = 0; i < count; i++) {
        weights[i] += length * gradient[i] / sqrt(squares);
    }
    *rise = length * sqrt(squares);
    return add_samples(&nudged, GRADIENT_SAMPLES);
}

/* A new network's boards are nearly alike, so they would all reach a kink at once. */
static void test_the_gradient_agrees_with_differences(void **state) {
    (void)state;
    start_at_random(2);
    Random random = {3};
    float *channels = (float *)&model.rounded.weights;
    for (size_t i = 0; i < offsetof(RealParameters, keep) / sizeof *channels; i++) {
        channels[i] += 0.2F * (float)(random_fraction(&random) - 0.5);
    }
    add_samples(&model.rounded, GRADIENT_SAMPLES);
    for (size_t i = 0; i < sizeof TENSORS / sizeof *TENSORS; i++) {
        double rise = 0;
        double below = loss_after_step(&TENSORS[i], -0.03F, &rise);
        double above = loss_after_step(&TENSORS[i], 0.03F, &rise);
        assert_true(rise > 0);
        assert_in_range(lround(100 * (above - below) / (2 * rise)), 95, 105);
    }
}

/* The labels are what the engine's kernel gives, so the loss is what the two differ by. */
static void test_the_model_computes_what_the_engine_does(void **state) {
    (void)state;
    Network network = network_of(network_guide_weights());
    model_load(&model, network.weights);
    Loss loss = {0};
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        int32_t outputs[NETWORK_OUTPUTS];
        network_evaluate(&network, &samples[i].board, outputs);
        float logits[NETWORK_OUTPUTS];
        for (int j = 0; j < NETWORK_OUTPUTS; j++) {
            logits[j] = (float)outputs[j] / OUTPUT_ONE;
        }
        Sample sample = {.board = samples[i].board,
                         .chance = 1 / (1 + expf(-logits[OUTPUT_VALUE])),
                         .size = logits[OUTPUT_SIZE],
                         .size_weight = 1};
        lesson_softmax(logits, board_safe_moves(&sample.board), sample.policy);
        backprop_sample(&model.rounded, &sample, &loss);
    }
    assert_true(sqrt(loss.size / SAMPLE_COUNT) < 0.03);
    assert_true(loss.value / SAMPLE_COUNT < 0.0002);
    assert_true(loss.policy / SAMPLE_COUNT < 0.0005);
}

static void test_loaded_weights_are_saved_unchanged(void **state) {
    (void)state;
    static Weights saved;
    model_load(&model, network_play_weights());
    model_save(&model, &saved);
    assert_memory_equal(&saved, network_play_weights(), sizeof saved);
}

static void test_steps_lower_the_loss(void **state) {
    (void)state;
    start_at_random(1);
    double first = add_samples(&model.rounded, SAMPLE_COUNT), last = first;
    for (int step = 0; step < 30; step++) {
        model_step(&model, 0.05F);
        last = add_samples(&model.rounded, SAMPLE_COUNT);
    }
    assert_true(last < first / 2);
}

#define TRAIN "\"${NINEBOARD_BUILD:-build}\"/train --samples 1024 --rounds 1 --rate 0.1 "
#define NETS "lib/agent/network/"

static void test_each_network_trains_and_is_saved(void **state) {
    (void)state;
    const char *const KINDS[][2] = {{"", "play"},
                                    {"--draft", "play"},
                                    {"--guide", "guide"},
                                    {"--endgame", "endgame"},
                                    {"--opponent", "opponent"}};
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++) {
        const char *flag = KINDS[i][0], *name = KINDS[i][1];
        run_expect(0, "round 1  errors: value 0.",
                   TRAIN "%s --from " NETS "%s.net \"$SCRATCH/new.net\"", flag, name);
        run_expect(1, " differ", "LC_ALL=C cmp " NETS "%s.net \"$SCRATCH/new.net\" >&2", name);
    }
    run_expect(1, "the others teach themselves",
               TRAIN "--teacher " NETS "play.net \"$SCRATCH/other.net\"");
    run_expect(1, "give --from", TRAIN "--new-job \"$SCRATCH/other.net\"");
    run_expect(0, "round 1 ",
               TRAIN "--new-job --rate 0 --from " NETS "guide.net \"$SCRATCH/a.net\"");
    run_expect(1, " differ", "LC_ALL=C cmp " NETS "guide.net \"$SCRATCH/a.net\" >&2");
    run_expect(1, "is not a weights file", TRAIN "--from Makefile \"$SCRATCH/other.net\"");
}

#define ENDGAME_ROUND TRAIN "--endgame --teacher " NETS "%s.net \"$SCRATCH/%s\""

static void test_a_teacher_takes_the_place_of_the_built_in_network(void **state) {
    (void)state;
    run_expect(0, "round 1 ", TRAIN "--endgame \"$SCRATCH/plain\"");
    run_expect(0, "round 1 ", ENDGAME_ROUND, "guide", "same");
    run_expect(0, "round 1 ", ENDGAME_ROUND, "endgame", "other");
    run_expect(0, "", "cd \"$SCRATCH\" && cmp plain same && ! cmp -s plain other");
}

#define TWO_ROUNDS TRAIN "%s --rounds 2 --samples 512 --from " NETS "%s.net \"$SCRATCH/%s\" "

static void test_a_run_that_resumes_ends_with_the_same_weights(void **state) {
    (void)state;
    const char *const KINDS[][2] = {{"", "play"}, {"--opponent", "opponent"}};
    for (int i = 0; i < 2; i++) {
        const char *flag = KINDS[i][0], *name = KINDS[i][1];
        run_expect(0, "round 2 ", TWO_ROUNDS, flag, name, "whole");
        run_expect(2, "round 1 ", TWO_ROUNDS "--time 0", flag, name, "parts");
        run_expect(1, "a run with other options", TWO_ROUNDS "--seed 2", flag, name, "parts");
        run_expect(0, "round 2 ", TWO_ROUNDS, flag, name, "parts");
        run_expect(0, "", "cd \"$SCRATCH\" && cmp whole parts && ! test -e parts.run");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_gradient_agrees_with_differences),
        cmocka_unit_test(test_the_model_computes_what_the_engine_does),
        cmocka_unit_test(test_loaded_weights_are_saved_unchanged),
        cmocka_unit_test(test_steps_lower_the_loss),
        cmocka_unit_test(test_each_network_trains_and_is_saved),
        cmocka_unit_test(test_a_teacher_takes_the_place_of_the_built_in_network),
        cmocka_unit_test(test_a_run_that_resumes_ends_with_the_same_weights),
    };
    return cmocka_run_group_tests(tests, draw_samples, NULL);
}
