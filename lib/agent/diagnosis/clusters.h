/* Finds where an entrant's errors cluster beyond chance. docs/mistakes.md gives the method. */
#ifndef AGENT_DIAGNOSIS_CLUSTERS_H
#define AGENT_DIAGNOSIS_CLUSTERS_H

#include "agent/diagnosis/habits.h"

enum { CLUSTERS_MOST = 6 };

typedef enum {
    CLUSTER_LINE = SPOT_LINE, /* wins that need one of these lines, cells or boards */
    CLUSTER_CELL = SPOT_CELL,
    CLUSTER_BOARD = SPOT_BOARD,
    CLUSTER_UNPLAYED,   /* cells that it does not play at all */
    CLUSTER_FOCUS,      /* moves made in these boards */
    CLUSTER_SAME_BOARD, /* moves that keep play in their own board */
    CLUSTER_COLOUR,     /* moves of this side */
    CLUSTER_FALSE_LINE, /* a side holds these cells, which are no line, or the mover can take them
                         */
    CLUSTER_LOW_CLOCK,  /* the clock showed less than the limit */
    CLUSTER_SLOW_MOVE,  /* the move took more seconds than the limit */
    CLUSTER_QUICK_MOVE, /* or fewer */
    CLUSTER_LATE,       /* the move's number is above the limit */
    CLUSTER_EARLY       /* or below it */
} ClusterKind;

/* Whose wins it overlooks. */
typedef enum { WHOSE_OWN = 1, WHOSE_OPPONENT = 2, WHOSE_BOTH = 3 } Whose;

typedef struct {
    int chances;
    int failures;
    double expected; /* failures, had it moved by habit alone */
} Failures;

/* The chances at one distance. A lapse is any slower win or quicker loss, harmless or not. */
typedef struct {
    Failures errors;
    Failures lapses;
    int grave; /* the lapses that no correct search to the horizon makes, even if it scores all wins
                  alike */
} Record;

typedef struct {
    ClusterKind kind;
    unsigned members; /* one bit each */
    double limit;
    bool anywhere; /* a false line counts in every board, and not only in the one in play */
    Whose whose;
    int length;      /* the counts are of wins and losses up to so many moves away */
    Failures inside; /* the cluster */
    Failures outside;
    int example;     /* the index of its simplest error among the decisions, or -1 */
    double evidence; /* minus the log of a bound on the p-value, allowing for all that was tried */
} Cluster;

typedef struct {
    int count;
    Cluster found[CLUSTERS_MOST]; /* the surest first */
    /* By distance: all the chances, and those outside every cluster. */
    Record all[TACTICS_HORIZON + 1];
    Record rest[TACTICS_HORIZON + 1];
} Clusters;

/* False and an error when memory runs out. */
bool clusters_find(Clusters *clusters, const Gradebook *gradebook, const Habits *habits,
                   Error *error);

#endif
