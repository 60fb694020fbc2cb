#include "cli/servt/play_series.h"

#include "cli/servt/play_console.h"
#include "referee/referee.h"

/* For an agent to finish its output and leave after `end.`. */
#define GRACE_SECONDS 1.0

typedef struct {
    const Series *series;
    Console console;
    Listener listener; /* for agents that come by themselves */
    int shown_port;    /* 0 if there is none to show */
    Seat seats[2];
    GameRecord record;
} Session;

static bool is_public(const Series *series, Side side) {
    return !series->human[side] && series->commands[side] == NULL;
}

static bool open_public_port(Session *session, Error *error) {
    const Series *series = session->series;
    if (!is_public(series, SIDE_X) && !is_public(series, SIDE_O)) {
        return true;
    }
    int port = series->port == SERIES_NO_PORT ? TERMS_DEFAULT_PORT : series->port;
    bool good = net_listen(&session->listener, series->bind, port, error);
    session->shown_port = session->listener.port;
    return good;
}

/* With no public port, the first launched agent takes the one asked for. */
static bool launch_player(Session *session, Side side, Error *error) {
    const Series *series = session->series;
    bool first = session->shown_port == 0;
    Launch launch = {.command = series->commands[side],
                     .terms = series->terms,
                     .seed = random_mix(series->seed + side),
                     .port = first && series->port != SERIES_NO_PORT ? series->port : 0,
                     .show_output = true};
    Process *process = &session->seats[side].process;
    bool good = process_start(process, &launch, error);
    session->shown_port = first ? process->listener.port : session->shown_port;
    return good;
}

static bool fill_seat(Session *session, Side side, Error *error) {
    Seat *seat = &session->seats[side];
    if (session->series->human[side]) {
        seat->chooser = (Chooser){console_ask, &session->console};
        return true;
    }
    SeatStatus status = is_public(session->series, side)
                            ? seat_accept(seat, &session->listener, error)
                            : seat_await_process(seat, error);
    if (status == SEAT_ABSENT) {
        seat_describe_absence(seat, error);
        error_set(error, "%c (%.200s) %s", side_letter(side), session->series->commands[side],
                  error->text);
    }
    return status == SEAT_CONNECTED;
}

static bool seat_players(Session *session, Error *error) {
    if (!open_public_port(session, error)) {
        return false;
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (session->series->commands[side] != NULL && !launch_player(session, side, error)) {
            return false;
        }
    }
    bool announce =
        session->console.terminal ? session->listener.count > 0 : session->shown_port != 0;
    if (announce) {
        printf("Connecting to port %d\n", session->shown_port);
        fflush(stdout);
    }
    bool seated = fill_seat(session, SIDE_X, error) && fill_seat(session, SIDE_O, error);
    net_stop_listening(&session->listener);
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

static bool fail_on_leaver(const Session *session, Side side, long played, Error *error) {
    return error_set(error, "%c disconnected, so only %ld of %ld games %s played",
                     side_letter(side), played, session->series->games,
                     played == 1 ? "was" : "were");
}

static bool play_game(Session *session, const Position *opening, long played, Error *error) {
    GameRecord *record = &session->record;
    for (Side side = SIDE_X; played > 0 && side <= SIDE_O; side++) {
        if (seat_has_left(&session->seats[side])) {
            return fail_on_leaver(session, side, played, error);
        }
    }
    Timing timing = {session->series->terms.clock, REFEREE_COURSE_OVERTIME};
    if (!referee_play(session->seats, opening, timing, record)) {
        console_show_unfinished(&session->console, &record->position);
        return error_set(error, "the input ended before the game did, so there is no result");
    }
    if (played > 0 && left_before_game(record)) {
        return fail_on_leaver(session, record_loser(record), played, error);
    }
    console_show_result(&session->console, record);
    return true;
}

static bool play_games(Session *session, Error *error) {
    const Series *series = session->series;
    Random random = {series->seed};
    Position opening = series->opening;
    referee_greet(session->seats);
    bool good = true;
    for (long played = 0; good && played < series->games; played++) {
        referee_deal(&opening, &random);
        good = play_game(session, &opening, played, error);
        position_start(&opening, series->terms.game);
    }
    putchar('\n');
    fflush(stdout);
    return good;
}

bool series_play(const Series *series, Error *error) {
    Session session = {.series = series};
    console_open(&session.console, series->human);
    bool good = seat_players(&session, error) && play_games(&session, error);
    net_stop_listening(&session.listener);
    seat_close_both(session.seats, GRACE_SECONDS);
    return good;
}
