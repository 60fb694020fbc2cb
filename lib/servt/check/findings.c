#include "servt/check/findings.h"

#include <stdarg.h>
#include <string.h>

enum { DETAIL_WIDTH = 72 };

static const char *const TOPICS[TOPIC_COUNT] = {
    [TOPIC_CONNECTING] = "connecting",
    [TOPIC_AS_X] = "playing X (third_move, next_move)",
    [TOPIC_AS_O] = "playing O (second_move, next_move)",
    [TOPIC_NEWLINE] = "the newline after a move",
    [TOPIC_LAST_CELL] = "a board with only cell 9 free",
    [TOPIC_WIN] = "winning (win(triple))",
    [TOPIC_LOSS] = "losing (last_move, loss(triple))",
    [TOPIC_DRAW] = "a draw (draw(full_board))",
    [TOPIC_WIN_ON_TIME] = "an opponent out of time (win(timeout))",
    [TOPIC_WIN_BY_ILLEGAL_MOVE] = "an opponent's illegal move (win(illegal_move))",
    [TOPIC_SERIES] = "several games on one connection",
    [TOPIC_LEAVING] = "leaving at the end",
    [TOPIC_TIME] = "time used",
};

static const char *const HEADINGS[GRADE_COUNT] = {
    [GRADE_NOT_REACHED] = "Not reached, so not tested:",
    [GRADE_FINE] = "Fine:",
    [GRADE_UNTIDY] = "Only untidy:",
    [GRADE_LOSES_IN_SERIES] = "Loses games only when several share a connection (servt -n):",
    [GRADE_LOSES] = "Loses games:",
};

static const char *const VERDICTS[GRADE_COUNT] = {
    [GRADE_NOT_REACHED] = "nothing was tested",
    [GRADE_FINE] = "it will survive the course's server",
    [GRADE_UNTIDY] = "it will survive the course's server",
    [GRADE_LOSES_IN_SERIES] = "it will survive the course's server for one game at a time",
    [GRADE_LOSES] = "it will lose games on the course's server",
};

void findings_pass(Findings *findings, Topic topic) {
    if (findings->grades[topic] == GRADE_NOT_REACHED) {
        findings->grades[topic] = GRADE_FINE;
    }
}

void findings_add(Findings *findings, Topic topic, Grade grade, const char *format, ...) {
    if (grade > findings->grades[topic]) {
        findings->grades[topic] = grade;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(findings->details[topic], sizeof findings->details[topic], format, arguments);
        va_end(arguments);
    }
}

Grade findings_worst(const Findings *findings) {
    Grade worst = GRADE_NOT_REACHED;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        worst = findings->grades[topic] > worst ? findings->grades[topic] : worst;
    }
    return worst;
}

/* How many whole words fit on a line; at least one. */
static size_t line_length(const char *text) {
    size_t length = strcspn(text, " \n");
    while (text[length] == ' ') {
        size_t longer = length + 1 + strcspn(text + length + 1, " \n");
        if (longer > DETAIL_WIDTH) {
            break;
        }
        length = longer;
    }
    return length;
}

static void write_detail(const char *text, FILE *out) {
    while (*text != '\0') {
        size_t length = line_length(text);
        fprintf(out, "      %.*s\n", (int)length, text);
        text += length + (text[length] != '\0');
    }
}

static void write_grade(const Findings *findings, Grade grade, FILE *out) {
    bool any = false;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        if (findings->grades[topic] == grade) {
            fprintf(out, "%s%s  - %s\n", any ? "" : HEADINGS[grade], any ? "" : "\n",
                    TOPICS[topic]);
            write_detail(findings->details[topic], out);
            any = true;
        }
    }
    fputs(any ? "\n" : "", out);
}

void findings_write(const Findings *findings, FILE *out) {
    write_grade(findings, GRADE_FINE, out);
    write_grade(findings, GRADE_NOT_REACHED, out);
    for (Grade grade = GRADE_UNTIDY; grade < GRADE_COUNT; grade++) {
        write_grade(findings, grade, out);
    }
    fprintf(out, "Verdict: %s.\n", VERDICTS[findings_worst(findings)]);
}
