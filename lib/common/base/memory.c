#include "common/base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Address space left for stacks and smaller tables under `ulimit -v`. */
enum { SPARE_BYTES = 4 * MEGABYTE };

/* The number after `label` in a text file, or SIZE_MAX. */
static size_t read_number(const char *path, const char *label, size_t unit) {
    size_t number = SIZE_MAX;
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return number;
    }
    char line[128];
    while (number == SIZE_MAX && fgets(line, sizeof line, file) != NULL) {
        if (strncmp(line, label, strlen(label)) == 0) {
            char *end = NULL;
            size_t value = strtoull(line + strlen(label), &end, 10);
            number = end == line + strlen(label) ? SIZE_MAX : value * unit;
        }
    }
    fclose(file);
    return number;
}

/* Linux grants more than it has and kills the process that uses it, so ask first. */
static size_t bytes_available(void) {
    size_t machine = read_number("/proc/meminfo", "MemAvailable:", 1024);
    size_t container = read_number("/sys/fs/cgroup/memory.max", "", 1) / 2;
    return machine < container ? machine : container;
}

static bool map(Memory *memory, size_t size, size_t spare) {
    char *start =
        mmap(NULL, size + spare, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        return false;
    }
    if (spare > 0) {
        munmap(start + size, spare);
    }
#ifdef MADV_HUGEPAGE
    madvise(start, size, MADV_HUGEPAGE);
#endif
    *memory = (Memory){start, size};
    return true;
}

bool memory_take(Memory *memory, size_t wanted, size_t least) {
    size_t available = wanted > least ? bytes_available() : SIZE_MAX;
    for (size_t size = wanted; size > least; size = size / 2 / MEGABYTE * MEGABYTE) {
        if (size <= available / 4 * 3 && map(memory, size, SPARE_BYTES)) {
            return true;
        }
    }
    return map(memory, least, 0);
}

void memory_release(Memory *memory) {
    if (memory->start != NULL) {
        munmap(memory->start, memory->size);
    }
    *memory = (Memory){0};
}
