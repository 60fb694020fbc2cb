#include "servt/mark/preparation.h"

#include "common/protocol/wait.h"
#include "servt/mark/build.h"
#include "servt/mark/symptom.h"
#include "servt/mark/trial.h"
#include "servt/process/cpu.h"

/* The candidates that this run has built. */
typedef struct {
    const Candidate *list[LINEUP_MAX_CANDIDATES];
    int count;
} Builds;

bool preparation_start_afresh(const Assessment *assessment, Error *error) {
    bool good = true;
    for (int i = 0; good && i < assessment->lineup.count; i++) {
        const Candidate *candidate = assessment->lineup.candidates[i];
        if (candidate->work[0] != '\0' &&
            (candidate == assessment->choice.chosen || !candidate_plays(candidate))) {
            good = folder_remove(candidate->work, error);
        }
    }
    return good;
}

/* NULL when there is no more to do. An agent that is still to play gets a build of this run's,
 * since an unsealed tournament may have left files in its copy. */
static const Candidate *find_needy(const Assessment *assessment, const Builds *builds, Need *need) {
    const Candidate *chosen = assessment->choice.chosen;
    const Candidate *waiting = assessment->lineup.waiting;
    *need = waiting != NULL ? candidate_need(waiting) : NEEDS_BUILD;
    if (chosen == NULL || chosen->is_held || assessment->status != STATUS_UNFINISHED) {
        return waiting;
    }
    for (int i = 0; i < builds->count; i++) {
        if (builds->list[i] == chosen) {
            return NULL;
        }
    }
    return chosen;
}

static bool meet_need(const Assessment *assessment, const Candidate *candidate, Need need,
                      Error *error) {
    const Marking *marking = assessment->marking;
    const Override *override = &assessment->submission->override;
    return need == NEEDS_BUILD ? build_candidate(candidate, marking, override, error)
           : need == NEEDS_PLAN
               ? build_plan(candidate, marking, error)
               : trial_run(candidate, marking, override, assessment->player, error);
}

static void remove_spare_copies(const Assessment *assessment) {
    for (int i = 0; i < assessment->lineup.count; i++) {
        const Candidate *candidate = assessment->lineup.candidates[i];
        if (candidate != assessment->choice.chosen && candidate->manner != MANNER_UNTRIED) {
            folder_remove(candidate->copy, NULL);
        }
    }
}

bool preparation_find_agent(Assessment *assessment, Error *error) {
    const Survey *survey = &assessment->lineup.survey;
    while (survey->is_waiting && !wait_is_stopped()) {
        if (!archive_unpack(&survey->archive, assessment->marking->confinement, error)) {
            return false;
        }
        assessment_close(assessment);
        assessment_open(assessment, assessment->marking, assessment->submission);
    }
    Builds builds = {.count = 0};
    Need need;
    const Candidate *candidate;
    while (!wait_is_stopped() && (candidate = find_needy(assessment, &builds, &need)) != NULL) {
        if (!meet_need(assessment, candidate, need, error)) {
            return false;
        }
        if (need == NEEDS_BUILD && builds.count < LINEUP_MAX_CANDIDATES) {
            builds.list[builds.count++] = candidate;
        }
        assessment_refresh(assessment);
        Need next;
        if (find_needy(assessment, &builds, &next) == candidate && next == need &&
            !wait_is_stopped()) {
            return error_set(error, "something removes the work in %s", candidate->work);
        }
    }
    if (!wait_is_stopped()) {
        remove_spare_copies(assessment);
    }
    return true;
}

static bool find_lack(const Findings *findings, Error *lack) {
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        if (findings->grades[topic] == GRADE_LOSES &&
            symptom_of_lack_in_agent(findings->stderr_tails[topic], lack)) {
            return true;
        }
    }
    return false;
}

bool preparation_check_agent(Assessment *assessment, Error *error) {
    const Marking *marking = assessment->marking;
    const Candidate *chosen = assessment->choice.chosen;
    CpuClaim cpu;
    Check check = {.launch = {.command = chosen->recipe.command,
                              .folder = chosen->copy,
                              .wrap = marking->confinement,
                              .scratch = marking_scratch(marking),
                              .cpu = &cpu,
                              .terms = marking->terms,
                              .connect_seconds = marking->connect_seconds},
                   .budget = marking->check_budget,
                   .random = {marking->seed}};
    cpu_claim(&cpu);
    bool good = check_run(&check, error);
    cpu_release(&cpu);
    Error lack;
    if (good && check.starvation.text[0] != '\0') {
        good = candidate_save(chosen, STATUS_UNFINISHED, check.starvation.text, error);
    } else if (good && !check.findings.interrupted) {
        good = find_lack(&check.findings, &lack)
                   ? build_hold_for_lack(chosen, marking, &lack, error)
                   : assessment_save_findings(assessment, &check.findings, error);
    }
    assessment_refresh(assessment);
    return good;
}
