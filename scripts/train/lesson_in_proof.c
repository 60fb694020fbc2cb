/* Walks down a proof as the solver would: the attacker takes a cheap move, and the defender each
 * reply about as often as it costs. A position's label comes from the guesses two moves on, and
 * from the labels further down the walk. */
#include "agent/forcing/forcing.h"
#include "agent/solver/guide.h"
#include "train/teacher.h"

#include <math.h>
#include <string.h>

static const float TRUST_IN_LATER = 0.7F;
static const float WILD_MOVE_CHANCE = 0.08F;
/* Below this chance the sides change roles, as little of a proof lies there. */
static const float HOPELESS = 0.1F;
/* A move whose logit trails the best by this much is taken for lost, and not looked at. */
enum { LOGIT_MARGIN = 7 * OUTPUT_ONE / 2 };
/* The endgame guide's walks start where the guide's cost falls below this, several from each. */
static const float ENDGAME_START_COST = 300;
enum { ENDGAME_WALKS = LESSON_MOST_SAMPLES / BOARD_SQUARES };

typedef struct {
    const Network *guide;
    Random *random;
    bool endgame; /* it starts there, and keeps to the attacker's side */
} ProofWalk;

/* The attacker's prospects. */
typedef struct {
    float chance;
    float size;
    bool guessed;
    float spent; /* of the size, before the guess */
} Outlook;

/* One of the attacker's choices, and where the walk went from it. */
typedef struct {
    Sample *sample;
    unsigned plausible; /* the moves that were looked at */
    Outlook moves[GRID_CELLS];
    Outlook replies[GRID_CELLS]; /* to the move that was played */
    int move;
    int reply;
    bool continued; /* by the next step, straight after the reply */
} Step;

static Outlook look_at_attack(const ProofWalk *walk, const Board *board) {
    if (board_safe_moves(board) == 0) {
        return (Outlook){0};
    }
    EndgameBoard endgame = endgame_board_from(board);
    bool forced = forcing_search(&endgame, FORCING_ALLOWANCE) != GRID_CELLS;
    float steps = GUIDE_STEP_SIZE * (float)endgame.forcing_steps;
    if (forced) {
        return (Outlook){.chance = 1, .size = steps};
    }
    int32_t outputs[NETWORK_OUTPUTS];
    network_evaluate(walk->guide, board, outputs);
    return (Outlook){1 / (1 + expf((float)-outputs[OUTPUT_VALUE] / OUTPUT_ONE)),
                     steps + expf(fminf(fmaxf((float)outputs[OUTPUT_SIZE] / OUTPUT_ONE, 0), 40)),
                     true, steps};
}

static Outlook look_at_replies(const ProofWalk *walk, const Board *board,
                               Outlook replies[GRID_CELLS]) {
    Outlook total = {.chance = board_legal_moves(board) != 0, .size = GUIDE_GUESS_SIZE};
    for (unsigned safe = board_safe_moves(board); safe != 0; safe &= safe - 1) {
        Board child = board_after(board, grid_first(safe));
        Outlook reply = replies[grid_first(safe)] = look_at_attack(walk, &child);
        total.chance = fminf(total.chance, reply.chance);
        total.size += reply.size;
        total.guessed |= reply.guessed;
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

static unsigned plausible_moves(const ProofWalk *walk, const Board *board) {
    int32_t logits[NETWORK_OUTPUTS];
    network_evaluate(walk->guide, board, logits);
    unsigned safe = board_safe_moves(board), plausible = 0;
    int32_t least = logits[eval_likeliest_move(logits, safe)] - LOGIT_MARGIN;
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        plausible |= (unsigned)(logits[cell] >= least) << cell;
    }
    return plausible & safe;
}

/* Plays the attacker's move. */
static void attack(const ProofWalk *walk, Board *board, bool wild, Step *step) {
    Outlook replies[GRID_CELLS][GRID_CELLS];
    step->plausible = plausible_moves(walk, board);
    for (unsigned moves = step->plausible; moves != 0; moves &= moves - 1) {
        int cell = grid_first(moves);
        Board child = board_after(board, cell);
        step->moves[cell] = look_at_replies(walk, &child, replies[cell]);
    }
    float logits[GRID_CELLS];
    to_logits(step->moves, step->plausible, wild ? -0.3F : -4, logits);
    step->move = lesson_draw(logits, step->plausible, walk->random);
    memcpy(step->replies, replies[step->move], sizeof step->replies);
    *step->sample = (Sample){.board = *board};
    *board = board_after(board, step->move);
}

/* Moves the played move's outlook towards what the walk found after the reply. */
static void look_back(Step *step, const Sample *later) {
    Board child = board_after(&step->sample->board, step->move);
    Outlook *reply = &step->replies[step->reply];
    Outlook *move = &step->moves[step->move];
    reply->chance += TRUST_IN_LATER * (later->chance - reply->chance);
    float surprise = logf(reply->spent + expf(later->size)) - logf(reply->size);
    move->size = GUIDE_GUESS_SIZE +
                 (move->size - GUIDE_GUESS_SIZE) * expf(TRUST_IN_LATER * later->chance * surprise);
    move->chance = 1;
    for (unsigned safe = board_safe_moves(&child); safe != 0; safe &= safe - 1) {
        move->chance = fminf(move->chance, step->replies[grid_first(safe)].chance);
    }
}

/* The choice of move rests on the guesses alone, lest the walk's luck choose it. */
static void label(Step *step, const Sample *later) {
    Sample *sample = step->sample;
    unsigned moves = step->plausible;
    float logits[GRID_CELLS];
    to_logits(step->moves, moves, -GUIDE_SHARPNESS, logits);
    lesson_softmax(logits, moves, sample->policy);
    if (step->continued) {
        look_back(step, later);
    }
    int best = grid_first(moves);
    for (; moves != 0; moves &= moves - 1) {
        best = logits[grid_first(moves)] > logits[best] ? grid_first(moves) : best;
        sample->chance = fmaxf(sample->chance, step->moves[grid_first(moves)].chance);
    }
    sample->size = logf(step->moves[best].size);
    sample->size_weight = step->moves[best].chance;
    /* In a lost position the choice of move hardly matters. */
    sample->policy_weight = 0.05F + 0.4F * sample->chance;
}

/* One of the replies that need a guess. Near the opening, cheap ones get their share too. */
static int draw_reply(const ProofWalk *walk, const Step *step, unsigned safe, bool early) {
    unsigned open = 0;
    for (; safe != 0; safe &= safe - 1) {
        open |= (unsigned)step->replies[grid_first(safe)].guessed << grid_first(safe);
    }
    float logits[GRID_CELLS];
    to_logits(step->replies, open, walk->endgame ? 0.8F : early ? 0.2F : 0.6F, logits);
    return lesson_draw(logits, open, walk->random);
}

/* Returns the number of samples. */
static int walk_down(const ProofWalk *walk, Board board, Sample *samples) {
    Step steps[BOARD_SQUARES];
    int count = 0;
    int wild_moves = walk->endgame ? 0 : random_below(walk->random, 4);
    for (bool open = look_at_attack(walk, &board).guessed; open;) {
        Step *step = &steps[count];
        *step = (Step){.sample = &samples[count]};
        bool wild = count++ < wild_moves || random_fraction(walk->random) < WILD_MOVE_CHANCE;
        attack(walk, &board, wild, step);
        bool x_takes_over = !walk->endgame && count == 1 && random_below(walk->random, 4) != 0;
        if (x_takes_over || step->moves[step->move].chance < HOPELESS) {
            open = !walk->endgame && look_at_attack(walk, &board).guessed;
        } else if ((open = step->continued = step->moves[step->move].guessed)) {
            step->reply = draw_reply(walk, step, board_safe_moves(&board), count < 5);
            board = board_after(&board, step->reply);
        }
    }
    for (int i = count - 1; i >= 0; i--) {
        label(&steps[i], &samples[i + 1]);
    }
    return count;
}

int lesson_in_proof(Teacher *teacher, Random *random, Sample samples[LESSON_MOST_SAMPLES]) {
    return walk_down(&(ProofWalk){&teacher->network, random, false}, lesson_opening(random),
                     samples);
}

/* Plays the reply by the sizes that the guide expects. False if there is no safe one. */
static bool play_guided_reply(const Network *guide, Board *board, Random *random) {
    unsigned safe = board_safe_moves(board);
    float logits[GRID_CELLS];
    for (unsigned rest = safe; rest != 0; rest &= rest - 1) {
        Board child = board_after(board, grid_first(rest));
        Guess guess;
        guide_guess(guide, &child, &guess);
        logits[grid_first(rest)] = 0.9F * (float)guess.outputs[OUTPUT_SIZE] / OUTPUT_ONE;
    }
    if (safe != 0) {
        *board = board_after(board, lesson_draw(logits, safe, random));
    }
    return safe != 0;
}

/* Follows a proof by the guide alone until it is small. False if the game ends first. */
static bool find_endgame(const Network *guide, Random *random, Board *board) {
    *board = lesson_opening(random);
    bool going = play_guided_reply(guide, board, random);
    for (int count = 0; going && board_safe_moves(board) != 0; count++) {
        Guess guess;
        guide_guess(guide, board, &guess);
        if (guess.cost < ENDGAME_START_COST) {
            return true;
        }
        float sharpness = random_below(random, count < 2 ? 6 : 40) == 0 ? 0.2F : 3;
        float logits[GRID_CELLS];
        for (int cell = 0; cell < GRID_CELLS; cell++) {
            logits[cell] = sharpness * (float)guess.outputs[cell] / OUTPUT_ONE;
        }
        *board = board_after(board, lesson_draw(logits, board_safe_moves(board), random));
        bool roles_change = guess.outputs[OUTPUT_VALUE] < -OUTPUT_ONE;
        going = roles_change || play_guided_reply(guide, board, random);
    }
    return false;
}

int lesson_in_endgame(Teacher *teacher, Random *random, Sample samples[LESSON_MOST_SAMPLES]) {
    Board board;
    int count = 0;
    if (find_endgame(&teacher->network, random, &board)) {
        for (int i = 0; i < ENDGAME_WALKS; i++) {
            count +=
                walk_down(&(ProofWalk){&teacher->network, random, true}, board, &samples[count]);
        }
    }
    return count;
}
