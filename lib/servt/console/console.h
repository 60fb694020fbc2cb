/* What plain servt shows and asks. Piped, its standard output is the course's, byte for byte. */
#ifndef SERVT_CONSOLE_CONSOLE_H
#define SERVT_CONSOLE_CONSOLE_H

#include "common/protocol/channel.h"
#include "servt/console/drawing.h"
#include "servt/referee/referee.h"

/* Why `console_ask` gave no move. */
typedef enum { CONSOLE_INPUT_ENDED, CONSOLE_QUIT, CONSOLE_UNDO } ConsoleStop;

typedef struct {
    Terminal terminal; /* behind standard output */
    bool interactive;  /* Standard input is a terminal too, so the prompt takes commands. */
    bool human[2];
    /* The protocol has no take-back, so the game starts again with `nth_move`. False until we know
     * that the opponent understands that, or the human has been warned. */
    bool may_undo;
    bool introduced; /* the commands */
    const char *program_path;
    Channel keyboard;
    int shown_length; /* of the position after a human's last move in this game */
    ConsoleStop stop;
    Position earlier; /* after CONSOLE_UNDO, where to go on from */
} Console;

void console_open(Console *console, const bool human[2], const char *program_path);

/* A Chooser whose context is the console. When it returns false, `stop` says why. A signal counts
 * as the end of the input. */
bool console_ask(void *context, const Position *position, Move *move);

/* The final board and the result. The reason for a forfeit goes to stderr. */
void console_show_result(Console *console, const GameRecord *record);

/* Ends a command's line with any --game option, then `option` and the position. */
void console_show_position(const Position *position, const char *option);

#endif
