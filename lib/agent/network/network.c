#include "agent/network/network.h"

#include <stdatomic.h>

/* The cache keeps outputs in 16 bits, so they lose their lowest two. */
enum { CACHE_SCALE = 4, CACHE_WORDS = 3 };

typedef union {
    int16_t outputs[NETWORK_OUTPUTS];
    uint64_t words[CACHE_WORDS];
} CacheEntry;

/* Lockless, as search/slot.h explains. A guess proves nothing, so one hash is enough. */
typedef struct {
    _Atomic uint64_t key; /* xor the words */
    _Atomic uint64_t words[CACHE_WORDS];
} CacheSlot;

static CacheEntry compute(const Network *network, const Board *board) {
    int32_t outputs[NETWORK_OUTPUTS];
    if (network->shortcut == NULL || !network->shortcut(board, outputs)) {
        Graph graph = graph_of(board);
        network_run(network, &graph, outputs);
    }
    CacheEntry entry = {.words = {0}};
    for (int i = 0; i < NETWORK_OUTPUTS; i++) {
        int32_t scaled = outputs[i] / CACHE_SCALE;
        entry.outputs[i] = scaled < INT16_MIN ? INT16_MIN : scaled > INT16_MAX ? INT16_MAX : scaled;
    }
    return entry;
}

static CacheSlot *slot_for(const Network *network, uint64_t key) {
    uint64_t slots = network->cache.size / sizeof(CacheSlot);
    return (CacheSlot *)network->cache.start + ((key >> 32) * slots >> 32);
}

void network_prefetch(const Network *network, const Board *board, unsigned moves) {
    for (; moves != 0; moves &= moves - 1) {
        __builtin_prefetch(slot_for(network, board_key_after(board, grid_first(moves))));
    }
}

static CacheEntry recall(const Network *network, const Board *board) {
    uint64_t key = board_key(board);
    CacheSlot *slot = slot_for(network, key);
    CacheEntry entry;
    uint64_t found = atomic_load_explicit(&slot->key, memory_order_relaxed);
    for (int i = 0; i < CACHE_WORDS; i++) {
        entry.words[i] = atomic_load_explicit(&slot->words[i], memory_order_relaxed);
        found ^= entry.words[i];
    }
    if (found != key) {
        entry = compute(network, board);
        for (int i = 0; i < CACHE_WORDS; i++) {
            atomic_store_explicit(&slot->words[i], entry.words[i], memory_order_relaxed);
            key ^= entry.words[i];
        }
        atomic_store_explicit(&slot->key, key, memory_order_relaxed);
    }
    return entry;
}

void network_evaluate(const Network *network, const Board *board,
                      int32_t outputs[NETWORK_OUTPUTS]) {
    CacheEntry entry = network->cache.size > 0 ? recall(network, board) : compute(network, board);
    for (int i = 0; i < NETWORK_OUTPUTS; i++) {
        outputs[i] = entry.outputs[i] * CACHE_SCALE;
    }
}
