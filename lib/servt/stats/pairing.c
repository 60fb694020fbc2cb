#include "servt/stats/pairing.h"

/* A waiting game is its hash, with X's half points plus one in the lowest bits. */
enum { POINTS_MASK = 3 };

uint64_t key_with_moves(uint64_t key, const Position *position, int length) {
    return key_with_bytes(key, position->moves, length * sizeof(Move));
}

static uint64_t key_with_players(uint64_t key, const ResultRow *row, Side first) {
    return key_with_name(key_with_name(key, row->names[first]), row->names[side_other(first)]);
}

uint64_t key_with_game(uint64_t key, const ResultRow *row) {
    key = key_with_number(key_with_players(key, row, SIDE_X), row->outcome);
    return key_with_moves(key, row->position, row->position->length);
}

static uint64_t pack(const ResultRow *row) {
    uint64_t half_points = (uint64_t)half_points_of_x(row->outcome);
    return (key_with_game(0, row) & ~(uint64_t)POINTS_MASK) | (half_points + 1);
}

/* Without pair numbers, many games can wait for the same kind of partner. So they form a stack:
 * its key holds the height, and keys derived from it hold the games. */
static bool push(KeyMap *waiting, uint64_t stack, uint64_t game) {
    uint64_t height = keymap_get(waiting, stack) + 1;
    return keymap_put(waiting, key_with_number(stack, height), game) &&
           keymap_put(waiting, stack, height);
}

/* Sets `game` to 0 if none waits. */
static bool pop(KeyMap *waiting, uint64_t stack, uint64_t *game) {
    uint64_t height = keymap_get(waiting, stack);
    *game = keymap_get(waiting, key_with_number(stack, height));
    keymap_remove(waiting, key_with_number(stack, height));
    keymap_remove(waiting, stack);
    return height <= 1 || keymap_put(waiting, stack, height - 1);
}

static bool complete(Pairing *pairing, uint64_t game, uint64_t partner, Pair *pair) {
    uint64_t either_order = key_with_number(game, 0) + key_with_number(partner, 0);
    *pair = (Pair){.complete = true,
                   .repeat = keymap_get(&pairing->seen, either_order) != 0,
                   .half_points = 2 + (int)(game & POINTS_MASK) - (int)(partner & POINTS_MASK)};
    pairing->pairs++;
    pairing->repeats += pair->repeat;
    return keymap_put(&pairing->seen, either_order, 1);
}

bool pairing_add(Pairing *pairing, const ResultRow *row, Pair *pair) {
    uint64_t place = key_with_name(key_with_number(0, (uint64_t)row->pair), row->match);
    place = key_with_moves(place, row->position, row->opening_length);
    *pair = (Pair){0};
    uint64_t partner;
    if (!pop(&pairing->waiting, key_with_players(place, row, SIDE_O), &partner)) {
        return false;
    }
    if (partner == 0) {
        return push(&pairing->waiting, key_with_players(place, row, SIDE_X), pack(row));
    }
    return complete(pairing, pack(row), partner, pair);
}

void pairing_free(Pairing *pairing) {
    keymap_free(&pairing->waiting);
    keymap_free(&pairing->seen);
}
