#include "common/protocol/message.h"

#include <stdio.h>
#include <string.h>

/* A side's first request carries the whole game so far, and is named for the turn. */
static const char *const FIRST_REQUESTS[] = {"first_move", "second_move", "third_move", "nth_move"};
enum { FIRST_REQUEST_COUNT = sizeof FIRST_REQUESTS / sizeof FIRST_REQUESTS[0] };

static const struct {
    const char *name;
    MessageKind kind;
} KINDS[] = {
    {"start", MESSAGE_START},         {"first_move", MESSAGE_REQUEST},
    {"second_move", MESSAGE_REQUEST}, {"third_move", MESSAGE_REQUEST},
    {"nth_move", MESSAGE_REQUEST},    {"next_move", MESSAGE_REQUEST},
    {"move_again", MESSAGE_REQUEST},  {"last_move", MESSAGE_LAST_MOVE},
    {"win", MESSAGE_RESULT},          {"loss", MESSAGE_RESULT},
    {"draw", MESSAGE_RESULT},         {"end", MESSAGE_END},
};

static const char *request_name(const Position *position, int known) {
    int turns = position->state.turns;
    if (known == 0) {
        return FIRST_REQUESTS[turns < FIRST_REQUEST_COUNT ? turns : FIRST_REQUEST_COUNT - 1];
    }
    return known == position->length ? "move_again" : "next_move";
}

static void write_moves(char *text, const char *name, const Position *position, int known) {
    text = stpcpy(text, name);
    for (int i = known; i < position->length; i++) {
        *text++ = i == known ? '(' : ',';
        position->game->move_text(position->moves[i], text);
        text += strlen(text);
    }
    stpcpy(text, known < position->length ? ").\n" : ".\n");
}

const char *cause_announced(Cause cause) {
    return cause_name(cause > CAUSE_ILLEGAL_MOVE ? CAUSE_ILLEGAL_MOVE : cause);
}

void message_write_start(char text[MESSAGE_TEXT], Side side) {
    stpcpy(text, side == SIDE_X ? "start(x).\n" : "start(o).\n");
}

void message_write_request(char text[MESSAGE_TEXT], const Position *position, int known) {
    write_moves(text, request_name(position, known), position, known);
}

void message_write_last_move(char text[MESSAGE_TEXT], const Position *position, int known) {
    write_moves(text, "last_move", position, known);
}

void message_write_result(char text[MESSAGE_TEXT], Side side, Outcome outcome, Cause cause) {
    const char *verdict = outcome == outcome_win_for(side) ? "win" : "loss";
    snprintf(text, MESSAGE_TEXT, "%s(%s).\n", outcome == OUTCOME_DRAW ? "draw" : verdict,
             cause_announced(cause));
}

static bool is_named(const char *text, size_t length, const char *name) {
    size_t size = strlen(name);
    return length > size && memcmp(text, name, size) == 0 &&
           (text[size] == '(' || text[size] == '.');
}

MessageKind message_kind(const char *text, size_t length) {
    for (size_t i = 0; i < sizeof KINDS / sizeof KINDS[0]; i++) {
        if (is_named(text, length, KINDS[i].name)) {
            return KINDS[i].kind;
        }
    }
    return MESSAGE_OTHER;
}

static bool apply_start(AgentView *view, const char *line, Error *error) {
    if (strcmp(line, "start(x).") != 0 && strcmp(line, "start(o).") != 0) {
        return error_set(error, "the colour is x or o");
    }
    position_start(&view->position, view->position.game);
    view->side = line[strlen("start(")] == 'x' ? SIDE_X : SIDE_O;
    view->playing = true;
    return true;
}

static bool apply_move(Position *position, const char *text, size_t length, Error *error) {
    char word[2 * GAME_MOVE_TEXT];
    snprintf(word, sizeof word, "%.*s", (int)length, text);
    Move move;
    if (position->state.outcome != OUTCOME_NONE) {
        return error_set(error, "the game is already over");
    }
    if (!position->game->parse_move(&position->state, word, &move, error)) {
        return false;
    }
    position_play(position, move);
    return true;
}

static bool apply_moves(AgentView *view, const char *line, Error *error) {
    if (!view->playing) {
        return error_set(error, "no game has started");
    }
    const char *rest = line + strcspn(line, "(.");
    bool has_moves = *rest == '(';
    for (bool more = has_moves; more; more = *rest == ',') {
        size_t length = strcspn(++rest, ",)");
        if (!apply_move(&view->position, rest, length, error)) {
            return false;
        }
        rest += length;
    }
    return strcmp(rest, has_moves ? ")." : ".") == 0 || error_set(error, "it is malformed");
}

static bool apply_request(AgentView *view, const char *line, Error *error) {
    const Position *position = &view->position;
    int known = position->length;
    if (!apply_moves(view, line, error)) {
        return false;
    }
    if (position->state.outcome != OUTCOME_NONE) {
        return error_set(error, "it asks for a move in a finished game");
    }
    if (position->state.side != view->side) {
        return error_set(error, "it is not %c's turn", side_letter(view->side));
    }
    return (position->length >= position->game->dealt_moves &&
            is_named(line, strlen(line), request_name(position, known))) ||
           error_set(error, "it does not fit this point of the game");
}

bool message_apply(AgentView *view, const char *line, Error *error) {
    MessageKind kind = message_kind(line, strlen(line));
    Error why;
    bool good = true;
    if (kind == MESSAGE_START) {
        good = apply_start(view, line, &why);
    } else if (kind == MESSAGE_REQUEST) {
        good = apply_request(view, line, &why);
    } else if (kind == MESSAGE_LAST_MOVE) {
        good = apply_moves(view, line, &why);
    } else if (kind == MESSAGE_RESULT) {
        view->playing = false;
    }
    return good || error_set(error, "the server sent '%.60s', which is impossible in %s: %s", line,
                             view->position.game->name, why.text);
}
