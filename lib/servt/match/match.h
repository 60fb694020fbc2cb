/* Everything that defines a match. */
#ifndef SERVT_MATCH_MATCH_H
#define SERVT_MATCH_MATCH_H

#include "common/protocol/terms.h"
#include "common/results/row.h"
#include "servt/match/entrants.h"
#include "servt/match/openings.h"
#include "servt/match/schedule.h"
#include "servt/referee/referee.h"

enum { MATCH_FINGERPRINT_TEXT = 18 };

typedef struct {
    Entrants entrants;
    Openings openings;
    Schedule schedule;
    Terms terms;
    uint64_t seed;
    double connect_seconds;
    const char *logs; /* the folder for what the entrants print (match/logs.h), or NULL */
    bool own_cpu;     /* Each game is kept on a CPU of its own. */
    Error trouble;    /* why the machine left games unplayed, or "" */
    bool outdated;    /* An entrant's program has changed, so it cannot go on. */
    char fingerprint[MATCH_FINGERPRINT_TEXT];
} Match;

/* Told of each game, from a file or just played, one at a time. False on a fault. */
typedef struct {
    bool (*add_game)(void *context, const ResultRow *row, Error *error);
    /* Whether more games are pointless. */
    bool (*has_enough)(void *context);
    /* Whether a game just played must not count, and is to be played again. May be NULL. */
    bool (*is_void)(void *context, const Fixture *fixture, const GameRecord *record);
    /* Chooses each game in place of the schedule's order, and shows the progress. False when there
     * is none to start. May be NULL. */
    bool (*next_game)(void *context, Fixture *fixture);
    bool quiet; /* It shows the progress and the warnings itself, for this match is one of many. */
    void *context;
} MatchObserver;

/* Sets `fingerprint` from what decides who plays which game: the kind of game, the clock, the
 * seed, the entrants, the pairing and the openings. The rounds are left out, so that a match can
 * be extended, and so is all that may differ from one machine to the next. */
void match_set_fingerprint(Match *match);

void match_free(Match *match);

#endif
