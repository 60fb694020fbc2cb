/* Text over a socket, or from standard input, in a buffer of fixed size. */
#ifndef COMMON_PROTOCOL_CHANNEL_H
#define COMMON_PROTOCOL_CHANNEL_H

#include "common/protocol/message.h"
#include "common/protocol/wait.h"

enum { CHANNEL_CAPACITY = MESSAGE_TEXT };

typedef struct {
    int descriptor;
    bool ended;    /* nothing more will arrive */
    size_t length; /* of the unread input */
    char input[CHANNEL_CAPACITY];
} Channel;

typedef enum { CHANNEL_READY, CHANNEL_TIMED_OUT, CHANNEL_ENDED, CHANNEL_STOPPED } ChannelStatus;

void channel_open(Channel *channel, int descriptor);

/* Waits for more input and appends it. Ready at once if the buffer is full. */
ChannelStatus channel_fill(Channel *channel, double deadline);

/* Drops the first `count` bytes of the input. */
void channel_consume(Channel *channel, size_t count);

/* Takes a line, without the white space around it. One longer than the buffer comes in pieces. */
ChannelStatus channel_read_line(Channel *channel, char line[CHANNEL_CAPACITY + 1], double deadline);

/* Sends the text in one piece and never blocks. A peer that has left megabytes unread is cut off.
 */
void channel_send(Channel *channel, const char *text);

/* The same, followed by the end of the stream. */
void channel_send_last(Channel *channel, const char *text);

/* Closes the socket once the peer has, or at the deadline. Closing over unread input would reset
 * the connection, and might lose our last message. */
void channel_close(Channel *channel, double deadline);

#endif
