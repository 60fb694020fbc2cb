#include "proof/meter.h"

#include "base/system.h"

enum { NODES_BETWEEN_CHECKS = 256 };
static const double SECONDS_BETWEEN_REPORTS = 0.02;

void meter_check(Meter *meter) {
    const Budget *budget = &meter->budget;
    double now = system_seconds();
    meter->next_check = meter->nodes + NODES_BETWEEN_CHECKS;
    if (meter->node_limit != 0 && meter->next_check > meter->node_limit) {
        meter->next_check = meter->node_limit;
        meter->stopped |= meter->nodes >= meter->node_limit;
    }
    meter->stopped |= now >= budget->deadline;
    if (budget->progress != NULL && now >= meter->next_report) {
        meter->next_report = now + SECONDS_BETWEEN_REPORTS;
        meter->stopped |= !budget->progress(budget->context, meter->nodes);
    }
}
