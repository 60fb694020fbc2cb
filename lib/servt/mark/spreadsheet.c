#include "servt/mark/spreadsheet.h"

#include "common/results/csv.h"
#include "servt/mark/folder.h"

#include <string.h>

static const struct {
    int side;
    const char *heading;
} SCORES[] = {{BOTH_SIDES, "score"}, {SIDE_X, "score_as_x"}, {SIDE_O, "score_as_o"}};

enum { SCORE_COUNT = sizeof SCORES / sizeof *SCORES };

static const char *const CHECK_WORDS[GRADE_COUNT] = {
    [GRADE_NOT_REACHED] = "",      [GRADE_FINE] = "fine",
    [GRADE_UNTIDY] = "untidy",     [GRADE_LOSES_IN_SERIES] = "loses_in_series",
    [GRADE_LOSES] = "loses_games",
};

const char *spreadsheet_check_word(const Assessment *assessment) {
    return assessment->checked ? CHECK_WORDS[findings_worst(&assessment->findings)] : "";
}

static void write_text(FILE *out, const char *text) {
    fputc(',', out);
    csv_write_text(out, text);
}

/* What is not known is left empty, so that it cannot pass for a zero. */
static void write_number(FILE *out, double number, int decimals) {
    fputc(',', out);
    if (!isnan(number)) {
        fprintf(out, "%.*f", decimals, number);
    }
}

void spreadsheet_write_header(FILE *out, const Marking *marking) {
    fputs("submission,status,language,games,wins,draws,losses", out);
    for (int i = 0; i < SCORE_COUNT; i++) {
        write_text(out, SCORES[i].heading);
    }
    for (int opponent = 0; opponent < marking->opponents.count; opponent++) {
        for (int i = 0; i < SCORE_COUNT; i++) {
            char heading[2 * RESULTS_MAX_NAME];
            snprintf(heading, sizeof heading, "%s vs %s", SCORES[i].heading,
                     marking->opponents.list[opponent].name);
            write_text(out, heading);
        }
    }
    for (Cause cause = CAUSE_TIMEOUT; cause < CAUSE_COUNT; cause++) {
        fprintf(out, ",forfeits_%s", cause_name(cause));
    }
    fputs(",seconds,seconds_per_move,longest_move,check,check_findings,note,page\n", out);
}

static void write_scores(FILE *out, const Assessment *assessment) {
    Score all = assessment_total_score(assessment, BOTH_SIDES);
    const long counts[] = {score_games(all), all.wins, all.draws, all.losses};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        write_number(out, score_games(all) > 0 ? (double)counts[i] : NAN, 0);
    }
    for (int i = 0; i < SCORE_COUNT; i++) {
        write_number(out, score_share(assessment_total_score(assessment, SCORES[i].side)), 4);
    }
    for (int opponent = 0; opponent < assessment->marking->opponents.count; opponent++) {
        for (int i = 0; i < SCORE_COUNT; i++) {
            write_number(out, score_share(assessment_score(assessment, opponent, SCORES[i].side)),
                         4);
        }
    }
}

static void write_forfeits_and_time(FILE *out, const PlayerTally *totals) {
    for (Cause cause = CAUSE_TIMEOUT; cause < CAUSE_COUNT; cause++) {
        write_number(out, totals != NULL ? (double)totals->forfeits[cause] : NAN, 0);
    }
    bool timed = totals != NULL && totals->time.moves > 0;
    write_number(out, timed ? totals->time.seconds : NAN, 3);
    write_number(out, timed ? totals->time.seconds / (double)totals->time.moves : NAN, 4);
    write_number(out, timed ? totals->time.longest_move : NAN, 4);
}

/* The topics with a fault, the worst first. */
static void write_findings(FILE *out, const Assessment *assessment) {
    char topics[1024] = "";
    for (Grade grade = GRADE_LOSES; assessment->checked && grade > GRADE_FINE; grade--) {
        for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
            size_t used = strlen(topics);
            if (assessment->findings.grades[topic] == grade) {
                snprintf(topics + used, sizeof topics - used, "%s%s", used > 0 ? "; " : "",
                         topic_name(topic));
            }
        }
    }
    write_text(out, spreadsheet_check_word(assessment));
    write_text(out, topics);
}

void spreadsheet_write_row(FILE *out, const Assessment *assessment, bool has_page) {
    csv_write_text(out, assessment->title);
    write_text(out, status_name(assessment->status));
    write_text(out, assessment->recipe.language);
    write_scores(out, assessment);
    write_forfeits_and_time(out, assessment_totals(assessment));
    write_findings(out, assessment);
    Error description;
    assessment_describe(assessment, &description);
    write_text(out, description.text);
    char page[PATH_MAX];
    write_text(out, has_page ? path_format(page, "feedback/%s.html", assessment->submission->label)
                             : "");
    fputc('\n', out);
}
