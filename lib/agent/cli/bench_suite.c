#include "agent/cli/bench_suite.h"

#include "common/game/nineboard.h"

const Stage SUITE[SUITE_STAGES] = {
    {"opening", {"55", "12", "28"}},
    {"middle", {"5544832913", "1159374826", "2863571949"}},
    {"late", {"115583974938469", "125533947284182", "559983734818672"}},
};

const char *const SUITE_OPENINGS[SUITE_OPENING_CLASSES] = {
    "11", "12", "13", "15", "16", "19", "21", "22", "24", "25", "27", "28", "51", "52", "55"};

GameState suite_state(const char *text) {
    GameState state;
    NINEBOARD.start(&state);
    for (; *text != '\0'; text++) {
        NINEBOARD.play(&state, (Move)(*text - '1'));
    }
    return state;
}
