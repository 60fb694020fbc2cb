/* A growing map between 64-bit numbers. A zeroed KeyMap is empty. */
#ifndef SERVT_STATS_KEYMAP_H
#define SERVT_STATS_KEYMAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    uint64_t value; /* 0 in a free slot */
} KeyMapSlot;

typedef struct {
    KeyMapSlot *slots;
    size_t capacity; /* 0 or a power of two */
    size_t count;
} KeyMap;

/* The key's value, or 0 if it has none. */
uint64_t keymap_get(const KeyMap *map, uint64_t key);

/* The value must not be 0. False when memory runs out. */
bool keymap_put(KeyMap *map, uint64_t key, uint64_t value);

void keymap_remove(KeyMap *map, uint64_t key);
void keymap_free(KeyMap *map);

/* Fold one more part into a key. Two different sequences of parts give the same key about once
 * in 2^64, which the report accepts. */
uint64_t key_with_number(uint64_t key, uint64_t number);
uint64_t key_with_text(uint64_t key, const char *text);

/* These are several times as fast, but their keys differ from one kind of machine to another. */
uint64_t key_with_bytes(uint64_t key, const void *bytes, size_t size);
uint64_t key_with_name(uint64_t key, const char *name);

#endif
