#include "agent/network/graph.h"

#include <pthread.h>

GraphKinds graph_kinds[2];
uint8_t graph_places[BOARD_COUNT][BOARD_COUNT];
uint16_t graph_safe_options[2 << GRID_CELLS], graph_threatening_options[1 << GRID_CELLS];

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

/* Numbers hashes as they are first met. */
typedef struct {
    uint64_t hashes[KIND_SLOTS];
    uint16_t kinds[KIND_SLOTS];
    int count;
} Register;

typedef struct {
    uint8_t prospects[2][PATTERN_COUNT];
    uint8_t edge_kinds[OUTCOME_COUNT][OUTCOME_COUNT];
    int edge_count;
    Register vertices, moves;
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

static uint16_t kind_of(Register *known, uint64_t hash) {
    unsigned slot = hash % KIND_SLOTS;
    while (known->hashes[slot] != 0 && known->hashes[slot] != hash) {
        slot = (slot + 1) % KIND_SLOTS;
    }
    if (known->hashes[slot] == 0) {
        known->hashes[slot] = hash;
        known->kinds[slot] = (uint16_t)known->count++;
    }
    return known->kinds[slot];
}

/* Sets the kind of the cell's edge, and returns a hash of the vertices that a move there makes. */
static uint64_t describe_edge(Numbering *numbering, int id, Side side, int cell) {
    const Pattern *pattern = &patterns[id];
    Vertex *vertices = graph_kinds[side].vertices;
    int outcomes[2] = {NEVER_PLAYED, NEVER_PLAYED};
    uint64_t futures = 1;
    for (int turn = 0; turn < 2; turn++) {
        PatternId next = pattern->next[side ^ turn][cell];
        futures <<= 16;
        if (!pattern->threat[side ^ turn]) {
            outcomes[turn] = numbering->prospects[side][next];
            futures += 1 + vertices[next].kind;
        }
    }
    uint8_t *kind = &numbering->edge_kinds[outcomes[0]][outcomes[1]];
    *kind = *kind != GRAPH_NO_EDGE ? *kind : (uint8_t)++numbering->edge_count;
    vertices[id].edges[cell] = *kind * GRAPH_STRIDE;
    return random_mix(futures);
}

/* The patterns that follow this one have lower ids, so they are described already. The hash is a
 * sum over the cells, so that their order does not matter. */
static void describe(Numbering *numbering, int id, Side side) {
    const Pattern *pattern = &patterns[id];
    Vertex *vertex = &graph_kinds[side].vertices[id];
    vertex->moves = both_sides(pattern->moves[side], pattern->moves[side ^ 1]);
    vertex->threatening = both_sides(pattern->threatening[side], pattern->threatening[side ^ 1]);
    vertex->blocking = both_sides(pattern->blocking[side], pattern->blocking[side ^ 1]);
    int prospects =
        PROSPECT_COUNT * prospect_of(pattern, side) + prospect_of(pattern, side_other(side));
    numbering->prospects[side][id] = (uint8_t)prospects;
    uint64_t hash = 1 + prospects, futures[GRID_CELLS] = {0};
    unsigned cells = pattern->moves[SIDE_X] | pattern->moves[SIDE_O];
    for (; cells != 0; cells &= cells - 1) {
        hash += futures[grid_first(cells)] = describe_edge(numbering, id, side, grid_first(cells));
    }
    vertex->kind = kind_of(&numbering->vertices, hash);
    for (cells = pattern->moves[side]; cells != 0; cells &= cells - 1) {
        graph_kinds[side].move_kinds[id][grid_first(cells)] =
            kind_of(&numbering->moves, futures[grid_first(cells)] + vertex->kind);
    }
}

static void number_options(void) {
    for (unsigned moves = 0; moves <= GRID_FULL; moves++) {
        int count = grid_count(moves);
        int threatening = count < GRAPH_MOST_THREATENING ? count : GRAPH_MOST_THREATENING;
        int safe = count < GRAPH_MOST_SAFE ? count : GRAPH_MOST_SAFE;
        graph_threatening_options[moves] = 2 * threatening * GRAPH_STRIDE;
        graph_safe_options[moves] = 2 * (GRAPH_MOST_THREATENING + 1) * safe * GRAPH_STRIDE;
        graph_safe_options[moves | 1U << GRID_CELLS] = graph_safe_options[moves] + GRAPH_STRIDE;
    }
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
            count += 2 * is_new;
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
    assert(numbering.vertices.count == GRAPH_VERTEX_KINDS);
    assert(numbering.moves.count == GRAPH_MOVE_KINDS);
    assert(numbering.edge_count + 1 == GRAPH_EDGE_KINDS);
    number_options();
    number_places();
}

void graph_init(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, describe_all);
}
