#include "agent/players/opponent_model.h"

#include <math.h>

int opponent_base_score(Evaluator *evaluator, const Node *node) {
    int score = eval_score(evaluator, node, board_safe_moves(&node->board));
    return score_clamp(score, -MODEL_CLEAR_SCORE, MODEL_CLEAR_SCORE) / MODEL_SCORE_DIVISOR;
}

double opponent_expect_of_own_move(OpponentModel *model, const Node *node, int replies) {
    unsigned moves = board_safe_moves(&node->board);
    model->nodes++;
    if (moves == 0) {
        return board_legal_moves(&node->board) == 0 ? 0.5 : 0;
    }
    int priors[GRID_CELLS] = {0};
    if (!moves_are_single(moves)) {
        eval_with_priors(model->evaluator, node, moves, priors);
    }
    int least_prior = priors[eval_likeliest_move(priors, moves)] - MODEL_OWN_MARGIN;
    double best = 0;
    for (int tried = 0; tried < MODEL_OWN_MOVES && moves != 0; tried++) {
        int cell = eval_likeliest_move(priors, moves);
        if (priors[cell] >= least_prior) {
            Node child = eval_after(model->evaluator, node, cell);
            best = fmax(best, opponent_expect(model, &child, replies));
        }
        moves ^= 1U << cell;
    }
    return best;
}

static double mean_over_replies(OpponentModel *model, const Node *node, unsigned safe,
                                const int32_t logits[GRID_CELLS], int replies) {
    int32_t highest = logits[eval_likeliest_move(logits, safe)];
    double sum = 0, all_odds = 0;
    for (; safe != 0; safe &= safe - 1) {
        int cell = grid_first(safe);
        double logit = (double)(logits[cell] - highest) / OUTPUT_ONE;
        if (logit >= MODEL_LEAST_LOGIT) {
            Node child = eval_after(model->evaluator, node, cell);
            double chance = opponent_expect_of_own_move(model, &child, replies - 1);
            double odds = exp(logit - MODEL_INSIGHT * chance);
            sum += odds * chance;
            all_odds += odds;
        }
    }
    return sum / all_odds;
}

double opponent_expect(OpponentModel *model, const Node *node, int replies) {
    unsigned safe = board_safe_moves(&node->board);
    model->nodes++;
    if (safe == 0) {
        return board_legal_moves(&node->board) == 0 ? 0.5 : 1;
    }
    if (moves_are_single(safe)) {
        Node child = eval_after(model->evaluator, node, grid_first(safe));
        return opponent_expect_of_own_move(model, &child, replies);
    }
    int32_t outputs[NETWORK_OUTPUTS];
    network_evaluate(&model->network, &node->board, outputs);
    int score =
        opponent_base_score(model->evaluator, node) + eval_output_score(outputs[OUTPUT_VALUE]);
    double guess = 1 / (1 + exp((double)score / SCORE_PER_LOGIT));
    if (replies == 0) {
        return guess;
    }
    return MODEL_GUESS_SHARE * guess +
           (1 - MODEL_GUESS_SHARE) * mean_over_replies(model, node, safe, outputs, replies);
}

void opponent_rate_lures(OpponentModel *model, const Node *root, int replies,
                         int bonus[GRID_CELLS]) {
    for (unsigned moves = board_safe_moves(&root->board); moves != 0; moves &= moves - 1) {
        int cell = grid_first(moves);
        Node child = eval_after(model->evaluator, root, cell);
        double chance = opponent_expect(model, &child, replies);
        chance = fmin(fmax(chance, LURE_LEAST_CHANCE), 1 - LURE_LEAST_CHANCE);
        bonus[cell] = (int)(LURE_WEIGHT * SCORE_PER_LOGIT * log(chance / (1 - chance)));
    }
}
