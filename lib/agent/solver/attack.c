#include "agent/solver/attack.h"

#include "agent/solver/forcing.h"

#include <math.h>

/* The attacker stays with a move until it costs this many times the next, and this much more. */
static const float SWITCH_MARGIN = 1.15F;
static const float SWITCH_SLACK = 12;
/* Threads meet at positions of this cost. There they stay longer with a move, so that they agree on
 * one, and a reply that another is at counts for less. */
static const float SHARED_COST = 1000;
static const float SHARED_SWITCH_MARGIN = 2;
static const float CROWDING = 3;
enum { NODES_BETWEEN_LOOKS = 256 };
/* Below a move this cheap, work goes to the thread's small table: a miss in the large one would
 * cost more than a hit saves. */
static const float SMALL_COST = 60;
static const float PROVEN = 0;
static const float REFUTED = INFINITY;

/* A position with the attacker to move. */
typedef struct {
    Board board;
    const ProofTable *table;
    ProofKey key;
    float cost;
    int move;     /* the cheapest */
    bool guessed; /* whether `guess` is set */
    bool visited; /* the table may know of its moves */
    Guess guess;
} Choice;

static unsigned goal_code(const Attacker *attacker) {
    return 2 * attacker->goal.attacker + attacker->goal.draw_suffices;
}

static bool is_settled(float cost) {
    return cost == PROVEN || cost == REFUTED;
}

static bool is_settled_in_table(ProofKey key) {
    ProofEntry entry;
    return proof_table_probe(key, &entry) && is_settled(entry.cost);
}

/* Now and then it looks whether another thread has settled a position on the way here. Then this
 * one unwinds to above that position. */
static bool must_return(Attacker *attacker) {
    if (attacker->meter.nodes >= attacker->next_look) {
        attacker->next_look = attacker->meter.nodes + NODES_BETWEEN_LOOKS;
        for (int level = attacker->shared_count - 1; level >= 0; level--) {
            attacker->futile_level =
                is_settled_in_table(attacker->shared[level]) ? level + 1 : attacker->futile_level;
        }
    }
    return attacker->meter.stopped || attacker->futile_level != 0;
}

static float cost_without_safe_move(const Attacker *attacker, const Board *board) {
    bool reached = board_legal_moves(board) == 0 ? attacker->goal.draw_suffices
                                                 : board->side != attacker->goal.attacker;
    return reached ? PROVEN : REFUTED;
}

static void remember(Attacker *attacker, ProofKey key, float cost, int move, uint64_t since) {
    uint64_t work = attacker->meter.nodes - since + 1;
    proof_table_store(key, attacker->table->generation,
                      (ProofEntry){cost, work < PROOF_MOST_WORK ? work : PROOF_MOST_WORK, move, 0});
}

static void guess(Attacker *attacker, Choice *choice) {
    meter_count(&attacker->meter);
    guide_guess(attacker->network, &choice->board, &choice->guess);
    choice->guessed = true;
}

/* Sets the cost, as far as it shows without the table. Returns whether that settles it. */
static bool settle_at_sight(Attacker *attacker, Choice *choice) {
    unsigned safe = board_safe_moves(&choice->board);
    if (safe == 0) {
        choice->cost = cost_without_safe_move(attacker, &choice->board);
        return true;
    }
    choice->move = forcing_win(&choice->board, safe);
    choice->cost = choice->move == GRID_CELLS ? 1 : PROVEN;
    if (choice->cost != PROVEN) {
        choice->key = proof_table_key(choice->table, &choice->board, goal_code(attacker));
    }
    return choice->cost == PROVEN;
}

static void look_up(Attacker *attacker, Choice *choice) {
    ProofEntry entry;
    choice->guessed = false;
    choice->visited = proof_table_probe(choice->key, &entry);
    if (choice->visited) {
        choice->cost = entry.cost;
        choice->move = entry.move;
    } else {
        guess(attacker, choice);
        choice->cost = choice->guess.cost;
    }
}

/* Whether the position is large enough for threads to meet at it. */
static bool is_shared(const Attacker *attacker, const Choice *choice) {
    return attacker->busy != NULL && choice->cost >= SHARED_COST;
}

static void look_up_moves(const Attacker *attacker, const Choice *choice, unsigned safe,
                          float *costs) {
    for (; safe != 0; safe &= safe - 1) {
        Board child;
        ProofEntry entry;
        board_play(&child, &choice->board, grid_first(safe));
        if (proof_table_probe(proof_table_key(choice->table, &child, goal_code(attacker)),
                              &entry)) {
            costs[grid_first(safe)] = entry.cost;
        }
    }
}

/* Each move's cost: what the table knows of it, or else the guess. */
static void price_moves(Attacker *attacker, Choice *choice, unsigned safe, float *costs) {
    if (!choice->guessed) {
        guess(attacker, choice);
    }
    guide_price_moves(&choice->guess, safe, costs);
    if (choice->visited || is_shared(attacker, choice)) {
        look_up_moves(attacker, choice, safe, costs);
    }
}

/* Sets the cheapest move and its cost, and returns the cost of the next cheapest. Costs are never
 * negative, so their bits sort as they do; with the cell below them the loop needs no branch. */
static float pick_move(Choice *choice, unsigned safe, const float *costs) {
    uint64_t first = UINT64_MAX, second = UINT64_MAX;
#pragma GCC unroll 9
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        uint32_t bits = 0;
        memcpy(&bits, &costs[cell], sizeof bits);
        uint64_t rank = ((uint64_t)bits << 4 | cell) | ((uint64_t)(safe >> cell & 1) - 1);
        uint64_t dearer = rank > first ? rank : first;
        second = dearer < second ? dearer : second;
        first = rank < first ? rank : first;
    }
    choice->move = (int)(first & 15);
    choice->cost = costs[choice->move];
    return second == UINT64_MAX ? REFUTED : costs[second & 15];
}

static float answer_replies(Attacker *attacker, const ProofTable *table, const Board *board,
                            float limit);

/* Returns the move's new cost. A proof needs no entry, as it settles the choice too. */
static float try_move(Attacker *attacker, const Choice *choice, float limit) {
    uint64_t since = attacker->meter.nodes;
    Board child;
    board_play(&child, &choice->board, choice->move);
    const ProofTable *below = choice->cost < SMALL_COST ? &attacker->small_table : attacker->table;
    float cost = answer_replies(attacker, below, &child, limit);
    if (cost != PROVEN) {
        remember(attacker, proof_table_key(choice->table, &child, goal_code(attacker)), cost, 0,
                 since);
    }
    return cost;
}

/* Stays with the cheapest move until it is clearly dearer than the next. It always tries one, so
 * that every call gets somewhere even if the table has lost an earlier one's work. */
static void find_move(Attacker *attacker, Choice *choice, float limit) {
    uint64_t since = attacker->meter.nodes;
    unsigned safe = board_safe_moves(&choice->board);
    float costs[GRID_CELLS];
    price_moves(attacker, choice, safe, costs);
    float second = pick_move(choice, safe, costs);
    while (!is_settled(choice->cost)) {
        float margin = is_shared(attacker, choice) ? SHARED_SWITCH_MARGIN : SWITCH_MARGIN;
        float patience = second * margin + SWITCH_SLACK;
        costs[choice->move] = try_move(attacker, choice, patience < limit ? patience : limit);
        second = pick_move(choice, safe, costs);
        if (choice->cost > limit || must_return(attacker)) {
            break;
        }
    }
    choice->visited = true;
    remember(attacker, choice->key, choice->cost, choice->move, since);
}

static atomic_uchar *busy_count(const Attacker *attacker, const Choice *choice) {
    return is_shared(attacker, choice) ? &attacker->busy[choice->key.check % ATTACK_BUSY_SLOTS]
                                       : NULL;
}

/* The dearest reply is the likeliest to refute the move, so it goes first, unless another thread
 * is already at it. */
static Choice *pick_reply(const Attacker *attacker, Choice *replies, int count) {
    Choice *best = replies;
    float highest = 0;
    for (Choice *reply = replies; reply < replies + count; reply++) {
        atomic_uchar *busy = busy_count(attacker, reply);
        float urgency = reply->cost;
        if (busy != NULL) {
            urgency /= 1 + CROWDING * atomic_load_explicit(busy, memory_order_relaxed);
        }
        best = urgency > highest ? reply : best;
        highest = urgency > highest ? urgency : highest;
    }
    return best;
}

static void work_on_reply(Attacker *attacker, Choice *reply, float limit) {
    atomic_uchar *busy = busy_count(attacker, reply);
    if (busy == NULL) {
        find_move(attacker, reply, limit);
        return;
    }
    atomic_fetch_add_explicit(busy, 1, memory_order_relaxed);
    attacker->shared[attacker->shared_count++] = reply->key;
    find_move(attacker, reply, limit);
    if (attacker->futile_level == attacker->shared_count--) {
        attacker->futile_level = 0;
    }
    atomic_fetch_sub_explicit(busy, 1, memory_order_relaxed);
}

/* Takes up what other threads have found about the replies. */
static void refresh_replies(const Attacker *attacker, Choice *replies, int count) {
    for (Choice *reply = replies; reply < replies + count; reply++) {
        ProofEntry entry;
        if (busy_count(attacker, reply) != NULL && !is_settled(reply->cost) &&
            proof_table_probe(reply->key, &entry)) {
            reply->cost = entry.cost;
            reply->visited = true;
        }
    }
}

static float total_cost(const Choice *replies, int count) {
    float total = PROVEN;
    for (int i = 0; i < count; i++) {
        total += replies[i].cost;
    }
    return total;
}

/* Lists the replies that need a search, and returns their number, or -1 if one refutes. */
static int list_replies(Attacker *attacker, const ProofTable *table, const Board *board,
                        unsigned safe, Choice *replies) {
    int count = 0;
    for (; safe != 0; safe &= safe - 1) {
        board_play(&replies[count].board, board, grid_first(safe));
        replies[count].table = table;
        if (!settle_at_sight(attacker, &replies[count])) {
            count++;
        } else if (replies[count].cost == REFUTED) {
            return -1;
        }
    }
    for (int i = 0; i < count; i++) {
        look_up(attacker, &replies[i]);
        if (replies[i].cost == REFUTED) {
            return -1;
        }
    }
    return count;
}

/* The cost of a position with the defender to move. */
static float answer_replies(Attacker *attacker, const ProofTable *table, const Board *board,
                            float limit) {
    unsigned safe = board_safe_moves(board);
    if (safe == 0) {
        return cost_without_safe_move(attacker, board);
    }
    Choice replies[GRID_CELLS];
    int count = list_replies(attacker, table, board, safe, replies);
    float total = count < 0 ? REFUTED : total_cost(replies, count);
    while (!is_settled(total) && total <= limit && !must_return(attacker)) {
        Choice *reply = pick_reply(attacker, replies, count);
        work_on_reply(attacker, reply, limit - (total - reply->cost));
        refresh_replies(attacker, replies, count);
        total = total_cost(replies, count);
    }
    return total;
}

Standing attack_search(Attacker *attacker, const Board *board, float limit) {
    if (board->side != attacker->goal.attacker) {
        return (Standing){answer_replies(attacker, attacker->table, board, limit), GRID_CELLS};
    }
    Choice choice = {.board = *board, .table = attacker->table};
    if (!settle_at_sight(attacker, &choice)) {
        look_up(attacker, &choice);
    }
    if (!is_settled(choice.cost) && choice.cost <= limit) {
        find_move(attacker, &choice, limit);
    }
    return (Standing){choice.cost, choice.move};
}
