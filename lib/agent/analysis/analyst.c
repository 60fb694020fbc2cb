#include "agent/analysis/analyst.h"

#include "agent/analysis/nineboard_analyst.h"
#include "agent/analysis/small_analyst.h"
#include "common/game/nineboard.h"

/* A step adds one part in STEP_PARTS to the nodes spent, or doubles them if it must start again.
 * The longest is about as long as a page can wait. */
enum { LEAST_STEP = 4000, STEP_PARTS = 8, LONGEST_STEP = 250000 };

/* A proof is tried if it looks no larger than the first, plus the second times the nodes spent. */
enum { LEAST_REACH = 1000000, REACH_PER_NODE = 2 };

Analyst *analyst_create(const Game *game, const EngineSettings *settings, Error *error) {
    return game == &NINEBOARD ? (Analyst *)nineboard_analyst_create(settings, error)
                              : small_analyst_create(game, settings, error);
}

Verdict analyst_solve(Analyst *analyst, const GameState *state, const Budget *budget) {
    EstimateLimits briefly = {.budget = *budget, .nodes = ANALYST_QUICK_NODES, .one_thread = true};
    Verdict quick = analyst->estimate(analyst, state, &briefly);
    /* A small game's search proves a result before it has found the quickest way there. */
    if (quick.proven != VALUE_UNKNOWN && quick.nodes < briefly.nodes) {
        return quick;
    }
    Verdict verdict = analyst->recall(analyst, state);
    if (verdict.proven == VALUE_UNKNOWN) {
        verdict = analyst->prove(analyst, state, &(SolverLimits){.budget = *budget});
    }
    verdict.nodes += quick.nodes;
    return verdict;
}

SolverLimits analyst_step(const Analyst *analyst, uint64_t spent, const Budget *budget) {
    uint64_t part = spent / STEP_PARTS < LONGEST_STEP ? spent / STEP_PARTS : LONGEST_STEP;
    return (SolverLimits){.budget = *budget,
                          .nodes = LEAST_STEP + (analyst->resumes ? part : spent),
                          .reach = LEAST_REACH + REACH_PER_NODE * spent};
}
