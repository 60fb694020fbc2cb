#include "servt/referee/referee.h"

#include "common/base/system.h"

typedef struct {
    Seat *seats;
    GameRecord *record;
    double overtime;
    Clock clocks[2];
    int known[2]; /* how many of the moves each side has made or been told */
    char message[MESSAGE_TEXT];
} Table;

void referee_deal(Position *opening, Random *random) {
    while (opening->length < opening->game->dealt_moves) {
        Move moves[GAME_MAX_MOVES];
        int count = opening->game->legal_moves(&opening->state, moves);
        position_play(opening, moves[random_below(random, count)]);
    }
}

void referee_greet(Seat seats[2]) {
    seat_tell(&seats[SIDE_X], MESSAGE_INIT_TEXT);
    seat_tell(&seats[SIDE_O], MESSAGE_INIT_TEXT);
}

static int64_t microseconds_since(double start) {
    return (int64_t)((system_seconds() - start) * 1e6);
}

static void make_move(Table *table, Side side, Move move, int64_t microseconds) {
    GameRecord *record = table->record;
    record->microseconds[record->position.length] = microseconds;
    position_play(&record->position, move);
    table->known[side] = record->position.length;
    record->outcome = record->position.state.outcome;
    if (record->outcome != OUTCOME_NONE) {
        record->cause = cause_of_ending(&record->position);
    }
}

static bool ask_chooser(Table *table, Side side) {
    const Chooser *chooser = &table->seats[side].chooser;
    double asked_at = system_seconds();
    Move move;
    if (!chooser->choose(chooser->context, &table->record->position, &move)) {
        return false;
    }
    make_move(table, side, move, microseconds_since(asked_at));
    return true;
}

static bool ends_game(const Position *position, Move move) {
    GameState state = position->state;
    position->game->play(&state, move);
    return state.outcome != OUTCOME_NONE;
}

static void judge_move(Table *table, Side side, Move move, int64_t microseconds) {
    Clock *clock = &table->clocks[side];
    double allowed = clock_seconds_left(clock);
    clock_charge(clock, microseconds);
    if (clock->balance >= 0 || ends_game(&table->record->position, move)) {
        make_move(table, side, move, microseconds);
        return;
    }
    Error fault;
    error_set(&fault, "took %.3f s with %.3f s on its clock", (double)microseconds / 1e6, allowed);
    record_forfeit(table->record, side, CAUSE_TIMEOUT, fault.text);
    table->record->late_move = move;
}

static double longest_wait(const Table *table, Side side) {
    double left = clock_seconds_left(&table->clocks[side]);
    return fmin(floor(left) + 1, left + table->overtime);
}

static bool ask_agent(Table *table, Side side) {
    static const Cause CAUSES[] = {[REPLY_ILLEGAL] = CAUSE_ILLEGAL_MOVE,
                                   [REPLY_MISSING] = CAUSE_TIMEOUT,
                                   [REPLY_DISCONNECTED] = CAUSE_DISCONNECT};
    Seat *seat = &table->seats[side];
    const Position *position = &table->record->position;
    Error fault;
    if (reply_find_extra(&seat->replies, &fault)) {
        record_forfeit(table->record, side, CAUSE_ILLEGAL_MOVE, fault.text);
        return true;
    }
    clock_credit(&table->clocks[side]);
    message_write_request(table->message, position, table->known[side]);
    /* Before sending: the agent that wakes may take our CPU, and would think for free. */
    double asked_at = system_seconds();
    seat_tell(seat, table->message);
    Move move;
    ReplyStatus status =
        reply_read(&seat->replies, position, asked_at + longest_wait(table, side), &move, &fault);
    if (status == REPLY_MOVE) {
        judge_move(table, side, move, microseconds_since(asked_at));
    } else if (status != REPLY_STOPPED) {
        record_forfeit(table->record, side, CAUSES[status], fault.text);
    }
    return status != REPLY_STOPPED;
}

static void announce_start(Table *table, Side side) {
    Seat *seat = &table->seats[side];
    if (seat->garbled) {
        reply_discard(&seat->replies);
    }
    message_write_start(table->message, side);
    seat_tell(seat, table->message);
}

static void announce_result(Table *table, Side side) {
    const GameRecord *record = table->record;
    Seat *seat = &table->seats[side];
    if (!cause_is_forfeit(record->cause) && table->known[side] < record->position.length) {
        message_write_last_move(table->message, &record->position, table->known[side]);
        seat_tell(seat, table->message);
    }
    message_write_result(table->message, side, record->outcome, record->cause);
    seat_tell(seat, table->message);
    seat->garbled = record->cause == CAUSE_ILLEGAL_MOVE && side == record_loser(record);
}

bool referee_play(Seat seats[2], const Position *opening, Timing timing, GameRecord *record) {
    Table table = {.seats = seats,
                   .record = record,
                   .overtime = timing.overtime,
                   .clocks = {clock_start(timing.clock), clock_start(timing.clock)}};
    record_start(record, opening);
    announce_start(&table, SIDE_X);
    announce_start(&table, SIDE_O);
    while (record->outcome == OUTCOME_NONE) {
        Side side = record->position.state.side;
        if (!(seats[side].connected ? ask_agent(&table, side) : ask_chooser(&table, side))) {
            return false;
        }
    }
    announce_result(&table, SIDE_X);
    announce_result(&table, SIDE_O);
    return true;
}
