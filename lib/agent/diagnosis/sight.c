#include "agent/diagnosis/sight.h"

/* So many lapses due, and none made, show that it sees: chance gives that once in 150. */
static const double TELLING_LAPSES = 5;

static const double BLIND_SHARE = 0.7;

static void count_lapse(Sight *sight, const Decision *decision, int length, MoveGrade grade) {
    Distance *distance = &sight->at[length];
    bool harmless = grade == GRADE_HARMLESS || grade == GRADE_EXCUSED;
    distance->errors += decision_error_length(decision) == length;
    distance->harmless += harmless;
    distance->oversights += grade >= GRADE_EXCUSED;
    *(length % 2 == 1 ? &sight->slower_wins : &sight->early_losses) += harmless;
}

/* Goes through the distances as a deepening search would, which drops the moves that it sees lose
 * and stops at a win. */
static void count_decision(Sight *sight, const Habits *habits, const Decision *decision) {
    unsigned wins = decision->win_length > 0 ? decision_right_moves(decision, TACTICS_HORIZON) : 0;
    bool can_escape = wins != 0 || decision_moves_with(decision, 0) != 0;
    unsigned left = decision->legal;
    for (int length = 1; length <= TACTICS_HORIZON; length++) {
        Distance *distance = &sight->at[length];
        unsigned losses = length % 2 == 0 ? decision_moves_with(decision, -length) : 0;
        if (length == decision->win_length) {
            unsigned slower = wins & ~decision_moves_with(decision, length);
            distance->chances += wins != decision->legal;
            distance->blind_oversights += habits_blind_chance(habits, decision, left & ~wins, left);
            distance->blind_harmless += habits_blind_chance(habits, decision, slower, left);
            count_lapse(sight, decision, length, decision->win_grade);
            left = 0;
        }
        distance->chances += can_escape && losses != 0;
        if ((losses & left) != 0 && losses != left) {
            *(can_escape ? &distance->blind_oversights : &distance->blind_harmless) +=
                habits_blind_chance(habits, decision, losses, left);
        }
        if (losses >> decision->move & 1) {
            count_lapse(sight, decision, length, decision->loss_grade);
        }
        left &= ~losses;
    }
}

int sight_errors_within(const Sight *sight, int depth) {
    int errors = 0;
    for (int length = 1; length <= depth && length <= TACTICS_HORIZON; length++) {
        errors += sight->at[length].errors;
    }
    return errors;
}

double sight_blindness(const Sight *sight, int length) {
    const Distance *distance = &sight->at[length];
    return distance->oversights > 0 ? distance->oversights / (distance->blind_oversights + 0.5) : 0;
}

bool sight_is_blind(const Sight *sight, int length) {
    return sight->at[length].blind_oversights >= TELLING_LAPSES &&
           sight_blindness(sight, length) > BLIND_SHARE;
}

/* A lapse that only the solver excuses may have been foreseen, by an agent that looks beyond the
 * horizon. In one that prefers near wins and errs well inside the horizon, it was luck. */
static int find_clean_depth(const Sight *sight) {
    bool hurries = sight->prompt_depth > 0;
    bool is_shallow = sight_errors_within(sight, TACTICS_HORIZON - 2) > 0;
    int depth = 0;
    while (depth < TACTICS_HORIZON && sight->at[depth + 1].errors == 0 &&
           (!hurries || !is_shallow || sight->at[depth + 1].oversights == 0)) {
        depth++;
    }
    return depth;
}

/* Against a weak opponent the solver excuses every slow win, so a distance counts only if the
 * agent did better there than an unseeing one, and not merely as harmlessly. */
static bool shows_sight(const Distance *distance) {
    double due = distance->blind_oversights;
    if (distance->harmless == 0) {
        return due + distance->blind_harmless >= TELLING_LAPSES;
    }
    return due >= TELLING_LAPSES * (1 + 2 * distance->oversights);
}

Sight sight_of(const Gradebook *gradebook, const Habits *habits) {
    Sight sight = {0};
    for (int i = 0; i < gradebook->decision_count; i++) {
        count_decision(&sight, habits, &gradebook->decisions[i]);
    }
    int prompt = 0;
    while (prompt < TACTICS_HORIZON && sight.at[prompt + 1].harmless == 0) {
        prompt++;
    }
    sight.prompt_depth = prompt >= 2 ? prompt : 0;
    sight.clean_depth = find_clean_depth(&sight);
    /* An agent that never gets to win can still show that it sees, by the losses that it avoids. */
    for (int length = 1; length <= sight.clean_depth && length <= sight.tested_depth + 2;
         length++) {
        sight.tested_depth = shows_sight(&sight.at[length]) ? length : sight.tested_depth;
    }
    return sight;
}
