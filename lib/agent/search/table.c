#include "agent/search/table.h"

_Static_assert(sizeof(TableEntry) == sizeof(uint64_t), "an entry is one word");

enum { LEAST_BYTES = MEGABYTE / 4 };

bool table_create(TranspositionTable *table, size_t bytes) {
    *table = (TranspositionTable){0};
    if (!memory_take(&table->memory, bytes, LEAST_BYTES)) {
        return false;
    }
    table->bucket_count = table->memory.size / (TABLE_BUCKET_SLOTS * sizeof(HashSlot));
    return true;
}

void table_destroy(TranspositionTable *table) {
    memory_release(&table->memory);
}

void table_clear(TranspositionTable *table) {
    memory_clear(&table->memory);
    table->generation = 0;
}
