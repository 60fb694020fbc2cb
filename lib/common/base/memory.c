#include "common/base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void memory_clear(const Memory *memory) {
    if (memory->start != NULL) {
        memset(memory->start, 0, memory->size);
    }
}

#ifdef __EMSCRIPTEN__
/* WebAssembly has one heap, whose limit is fixed by the build, and no pages to map. */
enum { ALIGNMENT = 4096 };

bool memory_take(Memory *memory, size_t wanted, size_t least) {
    (void)least;
    void *start = NULL;
    if (posix_memalign(&start, ALIGNMENT, wanted) != 0) {
        return false;
    }
    *memory = (Memory){memset(start, 0, wanted), wanted};
    return true;
}

void memory_release(Memory *memory) {
    free(memory->start);
    *memory = (Memory){0};
}
#else
/* Under `ulimit -v`, a block must leave room for those that are taken after it: enough for the
 * least of each and the stacks, and as much again as it takes itself, up to a limit. */
enum { LEAST_SPARE_BYTES = 12 * MEGABYTE, MOST_MATCHED_BYTES = 64 * MEGABYTE };

static bool huge_pages = true;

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

static size_t whole_pages(size_t bytes) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return (bytes + page - 1) / page * page;
}

/* Maps the spare room too, only to learn that it is there. */
static bool map(Memory *memory, size_t size, size_t spare) {
    size_t kept = whole_pages(size);
    char *start =
        mmap(NULL, kept + spare, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        return false;
    }
    if (spare > 0) {
        munmap(start + kept, spare);
    }
#ifdef MADV_HUGEPAGE
    madvise(start, kept, huge_pages ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#endif
    *memory = (Memory){start, size};
    return true;
}

void memory_use_huge_pages(bool wanted) {
    huge_pages = wanted;
}

bool memory_take(Memory *memory, size_t wanted, size_t least) {
    size_t available = wanted > least ? bytes_available() : SIZE_MAX;
    for (size_t size = wanted; size > least; size /= 2) {
        size_t spare = LEAST_SPARE_BYTES + (size < MOST_MATCHED_BYTES ? size : MOST_MATCHED_BYTES);
        if (size <= available / 4 * 3 && map(memory, size, spare)) {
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
#endif
