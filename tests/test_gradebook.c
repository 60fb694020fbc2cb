/* What `servt mark` writes for people: the marks, the index and the students' pages. */
#include "servt/process/answer.h"
#include "support/class.h"
#include "support/files.h"
#include "support/run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

/* The teacher works in a folder whose name HTML escapes, with a servt that finds the agent there.
 * `words NAME` prints a student's page as a mail's preview shows it. */
static const char TEACHER[] =
    "mkdir -p \"../R&D's\" && cd \"../R&D's\"\n"
    "test -e servt || { cp \"$SERVT\" servt && cp ../agent.sh agent && chmod +x agent; }\n"
    "SERVT=./servt\n"
    "mark_all() { mark --against \"$AGENT --player alphabeta -d 5\"; }\n"
    "words() { sed -n '/<h1>/,/id=\"games\"/p' \"marks/feedback/$1.html\"; }\n";

/* It crashes at every second start. */
static const char FLAKY[] = ": socket\n"
                            "mkdir \"$SCRATCH/turn\" 2>/dev/null &&\n"
                            "    exec \"$AGENT\" --player alphabeta -d 2 \"$@\"\n"
                            "rmdir \"$SCRATCH/turn\"\n"
                            "echo \"cannot open $(pwd -P)/table\" >&2; exit 1\n";

/* Our agent, but for a diagnosis that the test can rely on. */
static const char AGENT[] = "#!/bin/sh\n"
                            "for name; do :; done\n"
                            "[ \"$1\" != mistakes ] || echo \"$name\" >>\"$SCRATCH/diagnosed\"\n"
                            "[ \"$1 $name\" = 'mistakes buggy' ] || exec \"$AGENT\" \"$@\"\n"
                            "cat \"$SCRATCH/diagnosis.json\"\n";

static const char DIAGNOSIS[] =
    "{\"moves\": 9, \"summary\": \"overlooks 1-4-7;=1+1\", \"verdict\": [\"It is \\u003cb>.\"],\n"
    " \"sound\": false,\n"
    " \"findings\": [{\"kind\": \"line\"}], \"examples\": [{\"game\": 3, \"file\": \"private\",\n"
    " \"position\": \"59585\", \"move\": \"1\", \"better\": \"7\", \"text\": [\"It missed "
    "7.\"]}]}\n";

static void expect(const char *part, const char *script) {
    run_expect(0, part, CLASS_SHELL ". ../teacher.sh && %s", script);
}

static int mark_a_class(void **state) {
    class_start(state);
    files_write("teacher.sh", TEACHER);
    files_write("agent.sh", AGENT);
    files_write("flaky.sh", FLAKY);
    files_write("diagnosis.json", DIAGNOSIS);
    expect("7 submissions: 6 ok, 1 not_recognised",
           "for name in 0012345 5123456 Zoë buggy; do real $name/src/agent.py; done && "
           "echo '<script>notes' | put buggy/src/notes.txt && mkdir class/empty && "
           "put flaky/agent.py <../flaky.sh && starter lazy/agent.py && mark_all");
    return 0;
}

static void the_marks_open_in_a_spreadsheet(void **state) {
    (void)state;
    expect("\xef\xbb\xbfstudent,status,language,games,wins,draws,losses,score,",
           "cat marks/marks.csv");
    expect("['0012345][5123456][Zoë][buggy][empty][flaky][lazy]", "column submission");
    expect("\n5123456,ok,python,8,", "cat marks/marks.csv");
    expect("[5123456][][][][][]", "column id");
    expect("[src/agent.py][][agent.py][agent.py]", "column program");
    expect("", "grep -Eq ',[0-9]+[.][0-9]{4},' marks/marks.csv && "
               "! grep -E ',[0-9]+[.][0-9]{1,3},' marks/marks.csv");
    expect("1-4-7; =1+1", "cat marks/marks.csv");
}

static void decimal_commas_give_the_same_figures(void **state) {
    (void)state;
    expect("", "sed -n 3p marks/marks.csv | cut -d, -f1-20 >points && grep -q '[.]' points && "
               "sed -n 3p marks/marks-decimal-comma.csv | cut -d';' -f1-20 >commas && "
               "! grep '[.]' commas && tr -d '\"' <commas | tr ',;' '.,' | cmp - points");
}

static void forfeits_and_bugs_need_attention(void **state) {
    (void)state;
    expect("[][][][bug][not_recognised][forfeits][starter]", "column attention");
    expect("4 need attention", "cat marks/index.html");
    expect(">forfeited 4 of 8<", "grep flaky marks/index.html | grep -v 'badge good'");
    expect("overlooks 1-4-7", "grep buggy marks/index.html | grep -v 'badge good'");
    expect("badge good", "grep 5123456 marks/index.html");
}

static void a_later_run_keeps_the_diagnoses_without_making_them_again(void **state) {
    (void)state;
    expect("",
           "cp marks/marks.csv first && rm ../diagnosed && mark_all && cmp marks/marks.csv first "
           "&& test ! -e ../diagnosed");
}

static void the_index_leads_to_the_source_as_text(void **state) {
    (void)state;
    expect("&#60;script&#62;notes",
           "page=marks/$(grep buggy marks/index.html | sed 's/.*href=\"\\(work[^\"]*\\)\".*/\\1/') "
           "&& grep -q 'player alphabeta -d 2' \"$page\" && cat \"$page\"");
}

static void a_page_reads_without_scripts(void **state) {
    (void)state;
    expect("<h1>buggy</h1>", "words buggy");
    expect("<p>It is &#60;b&#62;.</p>", "words buggy");
    expect("game=3&amp;move=5\">Game 3, move 5</a><p>It missed 7. </p>"
           "<code>nineboard-servt ask &#39;python3 agent.py&#39; 59585</code>"
           "<code>nineboard-agent analyse 59585</code>",
           "words buggy");
    expect("active played\">X<", "words buggy");
    expect("make install", "words buggy");
    expect("What to hand in", "words empty");
    expect("at once and at random", "! words lazy | grep Diagnosis && words lazy");
}

static void only_lost_games_are_reviewed_and_each_has_a_verdict(void **state) {
    (void)state;
    expect("", "lost=$(column losses | cut -d']' -f2 | tr -d '[') && "
               "test $lost -gt 0 && words 5123456 | grep -q \"lost $lost game\" && "
               "test $(grep -c '\"review\":' marks/feedback/5123456.html) = $lost && "
               "test $(words 5123456 | grep -c ' against .*[.] [A-Z].*</li>') = $lost");
}

static void no_path_of_the_teachers_reaches_a_student(void **state) {
    (void)state;
    expect("cannot open ./table", "words flaky");
    expect(",agent --player alphabeta -d 5,", "cat marks/feedback/flaky.csv");
    expect("", "! grep -F -e \"$SCRATCH\" -e \"$AGENT\" -e 'R&' -e '\"private' marks/feedback/*");
}

static void a_download_gives_its_ids_and_who_is_late(void **state) {
    (void)state;
    expect("[20931][20932]\n[no][yes]\n",
           "cd ../case && SERVT=\"../R&D's/servt\" && real leeann_20931_7710001_agent.py && "
           "real wubo_LATE_20932_7710002_agent.py && mark >/dev/null && column id && column late");
    expect(">late</span><small>20932<", "grep wubo ../case/marks/index.html");
}

static void an_answer_is_read_by_its_members(void **state) {
    (void)state;
    static const char JSON[] = "{\"a\": {\"n\": 1, \"s\": \"},\\\"n\\\": 2\"}, \"list\": [\n"
                               "  [1, 2], \"\\\\\\u003c\\u001b\",null], \"none\": [], \"n\":-3}";
    char text[ANSWER_TEXT];
    assert_int_equal(answer_integer(answer_member(JSON, "n")), -3);
    assert_string_equal(answer_text(answer_member(answer_member(JSON, "a"), "s"), text),
                        "},\"n\": 2");
    assert_null(answer_member(JSON, "s"));
    assert_null(answer_first(answer_member(JSON, "none")));
    const char *second = answer_next(answer_first(answer_member(JSON, "list")));
    assert_string_equal(answer_text(second, text), "\\<\\u001b");
    assert_string_equal(answer_text(answer_next(second), text), "");
    assert_null(answer_next(answer_next(second)));
    assert_null(answer_member("{\"cut\": [\"sho", "n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_marks_open_in_a_spreadsheet),
        cmocka_unit_test(decimal_commas_give_the_same_figures),
        cmocka_unit_test(forfeits_and_bugs_need_attention),
        cmocka_unit_test(a_later_run_keeps_the_diagnoses_without_making_them_again),
        cmocka_unit_test(the_index_leads_to_the_source_as_text),
        cmocka_unit_test(a_page_reads_without_scripts),
        cmocka_unit_test(only_lost_games_are_reviewed_and_each_has_a_verdict),
        cmocka_unit_test(no_path_of_the_teachers_reaches_a_student),
        cmocka_unit_test(a_download_gives_its_ids_and_who_is_late),
        cmocka_unit_test(an_answer_is_read_by_its_members),
    };
    return cmocka_run_group_tests(tests, mark_a_class, NULL);
}
