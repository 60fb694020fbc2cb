#include "agent/diagnosis/habits.h"

#include <math.h>

enum { FITTING_ROUNDS = 50, LEAST_QUIET_MOVES = 30 };

/* In standard errors. Chance passes it about three times in a million. */
static const double SURE_DEVIATION = 4.5;

static double weight_of(const Habits *habits, unsigned cells) {
    double weight = 0;
    for (; cells != 0; cells &= cells - 1) {
        weight += habits->weights[grid_first(cells)];
    }
    return weight;
}

double habits_chance(const Habits *habits, unsigned moves, unsigned among) {
    return weight_of(habits, moves) / weight_of(habits, among);
}

/* The moves that were as good as the one played, if nothing was forced by that; otherwise none. */
static unsigned quiet_moves(const Decision *decision) {
    bool quiet = decision->win_length == 0 && decision->results[decision->move] == 0;
    unsigned moves = quiet ? decision_moves_with(decision, 0) : 0;
    return grid_count(moves) > 1 ? moves : 0;
}

/* Hunter's minorise-maximise iteration. One made-up choice of each cell keeps its weight above 0.
 */
static void fit_weights(Habits *habits, const int offers[GRID_FULL + 1],
                        const int choices[GRID_CELLS]) {
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        habits->weights[cell] = 1;
    }
    for (int round = 0; round < FITTING_ROUNDS; round++) {
        double exposure[GRID_CELLS] = {0};
        for (unsigned moves = 1; moves <= GRID_FULL; moves++) {
            int count = offers[moves] + (moves == GRID_FULL ? GRID_CELLS : 0);
            double share = count / weight_of(habits, moves);
            for (unsigned cells = moves; cells != 0; cells &= cells - 1) {
                exposure[grid_first(cells)] += share;
            }
        }
        for (int cell = 0; cell < GRID_CELLS; cell++) {
            habits->weights[cell] = (choices[cell] + 1) / exposure[cell];
        }
    }
}

Habits habits_of(const Gradebook *gradebook) {
    Habits habits = {0};
    int offers[GRID_FULL + 1] = {0};
    int choices[GRID_CELLS] = {0};
    for (int i = 0; i < gradebook->decision_count; i++) {
        const Decision *decision = &gradebook->decisions[i];
        for (unsigned cells = decision->legal; cells != 0; cells &= cells - 1) {
            habits.offered[grid_first(cells)]++;
        }
        habits.chosen[decision->move]++;
        habits.lowest += decision->move == grid_first(decision->legal);
        habits.highest += decision->legal >> decision->move == 1;
        unsigned quiet = quiet_moves(decision);
        offers[quiet]++;
        choices[decision->move] += quiet != 0;
    }
    fit_weights(&habits, offers, choices);
    return habits;
}

static int line_count_after(const GameState *state, int cell) {
    unsigned own = state->marks[state->side][state->focus] | 1U << cell;
    unsigned other = state->marks[side_other(state->side)][state->focus];
    return grid_line_count(own, other) - grid_line_count(other, own);
}

typedef struct {
    int count;
    double sum;
    double squares;
} Sample;

static void observe(Sample *sample, double value) {
    sample->count++;
    sample->sum += value;
    sample->squares += value * value;
}

static bool is_surely_negative(const Sample *sample) {
    return sample->count >= LEAST_QUIET_MOVES &&
           sample->sum < -SURE_DEVIATION * sqrt(sample->squares);
}

bool habits_spoil_lines(const Habits *habits, const Gradebook *gradebook, Side side) {
    Sample against_offer = {0};
    Sample against_habit = {0};
    for (int i = 0; i < gradebook->decision_count; i++) {
        const Decision *decision = &gradebook->decisions[i];
        unsigned moves = quiet_moves(decision);
        if (moves == 0 || decision->state.side != side) {
            continue;
        }
        double offered = 0;
        double habitual = 0;
        for (unsigned cells = moves; cells != 0; cells &= cells - 1) {
            int count = line_count_after(&decision->state, grid_first(cells));
            offered += (double)count / grid_count(moves);
            habitual += count * habits_chance(habits, 1U << grid_first(cells), moves);
        }
        int played = line_count_after(&decision->state, decision->move);
        observe(&against_offer, played - offered);
        observe(&against_habit, played - habitual);
    }
    return is_surely_negative(&against_offer) && is_surely_negative(&against_habit);
}
