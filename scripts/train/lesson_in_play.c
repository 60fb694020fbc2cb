/* Self-play. A position's label blends its search score with the labels that follow it. */
#include "train/teacher.h"

#include <math.h>

enum {
    /* Quick labels teach a new network sooner, and deep ones leave it stronger. */
    DRAFT_DEPTH = 2 * ONE_PLY,
    PLAY_DEPTH = 7 * ONE_PLY,
    /* Moves that trail the best by more than this get no exact score. */
    SCORE_WINDOW = 2 * SCORE_PER_LOGIT,
    /* Scores beyond this all mean the same: decided. */
    SCORE_DECIDED = 8 * SCORE_PER_LOGIT,
    /* The first game is from the opening. The others branch off where it was close. */
    GAMES = 3,
    DECIDED_FROM_MARKS = 10
};

static const float POLICY_SHARPNESS = 3;
static const float POLICY_WEIGHT = 0.25F;
static const float TRUST_IN_LATER = 0.7F;
static const float WILD_MOVE_CHANCE = 0.06F;

/* What the search made of one position of the game. */
typedef struct {
    float best;   /* the mover's chance with the best move */
    float played; /* and with the move that was played */
    Sample *sample;
} Step;

static int marks_on(const Board *board) {
    return board_to_state(board).turns;
}

static float chance_of(int score) {
    return 1 / (1 + expf(-(float)score / SCORE_PER_LOGIT));
}

/* Searches every safe move, the likeliest first, and returns the best score. */
static int score_moves(Searcher *searcher, const Node *node, unsigned safe, int depth,
                       int scores[GRID_CELLS]) {
    int priors[GRID_CELLS];
    eval_with_priors(&searcher->evaluator, node, safe, priors);
    int best = -SCORE_INFINITE;
    while (safe != 0) {
        int cell = eval_likeliest_move(priors, safe);
        safe ^= 1U << cell;
        Node child;
        eval_update(&searcher->evaluator, &child, node, cell);
        int alpha = score_max(best - SCORE_WINDOW, -SCORE_INFINITE);
        scores[cell] = -search_node(searcher, &child, -SCORE_INFINITE, -alpha, depth, 1);
        best = score_max(best, scores[cell]);
    }
    return best;
}

/* Among decided moves, quick wins and slow losses still count for a little. */
static float preference(int score) {
    if (score_is_proven(score)) {
        int margin = SCORE_DECIDED + 20 * (BOARD_SQUARES / 4 - score_moves_to_end(score));
        score = score > 0 ? margin : -margin;
    } else {
        score = score_clamp(score, -SCORE_DECIDED, SCORE_DECIDED);
    }
    return POLICY_SHARPNESS * (float)score / SCORE_PER_LOGIT;
}

/* Fills the step and its sample but for the label, and returns the move to play. */
static int study(Searcher *searcher, const Node *node, int depth, float sharpness, Random *random,
                 Step *step) {
    unsigned safe = board_safe_moves(&node->board);
    int scores[GRID_CELLS] = {0};
    step->best = chance_of(score_moves(searcher, node, safe, depth, scores));
    float logits[GRID_CELLS];
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        logits[cell] = preference(scores[cell]);
    }
    int base = lines_score(searcher->evaluator.lines, node->count, &node->board, safe);
    *step->sample = (Sample){.board = node->board,
                             .base = (float)base / SCORE_PER_LOGIT,
                             .policy_weight = POLICY_WEIGHT};
    lesson_softmax(logits, safe, step->sample->policy);
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        logits[cell] *= sharpness;
    }
    int cell = lesson_draw(logits, safe, random);
    step->played = chance_of(scores[cell]);
    return cell;
}

/* What happened after a move corrects that move's score, and the best score by as much. After a
 * poor move it says little about the best one, and counts for less. */
static void label(const Step *steps, int count, float chance_of_x) {
    for (const Step *step = steps + count; step-- != steps;) {
        bool x_moves = step->sample->board.side == SIDE_X;
        float later = x_moves ? chance_of_x : 1 - chance_of_x;
        float trust = TRUST_IN_LATER * fmaxf(0, 1 - 5 * (step->best - step->played));
        float chance = fminf(fmaxf(step->best + trust * (later - step->played), 0), 1);
        step->sample->chance = chance;
        chance_of_x = x_moves ? chance : 1 - chance;
    }
}

/* Plays one game until the forcing search sees its end, as the network is not asked from there on.
 * Returns the number of samples. */
static int play_game(Teacher *teacher, const Board *start, int depth, int wild_moves,
                     Random *random, Sample *samples) {
    Searcher *searcher = &teacher->searcher;
    Node node = eval_reset(&searcher->evaluator, start);
    Step steps[BOARD_SQUARES];
    int count = 0;
    for (unsigned safe = 0; (safe = board_safe_moves(&node.board)) != 0;) {
        int cell = grid_first(safe);
        if (!moves_are_single(safe)) {
            int32_t outputs[NETWORK_OUTPUTS];
            if (teacher->network.shortcut(&node.board, outputs)) {
                break;
            }
            bool wild = count < wild_moves || random_fraction(random) < WILD_MOVE_CHANCE;
            Step *step = &steps[count];
            step->sample = &samples[count++];
            cell = study(searcher, &node, depth, wild ? 0.1F : 2, random, step);
        }
        node = eval_after(&searcher->evaluator, &node, cell);
    }
    bool drawn = board_legal_moves(&node.board) == 0;
    bool mover_wins = board_safe_moves(&node.board) != 0;
    label(steps, count, drawn ? 0.5F : (float)(mover_wins == (node.board.side == SIDE_X)));
    return count;
}

/* Of the positions where games are decided, one whose result is the most in doubt. */
static const Sample *closest_position(const Sample *samples, int count, Random *random) {
    const Sample *closest = samples;
    double least = INFINITY;
    for (const Sample *sample = samples; sample < samples + count; sample++) {
        double lead = fabs(sample->chance - 0.5) + 0.3 * random_fraction(random);
        if (lead < least && marks_on(&sample->board) >= DECIDED_FROM_MARKS) {
            least = lead;
            closest = sample;
        }
    }
    return closest;
}

static int play_games(Teacher *teacher, int depth, Random *random, Sample *samples) {
    Board start = lesson_opening(random);
    int count = play_game(teacher, &start, depth, random_below(random, 6), random, samples);
    for (int game = 1; game < GAMES; game++) {
        start = closest_position(samples, count, random)->board;
        count += play_game(teacher, &start, depth, 1, random, &samples[count]);
    }
    return count;
}

int lesson_in_draft(Teacher *teacher, Random *random, Sample samples[LESSON_MOST_SAMPLES]) {
    return play_games(teacher, DRAFT_DEPTH, random, samples);
}

int lesson_in_play(Teacher *teacher, Random *random, Sample samples[LESSON_MOST_SAMPLES]) {
    return play_games(teacher, PLAY_DEPTH, random, samples);
}
