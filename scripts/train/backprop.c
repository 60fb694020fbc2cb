#include "train/backprop.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const float MOST = (float)CHANNEL_MOST / CHANNEL_ONE;
static const float OUTPUT_GAIN = (float)(CHANNEL_ONE << MATRIX_BITS) / OUTPUT_ONE;
static const float SIZE_WEIGHT = 0.1F;
/* The kernels' sums wrap at 8, so those beyond this are pushed back. */
static const float SAFE_SUM = 6;
static const float WRAP_PENALTY = 0.01F;

#define EACH_CHANNEL for (int i = 0; i < NETWORK_CHANNELS; i++)

/* The same, with a promise that no channel's work touches another's. */
#ifdef __clang__
#define EACH_CHANNEL_APART EACH_CHANNEL
#else
#define EACH_CHANNEL_APART _Pragma("GCC ivdep") EACH_CHANNEL
#endif

/* Eight channels, for the loops that a compiler does not vectorise well by itself. */
typedef float Octet __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(32)));
enum { OCTETS = NETWORK_CHANNELS / 8, SUMMED_OCTETS = NETWORK_SUMMED_CHANNELS / 8, BLOCK = 3 };
#define EACH_OCTET _Pragma("GCC unroll 4") for (int k = 0; k < OCTETS; k++)

typedef float Channels[NETWORK_CHANNELS];

/* Signals are kept from before they are clipped. */
typedef struct {
    Channels kept[BOARD_COUNT], sent[BOARD_COUNT];
    Channels heard[BOARD_COUNT][BOARD_COUNT]; /* by the board that hears, then the other */
    Channels pooled[BOARD_COUNT];             /* the sum of those, or the largest */
    Channels boards[BOARD_COUNT];
} Layer;

/* A layer's errors. */
typedef struct {
    Channels kept[BOARD_COUNT], sent[BOARD_COUNT], boards[BOARD_COUNT];
} LayerErrors;

/* The first layer's signals are those of the vertex, less these. */
enum { TERMS = 3 };

/* One sample on its way through the network. */
typedef struct {
    Graph graph;
    int kinds[BOARD_COUNT][GRID_CELLS]; /* of the edges */
    int terms[BOARD_COUNT][TERMS];
    alignas(32) Layer layers[NETWORK_MOST_LAYERS];
    Channels whole, move_sums[GRID_CELLS], moves[GRID_CELLS], best, summary_sums, summary;
    float outputs[NETWORK_OUTPUTS];
} Pass;

static inline const Octet *octets(const Channels channels) {
    return (const Octet *)channels;
}

static inline float clip(float value) {
    return fminf(fmaxf(value, 0), MOST);
}

/* The error before `clip`, given the one after. */
static inline float unclip(float error, float value) {
    float push = value > SAFE_SUM ? WRAP_PENALTY : value < -SAFE_SUM ? -WRAP_PENALTY : 0;
    return ((value > 0) & (value < MOST)) ? error : push;
}

static inline void add(float *restrict sums, const float *restrict terms, float factor) {
    EACH_CHANNEL {
        sums[i] += factor * terms[i];
    }
}

static inline float dot(const float *first, const float *second) {
    float sum = 0;
    EACH_CHANNEL {
        sum += first[i] * second[i];
    }
    return sum;
}

/* The kernels round down, which takes half a unit off on average. */
static inline void start_sums(float *restrict sums, const float *restrict bias) {
    EACH_CHANNEL {
        sums[i] = bias[i] - 0.5F / CHANNEL_ONE;
    }
}

/* For `count` sets of channels at once, at most BLOCK. */
static inline void add_products(Channels *sums, const RealMatrix matrix, const Channels *inputs,
                                int count) {
    Octet totals[BLOCK][OCTETS] = {0};
    EACH_CHANNEL {
#pragma GCC unroll 3
        for (int j = 0; j < count; j++) {
            EACH_OCTET {
                totals[j][k] += inputs[j][i] * octets(matrix[i])[k];
            }
        }
    }
#pragma GCC unroll 3
    for (int j = 0; j < count; j++) {
        EACH_OCTET {
            ((Octet *)sums[j])[k] += totals[j][k];
        }
    }
}

static inline void multiply(Channels *sums, const RealMatrix matrix, const Channels *inputs,
                            int count) {
    for (int first = 0; first < count; first += BLOCK) {
        add_products(&sums[first], matrix, &inputs[first], count == 1 ? 1 : BLOCK);
    }
}

/* Adds to a matrix's gradient, and to the errors of its inputs. */
static inline void multiply_back(RealMatrix gradient, const RealMatrix transposed,
                                 const Channels *inputs, const Channels *errors,
                                 Channels *input_errors, int count) {
    EACH_CHANNEL {
        Octet totals[OCTETS] = {0};
#pragma GCC unroll 9
        for (int j = 0; j < count; j++) {
            EACH_OCTET {
                totals[k] += inputs[j][i] * octets(errors[j])[k];
            }
        }
        EACH_OCTET {
            ((Octet *)gradient[i])[k] += totals[k];
        }
    }
    multiply(input_errors, transposed, errors, count);
}

#define MULTIPLY_BACK(matrix, ...)                                                                 \
    multiply_back(network->gradient.matrix, network->transposed.matrix, __VA_ARGS__)

static void describe_graph(const Board *position, Pass *pass) {
    pass->graph = graph_of(position);
    for (int board = 0; board < BOARD_COUNT; board++) {
        for (int cell = 0; cell < GRID_CELLS; cell++) {
            pass->kinds[board][cell] =
                graph_vertex(&pass->graph, board)->edges[cell] / GRAPH_STRIDE;
        }
        pass->terms[board][0] = (int)graph_place(&pass->graph, board);
        unsigned options[2];
        graph_options(&pass->graph, board, options);
        pass->terms[board][1] = (int)options[0] / GRAPH_STRIDE;
        pass->terms[board][2] = (int)options[1] / GRAPH_STRIDE;
    }
}

/* These serve for the weights and for their gradient. */
#define TERM(parameters, pass, board, term)                                                        \
    (&((term) == 0 ? (parameters)->places                                                          \
                   : (parameters)->options[(term)-1])[(pass)->terms[board][term]])
#define OUTWARD(edges, pass, board, other)                                                         \
    (edges)[(board) == (other)][(pass)->kinds[board][other]].outward
#define INWARD(edges, pass, board, other)                                                          \
    (edges)[(board) == (other)][(pass)->kinds[other][board]].inward

static void look_up_signals(const RealParameters *weights, const Pass *pass, Layer *layer) {
    for (int board = 0; board < BOARD_COUNT; board++) {
        const RealSignals *vertex = &weights->vertices[graph_vertex(&pass->graph, board)->kind];
        EACH_CHANNEL_APART {
            float kept = vertex->kept[i], sent = vertex->sent[i];
#pragma GCC unroll 3
            for (int term = 0; term < TERMS; term++) {
                kept -= TERM(weights, pass, board, term)->kept[i];
                sent -= TERM(weights, pass, board, term)->sent[i];
            }
            layer->kept[board][i] = kept;
            layer->sent[board][i] = sent;
        }
    }
}

static void make_signals(const RealParameters *weights, int below, const Channels *boards,
                         Layer *layer) {
    for (int board = 0; board < BOARD_COUNT; board++) {
        start_sums(layer->kept[board], weights->keep_bias[below]);
        start_sums(layer->sent[board], weights->send_bias[below]);
    }
    multiply(layer->kept, weights->keep[below], boards, BOARD_COUNT);
    multiply(layer->sent, weights->send[below], boards, BOARD_COUNT);
}

static inline float message(float signal, float edges) {
    return fmaxf(fminf(signal, MOST) - edges, 0);
}

static void pass_messages(const RealEdges edges, const Pass *pass, Layer *layer) {
    for (int board = 0; board < BOARD_COUNT; board++) {
        Channels sum = {0}, most = {0};
        for (int other = 0; other < BOARD_COUNT; other++) {
            const float *out = OUTWARD(edges, pass, board, other);
            const float *in = INWARD(edges, pass, board, other);
            EACH_CHANNEL_APART {
                float heard = message(layer->sent[other][i], out[i] + in[i]);
                layer->heard[board][other][i] = heard;
                sum[i] += heard;
                most[i] = fmaxf(most[i], heard);
            }
        }
        EACH_CHANNEL_APART {
            float pooled = i < NETWORK_SUMMED_CHANNELS ? sum[i] : most[i];
            layer->pooled[board][i] = pooled;
            layer->boards[board][i] = message(clip(layer->kept[board][i]) + pooled, 1);
        }
    }
}

static void run_head(const RealParameters *weights, const Channels *boards, Pass *restrict pass) {
    const Graph *graph = &pass->graph;
    EACH_CHANNEL {
        pass->whole[i] = pass->best[i] = 0;
    }
    for (int board = 0; board < BOARD_COUNT; board++) {
        EACH_CHANNEL {
            int fixed = (int)(boards[board][i] * CHANNEL_ONE + 0.5F) >> NETWORK_POOL_SHIFT;
            pass->whole[i] = fminf(pass->whole[i] + (float)fixed / CHANNEL_ONE, MOST);
        }
    }
    Channels shared;
    start_sums(shared, weights->move_bias);
    multiply(&shared, weights->move_from_focus, &boards[graph->focus], 1);
    multiply(&shared, weights->move_from_whole, &pass->whole, 1);
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        memcpy(pass->move_sums[cell], shared, sizeof shared);
    }
    multiply(pass->move_sums, weights->move_from_target, boards, BOARD_COUNT);
    for (unsigned moves = graph->safe_moves; moves != 0; moves &= moves - 1) {
        int cell = grid_first(moves);
        const float *kind = weights->move_kinds[graph_move_kind(graph, cell)];
        const float *out = OUTWARD(weights->move_edges, pass, graph->focus, cell);
        const float *in = INWARD(weights->move_edges, pass, graph->focus, cell);
        EACH_CHANNEL {
            pass->moves[cell][i] = message(pass->move_sums[cell][i], kind[i] + out[i] + in[i]);
            pass->best[i] = fmaxf(pass->best[i], pass->moves[cell][i]);
        }
        pass->outputs[cell] = OUTPUT_GAIN * dot(pass->moves[cell], weights->policy);
    }
    start_sums(pass->summary_sums, weights->summary_bias);
    multiply(&pass->summary_sums, weights->summary_from_whole, &pass->whole, 1);
    multiply(&pass->summary_sums, weights->summary_from_moves, &pass->best, 1);
    EACH_CHANNEL {
        pass->summary[i] = clip(pass->summary_sums[i]);
    }
    for (int j = 0; j < 2; j++) {
        pass->outputs[OUTPUT_VALUE + j] =
            OUTPUT_GAIN * (weights->readout_bias[j] + dot(pass->summary, weights->readouts[j]));
    }
}

static float divergence(float target, float predicted) {
    return target > 1e-6F ? target * logf(target / fmaxf(predicted, 1e-9F)) : 0;
}

/* Returns the policy's divergence. */
static float policy_errors(const Sample *sample, const Pass *pass, float *errors) {
    float odds[GRID_CELLS];
    float total = 0, loss = 0;
    for (unsigned moves = pass->graph.safe_moves; moves != 0; moves &= moves - 1) {
        total += odds[grid_first(moves)] = expf(pass->outputs[grid_first(moves)]);
    }
    for (unsigned moves = pass->graph.safe_moves; moves != 0; moves &= moves - 1) {
        int cell = grid_first(moves);
        errors[cell] = sample->policy_weight * (odds[cell] / total - sample->policy[cell]);
        loss += divergence(sample->policy[cell], odds[cell] / total);
    }
    return loss;
}

/* The derivatives of the loss by the outputs. */
static void output_errors(const Sample *sample, const Pass *pass, float *errors, Loss *loss) {
    float chance = 1 / (1 + expf(-sample->base - pass->outputs[OUTPUT_VALUE]));
    float excess = pass->outputs[OUTPUT_SIZE] - sample->size;
    errors[OUTPUT_VALUE] = chance - sample->chance;
    errors[OUTPUT_SIZE] = SIZE_WEIGHT * sample->size_weight * excess;
    float value = divergence(sample->chance, chance) + divergence(1 - sample->chance, 1 - chance);
    float size = sample->size_weight * excess * excess;
    float policy = policy_errors(sample, pass, errors);
    loss->value += value;
    loss->policy += policy;
    loss->size += size;
    loss->total += value + sample->policy_weight * policy + SIZE_WEIGHT / 2 * size;
}

/* From here on, each function undoes one above: it takes the errors of what that one made, and adds
 * to the gradient and to the errors of what it used. */

static void summary_back(RealNetwork *network, const Pass *pass, const float *errors,
                         Channels *whole, Channels *best) {
    Channels summary = {0};
    for (int j = 0; j < 2; j++) {
        float error = OUTPUT_GAIN * errors[OUTPUT_VALUE + j];
        network->gradient.readout_bias[j] += error;
        add(network->gradient.readouts[j], pass->summary, error);
        add(summary, network->weights.readouts[j], error);
    }
    EACH_CHANNEL {
        summary[i] = unclip(summary[i], pass->summary_sums[i]);
    }
    add(network->gradient.summary_bias, summary, 1);
    MULTIPLY_BACK(summary_from_whole, &pass->whole, &summary, whole, 1);
    MULTIPLY_BACK(summary_from_moves, &pass->best, &summary, best, 1);
}

static void head_back(RealNetwork *network, const Pass *pass, const float *errors,
                      Channels board_errors[BOARD_COUNT]) {
    const Graph *graph = &pass->graph;
    const Channels *boards = pass->layers[network->layers - 1].boards;
    Channels whole = {0}, best = {0}, shared = {0}, sums[GRID_CELLS] = {{0}};
    summary_back(network, pass, errors, &whole, &best);
    for (unsigned moves = graph->safe_moves; moves != 0; moves &= moves - 1) {
        int cell = grid_first(moves);
        Channels move;
        EACH_CHANNEL {
            bool is_best = pass->moves[cell][i] == pass->best[i];
            float error = is_best ? best[i] : 0;
            best[i] -= error; /* of equals, only the first */
            error += OUTPUT_GAIN * errors[cell] * network->weights.policy[i];
            move[i] = pass->moves[cell][i] > 0 ? error : 0;
            sums[cell][i] = unclip(move[i], pass->move_sums[cell][i]);
        }
        add(network->gradient.policy, pass->moves[cell], OUTPUT_GAIN * errors[cell]);
        add(network->gradient.move_kinds[graph_move_kind(graph, cell)], move, -1);
        add(OUTWARD(network->gradient.move_edges, pass, graph->focus, cell), move, -1);
        add(INWARD(network->gradient.move_edges, pass, graph->focus, cell), move, -1);
        add(shared, sums[cell], 1);
    }
    add(network->gradient.move_bias, shared, 1);
    MULTIPLY_BACK(move_from_target, boards, sums, board_errors, BOARD_COUNT);
    MULTIPLY_BACK(move_from_focus, &boards[graph->focus], &shared, &board_errors[graph->focus], 1);
    MULTIPLY_BACK(move_from_whole, &pass->whole, &shared, &whole, 1);
    EACH_CHANNEL {
        whole[i] = pass->whole[i] < MOST ? whole[i] : 0;
    }
    for (int board = 0; board < BOARD_COUNT; board++) {
        add(board_errors[board], whole, 1.0F / (1 << NETWORK_POOL_SHIFT));
    }
}

static void messages_back(RealEdges gradient, const Pass *pass, const Layer *layer,
                          LayerErrors *restrict errors) {
    memset(errors->sent, 0, sizeof errors->sent);
    for (int board = 0; board < BOARD_COUNT; board++) {
        Octet least[OCTETS]; /* a message below this made no difference */
        EACH_CHANNEL {
            float value = layer->boards[board][i], error = errors->boards[board][i];
            errors->kept[board][i] = ((value > 0) & (value < MOST - 1)) ? error : 0;
        }
        EACH_OCTET {
            least[k] = (k < SUMMED_OCTETS ? (Octet){0} : octets(layer->pooled[board])[k]) + FLT_MIN;
        }
        for (int other = 0; other < BOARD_COUNT; other++) {
            Octet *out = (Octet *)OUTWARD(gradient, pass, board, other);
            Octet *in = (Octet *)INWARD(gradient, pass, board, other);
            EACH_OCTET {
                Mask counted = octets(layer->heard[board][other])[k] >= least[k];
                Octet error = (Octet)(counted & (Mask)octets(errors->kept[board])[k]);
                if (k >= SUMMED_OCTETS) { /* Of equal largest messages, only the first counts. */
                    least[k] += (Octet)(counted & (Mask)((Octet){0} + MOST));
                }
                ((Octet *)errors->sent[other])[k] += error;
                out[k] -= error;
                in[k] -= error;
            }
        }
    }
}

static void signals_back(RealNetwork *network, const Pass *pass, int below,
                         LayerErrors *restrict errors) {
    const Layer *layer = &pass->layers[below + 1];
    for (int board = 0; board < BOARD_COUNT; board++) {
        EACH_CHANNEL {
            errors->kept[board][i] = unclip(errors->kept[board][i], layer->kept[board][i]);
            errors->sent[board][i] = unclip(errors->sent[board][i], layer->sent[board][i]);
            errors->boards[board][i] = 0;
        }
        add(network->gradient.keep_bias[below], errors->kept[board], 1);
        add(network->gradient.send_bias[below], errors->sent[board], 1);
    }
    const Channels *boards = pass->layers[below].boards;
    MULTIPLY_BACK(keep[below], boards, errors->kept, errors->boards, BOARD_COUNT);
    MULTIPLY_BACK(send[below], boards, errors->sent, errors->boards, BOARD_COUNT);
}

static void add_signals(RealSignals *gradient, const LayerErrors *errors, int board, float factor) {
    add(gradient->kept, errors->kept[board], factor);
    add(gradient->sent, errors->sent[board], factor);
}

static void look_up_back(RealParameters *gradient, const Pass *pass, LayerErrors *restrict errors) {
    for (int board = 0; board < BOARD_COUNT; board++) {
        EACH_CHANNEL {
            errors->kept[board][i] *= pass->layers[0].kept[board][i] > 0 ? 1.0F : 0;
        }
        add_signals(&gradient->vertices[graph_vertex(&pass->graph, board)->kind], errors, board, 1);
        for (int term = 0; term < TERMS; term++) {
            add_signals(TERM(gradient, pass, board, term), errors, board, -1);
        }
    }
}

__attribute__((flatten)) void backprop_sample(RealNetwork *network, const Sample *sample,
                                              Loss *loss) {
    const RealParameters *weights = &network->weights;
    Pass pass;
    describe_graph(&sample->board, &pass);
    look_up_signals(weights, &pass, pass.layers);
    for (int depth = 0; depth < network->layers; depth++) {
        if (depth > 0) {
            make_signals(weights, depth - 1, pass.layers[depth - 1].boards, &pass.layers[depth]);
        }
        pass_messages(weights->edges[depth], &pass, &pass.layers[depth]);
    }
    run_head(weights, pass.layers[network->layers - 1].boards, &pass);

    float outputs[NETWORK_OUTPUTS];
    output_errors(sample, &pass, outputs, loss);
    alignas(32) LayerErrors errors;
    memset(errors.boards, 0, sizeof errors.boards);
    head_back(network, &pass, outputs, errors.boards);
    for (int depth = network->layers - 1; depth >= 0; depth--) {
        messages_back(network->gradient.edges[depth], &pass, &pass.layers[depth], &errors);
        if (depth > 0) {
            signals_back(network, &pass, depth - 1, &errors);
        }
    }
    look_up_back(&network->gradient, &pass, &errors);
}
