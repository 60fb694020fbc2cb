#include "servt/referee/replay.h"

#include "common/base/system.h"
#include "common/protocol/wait.h"
#include "servt/referee/patience.h"

#include <string.h>

/* For the agent to leave by itself, and so write out what it has printed. */
#define GRACE_SECONDS 0.5

/* For what the agent printed about its last move to be shown. */
#define OUTPUT_SECONDS 0.1

typedef struct {
    const Position *target;
    bool shows_output;
} Script;

static bool leads_to(const Position *position, const Position *target) {
    return position->length <= target->length &&
           memcmp(position->moves, target->moves, (size_t)position->length * sizeof(Move)) == 0;
}

static bool follow_script(void *context, const Position *position, Move *move) {
    const Script *script = context;
    if (!leads_to(position, script->target)) {
        return false;
    }
    if (script->shows_output && position->length + 1 == script->target->length) {
        wait_for_input(NULL, 0, system_seconds() + OUTPUT_SECONDS);
        fputs("--- The agent is now sent the position. ---\n", stderr);
    }
    *move = script->target->moves[position->length];
    return true;
}

static void cut(const Position *whole, int length, Position *part) {
    position_start(part, whole->game);
    while (part->length < length) {
        position_play(part, whole->moves[part->length]);
    }
}

/* After a game that the agent connected to. */
static ReplayStatus conclude(const Position *position, const Process *process, LastReply *reply) {
    GameRecord *record = &reply->record;
    if (cause_is_forfeit(record->cause)) {
        record_note_exit(record, process);
        reply->position = record->position;
        return REPLAY_FORFEITED;
    }
    bool reached = leads_to(position, &record->position);
    int length = reached ? position->length : record->position.length - 1;
    cut(&record->position, length, &reply->position);
    reply->move = record->position.moves[length];
    reply->seconds = (double)record->microseconds[length] * 1e-6;
    return reached ? REPLAY_ANSWERED : REPLAY_DEPARTED;
}

ReplayStatus replay_ask(const Launch *launch, const Position *position, bool direct,
                        LastReply *reply, Error *error) {
    Script script = {position, launch->show_output};
    Seat seats[2] = {0};
    Seat *agent = &seats[position->state.side];
    seats[side_other(position->state.side)].chooser = (Chooser){follow_script, &script};
    if (!process_start(&agent->process, launch, error)) {
        return REPLAY_FAILED;
    }
    SeatStatus seated = seat_await_process(agent, error);
    if (seated == SEAT_CONNECTED) {
        Position opening;
        cut(position, direct ? position->length : position->game->dealt_moves, &opening);
        referee_greet(seats);
        Timing timing = {.clock = launch->terms.clock,
                         .overtime = REFEREE_COURSE_OVERTIME,
                         .gives_up = patience_runs_out,
                         .context = &reply->record};
        referee_play(seats, &opening, timing, &reply->record);
    }
    seat_close_both(seats, GRACE_SECONDS);
    if (wait_is_stopped()) {
        error_set(error, "interrupted");
        return REPLAY_FAILED;
    }
    if (seated == SEAT_ABSENT) {
        seat_describe_absence(agent, error);
        error_set(error, "the agent %s", error->text);
    }
    return seated == SEAT_CONNECTED ? conclude(position, &agent->process, reply) : REPLAY_FAILED;
}
