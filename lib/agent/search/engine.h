/* The nine-board engine: iterative deepening on several threads that share one table. */
#ifndef AGENT_SEARCH_ENGINE_H
#define AGENT_SEARCH_ENGINE_H

#include "agent/search/search.h"
#include "agent/search/settings.h"
#include "agent/search/verdict.h"

enum { ENGINE_MAX_DEPTH = BOARD_SQUARES };

typedef struct {
    int score;
    int depth; /* of the last finished iteration */
    uint64_t nodes;
    int line_length; /* at least 1 */
    uint8_t line[BOARD_SQUARES];
} EngineResult;

typedef struct {
    Budget budget;
    int depth;      /* 0 for no limit */
    uint64_t nodes; /* 0 for no limit */
    unsigned moves; /* the safe moves to choose from; 0 for all */
    bool full_width;
    bool one_thread; /* starts no others, and so waits for none */
    /* Favours moves by so many points. It outweighs no proof, and the result's score leaves it out.
     */
    int bonus[GRID_CELLS];
    /* Called on the calling thread after each iteration. False stops. May be NULL. */
    bool (*deepened)(void *context, const EngineResult *result);
    void *context;
} EngineLimits;

typedef struct Engine Engine;

/* NULL and an error when memory runs out. */
Engine *engine_create(const EngineSettings *settings, Error *error);
void engine_destroy(Engine *engine);

/* Forgets all earlier searches. */
void engine_clear(Engine *engine);

/* Replaces the numbers of tuning.h. */
void engine_tune(Engine *engine, const Tuning *tuning);

/* Replaces the built-in network and the fastest kernel. The weights must outlive their use. */
void engine_use_network(Engine *engine, const Weights *weights, const Kernel *kernel);

/* The first thread's, for use between searches. */
Evaluator *engine_evaluator(Engine *engine);

/* Deepens until a limit is reached or the result is proven. The board must have a legal move. */
EngineResult engine_search(Engine *engine, const Board *board, const EngineLimits *limits);

/* The result in the form that every game shares. */
Verdict engine_verdict(const EngineResult *result);

#endif
