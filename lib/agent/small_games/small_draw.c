#include "agent/small_games/small_draw.h"

#include "agent/search/verdict.h"

#include <stdlib.h>

enum { MOST_POSITIONS = 1 << 16, SLOTS = 2 * MOST_POSITIONS };

typedef struct {
    SmallSearch *search;
    const Game *game;
    Meter *meter;
    int count;
    GameState positions[MOST_POSITIONS];
    struct {
        uint64_t hash;
        bool used;
    } slots[SLOTS];
} DrawSet;

/* The position's slot, or the free one where it belongs. */
static size_t slot_of(const DrawSet *set, uint64_t hash) {
    size_t slot = hash % SLOTS;
    while (set->slots[slot].used && set->slots[slot].hash != hash) {
        slot = (slot + 1) % SLOTS;
    }
    return slot;
}

/* A position that the search cannot decide joins the set, and counts as a draw until its own turn
 * to be checked. VALUE_UNKNOWN only if the set is full. */
static Verdict classify(DrawSet *set, const GameState *state) {
    if (state->outcome != OUTCOME_NONE) {
        return verdict_of_end(state);
    }
    uint64_t hash = set->game->canonical_hash(state);
    size_t slot = slot_of(set, hash);
    if (!set->slots[slot].used) {
        Verdict verdict =
            small_search_deepen(set->search, state, SMALL_SEARCH_MAX_DEPTH, set->meter);
        if (verdict.proven != VALUE_UNKNOWN || set->count == MOST_POSITIONS) {
            return verdict;
        }
        set->slots[slot].used = true;
        set->slots[slot].hash = hash;
        set->positions[set->count++] = *state;
    }
    return (Verdict){.proven = VALUE_DRAW};
}

/* NO_MOVE if the position does not belong in the set. */
static Move find_drawing_move(DrawSet *set, const GameState *state) {
    Move moves[GAME_MAX_MOVES];
    int count = set->game->legal_moves(state, moves);
    Move drawing = NO_MOVE;
    for (int i = 0; i < count; i++) {
        GameState child = *state;
        set->game->play(&child, moves[i]);
        Verdict reply = classify(set, &child);
        Value value = verdict_on_move(state, moves[i], &child, &reply).proven;
        if (value == VALUE_WIN || value == VALUE_UNKNOWN || set->meter->stopped) {
            return NO_MOVE;
        }
        drawing = value == VALUE_DRAW ? moves[i] : drawing;
    }
    return drawing;
}

Move small_draw_prove(SmallSearch *search, const Game *game, const GameState *state, Meter *meter) {
    DrawSet *set = calloc(1, sizeof *set);
    if (set == NULL) {
        return NO_MOVE;
    }
    set->search = search;
    set->game = game;
    set->meter = meter;
    Move drawing = find_drawing_move(set, state);
    for (int i = 0; i < set->count && drawing != NO_MOVE; i++) {
        if (find_drawing_move(set, &set->positions[i]) == NO_MOVE) {
            drawing = NO_MOVE;
        }
    }
    free(set);
    return drawing;
}
