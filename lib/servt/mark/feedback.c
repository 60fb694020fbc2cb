#include "servt/mark/feedback.h"

#include "common/base/wholefile.h"
#include "common/protocol/wait.h"
#include "servt/mark/folder.h"
#include "servt/mark/html.h"
#include "servt/report/diagnosis.h"
#include "servt/report/page.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LOG_TEXT = 80 * 1024, STAMP_TEXT = 20 };

static const char *const EXPLANATIONS[STATUS_COUNT] = {
    [STATUS_ALL_FORFEITED] = "Your agent forfeited every game",
    [STATUS_BUILD_FAILED] = "Your agent could not be built, so it played no games",
    [STATUS_NOT_RECOGNISED] = "No agent was found in your submission, so it played no games",
    [STATUS_AMBIGUOUS] = "It is not clear which program is your agent, so none was played",
    [STATUS_TOO_LARGE] = "Your submission is too large, so it played no games",
    [STATUS_UNREADABLE] = "Your submission could not be read, so it is not marked yet",
    [STATUS_MISSING_TOOL] = "The marking machine lacks a program, so your agent is not marked yet",
    [STATUS_UNFINISHED] = "The marking is not finished",
};

static const char *const FORFEIT_HEADINGS[CAUSE_COUNT] = {
    [CAUSE_TIMEOUT] = "Out of time",
    [CAUSE_ILLEGAL_MOVE] = "Illegal move",
    [CAUSE_DISCONNECT] = "Crashed or left",
    [CAUSE_NEVER_CONNECTED] = "Never connected",
};

static void begin_section(FILE *out, const char *id, const char *heading) {
    fprintf(out, "<section id=\"%s\" tabindex=\"-1\"><h2>%s</h2>\n", id, heading);
}

/* Opens a link to the page's list of games, as lib/web/report/address.js reads it. */
static void begin_games_link(FILE *out, const Assessment *assessment, const char *filter,
                             const char *value) {
    fputs("<a href=\"#player=", out);
    html_address_part(out, assessment->player);
    fprintf(out, "&amp;%s=", filter);
    html_address_part(out, value);
    fputs("\">", out);
}

/* `scores` are as X, as O and in all. */
static void write_score_cells(FILE *out, const Score scores[]) {
    Score all = scores[BOTH_SIDES];
    fputs("</td><td class=\"strong\">", out);
    html_score(out, all);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        fputs("</td><td>", out);
        html_score(out, scores[side]);
    }
    fprintf(out, "</td><td>%ld</td><td>%ld</td><td>%ld</td></tr>\n", all.wins, all.draws,
            all.losses);
}

static void write_scores(FILE *out, const Assessment *assessment) {
    const Entrants *opponents = &assessment->marking->opponents;
    fputs("<div class=\"scroller\"><table><thead><tr><th class=\"left\">Against</th><th>Score</th>"
          "<th>As X</th><th>As O</th><th>Won</th><th>Drawn</th><th>Lost</th></tr></thead><tbody>\n",
          out);
    Score scores[BOTH_SIDES + 1];
    for (int i = 0; i < opponents->count; i++) {
        for (int side = 0; side <= BOTH_SIDES; side++) {
            scores[side] = assessment_score(assessment, i, side);
        }
        if (score_games(scores[BOTH_SIDES]) > 0) {
            fputs("<tr><td class=\"left\">", out);
            begin_games_link(out, assessment, "against", opponents->list[i].name);
            html_text(out, opponents->list[i].name);
            fputs("</a>", out);
            write_score_cells(out, scores);
        }
    }
    const PlayerTally *totals = assessment_totals(assessment);
    if (totals != NULL && opponents->count > 1) {
        fputs("<tr><td class=\"left strong\">All", out);
        write_score_cells(out,
                          (Score[]){totals->as[SIDE_X], totals->as[SIDE_O], player_score(totals)});
    }
    fputs("</tbody></table></div>\n<p class=\"caption\">", out);
    html_conditions(out, assessment->marking);
    if (totals != NULL && totals->time.moves > 0) {
        fprintf(out, " Your agent took %.3f s a move on average, and %.3f s at most.",
                totals->time.seconds / (double)totals->time.moves, totals->time.longest_move);
    }
    fputs("</p>\n", out);
}

static void write_results(FILE *out, const Assessment *assessment) {
    begin_section(out, "results", "Results");
    if (assessment->status != STATUS_OK) {
        fprintf(out, "<p class=\"notice\"><strong>%s</strong>%s", EXPLANATIONS[assessment->status],
                assessment->note.text[0] != '\0' ? ": " : ".");
        html_text(out, assessment->note.text);
        fputs("</p>\n", out);
    }
    if (tally_games(&assessment->tally) > 0) {
        write_scores(out, assessment);
    }
    fputs("</section>\n", out);
}

/* A note is one line, in which the agent's own lines are escaped. */
static void write_forfeit_note(FILE *out, const char *note) {
    char text[RECORD_NOTE_TEXT];
    size_t length = 0;
    for (const char *at = note; *at != '\0'; at++) {
        bool is_escape = at[0] == '\\' && (at[1] == 'n' || at[1] == 't');
        text[length++] = !is_escape ? *at : *++at == 'n' ? '\n' : '\t';
    }
    text[length] = '\0';
    char *tail = strstr(text, ASSESSMENT_STDERR_MARK);
    if (tail != NULL) {
        *tail = '\0';
        tail += strlen(ASSESSMENT_STDERR_MARK);
    }
    fputs("<p class=\"lead\">The first time, your agent as ", out);
    html_text(out, text);
    fputs(tail != NULL ? ". Its stderr ends:</p>\n" : ".</p>\n", out);
    if (tail != NULL) {
        html_output(out, tail, strlen(tail));
    }
}

static void write_forfeits(FILE *out, const Assessment *assessment) {
    begin_section(out, "faults", "Forfeits");
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        long games = assessment->tally.causes[cause];
        if (cause_is_forfeit(cause) && games > 0) {
            fprintf(out, "<h3>%s: ", FORFEIT_HEADINGS[cause]);
            begin_games_link(out, assessment, "cause", cause_name(cause));
            fprintf(out, "%ld game%s</a></h3>\n", games, games == 1 ? "" : "s");
            write_forfeit_note(out, assessment->forfeit_notes[cause]);
        }
    }
    fputs("</section>\n", out);
}

/* What needs no mending is folded away. */
static void write_grade(FILE *out, const Findings *findings, Grade grade) {
    bool folded = grade <= GRADE_FINE;
    int count = 0;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        if (findings->grades[topic] != grade) {
            continue;
        }
        if (count++ == 0) {
            fprintf(out, folded ? "<details class=\"passed\"><summary>%s</summary>" : "<h3>%s</h3>",
                    grade_heading(grade));
            fputs("<ul class=\"findings\">\n", out);
        }
        const char *details = findings->details[topic];
        const char *tail = findings->stderr_tails[topic];
        fprintf(out, folded ? "<li>%s%s" : "<li><strong>%s%s</strong>", topic_name(topic),
                *details != '\0' ? ": " : "");
        html_lines(out, details);
        if (*tail != '\0') {
            html_output(out, tail, strlen(tail));
        }
        fputs("</li>\n", out);
    }
    fputs(count == 0 ? "" : folded ? "</ul></details>\n" : "</ul>\n", out);
}

static void write_check(FILE *out, const Findings *findings) {
    begin_section(out, "check", "Protocol check");
    fprintf(out,
            "<p class=\"lead\"><code>servt check</code> plays your agent through the messages that "
            "the course's server can send. %s</p>\n",
            findings_worst(findings) <= GRADE_FINE ? "It found no fault." : "");
    for (Grade grade = GRADE_COUNT; grade-- > 0;) {
        write_grade(out, findings, grade);
    }
    fputs("</section>\n", out);
}

static void write_build(FILE *out, const Assessment *assessment) {
    begin_section(out, "build", "Build");
    const char *folder = assessment->recipe.folder + strlen(assessment->root);
    fputs("<p class=\"lead\">Your agent is taken from ", out);
    fputs(*folder != '\0' ? "<code>" : "the top folder of your submission", out);
    html_text(out, folder + (*folder != '\0'));
    fputs(*folder != '\0' ? "</code>, and run as <code>" : ", and run as <code>", out);
    html_text(out, assessment->recipe.command);
    fputs("</code>.", out);
    const Snapshot *snapshot = &assessment->snapshot;
    if (snapshot->left_out_count > 0) {
        fputs(" Left out: ", out);
        html_text(out, snapshot->left_out.text);
        fputs(snapshot->left_out_count > 1 ? " and more." : ".", out);
    }
    fputs("</p>\n", out);
    char path[PATH_MAX];
    char log[LOG_TEXT];
    size_t length = path_read_start(assessment_build_log(assessment, path), log, sizeof log);
    if (length > 0) {
        html_output(out, log, length);
    }
    fputs("</section>\n", out);
}

static void write_sections(FILE *out, const Assessment *assessment) {
    write_results(out, assessment);
    if (assessment_forfeits(assessment) > 0) {
        write_forfeits(out, assessment);
    }
    if (assessment->checked) {
        write_check(out, &assessment->findings);
    }
    if (assessment->work[0] != '\0') {
        write_build(out, assessment);
    }
}

/* To be freed; NULL if memory runs out. */
static char *make_sections(const Assessment *assessment) {
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (out != NULL) {
        write_sections(out, assessment);
        fclose(out);
    }
    return text;
}

static char *feedback_path(const Assessment *assessment, const char *ending, char path[PATH_MAX]) {
    return path_format(path, "%s/feedback/%s%s", assessment->marking->out,
                       assessment->submission->label, ending);
}

static char *stamp_path(const Assessment *assessment, char path[PATH_MAX]) {
    return path_format(path, "%s/work/%s/page.txt", assessment->marking->out,
                       assessment->submission->label);
}

/* A digest of what the page shows. It spares a later run the diagnosis of every student. */
static char *make_stamp(const Assessment *assessment, const char *sections,
                        char stamp[STAMP_TEXT]) {
    snprintf(stamp, STAMP_TEXT, "%016" PRIx64, key_with_text(assessment->games_digest, sections));
    return stamp;
}

bool feedback_is_current(const Assessment *assessment) {
    char path[PATH_MAX];
    char saved[STAMP_TEXT];
    char stamp[STAMP_TEXT];
    path_read_start(stamp_path(assessment, path), saved, sizeof saved);
    char *sections = make_sections(assessment);
    bool same = sections != NULL && strcmp(saved, make_stamp(assessment, sections, stamp)) == 0;
    free(sections);
    return same && path_exists(feedback_path(assessment, ".html", path));
}

typedef struct {
    Replays replays;
    WholeFile file;
} Games;

static bool keep_game(void *context, int opponent, const ResultRow *row, Error *error) {
    (void)opponent;
    Games *games = context;
    results_write_row(games->file.stream, row);
    return replays_add(&games->replays, row, error);
}

static bool save_games(const Assessment *assessment, const char *path, Games *games, Error *error) {
    if (!wholefile_open(&games->file, path, error)) {
        return false;
    }
    char header[RESULTS_HEADER_TEXT];
    fputs(results_header(header), games->file.stream);
    if (!assessment_read_games(assessment, keep_game, games, error)) {
        wholefile_discard(&games->file);
        return false;
    }
    return wholefile_commit(&games->file, error);
}

/* False after a stop. No other failure is worth ending the marking of a class for. */
static bool diagnose(const Assessment *assessment, char *results, char **diagnosis) {
    Error error;
    *diagnosis =
        diagnosis_make(&results, 1, assessment->player, assessment->recipe.command, &error);
    if (*diagnosis == NULL && !wait_is_stopped()) {
        error_warn("the page of '%s' has no diagnosis: %s", assessment->title, error.text);
    }
    return !wait_is_stopped();
}

static bool save_page_with_games(const Assessment *assessment, const char *sections, Error *error) {
    const Tally *tally = &assessment->tally;
    char results[PATH_MAX];
    char page[PATH_MAX];
    char *diagnoses[MARKING_MAX_OPPONENTS + 1] = {0};
    char **diagnosis = &diagnoses[tally_find_player(tally, assessment->player)];
    Games games = {
        .replays = {.tally = tally,
                    .limit = (int)fmin((double)tally_games(tally), REPLAYS_DEFAULT_GAMES)}};
    Standings standings;
    PageContent content = {.standings = &standings,
                           .replays = &games.replays,
                           .diagnoses = diagnoses,
                           .subject = assessment->player,
                           .title = assessment->title,
                           .preface = sections};
    bool saved =
        save_games(assessment, feedback_path(assessment, ".csv", results), &games, error) &&
        diagnose(assessment, results, diagnosis) &&
        standings_compute(&standings, tally, NULL, error) &&
        page_save(feedback_path(assessment, ".html", page), &content, error);
    free(*diagnosis);
    replays_free(&games.replays);
    return saved;
}

static bool save_plain_page(const Assessment *assessment, const char *sections, Error *error) {
    char path[PATH_MAX];
    unlink(feedback_path(assessment, ".csv", path)); /* of an earlier version */
    WholeFile file;
    if (!wholefile_open(&file, feedback_path(assessment, ".html", path), error)) {
        return false;
    }
    const char *rest = html_begin_page(file.stream, "Feedback", assessment->title);
    fputs(sections, file.stream);
    fputs(rest, file.stream);
    return wholefile_commit(&file, error);
}

bool feedback_write(const Assessment *assessment, Error *error) {
    char *sections = make_sections(assessment);
    if (sections == NULL) {
        return error_set(error, "out of memory");
    }
    char path[PATH_MAX];
    char stamp[STAMP_TEXT];
    unlink(stamp_path(assessment, path));
    bool saved = (tally_games(&assessment->tally) > 0 ? save_page_with_games : save_plain_page)(
                     assessment, sections, error) &&
                 path_write(path, make_stamp(assessment, sections, stamp), error);
    free(sections);
    return saved || wait_is_stopped();
}
