#include "servt/mark/index_page.h"

#include "servt/mark/html.h"
#include "servt/mark/spreadsheet.h"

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
        write_heading(out, "", "against<br>", marking->opponents.list[i].name);
    }
    write_heading(out, "", "", "Forfeits");
    write_heading(out, "left", "", "Check");
    write_heading(out, "left", "", "Note");
    fputs("</tr></thead><tbody>\n", out);
}

static void write_name(FILE *out, const Assessment *assessment, bool has_page) {
    if (has_page) {
        fputs("<a href=\"feedback/", out);
        html_address_part(out, assessment->submission->label);
        fputs(".html\">", out);
    }
    fputs("<bdi class=\"name\">", out);
    html_text(out, assessment->title);
    fputs(has_page ? "</bdi></a>" : "</bdi>", out);
}

void index_page_add(IndexPage *page, const Assessment *assessment, bool has_page) {
    FILE *out = page->out;
    Status status = assessment->status;
    int opponents = page->marking->opponents.count;
    page->counts[status]++;
    fputs("<tr><td class=\"left strong\">", out);
    write_name(out, assessment, has_page);
    fprintf(out, "</td><td class=\"left\"><span class=\"badge %s\">",
            status == STATUS_OK                                     ? "good"
            : status_is_final(status) && status != STATUS_AMBIGUOUS ? "faulty"
                                                                    : "pending");
    write_word(out, status_name(status));
    fputs("</span></td><td class=\"strong\">", out);
    html_score(out, assessment_total_score(assessment, BOTH_SIDES));
    for (int i = 0; opponents > 1 && i < opponents; i++) {
        fputs("</td><td>", out);
        html_score(out, assessment_score(assessment, i, BOTH_SIDES));
    }
    fputs("</td><td>", out);
    if (assessment_totals(assessment) != NULL) {
        fprintf(out, "%ld", assessment_forfeits(assessment));
    }
    fputs("</td><td class=\"left\">", out);
    write_word(out, spreadsheet_check_word(assessment));
    fputs("</td><td class=\"remark\">", out);
    Error description;
    assessment_describe(assessment, &description);
    html_text(out, description.text);
    fputs("</td></tr>\n", out);
}

void index_page_end(IndexPage *page) {
    FILE *out = page->out;
    fputs("</tbody></table></div>\n<p class=\"caption\">", out);
    const char *separator = "";
    for (Status status = 0; status < STATUS_COUNT; status++) {
        if (page->counts[status] > 0) {
            fprintf(out, "%s%d ", separator, page->counts[status]);
            write_word(out, status_name(status));
            separator = ", ";
        }
    }
    fputs(". ", out);
    html_conditions(out, page->marking);
    fputs(" Press a heading to sort, or a name for that student's page. "
          "<a href=\"marks.csv\">marks.csv</a> has every figure.</p></section>\n",
          out);
    fputs(page->rest, out);
}
