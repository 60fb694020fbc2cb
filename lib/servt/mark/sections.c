#include "servt/mark/sections.h"

#include "servt/mark/folder.h"
#include "servt/mark/html.h"
#include "servt/mark/mistakes.h"
#include "servt/mark/privacy.h"
#include "servt/process/answer.h"
#include "servt/process/stderr_digest.h"

#include <string.h>

enum { LOG_TEXT = 80 * 1024 };

static const char *const EXPLANATIONS[STATUS_COUNT] = {
    [STATUS_ALL_FORFEITED] = "Your agent forfeited every game",
    [STATUS_BUILD_FAILED] = "Your agent could not be built, so it played no games",
    [STATUS_NOT_RECOGNISED] = "No agent was found in your submission, so it played no games",
    [STATUS_AMBIGUOUS] = "It is not clear which program is your agent, so none was played",
    [STATUS_TOO_LARGE] = "Your submission is too large, so it played no games",
    [STATUS_BAD_ARCHIVE] = "Your archive could not be unpacked, so it played no games",
    [STATUS_BAD_OVERRIDE] =
        "The marking's settings have a mistake, so your agent is not marked yet",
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

static const char WHAT_TO_HAND_IN[] =
    "<h3>What to hand in</h3>\n<p class=\"lead\">The source of one agent, which connects to the "
    "referee on the port that follows <code>-p</code>. It may be in a zip or a tar file. Any one "
    "of these will do:</p>\n<ul class=\"findings\">"
    "<li>C or C++ files, with or without a <code>Makefile</code> that builds "
    "<code>agent</code>;</li>"
    "<li><code>Agent.java</code>, and the other Java files that it needs;</li>"
    "<li><code>agent.py</code>, and the modules of yours that it imports;</li>"
    "<li><code>agent.pl</code> with <code>agent.wrap</code>.</li></ul>\n"
    "<p class=\"caption\">Leave out older versions, and starters that you did not use. Ask your "
    "teacher whether you may hand it in again.</p>\n";

/* Returns the stream to write it on. */
static FILE *begin_section(const Sections *sections, const char *id, const char *heading) {
    fprintf(sections->nav, "<a href=\"#%s\" data-section=\"%s\">%s</a>\n", id, id, heading);
    fprintf(sections->out, "<section id=\"%s\" tabindex=\"-1\"><h2>%s</h2>\n", id, heading);
    return sections->out;
}

static void begin_games_link(FILE *out, const Assessment *assessment, const char *filter,
                             const char *value) {
    html_begin_games_link(out, assessment);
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
            char name[RESULTS_MAX_NAME + 1];
            begin_games_link(out, assessment, "against",
                             privacy_opponent_name(assessment, i, name));
            html_text(out, name);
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

/* When the fault is not the student's, its note is for the teacher. */
static void write_results(const Sections *sections) {
    const Assessment *assessment = sections->assessment;
    Status status = assessment->status;
    FILE *out = begin_section(sections, "results", "Results");
    if (status != STATUS_OK) {
        const char *note = status_is_final(status) ? assessment->note.text : "";
        fprintf(out, "<p class=\"notice\"><strong>%s</strong>%s", EXPLANATIONS[status],
                *note != '\0' ? ": " : ".");
        html_text(out, note);
        fputs("</p>\n", out);
    }
    if (assessment->is_starter) {
        fputs(
            "<p class=\"notice\"><strong>The agent that was marked answers at once and at random, "
            "as the course's starters do.</strong> If you wrote a search, it was not handed in, "
            "or is never called. <a href=\"#build\">Build</a> says what was run.</p>\n",
            out);
    }
    if (status == STATUS_NOT_RECOGNISED || status == STATUS_AMBIGUOUS ||
        status == STATUS_TOO_LARGE || status == STATUS_BAD_ARCHIVE) {
        fputs(WHAT_TO_HAND_IN, out);
    }
    if (tally_games(&assessment->tally) > 0) {
        write_scores(out, assessment);
        fputs("<p class=\"notice without-scripts\">To replay your games, save this page and open "
              "it in a browser that runs JavaScript.</p>\n",
              out);
    }
    fputs("</section>\n", out);
}

static void write_forfeit_note(FILE *out, const char *note) {
    ForfeitNote parts = digest_split_note(note);
    fputs("<p class=\"lead\">The first time, your agent as ", out);
    html_text(out, parts.fault);
    if (parts.error[0] != '\0') {
        fputs(": <code>", out);
        html_text(out, parts.error);
        fputs("</code>", out);
    }
    fputs(parts.lines[0] != '\0' ? ". Its stderr ends:</p>\n" : ".</p>\n", out);
    if (parts.lines[0] != '\0') {
        html_output(out, parts.lines, strlen(parts.lines));
    }
}

static void write_forfeits(const Sections *sections) {
    const Assessment *assessment = sections->assessment;
    FILE *out = begin_section(sections, "faults", "Forfeits");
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

static void write_diagnosis(const Sections *sections) {
    FILE *out = begin_section(sections, "diagnosis", "Diagnosis");
    mistakes_write_diagnosis(out, sections->assessment, sections->diagnosis);
    fputs("</section>\n", out);
}

static void write_losses(const Sections *sections, long losses, long forfeits) {
    FILE *out = begin_section(sections, "losses", "Lost games");
    fputs("<p class=\"lead\">", out);
    begin_games_link(out, sections->assessment, "result", "loss");
    fprintf(out, "Your agent lost %ld game%s</a>", losses, losses == 1 ? "" : "s");
    if (forfeits > 0) {
        fprintf(out, ", %ld by forfeit and the rest on the board", forfeits);
    }
    fputs(". Each link below opens the replay where the game was decided.</p>\n", out);
    mistakes_write_losses(out, sections->assessment, sections->replays);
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

static void write_check(const Sections *sections) {
    const Findings *findings = &sections->assessment->findings;
    FILE *out = begin_section(sections, "check", "Protocol check");
    fprintf(out,
            "<p class=\"lead\">The check plays your agent through the messages that "
            "the course's server can send. %s</p>\n",
            findings_worst(findings) <= GRADE_FINE ? "It found no fault." : "");
    for (Grade grade = GRADE_COUNT; grade-- > 0;) {
        write_grade(out, findings, grade);
    }
    fputs("</section>\n", out);
}

static void write_build(const Sections *sections) {
    const Assessment *assessment = sections->assessment;
    FILE *out = begin_section(sections, "build", "Build");
    fputs("<p class=\"lead\">Your agent is ", out);
    if (assessment->program[0] != '\0') {
        fputs("taken from <code>", out);
        html_text(out, assessment->program);
        fputs("</code>, and ", out);
    }
    fputs("run as <code>", out);
    html_text(out, assessment->recipe.command);
    fputs("</code>.", out);
    if (assessment->passed_over.text[0] != '\0') {
        fputs(" Passed over: ", out);
        html_text(out, assessment->passed_over.text);
        fputc('.', out);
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

static void write_tools(const Sections *sections) {
    FILE *out = begin_section(sections, "tools", "Try it yourself");
    fputs("<p class=\"lead\">Your agent was marked with nineboard, which is not part of the "
          "course's kit. Ask your teacher for a copy, for Linux, macOS or WSL. If it has a "
          "<code>bin</code> folder, put that on your <code>PATH</code>. If it is the source, run "
          "this in its folder:</p>\n<pre class=\"output\" tabindex=\"0\">"
          "make install PREFIX=\"$HOME/.local\"\nexport PATH=\"$HOME/.local/bin:$PATH\"</pre>\n"
          "<p>Then build your agent, and run the commands on this page in its folder. These "
          "check a new version, play it and diagnose it:</p>\n"
          "<pre class=\"output\" tabindex=\"0\">nineboard-servt check ",
          out);
    const char *command = sections->assessment->recipe.command;
    html_shell_word(out, command);
    fputs("\nnineboard-servt match --openings all --out games.csv mine=", out);
    html_shell_word(out, command);
    fputs(" alphabeta:4\nnineboard-agent mistakes games.csv mine</pre>\n</section>\n", out);
}

void sections_write(const Sections *sections) {
    const Assessment *assessment = sections->assessment;
    const Tally *tally = &assessment->tally;
    int player = tally_find_player(tally, assessment->player);
    long losses = player >= 0 ? player_score(&tally->players[player]).losses : 0;
    long forfeits = assessment_forfeits(assessment);
    write_results(sections);
    if (forfeits > 0) {
        write_forfeits(sections);
    }
    if (answer_integer(answer_member(sections->diagnosis, "moves")) > 0 ||
        answer_first(answer_member(sections->diagnosis, "examples")) != NULL) {
        write_diagnosis(sections);
    }
    if (sections->replays != NULL && !assessment->is_starter && losses > forfeits) {
        write_losses(sections, losses, forfeits);
    }
    if (assessment->checked) {
        write_check(sections);
    }
    if (assessment->work[0] != '\0') {
        write_build(sections);
    }
    if (assessment->built) {
        write_tools(sections);
    }
}
