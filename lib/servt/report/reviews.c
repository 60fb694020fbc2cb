#include "servt/report/reviews.h"

#include "common/base/progress.h"
#include "common/protocol/wait.h"
#include "servt/report/digest.h"
#include "servt/stats/keymap.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): macOS declares it nowhere. */

/* Starts the agent with its stdout and stderr on `output`. Returns 0 or an errno value. */
static int spawn_agent(const Reviewer *reviewer, const char *moves, int output, pid_t *pid) {
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%g", reviewer->seconds);
    const char *words[] = {reviewer->agent,      "review", "--json", "--time", seconds, "--game",
                           reviewer->game->name, moves,    NULL};
    posix_spawn_file_actions_t actions;
    int fault = posix_spawn_file_actions_init(&actions);
    if (fault == 0) {
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
        fault = posix_spawn(pid, reviewer->agent, &actions, NULL, (char *const *)words, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    return fault;
}

/* Everything up to the end of the input or a stop, to be freed; NULL if memory runs out. */
static char *read_all(int input) {
    char *text = NULL;
    size_t size;
    FILE *gathered = open_memstream(&text, &size);
    if (gathered == NULL) {
        return NULL;
    }
    char block[4096];
    ssize_t length;
    while (wait_for_input(&input, 1, WAIT_FOREVER) == 0 &&
           (length = read(input, block, sizeof block)) > 0) {
        fwrite(block, 1, (size_t)length, gathered);
    }
    fclose(gathered);
    return text;
}

static bool ended_well(pid_t pid) {
    if (wait_is_stopped()) {
        kill(pid, SIGKILL);
    }
    int status = -1;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
}

/* What the agent printed, to be freed, or NULL and an error. */
static char *run_agent(const Reviewer *reviewer, const char *moves, Error *error) {
    int ends[2];
    if (pipe(ends) != 0) {
        error_set(error, "cannot run %s: %s", reviewer->agent, strerror(errno));
        return NULL;
    }
    pid_t pid;
    int fault = spawn_agent(reviewer, moves, ends[1], &pid);
    close(ends[1]);
    char *output = fault == 0 ? read_all(ends[0]) : NULL;
    close(ends[0]);
    if (fault != 0) {
        error_set(error, "cannot run %s: %s", reviewer->agent, strerror(fault));
        return NULL;
    }
    if (ended_well(pid) && output != NULL) {
        return output;
    }
    const char *said = output != NULL && output[0] != '\0' ? output : "it gave no reason";
    error_set(error, "%s review failed: %.*s", reviewer->agent, (int)strcspn(said, "\n"), said);
    free(output);
    return NULL;
}

static bool review(Replay *replay, const Reviewer *reviewer, Error *error) {
    char *json = run_agent(reviewer, replay->moves, error);
    if (json == NULL) {
        return wait_is_stopped();
    }
    replay->review = digest_review(json, error);
    free(json);
    return replay->review != NULL;
}

/* `reviewed` maps moves to the index, plus one, of the first game that had them. */
static bool review_once(Replays *replays, int index, KeyMap *reviewed, const Reviewer *reviewer,
                        Error *error) {
    Replay *replay = &replays->games[index];
    uint64_t key = key_with_text(0, replay->moves);
    uint64_t earlier = keymap_get(reviewed, key);
    if (earlier != 0) {
        replay->review = strdup(replays->games[earlier - 1].review);
        return replay->review != NULL || error_set(error, "out of memory");
    }
    return review(replay, reviewer, error) &&
           (keymap_put(reviewed, key, (uint64_t)index + 1) || error_set(error, "out of memory"));
}

bool reviews_add(Replays *replays, const Reviewer *reviewer, Error *error) {
    Progress progress;
    progress_start(&progress, 0, replays->count);
    KeyMap reviewed = {0};
    bool well = true;
    for (int i = 0; well && i < replays->count && !wait_is_stopped(); i++) {
        progress_show(&progress, i, "reviewing game %d of %d", i + 1, replays->count);
        well =
            replays->games[i].moves == NULL || review_once(replays, i, &reviewed, reviewer, error);
    }
    progress_clear(&progress);
    keymap_free(&reviewed);
    return well;
}
