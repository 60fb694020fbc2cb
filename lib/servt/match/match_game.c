#include "servt/match/match_game.h"

#include "servt/process/pause.h"

#include <string.h>

/* For an agent to leave by itself, perhaps saving a file, after the game. */
#define GRACE_SECONDS 0.25

/* At fast clocks a hung agent should not cost a whole second more. */
#define OVERTIME_SHARE 0.1
#define LEAST_OVERTIME_SECONDS 0.1

/* Of the loser's stderr. Two of these fit a note. */
enum { NOTE_STDERR_BYTES = 700 };

static void note(GameRecord *record, const char *text) {
    record_note(record, text, strlen(text));
}

static void note_stderr(GameRecord *record, const Process *process) {
    char text[NOTE_STDERR_BYTES];
    bool has_left = record->cause == CAUSE_DISCONNECT || record->cause == CAUSE_NEVER_CONNECTED;
    note(record, digest_note(&process->report.digest, has_left && process_has_failed(process), text,
                             sizeof text));
}

static void record_absence(GameRecord *record, const Seat seats[2]) {
    Side absent = seats[SIDE_X].connected ? SIDE_O : SIDE_X;
    bool both = absent == SIDE_X && !seats[SIDE_O].connected;
    Error fault;
    seat_describe_absence(&seats[absent], &fault);
    record_forfeit(record, absent, CAUSE_NEVER_CONNECTED, fault.text);
    note_stderr(record, &seats[absent].process);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        record->not_found[side] = process_was_not_found(&seats[side].process);
    }
    if (both) {
        record->outcome = OUTCOME_DRAW;
        seat_describe_absence(&seats[SIDE_O], &fault);
        note(record, "; O ");
        note(record, fault.text);
        note_stderr(record, &seats[SIDE_O].process);
    }
}

static MatchGameStatus play(Seat seats[2], TimeControl clock, const Position *opening,
                            GameRecord *record, Error *error) {
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        SeatStatus status = seat_await_process(&seats[side], error);
        if (status == SEAT_STOPPED || status == SEAT_FAILED) {
            return status == SEAT_STOPPED ? MATCH_GAME_STOPPED : MATCH_GAME_FAILED;
        }
        if (status == SEAT_ABSENT && seats[side].process.starved) {
            error_set(
                error,
                "other work on this machine kept %c from a CPU until it was too late to connect",
                side_letter(side));
            return MATCH_GAME_STARVED;
        }
    }
    if (!seats[SIDE_X].connected || !seats[SIDE_O].connected) {
        record_start(record, opening);
        record_absence(record, seats);
        return MATCH_GAME_PLAYED;
    }
    Timing timing = {.clock = clock,
                     .overtime = fmax(LEAST_OVERTIME_SECONDS, OVERTIME_SHARE * clock.initial),
                     .pause_abandons = true,
                     .excuses_load = true};
    referee_greet(seats);
    if (!referee_play(seats, opening, timing, record)) {
        return MATCH_GAME_STOPPED;
    }
    if (record->starved) {
        record_describe_starvation(record, error);
    }
    return record->starved ? MATCH_GAME_STARVED : MATCH_GAME_PLAYED;
}

MatchGameStatus match_game_play(const Launch players[2], const Position *opening,
                                GameRecord *record, Error *error) {
    long pauses = pause_count();
    Seat seats[2] = {0};
    MatchGameStatus status = MATCH_GAME_FAILED;
    if (process_start(&seats[SIDE_X].process, &players[SIDE_X], error) &&
        process_start(&seats[SIDE_O].process, &players[SIDE_O], error)) {
        status = play(seats, players[SIDE_X].terms.clock, opening, record, error);
    }
    bool paused = pause_count() != pauses;
    seat_close_both(seats, GRACE_SECONDS);
    if (paused && status != MATCH_GAME_FAILED) {
        error_set(error, "this machine keeps pausing");
        return wait_is_stopped() ? MATCH_GAME_STOPPED : MATCH_GAME_PAUSED;
    }
    if (status != MATCH_GAME_PLAYED || !cause_is_forfeit(record->cause)) {
        return status;
    }
    if (record->cause != CAUSE_NEVER_CONNECTED) {
        const Process *loser = &seats[record_loser(record)].process;
        record_note_exit(record, loser);
        note_stderr(record, loser);
    }
    /* Whatever signalled us, such as a shutdown, may have killed the agent too. */
    return wait_is_stopped() ? MATCH_GAME_STOPPED : MATCH_GAME_PLAYED;
}
