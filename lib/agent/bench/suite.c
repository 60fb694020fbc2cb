#include "agent/bench/suite.h"

#include "common/game/nineboard.h"

const Stage SUITE[SUITE_STAGES] = {
    {"opening", {"55", "12", "28"}},
    {"middle", {"5544832913", "1159374826", "2863571949"}},
    {"late", {"115583974938469", "125533947284182", "559983734818672"}},
};

GameState suite_state(const char *text) {
    GameState state;
    NINEBOARD.start(&state);
    for (; *text != '\0'; text++) {
        NINEBOARD.play(&state, (Move)(*text - '1'));
    }
    return state;
}
