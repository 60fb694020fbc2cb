#include "servt/mark/marker.h"

#include "common/base/progress.h"
#include "common/base/threads.h"
#include "common/protocol/wait.h"
#include "servt/mark/build.h"
#include "servt/mark/feedback.h"
#include "servt/mark/marks_folder.h"
#include "servt/mark/preparation.h"
#include "servt/mark/symptom.h"
#include "servt/match/runner.h"

#include <pthread.h>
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
    bool has_replayed[MARKING_MAX_OPPONENTS];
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
    Error lack;   /* what its agent needed in a game and is not installed, or "" */
} MarkingJob;

bool marker_has(const Marking *marking, int index) {
    return index % marking->shards == marking->shard - 1;
}

static bool must_restart(const Assessment *assessment) {
    return assessment->marking->retry && assessment->status != STATUS_OK &&
           assessment->status != STATUS_UNFINISHED;
}

static long work_left(const Assessment *assessment) {
    long games = marking_games(assessment->marking) * assessment->marking->opponents.count;
    if (must_restart(assessment)) {
        return SETUP_GAMES + games;
    }
    return status_is_final(assessment->status)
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

/* An opponent's forfeit says nothing of the student, so it is neither a win nor a loss. Nor does a
 * forfeit for want of a library. */
static bool is_void(void *context, const Fixture *fixture, const GameRecord *record) {
    MarkingJob *job = context;
    Marker *marker = job->marker;
    Side opponent = fixture->entrants[SIDE_X] == 0 ? SIDE_O : SIDE_X;
    if (!cause_is_forfeit(record->cause)) {
        return false;
    }
    if (record->outcome == outcome_win_for(opponent)) {
        return symptom_of_lack_in_forfeit(record->cause, record->note, &job->lack);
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

static void discard_outdated_games(const MarkingJob *job, const char *path) {
    Marker *marker = job->marker;
    Outdated why = assessment_games_are_outdated(&job->assessment, job->opponent, path);
    if (why != OUTDATED_NOT) {
        unlink(path);
    }
    pthread_mutex_lock(&marker->lock);
    if (why == OUTDATED_OPPONENT && !marker->has_replayed[job->opponent]) {
        marker->has_replayed[job->opponent] = true;
        progress_clear(&marker->progress);
        error_warn("the opponent '%s' has changed, so everyone plays it again",
                   marker->marking->opponents.list[job->opponent].name);
    }
    pthread_mutex_unlock(&marker->lock);
}

static bool hold_after_trouble(const MarkingJob *job, const Match *match, Error *error) {
    const Candidate *chosen = job->assessment.choice.chosen;
    if (job->lack.text[0] != '\0') {
        return build_hold_for_lack(chosen, job->marker->marking, &job->lack, error);
    }
    return match->trouble.text[0] == '\0' ||
           candidate_save(chosen, STATUS_UNFINISHED, match->trouble.text, error);
}

static bool play_opponent(MarkingJob *job, Error *error) {
    Match match;
    char path[PATH_MAX];
    if (!assessment_match(&job->assessment, job->opponent, &match, path, error)) {
        return false;
    }
    MatchObserver observer = {.add_game = add_game,
                              .has_enough = never_enough,
                              .is_void = is_void,
                              .quiet = true,
                              .context = job};
    ResultsFile results;
    job->playing = false;
    discard_outdated_games(job, path);
    bool good = results_file_open(&results, path, &match, &observer, error);
    if (good) {
        job->playing = true;
        good = runner_play(&match, share_of_jobs(job->marker), &results, &observer, error);
        good &= results_file_close(&results, good ? error : NULL);
    }
    schedule_free(&match.schedule);
    return good && hold_after_trouble(job, &match, error);
}

static bool may_go_on(const Assessment *assessment) {
    return assessment->built && !assessment->choice.chosen->is_held && !wait_is_stopped();
}

static bool prepare_and_play(MarkingJob *job, Error *error) {
    Assessment *assessment = &job->assessment;
    const Marking *marking = assessment->marking;
    if (!preparation_find_agent(assessment, error)) {
        return false;
    }
    if (may_go_on(assessment) && !assessment->checked) {
        if (!preparation_check_agent(assessment, error)) {
            return false;
        }
        advance(job, SETUP_GAMES);
    }
    for (int i = 0; i < marking->opponents.count && may_go_on(assessment); i++) {
        job->opponent = i;
        if (assessment->games[i] < marking_games(marking)) {
            if (!play_opponent(job, error)) {
                return false;
            }
            assessment_refresh(assessment);
        }
    }
    return true;
}

static bool update_page(const Assessment *assessment, Error *error) {
    if (!status_is_final(assessment->status)) {
        return marks_folder_withdraw_page(assessment->marking, assessment->submission->label,
                                          error);
    }
    return wait_is_stopped() || feedback_is_current(assessment) ||
           marks_folder_write_page(assessment, error);
}

/* This goes by the status that the last run left, before its holds are lifted. */
static bool restart_if_asked(const Marking *marking, const Submission *submission, Error *error) {
    if (!marking->retry) {
        return true;
    }
    Assessment assessment;
    assessment_open(&assessment, marking, submission);
    bool good = !must_restart(&assessment) || preparation_start_afresh(&assessment, error);
    assessment_close(&assessment);
    return good;
}

/* Under a lock, since a second run would build in the same copy. */
static bool mark_submission(MarkingJob *job, const Submission *submission, Error *error) {
    const Marking *marking = job->marker->marking;
    char folder[PATH_MAX];
    marking_work(marking, submission, folder);
    int lock = folder_make(folder, error) ? folder_lock(folder, false, error) : -1;
    if (lock < 0) {
        return false;
    }
    bool good = restart_if_asked(marking, submission, error);
    status_lift_holds(folder);
    assessment_open(&job->assessment, marking, submission);
    job->work_left = work_left(&job->assessment);
    good = good && (job->work_left == 0 || prepare_and_play(job, error)) &&
           update_page(&job->assessment, error);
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

/* Counts the work that is left. Pages that are out of date go now, as the run may be stopped. */
static bool take_stock(Marker *marker, long *total, Error *error) {
    const Marking *marking = marker->marking;
    bool good = true;
    for (int i = 0; good && i < marking->submissions.count && !wait_is_stopped(); i++) {
        if (marker_has(marking, i)) {
            const Submission *submission = &marking->submissions.list[i];
            Assessment assessment;
            assessment_open(&assessment, marking, submission);
            *total += work_left(&assessment);
            good = feedback_is_current(&assessment) ||
                   marks_folder_withdraw_page(marking, submission->label, error);
            assessment_close(&assessment);
            marker->submissions++;
        }
    }
    return good;
}

bool marker_run(const Marking *marking, Error *error) {
    /* Twice, for the files that each worker holds open beside its game. */
    if (!runner_reserve_descriptors(2 * marking->jobs, error)) {
        return false;
    }
    Marker marker = {
        .marking = marking, .lock = PTHREAD_MUTEX_INITIALIZER, .workers = marking->jobs};
    long total = 0;
    if (!take_stock(&marker, &total, error)) {
        return false;
    }
    progress_start(&marker.progress, 0, (double)total);
    show_progress(&marker);
    threads_run(marking->jobs, work, &marker);
    progress_clear(&marker.progress);
    return !marker.failed || error_set(error, "%s", marker.error.text);
}
