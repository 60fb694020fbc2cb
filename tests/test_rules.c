/* The rules and symmetries of the three games, against known figures. */
#include "common/game/grid.h"
#include "common/game/registry.h"
#include "support/games.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_QUICK_PERFT = 10000000 };

static void check_perft(const Game *game, const char *text, const uint64_t *counts, int depths) {
    Position position = games_parse(game, text);
    for (int depth = 1; depth <= depths && counts[depth - 1] <= LARGEST_QUICK_PERFT; depth++) {
        assert_int_equal(perft_count(game, &position.state, depth), counts[depth - 1]);
    }
}

static void nineboard_perft(void **unused) {
    (void)unused;
    FILE *file = fopen("tests/data/perft.txt", "r");
    assert_non_null(file);
    int positions = 0;
    for (char line[512]; fgets(line, sizeof line, file) != NULL;) {
        if (line[0] != '#') {
            char *rest = strchr(line, ' ');
            *rest++ = '\0';
            uint64_t counts[10];
            for (int i = 0; i < 10; i++) {
                counts[i] = strtoull(rest, &rest, 10);
            }
            check_perft(&NINEBOARD, line, counts, 10);
            positions++;
        }
    }
    fclose(file);
    assert_int_equal(positions, 5);
}

static void small_games_perft(void **unused) {
    (void)unused;
    const uint64_t tictactoe[] = {9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872};
    const uint64_t moxie[] = {16, 240, 3708, 48900, 673488, 8001744};
    check_perft(&TICTACTOE, "start", tictactoe, 9);
    check_perft(&MOXIE, "start", moxie, 6);
}

typedef struct {
    int games[OUTCOME_DRAW + 1];
    bool seen[1 << 2 * GRID_CELLS];
    int positions;
    uint64_t hashes[6000];
    int classes;
} Census;

static void count_class(Census *census, uint64_t hash) {
    for (int i = 0; i < census->classes; i++) {
        if (census->hashes[i] == hash) {
            return;
        }
    }
    census->hashes[census->classes++] = hash;
}

static void take_census(Census *census, const GameState *state) {
    bool *seen = &census->seen[state->marks[SIDE_X][0] << GRID_CELLS | state->marks[SIDE_O][0]];
    if (!*seen) {
        *seen = true;
        census->positions++;
        count_class(census, TICTACTOE.canonical_hash(state));
    }
    census->games[state->outcome]++;
    Move moves[GAME_MAX_MOVES];
    for (int i = TICTACTOE.legal_moves(state, moves) - 1; i >= 0; i--) {
        GameState child = *state;
        TICTACTOE.play(&child, moves[i]);
        take_census(census, &child);
    }
}

static void tictactoe_has_the_known_games_and_positions(void **unused) {
    (void)unused;
    static Census census;
    Position start = games_parse(&TICTACTOE, "start");
    take_census(&census, &start.state);
    assert_int_equal(census.games[OUTCOME_X_WINS], 131184);
    assert_int_equal(census.games[OUTCOME_O_WINS], 77904);
    assert_int_equal(census.games[OUTCOME_DRAW], 46080);
    assert_int_equal(census.positions, 5478);
    assert_int_equal(census.classes, 765);
}

static Outcome outcome_of(const Game *game, const char *text) {
    return games_parse(game, text).state.outcome;
}

static void moxie_lines_win(void **unused) {
    (void)unused;
    assert_int_equal(outcome_of(&MOXIE, "d1 b4 b1 d3 a1 b4-c3 c1"), OUTCOME_X_WINS);
    assert_int_equal(outcome_of(&MOXIE, "b4 d2 a2 c1 a1 d2-d1 b4-a3"), OUTCOME_X_WINS);
    assert_int_equal(outcome_of(&MOXIE, "d3 d4 d2 c1 b3 c2 b3xd1"), OUTCOME_X_WINS);
    assert_int_equal(outcome_of(&MOXIE, "c1 a4 d1 d4 a2"), OUTCOME_NONE); /* round the edge */
}

static void moxie_chain_is_one_turn(void **unused) {
    (void)unused;
    Position position = games_parse(&MOXIE, "a1 d2 a4 b1 a1xc1");
    assert_int_equal(position.state.side, SIDE_O);
    position = games_parse(&MOXIE, "a1 c2 a4 b1 a1xc1");
    assert_int_equal(position.state.side, SIDE_X);
    assert_int_equal(position.state.turns, 4);
    assert_int_equal(perft_count(&MOXIE, &position.state, 1), 1);
}

static void moxie_is_lost_with_two_pieces(void **unused) {
    (void)unused;
    for (int in_hand = 2; in_hand <= 3; in_hand++) {
        GameState state = games_parse(&MOXIE, "a1 b1").state;
        state.in_hand[SIDE_O] = (uint8_t)in_hand;
        Move move = NO_MOVE;
        assert_true(MOXIE.parse_move(&state, "a1xc1", &move, NULL));
        MOXIE.play(&state, move);
        assert_int_equal(state.outcome, in_hand == 2 ? OUTCOME_X_WINS : OUTCOME_NONE);
    }
}

static void moxie_is_drawn_at_the_turn_limit(void **unused) {
    (void)unused;
    Position position = games_parse(&MOXIE, "a1 d4 a1-b1 d4-c4 b1-a1 c4-d4");
    uint64_t early = MOXIE.canonical_hash(&position.state);
    while (position.state.outcome == OUTCOME_NONE) {
        bool same = MOXIE.canonical_hash(&position.state) == early;
        assert_true(position.length == 10 ? same : position.length < 2400 || !same);
        position_play(&position, position.moves[position.length - 4]);
    }
    assert_int_equal(position.state.outcome, OUTCOME_DRAW);
    assert_int_equal(position.length, 2500);
}

static void moxie_passes_without_a_move(void **unused) {
    (void)unused;
    GameState state = {.marks = {{0x3c3c}, {0xc3c3}}, .focus = -1, .last_square = -1};
    Move move = NO_MOVE;
    assert_true(MOXIE.parse_move(&state, "pass", &move, NULL));
    MOXIE.play(&state, move);
    assert_int_equal(state.side, SIDE_O);
    assert_int_equal(state.marks[SIDE_X][0], 0x3c3c);
}

/* Worked out from coordinates, apart from the tables and bit tricks of the rules. */
static int image_of_square(int square, int width, int symmetry) {
    int column = symmetry & 1 ? width - 1 - square % width : square % width;
    int row = symmetry & 2 ? width - 1 - square / width : square / width;
    return symmetry & 4 ? width * column + row : width * row + column;
}

static Move image_of_move(const Game *game, Move move, int symmetry) {
    if (game->cell_moves > 0) {
        return (Move)image_of_square(move, 3, symmetry);
    }
    return (Move)(16 * image_of_square(move / 16, 4, symmetry) +
                  image_of_square(move % 16, 4, symmetry));
}

static void check_mirrored_game(const Game *game, int symmetry, Random *random) {
    Position original = games_parse(game, "start");
    Position image = original;
    while (original.state.outcome == OUTCOME_NONE) {
        Move move = games_random_move(&original, random);
        position_play(&original, move);
        position_play(&image, image_of_move(game, move, symmetry));
        assert_int_equal(image.state.outcome, original.state.outcome);
        assert_int_equal(game->evaluate(&image.state), game->evaluate(&original.state));
        assert_int_equal(game->canonical_hash(&image.state), game->canonical_hash(&original.state));
    }
}

static void mirrored_games_go_alike(void **unused) {
    (void)unused;
    Random random = {1};
    for (int i = 0; i < 1200; i++) {
        check_mirrored_game(GAMES_ALL[i % GAMES_COUNT], i % GRID_SYMMETRIES, &random);
    }
}

static void nineboard_has_fifteen_classes_of_opening(void **unused) {
    (void)unused;
    static Census census;
    for (int i = 0; i < 81; i++) {
        const char text[] = {(char)('1' + i / 9), (char)('1' + i % 9), '\0'};
        Position position = games_parse(&NINEBOARD, text);
        count_class(&census, NINEBOARD.canonical_hash(&position.state));
    }
    assert_int_equal(census.classes, 15);
}

static unsigned winning_line(const char *game, const char *moves) {
    Position position;
    assert_true(position_parse(&position, registry_find(game, NULL), moves, NULL));
    return game_winning_line(position.game, &position.state);
}

static void the_winning_line_is_found(void **state) {
    (void)state;
    assert_int_equal(winning_line("nineboard", "595857"), 0700);
    assert_int_equal(winning_line("nineboard", "59585"), 0);
    assert_int_equal(winning_line("tictactoe", "b e c f d h g i a"), 0117);
    assert_int_equal(winning_line("moxie", "d3 d4 d2 c1 b3 c2 b3xd1"), 0x0888);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nineboard_perft),
        cmocka_unit_test(small_games_perft),
        cmocka_unit_test(tictactoe_has_the_known_games_and_positions),
        cmocka_unit_test(moxie_lines_win),
        cmocka_unit_test(moxie_chain_is_one_turn),
        cmocka_unit_test(moxie_is_lost_with_two_pieces),
        cmocka_unit_test(moxie_is_drawn_at_the_turn_limit),
        cmocka_unit_test(moxie_passes_without_a_move),
        cmocka_unit_test(mirrored_games_go_alike),
        cmocka_unit_test(nineboard_has_fifteen_classes_of_opening),
        cmocka_unit_test(the_winning_line_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
