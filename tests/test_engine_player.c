/* The engine as a player: wins, draws, the book, and short resources. */
#include "agent/book/built_in_book.h"
#include "agent/forcing/forcing.h"
#include "agent/players/opponent_model.h"
#include "agent/search/engine.h"
#include "common/base/system.h"
#include "common/game/grid.h"
#include "support/boards.h"
#include "support/run.h"
#include "support/values.h"

#include <math.h>
#include <string.h>

static Player *create_player(EvalKind eval, uint64_t nodes) {
    PlayerSettings settings = {.game = &NINEBOARD, .nodes = nodes, .engine = {1, 8, eval}};
    return games_create_player(PLAYER_ENGINE, settings);
}

static void test_it_keeps_and_converts_every_known_win(void **state) {
    (void)state;
    Player *defender = create_player(EVAL_LEARNED, 2000);
    int count = 0;
    const KnownPosition *list = values_by_move(&count);
    for (EvalKind eval = EVAL_LEARNED; eval <= EVAL_LINES; eval++) {
        Player *player = create_player(eval, 10000000);
        for (const KnownPosition *known = list; known < list + count; known++) {
            Position position = games_parse(&NINEBOARD, known->digits);
            bool is_x = position.state.side == SIDE_X;
            player->new_game(player);
            defender->new_game(defender);
            assert_int_equal(known->moves[games_ask(player, &position)], known->value);
            if (known->value == VALUE_WIN) {
                assert_int_equal(
                    games_play_out(&position, is_x ? player : defender, is_x ? defender : player),
                    outcome_win_for(known->state.side));
            }
        }
        player->destroy(player);
    }
    defender->destroy(defender);
}

static void test_it_plays_legal_moves_after_missed_wins_with_one_node(void **state) {
    (void)state;
    Random random = {1};
    Player *player = create_player(EVAL_LEARNED, 1);
    for (int trial = 0; trial < 500; trial++) {
        Position position = games_random_position(&NINEBOARD, 2 + trial % 50, &random);
        const GameState before = position.state;
        player->new_game(player);
        position_play(&position, games_ask(player, &position));
        bool had_win = grid_winning_cells(before.marks[before.side][before.focus],
                                          before.marks[!before.side][before.focus]);
        assert_int_equal(position.state.outcome == outcome_win_for(before.side), had_win);
    }
    player->destroy(player);
}

static Board after_search(Engine *engine, const Board *board, const EngineLimits *limits) {
    return board_after(board, engine_search(engine, board, limits).line[0]);
}

static int score_after_a_line_counters_reply(Engine *engine, Engine *line_counter,
                                             const Board *board, const EngineLimits *limits) {
    const EngineLimits SHALLOW = {.budget.deadline = INFINITY, .depth = 3};
    const EngineLimits JUDGING = {.budget.deadline = INFINITY, .nodes = 2000};
    Board moved = after_search(engine, board, limits);
    Board replied = after_search(line_counter, &moved, &SHALLOW);
    return score_clamp(engine_search(engine, &replied, &JUDGING).score, -1000, 1000);
}

static void test_lures_gain_on_a_line_counter(void **state) {
    (void)state;
    enum { TRIALS = 400 };
    Engine *engine = engine_create(&(EngineSettings){1, 1, EVAL_LEARNED}, NULL);
    Engine *line_counter = engine_create(&(EngineSettings){1, 1, EVAL_LINES}, NULL);
    Random random = {5};
    int gain = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Board board = boards_random(3 + trial % 6, &random);
        EngineLimits limits = {.budget.deadline = INFINITY, .nodes = 2000};
        gain -= score_after_a_line_counters_reply(engine, line_counter, &board, &limits);
        opponent_rate_lures(engine, &board, &limits.budget, 4000, limits.bonus);
        gain += score_after_a_line_counters_reply(engine, line_counter, &board, &limits);
    }
    assert_true(gain > 0);
    engine_destroy(line_counter);
    engine_destroy(engine);
}

static void test_lures_keep_to_their_effort_and_drop_what_was_cut_short(void **state) {
    (void)state;
    enum { EFFORT = 2000 };
    const Budget AMPLE = {.deadline = INFINITY}, SPENT = {.deadline = 0};
    Engine *engine = engine_create(&(EngineSettings){1, 1, EVAL_LEARNED}, NULL);
    Random random = {8};
    int with_slips = 0;
    for (int trial = 0; trial < 100; trial++) {
        Board board = boards_random(1 + trial % 20, &random);
        int guessed[GRID_CELLS] = {0}, searched[GRID_CELLS] = {0}, hurried[GRID_CELLS] = {0};
        assert_in_range(opponent_rate_lures(engine, &board, &AMPLE, 0, guessed), 1, GRID_CELLS);
        assert_true(opponent_rate_lures(engine, &board, &AMPLE, EFFORT, searched) < 3 * EFFORT);
        opponent_rate_lures(engine, &board, &SPENT, EFFORT, hurried);
        assert_memory_equal(hurried, guessed, sizeof guessed);
        with_slips += memcmp(searched, guessed, sizeof guessed) != 0;
    }
    assert_true(with_slips > 50);
    engine_destroy(engine);
}

/* The set of O's first moves in 20 games. */
static unsigned first_replies(uint64_t seed, const Position *opening) {
    PlayerSettings settings = {
        .game = &NINEBOARD, .nodes = 1000, .seed = seed, .engine = {1, 1, EVAL_LEARNED}};
    unsigned replies = 0;
    for (int game = 0; game < 20; game++, settings.seed *= 3) {
        Player *player = games_create_player(PLAYER_ENGINE, settings);
        replies |= 1U << games_ask(player, opening);
        player->destroy(player);
    }
    return replies;
}

static void test_o_varies_its_opening_only_with_a_seed(void **state) {
    (void)state;
    const char *const OPENINGS[] = {"12", "16", "21", "24", "27"};
    int fixed = 0, varied = 0;
    for (int i = 0; i < 5; i++) {
        Position opening = games_parse(&NINEBOARD, OPENINGS[i]);
        fixed += grid_count(first_replies(0, &opening));
        varied += grid_count(first_replies(1, &opening));
    }
    assert_int_equal(fixed, 5);
    assert_in_range(varied, 7, 25);
}

static void test_a_forcing_win_is_evaluated_as_won(void **state) {
    (void)state;
    Engine *engine = engine_create(&(EngineSettings){1, 1, EVAL_LEARNED}, NULL);
    Evaluator *evaluator = engine_evaluator(engine);
    Random random = {6};
    for (int found = 0; found < 200;) {
        Board board = boards_random(20 + random_below(&random, 15), &random);
        int move = forcing_win(&board);
        if (move != GRID_CELLS && grid_count(board.threats[board.side]) >= FORCING_LEAST_THREATS) {
            Node node = eval_reset(evaluator, &board);
            unsigned safe = board_safe_moves(&board);
            int priors[GRID_CELLS];
            assert_int_equal(eval_with_priors(evaluator, &node, safe, priors),
                             lines_score(evaluator->lines, node.count, &board, safe) +
                                 FORCING_WIN_LOGITS * SCORE_PER_LOGIT);
            assert_int_equal(eval_likeliest_move(priors, safe), move);
            found++;
        }
    }
    engine_destroy(engine);
}

/* Random replies, so that mirror images and other orders of moves come up. */
static void test_it_plays_the_books_moves(void **state) {
    (void)state;
    Player *player = create_player(EVAL_LEARNED, BOOK_FINISHING_NODES);
    Random random = {2};
    int book_moves = 0;
    for (int game = 0; game < 50; game++) {
        Position position = games_parse(&NINEBOARD, "55");
        assert_true(built_in_book_defeats(&position.state));
        position_play(&position, games_random_move(&position, &random));
        for (Move move; (move = built_in_book_move(&position.state)) != NO_MOVE; book_moves++) {
            assert_int_equal(games_ask(player, &position), move);
            position_play(&position, move);
            position_play(&position, games_random_move(&position, &random));
        }
    }
    assert_true(book_moves >= 150);
    player->destroy(player);
}

static bool at_once(void *context) {
    (void)context;
    return true;
}

/* Any search is abandoned, so that only the book can give a good move. */
static Move move_on_clock(PlayerSettings settings, const Position *position, double seconds,
                          double increment) {
    Player *player = games_create_player(PLAYER_ENGINE, settings);
    Turn turn = {position, system_seconds(), seconds, increment, 0, at_once, NULL};
    Move move = games_ask_turn(player, &turn);
    player->destroy(player);
    return move;
}

static void test_it_follows_the_book_only_when_it_can_finish_the_proof(void **state) {
    (void)state;
    Position position = games_parse(&NINEBOARD, "121826243");
    Move book = built_in_book_move(&position.state);
    PlayerSettings settings = {.game = &NINEBOARD, .engine = {1, 8, EVAL_LEARNED}};
    assert_int_equal(move_on_clock(settings, &position, 30, 2), book);
    assert_int_not_equal(move_on_clock(settings, &position, 1, 0.02), book);
    settings.nodes = 250000;
    assert_int_not_equal(move_on_clock(settings, &position, 30, 2), book);
    settings.nodes = 0;
    settings.move_seconds = 0.5;
    assert_int_not_equal(move_on_clock(settings, &position, 30, 2), book);
}

/* By following the book, X would lose about a third of these games. */
static void test_x_wins_with_little_thought(void **state) {
    (void)state;
    int wins = 0;
    for (int square = 0; square < BOARD_SQUARES; square += 2) {
        Player *x = create_player(EVAL_LEARNED, 3000), *o = create_player(EVAL_LEARNED, 3000);
        const char opening[] = {(char)('1' + square / 9), (char)('1' + square % 9), '\0'};
        Position position = games_parse(&NINEBOARD, opening);
        wins += games_play_out(&position, x, o) == OUTCOME_X_WINS;
        x->destroy(x);
        o->destroy(o);
    }
    assert_in_range(wins, 37, 41);
}

static void test_verbose_shows_the_search_and_silence_is_the_default(void **state) {
    (void)state;
    const char *GAME = "\"$SERVT\" -m 2 8 --o-player random --seed 1 --x-player \"'$AGENT' "
                       "--nodes 3000 --threads 1 %s 2>'$SCRATCH/log'\" && cat \"$SCRATCH/log\" >&2";
    Run loud = run_shell(GAME, "-v");
    Run quiet = run_shell(GAME, "");
    assert_contains(loud.err, "depth 3  score ");
    assert_contains(loud.err, "  nodes/s ");
    assert_contains(loud.out, "Player X wins (triple)");
    assert_string_equal(quiet.err, "");
    assert_string_equal(strchr(quiet.out, '\n'), strchr(loud.out, '\n'));
    run_free(&loud);
    run_free(&quiet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_it_keeps_and_converts_every_known_win),
        cmocka_unit_test(test_it_plays_legal_moves_after_missed_wins_with_one_node),
        cmocka_unit_test(test_lures_gain_on_a_line_counter),
        cmocka_unit_test(test_lures_keep_to_their_effort_and_drop_what_was_cut_short),
        cmocka_unit_test(test_o_varies_its_opening_only_with_a_seed),
        cmocka_unit_test(test_a_forcing_win_is_evaluated_as_won),
        cmocka_unit_test(test_it_plays_the_books_moves),
        cmocka_unit_test(test_it_follows_the_book_only_when_it_can_finish_the_proof),
        cmocka_unit_test(test_x_wins_with_little_thought),
        cmocka_unit_test(test_verbose_shows_the_search_and_silence_is_the_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
