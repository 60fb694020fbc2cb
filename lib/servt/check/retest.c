#include "servt/check/retest.h"

#include "common/base/progress.h"
#include "common/game/nineboard.h"
#include "common/protocol/wait.h"
#include "servt/process/answer.h"
#include "servt/process/consult.h"
#include "servt/process/reference.h"
#include "servt/referee/replay.h"

#include <string.h>

char *retest_find_errors(const Retest *retest, Error *error) {
    char depth[32];
    snprintf(depth, sizeof depth, "--depth=%d", retest->depth);
    /* Without a depth, an option is repeated in its place. */
    const char *words[] = {reference_agent_path(error),
                           "mistakes",
                           "--json",
                           "--all",
                           retest->depth > 0 ? depth : "--all",
                           "--",
                           retest->results,
                           retest->name,
                           NULL};
    return words[0] != NULL ? consult_agent(words, "a diagnosis", error) : NULL;
}

static bool put_again(Retest *retest, const char *example, Progress *progress, FILE *out,
                      Error *error) {
    char moves[ANSWER_TEXT], right[ANSWER_TEXT];
    answer_text(answer_member(example, "position"), moves);
    answer_text(answer_member(example, "right"), right);
    Position position;
    if (!position_parse(&position, &NINEBOARD, moves, error)) {
        return false;
    }
    LastReply reply;
    ReplayStatus status = replay_ask(&retest->launch, &position, retest->direct, &reply, error);
    if (status == REPLAY_FAILED) {
        return wait_is_stopped();
    }
    if (reply.position.length < position.length) {
        retest->unreached++;
    } else if (status == REPLAY_ANSWERED && strchr(right, '1' + reply.move) != NULL) {
        retest->mended++;
    } else {
        retest->remaining++;
        char played[16] = "forfeits";
        if (status == REPLAY_ANSWERED) {
            snprintf(played, sizeof played, "plays cell %c", '1' + reply.move);
        }
        progress_clear(progress);
        fprintf(out, "Remains: game %ld, move %d. It %s in %s\n",
                answer_integer(answer_member(example, "game")), position.length, played, moves);
    }
    return true;
}

static void write_counts(const Retest *retest, FILE *out) {
    int asked = retest->mended + retest->remaining + retest->unreached;
    if (retest->total == 0) {
        fputs("These games hold no error or forfeit to put to it.\n", out);
        return;
    }
    fprintf(out, "%sOf %d earlier error%s: %d mended, %d remain%s, %d could not be reached.\n",
            retest->remaining > 0 ? "\n" : "", asked, asked == 1 ? "" : "s", retest->mended,
            retest->remaining, retest->remaining == 1 ? "s" : "", retest->unreached);
    if (asked < retest->total) {
        fprintf(out, "It was stopped before the other %d.\n", retest->total - asked);
    }
    if (retest->unreached > 0) {
        fputs("An error is not reached if the agent now plays another move, or forfeits, on the\n"
              "way there. To reach them all, teach it nth_move and use --direct.\n",
              out);
    }
}

bool retest_run(Retest *retest, const char *diagnosis, FILE *out, Error *error) {
    const char *first = answer_first(answer_member(diagnosis, "examples"));
    for (const char *example = first; example != NULL; example = answer_next(example)) {
        retest->total++;
    }
    Progress progress;
    progress_start(&progress, 0, retest->total);
    bool good = true;
    int asked = 0;
    for (const char *example = first; example != NULL && good && !wait_is_stopped();
         example = answer_next(example), asked++) {
        progress_show(&progress, asked, "error %d of %d", asked + 1, retest->total);
        good = put_again(retest, example, &progress, out, error);
    }
    progress_clear(&progress);
    if (good) {
        write_counts(retest, out);
    }
    return good;
}
