#include "agent/diagnosis/stand_in.h"

#include "agent/diagnosis/replica.h"
#include "common/game/nineboard.h"

#include <math.h>

enum { LEAST_GAMES = 20, LEAST_ELO = 150, ELO_STEP = 50 };

/* In standard errors. */
static const double SURE_DEVIATION = 3;

Move stand_in_move(const GameState *state, int depth) {
    return (Move)grid_first(
        replica_moves(&(Suspect){.flaw = FLAW_NONE}, (ReplicaStyle){0}, state, depth));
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
