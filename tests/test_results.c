/* The results format: writing it, and reading it back after people and spreadsheets. */
#include "common/game/registry.h"
#include "common/results/reader.h"
#include "common/results/upgrade.h"
#include "support/files.h"
#include "support/run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define SAMPLE "tests/data/results-v1.csv"
#define SHORT_HEADER "x,o,moves,result,cause\n"

/* Every game of a file as the writer writes it, then how the reading ended unless it went well. */
static const char *rewrite(const char *path) {
    static char text[16384];
    text[0] = '\0';
    FILE *out = fmemopen(text, sizeof text, "w");
    Error error;
    ResultsReader *reader = results_open(path, &error);
    ResultsStatus status = RESULTS_FAULT;
    if (reader != NULL) {
        for (const ResultRow *row; (status = results_next(reader, &row, &error)) == RESULTS_ROW;) {
            results_write_row(out, row);
        }
        results_close(reader);
    }
    if (status != RESULTS_END) {
        fprintf(out, "%s: %s", status == RESULTS_TORN ? "torn" : "fault", error.text);
    }
    fclose(out);
    return text;
}

static const char *rewrite_text(const char *text) {
    return rewrite(files_write("results.csv", text));
}

static void a_released_file_is_read_and_upgraded_whole(void **state) {
    (void)state;
    char header[RESULTS_HEADER_TEXT];
    Run widened = run_shell("sed '1d; s/,1$/,,,,,1/' " SAMPLE);
    assert_string_equal(rewrite(SAMPLE), widened.out);
    Run sample = run_shell("cat " SAMPLE);
    assert_true(results_upgrade(files_write("old.csv", sample.out), NULL));
    Run upgraded = run_shell("cat \"$SCRATCH/old.csv\"");
    size_t length = strlen(results_header(header));
    assert_memory_equal(upgraded.out, header, length);
    assert_string_equal(upgraded.out + length, widened.out);
    run_free(&widened);
    run_free(&sample);
    run_free(&upgraded);
}

static void an_upgrade_keeps_what_people_added(void **state) {
    (void)state;
#define EDITED(added, empty)                                                                       \
    "Week 3, \"lab\" 2\r\n"                                                                        \
    "game,pair,x,o,result,Cause,moves,opening_length,times_ms,clock_initial,clock_permove,note,"   \
    "kind,match," added "version,remark\r\n"                                                       \
    "#later,\"an open quote\r\n"                                                                   \
    "# 1,1,a,b,o,timeout,5 5,2,,30,2,,nineboard,m1," empty "1\r\n"                                 \
    "2,1,b,5\",o,timeout,5 5,2,,30,2,\"a,\"\"\r\n,b\",nineboard,m1," empty "1,\"why, then\"\r\n"
    assert_true(results_upgrade(files_write("old.csv", EDITED("", "")), NULL));
    Run upgraded = run_shell("cat \"$SCRATCH/old.csv\"");
    assert_string_equal(upgraded.out, EDITED("x_program,o_program,x_cpu_ms,o_cpu_ms,", ",,,,"));
    run_free(&upgraded);
}

static void a_spreadsheet_trip_changes_nothing(void **state) {
    (void)state;
    assert_string_equal(
        rewrite_text(
            "\xef\xbb\xbfWeek 3;;;\r\n;;;\r\n"
            "Remark;CAUSE;O;X;Result;Moves;Times ms;Clock Permove;Game\r\n"
            "\"two\r\nlines\";Triple;\"b;\"\"c\"\"\";a ;X;5 9 5 8 5 7;0,5 1 2 3E1;0,05;7\r\n"
            ";;;;;\r\n"),
        "7,0,a,\"b;\"\"c\"\"\",x,triple,5 9 5 8 5 7,2,0.500 1.000 2.000 30.000,0,0.05,,"
        "nineboard,,,,,,1\n");
}

static void joined_files_may_repeat_the_header(void **state) {
    (void)state;
    assert_string_equal(rewrite_text(SHORT_HEADER
                                     "a,b,55,x,timeout\n"
                                     "o\tx\tmoves\tresult\tcause\nc\td\t11\to\ttimeout"),
                        "0,0,a,b,x,timeout,5 5,2,,0,0,,nineboard,,,,,,1\n"
                        "0,0,d,c,o,timeout,1 1,2,,0,0,,nineboard,,,,,,1\n");
}

static void small_games_are_replayed_by_their_own_rules(void **state) {
    (void)state;
    const char *games = rewrite_text("kind,x,o,moves,result,cause\n"
                                     "tictactoe,a,b,a d b e c,x,triple\n"
                                     "moxie,a,b,d3 d4 d2 c1 b3 c2 b3xd1,x,triple\n"
                                     "moxie,a,b,,draw,never_connected\n"
                                     "moxie,a,b,a1 b2 d4,x,timeout\n");
    assert_contains(games, "a d b e c,0,,0,0,,tictactoe");
    assert_contains(games, "c2 b3xd1,0,,0,0,,moxie");
    assert_contains(games, "line 5: impossible game: move 3 ('d4')");
}

static void names_stay_text_and_come_back(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"=1+1", "'=1+1"},     {"+a", "'+a"},      {"-a", "'-a"},        {"@a", "'@a"},
        {"'a", "''a"},         {"007", "'007"},    {"1e5", "'1e5"},      {"True", "'True"},
        {"a,b", "\"a,b\""},    {"a;b", "\"a;b\""}, {"\"a", "\"\"\"a\""}, {"./agent", "./agent"},
        {"a\u200e", "a\u200e"}};
    Position position;
    assert_true(position_parse(&position, registry_default(), "55", NULL));
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        char text[1024];
        ResultRow row = {.names = {CASES[i][0], "o"},
                         .outcome = OUTCOME_X_WINS,
                         .cause = CAUSE_TIMEOUT,
                         .position = &position,
                         .match = "",
                         .note = ""};
        char *line = text + strlen(results_header(text));
        FILE *out = fmemopen(line, 512, "w");
        results_write_row(out, &row);
        fclose(out);
        assert_memory_equal(line + strlen("0,0,"), CASES[i][1], strlen(CASES[i][1]));

        Error error;
        const ResultRow *read;
        ResultsReader *reader = results_open(files_write("results.csv", text), &error);
        assert_int_equal(results_next(reader, &read, &error), RESULTS_ROW);
        assert_string_equal(read->names[SIDE_X], CASES[i][0]);
        results_close(reader);
    }
}

static void a_row_cut_anywhere_is_torn(void **state) {
    (void)state;
    const char *row = "1,1,\"a,é\",b,o,timeout,5 5 1,2,0.250,30,2,\"said "
                      "\"\"no\"\"\",nineboard,m1,p1,p2,30,4,1\n";
    for (size_t kept = 1; kept < strlen(row); kept++) {
        char text[1024];
        sprintf(text + strlen(results_header(text)), "%.*s", (int)kept, row);
        bool whole = kept == strlen(row) - 1;
        const char *read = rewrite_text(text);
        assert_contains(read, whole ? row : "line 2: left out the last row");
        assert_int_equal(strncmp(read, "torn", 4) == 0, !whole);
    }
}

static void faults_name_the_line_and_the_cause(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"", "is empty"},
        {"name,mark\nann,9\n", "not a results file"},
        {"PK\3\4\24", "save it as CSV"},
        {"x,o,moves,result\n", "line 1: the header has no column 'cause'"},
        {"x,o,moves,result,cause,X\n", "two columns 'x'"},
        {SHORT_HEADER "a,b,555,x,timeout\n", "line 2: impossible game: move 2"},
        {SHORT_HEADER "\na,b,595857,o,triple\n", "line 3: impossible game: the row says o"},
        {SHORT_HEADER "a,b,595857,x,timeout\n", "but the moves give x (triple)"},
        {SHORT_HEADER "a,b,5958571,x,triple\n", "already over"},
        {SHORT_HEADER "a,b,59585,x,triple\n", "the moves do not end it"},
        {SHORT_HEADER "a,b,59585,draw,timeout\n", "a draw by timeout"},
        {SHORT_HEADER "a,b,59585,x,never_connected\n", "moves were played"},
        {SHORT_HEADER "a,b,55,won,timeout\n", "result is 'won'"},
        {SHORT_HEADER "a,b,55,x,boredom\n", "unknown cause 'boredom'"},
        {SHORT_HEADER "a,a,55,x,timeout\n", "both 'a'"},
        {SHORT_HEADER ",b,55,x,timeout\n", "x must be a name"},
        {SHORT_HEADER "\"a,b,55,x,timeout\nc\n", "line 2: a quote is never closed"},
        {"version," SHORT_HEADER "2,a,b,55,x,timeout\n", "version 2"},
        {"kind," SHORT_HEADER "chess,a,b,e4,x,timeout\n", "unknown game 'chess'"},
        {"game," SHORT_HEADER "1.000,a,b,55,x,timeout\n", "game is '1.000'"},
        {"game," SHORT_HEADER "#3,a,b,55,x,timeout\n#N/A,a,b,55,x,timeout\n",
         "line 3: game is '#N/A'"},
        {SHORT_HEADER "#1,b,555,x,timeout\n", "line 2: impossible game"},
        {"pair," SHORT_HEADER "0x1,a,b,55,x,timeout\n", "pair is '0x1'"},
        {"pair," SHORT_HEADER "-1,a,b,55,x,timeout\n", "pair is '-1'"},
        {"opening_length," SHORT_HEADER "3,a,b,55,x,timeout\n", "there are 2 moves"},
        {"times_ms," SHORT_HEADER "1,a,b,5512,x,timeout\n", "each of the 2 moves"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        const char *read = rewrite_text(CASES[i][0]);
        assert_contains(read, CASES[i][1]);
        assert_memory_equal(read, "fault", 5);
    }
}

static void comments_may_hold_anything(void **state) {
    (void)state;
    assert_string_equal(rewrite_text("# who played, x, o, result\n" SHORT_HEADER
                                     "# rerun on Tuesday, lab 2\n"
                                     "#later,\"an open quote\n"
                                     "\"# from a spreadsheet, quoted\",,,,\n"
                                     "# a,b,11,x,timeout\n"
                                     "#1,b,55,x,timeout\n"
                                     "# unended, too"),
                        "0,0,#1,b,x,timeout,5 5,2,,0,0,,nineboard,,,,,,1\n");
}

static void a_file_cut_anywhere_can_be_joined_to_another(void **state) {
    (void)state;
    const char *first =
        "1,1,a,b,o,timeout,5 5 1,2,0.250,30,2,\"said, no\",nineboard,m1,p1,p2,30,4,1\n";
    const char *second = "2,1,b,a,o,timeout,5 5,2,,30,2,,nineboard,m1,p1,p2,30,4,1\n";
    char header[RESULTS_HEADER_TEXT], text[1024], expected[1024];
    results_header(header);
    for (int kept = 0; kept < (int)strlen(first); kept++) {
        const char *mark = kept % 2 == 0 ? "" : "\xef\xbb\xbf";
        sprintf(text, "%s%.*s%s%s%s", header, kept, first, mark, header, second);
        sprintf(expected, "%s%s", first[kept] == '\n' ? first : "", second);
        assert_string_equal(rewrite_text(text), expected);
    }
    assert_string_equal(rewrite_text(SHORT_HEADER "game," SHORT_HEADER "7,a,b,55,x,timeout\n"),
                        "7,0,a,b,x,timeout,5 5,2,,0,0,,nineboard,,,,,,1\n");
}

static void times_that_the_clock_rules_out_are_left_out(void **state) {
    (void)state;
    assert_string_equal(rewrite_text("x;o;moves;result;cause;clock_initial;times_ms\n"
                                     "a;b;591;o;timeout;5;9204\n"
                                     "a;b;591;o;timeout;5;4204\n"
                                     "a;b;591;o;timeout;;9204\n"),
                        "0,0,a,b,o,timeout,5 9 1,2,,5,0,,nineboard,,,,,,1\n"
                        "0,0,a,b,o,timeout,5 9 1,2,4204.000,5,0,,nineboard,,,,,,1\n"
                        "0,0,a,b,o,timeout,5 9 1,2,9204.000,0,0,,nineboard,,,,,,1\n");
}

static void what_is_left_out_or_guessed_gets_one_warning(void **state) {
    (void)state;
    Run run = run_shell("\"$SERVT\" report '%s'",
                        files_write("results.csv", "clock_initial,times_ms," SHORT_HEADER
                                                   "5,9204,Zo\xeb,b,591,o,timeout\n"
                                                   "5,9204,Zo\xeb,b,592,o,timeout\n"
                                                   "5,1,a,b,59"
                                                   "clock_initial,times_ms," SHORT_HEADER));
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "line 2: not UTF-8, so read as Windows-1252");
    assert_contains(run.err, "line 2: the clock rules out a time of 9204 ms");
    assert_contains(run.err, "line 4: left out a row that is cut short");
    assert_null(strstr(run.err, "line 3"));
    run_free(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_released_file_is_read_and_upgraded_whole),
        cmocka_unit_test(an_upgrade_keeps_what_people_added),
        cmocka_unit_test(a_spreadsheet_trip_changes_nothing),
        cmocka_unit_test(joined_files_may_repeat_the_header),
        cmocka_unit_test(small_games_are_replayed_by_their_own_rules),
        cmocka_unit_test(names_stay_text_and_come_back),
        cmocka_unit_test(a_row_cut_anywhere_is_torn),
        cmocka_unit_test(faults_name_the_line_and_the_cause),
        cmocka_unit_test(comments_may_hold_anything),
        cmocka_unit_test(a_file_cut_anywhere_can_be_joined_to_another),
        cmocka_unit_test(times_that_the_clock_rules_out_are_left_out),
        cmocka_unit_test(what_is_left_out_or_guessed_gets_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
