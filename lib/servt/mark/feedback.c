#include "servt/mark/feedback.h"

#include "common/base/text.h"
#include "common/base/wholefile.h"
#include "common/protocol/wait.h"
#include "servt/mark/folder.h"
#include "servt/mark/html.h"
#include "servt/mark/privacy.h"
#include "servt/mark/sections.h"
#include "servt/process/answer.h"
#include "servt/process/reference.h"
#include "servt/report/diagnosis.h"
#include "servt/report/page.h"
#include "servt/report/reviews.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DIGEST_TEXT = 20 };

/* Enough for a verdict. A class loses thousands of games. */
static const double REVIEW_SECONDS = 0.1;

/* The parts of a page, as HTML. */
typedef struct {
    char *masthead, *sections;
} PageText;

static void page_text_free(PageText *text) {
    free(text->masthead);
    free(text->sections);
}

/* The caller frees the text, whatever this returns. */
static bool compose(PageText *text, Sections sections, Error *error) {
    TextBuilder masthead;
    TextBuilder body;
    *text = (PageText){0};
    if (!text_begin(&masthead, error)) {
        return false;
    }
    if (text_begin(&body, error)) {
        sections.nav = masthead.out;
        sections.out = body.out;
        fputs("<p class=\"kicker\">Feedback</p>\n<h1>", masthead.out);
        html_text(masthead.out, sections.assessment->title);
        fputs("</h1>\n<nav aria-label=\"Sections\">\n", masthead.out);
        sections_write(&sections);
        fputs("<a href=\"#games\" data-section=\"games\">Games</a></nav>\n", masthead.out);
        text->sections = text_finish(&body, error);
    }
    text->masthead = text_finish(&masthead, error);
    return text->masthead != NULL && text->sections != NULL &&
           (privacy_hide_paths(sections.assessment, text->sections, true) ||
            error_set(error, "out of memory"));
}

static char *feedback_path(const Assessment *assessment, const char *ending, char path[PATH_MAX]) {
    return path_format(path, "%s/feedback/%s%s", assessment->marking->out,
                       assessment->submission->label, ending);
}

/* A page's stamp spares a later run its diagnosis and its reviews. It holds a digest of all else
 * that the page shows, then ! for a bug or else a space, and the diagnosis in one line. */
static char *stamp_path(const Assessment *assessment, char path[PATH_MAX]) {
    char work[PATH_MAX];
    return path_format(path, "%s/page.txt",
                       marking_work(assessment->marking, assessment->submission, work));
}

static bool digest_page(const Assessment *assessment, char digest[DIGEST_TEXT], Error *error) {
    PageText text;
    bool composed = compose(&text, (Sections){.assessment = assessment}, error);
    if (composed) {
        uint64_t key = key_with_text(assessment->games_digest, text.masthead);
        snprintf(digest, DIGEST_TEXT, "%016" PRIx64, key_with_text(key, text.sections));
    }
    page_text_free(&text);
    return composed;
}

/* A weak evaluation is a finding too, but leaves the agent sound. */
static bool has_bug(const char *diagnosis) {
    const char *sound = answer_member(diagnosis, "sound");
    if (sound == NULL || strncmp(sound, "false", strlen("false")) != 0) {
        return false;
    }
    const char *finding = answer_first(answer_member(diagnosis, "findings"));
    for (char kind[ANSWER_TEXT]; finding != NULL; finding = answer_next(finding)) {
        if (strcmp(answer_text(answer_member(finding, "kind"), kind), "forfeits") != 0) {
            return true;
        }
    }
    return false;
}

static bool write_stamp(const Assessment *assessment, const char *diagnosis, Error *error) {
    char digest[DIGEST_TEXT];
    if (!digest_page(assessment, digest, error)) {
        return false;
    }
    char summary[ANSWER_TEXT];
    char stamp[DIGEST_TEXT + ANSWER_TEXT + 1];
    snprintf(stamp, sizeof stamp, "%s%c%s", digest, has_bug(diagnosis) ? '!' : ' ',
             answer_text(answer_member(diagnosis, "summary"), summary));
    char path[PATH_MAX];
    return path_write(stamp_path(assessment, path), stamp, error);
}

bool feedback_read_summary(const Assessment *assessment, FeedbackSummary *summary) {
    char path[PATH_MAX];
    char stamp[sizeof summary->diagnosis];
    char digest[DIGEST_TEXT];
    size_t length = path_read_start(stamp_path(assessment, path), stamp, sizeof stamp);
    if (!digest_page(assessment, digest, NULL) || length <= strlen(digest) ||
        strncmp(stamp, digest, strlen(digest)) != 0 ||
        !path_exists(feedback_path(assessment, ".html", path))) {
        return false;
    }
    const char *rest = stamp + strlen(digest);
    summary->has_bug = *rest == '!';
    stpcpy(summary->diagnosis, rest + 1);
    return true;
}

bool feedback_is_current(const Assessment *assessment) {
    FeedbackSummary unused;
    return feedback_read_summary(assessment, &unused);
}

/* The games as the student sees them. */
typedef struct {
    const Assessment *assessment;
    Tally tally;
    Replays replays;
    WholeFile file;
} Games;

static bool keep_game(void *context, int opponent, const ResultRow *row, Error *error) {
    Games *games = context;
    const Assessment *assessment = games->assessment;
    char name[RESULTS_MAX_NAME + 1];
    char note[RECORD_NOTE_TEXT];
    ResultRow shown = *row;
    Side other = strcmp(row->names[SIDE_X], assessment->player) == 0 ? SIDE_O : SIDE_X;
    shown.names[other] = privacy_opponent_name(assessment, opponent, name);
    shown.note = note;
    snprintf(note, sizeof note, "%s", row->note);
    if (note[0] != '\0' && !privacy_hide_paths(assessment, note, false)) {
        return error_set(error, "out of memory");
    }
    results_write_row(games->file.stream, &shown);
    return tally_add(&games->tally, &shown, error) && replays_add(&games->replays, &shown, error);
}

static bool save_games(Games *games, const char *path, Error *error) {
    if (!wholefile_open(&games->file, path, error)) {
        return false;
    }
    char header[RESULTS_HEADER_TEXT];
    fputs(results_header(header), games->file.stream);
    if (!assessment_read_games(games->assessment, keep_game, games, error)) {
        wholefile_discard(&games->file);
        return false;
    }
    return wholefile_commit(&games->file, error);
}

/* False after a stop. No other failure is worth ending the marking of a class for. */
static bool study_games(Games *games, char *results, char **diagnosis) {
    const Assessment *assessment = games->assessment;
    Error error;
    *diagnosis = diagnosis_make(&results, 1, assessment->player, NULL, &error);
    if (*diagnosis == NULL && !wait_is_stopped()) {
        error_warn("the page of '%s' has no diagnosis: %s", assessment->title, error.text);
    }
    ReviewSettings review = {.agent = reference_agent_path(&error),
                             .game = games->tally.game,
                             .seconds = REVIEW_SECONDS,
                             .subject = assessment->player};
    if (review.agent == NULL || !reviews_add(&games->replays, &review, &error)) {
        error_warn("the page of '%s' lacks some reviews: %s", assessment->title, error.text);
    }
    return !wait_is_stopped();
}

static bool save_report(const Games *games, const char *diagnosis, Error *error) {
    const Assessment *assessment = games->assessment;
    Sections sections = {
        .assessment = assessment, .diagnosis = diagnosis, .replays = &games->replays};
    PageText text;
    Standings standings;
    char *title = html_text_of(assessment->title);
    char path[PATH_MAX];
    bool saved = compose(&text, sections, error) &&
                 standings_compute(&standings, &games->tally, NULL, error) &&
                 page_save(feedback_path(assessment, ".html", path),
                           &(PageContent){.standings = &standings,
                                          .replays = &games->replays,
                                          .subject = assessment->player,
                                          .title = title,
                                          .masthead = text.masthead,
                                          .preface = text.sections},
                           error);
    free(title);
    page_text_free(&text);
    return saved;
}

static bool save_page_with_games(const Assessment *assessment, char **diagnosis, Error *error) {
    char results[PATH_MAX];
    Games games = {.assessment = assessment};
    games.replays = (Replays){
        .tally = &games.tally,
        .limit = (int)fmin((double)tally_games(&assessment->tally), REPLAYS_DEFAULT_GAMES)};
    bool saved = save_games(&games, feedback_path(assessment, ".csv", results), error) &&
                 (assessment->is_starter || study_games(&games, results, diagnosis)) &&
                 save_report(&games, *diagnosis, error);
    replays_free(&games.replays);
    tally_free(&games.tally);
    return saved;
}

static bool save_plain_page(const Assessment *assessment, Error *error) {
    char path[PATH_MAX];
    unlink(feedback_path(assessment, ".csv", path)); /* of an earlier version */
    PageText text;
    WholeFile file;
    bool saved = compose(&text, (Sections){.assessment = assessment}, error) &&
                 wholefile_open(&file, feedback_path(assessment, ".html", path), error);
    if (saved) {
        const char *rest = html_begin_page(file.stream, "Feedback", assessment->title);
        fputs(text.sections, file.stream);
        fputs(rest, file.stream);
        saved = wholefile_commit(&file, error);
    }
    page_text_free(&text);
    return saved;
}

bool feedback_write(const Assessment *assessment, Error *error) {
    char path[PATH_MAX];
    unlink(stamp_path(assessment, path));
    char *diagnosis = NULL;
    bool saved =
        (tally_games(&assessment->tally) > 0 ? save_page_with_games(assessment, &diagnosis, error)
                                             : save_plain_page(assessment, error)) &&
        write_stamp(assessment, diagnosis, error);
    free(diagnosis);
    return saved || wait_is_stopped();
}
