/* What is settled before a match starts: entrants, openings and the schedule. */
#include "common/game/registry.h"
#include "servt/match/match.h"
#include "support/files.h"
#include "support/run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static Entrants entrants;
static Error error;

static int forget_entrants(void **state) {
    (void)state;
    entrants_free(&entrants);
    return 0;
}

static void assert_entrant(int index, const char *name, const char *command) {
    assert_string_equal(entrants.list[index].name, name);
    assert_string_equal(entrants.list[index].command, command);
}

static void the_name_precedes_the_first_equals_sign_of_the_first_word(void **state) {
    (void)state;
    const char *const texts[] = {"mine=env A=1 ./a", "./a --depth=3", "random", "random", "\033=a"};
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) {
        assert_true(entrants_add(&entrants, texts[i], &error));
    }
    assert_entrant(0, "mine", "env A=1 ./a");
    assert_entrant(1, "./a --depth=3", "./a --depth=3");
    assert_entrant(3, "random #2", "random");
    assert_entrant(4, "\\x1b", "a");
    assert_false(entrants_add(&entrants, "mine=./b", &error));
    assert_contains(error.text, "two entrants are named 'mine'");
    assert_false(entrants_add(&entrants, "=./b", &error));
    assert_false(entrants_add(&entrants, "idle=", &error));
    assert_contains(error.text, "no command");
}

static void a_class_list_gives_each_entrant_a_folder(void **state) {
    (void)state;
    const char *path =
        files_write("class.txt", "# Week 3\r\n[work/Zoë K/] ./agent \r\n\r\n"
                                 "[/srv/b] bob=\"python3 a.py\" # late\r\n'a b' 'c'\r\n");
    assert_true(entrants_read(&entrants, path, &error));
    assert_int_equal(entrants.count, 3);
    assert_entrant(0, "Zoë K", "./agent");
    assert_string_equal(entrants.list[0].folder + strlen(run_scratch()), "/work/Zoë K/");
    assert_entrant(1, "bob", "python3 a.py");
    assert_string_equal(entrants.list[1].folder, "/srv/b");
    assert_entrant(2, "'a b' 'c'", "'a b' 'c'");
    assert_null(entrants.list[2].folder);

    assert_false(entrants_read(&entrants, files_write("class.txt", "a\n[b c\n"), &error));
    assert_contains(error.text, "line 2: the folder lacks");
    assert_false(entrants_read(&entrants, files_write("class.txt", "# none\n"), &error));
    assert_contains(error.text, "lists no entrants");
}

static void a_written_class_list_is_read_back(void **state) {
    (void)state;
    static const char *const NAMES[] = {"ann", "Zoë K", "=cmd", "a=b c", "#1"};
    const char *path = files_write("class.txt", "");
    FILE *file = fopen(path, "w");
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        entrant_write(file, "work/a b", i % 2, NAMES[i], "'/my box' ./agent");
    }
    fclose(file);
    assert_true(entrants_read(&entrants, path, &error));
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        assert_entrant((int)i, NAMES[i], "'/my box' ./agent");
        assert_string_equal(entrants.list[i].folder_as_written, "work/a b");
        assert_int_equal(entrants.list[i].scratch != NULL, i % 2);
    }
}

static void entrants_have_a_limit(void **state) {
    (void)state;
    for (int i = 0; i <= ENTRANTS_MAX; i++) {
        char text[32];
        snprintf(text, sizeof text, "p%d=random", i);
        assert_int_equal(entrants_add(&entrants, text, &error), i < ENTRANTS_MAX);
    }
    assert_contains(error.text, "at most 1000");
}

/* The openings with a bar after each, or the error. */
static const char *list_openings(const char *game, const char *source) {
    static char list[1024];
    static char text[POSITION_TEXT];
    char *end = stpcpy(list, "");
    Openings openings;
    bool loaded = openings_load(&openings, registry_find(game, NULL), source, &error);
    for (int i = 0; i < openings.count; i++) {
        Position position;
        openings_get(&openings, i, &position);
        position_text(&position, "", text);
        end = stpcpy(stpcpy(end, text), "|");
    }
    openings_free(&openings);
    return loaded ? list : error.text;
}

static const char *list_file(const char *text) {
    return list_openings("nineboard", files_write("openings.txt", text));
}

static void openings_come_from_the_rules_or_a_file(void **state) {
    (void)state;
    assert_string_equal(list_openings("nineboard", "classes"),
                        "11|12|13|15|16|19|21|22|24|25|27|28|51|52|55|");
    assert_int_equal(strlen(list_openings("nineboard", "all")), 81 * strlen("11|"));
    assert_string_equal(list_openings("moxie", "classes"), "|");
    assert_string_equal(list_file("# book\n55\n5 9 5 8 # sharp\n;;\n\"1\";\"2\"\n"), "55|5958|12|");
    assert_contains(list_file("55\n555\n"), "line 2: move 2");
    assert_contains(list_file("595857\n"), "line 1: the game is over");
    assert_contains(list_file("5\n"), "2 to 200 digits");
    assert_contains(list_file("\n"), "lists no openings");
    assert_contains(list_openings("nineboard", "clases"), "'classes', 'all' or a file");
}

static bool may_be_numbered(const char *text) {
    Openings openings;
    assert_true(openings_load(&openings, registry_default(), files_write("o.txt", text), &error));
    bool numbered = openings.may_be_numbered;
    openings_free(&openings);
    return numbered;
}

static void a_numbered_list_of_openings_is_noticed(void **state) {
    (void)state;
    assert_true(may_be_numbered("1,55\n2,28\n"));
    assert_true(may_be_numbered("# n, opening\n1\t5 5\n\n2\t2 8 1\n"));
    assert_true(may_be_numbered("\"7\";\"55\"\n\"3\";\"28\"\n"));
    assert_false(may_be_numbered("1 5\n2 8\n"));
    assert_false(may_be_numbered("1 5 5\n5 2 8\n"));
    assert_false(may_be_numbered("28 1 4\n55 1 2\n"));
    assert_contains(list_file("1. 55\n"), "if this is a numbered list");
    assert_contains(list_file("0,55\n"), "if this is a numbered list");
}

enum { MOST_ENTRANTS = 7, OPENINGS = 3, ROUNDS = 2 };
typedef int GameCounts[MOST_ENTRANTS][MOST_ENTRANTS][OPENINGS];

static void count_shard(ScheduleShape shape, GameCounts counts) {
    Schedule schedule;
    assert_true(schedule_start(&schedule, shape, &error));
    for (Fixture game, partner; schedule_next(&schedule, &game);) {
        assert_true(schedule_next(&schedule, &partner));
        assert_int_equal(game.pair, partner.pair);
        counts[game.entrants[SIDE_X]][game.entrants[SIDE_O]][game.opening]++;
        counts[partner.entrants[SIDE_X]][partner.entrants[SIDE_O]][partner.opening]++;
        assert_true(schedule_mark_done(&schedule, game.game));
        assert_true(schedule_mark_done(&schedule, partner.game));
        assert_false(schedule_mark_done(&schedule, game.game));
    }
    assert_int_equal(schedule.shard_done, schedule.shard_games);
    assert_true(labs(schedule.shard_games - schedule.games / shape.shards) <= 2);
    schedule_free(&schedule);
}

static void check_shards_add_up(ScheduleShape shape) {
    GameCounts counts = {0};
    for (shape.shard = 1; shape.shard <= shape.shards; shape.shard++) {
        count_shard(shape, counts);
    }
    for (int x = 0; x < shape.entrants; x++) {
        for (int o = 0; o < shape.entrants; o++) {
            bool meet = x != o && (!shape.gauntlet || x == 0 || o == 0);
            for (int opening = 0; opening < OPENINGS; opening++) {
                assert_int_equal(counts[x][o][opening], meet ? ROUNDS : 0);
            }
        }
    }
}

static void shards_together_play_every_game_once(void **state) {
    (void)state;
    ScheduleShape shape = {.openings = OPENINGS, .rounds = ROUNDS};
    for (shape.entrants = 2; shape.entrants <= MOST_ENTRANTS; shape.entrants++) {
        for (shape.shards = 1; shape.shards <= 10; shape.shards++) {
            shape.gauntlet = false;
            check_shards_add_up(shape);
            shape.gauntlet = true;
            check_shards_add_up(shape);
        }
    }
}

static void a_schedule_has_a_limit(void **state) {
    (void)state;
    Schedule schedule;
    ScheduleShape shape = {.entrants = 1000, .openings = 81, .rounds = 13, .shard = 1, .shards = 1};
    assert_false(schedule_start(&schedule, shape, &error));
    assert_contains(error.text, "1051947000 games");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_name_precedes_the_first_equals_sign_of_the_first_word,
                                  forget_entrants),
        cmocka_unit_test_teardown(a_class_list_gives_each_entrant_a_folder, forget_entrants),
        cmocka_unit_test_teardown(a_written_class_list_is_read_back, forget_entrants),
        cmocka_unit_test_teardown(entrants_have_a_limit, forget_entrants),
        cmocka_unit_test(openings_come_from_the_rules_or_a_file),
        cmocka_unit_test(a_numbered_list_of_openings_is_noticed),
        cmocka_unit_test(shards_together_play_every_game_once),
        cmocka_unit_test(a_schedule_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
