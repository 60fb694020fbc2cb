/* The server's messages, for any game. docs/protocol.md describes them. */
#ifndef COMMON_PROTOCOL_MESSAGE_H
#define COMMON_PROTOCOL_MESSAGE_H

#include "common/game/position.h"

enum { MESSAGE_TEXT = POSITION_TEXT + 32 };

#define MESSAGE_INIT_TEXT "init.\n"
#define MESSAGE_END_TEXT "end.\n"

/* A cause's name in messages and in servt's output, where the course's words must do: a
 * disconnection and a failure to connect are "illegal_move". */
const char *cause_announced(Cause cause);

/* Each of these writes one line, with its newline. `known` is how many of the position's moves the
 * agent has made or been told; the message carries the rest. */
void message_write_start(char text[MESSAGE_TEXT], Side side);
void message_write_request(char text[MESSAGE_TEXT], const Position *position, int known);
void message_write_last_move(char text[MESSAGE_TEXT], const Position *position, int known);
void message_write_result(char text[MESSAGE_TEXT], Side side, Outcome outcome, Cause cause);

typedef enum {
    MESSAGE_OTHER, /* `init.`, or one that an agent may ignore */
    MESSAGE_START,
    MESSAGE_REQUEST,
    MESSAGE_LAST_MOVE,
    MESSAGE_RESULT,
    MESSAGE_END
} MessageKind;

/* The kind of the message that opens `text`. */
MessageKind message_kind(const char *text, size_t length);

/* What an agent knows of the game in progress. */
typedef struct {
    Position position;
    Side side;
    bool playing; /* between `start` and the result */
} AgentView;

/* Brings the view up to date with one line. After a request it is the agent's turn in an unfinished
 * game. Fails, quoting the line, if it is malformed or impossible. */
bool message_apply(AgentView *view, const char *line, Error *error);

#endif
