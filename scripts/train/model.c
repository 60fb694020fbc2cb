#include "train/model.h"

#include <math.h>
#include <string.h>

static const float WEIGHT_DECAY = 0.04F; /* of matrices */
static const float ADAM_MEMORY = 0.9F, VARIANCE_MEMORY = 0.995F, MUON_MEMORY = 0.95F;
static const float MUON_RATE = 4; /* beside Adam's */
enum { WARM_UP_STEPS = 100 };

/* The parameters as one array: channels, then weights, of which matrices come first, then biases.
 */
#define INDEX_OF(field) (offsetof(RealParameters, field) / sizeof(float))
enum {
    FIRST_WEIGHT = INDEX_OF(keep),
    FIRST_READOUT = INDEX_OF(policy),
    FIRST_BIAS = INDEX_OF(keep_bias),
    PARAMETER_COUNT = sizeof(RealParameters) / sizeof(float),
    MATRIX_SIZE = NETWORK_CHANNELS * NETWORK_CHANNELS
};

typedef struct {
    int first, end;
    float unit, least, most; /* in the file */
} Range;

enum { CHANNELS, WEIGHTS, BIASES, RANGE_COUNT };
static const Range RANGES[RANGE_COUNT] = {
    {0, FIRST_WEIGHT, CHANNEL_ONE, 0, CHANNEL_MOST},
    {FIRST_WEIGHT, FIRST_BIAS, 1 << MATRIX_BITS, -WEIGHT_MOST, WEIGHT_MOST},
    {FIRST_BIAS, PARAMETER_COUNT, CHANNEL_ONE << MATRIX_BITS, -INT16_MAX, INT16_MAX}};

static void transpose(float *restrict result, const float *restrict matrix) {
    for (int row = 0; row < NETWORK_CHANNELS; row++) {
        for (int column = 0; column < NETWORK_CHANNELS; column++) {
            result[row * NETWORK_CHANNELS + column] = matrix[column * NETWORK_CHANNELS + row];
        }
    }
}

static void round_values(Model *model) {
    float *restrict values = (float *)&model->values;
    float *restrict rounded = (float *)&model->rounded.weights;
    float *restrict transposed = (float *)&model->rounded.transposed;
    for (const Range *range = RANGES; range < RANGES + RANGE_COUNT; range++) {
        for (int i = range->first; i < range->end; i++) {
            float fixed = fminf(fmaxf(values[i] * range->unit, range->least), range->most);
            values[i] = fixed / range->unit;
            rounded[i] = rintf(fixed) / range->unit;
        }
    }
    for (int first = FIRST_WEIGHT; first < FIRST_READOUT; first += MATRIX_SIZE) {
        transpose(&transposed[first], &rounded[first]);
    }
}

/* Where a channel or a weight is among the file's bytes. */
static int byte_index(int index) {
    if (index < FIRST_WEIGHT || index >= FIRST_READOUT) {
        return index;
    }
    int within = (index - FIRST_WEIGHT) % MATRIX_SIZE;
    int input = within / NETWORK_CHANNELS, output = within % NETWORK_CHANNELS;
    return index - within + (input / 2 * NETWORK_CHANNELS + output) * 2 + input % 2;
}

void model_load(Model *model, const Weights *weights) {
    graph_init();
    float *values = (float *)&model->values;
    const uint8_t *bytes = (const uint8_t *)&weights->fixed;
    for (int i = 0; i < FIRST_BIAS; i++) {
        values[i] = i < FIRST_WEIGHT ? bytes[i] / RANGES[CHANNELS].unit
                                     : (int8_t)bytes[byte_index(i)] / RANGES[WEIGHTS].unit;
    }
    const int16_t *biases = (const int16_t *)&bytes[FIRST_BIAS];
    for (int i = FIRST_BIAS; i < PARAMETER_COUNT; i++) {
        values[i] = biases[i - FIRST_BIAS] / RANGES[BIASES].unit;
    }
    model->rounded.layers = weights->layers;
    round_values(model);
}

void model_save(const Model *model, Weights *weights) {
    memset(weights, 0, sizeof *weights);
    memcpy(weights->magic, WEIGHTS_MAGIC, sizeof WEIGHTS_MAGIC);
    weights->layers = (uint8_t)model->rounded.layers;
    const float *rounded = (const float *)&model->rounded.weights;
    uint8_t *bytes = (uint8_t *)&weights->fixed;
    for (int i = 0; i < FIRST_BIAS; i++) {
        float unit = RANGES[i < FIRST_WEIGHT ? CHANNELS : WEIGHTS].unit;
        bytes[byte_index(i)] = (uint8_t)lrintf(rounded[i] * unit);
    }
    int16_t *biases = (int16_t *)&bytes[FIRST_BIAS];
    for (int i = FIRST_BIAS; i < PARAMETER_COUNT; i++) {
        biases[i - FIRST_BIAS] = (int16_t)lrintf(rounded[i] * RANGES[BIASES].unit);
    }
}

static void scatter(void *field, size_t bytes, float centre, float spread, Random *random) {
    for (size_t i = 0; i < bytes / sizeof(float); i++) {
        ((float *)field)[i] = centre + spread * (float)(2 * random_fraction(random) - 1);
    }
}

#define SCATTER(field, centre, spread) scatter(&(field), sizeof(field), centre, spread, random)

/* Every channel starts inside the range where it has a gradient, about half of the messages are
 * empty, and a later layer starts by keeping what the last one made. */
void model_randomize(Model *model, int layers, Random *random) {
    graph_init();
    RealParameters *values = &model->values;
    SCATTER(values->vertices, 1.6F, 0.04F);
    SCATTER(values->places, 0.2F, 0.04F);
    SCATTER(values->options, 0.2F, 0);
    SCATTER(values->edges, 0.52F, 0.04F);
    SCATTER(values->move_edges, 0.25F, 0.04F);
    SCATTER(values->move_kinds, 0.2F, 0);
    scatter(values->keep, (FIRST_BIAS - FIRST_WEIGHT) * sizeof(float), 0, 0.15F, random);
    SCATTER(values->keep_bias, 1, 0);
    SCATTER(values->send_bias, 1, 0);
    SCATTER(values->move_bias, 1.1F, 0);
    SCATTER(values->summary_bias, 0.4F, 0);
    for (int below = 0; below < NETWORK_MOST_LAYERS - 1; below++) {
        for (int i = 0; i < NETWORK_CHANNELS; i++) {
            values->keep[below][i][i] += 0.8F;
        }
    }
    model->rounded.layers = layers;
    round_values(model);
}

static void step_by_adam(Model *model, int first, int end, float rate) {
    float *restrict values = (float *)&model->values;
    const float *restrict gradient = (float *)&model->rounded.gradient;
    float *restrict momentum = (float *)&model->momentum;
    float *restrict variance = (float *)&model->variance;
    float step = rate * sqrtf(1 - powf(VARIANCE_MEMORY, (float)model->steps));
    for (int i = first; i < end; i++) {
        momentum[i] += (1 - ADAM_MEMORY) * (gradient[i] - momentum[i]);
        variance[i] += (1 - VARIANCE_MEMORY) * (gradient[i] * gradient[i] - variance[i]);
        values[i] -= step * momentum[i] / sqrtf(variance[i] + 1e-4F);
    }
}

/* result = share * plain + factor * first * second */
static void combine(float *restrict result, float share, const float *plain, float factor,
                    const float *first, const float *second) {
    for (int row = 0; row < MATRIX_SIZE; row += NETWORK_CHANNELS) {
        float sums[NETWORK_CHANNELS] = {0};
#pragma GCC unroll 32
        for (int k = 0; k < NETWORK_CHANNELS; k++) {
            for (int i = 0; i < NETWORK_CHANNELS; i++) {
                sums[i] += first[row + k] * second[k * NETWORK_CHANNELS + i];
            }
        }
        for (int i = 0; i < NETWORK_CHANNELS; i++) {
            result[row + i] = share * plain[row + i] + factor * sums[i];
        }
    }
}

/* Takes every singular value of a matrix of length 1 to about 1, by Newton-Schulz iteration. */
static void orthogonalise(float matrix[MATRIX_SIZE]) {
    static const float COEFFICIENTS[] = {3.4445F, -4.775F, 2.0315F};
    for (int iteration = 0; iteration < 5; iteration++) {
        float other[MATRIX_SIZE], gram[MATRIX_SIZE], polynomial[MATRIX_SIZE];
        transpose(other, matrix);
        combine(gram, 0, matrix, 1, matrix, other);
        combine(polynomial, COEFFICIENTS[1], gram, COEFFICIENTS[2], gram, gram);
        combine(other, COEFFICIENTS[0], matrix, 1, polynomial, matrix);
        memcpy(matrix, other, sizeof other);
    }
}

/* Muon steps equally far in every direction of the matrix's momentum, so that a few strong ones do
 * not drown the rest. */
static void step_by_muon(Model *model, int first, float rate) {
    float *restrict values = (float *)&model->values + first;
    const float *restrict gradient = (float *)&model->rounded.gradient + first;
    float *restrict momentum = (float *)&model->momentum + first;
    float direction[MATRIX_SIZE], squares = 0;
    for (int i = 0; i < MATRIX_SIZE; i++) {
        momentum[i] = MUON_MEMORY * momentum[i] + gradient[i];
        direction[i] = MUON_MEMORY * momentum[i] + gradient[i];
        squares += direction[i] * direction[i];
    }
    if (squares == 0) {
        return; /* It is of a layer that this network lacks. */
    }
    for (int i = 0; i < MATRIX_SIZE; i++) {
        direction[i] /= sqrtf(squares);
    }
    orthogonalise(direction);
    for (int i = 0; i < MATRIX_SIZE; i++) {
        values[i] -= MUON_RATE * rate * (direction[i] + WEIGHT_DECAY * values[i]);
    }
}

void model_step(Model *model, float rate) {
    rate *= fminf((float)++model->steps / WARM_UP_STEPS, 1);
    step_by_adam(model, 0, FIRST_WEIGHT, rate);
    for (int first = FIRST_WEIGHT; first < FIRST_READOUT; first += MATRIX_SIZE) {
        step_by_muon(model, first, rate);
    }
    step_by_adam(model, FIRST_READOUT, PARAMETER_COUNT, rate);
    memset(&model->rounded.gradient, 0, sizeof model->rounded.gradient);
    round_values(model);
}
