/* The shape of a network and its weights, which is also the layout of a weights file.
 *
 * It is a graph neural network. Each board has 32 numbers, called channels, that start from its
 * kind, its place and each side's options. In each layer every board hears a message from every
 * board, which depends on the edges between the two, and adds up what it hears. So after one layer
 * a board knows what its moves lead to, and after two what the replies do. A message sees both
 * edges of a pair at once, since a move changes just those replies that lead back. All boards share
 * the same weights, which is why so few are enough.
 *
 * The head then makes channels for each safe move from the board that it leads to, and from those
 * the outputs. */
#ifndef AGENT_NETWORK_WEIGHTS_H
#define AGENT_NETWORK_WEIGHTS_H

#include "agent/network/graph.h"

enum { NETWORK_CHANNELS = 32, NETWORK_MOST_LAYERS = 3 };

/* Outputs 0 to 8 are the logits of the safe moves, and 0 for other cells. */
enum {
    OUTPUT_VALUE = GRID_CELLS, /* in logits of the chance to win; play adds it to the line count */
    OUTPUT_SIZE,               /* a guide's: the natural logarithm of the size of a proof */
    NETWORK_OUTPUTS
};

/* Fixed point. A channel is a byte in which 128 is 1.0, and arithmetic on channels saturates. */
enum {
    CHANNEL_ONE = 128,
    CHANNEL_MOST = 255,
    MATRIX_BITS = 5,  /* so 32 is 1.0 in a matrix, and its sums have 16 bits */
    WEIGHT_MOST = 63, /* of a matrix or a read-out, so that two products fit 16 bits */
    OUTPUT_ONE = 2048 /* so 16 is 1.0 in a read-out */
};

/* The lower channels of a board's messages are added up, which counts moves. The others take the
 * largest, which finds the best move. */
enum { NETWORK_SUMMED_CHANNELS = NETWORK_CHANNELS / 2 };

/* The whole position's channels are the sum of the boards', each shifted down this far. */
enum { NETWORK_POOL_SHIFT = 2 };

#define WEIGHTS_MAGIC "nineboard net 3"

/* The structures are declared through a macro, so that the trainer can have them in floating
 * point. */
#define WEIGHTS_DECLARE(Prefix, Channel, Weight, Bias)                                             \
    /* What a board brings to a layer: what it keeps, plus 1.0, and what it sends. */              \
    typedef struct {                                                                               \
        Channel kept[NETWORK_CHANNELS], sent[NETWORK_CHANNELS];                                    \
    } Prefix##Signals;                                                                             \
    /* What an edge takes off the signal that a board hears, if it leads out of that board and if  \
     * it leads in. */                                                                             \
    typedef struct {                                                                               \
        Channel outward[NETWORK_CHANNELS], inward[NETWORK_CHANNELS];                               \
    } Prefix##Edge;                                                                                \
    /* By whether the edge leads back to its own board, and by kind. */                            \
    typedef Prefix##Edge Prefix##Edges[2][GRAPH_EDGE_KINDS];                                       \
    typedef struct {                                                                               \
        /* The first layer's signals: those of the vertex, less the other three. */                \
        Prefix##Signals vertices[GRAPH_VERTEX_KINDS];                                              \
        Prefix##Signals places[GRAPH_PLACES], options[2][GRAPH_OPTIONS];                           \
        Prefix##Edges edges[NETWORK_MOST_LAYERS], move_edges;                                      \
        Channel move_kinds[GRAPH_MOVE_KINDS][NETWORK_CHANNELS];                                    \
        /* Later layers make their signals from the channels. */                                   \
        Prefix##Matrix keep[NETWORK_MOST_LAYERS - 1], send[NETWORK_MOST_LAYERS - 1];               \
        /* The head. A summary comes from the largest of the moves' channels. */                   \
        Prefix##Matrix move_from_whole, move_from_focus, move_from_target;                         \
        Prefix##Matrix summary_from_whole, summary_from_moves;                                     \
        Weight policy[NETWORK_CHANNELS], readouts[2][NETWORK_CHANNELS];                            \
        Bias keep_bias[NETWORK_MOST_LAYERS - 1][NETWORK_CHANNELS];                                 \
        Bias send_bias[NETWORK_MOST_LAYERS - 1][NETWORK_CHANNELS];                                 \
        Bias move_bias[NETWORK_CHANNELS], summary_bias[NETWORK_CHANNELS];                          \
        Bias readout_bias[2];                                                                      \
    } Prefix##Parameters

/* For each pair of inputs, each output's two weights. */
typedef int8_t FixedMatrix[NETWORK_CHANNELS / 2][NETWORK_CHANNELS][2];
WEIGHTS_DECLARE(Fixed, uint8_t, int8_t, int16_t);

/* Little-endian. */
typedef struct {
    char magic[63];
    uint8_t layers;
    alignas(64) FixedParameters fixed;
} Weights;

_Static_assert(sizeof(FixedEdge) == GRAPH_STRIDE && sizeof(FixedSignals) == GRAPH_STRIDE,
               "a kind is the offset of its weights");

#endif
