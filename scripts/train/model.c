#include "train/model.h"

#include "agent/network/kernel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { QUARTER = NETWORK_SUMS / 4, MOST_ACTIVE = (BOARD_COUNT + 1) * FEATURES_MOST_ACTIVE };

static const float UNIT = 1 << ACTIVATION_BITS;
static const float LAYER_UNIT = 1 << LAYER_WEIGHT_BITS;
static const float OUTPUT_GAIN = (1 << (ACTIVATION_BITS + LAYER_WEIGHT_BITS)) / (float)OUTPUT_ONE;
static const float POLICY_WEIGHT = 0.25F;
static const float SIZE_WEIGHT = 0.1F;
static const float WEIGHT_DECAY = 0.02F;

/* In real numbers, laid out as in Weights. */
typedef struct {
    alignas(64) float rows[FEATURE_COUNT][NETWORK_SUMS];
    float hidden[NETWORK_HIDDEN][NETWORK_PRODUCTS];
    float output[NETWORK_OUTPUTS][NETWORK_HIDDEN];
    float hidden_bias[NETWORK_HIDDEN];
    float output_bias[NETWORK_OUTPUTS];
} Parameters;

enum { PARAMETER_COUNT = sizeof(Parameters) / sizeof(float) };

typedef struct {
    uint16_t count;
    uint16_t features[FEATURES_MOST_ACTIVE];
} FeatureList;

struct Model {
    Parameters values, gradient, momentum, variance;
    Weights weights;
    int steps;
    FeatureList lists[2][2][PATTERN_COUNT]; /* by side, then board 0 standing or in play */
    PatternId images[GRID_SYMMETRIES][PATTERN_COUNT];
};

/* One sample on its way through the network. */
typedef struct {
    int feature_count;
    uint16_t features[MOST_ACTIVE];
    float clipped[NETWORK_SUMS];
    float products[NETWORK_PRODUCTS];
    float hidden[NETWORK_HIDDEN];
    float outputs[NETWORK_OUTPUTS];
} Pass;

static void round_to_bytes(int8_t *restrict bytes, float *restrict values, size_t count,
                           float unit) {
    for (size_t i = 0; i < count; i++) {
        values[i] = fminf(fmaxf(values[i], -INT8_MAX / unit), INT8_MAX / unit);
        bytes[i] = (int8_t)(int)rintf(values[i] * unit);
    }
}

static void round_weights(Model *model) {
    Weights *weights = &model->weights;
    Parameters *values = &model->values;
    round_to_bytes((int8_t *)weights->rows, (float *)values->rows, sizeof weights->rows, UNIT);
    round_to_bytes((int8_t *)weights->hidden, (float *)values->hidden, sizeof weights->hidden,
                   LAYER_UNIT);
    round_to_bytes((int8_t *)weights->output, (float *)values->output, sizeof weights->output,
                   LAYER_UNIT);
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        weights->hidden_bias[i] = (int32_t)rintf(values->hidden_bias[i] * UNIT * LAYER_UNIT);
    }
    for (int i = 0; i < NETWORK_OUTPUTS; i++) {
        weights->output_bias[i] = (int32_t)rintf(values->output_bias[i] * UNIT * LAYER_UNIT);
    }
}

static void widen(float *values, const int8_t *bytes, size_t count, float unit) {
    for (size_t i = 0; i < count; i++) {
        values[i] = bytes[i] / unit;
    }
}

static void load_values(Parameters *values, const Weights *weights) {
    widen((float *)values->rows, (const int8_t *)weights->rows, sizeof weights->rows, UNIT);
    widen((float *)values->hidden, (const int8_t *)weights->hidden, sizeof weights->hidden,
          LAYER_UNIT);
    widen((float *)values->output, (const int8_t *)weights->output, sizeof weights->output,
          LAYER_UNIT);
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        values->hidden_bias[i] = weights->hidden_bias[i] / (UNIT * LAYER_UNIT);
    }
    for (int i = 0; i < NETWORK_OUTPUTS; i++) {
        values->output_bias[i] = weights->output_bias[i] / (UNIT * LAYER_UNIT);
    }
}

static void scatter(float *values, size_t count, float centre, float spread, Random *random) {
    for (size_t i = 0; i < count; i++) {
        values[i] = centre + spread * (float)(2 * random_fraction(random) - 1);
    }
}

/* The rows' mean puts the sums inside the range where they have a gradient. */
static void randomize_values(Parameters *values, Random *random) {
    scatter((float *)values->rows, sizeof values->rows / sizeof(float), 0.004F, 0.04F, random);
    scatter((float *)values->hidden, sizeof values->hidden / sizeof(float), 0, 0.15F, random);
    scatter((float *)values->output, sizeof values->output / sizeof(float), 0, 0.1F, random);
    scatter(values->hidden_bias, NETWORK_HIDDEN, 0.3F, 0, random);
}

static void tabulate(Model *model) {
    pattern_init();
    for (int id = 0; id < PATTERN_COUNT; id++) {
        for (int view = 0; view < 4; view++) {
            FeatureList *list = &model->lists[view / 2][view % 2][id];
            list->count = features_list(id, view / 2, view % 2 * BOARD_COUNT, list->features);
        }
    }
    for (unsigned x_marks = 0; x_marks <= GRID_FULL; x_marks++) {
        for (unsigned o_marks = 0; o_marks <= GRID_FULL; o_marks++) {
            if ((x_marks & o_marks) || grid_has_line(x_marks) || grid_has_line(o_marks)) {
                continue;
            }
            for (int symmetry = 0; symmetry < GRID_SYMMETRIES; symmetry++) {
                model->images[symmetry][pattern_of(x_marks, o_marks)] = pattern_of(
                    grid_transform(x_marks, symmetry), grid_transform(o_marks, symmetry));
            }
        }
    }
}

Model *model_create(const Weights *start, Random *random) {
    Model *model = aligned_alloc(alignof(Model), sizeof *model);
    if (model == NULL) {
        return NULL;
    }
    memset(model, 0, sizeof *model);
    memcpy(model->weights.magic, WEIGHTS_MAGIC, sizeof WEIGHTS_MAGIC);
    if (start != NULL) {
        load_values(&model->values, start);
    } else {
        randomize_values(&model->values, random);
    }
    round_weights(model);
    tabulate(model);
    return model;
}

void model_destroy(Model *model) {
    free(model);
}

const Weights *model_weights(const Model *model) {
    return &model->weights;
}

static void list_features(const Model *model, const Board *board, int symmetry, Pass *pass) {
    pass->feature_count = 0;
    for (int i = 0; i <= BOARD_COUNT; i++) {
        bool in_play = i == BOARD_COUNT;
        int index = in_play ? board->focus : i;
        PatternId image = model->images[symmetry][board->pattern[index]];
        const FeatureList *list = &model->lists[board->side][in_play][image];
        int first = GRID_IMAGE[symmetry][index] * (FEATURE_COUNT / BOARD_COUNT);
        for (int j = 0; j < FEATURES_MOST_ACTIVE; j++) {
            pass->features[pass->feature_count + j] = (uint16_t)(first + list->features[j]);
        }
        pass->feature_count += list->count;
    }
}

static float clip(float value) {
    return fminf(fmaxf(value, 0), ACTIVATION_MAX / UNIT);
}

static bool has_gradient(float clipped) {
    return (clipped > 0) & (clipped < ACTIVATION_MAX / UNIT);
}

static inline float dot(const float *inputs, const int8_t *weights, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++) {
        sum += inputs[i] * weights[i];
    }
    return sum / LAYER_UNIT;
}

/* The kernels round down, which takes half a unit off on average. */
static void forward(const Model *model, Pass *pass) {
    const Weights *weights = &model->weights;
    Row sums;
    kernel_available(0)->add_features(weights, pass->features, pass->feature_count, &sums);
    for (int lane = 0; lane < NETWORK_SUMS; lane++) {
        pass->clipped[lane] = clip(sums.lanes[lane] / UNIT);
    }
    for (int i = 0; i < QUARTER; i++) {
        const float *lane = &pass->clipped[i];
        pass->products[2 * i] = floorf(lane[0] * lane[QUARTER] * UNIT) / UNIT;
        pass->products[2 * i + 1] = floorf(lane[2 * QUARTER] * lane[3 * QUARTER] * UNIT) / UNIT;
    }
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        pass->hidden[i] = clip(model->values.hidden_bias[i] - 0.5F / UNIT +
                               dot(pass->products, weights->hidden[i], NETWORK_PRODUCTS));
    }
    for (int i = 0; i < NETWORK_OUTPUTS; i++) {
        pass->outputs[i] = OUTPUT_GAIN * (model->values.output_bias[i] +
                                          dot(pass->hidden, weights->output[i], NETWORK_HIDDEN));
    }
}

static float divergence(float target, float predicted) {
    return target > 1e-6F ? target * logf(target / fmaxf(predicted, 1e-9F)) : 0;
}

static void policy_errors(const Sample *sample, int symmetry, const float *outputs, float *errors,
                          Loss *loss) {
    const uint8_t *image_of = GRID_IMAGE[symmetry];
    unsigned safe = board_safe_moves(&sample->board);
    float odds[GRID_CELLS];
    float total = 0;
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        odds[cell] = safe >> cell & 1 ? expf(outputs[image_of[cell]]) : 0;
        total += odds[cell];
    }
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        errors[image_of[cell]] = POLICY_WEIGHT * (odds[cell] / total - sample->policy[cell]);
        loss->policy += divergence(sample->policy[cell], odds[cell] / total);
    }
}

/* The derivatives of the loss by the outputs. */
static void output_errors(const Sample *sample, int symmetry, const float *outputs, float *errors,
                          Loss *loss) {
    float chance = 1 / (1 + expf(-sample->base - outputs[OUTPUT_VALUE]));
    errors[OUTPUT_VALUE] = chance - sample->chance;
    loss->value += divergence(sample->chance, chance) + divergence(1 - sample->chance, 1 - chance);
    float excess = outputs[OUTPUT_SIZE] - sample->size;
    errors[OUTPUT_SIZE] = SIZE_WEIGHT * sample->size_weight * excess;
    loss->size += sample->size_weight * excess * excess;
    policy_errors(sample, symmetry, outputs, errors, loss);
}

/* Adds one unit's share to the gradient of its weights and to the errors of its inputs. */
static inline void propagate(float error, const float *restrict inputs,
                             const int8_t *restrict weights, int count, float *restrict gradient,
                             float *restrict input_errors) {
    for (int i = 0; i < count; i++) {
        gradient[i] += error * inputs[i];
        input_errors[i] += error / LAYER_UNIT * weights[i];
    }
}

static void propagate_to_rows(Parameters *gradient, const Pass *pass, const float *product_errors) {
    float errors[NETWORK_SUMS];
    for (int i = 0; i < QUARTER; i++) {
        const float *lane = &pass->clipped[i];
        errors[i] = product_errors[2 * i] * lane[QUARTER];
        errors[QUARTER + i] = product_errors[2 * i] * lane[0];
        errors[2 * QUARTER + i] = product_errors[2 * i + 1] * lane[3 * QUARTER];
        errors[3 * QUARTER + i] = product_errors[2 * i + 1] * lane[2 * QUARTER];
    }
    for (int lane = 0; lane < NETWORK_SUMS; lane++) {
        errors[lane] = has_gradient(pass->clipped[lane]) ? errors[lane] : 0;
    }
    for (int i = 0; i < pass->feature_count; i++) {
        for (int lane = 0; lane < NETWORK_SUMS; lane++) {
            gradient->rows[pass->features[i]][lane] += errors[lane];
        }
    }
}

static void backward(Model *model, const Pass *pass, const float *errors) {
    Parameters *gradient = &model->gradient;
    float hidden_errors[NETWORK_HIDDEN] = {0};
    float product_errors[NETWORK_PRODUCTS] = {0};
    for (int i = 0; i <= OUTPUT_SIZE; i++) {
        gradient->output_bias[i] += OUTPUT_GAIN * errors[i];
        propagate(OUTPUT_GAIN * errors[i], pass->hidden, model->weights.output[i], NETWORK_HIDDEN,
                  gradient->output[i], hidden_errors);
    }
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        /* A small leak lets a unit that is stuck at a limit come back. */
        float error = hidden_errors[i] * (has_gradient(pass->hidden[i]) ? 1 : 0.01F);
        gradient->hidden_bias[i] += error;
        propagate(error, pass->products, model->weights.hidden[i], NETWORK_PRODUCTS,
                  gradient->hidden[i], product_errors);
    }
    propagate_to_rows(gradient, pass, product_errors);
}

static void adam_step(Model *model, float rate) {
    float *restrict values = (float *)&model->values;
    float *restrict gradient = (float *)&model->gradient;
    float *restrict momentum = (float *)&model->momentum;
    float *restrict variance = (float *)&model->variance;
    float step = rate * sqrtf(1 - powf(0.999F, (float)++model->steps));
    for (int i = 0; i < PARAMETER_COUNT; i++) {
        momentum[i] += 0.1F * (gradient[i] - momentum[i]);
        variance[i] += 0.001F * (gradient[i] * gradient[i] - variance[i]);
        values[i] -= step * (momentum[i] / sqrtf(variance[i] + 1e-6F) + WEIGHT_DECAY * values[i]);
        gradient[i] = 0;
    }
}

Loss model_learn(Model *model, const Sample *pool, int pool_size, int count, float rate,
                 Random *random) {
    Loss loss = {0};
    const Sample *next = &pool[random_below(random, pool_size)];
    for (int i = 0; i < count; i++) {
        const Sample *sample = next;
        next = &pool[random_below(random, pool_size)];
        __builtin_prefetch(&next->board);
        __builtin_prefetch(&next->policy[GRID_CELLS - 1]);
        int symmetry = random_below(random, GRID_SYMMETRIES);
        Pass pass;
        float errors[NETWORK_OUTPUTS];
        list_features(model, &sample->board, symmetry, &pass);
        forward(model, &pass);
        output_errors(sample, symmetry, pass.outputs, errors, &loss);
        backward(model, &pass, errors);
    }
    adam_step(model, rate);
    round_weights(model);
    return (Loss){loss.value / count, loss.policy / count, loss.size / count};
}
