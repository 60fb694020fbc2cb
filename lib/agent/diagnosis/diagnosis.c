#include "agent/diagnosis/diagnosis.h"

#include "agent/diagnosis/remarks.h"

#include <stdarg.h>

void diagnosis_remark(Diagnosis *diagnosis, const char *fault, const char *summary,
                      const char *format, ...) {
    Remark *added = &diagnosis->remarks[diagnosis->remark_count++];
    added->fault = fault;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(added->text, sizeof added->text, format, arguments);
    va_end(arguments);
    if (fault != NULL && diagnosis->health != HEALTH_FAULTY) {
        diagnosis->health = HEALTH_FAULTY;
        snprintf(diagnosis->summary, sizeof diagnosis->summary, "%s", summary);
    }
}

static void count_decision(Diagnosis *diagnosis, const Decision *decision) {
    unsigned wins = 0;
    for (int length = 1; length <= TACTICS_HORIZON; length += 2) {
        wins |= decision_moves_with(decision, length);
    }
    if (wins != 0) {
        Distance *distance = &diagnosis->distances[decision->win_length];
        bool harmless = decision->win_grade != GRADE_RIGHT && decision->win_grade != GRADE_ERROR;
        distance->chances += wins != decision->legal;
        distance->errors += decision->win_grade == GRADE_ERROR;
        distance->harmless += harmless;
        diagnosis->slower_wins += harmless;
    }
    bool can_escape = wins != 0 || decision_moves_with(decision, 0) != 0;
    for (int length = 2; length <= TACTICS_HORIZON; length += 2) {
        Distance *distance = &diagnosis->distances[length];
        unsigned losses = decision_moves_with(decision, -length);
        MoveGrade grade = losses >> decision->move & 1 ? decision->loss_grade : GRADE_RIGHT;
        bool harmless = grade != GRADE_RIGHT && grade != GRADE_ERROR;
        distance->chances += can_escape && losses != 0;
        distance->errors += grade == GRADE_ERROR;
        distance->harmless += harmless;
        diagnosis->early_losses += harmless;
    }
}

static void count(Diagnosis *diagnosis) {
    const Gradebook *gradebook = diagnosis->gradebook;
    for (int i = 0; i < gradebook->game_count; i++) {
        const GradedGame *game = &gradebook->games[i];
        bool lost = graded_game_is_lost(game);
        bool won = game->outcome == outcome_win_for(game->side);
        diagnosis->won += won;
        diagnosis->lost += lost;
        diagnosis->drawn += !won && !lost;
        diagnosis->forfeits += !won && cause_is_forfeit(game->cause);
    }
    for (int i = 0; i < gradebook->decision_count; i++) {
        count_decision(diagnosis, &gradebook->decisions[i]);
    }
}

static bool is_from_new_game(const Diagnosis *diagnosis, const Decision *decision) {
    for (int i = 0; i < diagnosis->example_count; i++) {
        if (diagnosis->examples[i]->game == decision->game) {
            return false;
        }
    }
    return true;
}

/* The simplest of each cluster, and then the simplest of all, each from another game. */
static void choose_examples(Diagnosis *diagnosis, const Clusters *clusters) {
    const Gradebook *gradebook = diagnosis->gradebook;
    for (int i = 0; i < clusters->count && diagnosis->example_count < DIAGNOSIS_EXAMPLES; i++) {
        int example = clusters->found[i].example;
        if (example >= 0) {
            diagnosis->examples[diagnosis->example_count++] = &gradebook->decisions[example];
        }
    }
    while (diagnosis->example_count < DIAGNOSIS_EXAMPLES) {
        const Decision *simplest = NULL;
        for (int i = 0; i < gradebook->decision_count; i++) {
            const Decision *decision = &gradebook->decisions[i];
            if (decision_error_length(decision) > 0 && is_from_new_game(diagnosis, decision) &&
                (simplest == NULL ||
                 decision_complexity(decision) < decision_complexity(simplest))) {
                simplest = decision;
            }
        }
        if (simplest == NULL) {
            return;
        }
        diagnosis->examples[diagnosis->example_count++] = simplest;
    }
}

bool diagnose(Diagnosis *diagnosis, const Gradebook *gradebook, int intended_depth, Error *error) {
    *diagnosis = (Diagnosis){.gradebook = gradebook};
    Habits habits = habits_of(gradebook);
    Clusters clusters;
    if (!clusters_find(&clusters, gradebook, &habits, error)) {
        return false;
    }
    count(diagnosis);
    measure_depth(diagnosis, &clusters);
    bool broken = remark_on_patterns(diagnosis, &clusters, &habits, intended_depth);
    remark_on_sight(diagnosis, &clusters, broken, intended_depth);
    choose_examples(diagnosis, &clusters);
    return true;
}
