#include "servt/match/runner.h"

#include "common/base/progress.h"
#include "common/base/random.h"
#include "common/base/threads.h"
#include "common/protocol/wait.h"
#include "servt/match/fair_game.h"
#include "servt/match/logs.h"

#include <pthread.h>
#include <sys/resource.h>

/* The two games of one pair do not show that the whole machine is too busy. */
enum { SPARE_DESCRIPTORS = 32, MOST_STARVED_IN_A_ROW = 3 };

/* What has been seen of an entrant in this run, so that each warning is given once. */
typedef struct {
    bool was_absent;
    bool tried_nth_move;
} EntrantHistory;

typedef struct {
    Match *match;
    ResultsFile *results;
    const MatchObserver *observer;
    pthread_mutex_t lock; /* over the schedule, the results file, the observer and all below */
    Progress progress;
    long forfeits;
    int abandoned; /* games that were void at every try */
    int starved;   /* games in a row that were starved at every try */
    EntrantHistory history[ENTRANTS_MAX];
    bool over; /* enough games, or failed: no more games count */
    bool failed;
    Error error;
} MatchRunner;

static void show_progress(MatchRunner *runner) {
    if (runner->observer->quiet || runner->observer->next_game != NULL) {
        return;
    }
    const Schedule *schedule = &runner->match->schedule;
    char forfeits[48] = "";
    if (runner->forfeits > 0) {
        snprintf(forfeits, sizeof forfeits, ", %ld forfeited", runner->forfeits);
    }
    progress_show(&runner->progress, (double)schedule->shard_done, "%ld of %ld games%s",
                  schedule->shard_done, schedule->shard_games, forfeits);
}

/* Points out a fault that is likely to cost the entrant all its games, and is not in its play. */
static void warn_of_entrant(MatchRunner *runner, int entrant, Side side, const GameRecord *record) {
    const char *name = runner->match->entrants.list[entrant].name;
    EntrantHistory *history = &runner->history[entrant];
    if (record->cause == CAUSE_NEVER_CONNECTED && record->outcome != outcome_win_for(side) &&
        !history->was_absent) {
        history->was_absent = true;
        error_warn("entrant '%s' did not connect as %c: %s", name, side_letter(side), record->note);
    }
    if (record->got_nth_move[side] && !history->tried_nth_move) {
        history->tried_nth_move = true;
        if (record_failed_first_request(record, side)) {
            error_warn(
                "entrant '%s' probably does not know nth_move, the request after an opening of "
                "several moves: it gave no move for it. The course's agents need openings of one "
                "move, such as --openings all",
                name);
        }
    }
}

static bool take_fixture(MatchRunner *runner, Fixture *fixture) {
    const MatchObserver *observer = runner->observer;
    pthread_mutex_lock(&runner->lock);
    bool taken = !runner->over && runner->abandoned < RUNNER_MOST_ABANDONED &&
                 runner->starved < MOST_STARVED_IN_A_ROW && !wait_is_stopped() &&
                 (observer->next_game != NULL ? observer->next_game(observer->context, fixture)
                                              : schedule_next(&runner->match->schedule, fixture));
    pthread_mutex_unlock(&runner->lock);
    return taken;
}

static MatchGameStatus play(const Match *match, const Fixture *fixture, GameRecord *record,
                            Error *error) {
    /* From the game's number, so that neither jobs nor shards nor a resume change a game. */
    Random seeds = {random_mix(random_mix(match->seed) + (uint64_t)fixture->game)};
    Launch players[2];
    char log_paths[2][PATH_MAX];
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Entrant *entrant = &match->entrants.list[fixture->entrants[side]];
        players[side] = (Launch){.command = entrant->command,
                                 .folder = entrant->folder,
                                 .wrap = entrant->wrap,
                                 .scratch = entrant->scratch,
                                 .terms = match->terms,
                                 .seed = random_next(&seeds),
                                 .connect_seconds = match->connect_seconds};
        if (logs_are_kept(match, entrant)) {
            players[side].log_path = log_paths[side];
            if (!logs_prepare(match->logs, entrant, fixture->game, side, log_paths[side], error)) {
                return MATCH_GAME_FAILED;
            }
        }
    }
    Position opening;
    openings_get(&match->openings, fixture->opening, &opening);
    return fair_game_play(players, &opening, match->own_cpu, record, error);
}

/* After the game, as either version may have played it. */
static bool identify(const Entrant *entrant, char fingerprint[PROGRAM_FINGERPRINT_TEXT],
                     Error *error) {
    fingerprint[0] = '\0';
    return entrant->program == NULL || program_fingerprint(entrant->program, fingerprint, error) ||
           error_set(error,
                     "'%s' is no longer the program that began the match: %s. The games so far "
                     "are all the earlier version's",
                     entrant->name, error->text);
}

static bool publish(MatchRunner *runner, const Fixture *fixture, const GameRecord *record,
                    Error *error) {
    Match *match = runner->match;
    char programs[2][PROGRAM_FINGERPRINT_TEXT];
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (!identify(&match->entrants.list[fixture->entrants[side]], programs[side], error)) {
            match->outdated = true;
            return false;
        }
    }
    double seconds[POSITION_MAX_MOVES];
    ResultRow row = {.names = {match->entrants.list[fixture->entrants[SIDE_X]].name,
                               match->entrants.list[fixture->entrants[SIDE_O]].name},
                     .outcome = record->outcome,
                     .cause = record->cause,
                     .position = &record->position,
                     .match = match->fingerprint,
                     .game = fixture->game,
                     .pair = fixture->pair,
                     .opening_length = record->opening_length,
                     .clock_initial = match->terms.clock.initial,
                     .clock_permove = match->terms.clock.increment,
                     .time_count = record->position.length - record->opening_length,
                     .seconds = seconds,
                     .note = record->note,
                     .programs = {programs[SIDE_X], programs[SIDE_O]},
                     .cpu_seconds = {record->cpu_seconds[SIDE_X], record->cpu_seconds[SIDE_O]}};
    for (int i = 0; i < row.time_count; i++) {
        seconds[i] = (double)record->microseconds[record->opening_length + i] * 1e-6;
    }
    if (runner->results != NULL && !results_file_append(runner->results, &row, error)) {
        return false;
    }
    for (Side side = SIDE_X; side <= SIDE_O && !runner->observer->quiet; side++) {
        warn_of_entrant(runner, fixture->entrants[side], side, record);
    }
    schedule_mark_done(&match->schedule, fixture->game);
    runner->forfeits += cause_is_forfeit(record->cause);
    show_progress(runner);
    return runner->observer->add_game(runner->observer->context, &row, error);
}

/* Returns false if the game was void, so that there is nothing to publish. */
static bool play_and_publish(MatchRunner *runner, const Fixture *fixture) {
    const MatchObserver *observer = runner->observer;
    GameRecord record;
    Error error;
    MatchGameStatus status = play(runner->match, fixture, &record, &error);
    pthread_mutex_lock(&runner->lock);
    bool is_void = status == MATCH_GAME_PLAYED && observer->is_void != NULL &&
                   observer->is_void(observer->context, fixture, &record);
    if (status == MATCH_GAME_STARVED) {
        runner->starved++;
        runner->match->trouble = error;
    } else if (!runner->over && status != MATCH_GAME_STOPPED && !is_void) {
        runner->starved = 0;
        if (status == MATCH_GAME_FAILED || !publish(runner, fixture, &record, &error)) {
            runner->failed = true;
            runner->error = error;
        }
        runner->over = runner->failed || observer->has_enough(observer->context);
        if (runner->over) {
            wait_stop();
        }
    }
    pthread_mutex_unlock(&runner->lock);
    return !is_void;
}

static void play_fixture(MatchRunner *runner, const Fixture *fixture) {
    for (int tries = 0; tries < RUNNER_MOST_TRIES; tries++) {
        if (play_and_publish(runner, fixture)) {
            return;
        }
    }
    pthread_mutex_lock(&runner->lock);
    runner->abandoned++;
    pthread_mutex_unlock(&runner->lock);
}

static void work(void *runner, int index) {
    (void)index;
    Fixture fixture;
    while (take_fixture(runner, &fixture)) {
        play_fixture(runner, &fixture);
    }
}

bool runner_reserve_descriptors(int jobs, Error *error) {
    struct rlimit limit;
    rlim_t needed = (rlim_t)jobs * MATCH_GAME_DESCRIPTORS + SPARE_DESCRIPTORS;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) {
        return true;
    }
    limit.rlim_cur = needed;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           error_set(error, "%d games at once need %ld open files, more than `ulimit -n` allows",
                     jobs, (long)needed);
}

bool runner_play(Match *match, int jobs, ResultsFile *results, const MatchObserver *observer,
                 Error *error) {
    if (!runner_reserve_descriptors(jobs, error)) {
        return false;
    }
    MatchRunner runner = {.match = match,
                          .results = results,
                          .observer = observer,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .over = observer->has_enough(observer->context)};
    const Schedule *schedule = &match->schedule;
    progress_start(&runner.progress, (double)schedule->shard_done, (double)schedule->shard_games);
    show_progress(&runner);
    threads_run(jobs, work, &runner);
    progress_clear(&runner.progress);
    return !runner.failed || error_set(error, "%s", runner.error.text);
}
