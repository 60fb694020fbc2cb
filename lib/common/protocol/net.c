#include "common/protocol/net.h"

#include "common/base/system.h"
#include "common/protocol/wait.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

enum { BACKLOG = 8, FREE_PORT_TRIES = 50, RETRY_MICROSECONDS = 10000, CONNECT_SECONDS = 10 };

typedef union {
    struct sockaddr_in6 v6; /* the largest first, so that an initialiser clears it all */
    struct sockaddr_in v4;
    struct sockaddr any;
} Address;

typedef struct {
    int count;
    Address items[NET_MAX_ADDRESSES];
} Addresses;

static socklen_t address_size(const Address *address) {
    return address->any.sa_family == AF_INET ? sizeof address->v4 : sizeof address->v6;
}

static in_port_t *address_port(Address *address) {
    return address->any.sa_family == AF_INET ? &address->v4.sin_port : &address->v6.sin6_port;
}

static bool address_equals(const Address *one, const Address *other) {
    return memcmp(&one->any, &other->any, address_size(one)) == 0;
}

static void add_address(Addresses *addresses, const Address *address) {
    for (int i = 0; i < addresses->count; i++) {
        if (address_equals(&addresses->items[i], address)) {
            return;
        }
    }
    if (addresses->count < NET_MAX_ADDRESSES) {
        addresses->items[addresses->count++] = *address;
    }
}

static bool add_host(Addresses *addresses, const char *host, Error *error) {
    struct addrinfo *found;
    int failure = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (failure != 0) {
        return error_set(error, "unknown host '%.200s': %s", host, gai_strerror(failure));
    }
    for (const struct addrinfo *each = found; each != NULL; each = each->ai_next) {
        Address address = {.v6 = {0}};
        memcpy(&address, each->ai_addr, each->ai_addrlen);
        add_address(addresses, &address);
    }
    freeaddrinfo(found);
    return true;
}

/* The course's Prolog agent connects to the machine's own name. Looking that up can take half a
 * minute, so we listen wherever systems put it: Debian at 127.0.1.1, systemd at 127.0.0.2. */
static Addresses loopback_addresses(void) {
    static const char *const LOOPBACK[NET_MAX_ADDRESSES] = {"127.0.0.1", "::1", "127.0.1.1",
                                                            "127.0.0.2"};
    Addresses addresses = {.count = NET_MAX_ADDRESSES};
    for (int i = 0; i < addresses.count; i++) {
        Address *address = &addresses.items[i];
        bool v4 = inet_pton(AF_INET, LOOPBACK[i], &address->v4.sin_addr) == 1;
        address->any.sa_family = v4 ? AF_INET : AF_INET6;
        if (!v4) {
            inet_pton(AF_INET6, LOOPBACK[i], &address->v6.sin6_addr);
        }
    }
    return addresses;
}

static void enable(int descriptor, int level, int option) {
    setsockopt(descriptor, level, option, &(int){1}, sizeof(int));
}

static int prepare(int descriptor) {
    if (descriptor >= 0) {
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
        enable(descriptor, IPPROTO_TCP, TCP_NODELAY);
#ifdef SO_NOSIGPIPE
        enable(descriptor, SOL_SOCKET, SO_NOSIGPIPE);
#endif
    }
    return descriptor;
}

/* Closes a socket after a failed call, and returns that call's errno. */
static int abandon(int descriptor) {
    int failure = errno;
    close(descriptor);
    return failure;
}

/* Returns 0 or an errno. */
static int listen_on(Listener *listener, Address address) {
    *address_port(&address) = htons((uint16_t)listener->port);
    socklen_t size = address_size(&address);
    int descriptor = prepare(socket(address.any.sa_family, SOCK_STREAM, 0));
    if (descriptor < 0) {
        return errno;
    }
    enable(descriptor, SOL_SOCKET, SO_REUSEADDR);
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    if (bind(descriptor, &address.any, size) != 0 || listen(descriptor, BACKLOG) != 0 ||
        getsockname(descriptor, &address.any, &size) != 0) {
        return abandon(descriptor);
    }
    listener->port = ntohs(*address_port(&address));
    listener->descriptors[listener->count++] = descriptor;
    return 0;
}

bool net_port_is_taken(int port) {
    struct sockaddr_in every_address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    int descriptor = prepare(socket(AF_INET, SOCK_STREAM, 0));
    if (descriptor < 0) {
        return false;
    }
    enable(descriptor, SOL_SOCKET, SO_REUSEADDR);
    bool bound = bind(descriptor, (struct sockaddr *)&every_address, sizeof every_address) == 0;
    return abandon(descriptor) == EADDRINUSE && !bound;
}

/* Returns 0 or an errno. An address that the machine lacks is no failure while another works. */
static int listen_on_all(Listener *listener, const Addresses *addresses, int port) {
    *listener = (Listener){.port = port};
#ifndef __linux__
    /* SO_REUSEADDR lets a server restart at once. On macOS and BSD it also lets one address be
     * taken from a server that listens on all of them, as the course's does. */
    if (port != 0 && net_port_is_taken(port)) {
        return EADDRINUSE;
    }
#endif
    int failure = EADDRNOTAVAIL;
    for (int i = 0; i < addresses->count; i++) {
        failure = listen_on(listener, addresses->items[i]);
        if (failure != 0 && failure != EADDRNOTAVAIL && failure != EAFNOSUPPORT) {
            net_stop_listening(listener);
            return failure;
        }
    }
    return listener->count > 0 ? 0 : failure;
}

bool net_listen(Listener *listener, const char *host, int port, Error *error) {
    Addresses addresses = host == NULL ? loopback_addresses() : (Addresses){0};
    if (host != NULL && !add_host(&addresses, host, error)) {
        return false;
    }
    int failure;
    int tries = port == 0 ? FREE_PORT_TRIES : 1; /* Free on one address is not free on all. */
    do {
        failure = listen_on_all(listener, &addresses, port);
    } while (failure == EADDRINUSE && --tries > 0);
    return failure == 0 ||
           error_set(error, "cannot listen on port %d: %s", port, strerror(failure));
}

void net_stop_listening(Listener *listener) {
    while (listener->count > 0) {
        close(listener->descriptors[--listener->count]);
    }
}

int net_accept(const Listener *listener, double deadline) {
    for (;;) {
        int ready = wait_for_input(listener->descriptors, listener->count, deadline);
        if (ready < 0) {
            return ready;
        }
        int descriptor = accept(listener->descriptors[ready], NULL, NULL);
        if (descriptor >= 0) {
            return prepare(descriptor);
        }
        if (errno != EAGAIN && errno != EINTR && errno != ECONNABORTED) {
            return NET_FAILED;
        }
    }
}

/* Returns 0 or an errno. */
static int connect_to(Address address, int port, int *descriptor) {
    *address_port(&address) = htons((uint16_t)port);
    socklen_t size = address_size(&address);
    *descriptor = prepare(socket(address.any.sa_family, SOCK_STREAM, 0));
    if (*descriptor < 0) {
        return errno;
    }
    struct timeval limit = {.tv_sec = CONNECT_SECONDS};
    setsockopt(*descriptor, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
    enable(*descriptor, SOL_SOCKET, SO_REUSEADDR); /* Our port must not block a later server. */
    Address own = {.v6 = {0}};
    if (connect(*descriptor, &address.any, size) != 0 ||
        getsockname(*descriptor, &own.any, &size) != 0) {
        return abandon(*descriptor);
    }
    if (address_equals(&own, &address)) { /* TCP lets a socket reach itself on an idle port. */
        close(*descriptor);
        return ECONNREFUSED;
    }
    return 0;
}

int net_connect(const char *host, int port, double patience, Error *error) {
    double deadline = system_seconds() + patience;
    Addresses addresses = {0};
    host = host != NULL ? host : "127.0.0.1";
    if (!add_host(&addresses, host, error)) {
        return -1;
    }
    for (;; usleep(RETRY_MICROSECONDS)) {
        int failure = 0;
        for (int i = 0; i < addresses.count; i++) {
            int descriptor;
            int result = connect_to(addresses.items[i], port, &descriptor);
            if (result == 0) {
                return descriptor;
            }
            failure = failure == ECONNREFUSED ? failure : result;
        }
        if (failure != ECONNREFUSED || system_seconds() >= deadline) {
            error_set(error, "cannot connect to %.200s port %d: %s", host, port,
                      strerror(failure == EINPROGRESS ? ETIMEDOUT : failure));
            return -1;
        }
    }
}
