#include "servt/console/series.h"

#include "common/base/text.h"
#include "servt/console/console.h"
#include "servt/process/reference.h"
#include "servt/referee/referee.h"

/* For an agent to finish its output and leave after `end.`. */
#define GRACE_SECONDS 1.0

typedef struct {
    const Series *series;
    Console console;
    Listener listener; /* for agents that come by themselves */
    int shown_port;    /* 0 if there is none to show */
    Seat seats[2];
    GameRecord record;
} SeriesRun;

static bool is_public(const Series *series, Side side) {
    return !series->human[side] && series->commands[side] == NULL;
}

static bool open_public_port(SeriesRun *run, Error *error) {
    const Series *series = run->series;
    if (!is_public(series, SIDE_X) && !is_public(series, SIDE_O)) {
        return true;
    }
    int port = series->port == SERIES_NO_PORT ? TERMS_DEFAULT_PORT : series->port;
    bool good = net_listen(&run->listener, series->bind, port, error);
    run->shown_port = run->listener.port;
    return good;
}

/* With no public port, the first launched agent takes the one asked for. */
static bool launch_player(SeriesRun *run, Side side, Error *error) {
    const Series *series = run->series;
    bool first = run->shown_port == 0;
    Launch launch = {.command = series->commands[side],
                     .terms = series->terms,
                     .seed = random_mix(series->seed + side),
                     .port = first && series->port != SERIES_NO_PORT ? series->port : 0,
                     .show_output = true};
    Process *process = &run->seats[side].process;
    bool good = process_start(process, &launch, error);
    run->shown_port = first ? process->listener.port : run->shown_port;
    return good;
}

static bool fill_seat(SeriesRun *run, Side side, Error *error) {
    Seat *seat = &run->seats[side];
    if (run->series->human[side]) {
        seat->chooser = (Chooser){console_ask, &run->console};
        return true;
    }
    SeatStatus status = is_public(run->series, side) ? seat_accept(seat, &run->listener, error)
                                                     : seat_await_process(seat, error);
    if (status == SEAT_ABSENT) {
        seat_describe_absence(seat, error);
        error_set(error, "%c (%.200s) %s", side_letter(side), run->series->commands[side],
                  error->text);
    }
    return status == SEAT_CONNECTED;
}

static bool seat_players(SeriesRun *run, Error *error) {
    if (!open_public_port(run, error)) {
        return false;
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (run->series->commands[side] != NULL && !launch_player(run, side, error)) {
            return false;
        }
    }
    bool announce = run->console.terminal.present ? run->listener.count > 0 : run->shown_port != 0;
    if (announce) {
        printf("Connecting to port %d\n", run->shown_port);
        fflush(stdout);
    }
    bool seated = fill_seat(run, SIDE_X, error) && fill_seat(run, SIDE_O, error);
    net_stop_listening(&run->listener);
    if (seated && announce) {
        putchar('\n');
        fflush(stdout);
    }
    return seated;
}

/* Many agents leave after one game, and we may only find out by asking for a move in the next. */
static bool left_before_game(const GameRecord *record) {
    if (record->cause != CAUSE_DISCONNECT) {
        return false;
    }
    GameState state;
    record->position.game->start(&state);
    for (int i = 0; i < record->position.length; i++) {
        if (i >= record->opening_length && state.side == record_loser(record)) {
            return false;
        }
        record->position.game->play(&state, record->position.moves[i]);
    }
    return true;
}

static bool fail_on_leaver(const SeriesRun *run, Side side, long played, Error *error) {
    return error_set(error, "%c disconnected, so only %ld of %ld games %s played",
                     side_letter(side), played, run->series->games, played == 1 ? "was" : "were");
}

static void show_option(const char *name, const char *value) {
    if (value != NULL) {
        printf(" %s ", name);
        text_write_shell_word(stdout, value);
    }
}

/* The whole command, as servt may have been started by make or a script. */
static void show_resume_command(const Series *series, const Position *position, long played) {
    TimeControl clock = series->terms.clock;
    TimeControl usual = terms_default().clock;
    fputs("\nTo go on from here: ", stdout);
    text_write_shell_word(stdout, series->program_path);
    printf("%s%s", series->human[SIDE_X] ? " -x" : "", series->human[SIDE_O] ? " -o" : "");
    show_option("--x-player", series->commands[SIDE_X]);
    show_option("--o-player", series->commands[SIDE_O]);
    show_option("--bind", series->bind);
    if (series->port != SERIES_NO_PORT) {
        printf(" -p %d", series->port);
    }
    if (clock.initial != usual.initial || clock.increment != usual.increment) {
        printf(" -t %.9g %.9g", clock.initial, clock.increment);
    }
    if (series->games - played > 1) {
        printf(" -n %ld", series->games - played);
    }
    console_show_position(position, " --opening");
    fflush(stdout);
}

/* A take-back starts the game again from an earlier position. */
static bool referee_with_undo(SeriesRun *run, const Position *opening) {
    Timing timing = {.clock = run->series->terms.clock, .overtime = REFEREE_COURSE_OVERTIME};
    while (!referee_play(run->seats, opening, timing, &run->record)) {
        if (run->console.stop != CONSOLE_UNDO) {
            return false;
        }
        run->console.stop = CONSOLE_INPUT_ENDED;
        opening = &run->console.earlier;
    }
    return true;
}

static bool play_game(SeriesRun *run, const Position *opening, long played, Error *error) {
    GameRecord *record = &run->record;
    for (Side side = SIDE_X; played > 0 && side <= SIDE_O; side++) {
        if (seat_has_left(&run->seats[side])) {
            return fail_on_leaver(run, side, played, error);
        }
    }
    if (!referee_with_undo(run, opening)) {
        if (run->console.terminal.present) {
            show_resume_command(run->series, &record->position, played);
        }
        return error_set(error, "the input ended before the game did, so there is no result");
    }
    if (played > 0 && left_before_game(record)) {
        return fail_on_leaver(run, record_loser(record), played, error);
    }
    console_show_result(&run->console, record);
    return true;
}

static bool play_games(SeriesRun *run, Error *error) {
    const Series *series = run->series;
    Random random = {series->seed};
    Position opening = series->opening;
    referee_greet(run->seats);
    bool good = true;
    for (long played = 0; good && played < series->games; played++) {
        referee_deal(&opening, &random);
        good = play_game(run, &opening, played, error);
        position_start(&opening, series->terms.game);
    }
    putchar('\n');
    fflush(stdout);
    return good || run->console.stop == CONSOLE_QUIT;
}

/* Whether the side can surely take up a game in the middle. */
static bool is_ours(const Series *series, Side side) {
    const char *command = series->commands[side];
    return series->human[side] || (command != NULL && reference_is_name(command));
}

bool series_play(const Series *series, Error *error) {
    SeriesRun run = {.series = series};
    console_open(&run.console, series->human, series->program_path);
    run.console.may_undo = is_ours(series, SIDE_X) && is_ours(series, SIDE_O);
    bool good = seat_players(&run, error) && play_games(&run, error);
    net_stop_listening(&run.listener);
    seat_close_both(run.seats, GRACE_SECONDS);
    return good;
}
