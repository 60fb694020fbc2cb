#include "servt/mark/spreadsheet.h"

#include "common/base/text.h"
#include "common/results/csv.h"

#include <string.h>

/* Without it, Excel reads the file in the machine's old code page. */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Never three: where the point separates thousands, 0.083 is read as 83. */
enum { DECIMALS = 4 };

/* A spreadsheet rounds a longer number. */
enum { EXACT_DIGITS = 15 };

static const struct {
    int side;
    const char *heading;
} SCORES[] = {{BOTH_SIDES, "score"}, {SIDE_X, "score_as_x"}, {SIDE_O, "score_as_o"}};

enum { SCORE_COUNT = sizeof SCORES / sizeof *SCORES };

static FILE *begin_cell(const Spreadsheet *sheet) {
    fputc(sheet->decimal_comma ? ';' : ',', sheet->out);
    return sheet->out;
}

/* Excel splits at its own locale's separator, even within our quotes. A space keeps what follows
 * from becoming a formula. */
static void write_guarded(const Spreadsheet *sheet, const char *text) {
    char spaced[2 * PATH_MAX];
    size_t length = 0;
    for (; *text != '\0' && length + 2 < sizeof spaced; text++) {
        spaced[length++] = *text;
        if (*text == (sheet->decimal_comma ? ',' : ';') && strspn(text + 1, "=+-@\"") > 0) {
            spaced[length++] = ' ';
        }
    }
    spaced[length] = '\0';
    csv_write_text(sheet->out, spaced);
}

static void write_text(const Spreadsheet *sheet, const char *text) {
    begin_cell(sheet);
    write_guarded(sheet, text);
}

/* An ID is written bare, for look-ups and imports, unless a spreadsheet would change it. */
static void write_name(const Spreadsheet *sheet, const char *name) {
    size_t digits = strspn(name, "0123456789");
    if (name[digits] == '\0' && name[0] != '0' && digits <= EXACT_DIGITS) {
        fputs(name, sheet->out);
    } else {
        write_guarded(sheet, name);
    }
}

/* What is not known is left empty, so that it cannot pass for a zero. */
static void write_number(const Spreadsheet *sheet, double number, int decimals) {
    FILE *out = begin_cell(sheet);
    if (isnan(number)) {
        return;
    }
    char text[64];
    snprintf(text, sizeof text, "%.*f", decimals, number);
    char *point = sheet->decimal_comma ? strchr(text, '.') : NULL;
    if (point != NULL) {
        *point = ',';
    }
    fprintf(out, point != NULL ? "\"%s\"" : "%s", text); /* LibreOffice splits at commas too. */
}

static void write_headings(const Spreadsheet *sheet, const char *const headings[]) {
    for (; *headings != NULL; headings++) {
        write_text(sheet, *headings);
    }
}

/* A script that takes no notice of the byte order mark finds it in the first heading. So that
 * column is for people, and `submission` is the one for scripts. */
void spreadsheet_write_header(const Spreadsheet *sheet, const Marking *marking) {
    fputs(BYTE_ORDER_MARK "student", sheet->out);
    write_headings(
        sheet, (const char *[]){"status", "language", "games", "wins", "draws", "losses", NULL});
    for (int i = 0; i < SCORE_COUNT; i++) {
        write_text(sheet, SCORES[i].heading);
    }
    for (int opponent = 0; opponent < marking->opponents.count; opponent++) {
        for (int i = 0; i < SCORE_COUNT; i++) {
            char heading[2 * RESULTS_MAX_NAME];
            snprintf(heading, sizeof heading, "%s vs %s", SCORES[i].heading,
                     marking->opponents.list[opponent].name);
            write_text(sheet, heading);
        }
    }
    for (Cause cause = CAUSE_TIMEOUT; cause < CAUSE_COUNT; cause++) {
        fprintf(begin_cell(sheet), "forfeits_%s", cause_name(cause));
    }
    write_headings(sheet, (const char *[]){"seconds", "seconds_per_move", "longest_move", "check",
                                           "check_findings", "note", "page", "submission", "id",
                                           "late", "program", "attention", "diagnosis", NULL});
    fputc('\n', sheet->out);
}

static void write_scores(const Spreadsheet *sheet, const Assessment *assessment) {
    Score all = assessment_total_score(assessment, BOTH_SIDES);
    const long counts[] = {score_games(all), all.wins, all.draws, all.losses};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        write_number(sheet, score_games(all) > 0 ? (double)counts[i] : NAN, 0);
    }
    for (int i = 0; i < SCORE_COUNT; i++) {
        Score score = assessment_total_score(assessment, SCORES[i].side);
        write_number(sheet, score_share(score), DECIMALS);
    }
    for (int opponent = 0; opponent < assessment->marking->opponents.count; opponent++) {
        for (int i = 0; i < SCORE_COUNT; i++) {
            Score score = assessment_score(assessment, opponent, SCORES[i].side);
            write_number(sheet, score_share(score), DECIMALS);
        }
    }
}

static void write_forfeits_and_time(const Spreadsheet *sheet, const PlayerTally *totals) {
    for (Cause cause = CAUSE_TIMEOUT; cause < CAUSE_COUNT; cause++) {
        write_number(sheet, totals != NULL ? (double)totals->forfeits[cause] : NAN, 0);
    }
    bool timed = totals != NULL && totals->time.moves > 0;
    write_number(sheet, timed ? totals->time.seconds : NAN, DECIMALS);
    write_number(sheet, timed ? totals->time.seconds / (double)totals->time.moves : NAN, DECIMALS);
    write_number(sheet, timed ? totals->time.longest_move : NAN, DECIMALS);
}

enum { LIST_TEXT = 1024 };

static void add_to_list(char list[LIST_TEXT], const char *item) {
    size_t used = strlen(list);
    snprintf(list + used, LIST_TEXT - used, "%s%s", used > 0 ? "; " : "", item);
}

/* The topics with a fault, the worst first. */
static void write_findings(const Spreadsheet *sheet, const Assessment *assessment) {
    char topics[LIST_TEXT] = "";
    for (Grade grade = GRADE_LOSES; assessment->checked && grade > GRADE_FINE; grade--) {
        for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
            if (assessment->findings.grades[topic] == grade) {
                add_to_list(topics, topic_name(topic));
            }
        }
    }
    write_text(sheet, topics);
}

static void write_concerns(const Spreadsheet *sheet, const TableRow *row) {
    char concerns[LIST_TEXT] = "";
    for (Concern concern = 0; concern < CONCERN_COUNT; concern++) {
        if (row->concerns[concern]) {
            add_to_list(concerns, table_row_concern_name(row, concern));
        }
    }
    write_text(sheet, concerns);
}

/* A file's name may hold any bytes, and a row is one line of UTF-8. */
static void write_file_name(const Spreadsheet *sheet, const char *name) {
    char shown[PATH_MAX];
    begin_cell(sheet);
    write_name(sheet, text_escape_for_file(shown, sizeof shown, name, strlen(name)));
}

void spreadsheet_write_row(const Spreadsheet *sheet, const TableRow *row) {
    const Assessment *assessment = row->assessment;
    const Submission *submission = assessment->submission;
    bool has_lateness = assessment->marking->submissions.has_lateness;
    write_name(sheet, assessment->title);
    write_text(sheet, status_name(assessment->status));
    write_text(sheet, assessment->recipe.language);
    write_scores(sheet, assessment);
    write_forfeits_and_time(sheet, assessment_totals(assessment));
    write_text(sheet, row->check);
    write_findings(sheet, assessment);
    write_text(sheet, row->note.text);
    write_text(sheet, row->page);
    write_file_name(sheet, submission->name);
    write_file_name(sheet, submission->id);
    write_text(sheet, !has_lateness ? "" : submission->late ? "yes" : "no");
    write_file_name(sheet, assessment->program);
    write_concerns(sheet, row);
    write_text(sheet, row->feedback.diagnosis);
    fputc('\n', sheet->out);
}
