#include "servt/console/console.h"

#include "common/base/text.h"
#include "common/game/registry.h"
#include "servt/console/hint.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { FEW_MOVES = 4 }; /* So few choices are worth listing. */

void console_open(Console *console, const bool human[2], const char *program_path) {
    *console = (Console){.terminal = terminal_probe(stdout),
                         .human = {human[SIDE_X], human[SIDE_O]},
                         .program_path = program_path};
    console->interactive = console->terminal.present && isatty(STDIN_FILENO);
    channel_open(&console->keyboard, STDIN_FILENO);
}

static void show_board(const Console *console, const Position *position) {
    if (console->terminal.present) {
        putchar('\n');
        drawing_write_board(stdout, position, console->terminal);
    } else {
        char text[GAME_DRAWING_TEXT];
        position->game->draw(&position->state, text);
        fputs(text, stdout);
    }
}

static void show_moves(const Game *game, const Move *moves, int count, const char *separator) {
    for (int i = 0; i < count; i++) {
        char text[GAME_MOVE_TEXT];
        game->move_text(moves[i], text);
        printf("%s%s", i > 0 ? separator : "", text);
    }
}

static void tell_last_turn(const Console *console, const Position *position) {
    const Game *game = position->game;
    if (game->dealt_moves > 0 && position->length == game->dealt_moves) {
        fputs("The referee placed the first mark. ", stdout);
    } else if (position->length > console->shown_length) {
        int first = console->shown_length > 0 ? console->shown_length : position->length - 1;
        drawing_write_side(stdout, side_other(position->state.side), console->terminal);
        fputs(" played ", stdout);
        show_moves(game, position->moves + first, position->length - first, ", ");
        fputs(". ", stdout);
    }
}

static void tell_choices(const Console *console, const Position *position) {
    const Game *game = position->game;
    Move moves[GAME_MAX_MOVES];
    int count = game->legal_moves(&position->state, moves);
    drawing_write_side(stdout, position->state.side, console->terminal);
    if (game->layout.boards_across > 1) {
        printf(" plays in board %d.\n", position->state.focus + 1);
    } else if (count <= FEW_MOVES) {
        fputs(" must play ", stdout);
        show_moves(game, moves, count, " or ");
        puts(".");
    } else {
        fputs(" to play, such as ", stdout);
        show_moves(game, (Move[]){moves[0], moves[count - 1]}, 2, " or ");
        puts(".");
    }
}

/* A cell's digit, which the board's may precede: "7", "17" or "1 7". */
static bool parse_digits(const Position *position, const char *line, Move *move, Error *why) {
    const GameState *state = &position->state;
    const char *cell = line[strspn(line, "123456789 \t,.")] == '\0' ? line : "";
    char digits[4] = "";
    for (size_t count = 0; *cell != '\0' && count + 1 < sizeof digits; cell++) {
        if (isdigit((unsigned char)*cell)) {
            digits[count++] = *cell;
        }
    }
    bool names_board = strlen(digits) == 2;
    if (names_board && digits[0] - '1' != state->focus) {
        return error_set(why, "that is cell %c of board %c, and %c must play in board %d",
                         digits[1], digits[0], side_letter(state->side), state->focus + 1);
    }
    return position->game->parse_move(state, digits + names_board, move, why);
}

/* In piped input, as on the course's server, the first digit from 1 to 9 counts, wherever it
 * stands. */
static bool parse_line(const Console *console, const Position *position, const char *line,
                       Move *move, Error *why) {
    const Game *game = position->game;
    if (game->single_digit && console->interactive) {
        return parse_digits(position, line, move, why);
    }
    char digit[] = {line[strcspn(line, "123456789")], '\0'};
    return game->parse_move(&position->state, game->single_digit ? digit : line, move, why);
}

static void explain_refusal(const Console *console, const Game *game, const Error *why) {
    if (console->terminal.present) {
        printf("Not allowed: %s.\n", why->text);
    } else if (!game->single_digit) { /* The course's server only asks again. */
        fprintf(stderr, "servt: %s\n", why->text);
    }
}

static void tell_who_thinks(const Console *console, const Position *position, Move move) {
    GameState next = position->state;
    position->game->play(&next, move);
    if (console->terminal.present && next.outcome == OUTCOME_NONE && !console->human[next.side]) {
        drawing_write_side(stdout, next.side, console->terminal);
        puts(" is thinking...");
    }
}

static void show_help(const Console *console, const Position *position) {
    if (position->game->layout.boards_across > 1) {
        puts("Three in a row on any board wins. The cell that you take is the board in which your\n"
             "opponent plays next. Type the cell's number, or the board's and then the cell's.");
    }
    tell_choices(console, position);
    puts("  hint   ask the engine for a move\n"
         "  undo   take back your last move\n"
         "  quit   stop, and show the command that resumes the game");
}

static void show_hint(const Position *position) {
    Error error;
    if (!hint_write(stdout, position, &error) && !wait_is_stopped()) {
        printf("No hint: %s.\n", error.text);
    }
}

/* Finds the position in which a human last chose a move. */
static bool find_earlier(Console *console, const Position *position) {
    Position replayed;
    position_start(&replayed, position->game);
    bool found = false;
    for (int i = 0; i < position->length; i++) {
        if (i >= position->game->dealt_moves && console->human[replayed.state.side]) {
            console->earlier = replayed;
            found = true;
        }
        position_play(&replayed, position->moves[i]);
    }
    return found;
}

static bool agree_to_undo(Console *console, const Position *position) {
    if (!find_earlier(console, position)) {
        puts("There is no move to take back.");
        return false;
    }
    if (!console->may_undo) {
        puts("To undo, the opponent is sent the game anew with nth_move. Our agent knows that\n"
             "message, but the course's agents do not, and forfeit. Type undo again to go ahead.");
        console->may_undo = true;
        return false;
    }
    console->shown_length = console->earlier.length;
    return true;
}

typedef enum { LINE_MOVE, LINE_ANSWERED, LINE_STOPS } LineKind;

static LineKind obey_command(Console *console, const Position *position, const char *line) {
    if (strcasecmp(line, "help") == 0 || strcmp(line, "?") == 0) {
        show_help(console, position);
    } else if (strcasecmp(line, "hint") == 0) {
        show_hint(position);
    } else if (strcasecmp(line, "quit") == 0 || strcasecmp(line, "exit") == 0) {
        console->stop = CONSOLE_QUIT;
        return LINE_STOPS;
    } else if (strcasecmp(line, "undo") != 0) {
        return LINE_MOVE;
    } else if (agree_to_undo(console, position)) {
        console->stop = CONSOLE_UNDO;
        return LINE_STOPS;
    }
    return LINE_ANSWERED;
}

static void show_turn(Console *console, const Position *position) {
    show_board(console, position);
    if (console->interactive && !console->introduced) {
        puts("Type a move, or hint, undo, help or quit.");
        console->introduced = true;
    }
    if (console->terminal.present) {
        tell_last_turn(console, position);
        tell_choices(console, position);
    }
}

bool console_ask(void *context, const Position *position, Move *move) {
    Console *console = context;
    show_turn(console, position);
    for (;;) {
        printf("next move for %c ? ", side_letter(position->state.side));
        fflush(stdout);
        char line[CHANNEL_CAPACITY + 1];
        if (channel_read_line(&console->keyboard, line, WAIT_FOREVER) != CHANNEL_READY) {
            return false;
        }
        LineKind kind = console->interactive ? obey_command(console, position, line) : LINE_MOVE;
        if (kind == LINE_STOPS) {
            return false;
        }
        Error why;
        if (kind == LINE_MOVE && parse_line(console, position, line, move, &why)) {
            console->shown_length = position->length + 1;
            tell_who_thinks(console, position, *move);
            return true;
        }
        if (kind == LINE_MOVE) {
            explain_refusal(console, position->game, &why);
        }
    }
}

void console_show_position(const Position *position, const char *option) {
    const Game *game = position->game;
    char moves[POSITION_TEXT];
    position_text(position, game->single_digit ? "" : " ", moves);
    if (game != registry_default()) {
        printf(" --game %s", game->name);
    }
    printf("%s ", option);
    text_write_shell_word(stdout, position->length > 0 ? moves : "start");
    putchar('\n');
}

/* Names the agent as the user named servt: ./agent, or nineboard-agent. */
static void show_review_command(const char *path, const Position *position) {
    size_t length = strlen(path);
    size_t stem = strlen("servt");
    bool usual = length >= stem && strcmp(path + length - stem, "servt") == 0;
    char agent[PATH_MAX];
    snprintf(agent, sizeof agent, "%.*sagent", usual ? (int)(length - stem) : 0, path);
    fputs("To review: ", stdout);
    text_write_shell_word(stdout, agent);
    fputs(" review", stdout);
    console_show_position(position, "");
}

void console_show_result(Console *console, const GameRecord *record) {
    Position shown = record->position;
    if (record->late_move != NO_MOVE) { /* The course's server draws it too. */
        position_play(&shown, record->late_move);
    }
    show_board(console, &shown);
    if (record->outcome == OUTCOME_DRAW) {
        printf("draw (%s)\n", cause_announced(record->cause));
    } else {
        printf("Player %c wins (%s)\n", side_letter(side_other(record_loser(record))),
               cause_announced(record->cause));
    }
    if (console->terminal.present && record->position.length > 0) {
        show_review_command(console->program_path, &record->position);
    }
    fflush(stdout);
    if (record->note[0] != '\0') {
        fprintf(stderr, "servt: %s\n", record->note);
    }
    console->shown_length = 0;
}
