#include "servt/mark/index_page.h"

#include "servt/mark/html.h"

#include <string.h>

/* A word of marks.csv, with spaces for its underscores. */
static void write_word(FILE *out, const char *word) {
    for (; *word != '\0'; word++) {
        fputc(*word == '_' ? ' ' : *word, out);
    }
}

static void write_heading(FILE *out, const char *kind, const char *prefix, const char *text) {
    fprintf(out, "<th scope=\"col\" class=\"%s\"><button type=\"button\">%s", kind, prefix);
    html_text(out, text);
    fputs("</button></th>", out);
}

void index_page_begin(IndexPage *page) {
    FILE *out = page->out;
    const Marking *marking = page->marking;
    char title[64];
    snprintf(title, sizeof title, "%d submission%s", marking->submissions.count,
             marking->submissions.count == 1 ? "" : "s");
    page->rest = html_begin_page(out, "Marks", title);
    fputs("<section id=\"class\"><div class=\"scroller\"><table><thead><tr>", out);
    write_heading(out, "left", "", "Submission");
    write_heading(out, "left", "", "Status");
    write_heading(out, "", "", "Score");
    for (int i = 0; marking->opponents.count > 1 && i < marking->opponents.count; i++) {
        write_heading(out, "detail", "against<br>", marking->opponents.list[i].name);
    }
    write_heading(out, "detail", "", "Forfeits");
    write_heading(out, "left detail", "", "Check");
    write_heading(out, "left detail", "", "Note");
    fputs("</tr></thead><tbody>\n", out);
}

/* `path` is from the output folder. Without one, the text stands alone. */
static void write_link(FILE *out, const char *path, const char *text) {
    if (*path != '\0') {
        fputs("<a href=\"", out);
        html_address_part(out, path);
        fputs("\">", out);
    }
    fputs("<bdi class=\"name\">", out);
    html_text(out, text);
    fputs(*path != '\0' ? "</bdi></a>" : "</bdi>", out);
}

static void write_submission(FILE *out, const TableRow *row) {
    const Assessment *assessment = row->assessment;
    const Submission *submission = assessment->submission;
    fputs("<td class=\"left strong\">", out);
    write_link(out, row->page, assessment->title);
    fputs(submission->late ? " <span class=\"badge pending\">late</span>" : "", out);
    if (submission->id[0] != '\0' && strcmp(submission->id, assessment->title) != 0) {
        fputs("<small>", out);
        html_text(out, submission->id);
        fputs("</small>", out);
    }
    if (assessment->program[0] != '\0') {
        fputs("<small>", out);
        write_link(out, row->source, assessment->program);
        fputs("</small>", out);
    }
    fputs("</td>", out);
}

static void write_badge(FILE *out, const TableRow *row, Concern concern) {
    const Assessment *assessment = row->assessment;
    bool awaits_teacher = concern == CONCERN_STATUS && (!status_is_final(assessment->status) ||
                                                        assessment->status == STATUS_AMBIGUOUS);
    fprintf(out, "<span class=\"badge %s\">", awaits_teacher ? "pending" : "faulty");
    if (concern == CONCERN_FORFEITS) {
        fprintf(out, "forfeited %ld of %ld", assessment_forfeits(assessment),
                tally_games(&assessment->tally));
    } else {
        write_word(out, table_row_concern_name(row, concern));
    }
    fputs("</span> ", out);
}

/* Sorted, those that need attention come first. */
static void write_status(FILE *out, const TableRow *row) {
    fprintf(out, "<td class=\"left standing\" data-order=\"%d\">%s", !row->needs_attention,
            row->needs_attention ? "" : "<span class=\"badge good\">ok</span>");
    for (Concern concern = 0; concern < CONCERN_COUNT; concern++) {
        if (row->concerns[concern]) {
            write_badge(out, row, concern);
        }
    }
    fputs("</td>", out);
}

void index_page_add(IndexPage *page, const TableRow *row) {
    FILE *out = page->out;
    const Assessment *assessment = row->assessment;
    int opponents = page->marking->opponents.count;
    page->counts[assessment->status]++;
    page->needing_attention += row->needs_attention;
    fputs("<tr>", out);
    write_submission(out, row);
    write_status(out, row);
    fputs("<td class=\"strong\">", out);
    html_score(out, assessment_total_score(assessment, BOTH_SIDES));
    for (int i = 0; opponents > 1 && i < opponents; i++) {
        fputs("</td><td class=\"detail\">", out);
        html_score(out, assessment_score(assessment, i, BOTH_SIDES));
    }
    fputs("</td><td class=\"detail\">", out);
    if (assessment_totals(assessment) != NULL) {
        fprintf(out, "%ld", assessment_forfeits(assessment));
    }
    fputs("</td><td class=\"left detail\">", out);
    write_word(out, row->check);
    fputs("</td><td class=\"remark\">", out);
    if (row->feedback.has_bug) {
        html_text(out, row->feedback.diagnosis);
        fputs(row->note.text[0] != '\0' ? "; " : "", out);
    }
    html_text(out, row->note.text);
    fputs("</td></tr>\n", out);
}

void index_page_end(IndexPage *page) {
    FILE *out = page->out;
    fprintf(
        out,
        "</tbody></table></div>\n<p class=\"lead counts\"><strong>%d need%s attention.</strong>",
        page->needing_attention, page->needing_attention == 1 ? "s" : "");
    const char *separator = " By status: ";
    for (Status status = 0; status < STATUS_COUNT; status++) {
        if (page->counts[status] > 0) {
            fprintf(out, "%s%d ", separator, page->counts[status]);
            write_word(out, status_name(status));
            separator = ", ";
        }
    }
    fputs(".</p>\n<p class=\"caption\">", out);
    html_conditions(out, page->marking);
    fputs(
        " Press a heading to sort, a name for that student's page, or a file for the source that "
        "was run. <a href=\"marks.csv\">marks.csv</a> has every figure. If your spreadsheet writes "
        "a half as 0,5, open <a href=\"marks-decimal-comma.csv\">marks-decimal-comma.csv</a>."
        "</p></section>\n",
        out);
    fputs(page->rest, out);
}
