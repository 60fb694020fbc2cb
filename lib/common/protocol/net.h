/* Making TCP connections, from either end. Every socket is close-on-exec and sends at once. */
#ifndef COMMON_PROTOCOL_NET_H
#define COMMON_PROTOCOL_NET_H

#include "common/base/error.h"

enum { NET_MAX_ADDRESSES = 4 };

/* One port, on a few addresses. */
typedef struct {
    int port;
    int count;
    int descriptors[NET_MAX_ADDRESSES];
} Listener;

/* Port 0 takes a free one. A NULL `host` means the loopback addresses, and looks up no name. */
bool net_listen(Listener *listener, const char *host, int port, Error *error);
void net_stop_listening(Listener *listener);

/* Whether a server listens on this port at every IPv4 address. */
bool net_port_is_taken(int port);

/* The next connection. Otherwise WAIT_STOPPED, NET_FAILED (see errno), or WAIT_TIMED_OUT at the
 * deadline. */
enum { NET_FAILED = -3 };
int net_accept(const Listener *listener, double deadline);

/* Connects, and retries a refusal for `patience` seconds. A NULL `host` is this machine. Returns
 * the socket, or -1 and an error. */
int net_connect(const char *host, int port, double patience, Error *error);

#endif
