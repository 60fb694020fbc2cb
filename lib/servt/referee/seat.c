#include "servt/referee/seat.h"

#include "common/base/system.h"

#include <errno.h>
#include <string.h>

#define APART_SECONDS 0.3

static SeatStatus take_connection(Seat *seat, int accepted, Error *error) {
    if (accepted == NET_FAILED) {
        error_set(error, "cannot accept a connection: %s", strerror(errno));
        return SEAT_FAILED;
    }
    if (accepted < 0) {
        return accepted == WAIT_STOPPED ? SEAT_STOPPED : SEAT_ABSENT;
    }
    channel_open(&seat->replies.channel, accepted);
    seat->connected = true;
    return SEAT_CONNECTED;
}

SeatStatus seat_accept(Seat *seat, const Listener *listener, Error *error) {
    return take_connection(seat, net_accept(listener, WAIT_FOREVER), error);
}

SeatStatus seat_await_process(Seat *seat, Error *error) {
    SeatStatus status = take_connection(seat, process_accept(&seat->process), error);
    if (status == SEAT_ABSENT) {
        process_end(&seat->process, WAIT_NOT_AT_ALL);
    }
    return process_check_start(&seat->process, error) ? status : SEAT_FAILED;
}

void seat_tell(Seat *seat, const char *message) {
    if (!seat->connected) {
        return;
    }
    MessageKind kind = message_kind(message, strlen(message));
    bool more_follows = kind == MESSAGE_OTHER || kind == MESSAGE_START || kind == MESSAGE_LAST_MOVE;
    char packet[sizeof seat->held + MESSAGE_TEXT];
    size_t length = (size_t)snprintf(packet, sizeof packet, "%s%s", seat->held, message);
    if (more_follows && seat->delivery == DELIVERY_JOINED && length < sizeof seat->held) {
        memcpy(seat->held, packet, length + 1);
        return;
    }
    seat->held[0] = '\0';
    channel_send(&seat->replies.channel, packet);
    if (more_follows && seat->delivery == DELIVERY_APART) {
        wait_for_input(NULL, 0, system_seconds() + APART_SECONDS);
    }
}

bool seat_has_left(Seat *seat) {
    return seat->connected &&
           channel_fill(&seat->replies.channel, WAIT_NOT_AT_ALL) == CHANNEL_ENDED;
}

void seat_close_both(Seat seats[2], double grace) {
    double deadline = system_seconds() + grace;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (seats[side].connected) {
            channel_send_last(&seats[side].replies.channel, MESSAGE_END_TEXT);
        }
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (seats[side].connected) {
            channel_close(&seats[side].replies.channel, deadline);
        }
        process_end(&seats[side].process, seats[side].connected ? deadline : WAIT_NOT_AT_ALL);
        seats[side].connected = false;
    }
}

void seat_describe_absence(const Seat *seat, Error *description) {
    if (process_describe_exit(&seat->process, description)) {
        error_set(description, "%s without connecting", description->text);
    } else {
        error_set(description, "did not connect within %g s", seat->process.connect_seconds);
    }
}
