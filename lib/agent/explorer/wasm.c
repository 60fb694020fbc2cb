/* What the WebAssembly module exports to lib/web/explorer/wasm.js. Answers go to stdout. */
#include "agent/explorer/explorer.h"

#ifdef __EMSCRIPTEN__
#include "agent/bench/race.h"
#include "agent/bench/suite.h"
#include "agent/search/engine.h"
#include "common/game/nineboard.h"

#include <emscripten.h>
#include <math.h>
#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes" /* The callers are in JavaScript. */

static Explorer explorer;
static char *text; /* the position that the next call is about */

EMSCRIPTEN_KEEPALIVE void wasm_start(uint32_t seed) {
    explorer = (Explorer){.out = stdout, .seed = seed};
}

/* Returns where the page is to write the position, or NULL. */
EMSCRIPTEN_KEEPALIVE char *wasm_make_room(size_t length) {
    free(text);
    text = calloc(length + 1, 1);
    return text;
}

EMSCRIPTEN_KEEPALIVE void wasm_introduce(void) {
    explorer_introduce(&explorer);
}

EMSCRIPTEN_KEEPALIVE void wasm_describe(void) {
    explorer_describe(&explorer, text);
}

EMSCRIPTEN_KEEPALIVE void wasm_choose(int level) {
    explorer_choose(&explorer, text, level);
}

EMSCRIPTEN_KEEPALIVE void wasm_analyse(double seconds) {
    explorer_analyse(&explorer, text, seconds);
}

EMSCRIPTEN_KEEPALIVE void wasm_review(double seconds) {
    explorer_review(&explorer, text, seconds);
}

/* As `agent bench signature`, to show that this build searches as the native one does. */
EMSCRIPTEN_KEEPALIVE void wasm_signature(void) {
    uint64_t nodes = 0;
    race_signature(&nodes, NULL);
    Json json = explorer_begin_answer(&explorer);
    json_string(&json, "vector_path", kernel_available(0)->name);
    json_unsigned(&json, "signature", nodes);
    explorer_end_answer(&json);
}

/* The work of `agent analyse -d DEPTH`, to compare the speed of the two builds. */
EMSCRIPTEN_KEEPALIVE void wasm_bench(int depth) {
    static MoveValues values;
    GameState state = suite_state(text);
    if (explorer_prepare_analyst(&explorer, NULL)) {
        move_values_start(&values, explorer.analyst, &NINEBOARD, &state);
        move_values_analyse(&values, depth, &(Budget){.deadline = INFINITY});
    }
    Json json = explorer_begin_answer(&explorer);
    json_unsigned(&json, "nodes", values.nodes);
    explorer_end_answer(&json);
}
#endif
