#include "servt/check/check.h"

#include "common/base/system.h"
#include "common/protocol/wait.h"
#include "servt/check/probe.h"

/* Less than this share of the initial time left is a close call. */
#define COMFORTABLE_RESERVE 0.05

enum { SERIES_GAMES = 12, MOST_TRIES = 100 };

/* Played whatever the time. */
static const Probe BASIC_PROBES[] = {
    {.side = SIDE_X, .aim = AIM_LOSE},
    {.side = SIDE_O, .aim = AIM_WIN},
    {.side = SIDE_X, .leaves = true, .forfeit = TOPIC_WIN_ON_TIME},
    {.side = SIDE_O, .leaves = true, .forfeit = TOPIC_WIN_BY_ILLEGAL_MOVE},
};

/* Tried until they happen. */
static const struct {
    Topic topic;
    Aim aim;
} RARE_CASES[] = {
    {TOPIC_WIN, AIM_LOSE},
    {TOPIC_LOSS, AIM_WIN},
    {TOPIC_LAST_CELL, AIM_LAST_CELL},
    {TOPIC_DRAW, AIM_DRAW},
};

static bool is_cut_short(const Check *check) {
    return wait_is_stopped() || check->starvation.text[0] != '\0';
}

/* False only if the check cannot go on. */
static bool try_probe(Check *check, Probe probe, Error *error) {
    if (check->stuck || is_cut_short(check)) {
        return true;
    }
    if (check->show_progress != NULL) {
        check->show_progress(check->games);
    }
    return probe_run(check, &probe, error);
}

static bool is_failing(const Check *check) {
    return findings_worst(&check->findings) == GRADE_LOSES;
}

static bool steer(Check *check, double deadline, Error *error) {
    for (int try = 0; try < MOST_TRIES; try++) {
        for (size_t i = 0; i < sizeof RARE_CASES / sizeof RARE_CASES[0]; i++) {
            bool wanted = check->findings.grades[RARE_CASES[i].topic] == GRADE_NOT_REACHED;
            Probe probe = {.side = try % 2 == 0 ? SIDE_O : SIDE_X, .aim = RARE_CASES[i].aim};
            if (wanted && !is_failing(check) && system_seconds() < deadline &&
                !try_probe(check, probe, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool run_probes(Check *check, Error *error) {
    for (size_t i = 0; i < sizeof BASIC_PROBES / sizeof BASIC_PROBES[0]; i++) {
        if (!try_probe(check, BASIC_PROBES[i], error)) {
            return false;
        }
    }
    if (!steer(check, system_seconds() + check->budget, error)) {
        return false;
    }
    Probe series = {.side = SIDE_O,
                    .aim = AIM_LOSE,
                    .games = SERIES_GAMES,
                    .deadline = system_seconds() + check->budget};
    return is_failing(check) || try_probe(check, series, error);
}

/* A move that never came has no time to go by, so nothing is said. */
static void judge_time(Check *check) {
    if (check->findings.grades[TOPIC_NEWLINE] == GRADE_FINE && !check->stuck) {
        double reserve = COMFORTABLE_RESERVE * check->launch.terms.clock.initial;
        bool close = check->least_left < reserve;
        findings_add(&check->findings, TOPIC_TIME, close ? GRADE_UNTIDY : GRADE_FINE,
                     "Its longest move took %.3f s, and its clock fell to %.3f s.%s",
                     check->longest_move, check->least_left,
                     close ? " On a busier machine it may run out." : "");
    }
}

bool check_run(Check *check, Error *error) {
    check->least_left = INFINITY;
    bool good = run_probes(check, error);
    judge_time(check);
    check->findings.interrupted = is_cut_short(check);
    return good;
}

void check_write_report(const Check *check, FILE *out) {
    TimeControl clock = check->launch.terms.clock;
    fprintf(out, "Played %d game%s with a clock of %g s + %g s a move.\n\n", check->games,
            check->games == 1 ? "" : "s", clock.initial, clock.increment);
    findings_write(&check->findings, check->budget, out);
}
