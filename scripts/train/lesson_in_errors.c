/* Games as O against the panel. The opponent model learns which move the opponent played, and how
 * the game went on from there. */
#include "agent/players/opponent_model.h"
#include "train/teacher.h"

#include <math.h>

enum {
    OWN_NODES = 1000,
    PLAIN_LOSS_MOVES = 10, /* no member of the panel misses so short a win */
    LEAST_NODES = 5000,
    LEAST_PLAYOUTS = 1000,
    EFFORT_RANGE = 8,  /* the most effort is this many times the least */
    GAMES_PER_TREE = 3 /* one game in so many is against the tree search, which is slow */
};
static const float TRUST_IN_LATER = 0.7F;
static const float WILD_MOVE_CHANCE = 0.08F;
static const float POLICY_WEIGHT = 0.15F;

/* One of the opponent's choices. */
typedef struct {
    float chance; /* the opponent's, as the model guesses it after our best answer */
    float trust;  /* in the rest of the game over that guess: none if we strayed from the best */
} Step;

static void seat_opponent(Panel *panel, Random *random) {
    bool tree = random_below(random, GAMES_PER_TREE) == 0;
    double effort =
        (tree ? LEAST_PLAYOUTS : LEAST_NODES) * pow(EFFORT_RANGE, random_fraction(random));
    panel_seat(panel, tree ? PANEL_TREE : PANEL_LINES, (int)effort, random_next(random));
}

static int any_move(unsigned moves, Random *random) {
    return lesson_draw((const float[GRID_CELLS]){0}, moves, random);
}

/* Plays our move, fills the step, and returns our score. */
static int answer(Teacher *teacher, Node *node, bool wild, Random *random, Step *step) {
    OpponentModel model = {engine_evaluator(teacher->engine), teacher->network, 0};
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
        samples[i].chance = chance = steps[i].chance + steps[i].trust * (chance - steps[i].chance);
    }
}

/* Plays until one side has proven a win, and returns the opponent's points. */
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
            if (score_is_win(score) || score_moves_to_end(score) <= PLAIN_LOSS_MOVES) {
                return (float)score_is_loss(score);
            }
            if (*count > 0 && steps[*count - 1].trust > 0) {
                steps[*count - 1] = step;
            }
        } else {
            bool sees_win = false;
            int cell = panel_move(&teacher->panel, &node.board, &sees_win);
            Sample *sample = &samples[*count];
            *sample =
                (Sample){.board = node.board,
                         .base = (float)opponent_base_score(evaluator, &node) / SCORE_PER_LOGIT,
                         .policy_weight = POLICY_WEIGHT};
            sample->policy[cell] = 1;
            steps[(*count)++] = (Step){.trust = 1};
            if (sees_win) {
                return 1;
            }
            node = eval_after(evaluator, &node, cell);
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
