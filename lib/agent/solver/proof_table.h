/* The solver's table, shared by threads without locks.
 *
 * A position finds its bucket by one hash and is recognised there by a second, independent one of
 * 64 bits. A look-up compares four, so the chance of a hash collision is 2^-62. */
#ifndef AGENT_SOLVER_PROOF_TABLE_H
#define AGENT_SOLVER_PROOF_TABLE_H

#include "agent/board/board.h"
#include "agent/board/slot.h"
#include "common/base/memory.h"

enum { PROOF_BUCKET_SLOTS = 4, PROOF_MOST_WORK = (1 << 24) - 1 };

typedef struct {
    float cost;              /* of the rest of the proof: 0 when proven, INFINITY when refuted */
    unsigned work : 24;      /* nodes spent on it so far; the least is replaced first */
    unsigned move : 4;       /* the attacker's, when proven */
    unsigned generation : 4; /* set by the table */
} ProofEntry;

typedef struct {
    Memory memory;
    uint64_t bucket_count;
    unsigned generation; /* advanced for each question; older entries make way */
} ProofTable;

typedef struct {
    HashSlot *bucket;
    uint64_t check;
} ProofKey;

/* Takes less where memory is short. */
bool proof_table_create(ProofTable *table, size_t bytes);
void proof_table_destroy(ProofTable *table);

/* Adds the entry's work to that of an earlier one. Never replaces a result with an estimate. */
void proof_table_store(ProofKey key, unsigned generation, ProofEntry entry);

/* Keeps different goals apart, and starts to fetch the bucket. */
static inline ProofKey proof_table_key(const ProofTable *table, const Board *board, unsigned goal) {
    uint64_t hash = board_key(board) + goal * 0x9e3779b97f4a7c15;
    HashSlot *bucket = (HashSlot *)table->memory.start +
                       slot_bucket_index(hash, table->bucket_count) * PROOF_BUCKET_SLOTS;
    __builtin_prefetch(bucket);
    return (ProofKey){bucket, board_check(board, goal)};
}

static inline bool proof_table_probe(ProofKey key, ProofEntry *entry) {
    for (int slot = 0; slot < PROOF_BUCKET_SLOTS; slot++) {
        if (slot_read(&key.bucket[slot], entry) == key.check) {
            return true;
        }
    }
    return false;
}

#endif
