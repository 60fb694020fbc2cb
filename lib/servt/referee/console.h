/* What plain servt shows and asks. Piped, its standard output is the course's, byte for byte. */
#ifndef SERVT_REFEREE_CONSOLE_H
#define SERVT_REFEREE_CONSOLE_H

#include "common/protocol/channel.h"
#include "servt/referee/drawing.h"
#include "servt/referee/referee.h"

typedef struct {
    Terminal terminal; /* behind standard output */
    bool human[2];
    const char *program_path;
    Channel keyboard;
    int shown_length; /* of the position after a human's last move in this game */
} Console;

void console_open(Console *console, const bool human[2], const char *program_path);

/* A Chooser whose context is the console. False at the end of the input, or on a signal. */
bool console_ask(void *context, const Position *position, Move *move);

/* The final board and the result. The reason for a forfeit goes to stderr. */
void console_show_result(Console *console, const GameRecord *record);

/* On a terminal, the moves of an unfinished game, so that it can be taken up again. */
void console_show_unfinished(const Console *console, const Position *position);

#endif
