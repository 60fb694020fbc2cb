#include "common/game/position.h"

#include <stdio.h>
#include <string.h>

static const char SEPARATORS[] = " ,\t\r\n";

void position_start(Position *position, const Game *game) {
    position->game = game;
    position->length = 0;
    game->start(&position->state);
}

void position_play(Position *position, Move move) {
    position->moves[position->length++] = move;
    position->game->play(&position->state, move);
}

Cause cause_of_ending(const Position *position) {
    if (position->game->ending != NULL) {
        return position->game->ending(&position->state);
    }
    return position->state.outcome == OUTCOME_DRAW ? CAUSE_FULL_BOARD : CAUSE_TRIPLE;
}

static size_t word_length(const Game *game, const char *text) {
    if (game->single_digit && *text >= '0' && *text <= '9') {
        return 1;
    }
    if (*text == '(' && strchr(text, ')') != NULL) {
        return strcspn(text, ")") + 1;
    }
    return strcspn(text, SEPARATORS);
}

static bool play_word(Position *position, const char *word, Error *error) {
    Error why;
    Move move;
    if (position->state.outcome != OUTCOME_NONE) {
        error_set(&why, "the game is already over");
    } else if (position->game->parse_move(&position->state, word, &move, &why)) {
        position_play(position, move);
        return true;
    }
    return error_set(error, "move %d ('%s'): %s", position->state.turns + 1, word, why.text);
}

bool position_parse(Position *position, const Game *game, const char *text, Error *error) {
    position_start(position, game);
    text += strspn(text, SEPARATORS);
    if (strncmp(text, "start", 5) == 0 && strchr(SEPARATORS, text[5]) != NULL) {
        text += 5 + strspn(text + 5, SEPARATORS);
    }
    while (*text != '\0') {
        char word[24];
        size_t length = word_length(game, text);
        size_t kept = length < sizeof word ? length : sizeof word - 1;
        memcpy(word, text, kept);
        word[kept] = '\0';
        if (!play_word(position, word, error)) {
            return false;
        }
        text += length + strspn(text + length, SEPARATORS);
    }
    return true;
}

void position_text(const Position *position, const char *separator, char text[POSITION_TEXT]) {
    *text = '\0';
    for (int i = 0; i < position->length; i++) {
        text = stpcpy(text, i > 0 ? separator : "");
        position->game->move_text(position->moves[i], text);
        text += strlen(text);
    }
}
