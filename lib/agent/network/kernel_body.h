/* The body of every kernel. The file that includes it first includes kernel_types.h, and defines:
 *
 *     Bytes add(Bytes, Bytes), subtract(Bytes, Bytes)  which saturate
 *     Bytes larger(Bytes, Bytes)
 *     Bytes narrow(Shorts low, Shorts high)            each clipped to a byte
 *     Sums add_product(Sums, const FixedMatrix, const Channels *)
 *     int32_t read_out(const Channels *, const int8_t *weights)  their dot product */

/* Each board's signals, as FixedSignals. */
typedef struct {
    Channels kept[BOARD_COUNT], back[BOARD_COUNT], forward[BOARD_COUNT];
} Signals;

VECTOR_INLINE Sums sums_from(const int16_t bias[NETWORK_CHANNELS]) {
    Sums sums;
    UNROLLED for (int part = 0; part < SUM_PARTS; part++) {
        sums.part[part] = (Words)load(bias, part);
    }
    return sums;
}

VECTOR_INLINE Channels activate(Sums sums) {
    Channels channels;
    UNROLLED for (int part = 0; part < PARTS; part++) {
        channels.part[part] = narrow((Shorts)sums.part[2 * part] >> MATRIX_BITS,
                                     (Shorts)sums.part[2 * part + 1] >> MATRIX_BITS);
    }
    return channels;
}

VECTOR_INLINE void look_up_signals(const FixedParameters *weights, const Graph *graph,
                                   Signals *signals) {
    UNROLLED for (int board = 0; board < BOARD_COUNT; board++) {
        const FixedSignals *vertex = &weights->vertices[graph_vertex(graph, board)->kind];
        const FixedSignals *place = &weights->places[graph_places[graph->focus][board]];
        UNROLLED for (int i = 0; i < PARTS; i++) {
            signals->kept[board].part[i] = subtract(load(vertex->kept, i), load(place->kept, i));
            signals->back[board].part[i] = subtract(load(vertex->back, i), load(place->back, i));
            signals->forward[board].part[i] =
                subtract(load(vertex->forward, i), load(place->forward, i));
        }
    }
}

/* For a layer after the first. */
VECTOR_INLINE void make_signals(const FixedParameters *weights, int layer, const Channels *boards,
                                Signals *signals) {
    int i = layer - 1;
    for (int board = 0; board < BOARD_COUNT; board++) {
        signals->kept[board] = activate(
            add_product(sums_from(weights->keep_bias[i]), weights->keep[i], &boards[board]));
        signals->back[board] = signals->forward[board] = activate(
            add_product(sums_from(weights->send_bias[i]), weights->send[i], &boards[board]));
    }
}

VECTOR_INLINE const FixedEdge *edge_weights(const FixedEdge edges[2][GRAPH_EDGE_KINDS],
                                            const Vertex *vertex, int board, int cell) {
    return (const FixedEdge *)((const uint8_t *)edges[cell == board] + vertex->edges[cell]);
}

/* Every cell is visited, as an empty message is cheaper than a branch. */
VECTOR_INLINE void pass_messages(const FixedEdge edges[2][GRAPH_EDGE_KINDS], const Graph *graph,
                                 const Signals *signals, int part, Channels *boards) {
    static const uint8_t IS_SUMMED[NETWORK_CHANNELS] = {255, 255, 255, 255, 255, 255, 255, 255,
                                                        255, 255, 255, 255, 255, 255, 255, 255};
    _Static_assert(NETWORK_SUMMED_CHANNELS == 16, "as in IS_SUMMED");
    Bytes is_summed = load(IS_SUMMED, part);
    Bytes received[BOARD_COUNT];
    UNROLLED for (int board = 0; board < BOARD_COUNT; board++) {
        received[board] = signals->kept[board].part[part];
    }
    UNROLLED for (int board = 0; board < BOARD_COUNT; board++) {
        const Vertex *vertex = graph_vertex(graph, board);
        Bytes sum = {0}, most = {0};
        /* Has the signals loaded afresh for each board, as they do not fit the registers. */
        __asm__("" : : "r"(signals) : "memory");
        UNROLLED for (int cell = 0; cell < GRID_CELLS; cell++) {
            const FixedEdge *edge = edge_weights(edges, vertex, board, cell);
            Bytes back = subtract(signals->back[cell].part[part], load(edge->back, part));
            Bytes forward = subtract(signals->forward[board].part[part], load(edge->forward, part));
            sum = cell == 0 ? back : add(sum, back);
            most = cell == 0 ? back : larger(most, back);
            received[cell] = add(received[cell], forward);
        }
        received[board] = add(received[board], (sum & is_summed) | (most & ~is_summed));
    }
    UNROLLED for (int board = 0; board < BOARD_COUNT; board++) {
        boards[board].part[part] = subtract(received[board], (Bytes){0} + CHANNEL_ONE);
    }
}

VECTOR_INLINE Channels pool(const Channels *boards) {
    Channels whole = {0};
    UNROLLED for (int board = 0; board < BOARD_COUNT; board++) {
        UNROLLED for (int part = 0; part < PARTS; part++) {
            whole.part[part] =
                add(whole.part[part], boards[board].part[part] >> NETWORK_POOL_SHIFT);
        }
    }
    return whole;
}

VECTOR_INLINE void run_head(const FixedParameters *weights, const Graph *graph,
                            const Channels *boards, int32_t outputs[NETWORK_OUTPUTS]) {
    int focus = graph->focus;
    const Vertex *vertex = graph_vertex(graph, focus);
    Sums shared =
        add_product(sums_from(weights->move_bias), weights->move_from_focus, &boards[focus]);
    Channels whole = pool(boards);
    shared = add_product(shared, weights->move_from_whole, &whole);
    Channels best = {0};
    memset(outputs, 0, GRID_CELLS * sizeof *outputs);
    for (unsigned moves = graph->safe_moves; moves != 0; moves &= moves - 1) {
        int cell = grid_first(moves);
        const uint8_t *edge =
            weights->move_edges[cell == focus][vertex->edges[cell] / GRAPH_EDGE_STRIDE];
        Channels move = activate(add_product(shared, weights->move_from_target, &boards[cell]));
        UNROLLED for (int part = 0; part < PARTS; part++) {
            move.part[part] = subtract(move.part[part], load(edge, part));
            best.part[part] = larger(best.part[part], move.part[part]);
        }
        outputs[cell] = read_out(&move, weights->policy);
    }
    Sums sums = add_product(sums_from(weights->summary_bias), weights->summary_from_whole, &whole);
    Channels summary = activate(add_product(sums, weights->summary_from_moves, &best));
    UNROLLED for (int i = 0; i < 2; i++) {
        outputs[OUTPUT_VALUE + i] =
            weights->readout_bias[i] + read_out(&summary, weights->readouts[i]);
    }
}

VECTOR_TARGET static void run(const Weights *weights, const Graph *graph,
                              int32_t outputs[NETWORK_OUTPUTS]) {
    Signals signals;
    Channels boards[BOARD_COUNT];
    look_up_signals(&weights->fixed, graph, &signals);
    for (int layer = 0;;) {
        UNROLLED for (int part = 0; part < PARTS; part++) {
            pass_messages(weights->fixed.edges[layer], graph, &signals, part, boards);
        }
        if (++layer == weights->layers) {
            break;
        }
        make_signals(&weights->fixed, layer, boards, &signals);
    }
    run_head(&weights->fixed, graph, boards, outputs);
}
