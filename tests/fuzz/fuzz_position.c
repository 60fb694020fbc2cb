/* Any text, as a position of each game: it is refused with a reason, or it reads back the same. */
#include "common/game/moxie.h"
#include "common/game/nineboard.h"
#include "common/game/position.h"
#include "common/game/tictactoe.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool reads_back(const Position *position) {
    char text[POSITION_TEXT];
    Position again;
    position_text(position, " ", text);
    return position_parse(&again, position->game, text, NULL) && again.length == position->length &&
           memcmp(again.moves, position->moves, again.length * sizeof(Move)) == 0;
}

static void check(const Game *game, const char *text) {
    Position position;
    Error error = {""};
    bool sound = position_parse(&position, game, text, &error) ? reads_back(&position)
                                                               : error.text[0] != '\0';
    char drawing[GAME_DRAWING_TEXT];
    Move moves[GAME_MAX_MOVES];
    game->draw(&position.state, drawing);
    bool over = game->legal_moves(&position.state, moves) == 0;
    if (!sound || over != (position.state.outcome != OUTCOME_NONE)) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (text != NULL) {
        memcpy(text, data, size);
        check(&NINEBOARD, text);
        check(&TICTACTOE, text);
        check(&MOXIE, text);
    }
    free(text);
    return 0;
}
