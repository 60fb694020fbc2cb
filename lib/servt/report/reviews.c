#include "servt/report/reviews.h"

#include "common/base/progress.h"
#include "common/protocol/wait.h"
#include "servt/process/consult.h"
#include "servt/report/diagnosis.h"
#include "servt/stats/keymap.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* Browsers refuse a text of about 500 MB. */
enum { MAX_REVIEW_BYTES = 200 * 1000 * 1000 };

static bool review(Replay *replay, const ReviewSettings *settings, Error *error) {
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%g", settings->seconds);
    const char *words[] = {
        settings->agent,      "review",      "--json", "--time", seconds, "--game",
        settings->game->name, replay->moves, NULL};
    replay->review = consult_agent(words, "a review", error);
    return replay->review != NULL || wait_is_stopped();
}

/* `reviewed` maps moves to the index, plus one, of the first game that had them. */
static bool review_once(Replays *replays, int index, KeyMap *reviewed,
                        const ReviewSettings *settings, Error *error) {
    Replay *replay = &replays->games[index];
    uint64_t key = key_with_text(0, replay->moves);
    replay->reviewed_as = (int)keymap_get(reviewed, key);
    if (replay->reviewed_as > 0) {
        return true;
    }
    return review(replay, settings, error) &&
           (keymap_put(reviewed, key, (uint64_t)index + 1) || error_set(error, "out of memory"));
}

static bool is_wanted(const Replays *replays, int index, const char *subject) {
    const ListedGame *game = &replays->listed[index];
    if (replays->games[index].moves == NULL || subject == NULL) {
        return replays->games[index].moves != NULL;
    }
    Side side =
        game->players[SIDE_X] == tally_find_player(replays->tally, subject) ? SIDE_X : SIDE_O;
    return game->outcome == outcome_win_for(side_other(side)) && !cause_is_forfeit(game->cause);
}

bool reviews_add(Replays *replays, const ReviewSettings *settings, Error *error) {
    Progress progress;
    progress_start(&progress, 0, replays->count);
    progress.enabled &= settings->subject == NULL;
    KeyMap reviewed = {0};
    bool well = true;
    size_t bytes = 0;
    for (int i = 0; well && i < replays->count && !wait_is_stopped(); i++) {
        progress_show(&progress, i, "reviewing game %d of %d", i + 1, replays->count);
        well = !is_wanted(replays, i, settings->subject) ||
               review_once(replays, i, &reviewed, settings, error);
        bytes += replays->games[i].review != NULL ? strlen(replays->games[i].review) : 0;
        if (bytes > MAX_REVIEW_BYTES) {
            well = error_set(error, "a page has no room for more reviews; try --replays %d", i);
        }
    }
    progress_clear(&progress);
    keymap_free(&reviewed);
    return well;
}

bool reviews_diagnose(const Tally *tally, char *const paths[], int path_count, char *diagnoses[],
                      Error *error) {
    if (!diagnosis_knows(tally->game)) {
        return true;
    }
    for (int i = 0; i < path_count; i++) {
        struct stat status;
        if (stat(paths[i], &status) != 0 || !S_ISREG(status.st_mode)) {
            error_warn("%s cannot be read twice, so the page has no diagnoses", paths[i]);
            return true;
        }
    }
    Progress progress;
    progress_start(&progress, 0, tally->player_count);
    bool well = true;
    for (int i = 0; well && i < tally->player_count && !wait_is_stopped(); i++) {
        progress_show(&progress, i, "diagnosing player %d of %d", i + 1, tally->player_count);
        diagnoses[i] = diagnosis_make(paths, path_count, tally->players[i].name, NULL, error);
        well = diagnoses[i] != NULL || wait_is_stopped();
    }
    progress_clear(&progress);
    return well;
}
