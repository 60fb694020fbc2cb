#include "agent/network/graph.h"

#include <pthread.h>

Vertex graph_vertices[2][PATTERN_COUNT];
uint8_t graph_places[BOARD_COUNT][BOARD_COUNT];

/* How near a side is to a line on one board. */
typedef enum {
    NO_LINE_OPEN,
    NO_THREAT_NEAR,
    CAN_THREATEN,
    CAN_FORK,
    THREAT,
    FORK, /* a threat that cannot be blocked */
    PROSPECT_COUNT
} Prospect;

/* Both sides' prospects as one number, with one more for a move that is never played. */
enum { NEVER_PLAYED = PROSPECT_COUNT * PROSPECT_COUNT, OUTCOME_COUNT, KIND_SLOTS = 4096 };

/* Kinds are numbered as they are first met. */
typedef struct {
    uint8_t prospects[2][PATTERN_COUNT];
    uint8_t edge_kinds[OUTCOME_COUNT][OUTCOME_COUNT];
    int edge_count;
    uint64_t vertex_hashes[KIND_SLOTS];
    uint16_t vertex_kinds[KIND_SLOTS];
    int vertex_count;
} Numbering;

static Prospect prospect_of(const Pattern *pattern, Side side) {
    Side other = side_other(side);
    if (pattern->threat[side]) {
        return pattern->blocking[other] != 0 ? THREAT : FORK;
    }
    for (unsigned cells = pattern->threatening[side]; cells != 0; cells &= cells - 1) {
        const Pattern *next = &patterns[pattern->next[side][grid_first(cells)]];
        if (!pattern->threat[other] && next->blocking[other] == 0) {
            return CAN_FORK;
        }
    }
    if (pattern->threatening[side] != 0) {
        return CAN_THREATEN;
    }
    return pattern->open_lines[side] != 0 ? NO_THREAT_NEAR : NO_LINE_OPEN;
}

static int number_vertex(Numbering *numbering, uint64_t hash) {
    unsigned slot = hash % KIND_SLOTS;
    while (numbering->vertex_hashes[slot] != 0 && numbering->vertex_hashes[slot] != hash) {
        slot = (slot + 1) % KIND_SLOTS;
    }
    if (numbering->vertex_hashes[slot] == 0) {
        numbering->vertex_hashes[slot] = hash;
        numbering->vertex_kinds[slot] = (uint16_t)numbering->vertex_count++;
    }
    return numbering->vertex_kinds[slot];
}

/* The patterns that follow this one have lower ids, so they are described already. The hash is a
 * sum over the cells, so that their order does not matter. */
static void describe(Numbering *numbering, int id, Side side) {
    const Pattern *pattern = &patterns[id];
    Vertex *vertex = &graph_vertices[side][id];
    int prospects =
        PROSPECT_COUNT * prospect_of(pattern, side) + prospect_of(pattern, side_other(side));
    numbering->prospects[side][id] = (uint8_t)prospects;
    uint64_t hash = 1 + prospects;
    unsigned cells = pattern->moves[SIDE_X] | pattern->moves[SIDE_O];
    for (; cells != 0; cells &= cells - 1) {
        int outcomes[2] = {NEVER_PLAYED, NEVER_PLAYED};
        uint64_t futures = 1;
        for (int turn = 0; turn < 2; turn++) {
            PatternId next = pattern->next[side ^ turn][grid_first(cells)];
            futures <<= 16;
            if (!pattern->threat[side ^ turn]) {
                outcomes[turn] = numbering->prospects[side][next];
                futures += 1 + graph_vertices[side][next].kind;
            }
        }
        uint8_t *kind = &numbering->edge_kinds[outcomes[0]][outcomes[1]];
        *kind = *kind != GRAPH_NO_EDGE ? *kind : (uint8_t)++numbering->edge_count;
        vertex->edges[grid_first(cells)] = *kind * GRAPH_EDGE_STRIDE;
        hash += random_mix(futures);
    }
    vertex->kind = (uint16_t)number_vertex(numbering, hash);
}

static void number_places(void) {
    int count = 0;
    memset(graph_places, GRAPH_PLACES, sizeof graph_places);
    for (int focus = 0; focus < BOARD_COUNT; focus++) {
        for (int board = 0; board < BOARD_COUNT; board++) {
            bool is_new = graph_places[focus][board] == GRAPH_PLACES;
            for (int symmetry = 0; symmetry < GRID_SYMMETRIES && is_new; symmetry++) {
                graph_places[GRID_IMAGE[symmetry][focus]][GRID_IMAGE[symmetry][board]] = count;
            }
            count += is_new;
        }
    }
}

static void describe_all(void) {
    static Numbering numbering;
    pattern_init();
    for (int id = 0; id < PATTERN_COUNT; id++) {
        describe(&numbering, id, SIDE_X);
        describe(&numbering, id, SIDE_O);
    }
    assert(numbering.vertex_count == GRAPH_VERTEX_KINDS);
    assert(numbering.edge_count + 1 == GRAPH_EDGE_KINDS);
    number_places();
}

void graph_init(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, describe_all);
}
