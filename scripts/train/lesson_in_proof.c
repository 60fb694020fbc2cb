/* Walks down a proof as the solver would: the attacker takes a cheap move, and the defender each
 * reply about as often as it costs. A position's label comes from the guesses two moves on, and
 * from the labels further down the walk. */
#include "agent/solver/forcing.h"
#include "agent/solver/guide.h"
#include "train/teacher.h"

#include <math.h>
#include <string.h>

static const float TRUST_IN_LATER = 0.7F;
static const float WILD_MOVE_CHANCE = 0.08F;
/* Below this chance the sides change roles, as little of a proof lies there. */
static const float HOPELESS = 0.1F;

/* The attacker's prospects. */
typedef struct {
    float chance;
    float size;
} Outlook;

/* One of the attacker's choices, and where the walk went from it. */
typedef struct {
    Sample *sample;
    Outlook moves[GRID_CELLS];
    Outlook replies[GRID_CELLS]; /* to the move that was played */
    int move;
    int reply;
    bool continued; /* by the next step, straight after the reply */
} Step;

static Outlook look_at_replies(Network *network, const Board *board, Outlook replies[GRID_CELLS]);

static Outlook look_at_attack(Network *network, const Board *board) {
    unsigned safe = board_safe_moves(board);
    if (safe == 0) {
        return (Outlook){0, GUIDE_FORCING_SIZE};
    }
    if (forcing_win(board) != GRID_CELLS) {
        return (Outlook){1, GUIDE_FORCING_SIZE};
    }
    int32_t outputs[NETWORK_OUTPUTS];
    network_evaluate(network, board, outputs);
    return (Outlook){1 / (1 + expf((float)-outputs[OUTPUT_VALUE] / OUTPUT_ONE)),
                     expf(fminf(fmaxf((float)outputs[OUTPUT_SIZE] / OUTPUT_ONE, 0), 40))};
}

static Outlook look_at_replies(Network *network, const Board *board, Outlook replies[GRID_CELLS]) {
    Outlook total = {board_legal_moves(board) != 0, 1};
    for (unsigned safe = board_safe_moves(board); safe != 0; safe &= safe - 1) {
        Board child;
        board_play(&child, board, grid_first(safe));
        Outlook reply = replies[grid_first(safe)] = look_at_attack(network, &child);
        total = (Outlook){fminf(total.chance, reply.chance), total.size + reply.size};
    }
    return total;
}

static void to_logits(const Outlook *outlooks, unsigned moves, float factor, float *logits) {
    for (; moves != 0; moves &= moves - 1) {
        const Outlook *outlook = &outlooks[grid_first(moves)];
        float risk = -GUIDE_RISK * logf(outlook->chance + GUIDE_LEAST_CHANCE);
        logits[grid_first(moves)] = factor * (logf(outlook->size) + risk);
    }
}

/* Plays the attacker's move. */
static void attack(Network *network, Board *board, bool wild, Random *random, Step *step) {
    unsigned safe = board_safe_moves(board);
    Outlook replies[GRID_CELLS][GRID_CELLS];
    Board children[GRID_CELLS];
    for (unsigned moves = safe; moves != 0; moves &= moves - 1) {
        int cell = grid_first(moves);
        board_play(&children[cell], board, cell);
        step->moves[cell] = look_at_replies(network, &children[cell], replies[cell]);
    }
    float logits[GRID_CELLS];
    to_logits(step->moves, safe, wild ? -0.3F : -4, logits);
    step->move = lesson_draw(logits, safe, random);
    memcpy(step->replies, replies[step->move], sizeof step->replies);
    *step->sample = (Sample){.board = *board};
    *board = children[step->move];
}

/* Moves the played move's outlook towards what the walk found after the reply. */
static void look_back(Step *step, const Sample *later) {
    Board child;
    board_play(&child, &step->sample->board, step->move);
    Outlook *reply = &step->replies[step->reply];
    Outlook *move = &step->moves[step->move];
    reply->chance += TRUST_IN_LATER * (later->chance - reply->chance);
    move->size = 1 + (move->size - 1) *
                         expf(TRUST_IN_LATER * later->chance * (later->size - logf(reply->size)));
    move->chance = 1;
    for (unsigned safe = board_safe_moves(&child); safe != 0; safe &= safe - 1) {
        move->chance = fminf(move->chance, step->replies[grid_first(safe)].chance);
    }
}

/* The choice of move rests on the guesses alone, lest the walk's luck choose it. */
static void label(Step *step, const Sample *later) {
    Sample *sample = step->sample;
    unsigned safe = board_safe_moves(&sample->board);
    float logits[GRID_CELLS];
    to_logits(step->moves, safe, -GUIDE_SHARPNESS, logits);
    lesson_softmax(logits, safe, sample->policy);
    if (step->continued) {
        look_back(step, later);
    }
    int best = grid_first(safe);
    for (; safe != 0; safe &= safe - 1) {
        best = logits[grid_first(safe)] > logits[best] ? grid_first(safe) : best;
        sample->chance = fmaxf(sample->chance, step->moves[grid_first(safe)].chance);
    }
    sample->size = logf(step->moves[best].size);
    sample->size_weight = step->moves[best].chance;
}

static bool needs_a_guess(const Board *board) {
    return board_safe_moves(board) != 0 && forcing_win(board) == GRID_CELLS;
}

int lesson_in_proof(Searcher *searcher, Random *random, Sample samples[LESSON_MOST_SAMPLES]) {
    Board board = lesson_opening(random);
    Step steps[BOARD_SQUARES];
    int count = 0;
    int wild_moves = random_below(random, 4);
    while (needs_a_guess(&board)) {
        Step *step = &steps[count];
        *step = (Step){.sample = &samples[count]};
        bool wild = count++ < wild_moves || random_fraction(random) < WILD_MOVE_CHANCE;
        attack(searcher->evaluator.network, &board, wild, random, step);
        unsigned safe = board_safe_moves(&board);
        bool second_player_starts = count == 1 && random_below(random, 4) != 0;
        if (safe == 0 || second_player_starts || step->moves[step->move].chance < HOPELESS) {
            continue;
        }
        float logits[GRID_CELLS];
        to_logits(step->replies, safe, count < 5 ? 0.2F : 0.6F, logits);
        step->reply = lesson_draw(logits, safe, random);
        Board parent = board;
        board_play(&board, &parent, step->reply);
        step->continued = needs_a_guess(&board);
    }
    for (int i = count - 1; i >= 0; i--) {
        label(&steps[i], &samples[i + 1]);
    }
    return count;
}
