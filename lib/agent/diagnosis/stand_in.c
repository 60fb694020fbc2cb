#include "agent/diagnosis/stand_in.h"

#include "common/game/nineboard.h"

#include <math.h>
#include <pthread.h>

enum { WIN = 30000, LEAST_GAMES = 20, LEAST_ELO = 150, ELO_STEP = 50 };

/* In standard errors. */
static const double SURE_DEVIATION = 3;

/* By one side's marks and the other's: its line count less the other's, or LINE if it has one. */
enum { LINE = INT8_MAX };
static int8_t worth[GRID_FULL + 1][GRID_FULL + 1];

static void fill_worth(void) {
    for (unsigned own = 0; own <= GRID_FULL; own++) {
        for (unsigned other = 0; other <= GRID_FULL; other++) {
            if ((own & other) == 0) {
                int count = grid_line_count(own, other) - grid_line_count(other, own);
                worth[own][other] = (int8_t)(grid_has_line(own) ? LINE : count);
            }
        }
    }
}

typedef struct {
    GameState state; /* Only its marks are kept up. */
    int depth;
    Move best;
} PlainSearch;

/* `count` is the line count for the side to move. */
static int negamax(PlainSearch *search, int board, int count, int ply, int alpha, int beta) {
    int side = (int)search->state.side ^ (ply % 2);
    uint16_t *own = &search->state.marks[side][board];
    unsigned other = search->state.marks[!side][board];
    unsigned cells = GRID_FULL ^ *own ^ other;
    if (cells == 0 || ply == search->depth) {
        return cells == 0 ? 0 : count;
    }
    int elsewhere = count - worth[*own][other];
    for (; cells != 0 && alpha < beta; cells &= cells - 1) {
        *own ^= cells & -cells;
        int here = (int)worth[*own][other];
        int score = here == LINE ? WIN - ply - 1
                                 : -negamax(search, grid_first(cells), -(elsewhere + here), ply + 1,
                                            -beta, -alpha);
        *own ^= cells & -cells;
        if (score > alpha) {
            alpha = score;
            search->best = ply == 0 ? (Move)grid_first(cells) : search->best;
        }
    }
    return alpha;
}

Move stand_in_move(const GameState *state, int depth) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_worth);
    int count = 0;
    for (int board = 0; board < GRID_CELLS; board++) {
        count += worth[state->marks[state->side][board]][state->marks[!state->side][board]];
    }
    PlainSearch search = {*state, depth, NO_MOVE};
    negamax(&search, state->focus, count, 0, -WIN, WIN);
    return search.best;
}

static Outcome play_again(const GradedGame *game, int depth) {
    GameState state;
    NINEBOARD.start(&state);
    for (int i = 0; i < game->opening_length; i++) {
        NINEBOARD.play(&state, (Move)(game->digits[i] - '1'));
    }
    while (state.outcome == OUTCOME_NONE) {
        NINEBOARD.play(&state,
                       stand_in_move(&state, state.side == game->side ? depth : game->reference));
    }
    return state.outcome;
}

static double points(Outcome outcome, Side side) {
    return outcome == OUTCOME_DRAW ? 0.5 : outcome == outcome_win_for(side);
}

/* Half a win and half a loss are added, so that no score is infinitely good or bad. */
static double elo_of(double score, int games) {
    double share = (score * games + 0.5) / (games + 1);
    return 400 * log10(share / (1 - share));
}

Comparison stand_in_compare(const Gradebook *gradebook, int depth) {
    Comparison result = {0};
    for (int i = 0; i < gradebook->game_count; i++) {
        const GradedGame *game = &gradebook->games[i];
        if (game->reference > 0 && game->reference <= STAND_IN_MAX_DEPTH &&
            !cause_is_forfeit(game->cause) && !game->is_repeat) {
            result.games++;
            result.score += points(game->outcome, game->side);
            result.plain_score += points(play_again(game, depth), game->side);
        }
    }
    if (result.games < LEAST_GAMES) {
        return (Comparison){0};
    }
    double own = result.score /= result.games;
    double plain = result.plain_score /= result.games;
    double error = sqrt((own * (1 - own) + plain * (1 - plain)) / result.games);
    double elo = elo_of(plain, result.games) - elo_of(own, result.games);
    if (elo >= LEAST_ELO && plain - own > SURE_DEVIATION * error) {
        result.elo_below = ELO_STEP * (int)lround(elo / ELO_STEP);
    }
    return result;
}
