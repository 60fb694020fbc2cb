/* A test's own end of a loopback connection. Any failure of these helpers fails the test. */
#ifndef SUPPORT_SOCKET_H
#define SUPPORT_SOCKET_H

#include "support/run.h"

/* The port that a servt started with `-p 0` announces. */
int socket_port_of(Run *servt);

int socket_connect(int port);

/* Starts `$AGENT -p PORT OPTIONS` and returns its connection. */
int socket_serve_agent(Run *agent, const char *options);

void socket_send(int socket, const char *text);

/* The next bytes must be exactly these. */
void socket_expect(int socket, const char *text);

/* The next line with its newline, or what is left. It lasts until the next call. */
const char *socket_line(int socket);

/* These bytes and then the end of the stream must come. Closes the socket. */
void socket_expect_last(int socket, const char *text);

#endif
