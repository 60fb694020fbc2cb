#include "servt/referee/series.h"

#include "servt/referee/console.h"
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

static bool play_game(SeriesRun *run, const Position *opening, long played, Error *error) {
    GameRecord *record = &run->record;
    for (Side side = SIDE_X; played > 0 && side <= SIDE_O; side++) {
        if (seat_has_left(&run->seats[side])) {
            return fail_on_leaver(run, side, played, error);
        }
    }
    Timing timing = {.clock = run->series->terms.clock, .overtime = REFEREE_COURSE_OVERTIME};
    if (!referee_play(run->seats, opening, timing, record)) {
        console_show_unfinished(&run->console, &record->position);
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
    return good;
}

bool series_play(const Series *series, Error *error) {
    SeriesRun run = {.series = series};
    console_open(&run.console, series->human, series->program_path);
    bool good = seat_players(&run, error) && play_games(&run, error);
    net_stop_listening(&run.listener);
    seat_close_both(run.seats, GRACE_SECONDS);
    return good;
}
