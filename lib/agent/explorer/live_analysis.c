#include "agent/explorer/live_analysis.h"

#include "common/base/system.h"
#include "common/game/nineboard.h"

#include <math.h>

enum { FIRST_DEPTH = 2 };

/* A proof is tried if it looks no larger than this many times the nodes spent so far. */
enum { PROOF_AMBITION = 2 };

void live_analysis_start(LiveAnalysis *analysis, NineboardAnalyst *analyst,
                         const GameState *state) {
    *analysis = (LiveAnalysis){0};
    move_values_start(&analysis->values, &NINEBOARD, state);
    move_values_deepen(&analysis->values, &analyst->base, FIRST_DEPTH,
                       &(Budget){.deadline = INFINITY});
}

/* Of the moves that are not proven; there must be one. */
static Verdict *shallowest(MoveValues *values) {
    Verdict *found = NULL;
    for (Verdict *move = values->verdicts; move < values->verdicts + values->count; move++) {
        if (move->proven == VALUE_UNKNOWN && (found == NULL || move->depth < found->depth)) {
            found = move;
        }
    }
    return found;
}

static Verdict *next_to_solve(LiveAnalysis *analysis) {
    Verdict *move;
    do {
        move = &analysis->values.verdicts[analysis->next_to_solve++ % analysis->values.count];
    } while (move->proven != VALUE_UNKNOWN);
    return move;
}

/* The two searches take turns, while the solver has had fewer nodes. What no depth
 * decides is a draw, which only the solver can prove. */
static void search_one_move(LiveAnalysis *analysis, NineboardAnalyst *analyst,
                            const Budget *budget) {
    MoveValues *values = &analysis->values;
    Verdict *move = shallowest(values);
    bool exhausted = move->depth >= ENGINE_MAX_DEPTH;
    bool solving = exhausted || analysis->solver_due;
    move = solving ? next_to_solve(analysis) : move;
    GameState after = values->state;
    NINEBOARD.play(&after, move->line[0]);
    SolverLimits limits = {.budget = *budget,
                           .nodes = exhausted ? 0 : PROOF_AMBITION * values->nodes + 1,
                           .if_likely = !exhausted};
    Verdict reply = solving ? nineboard_analyst_prove(analyst, &after, &limits)
                            : analyst->base.estimate(&analyst->base, &after, move->depth, budget);
    values->nodes += reply.nodes;
    analysis->solver_lead += solving ? (int64_t)reply.nodes : -(int64_t)reply.nodes;
    analysis->solver_due = !solving && analysis->solver_lead < 0;
    if (reply.proven != VALUE_UNKNOWN || (!solving && reply.depth >= move->depth)) {
        *move = verdict_on_move(&values->state, move->line[0], &after, &reply);
    }
}

static bool is_before(void *end, uint64_t nodes) {
    (void)nodes;
    return system_seconds() < *(double *)end;
}

/* The slice's end is no deadline, which would make the solver turn down all but small proofs. */
void live_analysis_continue(LiveAnalysis *analysis, NineboardAnalyst *analyst, double seconds) {
    double end = system_seconds() + seconds;
    Budget budget = {INFINITY, is_before, &end};
    while (!live_analysis_is_settled(analysis) && !meter_budget_is_spent(&budget)) {
        search_one_move(analysis, analyst, &budget);
    }
}
