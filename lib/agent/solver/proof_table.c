#include "agent/solver/proof_table.h"

#include <limits.h>
#include <math.h>

_Static_assert(sizeof(ProofEntry) == sizeof(uint64_t), "an entry is one word");

enum { LEAST_BYTES = MEGABYTE, GENERATIONS = 16 };

bool proof_table_create(ProofTable *table, size_t bytes) {
    *table = (ProofTable){0};
    if (!memory_take(&table->memory, bytes, LEAST_BYTES)) {
        return false;
    }
    table->bucket_count = table->memory.size / (PROOF_BUCKET_SLOTS * sizeof(HashSlot));
    return true;
}

void proof_table_destroy(ProofTable *table) {
    memory_release(&table->memory);
}

void proof_table_store(ProofKey key, unsigned generation, ProofEntry entry) {
    HashSlot *victim = key.bucket;
    unsigned least_worth = UINT_MAX;
    for (HashSlot *slot = key.bucket; slot < key.bucket + PROOF_BUCKET_SLOTS; slot++) {
        ProofEntry old;
        if (slot_read(slot, &old) == key.check) {
            if (old.cost == 0 || old.cost == INFINITY) {
                return;
            }
            unsigned work = entry.work + old.work;
            entry.work = work < PROOF_MOST_WORK ? work : PROOF_MOST_WORK;
            victim = slot;
            break;
        }
        unsigned worth = old.work >> (generation - old.generation) % GENERATIONS;
        victim = worth < least_worth ? slot : victim;
        least_worth = worth < least_worth ? worth : least_worth;
    }
    entry.generation = generation % GENERATIONS;
    slot_write(victim, key.check, &entry);
}
