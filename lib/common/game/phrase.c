#include "common/game/phrase.h"

#include "common/game/grid.h"
#include "common/game/nineboard.h"

#include <stdio.h>
#include <string.h>

char *phrase_cells(unsigned cells, char text[PHRASE_TEXT]) {
    char *end = text;
    for (; cells != 0; cells &= cells - 1) {
        end = stpcpy(end, end > text ? "-" : "");
        *end++ = (char)('1' + grid_first(cells));
    }
    *end = '\0';
    return text;
}

char *phrase_move(const Game *game, const GameState *state, Move move, char text[PHRASE_TEXT]) {
    if (game == &NINEBOARD) {
        snprintf(text, PHRASE_TEXT, "board %d, cell %d", state->focus + 1, move + 1);
    } else {
        game->move_text(move, text);
    }
    return text;
}

char *phrase_triple(const Game *game, const GameState *end, char text[PHRASE_TEXT]) {
    unsigned cells = game == &NINEBOARD ? game_winning_line(game, end) : 0;
    for (int line = 0; line < GRID_LINE_COUNT; line++) {
        if ((cells & GRID_LINES[line]) == GRID_LINES[line]) {
            size_t length = strlen(phrase_cells(GRID_LINES[line], text));
            snprintf(text + length, PHRASE_TEXT - length, " in board %d",
                     end->last_square / GRID_CELLS + 1);
            return text;
        }
    }
    return NULL;
}
