#include "agent/solver/dfpn.h"

#include "agent/forcing/forcing.h"
#include "agent/solver/forecast.h"

/* A position with the attacker to move. */
typedef struct {
    Board board;
    ProofKey key;
    float cost;
    int move;     /* the cheapest */
    bool guessed; /* whether `guess` is set */
    bool visited; /* the table may know of its moves */
    Guess guess;
} Choice;

static unsigned goal_code(const Dfpn *dfpn) {
    return 2 * dfpn->goal.attacker + dfpn->goal.draw_suffices;
}

static bool is_settled_in_table(ProofKey key) {
    ProofEntry entry;
    return proof_table_probe(key, &entry) && cost_is_settled(entry.cost);
}

/* Now and then it looks whether another thread has settled a position on the way here. Then this
 * one unwinds to above that position. */
static bool must_return(Dfpn *dfpn) {
    if (dfpn->meter.nodes >= dfpn->next_look) {
        dfpn->next_look = dfpn->meter.nodes + DFPN_NODES_BETWEEN_LOOKS;
        for (int level = dfpn->shared_count - 1; level >= 0; level--) {
            dfpn->futile_level =
                is_settled_in_table(dfpn->shared[level]) ? level + 1 : dfpn->futile_level;
        }
    }
    return dfpn->meter.stopped || dfpn->futile_level != 0;
}

static float cost_without_safe_move(const Dfpn *dfpn, const Board *board) {
    bool reached = board_legal_moves(board) == 0 ? dfpn->goal.draw_suffices
                                                 : board->side != dfpn->goal.attacker;
    return reached ? COST_PROVEN : COST_REFUTED;
}

static void remember(Dfpn *dfpn, ProofKey key, float cost, int move, uint64_t since) {
    uint64_t work = dfpn->meter.nodes - since + 1;
    proof_table_store(key, dfpn->table->generation,
                      (ProofEntry){cost, work < PROOF_MOST_WORK ? work : PROOF_MOST_WORK, move, 0});
}

static void guess(Dfpn *dfpn, Choice *choice) {
    meter_count(&dfpn->meter);
    guide_guess(&dfpn->guide, &choice->board, &choice->guess);
    choice->guessed = true;
}

/* Sets the cost, as far as it shows without the table. Returns whether that settles it. */
static bool settle_at_sight(Dfpn *dfpn, Choice *choice) {
    unsigned safe = board_safe_moves(&choice->board);
    if (safe == 0) {
        choice->cost = cost_without_safe_move(dfpn, &choice->board);
        return true;
    }
    choice->move = forcing_win(&choice->board);
    choice->cost = choice->move == GRID_CELLS ? 1 : COST_PROVEN;
    if (choice->cost != COST_PROVEN) {
        choice->key = proof_table_key(dfpn->table, &choice->board, goal_code(dfpn));
    }
    return choice->cost == COST_PROVEN;
}

static void look_up(Dfpn *dfpn, Choice *choice) {
    ProofEntry entry;
    choice->guessed = false;
    choice->visited = proof_table_probe(choice->key, &entry);
    if (choice->visited) {
        choice->cost = entry.cost;
        choice->move = entry.move;
    } else {
        guess(dfpn, choice);
        choice->cost = choice->guess.cost;
    }
}

/* Whether the position is large enough for threads to meet at it. */
static bool is_shared(const Dfpn *dfpn, const Choice *choice) {
    return dfpn->busy != NULL && choice->cost >= DFPN_SHARED_COST;
}

static void look_up_moves(const Dfpn *dfpn, const Choice *choice, unsigned safe, float *costs) {
    for (; safe != 0; safe &= safe - 1) {
        Board child;
        ProofEntry entry;
        board_play(&child, &choice->board, grid_first(safe));
        if (proof_table_probe(proof_table_key(dfpn->table, &child, goal_code(dfpn)), &entry)) {
            costs[grid_first(safe)] = entry.cost;
        }
    }
}

/* Above a large proof, a slightly better move repays a forecast of those that look close. */
static void look_ahead(Dfpn *dfpn, const Choice *choice, float *costs) {
    float effort = cost_min(DFPN_FORECAST_SHARE * guide_size(&choice->guess), DFPN_MOST_FORECAST);
    unsigned close = guide_moves_within(costs, DFPN_FORECAST_MARGIN * choice->guess.cost);
    if (effort >= FORECAST_LEAST_EFFORT && !moves_are_single(close)) {
        float forecasts[GRID_CELLS];
        forecast_moves(&dfpn->guide, &choice->board, close, effort, forecasts);
        dfpn->meter.nodes += (uint64_t)effort;
        /* A forecast refutes nothing. */
        for (; close != 0; close &= close - 1) {
            costs[grid_first(close)] = cost_min(forecasts[grid_first(close)], COST_MOST);
        }
    }
}

/* Each move's cost: what the table knows of it, or else the guess. */
static void price_moves(Dfpn *dfpn, Choice *choice, unsigned safe, float *costs) {
    if (!choice->guessed) {
        guess(dfpn, choice);
    }
    guide_price_moves(&choice->guess, safe, costs);
    look_ahead(dfpn, choice, costs);
    if (choice->visited || is_shared(dfpn, choice)) {
        look_up_moves(dfpn, choice, safe, costs);
    }
}

/* Sets the cheapest move and its cost, and returns the cost of the next cheapest. */
static float pick_move(Choice *choice, const float *costs) {
    float second = 0;
    choice->move = guide_cheapest_move(costs, &second);
    choice->cost = costs[choice->move];
    return second;
}

static float answer_replies(Dfpn *dfpn, const Board *board, float limit);

/* Returns the move's new cost. A proof needs no entry, as it settles the choice too. */
static float try_move(Dfpn *dfpn, const Choice *choice, float limit) {
    uint64_t since = dfpn->meter.nodes;
    Board child;
    board_play(&child, &choice->board, choice->move);
    float cost = answer_replies(dfpn, &child, limit);
    if (cost != COST_PROVEN) {
        remember(dfpn, proof_table_key(dfpn->table, &child, goal_code(dfpn)), cost, 0, since);
    }
    return cost;
}

/* Stays with the cheapest move until it is clearly dearer than the next. It always tries one, so
 * that every call gets somewhere even if the table has lost an earlier one's work. */
static void try_moves(Dfpn *dfpn, Choice *choice, float limit) {
    float costs[GRID_CELLS];
    price_moves(dfpn, choice, board_safe_moves(&choice->board), costs);
    float second = pick_move(choice, costs);
    float doubt = cost_min(sqrtf(choice->guess.cost / guide_size(&choice->guess)), DFPN_MOST_DOUBT);
    while (!cost_is_settled(choice->cost)) {
        float margin = is_shared(dfpn, choice) ? DFPN_SHARED_SWITCH_MARGIN : DFPN_SWITCH_MARGIN;
        float patience = second * margin * doubt + DFPN_SWITCH_SLACK;
        costs[choice->move] = try_move(dfpn, choice, cost_min(patience, limit));
        second = pick_move(choice, costs);
        if (choice->cost > limit || must_return(dfpn)) {
            break;
        }
    }
}

/* A failure says only that the guess was too low, unless it is a refutation. */
static void try_endgame(Dfpn *dfpn, Choice *choice) {
    float limit = choice->cost * ENDGAME_PATIENCE + ENDGAME_PATIENCE_SLACK;
    float cost = endgame_search(&dfpn->endgame, &choice->board, limit, &choice->move);
    choice->cost = cost_is_settled(cost) ? cost : cost_min(cost, 2 * limit);
}

static void find_move(Dfpn *dfpn, Choice *choice, float limit) {
    uint64_t since = dfpn->meter.nodes;
    if (!choice->visited && choice->cost < ENDGAME_COST && !dfpn->goal.draw_suffices) {
        try_endgame(dfpn, choice);
    } else {
        try_moves(dfpn, choice, limit);
    }
    choice->visited = true;
    remember(dfpn, choice->key, choice->cost, choice->move, since);
}

static atomic_uchar *busy_count(const Dfpn *dfpn, const Choice *choice) {
    return is_shared(dfpn, choice) ? &dfpn->busy[choice->key.check % DFPN_BUSY_SLOTS] : NULL;
}

/* The dearest reply is the likeliest to refute the move, so it goes first, unless another thread
 * is already at it. */
static Choice *pick_reply(const Dfpn *dfpn, Choice *replies, int count) {
    Choice *best = replies;
    float highest = 0;
    for (Choice *reply = replies; reply < replies + count; reply++) {
        atomic_uchar *busy = busy_count(dfpn, reply);
        float urgency = reply->cost;
        if (busy != NULL) {
            urgency /= 1 + DFPN_CROWDING * atomic_load_explicit(busy, memory_order_relaxed);
        }
        best = urgency > highest ? reply : best;
        highest = urgency > highest ? urgency : highest;
    }
    return best;
}

static void work_on_reply(Dfpn *dfpn, Choice *reply, float limit) {
    atomic_uchar *busy = busy_count(dfpn, reply);
    if (busy == NULL) {
        find_move(dfpn, reply, limit);
        return;
    }
    atomic_fetch_add_explicit(busy, 1, memory_order_relaxed);
    dfpn->shared[dfpn->shared_count++] = reply->key;
    find_move(dfpn, reply, limit);
    if (dfpn->futile_level == dfpn->shared_count--) {
        dfpn->futile_level = 0;
    }
    atomic_fetch_sub_explicit(busy, 1, memory_order_relaxed);
}

/* Takes up what other threads have found about the replies. */
static void refresh_replies(const Dfpn *dfpn, Choice *replies, int count) {
    for (Choice *reply = replies; reply < replies + count; reply++) {
        ProofEntry entry;
        if (is_shared(dfpn, reply) && !cost_is_settled(reply->cost) &&
            proof_table_probe(reply->key, &entry)) {
            reply->cost = entry.cost;
            reply->visited = true;
        }
    }
}

static float total_cost(const Choice *replies, int count) {
    float total = COST_PROVEN;
    for (int i = 0; i < count; i++) {
        total = cost_add(total, replies[i].cost);
    }
    return total;
}

/* Lists the replies that need a search, and returns their number, or -1 if one refutes. */
static int list_replies(Dfpn *dfpn, const Board *board, unsigned safe, Choice *replies) {
    int count = 0;
    for (; safe != 0; safe &= safe - 1) {
        board_play(&replies[count].board, board, grid_first(safe));
        if (!settle_at_sight(dfpn, &replies[count])) {
            count++;
        } else if (replies[count].cost == COST_REFUTED) {
            return -1;
        }
    }
    for (int i = 0; i < count; i++) {
        look_up(dfpn, &replies[i]);
        if (replies[i].cost == COST_REFUTED) {
            return -1;
        }
    }
    return count;
}

/* The cost of a position with the defender to move. */
static float answer_replies(Dfpn *dfpn, const Board *board, float limit) {
    unsigned safe = board_safe_moves(board);
    if (safe == 0) {
        return cost_without_safe_move(dfpn, board);
    }
    Choice replies[GRID_CELLS];
    int count = list_replies(dfpn, board, safe, replies);
    float total = count < 0 ? COST_REFUTED : total_cost(replies, count);
    while (!cost_is_settled(total) && total <= limit && !must_return(dfpn)) {
        Choice *reply = pick_reply(dfpn, replies, count);
        work_on_reply(dfpn, reply, limit - (total - reply->cost));
        refresh_replies(dfpn, replies, count);
        total = total_cost(replies, count);
    }
    return total;
}

DfpnResult dfpn_search(Dfpn *dfpn, const Board *board, Goal goal, float limit) {
    dfpn->goal = goal;
    dfpn->next_look = 0;
    if (board->side != dfpn->goal.attacker) {
        return (DfpnResult){answer_replies(dfpn, board, limit), GRID_CELLS};
    }
    Choice choice = {.board = *board};
    if (!settle_at_sight(dfpn, &choice)) {
        look_up(dfpn, &choice);
    }
    while (!cost_is_settled(choice.cost) && choice.cost <= limit && !dfpn->meter.stopped) {
        find_move(dfpn, &choice, limit);
    }
    return (DfpnResult){choice.cost, choice.move};
}
