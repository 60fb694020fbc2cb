/* Counts the nodes of a search on one thread, and tells it when its budget is spent. */
#ifndef COMMON_BASE_METER_H
#define COMMON_BASE_METER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double deadline; /* in system_seconds(); INFINITY for none */
    /* Called on the calling thread some tens of times a second. False stops. May be NULL. */
    bool (*progress)(void *context, uint64_t nodes);
    void *context;
} Budget;

/* What the meters of one search on several threads share. When one stops, all do. */
typedef struct {
    atomic_bool stopped;
    _Atomic uint64_t nodes;
} MeterGroup;

typedef struct {
    uint64_t nodes;
    bool stopped; /* stays set; what a stopped search returns means nothing */
    Budget budget;
    uint64_t node_limit; /* 0 for none */
    MeterGroup *group;   /* NULL for none; limit and progress then concern the group's nodes */
    uint64_t shared;     /* how many of the nodes the group knows of */
    uint64_t next_check; /* in nodes */
    double next_report;  /* in system_seconds() */
} Meter;

/* A meter with only a deadline, in system_seconds(). */
static inline Meter meter_until(double deadline) {
    return (Meter){.budget = {.deadline = deadline}};
}

/* Whether the deadline has passed, or the budget's owner wants no more. For between searches. */
bool meter_budget_is_spent(const Budget *budget);

/* The same budget with only a share of the time that is left. */
Budget meter_budget_share(const Budget *budget, double share);

/* The slow path of `meter_count`. */
void meter_check(Meter *meter);

/* Counts one node. False once the search must stop. */
static inline bool meter_count(Meter *meter) {
    if (++meter->nodes >= meter->next_check) {
        meter_check(meter);
    }
    return !meter->stopped;
}

#endif
