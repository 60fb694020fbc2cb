/* Games as O against the panel. The opponent model learns which move the opponent played, and how
 * the game went on from there. */
#include "agent/players/opponent_model.h"
#include "train/teacher.h"

#include <math.h>

enum {
    OWN_NODES = 1000,
    PLAIN_LOSS_MOVES = 10, /* no member of the panel misses so short a win */
    LEAST_NODES = 5000,
    LEAST_PLAYOUTS = 1500,
    EFFORT_RANGE = 8,          /* the most effort is this many times the least */
    GAMES_PER_LINE_COUNTER = 3 /* the others are against the tree search, the harder opponent */
};
static const float TRUST_IN_LATER = 0.7F;
static const float WILD_MOVE_CHANCE = 0.08F;
static const float POLICY_WEIGHT = 0.25F;
/* With another seed, a tree search would choose a move about as often as this power of its visits.
 */
static const float VISIT_POWER = 6;

/* One of the opponent's choices. */
typedef struct {
    float chance; /* the opponent's, as the model guesses it after our best answer */
    float trust;  /* in the rest of the game over that guess: none if we strayed from the best */
    float luck;   /* how much better the move looks than those that it might have chosen */
} Step;

static void seat_opponent(Panel *panel, Random *random) {
    bool tree = random_below(random, GAMES_PER_LINE_COUNTER) != 0;
    double effort =
        (tree ? LEAST_PLAYOUTS : LEAST_NODES) * pow(EFFORT_RANGE, random_fraction(random));
    panel_seat(panel, tree ? PANEL_TREE : PANEL_LINES, (int)effort, random_next(random));
}

static int any_move(unsigned moves, Random *random) {
    return lesson_draw((const float[GRID_CELLS]){0}, moves, random);
}

static OpponentModel model_of(Teacher *teacher) {
    return (OpponentModel){engine_evaluator(teacher->engine), teacher->network, 0};
}

/* Sets the chance of each move that the opponent might have played, and returns its luck. Taking
 * that off the result leaves much less noise to learn from. */
static float weigh_choice(Teacher *teacher, const Node *node, const PanelMove *move,
                          float policy[GRID_CELLS]) {
    if (move->tree.visits[move->cell] == 0) {
        policy[move->cell] = 1;
        return 0;
    }
    float logits[GRID_CELLS];
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        logits[cell] = VISIT_POWER * logf(1 + move->tree.visits[cell]);
    }
    unsigned safe = board_safe_moves(&node->board);
    lesson_softmax(logits, safe, policy);
    OpponentModel model = model_of(teacher);
    float luck = 0;
    for (; safe != 0; safe &= safe - 1) {
        int cell = grid_first(safe);
        Node child = eval_after(model.evaluator, node, cell);
        float ours = (float)opponent_expect_of_own_move(&model, &child, 0);
        luck += (policy[cell] - (float)(cell == move->cell)) * ours;
    }
    return luck;
}

/* Plays our move, fills the step, and returns our score. */
static int answer(Teacher *teacher, Node *node, bool wild, Random *random, Step *step) {
    OpponentModel model = model_of(teacher);
    EngineLimits limits = {.budget.deadline = INFINITY, .nodes = OWN_NODES};
    opponent_rate_lures(&model, node, 0, limits.bonus);
    EngineResult result = engine_search(teacher->engine, &node->board, &limits);
    Node best = eval_after(model.evaluator, node, result.line[0]);
    int cell = wild ? any_move(board_safe_moves(&node->board), random) : result.line[0];
    step->chance = 1 - (float)opponent_expect(&model, &best, 0);
    step->trust = cell == result.line[0] ? TRUST_IN_LATER : 0;
    *node = eval_after(model.evaluator, node, cell);
    return result.score;
}

static void label(Sample *samples, const Step *steps, int count, float chance) {
    for (int i = count - 1; i >= 0; i--) {
        chance = steps[i].chance + steps[i].trust * (chance - steps[i].chance) - steps[i].luck;
        samples[i].chance = chance = fminf(fmaxf(chance, 0), 1);
    }
}

/* Plays until one side's win is plain, and returns the opponent's points. */
static float play(Teacher *teacher, Random *random, Sample *samples, Step *steps, int *count) {
    Evaluator *evaluator = engine_evaluator(teacher->engine);
    Board opening = lesson_opening(random);
    Node node = eval_reset(evaluator, &opening);
    for (unsigned safe = 0; (safe = board_safe_moves(&node.board)) != 0;) {
        if (moves_are_single(safe)) {
            node = eval_after(evaluator, &node, grid_first(safe));
        } else if (node.board.side == SIDE_O) {
            bool wild = random_fraction(random) < (*count == 0 ? 0.5F : WILD_MOVE_CHANCE);
            Step step;
            int score = answer(teacher, &node, wild, random, &step);
            if (score >= MODEL_CLEAR_SCORE || score_moves_to_end(score) <= PLAIN_LOSS_MOVES) {
                return (float)score_is_loss(score);
            }
            if (*count > 0 && steps[*count - 1].trust > 0) {
                step.luck = steps[*count - 1].luck;
                steps[*count - 1] = step;
            }
        } else {
            PanelMove move = panel_move(&teacher->panel, &node.board);
            Sample *sample = &samples[*count];
            *sample =
                (Sample){.board = node.board,
                         .base = (float)opponent_base_score(evaluator, &node) / SCORE_PER_LOGIT,
                         .policy_weight = POLICY_WEIGHT};
            steps[(*count)++] =
                (Step){.trust = 1, .luck = weigh_choice(teacher, &node, &move, sample->policy)};
            if (move.sees_win) {
                return 1;
            }
            node = eval_after(evaluator, &node, move.cell);
        }
    }
    return board_legal_moves(&node.board) == 0 ? 0.5F : (float)(node.board.side == SIDE_O);
}

int lesson_in_errors(Teacher *teacher, Random *random, Sample samples[LESSON_MOST_SAMPLES]) {
    Step steps[BOARD_SQUARES];
    int count = 0;
    seat_opponent(&teacher->panel, random);
    float points = play(teacher, random, samples, steps, &count);
    label(samples, steps, count, points);
    return count;
}
