/* Lockless hashing (Hyatt and Mann), for the tables of positions that threads share.
 *
 * A slot holds an entry of one word, and the position's `board_check` xor that entry. If two
 * threads write at once and the slot gets a word from each, it matches neither position. */
#ifndef AGENT_BOARD_SLOT_H
#define AGENT_BOARD_SLOT_H

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    _Atomic uint64_t check;
    _Atomic uint64_t data;
} HashSlot;

/* Maps the upper half of a key evenly to one of up to 2^32 buckets. */
static inline uint64_t slot_bucket_index(uint64_t key, uint64_t bucket_count) {
    return (key >> 32) * bucket_count >> 32;
}

/* Copies out the entry, and returns the check of the position that it is for. */
static inline uint64_t slot_read(HashSlot *slot, void *entry) {
    uint64_t data = atomic_load_explicit(&slot->data, memory_order_relaxed);
    memcpy(entry, &data, sizeof data);
    return atomic_load_explicit(&slot->check, memory_order_relaxed) ^ data;
}

static inline void slot_write(HashSlot *slot, uint64_t check, const void *entry) {
    uint64_t data = 0;
    memcpy(&data, entry, sizeof data);
    atomic_store_explicit(&slot->data, data, memory_order_relaxed);
    atomic_store_explicit(&slot->check, check ^ data, memory_order_relaxed);
}

#endif
