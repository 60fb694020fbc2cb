#include "train/teacher.h"

#include "common/game/nineboard.h"

#include <math.h>

Board lesson_opening(Random *random) {
    GameState state;
    NINEBOARD.start(&state);
    for (int i = 0; i < NINEBOARD.dealt_moves; i++) {
        NINEBOARD.play(&state, (Move)random_below(random, GRID_CELLS));
    }
    return board_from_state(&state);
}

void lesson_softmax(const float logits[GRID_CELLS], unsigned moves, float chances[GRID_CELLS]) {
    float highest = logits[grid_first(moves)];
    for (unsigned rest = moves; rest != 0; rest &= rest - 1) {
        highest = fmaxf(highest, logits[grid_first(rest)]);
    }
    float total = 0;
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        chances[cell] = moves >> cell & 1 ? expf(logits[cell] - highest) : 0;
        total += chances[cell];
    }
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        chances[cell] /= total;
    }
}

int lesson_draw(const float logits[GRID_CELLS], unsigned moves, Random *random) {
    float chances[GRID_CELLS];
    lesson_softmax(logits, moves, chances);
    double left = random_fraction(random);
    for (; !moves_are_single(moves); moves &= moves - 1) {
        left -= chances[grid_first(moves)];
        if (left < 0) {
            break;
        }
    }
    return grid_first(moves);
}
