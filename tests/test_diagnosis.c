/* Planted bugs are named from 162 games, and sound agents are not accused.
 *
 * By default each agent meets one opponent. DIAGNOSIS_ROUNDS=N plays N rounds, with new seeds and
 * with the opponents taken in turn. */
#include "agent/diagnosis/diagnosis.h"
#include "support/games.h"
#include "support/student.h"

#include <stdlib.h>
#include <string.h>

enum { GAMES = 162, SOUND_TRIES = 20 };

/* The sanitizers are several times slower, so they get a sample. */
#ifdef CHECK_POSITIONS
enum { STRIDE = 7 };
#else
enum { STRIDE = 1 };
#endif

static const Student OPPONENTS[] = {
    {.depth = 0}, {.depth = 4}, {.depth = 2, .style = STYLE_SHUFFLED}};
enum { OPPONENT_COUNT = sizeof OPPONENTS / sizeof *OPPONENTS };

static int count_rounds(void) {
    const char *rounds = getenv("DIAGNOSIS_ROUNDS");
    return rounds != NULL ? (int)strtol(rounds, NULL, 10) : 1;
}

static void grade_game(const ResultRow *row, void *gradebook) {
    Side side = strcmp(row->names[SIDE_X], "student") == 0 ? SIDE_X : SIDE_O;
    assert_true(gradebook_add(gradebook, row, side, "", row->game, NULL));
}

/* Its examples and gradebook are gone by the time it returns. */
static Diagnosis examine(Student student, int opponent, uint64_t seed, int intended_depth) {
    Gradebook gradebook;
    assert_true(gradebook_open(&gradebook, NULL));
    student_play_match(&student, &OPPONENTS[opponent % OPPONENT_COUNT], GAMES, seed, grade_game,
                       &gradebook);
    Diagnosis diagnosis;
    assert_true(diagnose(&diagnosis, &gradebook, intended_depth, NULL));
    gradebook_close(&gradebook);
    return diagnosis;
}

typedef struct {
    Bug bug;
    int detail;
    const char *named; /* in a verdict other than "sound" */
    unsigned lines, cells;
} Planted;

static const Planted PLANTED[] = {
    {BUG_NO_NEGATION, 0, "sign error in the search", 0, 0},
    {BUG_WIN_SIGN, 0, "sign error", 0, 0},
    {BUG_EVALUATION_SIGN, 0, "It prefers moves that make and block fewer lines", 0, 0},
    {BUG_EVALUATION_FOR_X, 0, "As O it prefers", 0, 0},
    {BUG_LINE, 1, "line 4-5-6", 1 << 1, 0},
    {BUG_OWN_LINE, 6, "its own line 1-5-9", 1 << 6, 0},
    {BUG_OPPONENT_LINE, 7, "the opponent's line 3-5-7", 1 << 7, 0},
    {BUG_MISTYPED_LINE, 0224, "take 3-5-8 for a line", 1 << 7, 0},
    {BUG_DIAGONALS, 0, "1-5-9", 3 << 6, 0},
    {BUG_CELL, 8, "avoids cell 9", 0, 1 << 8},
    {BUG_ROOT_CELL, 0, "avoids cell 1", 0, 1 << 0},
    {BUG_REPLY_CELL, 8, "the opponent's moves to cell 9", 0, 1 << 8},
    {BUG_BOARD, 8, "wins in board 9", 0, 0},
    {BUG_COLOUR, 0, "errs as O", 0, 0},
    {BUG_PRUNING, 0, "pruning", 0, 0},
    {BUG_RANDOM_MOVES, 20, "now and then", 0, 0},
    {BUG_PANIC, 0, "time pressure", 0, 0},
};

static bool names_fault(const Diagnosis *diagnosis, const char *words) {
    for (int i = 0; i < diagnosis->remark_count; i++) {
        if (diagnosis->health != HEALTH_SOUND &&
            strstr(diagnosis->remarks[i].text, words) != NULL) {
            return true;
        }
    }
    return false;
}

static void planted_bugs_are_named(void **unused) {
    (void)unused;
    int missed = 0;
    for (int round = 0; round < count_rounds(); round++) {
        for (int i = 0; i < (int)(sizeof PLANTED / sizeof *PLANTED); i += STRIDE) {
            const Planted *planted = &PLANTED[i];
            Student student = {3 + round % 2, STYLE_LINES, planted->bug, planted->detail};
            Diagnosis diagnosis = examine(student, i + round, round, 0);
            if (!names_fault(&diagnosis, planted->named) ||
                diagnosis.blind[SPOT_LINE] != planted->lines ||
                diagnosis.blind[SPOT_CELL] != planted->cells) {
                print_error("round %d: '%s' came out as '%s'\n", round, planted->named,
                            diagnosis.summary);
                missed++;
            }
        }
    }
    assert_int_equal(missed, 0);
}

/* A random opponent loses before it sets any problem four moves deep. */
static void a_depth_that_is_off_by_one_is_named(void **unused) {
    (void)unused;
    Diagnosis diagnosis = examine((Student){.depth = 4, .bug = BUG_SHALLOW}, 1, 0, 4);
    assert_true(names_fault(&diagnosis, "off by one"));
    assert_int_equal(diagnosis.clean_depth, 3);
}

static void sound_agents_are_not_accused(void **unused) {
    (void)unused;
    int accused = 0;
    for (int try = 0; try < SOUND_TRIES * count_rounds(); try += STRIDE) {
        Student student = {.depth = 2 + try / STYLE_COUNT % 4, .style = try % STYLE_COUNT};
        int intended_depth = try % 5 < 2 ? student.depth : 0;
        Diagnosis diagnosis = examine(student, try + try / STYLE_COUNT, try, intended_depth);
        if (diagnosis.health != HEALTH_SOUND || diagnosis.clean_depth < student.depth) {
            print_error("try %d: %s\n", try, diagnosis.summary);
            accused++;
        }
    }
    assert_int_equal(accused, 0);
}

static void one_move_of_search_is_a_fault_only_if_more_was_meant(void **unused) {
    (void)unused;
    Student student = {.depth = 1, .style = STYLE_CENTRE};
    Diagnosis diagnosis = examine(student, 1, 0, 0);
    assert_int_equal(diagnosis.health, HEALTH_UNKNOWN);
    assert_string_equal(diagnosis.summary, "sees only 1 move ahead");
    diagnosis = examine(student, 1, 0, 4);
    assert_int_equal(diagnosis.health, HEALTH_FAULTY);
    assert_string_equal(diagnosis.summary, "does not see the opponent's reply");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planted_bugs_are_named),
        cmocka_unit_test(a_depth_that_is_off_by_one_is_named),
        cmocka_unit_test(sound_agents_are_not_accused),
        cmocka_unit_test(one_move_of_search_is_a_fault_only_if_more_was_meant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
