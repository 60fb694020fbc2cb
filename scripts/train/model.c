#include "train/model.h"

#include <math.h>
#include <string.h>

static const float WEIGHT_DECAY = 0.02F; /* of matrices and read-outs */
static const float VARIANCE_MEMORY = 0.995F;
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
    float decay;
} Range;

enum { CHANNELS, WEIGHTS, BIASES, RANGE_COUNT };
static const Range RANGES[RANGE_COUNT] = {
    {0, FIRST_WEIGHT, CHANNEL_ONE, 0, CHANNEL_MOST, 0},
    {FIRST_WEIGHT, FIRST_BIAS, 1 << MATRIX_BITS, -WEIGHT_MOST, WEIGHT_MOST, WEIGHT_DECAY},
    {FIRST_BIAS, PARAMETER_COUNT, CHANNEL_ONE << MATRIX_BITS, -INT16_MAX, INT16_MAX, 0}};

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
        for (int i = 0; i < MATRIX_SIZE; i++) {
            transposed[first + i] =
                rounded[first + i % NETWORK_CHANNELS * NETWORK_CHANNELS + i / NETWORK_CHANNELS];
        }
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
    SCATTER(values->vertices, 1.3F, 0.04F);
    SCATTER(values->places, 0.3F, 0.04F);
    SCATTER(values->edges, 1, 0.05F);
    SCATTER(values->move_edges, 0.5F, 0.05F);
    scatter(values->keep, (FIRST_BIAS - FIRST_WEIGHT) * sizeof(float), 0, 0.15F, random);
    SCATTER(values->keep_bias, 1, 0);
    SCATTER(values->send_bias, 1, 0);
    SCATTER(values->move_bias, 0.9F, 0);
    SCATTER(values->summary_bias, 0.4F, 0);
    for (int layer = 0; layer < NETWORK_MOST_LAYERS; layer++) {
        SCATTER(values->edges[layer][false][GRAPH_NO_EDGE], 2, 0);
        SCATTER(values->edges[layer][true][GRAPH_NO_EDGE], 2, 0);
        for (int i = 0; i < NETWORK_CHANNELS && layer > 0; i++) {
            values->keep[layer - 1][i][i] += 0.8F;
        }
    }
    model->rounded.layers = layers;
    round_values(model);
}

void model_step(Model *model, float rate) {
    float *restrict values = (float *)&model->values;
    float *restrict gradient = (float *)&model->rounded.gradient;
    float *restrict momentum = (float *)&model->momentum;
    float *restrict variance = (float *)&model->variance;
    float steps = (float)++model->steps;
    float step = rate * fminf(steps / WARM_UP_STEPS, 1) * sqrtf(1 - powf(VARIANCE_MEMORY, steps));
    for (const Range *range = RANGES; range < RANGES + RANGE_COUNT; range++) {
        for (int i = range->first; i < range->end; i++) {
            momentum[i] += 0.1F * (gradient[i] - momentum[i]);
            variance[i] += (1 - VARIANCE_MEMORY) * (gradient[i] * gradient[i] - variance[i]);
            values[i] -=
                step * (momentum[i] / sqrtf(variance[i] + 1e-4F) + range->decay * values[i]);
            gradient[i] = 0;
        }
    }
    round_values(model);
}
