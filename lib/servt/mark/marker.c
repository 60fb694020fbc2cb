#include "servt/mark/marker.h"

#include "common/base/progress.h"
#include "common/base/system.h"
#include "common/base/threads.h"
#include "common/protocol/wait.h"
#include "servt/mark/build.h"
#include "servt/mark/feedback.h"
#include "servt/mark/folder.h"
#include "servt/mark/tables.h"
#include "servt/match/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Progress is counted in games. A build and a check take about as long as this many. */
enum { SETUP_GAMES = 10 };

typedef struct {
    const Marking *marking;
    pthread_mutex_t lock; /* over all below, and stderr */
    int next;             /* the index of the next submission to look at */
    int workers;          /* that have not run out of submissions */
    int finished, submissions;
    long work_done;
    Progress progress;
    bool was_forfeited_by[MARKING_MAX_OPPONENTS];
    bool failed;
    Error error;
} Marker;

/* One submission while it is being marked. */
typedef struct {
    Marker *marker;
    Assessment assessment;
    long work_left;
    int opponent;
    bool playing; /* Its games so far have been read, and those that come now are new. */
} MarkingJob;

bool marker_has(const Marking *marking, int index) {
    return index % marking->shards == marking->shard - 1;
}

static bool must_restart(const Assessment *assessment) {
    return assessment->status == STATUS_MISSING_TOOL ||
           (assessment->marking->retry && assessment->status != STATUS_OK &&
            status_is_final(assessment->status));
}

static long work_left(const Assessment *assessment) {
    long games = marking_games(assessment->marking) * assessment->marking->opponents.count;
    if (assessment->work[0] == '\0') {
        return 0;
    }
    if (must_restart(assessment)) {
        return SETUP_GAMES + games;
    }
    return assessment->status != STATUS_UNFINISHED
               ? 0
               : (assessment->checked ? 0 : SETUP_GAMES) + games - tally_games(&assessment->tally);
}

static void show_progress(Marker *marker) {
    progress_show(&marker->progress, (double)marker->work_done, "%d of %d submissions",
                  marker->finished, marker->submissions);
}

static void advance(MarkingJob *job, long work) {
    pthread_mutex_lock(&job->marker->lock);
    job->work_left -= work;
    job->marker->work_done += work;
    show_progress(job->marker);
    pthread_mutex_unlock(&job->marker->lock);
}

static bool check_submission(const Assessment *assessment, Error *error) {
    const Marking *marking = assessment->marking;
    Check check = {.launch = {.command = assessment->command,
                              .folder = assessment->copy,
                              .terms = marking->terms,
                              .connect_seconds = marking->connect_seconds},
                   .budget = marking->check_budget,
                   .random = {marking->seed}};
    return check_run(&check, error) &&
           (check.findings.interrupted ||
            assessment_save_findings(assessment, &check.findings, error));
}

static bool add_game(void *context, const ResultRow *row, Error *error) {
    (void)row;
    (void)error;
    MarkingJob *job = context;
    advance(job, job->playing);
    return true;
}

static bool never_enough(void *context) {
    (void)context;
    return false;
}

/* An opponent's forfeit says nothing of the student, so it is neither a win nor a loss. */
static bool is_opponents_forfeit(void *context, const Fixture *fixture, const GameRecord *record) {
    MarkingJob *job = context;
    Marker *marker = job->marker;
    Side opponent = fixture->entrants[SIDE_X] == 0 ? SIDE_O : SIDE_X;
    if (!cause_is_forfeit(record->cause) || record->outcome == outcome_win_for(opponent)) {
        return false;
    }
    pthread_mutex_lock(&marker->lock);
    if (!marker->was_forfeited_by[job->opponent]) {
        marker->was_forfeited_by[job->opponent] = true;
        progress_clear(&marker->progress);
        error_warn("the opponent '%s' forfeited a game; such games do not count, and are tried %d "
                   "times: %s",
                   marker->marking->opponents.list[job->opponent].name, RUNNER_MOST_TRIES,
                   record->note);
    }
    pthread_mutex_unlock(&marker->lock);
    return true;
}

/* The workers that are left share all the jobs, so that one late submission has every CPU. */
static int share_of_jobs(Marker *marker) {
    pthread_mutex_lock(&marker->lock);
    int jobs = marker->marking->jobs / marker->workers;
    pthread_mutex_unlock(&marker->lock);
    return jobs;
}

static bool play_opponent(MarkingJob *job, Error *error) {
    Match match;
    char path[PATH_MAX];
    if (!assessment_match(&job->assessment, job->opponent, &match, path, error)) {
        return false;
    }
    MatchObserver observer = {.add_game = add_game,
                              .has_enough = never_enough,
                              .is_void = is_opponents_forfeit,
                              .quiet = true,
                              .context = job};
    ResultsFile results;
    job->playing = false;
    bool good = results_file_open(&results, path, &match, &observer, error);
    if (good) {
        job->playing = true;
        good = runner_play(&match, share_of_jobs(job->marker), &results, &observer, error);
        good &= results_file_close(&results, good ? error : NULL);
    }
    schedule_free(&match.schedule);
    return good;
}

static bool build_check_and_play(MarkingJob *job, Error *error) {
    Assessment *assessment = &job->assessment;
    const Marking *marking = assessment->marking;
    if (must_restart(assessment) || !assessment->built) {
        if (!build_submission(assessment, error)) {
            return false;
        }
        assessment_refresh(assessment);
    }
    if (assessment->built && !assessment->checked) {
        if (!check_submission(assessment, error)) {
            return false;
        }
        advance(job, SETUP_GAMES);
    }
    bool good = true;
    for (int i = 0; good && assessment->built && i < marking->opponents.count; i++) {
        job->opponent = i;
        good = assessment->games[i] == marking_games(marking) || wait_is_stopped() ||
               play_opponent(job, error);
    }
    assessment_refresh(assessment);
    return good;
}

/* Under a lock, since a second run would build in the same copy. */
static bool mark_submission(MarkingJob *job, const Submission *submission, Error *error) {
    const Marking *marking = job->marker->marking;
    char folder[PATH_MAX];
    path_format(folder, "%s/work/%s", marking->out, submission->label);
    int lock = folder_make(folder, error) ? folder_lock(folder, false, error) : -1;
    if (lock < 0) {
        return false;
    }
    assessment_open(&job->assessment, marking, submission);
    job->work_left = work_left(&job->assessment);
    bool good = (job->work_left == 0 || build_check_and_play(job, error)) &&
                (wait_is_stopped() || feedback_is_current(&job->assessment) ||
                 feedback_write(&job->assessment, error));
    assessment_close(&job->assessment);
    close(lock);
    return good;
}

/* NULL when none is left. */
static const Submission *take_submission(Marker *marker) {
    const Submissions *submissions = &marker->marking->submissions;
    pthread_mutex_lock(&marker->lock);
    while (marker->next < submissions->count && !marker_has(marker->marking, marker->next)) {
        marker->next++;
    }
    bool any = marker->next < submissions->count && !wait_is_stopped();
    const Submission *taken = any ? &submissions->list[marker->next++] : NULL;
    marker->workers -= !any;
    pthread_mutex_unlock(&marker->lock);
    return taken;
}

static void work(void *context, int index) {
    (void)index;
    Marker *marker = context;
    for (const Submission *submission; (submission = take_submission(marker)) != NULL;) {
        MarkingJob job = {.marker = marker};
        Error error;
        bool good = mark_submission(&job, submission, &error);
        pthread_mutex_lock(&marker->lock);
        if (!good && !marker->failed) {
            marker->failed = true;
            marker->error = error;
            wait_stop();
        }
        marker->finished++;
        marker->progress.total -= (double)job.work_left; /* as after a failed build */
        show_progress(marker);
        pthread_mutex_unlock(&marker->lock);
    }
}

static long count_work_left(Marker *marker) {
    const Marking *marking = marker->marking;
    long total = 0;
    for (int i = 0; i < marking->submissions.count && !wait_is_stopped(); i++) {
        if (marker_has(marking, i)) {
            Assessment assessment;
            assessment_open(&assessment, marking, &marking->submissions.list[i]);
            total += work_left(&assessment);
            assessment_close(&assessment);
            marker->submissions++;
        }
    }
    return total;
}

bool marker_run(const Marking *marking, Error *error) {
    /* Twice, for the files that each worker holds open beside its game. */
    if (!runner_reserve_descriptors(2 * marking->jobs, error)) {
        return false;
    }
    Marker marker = {
        .marking = marking, .lock = PTHREAD_MUTEX_INITIALIZER, .workers = marking->jobs};
    progress_start(&marker.progress, 0, (double)count_work_left(&marker));
    show_progress(&marker);
    threads_run(marking->jobs, work, &marker);
    progress_clear(&marker.progress);
    return !marker.failed || error_set(error, "%s", marker.error.text);
}

/* An opponent is known by its name and command. A file dates its first use, to tell if it has been
 * rebuilt since. */
static bool check_opponent(const Marking *marking, const Entrant *opponent, Error *error) {
    Launch launch = {.command = opponent->command};
    char stamp[PATH_MAX];
    char newer[PATH_MAX];
    path_format(stamp, "%s/work/.opponent-%016" PRIx64, marking->out,
                key_with_text(key_with_text(0, opponent->name), opponent->command));
    if (launch_find_newer_file(&launch, stamp, newer)) {
        error_warn("opponent '%s': %s has changed since its first games, which still count; for "
                   "everyone to play this version, give it a new name with --against NAME=COMMAND",
                   opponent->name, newer);
    }
    int file = open(stamp, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    return (file >= 0 && close(file) == 0) ||
           error_set(error, "cannot write %s: %s", stamp, strerror(errno));
}

/* Goes by the nearest folder that exists on the way to OUT/`part`. */
static bool is_among_submissions(const Marking *marking, const char *part) {
    char path[PATH_MAX];
    char real[PATH_MAX];
    path_format(path, "%s%s/%s", marking->out[0] == '/' ? "" : "./", marking->out, part);
    while (realpath(path, real) == NULL) {
        char *slash = strrchr(path, '/');
        if (slash == NULL) {
            return false;
        }
        *slash = '\0';
    }
    return path_is_within(real, marking->submissions.folder);
}

bool marker_prepare(const Marking *marking, Error *error) {
    for (int i = 0; i < marking->opponents.count; i++) {
        const Entrant *opponent = &marking->opponents.list[i];
        if (!launch_check(&(Launch){.command = opponent->command}, error)) {
            return error_set(error, "opponent '%s': %s", opponent->name, error->text);
        }
    }
    if (is_among_submissions(marking, "work") || is_among_submissions(marking, "feedback")) {
        return error_set(
            error,
            "--out %s would write among the submissions, which are never changed; give "
            "another folder",
            marking->out);
    }
    char path[PATH_MAX];
    bool good = tables_check_folder(marking->out, error) &&
                folder_make(path_format(path, "%s/work", marking->out), error) &&
                folder_make(path_format(path, "%s/feedback", marking->out), error);
    for (int i = 0; good && i < marking->opponents.count; i++) {
        good = check_opponent(marking, &marking->opponents.list[i], error);
    }
    path_format(path, "%s/work/.wrap-%" PRIx64, marking->out, system_seed());
    return good && (marking->wrap[0] == '\0' || build_try_wrap(marking, path, error));
}
