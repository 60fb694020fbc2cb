#include "servt/referee/referee.h"

#include "common/base/system.h"
#include "servt/process/pause.h"
#include "servt/referee/starvation.h"

#include <string.h>

/* A faster reply is not worth measuring. */
#define INSTANT_SECONDS 0.001

/* The request in progress. */
typedef struct {
    double asked_at;  /* when the agent's time started to run */
    double deadline;  /* for its reply */
    double own_delay; /* usage_own_delay() before the last wait */
    bool given_up;
} Request;

typedef struct {
    Seat *seats;
    GameRecord *record;
    Timing timing;
    Clock clocks[2];
    int known[2]; /* how many of the moves each side has made or been told */
    char message[MESSAGE_TEXT];
} Referee;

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

static void make_move(Referee *referee, Side side, Move move, int64_t microseconds) {
    GameRecord *record = referee->record;
    record->microseconds[record->position.length] = microseconds;
    position_play(&record->position, move);
    referee->known[side] = record->position.length;
    record->outcome = record->position.state.outcome;
    if (record->outcome != OUTCOME_NONE) {
        record->cause = cause_of_ending(&record->position);
    }
}

static bool ask_chooser(Referee *referee, Side side) {
    const Chooser *chooser = &referee->seats[side].chooser;
    double asked_at = system_seconds();
    Move move;
    if (!chooser->choose(chooser->context, &referee->record->position, &move)) {
        return false;
    }
    make_move(referee, side, move, microseconds_since(asked_at));
    return true;
}

static bool ends_game(const Position *position, Move move) {
    GameState state = position->state;
    position->game->play(&state, move);
    return state.outcome != OUTCOME_NONE;
}

static void judge_move(Referee *referee, Side side, Move move, int64_t microseconds) {
    GameRecord *record = referee->record;
    Clock *clock = &referee->clocks[side];
    double left = clock_seconds_left(clock);
    clock_charge(clock, microseconds);
    record->replies[side]++;
    if (clock->balance >= 0 || ends_game(&record->position, move)) {
        make_move(referee, side, move, microseconds);
        return;
    }
    record->late_move = move;
    record->late_seconds = (double)microseconds / 1e6;
    record->seconds_left = left;
    Error fault;
    error_set(&fault, "took %.3f s with %.3f s on its clock", record->late_seconds, left);
    record_forfeit(record, side, CAUSE_TIMEOUT, fault.text);
}

/* Forfeits a request that got no legal move in reply. */
static void judge_failure(Referee *referee, Side side, ReplyStatus status, double waited,
                          Error *fault) {
    static const Cause CAUSES[] = {[REPLY_ILLEGAL] = CAUSE_ILLEGAL_MOVE,
                                   [REPLY_MISSING] = CAUSE_TIMEOUT,
                                   [REPLY_DISCONNECTED] = CAUSE_DISCONNECT};
    GameRecord *record = referee->record;
    if (status == REPLY_MISSING) {
        record->late_seconds = waited;
        record->idle_seconds = referee->seats[side].process.usage.idle;
        record->seconds_left = clock_seconds_left(&referee->clocks[side]);
        error_set(fault, "%s (waited %.3f s, with %.3f s on its clock)", fault->text, waited,
                  record->seconds_left);
    }
    if (record->got_nth_move[side] && record->replies[side] == 0) {
        error_set(fault, "was sent nth_move, which the course's agents do not know, and %s",
                  fault->text);
    }
    record_forfeit(record, side, CAUSES[status], fault->text);
}

static double longest_wait(const Referee *referee, Side side) {
    double left = clock_seconds_left(&referee->clocks[side]);
    return fmin(floor(left) + 1, left + referee->timing.overtime);
}

static Thinking thinking_so_far(const Referee *referee, Side side) {
    return (Thinking){referee->record->thinking_seconds[side],
                      referee->record->withheld_seconds[side]};
}

/* Brings the deadline up to date, after a while without a reply. */
static void review_request(const Referee *referee, Side side, Request *request) {
    const Timing *timing = &referee->timing;
    Usage *usage = &referee->seats[side].process.usage;
    usage_update(usage);
    double waited = usage->read_at - request->asked_at;
    double usual = longest_wait(referee, side);
    if (timing->excuses_load) {
        double excuse = starvation_excuse(thinking_so_far(referee, side),
                                          (Thinking){waited, fmin(usage->withheld, waited)});
        request->deadline = request->asked_at + fmin(usual + excuse, usage_longest_wait(usual));
    }
    request->given_up =
        timing->gives_up != NULL &&
        timing->gives_up(timing->context, &referee->record->position, waited, usage->idle);
    if (request->given_up) {
        request->deadline = WAIT_NOT_AT_ALL;
    }
}

static Request start_request(const Referee *referee, Side side) {
    usage_start_span(&referee->seats[side].process.usage);
    Request request = {.own_delay = usage_own_delay()};
    request.asked_at = system_seconds();
    request.deadline = request.asked_at + longest_wait(referee, side);
    return request;
}

/* Sends the request and waits for the reply to begin. False if a pause abandons the game. */
static bool send_request(Referee *referee, Side side, Request *request) {
    Seat *seat = &referee->seats[side];
    const Channel *channel = &seat->replies.channel;
    long pauses = pause_count();
    /* Before sending: the agent that wakes may take our CPU, and would think for free. */
    *request = start_request(referee, side);
    seat_tell(seat, referee->message);
    while (!channel->ended) {
        double until = fmin(request->deadline, usage_next_update(request->asked_at));
        bool silent = wait_for_input(&channel->descriptor, 1, until) == WAIT_TIMED_OUT;
        if (pause_count() != pauses) {
            if (referee->timing.pause_abandons) {
                return false;
            }
            pauses = pause_count();
            *request = start_request(referee, side);
        } else if (!silent) {
            break;
        } else {
            review_request(referee, side, request);
            if (system_seconds() >= request->deadline) {
                break;
            }
            request->own_delay = usage_own_delay();
        }
    }
    return true;
}

/* The clock also ran while we waited for a CPU ourselves. */
static Thinking measure_request(const Referee *referee, Side side, const Request *request) {
    Thinking move = {.taken = system_seconds() - request->asked_at};
    Usage *usage = &referee->seats[side].process.usage;
    if (move.taken > INSTANT_SECONDS) {
        double own_delay = usage_own_delay() - request->own_delay;
        usage_update(usage);
        move.withheld = fmin(usage->withheld + own_delay, move.taken);
    }
    return move;
}

static void record_thinking(Referee *referee, Side side, Thinking move, double left) {
    GameRecord *record = referee->record;
    if (referee->timing.excuses_load && record->cause == CAUSE_TIMEOUT &&
        move.taken - starvation_excuse(thinking_so_far(referee, side), move) < left) {
        record->starved = true;
        record->starved_side = side;
    }
    record->thinking_seconds[side] += move.taken;
    record->withheld_seconds[side] += move.withheld;
}

static bool ask_agent(Referee *referee, Side side) {
    Replies *replies = &referee->seats[side].replies;
    GameRecord *record = referee->record;
    Error fault;
    if (reply_find_extra(replies, &fault)) {
        record_forfeit(record, side, CAUSE_ILLEGAL_MOVE, fault.text);
        return true;
    }
    clock_credit(&referee->clocks[side]);
    double left = clock_seconds_left(&referee->clocks[side]);
    message_write_request(referee->message, &record->position, referee->known[side]);
    record->got_nth_move[side] |= strncmp(referee->message, "nth_move", strlen("nth_move")) == 0;
    Request request;
    if (!send_request(referee, side, &request)) {
        return false;
    }
    Move move;
    ReplyStatus status = reply_read(replies, &record->position, request.deadline, &move, &fault);
    Thinking thinking = measure_request(referee, side, &request);
    if (status == REPLY_MOVE) {
        judge_move(referee, side, move, (int64_t)(thinking.taken * 1e6));
    } else if (status != REPLY_STOPPED) {
        judge_failure(referee, side, status, thinking.taken, &fault);
    }
    record_thinking(referee, side, thinking, request.given_up ? 0 : left);
    return status != REPLY_STOPPED;
}

/* A loss on time has been judged by itself. */
static void record_usage(Referee *referee, Side side) {
    GameRecord *record = referee->record;
    Usage *usage = &referee->seats[side].process.usage;
    usage_update(usage);
    record->cpu_seconds[side] = usage->cpu;
    TimeControl clock = referee->timing.clock;
    if (referee->timing.excuses_load && record->cause != CAUSE_TIMEOUT &&
        starvation_spoils_play(thinking_so_far(referee, side),
                               clock.initial + record->replies[side] * clock.increment)) {
        record->starved = true;
        record->starved_side = side;
    }
}

static void announce_start(Referee *referee, Side side) {
    Seat *seat = &referee->seats[side];
    if (seat->garbled) {
        reply_discard(&seat->replies);
    }
    message_write_start(referee->message, side);
    seat_tell(seat, referee->message);
}

static void announce_result(Referee *referee, Side side) {
    const GameRecord *record = referee->record;
    Seat *seat = &referee->seats[side];
    if (!cause_is_forfeit(record->cause) && referee->known[side] < record->position.length) {
        message_write_last_move(referee->message, &record->position, referee->known[side]);
        seat_tell(seat, referee->message);
    }
    message_write_result(referee->message, side, record->outcome, record->cause);
    seat_tell(seat, referee->message);
    seat->garbled = record->cause == CAUSE_ILLEGAL_MOVE && side == record_loser(record);
}

bool referee_play(Seat seats[2], const Position *opening, Timing timing, GameRecord *record) {
    Referee referee = {.seats = seats,
                       .record = record,
                       .timing = timing,
                       .clocks = {clock_start(timing.clock), clock_start(timing.clock)}};
    record_start(record, opening);
    announce_start(&referee, SIDE_X);
    announce_start(&referee, SIDE_O);
    while (record->outcome == OUTCOME_NONE) {
        Side side = record->position.state.side;
        if (!(seats[side].connected ? ask_agent(&referee, side) : ask_chooser(&referee, side))) {
            return false;
        }
    }
    record_usage(&referee, SIDE_X);
    record_usage(&referee, SIDE_O);
    announce_result(&referee, SIDE_X);
    announce_result(&referee, SIDE_O);
    return true;
}
