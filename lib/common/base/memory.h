/* Large tables. */
#ifndef COMMON_BASE_MEMORY_H
#define COMMON_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

enum { MEGABYTE = 1 << 20 };

typedef struct {
    void *start; /* zeroed, and aligned to a page */
    size_t size;
} Memory;

/* Takes `wanted` bytes, or where memory is short the largest half, quarter... that leaves room to
 * spare, but no less than `least`. Pages cost nothing until they are touched. */
bool memory_take(Memory *memory, size_t wanted, size_t least);

/* Accepts a zeroed Memory too. */
void memory_release(Memory *memory);

#endif
