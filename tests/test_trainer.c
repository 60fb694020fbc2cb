/* The trainer of scripts/train: its arithmetic, and a brief run for each network. */
#include "support/boards.h"
#include "support/run.h"
#include "train/teacher.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLE_COUNT = 600 };

static Sample samples[SAMPLE_COUNT];

static int draw_samples(void **state) {
    (void)state;
    architecture_init();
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

static double add_samples(Model *model) {
    Loss loss = {0};
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        model_add_sample(model, &samples[i], i % GRID_SYMMETRIES, &loss);
    }
    return loss.total;
}

/* Consecutive parameters of one type in a weights file. */
typedef struct {
    size_t offset, bytes;
    bool is_bias;
    double unit; /* the integer that stands for 1 */
} Tensor;

/* The rise in the loss that the gradient predicts when some of the tensor's weights move the
 * smallest step uphill, or for a `direction` of -1 downhill. Makes that change in `file`. */
static double nudge(char *file, Tensor tensor, const float *gradient, int direction) {
    size_t count = tensor.is_bias ? tensor.bytes / sizeof(int32_t) : tensor.bytes;
    size_t stride = 1 + count / 500;
    int size = tensor.is_bias ? 40 : 1;
    double rise = 0;
    for (size_t i = 0; i < count; i += stride) {
        int step = gradient[i] > 0 ? direction * size : -direction * size;
        if (tensor.is_bias) {
            ((int32_t *)(file + tensor.offset))[i] += step;
        } else {
            file[tensor.offset + i] += step;
        }
        rise += step * gradient[i] / tensor.unit;
    }
    return rise;
}

/* Compares the gradient with central differences, one tensor at a time. */
static void check_gradient(const Architecture *architecture, const Tensor tensors[5]) {
    Model *model = model_create(architecture, NULL, &(Random){2});
    add_samples(model);
    const float *gradient = model_gradient(model);
    char *file = malloc(architecture->file_bytes);
    for (const Tensor *tensor = tensors; tensor < tensors + 5; tensor++) {
        double predicted = 0, measured = 0;
        for (int direction = -1; direction <= 1; direction += 2) {
            memcpy(file, model_weights(model), architecture->file_bytes);
            predicted += direction * nudge(file, *tensor, gradient, direction);
            Model *nudged = model_create(architecture, file, NULL);
            measured += direction * add_samples(nudged);
            model_destroy(nudged);
        }
        assert_true(predicted > 0);
        assert_in_range(lround(100 * measured / predicted), 93, 107);
        gradient += tensor->is_bias ? tensor->bytes / sizeof(int32_t) : tensor->bytes;
    }
    free(file);
    model_destroy(model);
}

#define TENSOR(Type, name, is_bias, unit)                                                          \
    { offsetof(Type, name), sizeof((Type *)0)->name, is_bias, unit }
#define TENSORS(Type)                                                                              \
    (Tensor[]) {                                                                                   \
        TENSOR(Type, rows, false, 128), TENSOR(Type, hidden, false, 64),                           \
            TENSOR(Type, output, false, 64), TENSOR(Type, hidden_bias, true, 128 * 64),            \
            TENSOR(Type, output_bias, true, 128 * 64)                                              \
    }

static void test_the_gradient_agrees_with_differences(void **state) {
    (void)state;
    check_gradient(&ARCHITECTURE_WIDE, TENSORS(Weights));
    check_gradient(&ARCHITECTURE_ENDGAME, TENSORS(EndgameWeights));
}

/* The loss of a sample whose only label is the size that the engine's kernels give. */
static double size_error(Model *model, const Board *board, const int32_t *outputs) {
    Sample sample = {
        .board = *board, .size = (float)outputs[OUTPUT_SIZE] / OUTPUT_ONE, .size_weight = 1};
    Loss loss = {0};
    model_add_sample(model, &sample, 0, &loss);
    return loss.size;
}

static void test_the_model_computes_what_the_engine_does(void **state) {
    (void)state;
    static Teacher teacher;
    network_start(&teacher.network, network_guide_weights(), kernel_available(0));
    endgame_network_start(&teacher.endgame, network_endgame_weights(), kernel_available(0));
    Model *wide = model_create(&ARCHITECTURE_WIDE, network_guide_weights(), NULL);
    Model *narrow = model_create(&ARCHITECTURE_ENDGAME, network_endgame_weights(), NULL);
    double squares = 0;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        const Board *board = &samples[i].board;
        EndgameBoard endgame = endgame_board_from(board);
        int32_t outputs[NETWORK_OUTPUTS];
        network_evaluate(&teacher.network, board, outputs);
        squares += size_error(wide, board, outputs);
        endgame_network_evaluate(&teacher.endgame, &endgame, endgame_safe_moves(&endgame, ATTACKER),
                                 outputs);
        squares += size_error(narrow, board, outputs);
    }
    assert_true(sqrt(squares / (2 * SAMPLE_COUNT)) < 0.05);
    model_destroy(wide);
    model_destroy(narrow);
}

static void test_steps_lower_the_loss(void **state) {
    (void)state;
    Model *model = model_create(&ARCHITECTURE_ENDGAME, NULL, &(Random){3});
    double first = add_samples(model), last = first;
    for (int step = 0; step < 10; step++) {
        model_step(model, 0.002F);
        last = add_samples(model);
    }
    assert_true(last < first / 2);
    model_destroy(model);
}

#define TRAIN "\"${NINEBOARD_BUILD:-build}\"/train --samples 2048 --rounds 1 "
#define NETS "lib/agent/network/"

static void test_each_network_trains_and_is_saved(void **state) {
    (void)state;
    const char *const KINDS[][2] = {{"", "play"}, {"--guide", "guide"}, {"--endgame", "endgame"}};
    for (int i = 0; i < 3; i++) {
        const char *flag = KINDS[i][0], *name = KINDS[i][1];
        run_expect(0, "round 1  errors: value 0.",
                   TRAIN "%s --from " NETS "%s.net \"$SCRATCH/new.net\"", flag, name);
        run_expect(1, " differ", "LC_ALL=C cmp " NETS "%s.net \"$SCRATCH/new.net\" >&2", name);
    }
    run_expect(1, "is not a weights file of this network",
               TRAIN "--guide --from \"$SCRATCH/new.net\" \"$SCRATCH/other.net\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_gradient_agrees_with_differences),
        cmocka_unit_test(test_the_model_computes_what_the_engine_does),
        cmocka_unit_test(test_steps_lower_the_loss),
        cmocka_unit_test(test_each_network_trains_and_is_saved),
    };
    return cmocka_run_group_tests(tests, draw_samples, NULL);
}
