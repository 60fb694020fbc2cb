#include "agent/small_games/small_search.h"

#include "agent/board/slot.h"
#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIN = 30000,         /* less the turns that it takes */
    DECIDED = 20000,     /* beyond every evaluation */
    TO_THE_END = 255,    /* the depth of an entry that rests on no evaluation */
    HISTORY_SLOTS = 512, /* move codes beyond this share slots */
    HISTORY_LIMIT = 1 << 20
};

enum { DEFAULT_HASH_MB = 32 };

typedef enum { SMALL_LOWER = 1, SMALL_UPPER = 2 } SmallBound;

/* An entry of the transposition table. These games' hashes are one-to-one codes of their positions,
 * and are stored whole, so there are no hash collisions whichever bits choose the bucket. */
typedef struct {
    uint64_t hash;
    int16_t score;
    Move move; /* possibly of a mirror image, so only a hint */
    uint8_t depth;
    uint8_t bound; /* SmallBound bits, or 0 in an unused entry */
} SmallEntry;

struct SmallSearch {
    const Game *game;
    Memory table;
    int history[2][HISTORY_SLOTS];
    Meter *meter;
    int root_turns;
    uint64_t guesses; /* evaluations used, directly or through the table */
};

typedef struct {
    int length;
    Move moves[VERDICT_MAX_LINE];
} Line;

typedef struct {
    int depth, alpha, beta;
    Line *line; /* receives the best line; NULL off the principal variation */
} Window;

typedef struct {
    int count;
    Move moves[GAME_MAX_MOVES];
    int ranks[GAME_MAX_MOVES];
} MoveList;

static int search_node(SmallSearch *search, const GameState *state, Window window);

/* Entries come in pairs: the deeper search first, then the latest. */
static SmallEntry *pair_of(const Memory *table, uint64_t hash) {
    uint64_t pairs = table->size / (2 * sizeof(SmallEntry));
    return (SmallEntry *)table->start + 2 * slot_bucket_index(hash, pairs);
}

static const SmallEntry *small_table_find(const Memory *table, uint64_t hash) {
    const SmallEntry *pair = pair_of(table, hash);
    const SmallEntry *entry = pair[0].hash == hash ? &pair[0] : &pair[1];
    return entry->hash == hash && entry->bound != 0 ? entry : NULL;
}

static void small_table_store(const Memory *table, SmallEntry entry) {
    SmallEntry *pair = pair_of(table, entry.hash);
    if (pair[0].hash == entry.hash) {
        pair[0] = entry;
    } else if (entry.depth >= pair[0].depth) {
        pair[1] = pair[0];
        pair[0] = entry;
    } else {
        pair[1] = entry;
    }
}

static void line_join(Line *line, Move first, const Line *rest) {
    if (line != NULL) {
        line->length = rest->length < VERDICT_MAX_LINE ? rest->length + 1 : VERDICT_MAX_LINE;
        line->moves[0] = first;
        memcpy(line->moves + 1, rest->moves, (size_t)(line->length - 1) * sizeof(Move));
    }
}

/* The table counts a win's turns from the position, the search from the root. */
static int bring_nearer(int score, int turns) {
    return score > DECIDED ? score + turns : score < -DECIDED ? score - turns : score;
}

static int score_of_end(const SmallSearch *search, const GameState *end, Side side) {
    int win = WIN - (end->turns - search->root_turns);
    return end->outcome == OUTCOME_DRAW ? 0 : end->outcome == outcome_win_for(side) ? win : -win;
}

/* Whether the entry answers the window. A proven bound does so at any depth. */
static bool table_cuts(SmallSearch *search, const SmallEntry *entry, int score, Window window) {
    bool high = (entry->bound & SMALL_LOWER) != 0 && score >= window.beta;
    bool low = (entry->bound & SMALL_UPPER) != 0 && score <= window.alpha;
    if ((high && score > DECIDED) || (low && score < -DECIDED)) {
        return true;
    }
    bool cuts = (high || low) && entry->depth >= window.depth;
    search->guesses += cuts && entry->depth != TO_THE_END;
    return cuts;
}

/* Ranks the moves. One that wins at once is left alone in the list. */
static void list_moves(SmallSearch *search, const GameState *state, Move hint, MoveList *list) {
    list->count = search->game->legal_moves(state, list->moves);
    for (int i = 0; i < list->count; i++) {
        Move move = list->moves[i];
        GameState child = *state;
        search->game->play(&child, move);
        if (child.outcome == outcome_win_for(state->side)) {
            list->moves[0] = move;
            list->count = 1;
            return;
        }
        list->ranks[i] =
            move == hint ? HISTORY_LIMIT : search->history[state->side][move % HISTORY_SLOTS];
    }
}

static Move take_best_move(MoveList *list) {
    int best = 0;
    for (int i = 1; i < list->count; i++) {
        best = list->ranks[i] > list->ranks[best] ? i : best;
    }
    Move move = list->moves[best];
    if (--list->count > 0) {
        list->moves[best] = list->moves[list->count];
        list->ranks[best] = list->ranks[list->count];
    }
    return move;
}

static void reward(SmallSearch *search, Side side, Move move, int depth) {
    int *history = search->history[side];
    history[move % HISTORY_SLOTS] += depth * depth;
    if (history[move % HISTORY_SLOTS] >= HISTORY_LIMIT) {
        for (int i = 0; i < HISTORY_SLOTS; i++) {
            history[i] /= 2;
        }
    }
}

/* The window and the score are for the side that made the move. */
static int search_child(SmallSearch *search, const GameState *child, Side mover, Window window) {
    if (child->outcome != OUTCOME_NONE) {
        return score_of_end(search, child, mover);
    }
    if (child->side == mover) {
        return search_node(search, child, window);
    }
    return -search_node(search, child,
                        (Window){window.depth - 1, -window.beta, -window.alpha, window.line});
}

/* Principal variation search: after the first move, a null window tries to refute each other. */
static int search_moves(SmallSearch *search, const GameState *state, Window window, Move *best) {
    MoveList list;
    list_moves(search, state, *best, &list);
    int best_score = -WIN;
    while (list.count > 0 && best_score < window.beta && !search->meter->stopped) {
        Move move = take_best_move(&list);
        GameState child = *state;
        search->game->play(&child, move);
        Line rest;
        rest.length = 0;
        bool first_in_line = window.line != NULL && best_score == -WIN;
        Window null = {window.depth, window.alpha, window.alpha + 1, NULL};
        int score = first_in_line ? 0 : search_child(search, &child, state->side, null);
        if (first_in_line || (window.line != NULL && score > window.alpha)) {
            Window full = {window.depth, window.alpha, window.beta, &rest};
            score = search_child(search, &child, state->side, full);
        }
        if (score > best_score) {
            best_score = score;
            *best = move;
            line_join(window.line, move, &rest);
            window.alpha = score > window.alpha ? score : window.alpha;
        }
    }
    return best_score;
}

static int search_node(SmallSearch *search, const GameState *state, Window window) {
    if (!meter_count(search->meter) || window.depth == 0) {
        search->guesses++;
        return search->game->evaluate(state);
    }
    int turns = state->turns - search->root_turns;
    int quickest_win = WIN - turns - 1;
    if (window.alpha >= quickest_win || window.beta <= -quickest_win) {
        return window.alpha >= quickest_win ? quickest_win : -quickest_win;
    }
    uint64_t hash = search->game->canonical_hash(state);
    const SmallEntry *entry = small_table_find(&search->table, hash);
    if (entry != NULL && window.line == NULL &&
        table_cuts(search, entry, bring_nearer(entry->score, -turns), window)) {
        return bring_nearer(entry->score, -turns);
    }
    uint64_t guesses_before = search->guesses;
    Move best = entry != NULL ? entry->move : NO_MOVE;
    int score = search_moves(search, state, window, &best);
    if (search->meter->stopped) {
        return 0;
    }
    if (score > window.alpha) {
        reward(search, state->side, best, window.depth);
    }
    int depth = search->guesses == guesses_before ? TO_THE_END : window.depth;
    int bound = (score > window.alpha ? SMALL_LOWER : 0) | (score < window.beta ? SMALL_UPPER : 0);
    small_table_store(&search->table,
                      (SmallEntry){hash, bring_nearer(score, turns), best, depth, bound});
    return score;
}

static Verdict iterate(SmallSearch *search, const GameState *state, int depth, Meter *meter) {
    search->meter = meter;
    search->root_turns = state->turns;
    search->guesses = 0;
    Line line = {0};
    int score = search_node(search, state, (Window){depth, -WIN, WIN, &line});
    Verdict verdict = {.score = score, .depth = depth, .line_length = line.length};
    memcpy(verdict.line, line.moves, sizeof line.moves);
    if (abs(score) > DECIDED) {
        verdict.proven = score > 0 ? VALUE_WIN : VALUE_LOSS;
        verdict.turns_to_end = WIN - abs(score);
    } else if (search->guesses == 0) {
        verdict.proven = VALUE_DRAW;
    }
    return verdict;
}

/* The table can reveal an end beyond the depth, while a nearer one is still out of sight. */
static bool is_final(const Verdict *verdict, int depth) {
    return verdict->proven != VALUE_UNKNOWN && verdict->turns_to_end <= depth + 1;
}

Verdict small_search_deepen(SmallSearch *search, const GameState *state, int depth, Meter *meter) {
    Meter unlimited = meter_until(INFINITY);
    Verdict verdict = iterate(search, state, 1, &unlimited);
    meter->nodes += unlimited.nodes;
    depth = depth < SMALL_SEARCH_MAX_DEPTH ? depth : SMALL_SEARCH_MAX_DEPTH;
    for (int next = 2; next <= depth && !is_final(&verdict, next - 1); next++) {
        Verdict deeper = iterate(search, state, next, meter);
        if (meter->stopped) {
            break;
        }
        if (deeper.proven != VALUE_UNKNOWN || verdict.proven == VALUE_UNKNOWN) {
            verdict = deeper;
        }
    }
    verdict.nodes = meter->nodes;
    return verdict;
}

SmallSearch *small_search_create(const Game *game, int hash_mb, Error *error) {
    SmallSearch *search = calloc(1, sizeof *search);
    size_t bytes = (size_t)(hash_mb > 0 ? hash_mb : DEFAULT_HASH_MB) * MEGABYTE;
    if (search == NULL || !memory_take(&search->table, bytes, MEGABYTE)) {
        free(search);
        error_set(error, "out of memory");
        return NULL;
    }
    search->game = game;
    return search;
}

void small_search_clear(SmallSearch *search) {
    memory_clear(&search->table);
    memset(search->history, 0, sizeof search->history);
}

void small_search_destroy(SmallSearch *search) {
    memory_release(&search->table);
    free(search);
}
