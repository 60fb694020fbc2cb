#include "servt/check/findings.h"

#include "common/base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { DETAIL_WIDTH = 72 };

static const char *const TOPICS[TOPIC_COUNT] = {
    [TOPIC_CONNECTING] = "connecting",
    [TOPIC_AS_X] = "playing X (third_move, next_move)",
    [TOPIC_AS_O] = "playing O (second_move, next_move)",
    [TOPIC_JOINED_LINES] = "lines that arrive joined",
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
    [GRADE_NOT_REACHED] = "Not reached, so not tested",
    [GRADE_FINE] = "Fine",
    [GRADE_UNTIDY] = "Only untidy",
    [GRADE_LOSES_IN_SERIES] = "Loses games only when several share a connection (servt -n)",
    [GRADE_LOSES] = "Loses games",
};

/* When a game was lost, or everything was reached. */
static const char *const VERDICTS[GRADE_COUNT] = {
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

bool findings_add(Findings *findings, Topic topic, Grade grade, const char *format, ...) {
    if (grade <= findings->grades[topic]) {
        return false;
    }
    findings->grades[topic] = grade;
    findings->stderr_tails[topic][0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(findings->details[topic], sizeof findings->details[topic], format, arguments);
    va_end(arguments);
    return true;
}

Grade findings_worst(const Findings *findings) {
    Grade worst = GRADE_NOT_REACHED;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        worst = findings->grades[topic] > worst ? findings->grades[topic] : worst;
    }
    return worst;
}

const char *topic_name(Topic topic) {
    return TOPICS[topic];
}

const char *grade_heading(Grade grade) {
    return HEADINGS[grade];
}

/* For each topic: a line with its grade and the lengths of two texts, and then those texts. */
void findings_save(const Findings *findings, FILE *out) {
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        const char *details = findings->details[topic];
        const char *tail = findings->stderr_tails[topic];
        fprintf(out, "%d %zu %zu\n%s\n%s\n", findings->grades[topic], strlen(details), strlen(tail),
                details, tail);
    }
}

static bool load_text(char *text, size_t size, size_t length, FILE *in) {
    return length < size && fread(text, 1, length, in) == length && getc(in) == '\n';
}

bool findings_load(Findings *findings, FILE *in) {
    *findings = (Findings){0};
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        char line[64];
        char *at = fgets(line, sizeof line, in);
        if (at == NULL) {
            return false;
        }
        unsigned long grade = strtoul(at, &at, 10);
        size_t details = strtoul(at, &at, 10);
        size_t tail = strtoul(at, &at, 10);
        if (grade >= GRADE_COUNT ||
            !load_text(findings->details[topic], sizeof findings->details[topic], details, in) ||
            !load_text(findings->stderr_tails[topic], FINDINGS_TAIL_TEXT, tail, in)) {
            return false;
        }
        findings->grades[topic] = (Grade)grade;
    }
    return true;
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

static void write_wrapped(const char *text, const char *indent, FILE *out) {
    while (*text != '\0') {
        size_t length = line_length(text);
        fprintf(out, "%s%.*s\n", indent, (int)length, text);
        text += length + (text[length] != '\0');
    }
}

static void write_finding(const Findings *findings, Topic topic, FILE *out) {
    fprintf(out, "  - %s\n", TOPICS[topic]);
    write_wrapped(findings->details[topic], "      ", out);
    const char *line = findings->stderr_tails[topic];
    fputs(*line != '\0' ? "      Its stderr ends:\n" : "", out);
    for (; *line != '\0'; line = strchr(line, '\n') + 1) {
        fprintf(out, "        %.*s\n", (int)strcspn(line, "\n"), line);
    }
}

static int count_topics(const Findings *findings, Grade grade) {
    int count = 0;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        count += findings->grades[topic] == grade;
    }
    return count;
}

static void write_grade(const Findings *findings, Grade grade, FILE *out) {
    if (count_topics(findings, grade) == 0) {
        return;
    }
    fprintf(out, "%s:\n", HEADINGS[grade]);
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        if (findings->grades[topic] == grade) {
            write_finding(findings, topic, out);
        }
    }
    fputc('\n', out);
}

static void write_verdict(const Findings *findings, double budget, FILE *out) {
    Grade worst = findings_worst(findings);
    if (worst == GRADE_LOSES ||
        (count_topics(findings, GRADE_NOT_REACHED) == 0 && !findings->interrupted)) {
        fprintf(out, "Verdict: %s.\n", VERDICTS[worst]);
        return;
    }
    if (findings->interrupted) {
        fputs("Verdict: none, as the check was stopped. These are the findings so far.\n", out);
        return;
    }
    fprintf(out, "Verdict: nothing that was tested loses %s, but this was not reached:",
            worst == GRADE_LOSES_IN_SERIES ? "one game at a time" : "games");
    const char *separator = " ";
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        if (findings->grades[topic] == GRADE_NOT_REACHED) {
            fprintf(out, "%s%s", separator, TOPICS[topic]);
            separator = "; ";
        }
    }
    fprintf(out, ".\nTo reach it, steer for longer with --budget %g, or try another --seed.\n",
            budget < 20 ? 60 : 3 * budget);
}

void findings_write(const Findings *findings, double budget, FILE *out) {
    for (Grade grade = GRADE_LOSES; grade > GRADE_NOT_REACHED; grade--) {
        write_grade(findings, grade, out);
    }
    write_grade(findings, GRADE_NOT_REACHED, out);
    write_verdict(findings, budget, out);
}
