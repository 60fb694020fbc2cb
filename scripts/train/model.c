#include "train/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float UNIT = 1 << ACTIVATION_BITS;
static const float LAYER_UNIT = 1 << LAYER_WEIGHT_BITS;
static const float OUTPUT_GAIN = (1 << (ACTIVATION_BITS + LAYER_WEIGHT_BITS)) / (float)OUTPUT_ONE;
static const float SIZE_WEIGHT = 0.1F;
static const float WEIGHT_DECAY = 0.02F;

/* Where each part starts among the parameters, which are in the order of a weights file. The rows
 * start at 0. */
typedef struct {
    int hidden, output, hidden_bias, output_bias, end;
} Offsets;

struct Model {
    Architecture architecture;
    Offsets at;
    int steps;
    float *values, *gradient, *momentum, *variance;
    char *file;
    int8_t *rounded; /* in the file: the weights, up to the biases */
};

/* One sample on its way through the network. */
typedef struct {
    Offsets at; /* of the layers for its board in play */
    int feature_count;
    uint16_t features[ARCHITECTURE_MOST_ACTIVE];
    float clipped[NETWORK_SUMS];
    float products[NETWORK_PRODUCTS];
    float hidden[NETWORK_HIDDEN];
    float outputs[NETWORK_OUTPUTS];
} Pass;

static void round_to_bytes(int8_t *restrict bytes, float *restrict values, int count, float unit) {
    for (int i = 0; i < count; i++) {
        values[i] = fminf(fmaxf(values[i], -INT8_MAX / unit), INT8_MAX / unit);
        bytes[i] = (int8_t)(int)rintf(values[i] * unit);
    }
}

static int32_t *rounded_biases(const Model *model) {
    return (int32_t *)&model->rounded[model->at.hidden_bias];
}

static void round_weights(Model *model) {
    const Offsets *at = &model->at;
    round_to_bytes(model->rounded, model->values, at->hidden, UNIT);
    round_to_bytes(&model->rounded[at->hidden], &model->values[at->hidden],
                   at->hidden_bias - at->hidden, LAYER_UNIT);
    for (int i = at->hidden_bias; i < at->end; i++) {
        rounded_biases(model)[i - at->hidden_bias] =
            (int32_t)rintf(model->values[i] * UNIT * LAYER_UNIT);
    }
}

static void load_values(Model *model) {
    const Offsets *at = &model->at;
    for (int i = 0; i < at->hidden_bias; i++) {
        model->values[i] = model->rounded[i] / (i < at->hidden ? UNIT : LAYER_UNIT);
    }
    for (int i = at->hidden_bias; i < at->end; i++) {
        model->values[i] = rounded_biases(model)[i - at->hidden_bias] / (UNIT * LAYER_UNIT);
    }
}

static void scatter(float *values, int first, int end, float centre, float spread, Random *random) {
    for (int i = first; i < end; i++) {
        values[i] = centre + spread * (float)(2 * random_fraction(random) - 1);
    }
}

/* The rows' mean puts the sums inside the range where they have a gradient. */
static void randomize_values(Model *model, Random *random) {
    const Offsets *at = &model->at;
    scatter(model->values, 0, at->hidden, 0.004F, 0.04F, random);
    scatter(model->values, at->hidden, at->output, 0, 0.15F, random);
    scatter(model->values, at->output, at->hidden_bias, 0, 0.1F, random);
    scatter(model->values, at->hidden_bias, at->output_bias, 0.3F, 0, random);
}

static Offsets lay_out(const Architecture *architecture) {
    int sets = architecture->layer_sets;
    Offsets at = {.hidden = architecture->feature_count * architecture->sums};
    at.output = at.hidden + sets * NETWORK_HIDDEN * architecture->sums / 2;
    at.hidden_bias = at.output + sets * NETWORK_OUTPUTS * NETWORK_HIDDEN;
    at.output_bias = at.hidden_bias + sets * NETWORK_HIDDEN;
    at.end = at.output_bias + sets * NETWORK_OUTPUTS;
    return at;
}

Model *model_create(const Architecture *architecture, const void *start, Random *random) {
    Offsets at = lay_out(architecture);
    size_t bytes = 4 * sizeof(float) * at.end;
    Model *model = malloc(sizeof *model);
    float *reals = aligned_alloc(64, bytes);
    char *file = calloc(1, architecture->file_bytes);
    if (model == NULL || reals == NULL || file == NULL) {
        free(model);
        free(reals);
        free(file);
        return NULL;
    }
    memset(reals, 0, bytes);
    *model = (Model){.architecture = *architecture,
                     .at = at,
                     .values = reals,
                     .gradient = reals + at.end,
                     .momentum = reals + 2 * at.end,
                     .variance = reals + 3 * at.end,
                     .file = file,
                     .rounded = (int8_t *)file + ARCHITECTURE_HEADER_BYTES};
    if (start != NULL) {
        memcpy(file, start, architecture->file_bytes);
        load_values(model);
    } else {
        memcpy(file, WEIGHTS_MAGIC, sizeof WEIGHTS_MAGIC);
        randomize_values(model, random);
    }
    round_weights(model);
    return model;
}

void model_destroy(Model *model) {
    free(model->values);
    free(model->file);
    free(model);
}

const void *model_weights(const Model *model) {
    return model->file;
}

const float *model_gradient(const Model *model) {
    return model->gradient;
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

/* Unrolled after it is vectorised, so that the sums stay in registers. */
static inline void add_row(int16_t *restrict sums, const int8_t *restrict row, int width) {
#pragma GCC unroll 8
    for (int lane = 0; lane < width; lane++) {
        sums[lane] += row[lane];
    }
}

/* The kernels round down, which takes half a unit off on average. */
static inline void forward(const Model *model, int width, Pass *pass) {
    int16_t sums[NETWORK_SUMS] = {0};
    for (int i = 0; i < pass->feature_count; i++) {
        add_row(sums, &model->rounded[pass->features[i] * width], width);
    }
    for (int lane = 0; lane < width; lane++) {
        pass->clipped[lane] = clip(sums[lane] / UNIT);
    }
    int quarter = width / 4;
    for (int i = 0; i < quarter; i++) {
        const float *lane = &pass->clipped[i];
        pass->products[2 * i] = floorf(lane[0] * lane[quarter] * UNIT) / UNIT;
        pass->products[2 * i + 1] = floorf(lane[2 * quarter] * lane[3 * quarter] * UNIT) / UNIT;
    }
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        const int8_t *weights = &model->rounded[pass->at.hidden + i * width / 2];
        pass->hidden[i] = clip(model->values[pass->at.hidden_bias + i] - 0.5F / UNIT +
                               dot(pass->products, weights, width / 2));
    }
    for (int i = 0; i <= OUTPUT_SIZE; i++) {
        const int8_t *weights = &model->rounded[pass->at.output + i * NETWORK_HIDDEN];
        pass->outputs[i] = OUTPUT_GAIN * (model->values[pass->at.output_bias + i] +
                                          dot(pass->hidden, weights, NETWORK_HIDDEN));
    }
}

static float divergence(float target, float predicted) {
    return target > 1e-6F ? target * logf(target / fmaxf(predicted, 1e-9F)) : 0;
}

/* Returns the policy's divergence. */
static float policy_errors(const Sample *sample, int symmetry, const float *outputs,
                           float *errors) {
    const uint8_t *image_of = GRID_IMAGE[symmetry];
    unsigned safe = board_safe_moves(&sample->board);
    float odds[GRID_CELLS];
    float total = 0, loss = 0;
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        odds[cell] = safe >> cell & 1 ? expf(outputs[image_of[cell]]) : 0;
        total += odds[cell];
    }
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        errors[image_of[cell]] =
            sample->policy_weight * (odds[cell] / total - sample->policy[cell]);
        loss += divergence(sample->policy[cell], odds[cell] / total);
    }
    return loss;
}

/* The derivatives of the loss by the outputs. */
static void output_errors(const Sample *sample, int symmetry, const float *outputs, float *errors,
                          Loss *loss) {
    float chance = 1 / (1 + expf(-sample->base - outputs[OUTPUT_VALUE]));
    float excess = outputs[OUTPUT_SIZE] - sample->size;
    errors[OUTPUT_VALUE] = chance - sample->chance;
    errors[OUTPUT_SIZE] = SIZE_WEIGHT * sample->size_weight * excess;
    float value = divergence(sample->chance, chance) + divergence(1 - sample->chance, 1 - chance);
    float size = sample->size_weight * excess * excess;
    float policy = policy_errors(sample, symmetry, outputs, errors);
    loss->value += value;
    loss->policy += policy;
    loss->size += size;
    loss->total += value + sample->policy_weight * policy + SIZE_WEIGHT / 2 * size;
}

/* Adds one unit's share to the gradient of its weights and to the errors of its inputs. */
static inline void propagate(Model *model, int first_weight, int count, float error,
                             const float *restrict inputs, float *restrict input_errors) {
    float *restrict gradient = &model->gradient[first_weight];
    const int8_t *restrict weights = &model->rounded[first_weight];
    for (int i = 0; i < count; i++) {
        gradient[i] += error * inputs[i];
        input_errors[i] += error / LAYER_UNIT * weights[i];
    }
}

static inline void propagate_to_rows(float *restrict gradient, int width, const Pass *pass,
                                     const float *product_errors) {
    float errors[NETWORK_SUMS] = {0};
    int quarter = width / 4;
    for (int i = 0; i < quarter; i++) {
        const float *lane = &pass->clipped[i];
        errors[i] = product_errors[2 * i] * lane[quarter];
        errors[quarter + i] = product_errors[2 * i] * lane[0];
        errors[2 * quarter + i] = product_errors[2 * i + 1] * lane[3 * quarter];
        errors[3 * quarter + i] = product_errors[2 * i + 1] * lane[2 * quarter];
    }
    for (int lane = 0; lane < width; lane++) {
        errors[lane] = has_gradient(pass->clipped[lane]) ? errors[lane] : 0;
    }
    for (int i = 0; i < pass->feature_count; i++) {
        float *row = &gradient[pass->features[i] * width];
#pragma GCC unroll 32
        for (int lane = 0; lane < width; lane++) {
            row[lane] += errors[lane];
        }
    }
}

static inline void backward(Model *model, int width, const Pass *pass, const float *errors) {
    float hidden_errors[NETWORK_HIDDEN] = {0};
    float product_errors[NETWORK_PRODUCTS] = {0};
    for (int i = 0; i <= OUTPUT_SIZE; i++) {
        model->gradient[pass->at.output_bias + i] += OUTPUT_GAIN * errors[i];
        propagate(model, pass->at.output + i * NETWORK_HIDDEN, NETWORK_HIDDEN,
                  OUTPUT_GAIN * errors[i], pass->hidden, hidden_errors);
    }
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        /* A small leak lets a unit that is stuck at a limit come back. */
        float error = hidden_errors[i] * (has_gradient(pass->hidden[i]) ? 1 : 0.01F);
        model->gradient[pass->at.hidden_bias + i] += error;
        propagate(model, pass->at.hidden + i * width / 2, width / 2, error, pass->products,
                  product_errors);
    }
    propagate_to_rows(model->gradient, width, pass, product_errors);
}

static inline void add_sample(Model *model, int width, const Sample *sample, int symmetry,
                              Loss *loss) {
    int set = GRID_IMAGE[symmetry][sample->board.focus] % model->architecture.layer_sets;
    Pass pass;
    pass.at = model->at;
    pass.at.hidden += set * NETWORK_HIDDEN * width / 2;
    pass.at.output += set * NETWORK_OUTPUTS * NETWORK_HIDDEN;
    pass.at.hidden_bias += set * NETWORK_HIDDEN;
    pass.at.output_bias += set * NETWORK_OUTPUTS;
    pass.feature_count = model->architecture.list_features(&sample->board, symmetry, pass.features);
    float errors[NETWORK_OUTPUTS];
    forward(model, width, &pass);
    output_errors(sample, symmetry, pass.outputs, errors, loss);
    backward(model, width, &pass, errors);
}

/* A copy for each width gives every loop a fixed length, so that it is unrolled. */
__attribute__((flatten)) void model_add_sample(Model *model, const Sample *sample, int symmetry,
                                               Loss *loss) {
    if (model->architecture.sums == NETWORK_SUMS) {
        add_sample(model, NETWORK_SUMS, sample, symmetry, loss);
    } else {
        add_sample(model, ENDGAME_SUMS, sample, symmetry, loss);
    }
}

void model_step(Model *model, float rate) {
    float *restrict values = model->values;
    float *restrict gradient = model->gradient;
    float *restrict momentum = model->momentum;
    float *restrict variance = model->variance;
    float step = rate * sqrtf(1 - powf(0.999F, (float)++model->steps));
    for (int i = 0; i < model->at.end; i++) {
        momentum[i] += 0.1F * (gradient[i] - momentum[i]);
        variance[i] += 0.001F * (gradient[i] * gradient[i] - variance[i]);
        values[i] -= step * (momentum[i] / sqrtf(variance[i] + 1e-6F) + WEIGHT_DECAY * values[i]);
        gradient[i] = 0;
    }
    round_weights(model);
}
