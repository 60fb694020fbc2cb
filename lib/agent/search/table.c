#include "agent/search/table.h"

_Static_assert(sizeof(TableEntry) == sizeof(uint64_t), "an entry is one word");

enum { LEAST_BYTES = MEGABYTE / 4 };

bool table_create(Table *table, size_t bytes) {
    *table = (Table){0};
    if (!memory_take(&table->memory, bytes, LEAST_BYTES)) {
        return false;
    }
    table->bucket_count = table->memory.size / sizeof(TableBucket);
    return true;
}

void table_destroy(Table *table) {
    memory_release(&table->memory);
}

void table_clear(Table *table) {
    memset(table->memory.start, 0, table->memory.size);
}
