/* The transposition table, shared by threads without locks.
 *
 * A slot holds its data and the whole key xor that data, so a torn slot matches no key. */
#ifndef AGENT_SEARCH_TABLE_H
#define AGENT_SEARCH_TABLE_H

#include "common/base/memory.h"

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

typedef enum { BOUND_LOWER = 1, BOUND_UPPER = 2, BOUND_EXACT = 3 } Bound;

typedef struct {
    int16_t score;
    int16_t depth;
    uint8_t move;
    uint8_t bound;
    uint16_t generation; /* set by the table */
} TableEntry;

typedef struct {
    _Atomic uint64_t check;
    _Atomic uint64_t data;
} TableSlot;

/* The first slot keeps the deepest entry of the current search, the second the newest. */
typedef struct {
    TableSlot slots[2];
} TableBucket;

typedef struct {
    Memory memory;
    uint64_t bucket_count;
    uint16_t generation; /* advanced for each search */
} Table;

/* Takes less where memory is short. */
bool table_create(Table *table, size_t bytes);
void table_destroy(Table *table);
void table_clear(Table *table);

static inline TableBucket *table_bucket(const Table *table, uint64_t key) {
    return (TableBucket *)table->memory.start + ((key >> 32) * table->bucket_count >> 32);
}

/* Returns the key of the entry. */
static inline uint64_t table_read_slot(TableSlot *slot, TableEntry *entry) {
    uint64_t data = atomic_load_explicit(&slot->data, memory_order_relaxed);
    memcpy(entry, &data, sizeof data);
    return atomic_load_explicit(&slot->check, memory_order_relaxed) ^ data;
}

static inline bool table_probe(const Table *table, uint64_t key, TableEntry *entry) {
    TableSlot *slots = table_bucket(table, key)->slots;
    return table_read_slot(&slots[0], entry) == key || table_read_slot(&slots[1], entry) == key;
}

static inline void table_store(Table *table, uint64_t key, TableEntry entry) {
    TableSlot *slot = table_bucket(table, key)->slots;
    TableEntry deepest;
    bool same = table_read_slot(slot, &deepest) == key;
    slot += !same && deepest.generation == table->generation && deepest.depth > entry.depth;
    entry.generation = table->generation;
    uint64_t data = 0;
    memcpy(&data, &entry, sizeof data);
    atomic_store_explicit(&slot->data, data, memory_order_relaxed);
    atomic_store_explicit(&slot->check, key ^ data, memory_order_relaxed);
}

#endif
