/* The body of every kernel. The file that includes it first includes kernel_types.h, and defines:
 *
 *     Bytes add(Bytes, Bytes), subtract(Bytes, Bytes)  which saturate
 *     Bytes larger(Bytes, Bytes)
 *     Bytes narrow(Shorts low, Shorts high)            each clipped to a byte
 *     void add_products(Sums *, const FixedMatrix *const *, int count, const Channels *)
 *                                                      of the same channels with each matrix
 *     int32_t read_out(const Channels *, const int8_t *weights)  their dot product */

/* Each board's signals, as FixedSignals. */
typedef struct {
    Channels kept[BOARD_COUNT], sent[BOARD_COUNT];
} Signals;

VECTOR_INLINE Sums sums_from(const int16_t bias[NETWORK_CHANNELS]) {
    Sums sums;
    UNROLLED for (int part = 0; part < SUM_PARTS; part++) {
        sums.part[part] = (Words)load(bias, part);
    }
    return sums;
}

VECTOR_INLINE Sums add_product(Sums sums, const FixedMatrix *matrix, const Channels *inputs) {
    add_products(&sums, &matrix, 1, inputs);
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

VECTOR_INLINE const void *at_offset(const void *table, size_t bytes) {
    return (const uint8_t *)table + bytes;
}

VECTOR_INLINE void look_up_signals(const FixedParameters *weights, const Graph *graph,
                                   Vertex *restrict vertices, Signals *restrict signals) {
    for (int board = 0; board < BOARD_COUNT; board++) {
        vertices[board] = *graph_vertex(graph, board);
        const FixedSignals *vertex = &weights->vertices[vertices[board].kind];
        unsigned options[2];
        graph_options(graph, board, options);
        const FixedSignals *terms[] = {&weights->places[graph_place(graph, board)],
                                       at_offset(weights->options[0], options[0]),
                                       at_offset(weights->options[1], options[1])};
        UNROLLED for (int part = 0; part < PARTS; part++) {
            Bytes kept = load(vertex->kept, part), sent = load(vertex->sent, part);
            UNROLLED for (int i = 0; i < 3; i++) {
                kept = subtract(kept, load(terms[i]->kept, part));
                sent = subtract(sent, load(terms[i]->sent, part));
            }
            signals->kept[board].part[part] = kept;
            signals->sent[board].part[part] = sent;
        }
    }
}

/* For a layer after the first. */
VECTOR_INLINE void make_signals(const FixedParameters *weights, int layer, const Channels *boards,
                                Signals *signals) {
    int i = layer - 1;
    const FixedMatrix *matrices[] = {&weights->keep[i], &weights->send[i]};
    for (int board = 0; board < BOARD_COUNT; board++) {
        Sums sums[] = {sums_from(weights->keep_bias[i]), sums_from(weights->send_bias[i])};
        add_products(sums, matrices, 2, &boards[board]);
        signals->kept[board] = activate(sums[0]);
        signals->sent[board] = activate(sums[1]);
    }
}

/* What `board` hears of a signal from `other`. */
VECTOR_INLINE Bytes message(const FixedEdges edges, const Vertex *vertices, int board, int other,
                            Bytes signal, int part) {
    const FixedEdge *out = at_offset(edges[board == other], vertices[board].edges[other]);
    const FixedEdge *in = at_offset(edges[board == other], vertices[other].edges[board]);
    return subtract(subtract(signal, load(out->outward, part)), load(in->inward, part));
}

VECTOR_INLINE void pass_messages(const FixedEdges edges, const Vertex *vertices,
                                 const Signals *signals, int part, Channels *boards) {
    static const uint8_t IS_SUMMED[NETWORK_CHANNELS] = {255, 255, 255, 255, 255, 255, 255, 255,
                                                        255, 255, 255, 255, 255, 255, 255, 255};
    _Static_assert(NETWORK_SUMMED_CHANNELS == 16, "as in IS_SUMMED");
    Bytes is_summed = load(IS_SUMMED, part), sent[BOARD_COUNT];
    UNROLLED for (int board = 0; board < BOARD_COUNT; board++) {
        sent[board] = signals->sent[board].part[part];
    }
    UNROLLED for (int board = 0; board < BOARD_COUNT; board++) {
        Bytes sum = {0}, most = {0};
        /* Has the edges loaded afresh for each board, as they do not fit the registers. */
        __asm__("" : : "r"(vertices) : "memory");
        UNROLLED for (int other = 0; other < BOARD_COUNT; other++) {
            Bytes heard = message(edges, vertices, board, other, sent[other], part);
            sum = other == 0 ? heard : add(sum, heard);
            most = other == 0 ? heard : larger(most, heard);
        }
        Bytes all = add(signals->kept[board].part[part], (sum & is_summed) | (most & ~is_summed));
        boards[board].part[part] = subtract(all, (Bytes){0} + CHANNEL_ONE);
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
                            const Vertex *vertices, const Channels *boards,
                            int32_t outputs[NETWORK_OUTPUTS]) {
    int focus = graph->focus;
    Channels whole = pool(boards);
    enum { MOVES, SUMMARY };
    Sums sums[] = {
        add_product(sums_from(weights->move_bias), &weights->move_from_focus, &boards[focus]),
        sums_from(weights->summary_bias)};
    const FixedMatrix *from_whole[] = {&weights->move_from_whole, &weights->summary_from_whole};
    add_products(sums, from_whole, 2, &whole);
    Channels best = {0};
    memset(outputs, 0, GRID_CELLS * sizeof *outputs);
    for (unsigned moves = graph->safe_moves; moves != 0; moves &= moves - 1) {
        int cell = grid_first(moves);
        const uint8_t *kind = weights->move_kinds[graph_move_kind(graph, cell)];
        Channels move =
            activate(add_product(sums[MOVES], &weights->move_from_target, &boards[cell]));
        UNROLLED for (int part = 0; part < PARTS; part++) {
            Bytes signal = subtract(move.part[part], load(kind, part));
            move.part[part] = message(weights->move_edges, vertices, focus, cell, signal, part);
            best.part[part] = larger(best.part[part], move.part[part]);
        }
        outputs[cell] = read_out(&move, weights->policy);
    }
    Channels summary = activate(add_product(sums[SUMMARY], &weights->summary_from_moves, &best));
    UNROLLED for (int i = 0; i < 2; i++) {
        outputs[OUTPUT_VALUE + i] =
            weights->readout_bias[i] + read_out(&summary, weights->readouts[i]);
    }
}

VECTOR_TARGET static void run(const Weights *weights, const Graph *graph,
                              int32_t outputs[NETWORK_OUTPUTS]) {
    Signals signals;
    Channels boards[BOARD_COUNT];
    Vertex vertices[BOARD_COUNT]; /* copied, so that one register reaches all their edges */
    look_up_signals(&weights->fixed, graph, vertices, &signals);
    for (int layer = 0;;) {
        UNROLLED for (int part = 0; part < PARTS; part++) {
            pass_messages(weights->fixed.edges[layer], vertices, &signals, part, boards);
        }
        if (++layer == weights->layers) {
            break;
        }
        make_signals(&weights->fixed, layer, boards, &signals);
    }
    run_head(&weights->fixed, graph, vertices, boards, outputs);
}
