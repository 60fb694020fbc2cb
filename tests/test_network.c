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

/* The kernels and the trainer agree only if a missing edge passes nothing. */
static void test_a_cell_without_a_move_passes_no_message(void **state) {
    (void)state;
    graph_init();
    for (int id = 0; id < PATTERN_COUNT; id++) {
        unsigned moves = patterns[id].moves[SIDE_X] | patterns[id].moves[SIDE_O];
        for (int cell = 0; cell < GRID_CELLS; cell++) {
            assert_int_equal(graph_vertices[SIDE_O][id].edges[cell] != GRAPH_NO_EDGE,
                             moves >> cell & 1);
        }
    }
    const Weights *weights = network_play_weights();
    FixedEdge closed;
    memset(&closed, CHANNEL_MOST, sizeof closed);
    for (int i = 0; i < 2 * weights->layers; i++) {
        assert_memory_equal(&weights->fixed.edges[i / 2][i % 2][GRAPH_NO_EDGE], &closed,
                            sizeof closed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_built_in_weights_are_whole),
        cmocka_unit_test(test_every_kernel_gives_the_portable_outputs),
        cmocka_unit_test(test_a_cache_changes_no_output),
        cmocka_unit_test(test_mirror_images_get_the_same_outputs),
        cmocka_unit_test(test_a_cell_without_a_move_passes_no_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
