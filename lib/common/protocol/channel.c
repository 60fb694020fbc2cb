#include "common/protocol/channel.h"

#include "common/base/system.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0 /* There, net.c sets SO_NOSIGPIPE. */
#endif

void channel_open(Channel *channel, int descriptor) {
    channel->descriptor = descriptor;
    channel->ended = false;
    channel->length = 0;
}

ChannelStatus channel_fill(Channel *channel, double deadline) {
    size_t room = CHANNEL_CAPACITY - channel->length;
    while (!channel->ended && room > 0) {
        int ready = wait_for_input(&channel->descriptor, 1, deadline);
        if (ready < 0) {
            return ready == WAIT_STOPPED ? CHANNEL_STOPPED : CHANNEL_TIMED_OUT;
        }
        ssize_t count = read(channel->descriptor, channel->input + channel->length, room);
        if (count > 0) {
            channel->length += (size_t)count;
            return CHANNEL_READY;
        }
        channel->ended = count == 0 || (errno != EINTR && errno != EAGAIN);
    }
    return channel->ended ? CHANNEL_ENDED : CHANNEL_READY;
}

void channel_consume(Channel *channel, size_t count) {
    channel->length -= count;
    memmove(channel->input, channel->input + count, channel->length);
}

static void take_line(Channel *channel, size_t length, char *line) {
    const char *first = channel->input;
    const char *end = first + length;
    while (first < end && isspace((unsigned char)*first)) {
        first++;
    }
    while (first < end && isspace((unsigned char)end[-1])) {
        end--;
    }
    memcpy(line, first, (size_t)(end - first));
    line[end - first] = '\0';
    channel_consume(channel, length);
}

ChannelStatus channel_read_line(Channel *channel, char line[CHANNEL_CAPACITY + 1],
                                double deadline) {
    for (;;) {
        const char *newline = memchr(channel->input, '\n', channel->length);
        if (newline != NULL) {
            take_line(channel, (size_t)(newline - channel->input) + 1, line);
            return CHANNEL_READY;
        }
        if (channel->length == CHANNEL_CAPACITY || (channel->ended && channel->length > 0)) {
            take_line(channel, channel->length, line);
            return CHANNEL_READY;
        }
        ChannelStatus status = channel_fill(channel, deadline);
        if (status != CHANNEL_READY && (status != CHANNEL_ENDED || channel->length == 0)) {
            return status;
        }
    }
}

void channel_send(Channel *channel, const char *text) {
    size_t length = strlen(text);
    ssize_t sent = send(channel->descriptor, text, length, MSG_DONTWAIT | MSG_NOSIGNAL);
    /* Any other failure means that the peer has gone, which the next read will show. */
    if (sent < 0 ? errno == EAGAIN : (size_t)sent < length) {
        channel->ended = true;
        channel->length = 0;
    }
}

void channel_send_last(Channel *channel, const char *text) {
    channel_send(channel, text);
    shutdown(channel->descriptor, SHUT_WR);
}

void channel_close(Channel *channel, double deadline) {
    do {
        channel->length = 0;
    } while (channel_fill(channel, deadline) == CHANNEL_READY && system_seconds() < deadline);
    close(channel->descriptor);
    channel->descriptor = -1;
}
