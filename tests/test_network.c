/* The network's graph and its arithmetic. */
#include "agent/network/network.h"
#include "support/boards.h"

extern const size_t play_net_size, guide_net_size, endgame_net_size, opponent_net_size;

/* Random weights drive every channel and sum to its limits. */
static const Weights *wild_weights(int layers) {
    static Weights wild;
    Random random = {2};
    uint8_t *bytes = (uint8_t *)&wild.fixed;
    for (size_t i = 0; i < sizeof wild.fixed; i++) {
        bool is_weight =
            i >= offsetof(FixedParameters, keep) && i < offsetof(FixedParameters, keep_bias);
        bytes[i] = (uint8_t)(is_weight ? random_below(&random, 2 * WEIGHT_MOST + 1) - WEIGHT_MOST
                                       : random_below(&random, 256));
    }
    wild.layers = (uint8_t)layers;
    return &wild;
}

static void test_the_built_in_weights_are_whole(void **state) {
    (void)state;
    const size_t sizes[] = {play_net_size, guide_net_size, endgame_net_size, opponent_net_size};
    const Weights *all[] = {network_play_weights(), network_guide_weights(),
                            network_endgame_weights(), network_opponent_weights()};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(sizes[i], sizeof(Weights));
        assert_string_equal(all[i]->magic, WEIGHTS_MAGIC);
        assert_in_range(all[i]->layers, 1, NETWORK_MOST_LAYERS);
    }
}

static void compare_with_portable(const Weights *weights, const Kernel *kernel) {
    Random random = {1};
    for (int trial = 0; trial < 300; trial++) {
        Board board = boards_random(trial % 50, &random);
        int32_t outputs[2][NETWORK_OUTPUTS];
        network_evaluate(&(Network){.weights = weights, .kernel = kernel}, &board, outputs[0]);
        network_evaluate(&(Network){.weights = weights, .kernel = &KERNEL_PORTABLE}, &board,
                         outputs[1]);
        assert_memory_equal(outputs[0], outputs[1], sizeof outputs[0]);
    }
}

static void test_every_kernel_gives_the_portable_outputs(void **state) {
    (void)state;
    graph_init();
    for (int index = 0; kernel_available(index) != NULL; index++) {
        compare_with_portable(network_play_weights(), kernel_available(index));
        compare_with_portable(wild_weights(1), kernel_available(index));
        compare_with_portable(wild_weights(NETWORK_MOST_LAYERS), kernel_available(index));
    }
}

/* The cache is so small that positions both come back and push each other out. */
static void test_a_cache_changes_no_output(void **state) {
    (void)state;
    Network plain = network_of(network_guide_weights()), caching = plain;
    assert_true(memory_take(&caching.cache, 1024, 1024));
    for (int trial = 0; trial < 1000; trial++) {
        Board board = boards_random(20, &(Random){trial * trial % 101});
        int32_t outputs[2][NETWORK_OUTPUTS];
        network_evaluate(&plain, &board, outputs[0]);
        network_evaluate(&caching, &board, outputs[1]);
        assert_memory_equal(outputs[0], outputs[1], sizeof outputs[0]);
    }
    memory_release(&caching.cache);
}

/* With the colours exchanged too. */
static Board mirror_image(const Board *board, int symmetry) {
    Board image = {.focus = GRID_IMAGE[symmetry][board->focus], .side = board->side ^ 1};
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        image.threats[side ^ 1] = (uint16_t)grid_transform(board->threats[side], symmetry);
        for (int index = 0; index < BOARD_COUNT; index++) {
            image.marks[side ^ 1][GRID_IMAGE[symmetry][index]] =
                (uint16_t)grid_transform(board->marks[side][index], symmetry);
        }
    }
    for (int index = 0; index < BOARD_COUNT; index++) {
        image.pattern[index] = pattern_of(image.marks[SIDE_X][index], image.marks[SIDE_O][index]);
    }
    return image;
}

static void test_mirror_images_get_the_same_outputs(void **state) {
    (void)state;
    Network network = network_of(network_guide_weights());
    Random random = {3};
    for (int trial = 0; trial < 800; trial++) {
        int symmetry = trial % GRID_SYMMETRIES;
        Board board = boards_random(trial % 50, &random);
        Board image = mirror_image(&board, symmetry);
        int32_t outputs[2][NETWORK_OUTPUTS];
        network_evaluate(&network, &board, outputs[0]);
        network_evaluate(&network, &image, outputs[1]);
        for (int i = 0; i < NETWORK_OUTPUTS; i++) {
            assert_int_equal(outputs[0][i],
                             outputs[1][i < GRID_CELLS ? GRID_IMAGE[symmetry][i] : i]);
        }
    }
}

static void test_only_a_cell_with_a_move_is_an_edge(void **state) {
    (void)state;
    graph_init();
    for (int id = 0; id < PATTERN_COUNT; id++) {
        unsigned moves = patterns[id].moves[SIDE_X] | patterns[id].moves[SIDE_O];
        for (int cell = 0; cell < GRID_CELLS; cell++) {
            assert_int_equal(graph_kinds[SIDE_O].vertices[id].edges[cell] != GRAPH_NO_EDGE,
                             moves >> cell & 1);
        }
    }
}

/* By playing the moves that the side would have if it were sent to the board. */
static unsigned options_by_play(Board board, int index, int side) {
    board.focus = (uint8_t)index;
    board.side = (uint8_t)side;
    if (board_can_win_now(&board)) {
        return 0;
    }
    unsigned safe = 0, threatening = 0, blocks = 0;
    for (unsigned moves = board_legal_moves(&board); moves != 0; moves &= moves - 1) {
        Board next = board_after(&board, grid_first(moves));
        if (!board_can_win_now(&next)) {
            safe += safe < GRAPH_MOST_SAFE;
            threatening +=
                threatening < GRAPH_MOST_THREATENING && next.threats[side] != board.threats[side];
            blocks |= next.threats[!side] != board.threats[!side];
        }
    }
    return (safe * (GRAPH_MOST_THREATENING + 1) + threatening) * 2 + blocks;
}

static void test_options_count_the_moves_that_a_side_would_have(void **state) {
    (void)state;
    graph_init();
    Random random = {4};
    for (int trial = 0; trial < 2000; trial++) {
        Board board = boards_random(trial % 50, &random);
        Graph graph = graph_of(&board);
        int index = trial % BOARD_COUNT;
        unsigned options[2];
        graph_options(&graph, index, options);
        for (int turn = 0; turn < 2; turn++) {
            assert_int_equal(options[turn],
                             GRAPH_STRIDE * options_by_play(board, index, board.side ^ turn));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_built_in_weights_are_whole),
        cmocka_unit_test(test_every_kernel_gives_the_portable_outputs),
        cmocka_unit_test(test_a_cache_changes_no_output),
        cmocka_unit_test(test_mirror_images_get_the_same_outputs),
        cmocka_unit_test(test_only_a_cell_with_a_move_is_an_edge),
        cmocka_unit_test(test_options_count_the_moves_that_a_side_would_have),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
