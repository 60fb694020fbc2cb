#include "agent/search/eval_cache.h"

#include "agent/search/score.h"

static int16_t in_points(int32_t output) {
    return (int16_t)(output * SCORE_PER_LOGIT / OUTPUT_ONE);
}

static Judgement run_network(const Network *network, const Board *board) {
    int32_t outputs[NETWORK_OUTPUTS];
    network_evaluate(network, board, outputs);
    Judgement judgement = {.words = {0}};
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        judgement.priors[cell] = in_points(outputs[cell]);
    }
    judgement.correction = in_points(outputs[OUTPUT_VALUE]);
    return judgement;
}

Judgement eval_cache_judge(const Memory *cache, const Network *network, const Board *board) {
    if (cache->size == 0) {
        return run_network(network, board);
    }
    EvalSlot *slot = (EvalSlot *)cache->start +
                     slot_bucket_index(board_key(board), cache->size / sizeof(EvalSlot));
    uint64_t check = board_key(board); /* an evaluation proves nothing, so one hash is enough */
    Judgement judgement;
    uint64_t found = atomic_load_explicit(&slot->check, memory_order_relaxed);
    for (int i = 0; i < JUDGEMENT_WORDS; i++) {
        found ^= judgement.words[i] = atomic_load_explicit(&slot->words[i], memory_order_relaxed);
    }
    if (found == check) {
        return judgement;
    }
    judgement = run_network(network, board);
    for (int i = 0; i < JUDGEMENT_WORDS; i++) {
        check ^= judgement.words[i];
        atomic_store_explicit(&slot->words[i], judgement.words[i], memory_order_relaxed);
    }
    atomic_store_explicit(&slot->check, check, memory_order_relaxed);
    return judgement;
}
