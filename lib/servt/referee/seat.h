/* One player of a game, as the referee sees it: a chooser in this process, such as a human, or an
 * agent on a socket, which came by itself or was launched. A seat that is all zeros is empty, and
 * may be closed. */
#ifndef SERVT_REFEREE_SEAT_H
#define SERVT_REFEREE_SEAT_H

#include "common/protocol/reply.h"
#include "servt/process/process.h"

/* Gives a legal move, without a clock. False abandons the game. */
typedef struct {
    bool (*choose)(void *context, const Position *position, Move *move);
    void *context;
} Chooser;

/* How messages that follow one another reach the agent. `servt check` tries the two extremes. */
typedef enum {
    DELIVERY_AT_ONCE, /* each as it is written, so that they may arrive joined or apart */
    DELIVERY_JOINED,  /* `init.`, `start` and `last_move` in one packet with the next message */
    DELIVERY_APART    /* those, with time to read each before the next */
} Delivery;

typedef struct {
    Chooser chooser; /* if `choose` is not NULL */
    bool connected;
    Replies replies; /* if connected */
    Process process; /* if launched, by process_start */
    Delivery delivery;
    char held[64]; /* with DELIVERY_JOINED, the messages not yet sent */
    bool garbled;  /* It lost its last game by an illegal move, of which more may be waiting. */
} Seat;

typedef enum { SEAT_CONNECTED, SEAT_ABSENT, SEAT_STOPPED, SEAT_FAILED } SeatStatus;

/* Waits for the next agent to connect to a public port. */
SeatStatus seat_accept(Seat *seat, const Listener *listener, Error *error);

/* Waits for the seat's own process to connect, and ends it if it does not. */
SeatStatus seat_await_process(Seat *seat, Error *error);

/* Sends a message, if there is an agent to hear it. */
void seat_tell(Seat *seat, const char *message);

/* Whether its agent is known to have disconnected. */
bool seat_has_left(Seat *seat);

/* Sends `end.` and closes both seats. Their processes have `grace` seconds to leave. */
void seat_close_both(Seat seats[2], double grace);

/* After SEAT_ABSENT: "exited with status 1 without connecting" or the like. */
void seat_describe_absence(const Seat *seat, Error *description);

#endif
