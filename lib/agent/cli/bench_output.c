#include "agent/cli/bench_output.h"

#include <inttypes.h>
#include <math.h>

static double per_second(double nodes, double seconds) {
    return nodes / fmax(seconds, 1e-9);
}

/* Over two depths, as alpha-beta's growth alternates. */
static double branching(const Deepening *deepening, int depth) {
    const Effort *efforts = deepening->to_depth;
    return depth <= 2 ? pow(efforts[depth].nodes, 1.0 / depth)
                      : sqrt(efforts[depth].nodes / efforts[depth - 2].nodes);
}

static void print_deepening(const Deepening *deepening) {
    puts("depth    seconds        nodes    nodes/s  branching");
    for (int depth = 1; depth <= deepening->depth_count; depth++) {
        const Effort *effort = &deepening->to_depth[depth];
        printf("%5d %10.6f %12.0f %9.1fM %10.2f\n", depth, effort->seconds, effort->nodes,
               per_second(effort->nodes, effort->seconds) / 1e6, branching(deepening, depth));
    }
}

static void print_reached(const DepthFigures *figures) {
    printf("depth reached in %g s and in %g s (* for each position proven)\n%-8s",
           figures->seconds / 10, figures->seconds, "");
    for (int kind = 0; kind < SEARCH_KINDS; kind++) {
        printf(" %13s   ", SEARCH_NAMES[kind]);
    }
    for (int stage = 0; stage < SUITE_STAGES; stage++) {
        printf("\n%-8s", SUITE[stage].name);
        for (int kind = 0; kind < SEARCH_KINDS; kind++) {
            const Deepening *deepening = &figures->of[stage][kind];
            printf(" %7.1f %5.1f%-3.*s", deepening->reached_early, deepening->reached,
                   deepening->proven, "***");
        }
    }
    putchar('\n');
}

void output_depths(const DepthFigures *figures) {
    for (int stage = 0; stage < SUITE_STAGES; stage++) {
        for (int kind = 0; kind < SEARCH_KINDS; kind++) {
            printf("%s, mean of %d %s positions\n", SEARCH_NAMES[kind], SUITE_STAGE_SIZE,
                   SUITE[stage].name);
            print_deepening(&figures->of[stage][kind]);
            putchar('\n');
        }
    }
    print_reached(figures);
}

static void print_deepening_json(const Deepening *deepening) {
    printf("\"depth_at_tenth\": %.2f, \"depth_at_limit\": %.2f, \"proven\": %d, \"depths\": [",
           deepening->reached_early, deepening->reached, deepening->proven);
    for (int depth = 1; depth <= deepening->depth_count; depth++) {
        const Effort *effort = &deepening->to_depth[depth];
        printf(
            "%s\n  {\"depth\": %d, \"seconds\": %.9f, \"nodes\": %.0f, \"nodes_per_second\": %.0f, "
            "\"branching\": %.2f}",
            depth > 1 ? "," : "", depth, effort->seconds, effort->nodes,
            per_second(effort->nodes, effort->seconds), branching(deepening, depth));
    }
    putchar(']');
}

void output_depths_json(const DepthFigures *figures) {
    printf("\"limit\": %g, \"searches\": [", figures->seconds);
    for (int stage = 0; stage < SUITE_STAGES; stage++) {
        for (int kind = 0; kind < SEARCH_KINDS; kind++) {
            printf("%s\n {\"stage\": \"%s\", \"search\": \"%s\", ", stage + kind > 0 ? "," : "",
                   SUITE[stage].name, SEARCH_NAMES[kind]);
            print_deepening_json(&figures->of[stage][kind]);
            putchar('}');
        }
    }
    putchar(']');
}

static double speedup(const Race *race, const Runner *runner) {
    return race->runners[race->count - 1].seconds / fmax(runner->seconds, 1e-9);
}

void output_race(const Race *race) {
    puts("                seconds        nodes    nodes/s  times sooner");
    for (const Runner *runner = race->runners; runner < race->runners + race->count; runner++) {
        printf("%-12s %10.3f %12" PRIu64 " %9.1fM %13.2f\n", runner->name, runner->seconds,
               runner->nodes, per_second((double)runner->nodes, runner->seconds) / 1e6,
               speedup(race, runner));
    }
}

void output_race_json(const Race *race) {
    fputs("\"runners\": [", stdout);
    for (const Runner *runner = race->runners; runner < race->runners + race->count; runner++) {
        printf("%s\n {\"name\": \"%s\", \"seconds\": %.6f, \"nodes\": %" PRIu64
               ", \"times_sooner\": %.3f}",
               runner > race->runners ? "," : "", runner->name, runner->seconds, runner->nodes,
               speedup(race, runner));
    }
    putchar(']');
}
