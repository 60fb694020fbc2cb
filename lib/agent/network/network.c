#include "agent/network/network.h"

#include "agent/board/slot.h"

/* The cache keeps outputs in 16 bits, so they lose their lowest two. */
enum { CACHE_SCALE = 4, CACHE_WORDS = 3 };

typedef union {
    int16_t outputs[NETWORK_OUTPUTS];
    uint64_t words[CACHE_WORDS];
} CacheEntry;

/* Lockless, as board/slot.h explains. A guess proves nothing, so one hash is enough. */
typedef struct {
    _Atomic uint64_t key; /* xor the words */
    _Atomic uint64_t words[CACHE_WORDS];
} CacheSlot;

static void compute(const Network *network, const Board *board, CacheEntry *entry) {
    int32_t outputs[NETWORK_OUTPUTS];
    if (network->shortcut == NULL || !network->shortcut(board, outputs)) {
        Graph graph = graph_of(board);
        network_run(network, &graph, outputs);
    }
    entry->words[CACHE_WORDS - 1] = 0;
#pragma GCC unroll 11
    for (int i = 0; i < NETWORK_OUTPUTS; i++) {
        int32_t scaled = outputs[i] / CACHE_SCALE;
        entry->outputs[i] = scaled < INT16_MIN   ? INT16_MIN
                            : scaled > INT16_MAX ? INT16_MAX
                                                 : scaled;
    }
}

static CacheSlot *slot_for(const Network *network, uint64_t key) {
    return (CacheSlot *)network->cache.start +
           slot_bucket_index(key, network->cache.size / sizeof(CacheSlot));
}

void network_prefetch(const Network *network, const Board *board, unsigned moves) {
    for (; moves != 0; moves &= moves - 1) {
        __builtin_prefetch(slot_for(network, board_key_after(board, grid_first(moves))));
    }
}

static void recall(const Network *network, const Board *board, CacheEntry *entry) {
    uint64_t key = board_key(board);
    CacheSlot *slot = slot_for(network, key);
    uint64_t found = atomic_load_explicit(&slot->key, memory_order_relaxed);
#pragma GCC unroll 3
    for (int i = 0; i < CACHE_WORDS; i++) {
        entry->words[i] = atomic_load_explicit(&slot->words[i], memory_order_relaxed);
        found ^= entry->words[i];
    }
    if (found != key) {
        compute(network, board, entry);
        for (int i = 0; i < CACHE_WORDS; i++) {
            atomic_store_explicit(&slot->words[i], entry->words[i], memory_order_relaxed);
            key ^= entry->words[i];
        }
        atomic_store_explicit(&slot->key, key, memory_order_relaxed);
    }
}

void network_evaluate(const Network *network, const Board *board,
                      int32_t outputs[NETWORK_OUTPUTS]) {
    CacheEntry entry;
    if (network->cache.size > 0) {
        recall(network, board, &entry);
    } else {
        compute(network, board, &entry);
    }
#pragma GCC unroll 11
    for (int i = 0; i < NETWORK_OUTPUTS; i++) {
        outputs[i] = entry.outputs[i] * CACHE_SCALE;
    }
}
