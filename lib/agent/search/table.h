/* Alpha-beta's transposition table, shared by threads without locks.
 *
 * A position finds its bucket by one hash and is recognised there by a second, independent one of
 * 64 bits. A look-up compares two slots, so the chance of a hash collision is 2^-63. */
#ifndef AGENT_SEARCH_TABLE_H
#define AGENT_SEARCH_TABLE_H

#include "agent/board/board.h"
#include "agent/board/slot.h"
#include "common/base/memory.h"

/* The first slot keeps the deepest entry of the current search, the second the newest. */
enum { TABLE_BUCKET_SLOTS = 2 };

typedef enum { BOUND_LOWER = 1, BOUND_UPPER = 2, BOUND_EXACT = 3 } Bound;

typedef struct {
    int16_t score;
    int16_t depth;
    uint8_t move;
    uint8_t bound;
    uint16_t generation; /* set by the table */
} TableEntry;

typedef struct {
    Memory memory;
    uint64_t bucket_count;
    uint16_t generation; /* advanced for each search */
} TranspositionTable;

typedef struct {
    HashSlot *bucket;
    uint64_t check;
} TableKey;

/* Takes less where memory is short. */
bool table_create(TranspositionTable *table, size_t bytes);
void table_destroy(TranspositionTable *table);
void table_clear(TranspositionTable *table);

/* Also starts to fetch the bucket. */
static inline TableKey table_key(const TranspositionTable *table, const Board *board) {
    HashSlot *bucket =
        (HashSlot *)table->memory.start +
        slot_bucket_index(board_key(board), table->bucket_count) * TABLE_BUCKET_SLOTS;
    __builtin_prefetch(bucket);
    return (TableKey){bucket, board_check(board, 0)};
}

static inline bool table_probe(TableKey key, TableEntry *entry) {
    return slot_read(&key.bucket[0], entry) == key.check ||
           slot_read(&key.bucket[1], entry) == key.check;
}

static inline void table_store(const TranspositionTable *table, TableKey key, TableEntry entry) {
    TableEntry deepest;
    bool same = slot_read(&key.bucket[0], &deepest) == key.check;
    bool keep = !same && deepest.generation == table->generation && deepest.depth > entry.depth;
    entry.generation = table->generation;
    slot_write(&key.bucket[keep], key.check, &entry);
}

#endif
