#include "agent/diagnosis/habits.h"

#include <math.h>
#include <stdlib.h>

enum { FITTING_ROUNDS = 100, LEAST_QUIET_MOVES = 30 };

/* One match's worth. More would make a faint leaning look as sure as a strong one. */
enum { STEERING_GAMES = 162 };

/* No cell weighs less than this share of the mean. Never to play one is a bug, not a habit. */
static const double LEAST_LIKING = 0.1;

/* With eight degrees of freedom, chance passes this about once in 10,000. */
static const double UNEVEN_CHI_SQUARED = 32;

static int trait_of(const Decision *decision, int cell, Trait trait) {
    if (trait == TRAIT_SHAPE) {
        return (int)((decision->making >> cell & 1) + 2 * (decision->blocking >> cell & 1));
    }
    return trait == TRAIT_CELL ? cell : decision->results[cell] + TACTICS_HORIZON;
}

/* By the traits up to `last`. */
static double weight_of(const Habits *habits, const Decision *decision, unsigned moves,
                        Trait last) {
    double sum = 0;
    for (; moves != 0; moves &= moves - 1) {
        double weight = 1;
        for (Trait trait = 0; trait <= last; trait++) {
            weight *= habits->weights[trait][trait_of(decision, grid_first(moves), trait)];
        }
        sum += weight;
    }
    return sum;
}

static double chance_by(const Habits *habits, const Decision *decision, unsigned moves,
                        unsigned among, Trait last) {
    return weight_of(habits, decision, moves & among, last) /
           weight_of(habits, decision, among, last);
}

double habits_chance(const Habits *habits, const Decision *decision, unsigned moves,
                     unsigned among) {
    return chance_by(habits, decision, moves, among, TRAIT_RESULT);
}

double habits_blind_chance(const Habits *habits, const Decision *decision, unsigned moves,
                           unsigned among) {
    return chance_by(habits, decision, moves, among, TRAIT_SHAPE);
}

Habits habits_heeding(const Habits *habits, int depth, double heed) {
    Habits changed = *habits;
    const double *results = habits->weights[TRAIT_RESULT];
    for (int i = 0; i < TRAIT_VALUES; i++) {
        double power = abs(i - TACTICS_HORIZON) <= depth ? heed : 1;
        changed.weights[TRAIT_RESULT][i] = pow(results[i] / results[TACTICS_HORIZON], power);
    }
    return changed;
}

/* One step of iterative scaling. Half a choice of each value is made up, and half a refusal, to
 * keep its weight finite and above 0. */
static void refit(Habits *habits, const Gradebook *gradebook, Trait trait) {
    double chosen[TRAIT_VALUES] = {0};
    double expected[TRAIT_VALUES] = {0};
    for (int i = 0; i < gradebook->decision_count; i++) {
        const Decision *decision = &gradebook->decisions[i];
        if (!decision_is_telling(decision)) {
            continue;
        }
        double total = weight_of(habits, decision, decision->legal, TRAIT_RESULT);
        for (unsigned cells = decision->legal; cells != 0; cells &= cells - 1) {
            expected[trait_of(decision, grid_first(cells), trait)] +=
                weight_of(habits, decision, cells & -cells, TRAIT_RESULT) / total;
        }
        chosen[trait_of(decision, decision->move, trait)]++;
    }
    double *weights = habits->weights[trait];
    double sum = 0;
    for (int i = 0; i < TRAIT_VALUES; i++) {
        weights[i] *= (chosen[i] + 0.5) / (expected[i] + weights[i] / (1 + weights[i]));
        sum += i < GRID_CELLS ? weights[i] : 0;
    }
    for (int cell = 0; trait == TRAIT_CELL && cell < GRID_CELLS; cell++) {
        weights[cell] = fmax(weights[cell], LEAST_LIKING * sum / GRID_CELLS);
    }
}

Habits habits_of(const Gradebook *gradebook) {
    Habits habits;
    for (int i = 0; i < TRAIT_COUNT * TRAIT_VALUES; i++) {
        habits.weights[i / TRAIT_VALUES][i % TRAIT_VALUES] = 1;
    }
    for (int step = 0; step < TRAIT_COUNT * FITTING_ROUNDS; step++) {
        refit(&habits, gradebook, (Trait)(step % TRAIT_COUNT));
    }
    return habits;
}

/* The moves that were as good as the one played, if nothing was forced by that; otherwise none. */
static unsigned quiet_moves(const Decision *decision) {
    bool quiet = decision->win_length == 0 && decision->results[decision->move] == 0;
    unsigned moves = quiet ? decision_moves_with(decision, 0) : 0;
    return grid_count(moves) > 1 ? moves : 0;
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

static double deviation(const Sample *sample) {
    bool enough = sample->count >= LEAST_QUIET_MOVES && sample->squares > 0;
    return enough ? sample->sum / sqrt(sample->squares) : 0;
}

double habits_line_building(const Habits *habits, const Gradebook *gradebook, Side side) {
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
            habitual += count * chance_by(habits, decision, cells & -cells, moves, TRAIT_CELL);
        }
        int played = line_count_after(&decision->state, decision->move);
        observe(&against_offer, played - offered);
        observe(&against_habit, played - habitual);
    }
    double first = deviation(&against_offer);
    double second = deviation(&against_habit);
    return first * second <= 0 ? 0 : fabs(first) < fabs(second) ? first : second;
}

enum { OWN_MARKS, OWN_THREATS, THEIR_MARKS, FEATURE_COUNT };

static void describe_board(const GameState *state, int board, int features[FEATURE_COUNT]) {
    unsigned own = state->marks[state->side][board], other = state->marks[!state->side][board];
    features[OWN_MARKS] = grid_count(own);
    features[OWN_THREATS] = grid_winning_cells(own, other) != 0;
    features[THEIR_MARKS] = grid_count(other);
}

static unsigned marks_in_play(const Decision *decision) {
    return decision->state.marks[decision->state.side][decision->state.focus];
}

/* The board that the move led to, against those that its choices in like positions would have. */
static void compare_with_like(const Decision *one, const Decision *all, int count,
                              Sample samples[FEATURE_COUNT]) {
    int times[GRID_CELLS] = {0}, likes = 0;
    for (const Decision *like = all; like < all + count; like++) {
        if (like->legal == one->legal && marks_in_play(like) == marks_in_play(one) && like != one &&
            like->move != one->state.focus) {
            times[like->move]++;
            likes++;
        }
    }
    int features[GRID_CELLS][FEATURE_COUNT];
    for (int board = 0; board < GRID_CELLS; board++) {
        describe_board(&one->state, board, features[board]);
    }
    for (int feature = 0; feature < FEATURE_COUNT && likes > 0; feature++) {
        double sum = 0;
        for (int board = 0; board < GRID_CELLS; board++) {
            sum += times[board] * features[board][feature];
        }
        observe(&samples[feature], features[one->move][feature] - sum / likes);
    }
}

Steering habits_steering(const Gradebook *gradebook) {
    const Decision *all = gradebook->decisions;
    int count = 0;
    while (count < gradebook->decision_count && all[count].game < STEERING_GAMES) {
        count++;
    }
    Sample samples[FEATURE_COUNT] = {0};
    for (const Decision *one = all; one < all + count; one++) {
        if (one->move != one->state.focus) {
            compare_with_like(one, all, count, samples);
        }
    }
    return (Steering){.own_marks = deviation(&samples[OWN_MARKS]),
                      .own_threats = deviation(&samples[OWN_THREATS]),
                      .their_marks = deviation(&samples[THEIR_MARKS])};
}

bool habits_are_uniform(const Gradebook *gradebook) {
    int chosen[GRID_CELLS] = {0};
    unsigned played = 0;
    for (int i = 0; i < gradebook->decision_count; i++) {
        chosen[gradebook->decisions[i].move]++;
        played |= 1U << gradebook->decisions[i].move;
    }
    double chi_squared = 0;
    for (unsigned cells = played; cells != 0; cells &= cells - 1) {
        int cell = grid_first(cells);
        double expected = 0;
        for (int i = 0; i < gradebook->decision_count; i++) {
            unsigned offered = gradebook->decisions[i].legal & played;
            expected += (double)(offered >> cell & 1) / grid_count(offered);
        }
        chi_squared += (chosen[cell] - expected) * (chosen[cell] - expected) / expected;
    }
    return grid_count(played) >= GRID_CELLS - 1 && chi_squared < UNEVEN_CHI_SQUARED;
}
