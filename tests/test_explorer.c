/* The engine's side of the page, built natively so that the sanitizers see it. */
#include "agent/explorer/explorer.h"
#include "support/games.h"
#include "support/run.h"

#include <stdlib.h>
#include <string.h>

static Explorer explorer;
static char *printed;
static size_t printed_size;

static int open_explorer(void **state) {
    (void)state;
    explorer = (Explorer){.out = open_memstream(&printed, &printed_size)};
    return explorer.out == NULL;
}

static int close_explorer(void **state) {
    (void)state;
    explorer_free(&explorer);
    fclose(explorer.out);
    free(printed);
    return 0;
}

/* What was printed since the last call. */
static const char *answer(void) {
    printed[printed_size] = '\0';
    rewind(explorer.out);
    return printed;
}

static void test_openings_come_with_their_class_and_proof(void **state) {
    (void)state;
    explorer_introduce(&explorer);
    const char *text = answer();
    assert_contains(text, "{\"classSquare\":40,\"proven\":true}");
    assert_contains(strrchr(text, '{'), "\"classSquare\":0,");
}

static void test_a_position_is_described_or_refused(void **state) {
    (void)state;
    explorer_describe(&explorer, "5 9, 5 8 5 7");
    assert_contains(answer(), "\"595857\",\"side\":\"o\",\"result\":\"x\",\"activeBoard\":-1");
    explorer_describe(&explorer, "555");
    assert_contains(answer(), "cell 5 of board 5 is taken");
    explorer_analyse(&explorer, "595857", 0);
    assert_string_equal(answer(), "{\"error\":\"the game is over\"}");
    explorer_review(&explorer, "5", 0);
    assert_string_equal(answer(), "{\"error\":\"the game has not begun\"}");
    explorer_choose(&explorer, "55", LEVEL_COUNT);
    assert_contains(answer(), "there is no level");
}

static void test_every_level_takes_a_win(void **state) {
    (void)state;
    for (int level = 0; level < LEVEL_COUNT; level++) {
        explorer_choose(&explorer, "59585", level);
        assert_string_equal(answer(), "{\"move\":\"7\"}");
    }
}

/* However short the slices, each builds on the last. */
static void test_slices_add_up_to_the_solvers_values(void **state) {
    (void)state;
    do {
        explorer_analyse(&explorer, "11557587612347393362945978", 0.002);
    } while (strstr(answer(), "\"settled\":true") == NULL);
    const MoveValues *sliced = &explorer.values;
    static MoveValues whole;
    move_values_start(&whole, explorer.analyst, sliced->game, &sliced->state);
    move_values_solve(&whole, &(Budget){.deadline = 1e300});
    for (int i = 0; i < whole.count; i++) {
        assert_int_equal(sliced->verdicts[i].proven, whole.verdicts[i].proven);
    }
    /* Which win comes first depends on the lines that the slices happened to find. */
    assert_contains(printed, "{\"move\":\"2\",\"value\":\"win\"");
    assert_contains(printed, "{\"move\":\"8\",\"value\":\"win\"");
    assert_null(strstr(strstr(printed, "\"loss\""), "\"win\""));
    explorer_analyse(&explorer, GAMES_UNSOLVED, 0);
    assert_contains(answer(), "\"settled\":false");
}

/* The review's members, which end the answer. */
static char *members_from_result(const char *json) {
    char *members = strdup(strstr(json, "\"result\""));
    char *end = members;
    for (const char *each = members; *each != '\0'; each++) {
        *end = *each;
        end += *each != ' ' && *each != '\n';
    }
    *end = '\0';
    return members;
}

/* The tables hold other work before, as they do in the page. */
static void test_a_review_in_slices_is_the_terminals(void **state) {
    (void)state;
    explorer_analyse(&explorer, "216553876274468", 0.05);
    answer();
    explorer_review(&explorer, GAMES_SLOWLY_LOST, 0.02);
    assert_contains(answer(), "\"done\":true");
    int slices = 0;
    do {
        explorer_review(&explorer, GAMES_SLOWLY_LOST, 0.3);
        slices++;
    } while (strstr(answer(), "\"done\":true") == NULL);
    assert_true(slices > 1);
    Run run = run_shell("\"$AGENT\" review --json --time 0.3 --threads 3 " GAMES_SLOWLY_LOST);
    char *page = members_from_result(printed), *terminal = members_from_result(run.out);
    assert_string_equal(page, terminal);
    free(page);
    free(terminal);
    run_free(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_openings_come_with_their_class_and_proof),
        cmocka_unit_test(test_a_position_is_described_or_refused),
        cmocka_unit_test(test_every_level_takes_a_win),
        cmocka_unit_test(test_slices_add_up_to_the_solvers_values),
        cmocka_unit_test(test_a_review_in_slices_is_the_terminals),
    };
    return cmocka_run_group_tests_name("explorer", tests, open_explorer, close_explorer);
}
