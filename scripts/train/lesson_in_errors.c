/* Games as O against the panel. The opponent model learns which reply the opponent chose, and how
 * much more often it went on to win than our own search expected. */
#include "train/teacher.h"

#include <math.h>

enum {
    OWN_NODES = 1000,
    PLAIN_WIN_SCORE = 1200, /* which O hardly ever gives back */
    PLAIN_LOSS_MOVES = 10,  /* no member of the panel misses so short a win */
    /* O varies among moves within so many points of the best, since those are what it must judge.
     */
    VARIETY = 70,
    FIRST_MOVE_VARIETY = 140,
    LEAST_NODES = 5000,
    LEAST_PLAYOUTS = 2500,
    EFFORT_RANGE = 8,          /* the most effort is this many times the least */
    GAMES_PER_LINE_COUNTER = 4 /* the others are against the tree search, the harder opponent */
};
static const float TRUST_IN_LATER = 0.7F;
/* With another seed, a tree search would choose a move about as often as this power of its visits.
 */
static const float VISIT_POWER = 2;
static const float TREE_POLICY_WEIGHT = 0.5F, LINES_POLICY_WEIGHT = 0.15F, OPINION_WEIGHT = 30;

/* A logistic regression of the opponent's result, which leaves the network only what depends on the
 * position. Each of its early moves is one more chance to slip. */
static const float LOGITS_PER_SCORE_LOGIT = 1.8F;
static const float FIRST_STEP_LOGIT = -3.3F, LOGITS_PER_STEP = 0.23F;
static const float USUAL_PLAYOUTS = 7000, LOGITS_PER_LOG_PLAYOUTS = 0.8F, LINES_LOGIT = 0.2F;
enum { CLEAR_SCORE = 1600 };

/* One of our choices, and the opponent's reply. */
typedef struct {
    Board board; /* between the two */
    int score;   /* the opponent's, by our search */
    PanelMove reply;
} Step;

typedef struct {
    Step steps[BOARD_SQUARES / 2];
    int count;
    float points; /* the opponent's */
} Trial;

static void seat_opponent(Panel *panel, Random *random) {
    bool tree = random_below(random, GAMES_PER_LINE_COUNTER) != 0;
    double effort =
        (tree ? LEAST_PLAYOUTS : LEAST_NODES) * pow(EFFORT_RANGE, random_fraction(random));
    panel_seat(panel, tree ? PANEL_TREE : PANEL_LINES, (int)effort, random_next(random));
}

static EngineResult choose_own_move(Engine *engine, const Board *board, int variety,
                                    Random *random) {
    EngineLimits limits = {.budget.deadline = INFINITY, .nodes = OWN_NODES};
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        limits.bonus[cell] = random_below(random, variety);
    }
    return engine_search(engine, board, &limits);
}

/* Plays until one side's win is plain, and returns the opponent's points. */
static float play(Teacher *teacher, Random *random, Trial *trial) {
    Board board = lesson_opening(random);
    while (board_safe_moves(&board) != 0) {
        EngineResult own = choose_own_move(
            teacher->engine, &board, trial->count == 0 ? FIRST_MOVE_VARIETY : VARIETY, random);
        if (own.score >= PLAIN_WIN_SCORE || score_moves_to_end(own.score) <= PLAIN_LOSS_MOVES) {
            return (float)score_is_loss(own.score);
        }
        board = board_after(&board, own.line[0]);
        if (board_safe_moves(&board) == 0) {
            break;
        }
        PanelMove reply = panel_move(&teacher->panel, &board);
        trial->steps[trial->count++] = (Step){board, -own.score, reply};
        if (reply.sees_win) {
            return 1;
        }
        board = board_after(&board, reply.cell);
    }
    return board_legal_moves(&board) == 0 ? 0.5F : (float)(board.side == SIDE_O);
}

static float expected_logit(const Panel *panel, const Trial *trial, int index) {
    int score = score_clamp(trial->steps[index].score, -CLEAR_SCORE, CLEAR_SCORE);
    float skill = panel->kind == PANEL_TREE
                      ? LOGITS_PER_LOG_PLAYOUTS * logf((float)panel->effort / USUAL_PLAYOUTS)
                      : LINES_LOGIT;
    return LOGITS_PER_SCORE_LOGIT * (float)score / SCORE_PER_LOGIT + skill +
           fminf(FIRST_STEP_LOGIT + LOGITS_PER_STEP * (float)index, 0);
}

/* Nothing reads the size output in play. Learning a tree search's own opinion there shows the
 * network where that errs, with far less noise than the results do. */
static void label_reply(const PanelMove *reply, Sample *sample) {
    if (reply->tree.visits[reply->cell] == 0) {
        sample->policy[reply->cell] = 1;
        sample->policy_weight = LINES_POLICY_WEIGHT;
        return;
    }
    float logits[GRID_CELLS];
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        logits[cell] = VISIT_POWER * logf(1 + reply->tree.visits[cell]);
    }
    lesson_softmax(logits, board_safe_moves(&sample->board), sample->policy);
    sample->policy_weight = TREE_POLICY_WEIGHT;
    sample->size = 2 * reply->tree.chance - 1;
    sample->size_weight = OPINION_WEIGHT;
}

/* Each label blends the model's guess at the next step with that step's label. */
static void label(const Teacher *teacher, const Trial *trial, Sample *samples) {
    float chance = trial->points;
    for (int i = trial->count - 1; i >= 0; i--) {
        const Step *step = &trial->steps[i];
        samples[i] = (Sample){.board = step->board,
                              .chance = chance,
                              .base = expected_logit(&teacher->panel, trial, i)};
        label_reply(&step->reply, &samples[i]);
        int32_t outputs[NETWORK_OUTPUTS];
        network_evaluate(&teacher->network, &step->board, outputs);
        float guess = 1 / (1 + expf(-samples[i].base - (float)outputs[OUTPUT_VALUE] / OUTPUT_ONE));
        chance = guess + TRUST_IN_LATER * (chance - guess);
    }
}

/* A game depends on its number alone, so that runs with one seed learn from the same games. */
int lesson_in_errors(Teacher *teacher, Random *random, Sample samples[LESSON_MOST_SAMPLES]) {
    (void)random;
    Random dice = {random_mix(teacher->lesson_number)};
    Trial trial = {0};
    engine_clear(teacher->engine);
    seat_opponent(&teacher->panel, &dice);
    trial.points = play(teacher, &dice, &trial);
    label(teacher, &trial, samples);
    return trial.count;
}
