/* Builds a candidate in its copy, confined and under a time limit. Each of these returns false only
 * if the machine failed, and records nothing after wait_stop(). */
#ifndef SERVT_MARK_BUILD_H
#define SERVT_MARK_BUILD_H

#include "servt/mark/candidate.h"

/* Records the outcome in the candidate's work. */
bool build_candidate(const Candidate *candidate, const Marking *marking, const Override *override,
                     Error *error);

/* Asks make how it builds the agent, and records the answer as the candidate's plan. */
bool build_plan(const Candidate *candidate, const Marking *marking, Error *error);

/* Runs each program that the recipe needs: a Mac has a `javac` that only says that it is missing.
 * `lack` names the first that does not work, or is "". */
bool build_try_tools(const Candidate *candidate, const Marking *marking, Error *lack, Error *error);

/* Holds a candidate as `missing_tool`. */
bool build_hold_for_lack(const Candidate *candidate, const Marking *marking, const Error *lack,
                         Error *error);

#endif
