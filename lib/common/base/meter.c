#include "common/base/meter.h"

#include "common/base/system.h"

#include <stddef.h>

enum { NODES_BETWEEN_CHECKS = 512 };
static const double SECONDS_BETWEEN_REPORTS = 0.02;

bool meter_budget_is_spent(const Budget *budget) {
    return system_seconds() >= budget->deadline ||
           (budget->progress != NULL && !budget->progress(budget->context, 0));
}

Budget meter_budget_share(const Budget *budget, double share) {
    double now = system_seconds();
    Budget part = *budget;
    part.deadline = now + (budget->deadline - now) * share;
    return part;
}

/* Returns the nodes of the whole search. */
static uint64_t share_nodes(Meter *meter) {
    if (meter->group == NULL) {
        return meter->nodes;
    }
    uint64_t fresh = meter->nodes - meter->shared;
    meter->shared = meter->nodes;
    meter->stopped |= atomic_load(&meter->group->stopped);
    return atomic_fetch_add(&meter->group->nodes, fresh) + fresh;
}

void meter_check(Meter *meter) {
    const Budget *budget = &meter->budget;
    double now = system_seconds();
    uint64_t total = share_nodes(meter);
    meter->next_check = meter->nodes + NODES_BETWEEN_CHECKS;
    if (meter->node_limit != 0 && total + NODES_BETWEEN_CHECKS > meter->node_limit) {
        meter->next_check = meter->nodes + 1;
        meter->stopped |= total >= meter->node_limit;
    }
    meter->stopped |= now >= budget->deadline;
    if (budget->progress != NULL && now >= meter->next_report) {
        meter->next_report = now + SECONDS_BETWEEN_REPORTS;
        meter->stopped |= !budget->progress(budget->context, total);
    }
    if (meter->stopped && meter->group != NULL) {
        atomic_store(&meter->group->stopped, true);
    }
}
