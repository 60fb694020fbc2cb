#include "agent/small_games/small_table.h"

enum { DEFAULT_MEGABYTES = 32 };

bool small_table_create(SmallTable *table, int megabytes) {
    size_t wanted = (size_t)(megabytes > 0 ? megabytes : DEFAULT_MEGABYTES) * MEGABYTE;
    return memory_take(&table->memory, wanted, MEGABYTE);
}

void small_table_destroy(SmallTable *table) {
    memory_release(&table->memory);
}

/* Entries come in pairs: the deeper search first, then the latest. */
static SmallEntry *pair_of(const SmallTable *table, uint64_t hash) {
    uint64_t pairs = table->memory.size / (2 * sizeof(SmallEntry));
    return (SmallEntry *)table->memory.start + 2 * ((hash >> 32) * pairs >> 32);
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
