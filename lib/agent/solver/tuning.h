/* Every hand-set number of the solver. A cost stands for time, and an effort is in guesses. None of
 * them can change a result, only how long it takes. */
#ifndef AGENT_SOLVER_TUNING_H
#define AGENT_SOLVER_TUNING_H

/* The guides. They are trained to these numbers, so retrain them after a change. */

/* A move's logit falls by this much as the logarithm of its cost rises by 1. */
static const float GUIDE_SHARPNESS = 2;
/* The cost is the size of the proof over this power of the chance to win. */
static const float GUIDE_RISK = 4;
/* Once the chance is below one in this many, the search takes a power that is higher by 2. It would
 * otherwise spend long on making sure that a failing move fails. */
static const float GUIDE_STEEPER_RISK = 2;
static const float GUIDE_LEAST_CHANCE = 1e-3F;
/* A proof's size stands for time: what a guess counts for in it, a step of the forcing search, and
 * a whole forcing win on average. */
static const float GUIDE_GUESS_SIZE = 0.5F;
static const float GUIDE_STEP_SIZE = 0.05F;
static const float GUIDE_FORCING_SIZE = 1;

/* Proof-number search. */

/* The attacker stays with a move until it costs this many times the next, and this much more. */
static const float DFPN_SWITCH_MARGIN = 1.15F;
static const float DFPN_SWITCH_SLACK = 12;
/* A doubtful position's cost rises in larger steps, so there the margin grows by the square root of
 * what the risk adds to the cost, up to this factor. */
static const float DFPN_MOST_DOUBT = 8;
/* It forecasts the moves that look at most this many times dearer than the cheapest. The effort is
 * this share of the proof's size, and at most so much. */
static const float DFPN_FORECAST_MARGIN = 2.5F;
static const float DFPN_FORECAST_SHARE = 0.02F;
static const float DFPN_MOST_FORECAST = 1000;
/* Threads meet at positions of this cost. There they stay longer with a move, so that they agree on
 * one, and a reply that another is at counts for less. */
static const float DFPN_SHARED_COST = 1000;
static const float DFPN_SHARED_SWITCH_MARGIN = 2;
static const float DFPN_CROWDING = 3;
/* How often a thread looks whether another has made its work futile. */
enum { DFPN_NODES_BETWEEN_LOOKS = 256 };

/* The endgame search. */

/* It gets one try at each position that the guide thinks cheaper than this. */
static const float ENDGAME_COST = 200;
/* The try ends when the position looks this many times dearer than that guess, plus the slack. */
static const float ENDGAME_PATIENCE = 2;
static const float ENDGAME_PATIENCE_SLACK = 20;
/* As for proof-number search. A move that was left must start again, so it is left later, and the
 * second time later still. */
static const float ENDGAME_SWITCH_MARGIN = 1.3F;
static const float ENDGAME_SWITCH_SLACK = 3;
static const float ENDGAME_RETURN_MARGIN = 3;

/* Forecasts. */

/* What it takes to look two moves ahead. With less effort the guess stands. */
static const float FORECAST_LEAST_EFFORT = 24;
/* Moves that look this many times dearer than the cheapest are not looked at. */
static const float FORECAST_COST_MARGIN = 3;

/* Solving within limits. */

/* The guide's cache gets one of this many parts of the memory. */
enum { SOLVER_CACHE_PARTS = 8 };

/* The guide's cost that a node works off, on the hopeful side, and a thread's usual speed. */
static const double SOLVER_COST_PER_NODE = 1.6;
static const double SOLVER_NODES_PER_SECOND = 1.4e6;

#endif
