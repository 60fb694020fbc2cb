#include "proof/small_table.h"

#include <stdlib.h>

enum { DEFAULT_MEGABYTES = 64, FEWEST_ENTRIES = 1024 };

bool small_table_create(SmallTable *table, int megabytes, Error *error) {
    uint64_t bytes = (uint64_t)(megabytes > 0 ? megabytes : DEFAULT_MEGABYTES) << 20;
    size_t count = FEWEST_ENTRIES;
    while (2 * count * sizeof(SmallEntry) <= bytes) {
        count *= 2;
    }
    for (; count >= FEWEST_ENTRIES; count /= 2) {
        *table = (SmallTable){calloc(count, sizeof(SmallEntry)), count - 1};
        if (table->entries != NULL) {
            return true;
        }
    }
    return error_set(error, "out of memory");
}

void small_table_destroy(SmallTable *table) {
    free(table->entries);
}

/* Entries come in pairs: the deeper search first, then the latest. */
static SmallEntry *pair_of(const SmallTable *table, uint64_t hash) {
    return &table->entries[hash & table->mask & ~(size_t)1];
}

const SmallEntry *small_table_find(const SmallTable *table, uint64_t hash) {
    const SmallEntry *pair = pair_of(table, hash);
    const SmallEntry *entry = pair[0].hash == hash ? &pair[0] : &pair[1];
    return entry->hash == hash && entry->bound != 0 ? entry : NULL;
}

void small_table_store(SmallTable *table, SmallEntry entry) {
    SmallEntry *pair = pair_of(table, entry.hash);
    if (pair[0].hash == entry.hash) {
        pair[0] = entry;
    } else if (entry.depth >= pair[0].depth) {
        pair[1] = pair[0];
        pair[0] = entry;
    } else {
        pair[1] = entry;
    }
}
