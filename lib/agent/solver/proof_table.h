/* The solver's table, shared by threads without locks.
 *
 * A position finds its bucket by one hash and is recognised there by a second, independent one of
 * 64 bits. A look-up compares four, so it finds a stranger with a chance of 2^-62. */
#ifndef AGENT_SOLVER_PROOF_TABLE_H
#define AGENT_SOLVER_PROOF_TABLE_H

#include "agent/board/board.h"
#include "common/base/memory.h"
#include "common/base/random.h"

#include <stdatomic.h>
#include <string.h>

enum { PROOF_BUCKET_SLOTS = 4, PROOF_MOST_WORK = (1 << 24) - 1 };

typedef struct {
    float cost;              /* of the rest of the proof: 0 when proven, INFINITY when refuted */
    unsigned work : 24;      /* nodes spent on it so far; the least is replaced first */
    unsigned move : 4;       /* the attacker's, when proven */
    unsigned generation : 4; /* set by the table */
} ProofEntry;

/* `check` is stored xor the data, so a torn slot matches nothing. */
typedef struct {
    _Atomic uint64_t check;
    _Atomic uint64_t data;
} ProofSlot;

typedef struct {
    Memory memory;
    uint64_t bucket_count;
    unsigned generation; /* advanced for each question; older entries make way */
} ProofTable;

typedef struct {
    ProofSlot *bucket;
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
    ProofSlot *bucket = (ProofSlot *)table->memory.start +
                        ((hash >> 32) * table->bucket_count >> 32) * PROOF_BUCKET_SLOTS;
    __builtin_prefetch(bucket);
    uint64_t eight[2];
    memcpy(eight, board->pattern, sizeof eight);
    uint64_t rest = board->pattern[8] | board->focus << 16 | board->side << 20 | (goal + 1) << 21;
    return (ProofKey){bucket, random_mix(random_mix(random_mix(rest) ^ eight[0]) ^ eight[1])};
}

/* Returns the check of the entry. */
static inline uint64_t proof_table_read_slot(ProofSlot *slot, ProofEntry *entry) {
    uint64_t data = atomic_load_explicit(&slot->data, memory_order_relaxed);
    memcpy(entry, &data, sizeof data);
    return atomic_load_explicit(&slot->check, memory_order_relaxed) ^ data;
}

static inline bool proof_table_probe(ProofKey key, ProofEntry *entry) {
    for (int slot = 0; slot < PROOF_BUCKET_SLOTS; slot++) {
        if (proof_table_read_slot(&key.bucket[slot], entry) == key.check) {
            return true;
        }
    }
    return false;
}

#endif
