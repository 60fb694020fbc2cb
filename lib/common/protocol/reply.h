/* An agent's replies, as the referee reads them: any white space, a move, more white space. */
#ifndef COMMON_PROTOCOL_REPLY_H
#define COMMON_PROTOCOL_REPLY_H

#include "common/protocol/channel.h"

enum { REPLY_MAX_LENGTH = 256 };

/* Sent in place of a reply that is no longer wanted. The course's server skips it as white space,
 * and ours stops expecting the reply. */
#define REPLY_WITHHELD_TEXT "\f"

typedef struct {
    Channel channel;
    int owed;          /* replies that never came in time, to be dropped when they do */
    bool unterminated; /* The last missing reply lacked only the white space after it. */
} Replies;

typedef enum {
    REPLY_MOVE,
    REPLY_ILLEGAL,
    REPLY_MISSING,
    REPLY_DISCONNECTED,
    REPLY_STOPPED
} ReplyStatus;

/* In both functions `fault` says what the agent did, as in "sent '0': a move is a digit...", with
 * control characters escaped. */

/* Reads the reply to a request for a move in this position. */
ReplyStatus reply_read(Replies *replies, const Position *position, double deadline, Move *move,
                       Error *fault);

/* Whether anything but white space and owed replies is waiting. */
bool reply_find_extra(Replies *replies, Error *fault);

/* Drops what is waiting. */
void reply_discard(Replies *replies);

#endif
