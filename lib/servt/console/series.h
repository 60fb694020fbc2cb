/* Plain servt: seats two players and plays their games on one connection each. */
#ifndef SERVT_CONSOLE_SERIES_H
#define SERVT_CONSOLE_SERIES_H

#include "common/game/position.h"
#include "common/protocol/terms.h"

enum { SERIES_NO_PORT = -1 };

typedef struct {
    bool human[2];
    const char *commands[2]; /* A side with neither is played by the next agent to connect. */
    const char *bind;        /* NULL for loopback */
    int port;                /* or SERIES_NO_PORT if none was asked for */
    Terms terms;
    Position opening; /* of the first game; the referee deals what it lacks */
    long games;
    uint64_t seed;
    const char *program_path; /* how servt was started */
} Series;

/* False unless every game was played, or a human typed `quit`. */
bool series_play(const Series *series, Error *error);

#endif
