/* Large blocks of memory. Here alone does anything shrink to fit a machine that is short of it. */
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

/* Whether later blocks ask for huge pages, as they do at first. Those speed up a long search, but
 * the first touch of each clears 2 MB, and a search touches them all before it next reads the
 * clock. Call it before starting any thread. */
void memory_use_huge_pages(bool wanted);

/* Both accept a zeroed Memory too. */
void memory_clear(const Memory *memory);
void memory_release(Memory *memory);

#endif
