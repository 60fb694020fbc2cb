/* The network's arithmetic: every kernel, and the incremental sums. */
#include "agent/network/endgame_network.h"
#include "agent/network/network.h"
#include "support/boards.h"

extern const size_t play_net_size, guide_net_size, endgame_net_size;

static Network networks[2];

static void test_the_built_in_weights_are_whole_and_small(void **state) {
    (void)state;
    assert_int_equal(play_net_size, sizeof(Weights));
    assert_int_equal(guide_net_size, sizeof(Weights));
    assert_string_equal(network_play_weights()->magic, WEIGHTS_MAGIC);
    assert_string_equal(network_guide_weights()->magic, WEIGHTS_MAGIC);
    assert_int_equal(endgame_net_size, sizeof(EndgameWeights));
    assert_string_equal(network_endgame_weights()->magic, WEIGHTS_MAGIC);
    assert_in_range(sizeof(Weights), 1, 512 * 1024);
}

/* The second network uses the portable kernel, and if `afresh` remembers nothing. */
static void compare(const Weights *weights, const Kernel *kernel, int trials, bool afresh) {
    Random random = {1};
    network_start(&networks[0], weights, kernel);
    for (int trial = 0; trial < trials; trial++) {
        if (trial == 0 || afresh) {
            network_start(&networks[1], weights, &KERNEL_PORTABLE);
        }
        Board board = boards_random(trial % 50, &random);
        int32_t outputs[2][NETWORK_OUTPUTS];
        network_evaluate(&networks[0], &board, outputs[0]);
        network_evaluate(&networks[1], &board, outputs[1]);
        assert_memory_equal(outputs[0], outputs[1], sizeof outputs[0]);
    }
}

/* Random weights drive every sum to its limits. */
static void test_every_kernel_gives_the_portable_outputs(void **state) {
    (void)state;
    static Weights wild;
    Random random = {2};
    for (size_t i = 0; i < offsetof(Weights, hidden_bias); i++) {
        ((int8_t *)&wild)[i] = (int8_t)(random_below(&random, 255) - 127);
    }
    for (int index = 0; kernel_available(index) != NULL; index++) {
        compare(network_play_weights(), kernel_available(index), 1000, false);
        compare(&wild, kernel_available(index), 1000, false);
    }
}

/* So many positions fill the cache of rows more than once. */
static void test_incremental_sums_equal_fresh_ones(void **state) {
    (void)state;
    compare(network_guide_weights(), kernel_available(0), 12000, true);
}

/* The portable network starts again now and then, and the other fills its cache of rows. */
static void compare_in_endgame(const EndgameWeights *weights, const Kernel *kernel, int trials) {
    static EndgameNetwork pair[2];
    Random random = {1};
    endgame_network_start(&pair[0], weights, kernel);
    for (int trial = 0; trial < trials; trial++) {
        if (trial % 100 == 0) {
            endgame_network_start(&pair[1], weights, &KERNEL_PORTABLE);
        }
        Board board = boards_random(trial % 50, &random);
        EndgameBoard endgame = endgame_board_from(&board);
        int32_t outputs[2][NETWORK_OUTPUTS];
        for (int i = 0; i < 2; i++) {
            endgame_network_evaluate(&pair[i], &endgame, endgame_safe_moves(&endgame, ATTACKER),
                                     outputs[i]);
        }
        assert_memory_equal(outputs[0], outputs[1], sizeof outputs[0]);
    }
}

static void test_every_kernel_gives_the_portable_outputs_in_the_endgame(void **state) {
    (void)state;
    static EndgameWeights wild;
    Random random = {2};
    for (size_t i = 0; i < offsetof(EndgameWeights, hidden_bias); i++) {
        ((int8_t *)&wild)[i] = (int8_t)(random_below(&random, 255) - 127);
    }
    for (int index = 0; kernel_available(index) != NULL; index++) {
        compare_in_endgame(network_endgame_weights(), kernel_available(index),
                           index == 0 ? 6000 : 500);
        compare_in_endgame(&wild, kernel_available(index), 500);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_built_in_weights_are_whole_and_small),
        cmocka_unit_test(test_every_kernel_gives_the_portable_outputs),
        cmocka_unit_test(test_every_kernel_gives_the_portable_outputs_in_the_endgame),
        cmocka_unit_test(test_incremental_sums_equal_fresh_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
