#include "servt/stats/keymap.h"

#include "common/base/random.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

static size_t home_of(const KeyMap *map, uint64_t key) {
    return random_mix(key) & (map->capacity - 1);
}

static size_t next_of(const KeyMap *map, size_t at) {
    return (at + 1) & (map->capacity - 1);
}

/* The key's slot, or the free one where it belongs. */
static size_t find(const KeyMap *map, uint64_t key) {
    size_t at = home_of(map, key);
    while (map->slots[at].value != 0 && map->slots[at].key != key) {
        at = next_of(map, at);
    }
    return at;
}

static bool grow(KeyMap *map) {
    KeyMap larger = {.capacity = map->capacity == 0 ? FIRST_CAPACITY : 2 * map->capacity,
                     .count = map->count};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (larger.slots == NULL) {
        return false;
    }
    for (size_t at = 0; at < map->capacity; at++) {
        if (map->slots[at].value != 0) {
            larger.slots[find(&larger, map->slots[at].key)] = map->slots[at];
        }
    }
    free(map->slots);
    *map = larger;
    return true;
}

uint64_t keymap_get(const KeyMap *map, uint64_t key) {
    return map->count == 0 ? 0 : map->slots[find(map, key)].value;
}

bool keymap_put(KeyMap *map, uint64_t key, uint64_t value) {
    if (5 * map->count >= 4 * map->capacity && !grow(map)) {
        return false;
    }
    KeyMapSlot *slot = &map->slots[find(map, key)];
    map->count += slot->value == 0;
    *slot = (KeyMapSlot){key, value};
    return true;
}

void keymap_remove(KeyMap *map, uint64_t key) {
    if (keymap_get(map, key) == 0) {
        return;
    }
    size_t at = find(map, key);
    map->slots[at].value = 0;
    map->count--;
    /* The rest of the run may have been placed past the new gap. */
    for (at = next_of(map, at); map->slots[at].value != 0; at = next_of(map, at)) {
        KeyMapSlot moved = map->slots[at];
        map->slots[at].value = 0;
        map->slots[find(map, moved.key)] = moved;
    }
}

void keymap_free(KeyMap *map) {
    free(map->slots);
    *map = (KeyMap){0};
}

uint64_t key_with_number(uint64_t key, uint64_t number) {
    return random_mix(random_next(&(Random){key}) ^ number);
}

uint64_t key_with_text(uint64_t key, const char *text) {
    do {
        key = key_with_number(key, (unsigned char)*text);
    } while (*text++ != '\0');
    return key;
}

uint64_t key_with_bytes(uint64_t key, const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    uint64_t word = 0;
    for (key = key_with_number(key, size); size >= sizeof word;
         size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        key = key_with_number(key, word);
    }
    for (word = 0; size > 0; size--) {
        word = word << 8 | *next++;
    }
    return key_with_number(key, word);
}

uint64_t key_with_name(uint64_t key, const char *name) {
    return key_with_bytes(key, name, strlen(name));
}
