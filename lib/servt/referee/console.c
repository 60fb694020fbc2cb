#include "servt/referee/console.h"

#include "common/base/text.h"
#include "common/game/registry.h"

#include <string.h>
#include <unistd.h>

enum { FEW_MOVES = 4 }; /* So few choices are worth listing. */

void console_open(Console *console, const bool human[2], const char *program_path) {
    *console = (Console){.terminal = terminal_probe(stdout),
                         .human = {human[SIDE_X], human[SIDE_O]},
                         .program_path = program_path};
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

/* As on the course's server, the first digit from 1 to 9 counts, wherever it stands. */
static bool parse_line(const Position *position, const char *line, Move *move, Error *why) {
    const Game *game = position->game;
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

bool console_ask(void *context, const Position *position, Move *move) {
    Console *console = context;
    show_board(console, position);
    if (console->terminal.present) {
        tell_last_turn(console, position);
        tell_choices(console, position);
    }
    for (Error why;; explain_refusal(console, position->game, &why)) {
        printf("next move for %c ? ", side_letter(position->state.side));
        fflush(stdout);
        char line[CHANNEL_CAPACITY + 1];
        if (channel_read_line(&console->keyboard, line, WAIT_FOREVER) != CHANNEL_READY) {
            return false;
        }
        if (parse_line(position, line, move, &why)) {
            console->shown_length = position->length + 1;
            tell_who_thinks(console, position, *move);
            return true;
        }
    }
}

/* The --game option and the position, as words for the shell. */
static void show_arguments(const Position *position, const char *option) {
    const Game *game = position->game;
    char moves[POSITION_TEXT];
    position_text(position, game->single_digit ? "" : " ", moves);
    if (game != registry_default()) {
        printf(" --game %s", game->name);
    }
    printf(game->single_digit ? "%s %s\n" : "%s '%s'\n", option, moves);
}

/* Names the agent as the user named servt: ./agent, or nineboard-agent. */
static void show_review_command(const char *path, const Position *position) {
    size_t length = strlen(path);
    size_t stem = strlen("servt");
    bool usual = length >= stem && strcmp(path + length - stem, "servt") == 0;
    char prefix[512];
    text_escape(prefix, sizeof prefix, path, usual ? length - stem : 0);
    printf(strchr(prefix, ' ') ? "To review: '%sagent' review" : "To review: %sagent review",
           prefix);
    show_arguments(position, "");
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

void console_show_unfinished(const Console *console, const Position *position) {
    if (console->terminal.present && position->length > 0) {
        fputs("\nTo go on from here, add:", stdout);
        show_arguments(position, " --opening");
    }
    fflush(stdout);
}
