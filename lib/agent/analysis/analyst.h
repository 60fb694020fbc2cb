/* The one interface through which every command and page questions a game's book and searches. */
#ifndef AGENT_ANALYSIS_ANALYST_H
#define AGENT_ANALYSIS_ANALYST_H

#include "agent/search/settings.h"
#include "agent/solver/solver.h"

/* A limit of 0 is no limit. */
typedef struct {
    Budget budget;
    int depth;
    uint64_t nodes;
    bool one_thread;
    const Move *refuted; /* moves that are proven to lose, which the search may leave out */
    int refuted_count;
} EstimateLimits;

/* The state is of an unfinished game, past its dealt moves. Tables are kept between calls. */
typedef struct Analyst Analyst;
struct Analyst {
    /* What is known with no search: the book's word. */
    Verdict (*recall)(Analyst *analyst, const GameState *state);
    /* The solver's exact value, or VALUE_UNKNOWN within the limits. */
    Verdict (*prove)(Analyst *analyst, const GameState *state, const SolverLimits *limits);
    /* Alpha-beta, which deepens until a limit is reached or the value is proven. */
    Verdict (*estimate)(Analyst *analyst, const GameState *state, const EstimateLimits *limits);
    /* Forgets all earlier searches. */
    void (*clear)(Analyst *analyst);
    void (*destroy)(Analyst *analyst);
    bool resumes;         /* a proof that was cut short goes on where it stopped */
    bool estimates_alone; /* an analysis leaves out the book, and the solver while it can deepen */
};

/* The game's own analyst, or else the small games' search. NULL and an error when memory runs out.
 */
Analyst *analyst_create(const Game *game, const EngineSettings *settings, Error *error);

/* Alpha-beta gives a short win's length and line, which a proof lacks. This much finds most. */
enum { ANALYST_QUICK_NODES = 5000 };

/* The exact value by every means, or VALUE_UNKNOWN when the budget ends first. */
Verdict analyst_solve(Analyst *analyst, const GameState *state, const Budget *budget);

/* The solver's limits for one step of an analysis that has spent so many nodes. Both the step and
 * the size of proof that is worth a try grow with them. */
SolverLimits analyst_step(const Analyst *analyst, uint64_t spent, const Budget *budget);

/* Whether the solver returned early, because the proof looked out of reach. */
static inline bool analyst_gave_up(const Verdict *proof, const SolverLimits *limits) {
    return proof->proven == VALUE_UNKNOWN && proof->nodes < limits->nodes;
}

#endif
