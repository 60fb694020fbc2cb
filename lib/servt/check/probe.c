#include "servt/check/probe.h"

#include "common/base/system.h"
#include "servt/check/forfeit_cause.h"
#include "servt/process/pause.h"
#include "servt/referee/patience.h"

#include <ctype.h>
#include <string.h>

#define GRACE_SECONDS 1.0

/* The course's playt.sh starts the second player this long after the first. */
#define PROMPT_CONNECTION_SECONDS 0.5

/* How long to go on listening after a timeout, to tell a slow agent from one that is stuck. */
#define LATE_REPLY_SECONDS 4.0

/* The longest clock for a second try at a first move that has already failed once. */
#define SECOND_TRY_SECONDS 5.0

/* How often a probe is played when other work on the machine makes the agent late. */
enum { STARVED_TRIES = 3 };

typedef struct {
    Check *check;
    const Probe *probe;
    bool is_second_try; /* of a first request that failed */
    Seat seats[2];
    Seat *agent;
    Opponent opponent;
    GameRecord record;
    int played;
    Topic ending; /* what the last game's result tested, unless the agent forfeited */
    bool forfeited;
    bool too_slow;          /* It lost on time, but its reply did come. */
    bool needs_lines_apart; /* It failed its first request, but not with the messages spaced out. */
} ProbeRun;

/* Goes through the agent's moves again, for their times and for a board with one free cell. */
static void review_moves(ProbeRun *run) {
    Check *check = run->check;
    const GameRecord *record = &run->record;
    Clock clock = clock_start(check->launch.terms.clock);
    GameState state;
    record->position.game->start(&state);
    for (int i = 0; i < record->position.length; i++) {
        if (i >= record->opening_length && state.side == run->probe->side) {
            clock_credit(&clock);
            clock_charge(&clock, record->microseconds[i]);
            check->least_left = fmin(check->least_left, clock_seconds_left(&clock));
            check->longest_move = fmax(check->longest_move, (double)record->microseconds[i] / 1e6);
            findings_pass(&check->findings, TOPIC_JOINED_LINES);
            findings_pass(&check->findings, TOPIC_NEWLINE);
            if (opponent_only_last_cell(&state)) {
                findings_pass(&check->findings, TOPIC_LAST_CELL);
            }
        }
        record->position.game->play(&state, record->position.moves[i]);
    }
}

static Topic topic_of_side(Side side) {
    return side == SIDE_X ? TOPIC_AS_X : TOPIC_AS_O;
}

static Topic topic_of_result(const GameRecord *record, Side side) {
    if (record->outcome == OUTCOME_DRAW) {
        return TOPIC_DRAW;
    }
    return record_loser(record) == side ? TOPIC_LOSS : TOPIC_WIN;
}

static void announce_forfeit(ProbeRun *run) {
    Side side = run->probe->side;
    Cause cause = run->probe->forfeit == TOPIC_WIN_ON_TIME ? CAUSE_TIMEOUT : CAUSE_ILLEGAL_MOVE;
    char message[MESSAGE_TEXT];
    message_write_result(message, side, outcome_win_for(side), cause);
    seat_tell(run->agent, message);
    run->ending = run->probe->forfeit;
}

static void play_game(ProbeRun *run, const Position *opening) {
    Check *check = run->check;
    Timing timing = {.clock = check->launch.terms.clock,
                     .overtime = REFEREE_COURSE_OVERTIME,
                     .excuses_load = true,
                     .gives_up = patience_runs_out,
                     .context = &run->record};
    bool finished = referee_play(run->seats, opening, timing, &run->record);
    review_moves(run);
    if (!finished && wait_is_stopped()) {
        return;
    }
    if (!finished) {
        announce_forfeit(run);
    } else if (cause_is_forfeit(run->record.cause)) {
        run->forfeited = true;
    } else {
        run->ending = topic_of_result(&run->record, run->probe->side);
        findings_pass(&check->findings, topic_of_side(run->probe->side));
    }
    run->played++;
    check->games++;
}

/* Every game has the same opening, so that marks left from an earlier one get in the way. */
static void play_games(ProbeRun *run) {
    const Probe *probe = run->probe;
    Position opening;
    position_start(&opening, run->check->launch.terms.game);
    referee_deal(&opening, &run->check->random);
    referee_greet(run->seats);
    do {
        play_game(run, &opening);
    } while (!run->forfeited && !wait_is_stopped() && run->played < probe->games &&
             (run->played < 2 || system_seconds() < probe->deadline));
}

/* Sends `end.`, and judges whatever the agent sent after its last move. */
static void hear_out(ProbeRun *run, double deadline) {
    Replies *replies = &run->agent->replies;
    Findings *findings = &run->check->findings;
    channel_send_last(&replies->channel, MESSAGE_END_TEXT);
    Error fault;
    bool extra;
    ChannelStatus status = CHANNEL_READY;
    while (!(extra = reply_find_extra(replies, &fault)) && status == CHANNEL_READY &&
           system_seconds() < deadline) {
        status = channel_fill(&replies->channel, deadline);
    }
    if (extra) {
        findings_add(findings, run->ending, GRADE_LOSES_IN_SERIES,
                     "It %s. Only second_move, third_move and next_move take a reply; any other "
                     "becomes a move in the next game.",
                     fault.text);
    }
    findings_pass(findings, run->ending);
}

static bool has_word(const Channel *channel) {
    for (size_t i = 0; i < channel->length; i++) {
        if (!isspace((unsigned char)channel->input[i])) {
            return true;
        }
    }
    return false;
}

/* After a timeout: whether the move comes after all. If so, the record gets its whole time. */
static bool await_late_reply(ProbeRun *run) {
    Channel *channel = &run->agent->replies.channel;
    double began = system_seconds();
    double deadline = began + fmax(LATE_REPLY_SECONDS, 2 * run->check->longest_move);
    do {
        channel->length = 0;
    } while (channel_fill(channel, deadline) == CHANNEL_READY && !has_word(channel) &&
             system_seconds() < deadline);
    run->record.late_seconds += system_seconds() - began;
    return has_word(channel);
}

static void dismiss(ProbeRun *run) {
    bool had_time = run->record.late_seconds < run->record.seconds_left; /* We gave up first. */
    if (run->forfeited && run->record.cause == CAUSE_TIMEOUT && !run->agent->replies.unterminated &&
        !run->is_second_try && !had_time) {
        run->too_slow = run->record.late_move != NO_MOVE || await_late_reply(run);
    }
    bool lingers = run->check->findings.grades[TOPIC_LEAVING] > GRADE_FINE;
    double deadline = system_seconds() + GRACE_SECONDS / (lingers ? 20 : 1);
    if (run->played > 0 && !run->forfeited && !wait_is_stopped()) {
        hear_out(run, deadline);
    }
    seat_close_both(run->seats, deadline - system_seconds());
}

static void add_stderr(ProbeRun *run, Topic topic) {
    digest_lines(&run->agent->process.report.digest, run->check->findings.stderr_tails[topic],
                 FINDINGS_TAIL_TEXT);
}

static bool was_idle(const GameRecord *record) {
    return record->idle_seconds > record->late_seconds / 2;
}

static void describe_silence(const GameRecord *record, Error *advice) {
    bool is_measured = record->cpu_seconds[record_loser(record)] > 0;
    error_set(advice, "No move had come after %.1f s. %s", record->late_seconds,
              was_idle(record) ? "It was idle, not thinking: it waits for a message, has no move "
                                 "to send, or did not flush its reply."
              : is_measured ? "It was still computing: it is in an endless loop, or far too slow."
                            : "It is stuck, or far too slow, or did not flush its reply.");
}

/* Says what a forfeit is a symptom of, and what to do about it. */
static Topic diagnose(const ProbeRun *run, Error *advice) {
    const GameRecord *record = &run->record;
    if (run->agent->replies.unterminated) {
        error_set(advice, "The course's server waits for ever for the newline.");
        return TOPIC_NEWLINE;
    }
    if (run->too_slow) {
        error_set(advice,
                  "It is too slow: that move took %.3f s with %.3f s left, and the clock gains "
                  "only %g s a move. The server never tells the time: keep track of it, and keep "
                  "a reserve.",
                  record->late_seconds, record->seconds_left,
                  run->check->launch.terms.clock.increment);
        return TOPIC_TIME;
    }
    if (run->needs_lines_apart) {
        error_set(advice, "It moves when each message comes by itself, but not when several lines "
                          "arrive joined. One recv is not one message: read line by line.");
        return TOPIC_JOINED_LINES;
    }
    bool is_last_cell = opponent_only_last_cell(&record->position.state);
    /* A search that is still running may as well have been in any position. */
    bool was_thinking = record->cause == CAUSE_TIMEOUT && !was_idle(record) && !is_last_cell &&
                        record->cpu_seconds[run->probe->side] > 0;
    /* Marks left from an earlier game make a move illegal wherever they get in the way. */
    bool may_be_stale = run->played > 1 && record->cause == CAUSE_ILLEGAL_MOVE;
    if (!was_thinking && !may_be_stale && forfeit_cause_find(record, advice)) {
        return is_last_cell ? TOPIC_LAST_CELL : topic_of_side(run->probe->side);
    }
    if (run->played > 1) {
        error_set(advice, "Stay until `end.`, and clear the board at every `start`.");
        return TOPIC_SERIES;
    }
    if (record->cause == CAUSE_TIMEOUT) {
        describe_silence(record, advice);
    } else if (record->cause != CAUSE_DISCONNECT) {
        error_set(advice, "Answer each request with one free cell and a newline, and flush.");
    } else if (process_describe_exit(&run->agent->process, advice)) {
        error_set(advice, "It %s.", advice->text);
    } else {
        error_set(advice, "Keep the connection open until `end.`.");
    }
    return topic_of_side(run->probe->side);
}

static void judge_forfeit(ProbeRun *run) {
    const GameRecord *record = &run->record;
    Error advice;
    Topic topic = diagnose(run, &advice);
    char moves[POSITION_TEXT];
    position_text(&record->position, "", moves);
    if (findings_add(&run->check->findings, topic,
                     topic == TOPIC_SERIES ? GRADE_LOSES_IN_SERIES : GRADE_LOSES,
                     "In game %d of a connection, after the moves %s, your agent as %s.\n%s",
                     run->played, moves, record->note, advice.text)) {
        add_stderr(run, topic);
    }
    run->check->stuck =
        (record->cause == CAUSE_TIMEOUT && topic != TOPIC_SERIES) || topic == TOPIC_JOINED_LINES;
}

static void judge_leaving(ProbeRun *run) {
    Findings *findings = &run->check->findings;
    const Process *process = &run->agent->process;
    Error exit;
    if (!process_describe_exit(process, &exit)) {
        findings_add(findings, TOPIC_LEAVING, GRADE_UNTIDY,
                     "It was still running %g s after `end.`, and was killed. The course's server "
                     "would leave it running. Exit at `end.` and at the end of the input.",
                     GRACE_SECONDS);
    } else if (process->report.status != 0) {
        if (findings_add(findings, TOPIC_LEAVING, GRADE_UNTIDY, "After a normal game it %s.",
                         exit.text)) {
            add_stderr(run, TOPIC_LEAVING);
        }
    } else if (process->report.children) {
        findings_add(findings, TOPIC_LEAVING, GRADE_UNTIDY, "It left other processes running.");
    }
    findings_pass(findings, TOPIC_LEAVING);
}

static void judge_absence(ProbeRun *run) {
    Error absence;
    seat_describe_absence(run->agent, &absence);
    findings_add(&run->check->findings, TOPIC_CONNECTING, GRADE_LOSES,
                 "It %s. It is given `-p PORT`, and must connect to that port of localhost.",
                 absence.text);
    add_stderr(run, TOPIC_CONNECTING);
    run->check->stuck = true;
}

static void judge(ProbeRun *run) {
    if (run->forfeited) {
        judge_forfeit(run);
        return;
    }
    if (wait_is_stopped()) {
        return; /* We cut the agent off, so how it ended says nothing. */
    }
    if (run->played == 0) {
        judge_absence(run);
    } else {
        judge_leaving(run);
    }
    if (run->played > 1) {
        findings_pass(&run->check->findings, TOPIC_SERIES);
    }
}

static void judge_connection(ProbeRun *run) {
    double seconds = system_seconds() - run->agent->process.started;
    if (seconds > PROMPT_CONNECTION_SECONDS) {
        findings_add(&run->check->findings, TOPIC_CONNECTING, GRADE_UNTIDY,
                     "It took %.1f s. A script that starts O %g s after X may swap the colours.",
                     seconds, PROMPT_CONNECTION_SECONDS);
    }
    findings_pass(&run->check->findings, TOPIC_CONNECTING);
}

/* Starts the agent, plays, and ends it. False if the machine failed. */
static bool play_probe(ProbeRun *run, Error *error) {
    Check *check = run->check;
    const Probe *probe = run->probe;
    Side other = side_other(probe->side);
    run->opponent = (Opponent){probe->aim, probe->leaves, other, &check->random};
    run->seats[other].chooser = (Chooser){opponent_choose, &run->opponent};
    run->agent = &run->seats[probe->side];
    /* Lines that the course's server sends in a row may arrive joined. Here they always do. */
    run->agent->delivery = run->is_second_try ? DELIVERY_APART : DELIVERY_JOINED;
    check->launch.seed = random_next(&check->random);
    if (!process_start(&run->agent->process, &check->launch, error)) {
        return false;
    }
    SeatStatus status = seat_await_process(run->agent, error);
    if (status == SEAT_CONNECTED) {
        judge_connection(run);
        play_games(run);
    }
    dismiss(run);
    return status != SEAT_FAILED;
}

/* Repeats a probe's first request, with time to read each message before the next. The copy of the
 * check gives the same opening, and takes findings that nobody needs. */
static bool moves_with_lines_apart(Check check, Probe probe) {
    TimeControl *clock = &check.launch.terms.clock;
    clock->initial = fmin(clock->initial, SECOND_TRY_SECONDS);
    probe.leaves = true;
    probe.forfeit = TOPIC_WIN_ON_TIME;
    probe.games = 1;
    ProbeRun run = {.check = &check, .probe = &probe, .is_second_try = true};
    return play_probe(&run, NULL) && run.record.replies[probe.side] > 0;
}

/* Only a first failure is tried again: one more would take as long, and say the same. */
static bool may_need_lines_apart(const ProbeRun *run) {
    return run->forfeited && run->played == 1 && !run->too_slow &&
           !run->agent->replies.unterminated &&
           record_failed_first_request(&run->record, run->probe->side) &&
           findings_worst(&run->check->findings) < GRADE_LOSES;
}

static bool is_starved(const ProbeRun *run, Error *reason) {
    if (run->forfeited && run->record.starved) {
        record_describe_starvation(&run->record, reason);
    } else if (run->played == 0 && run->agent->process.starved) {
        error_set(reason, "other work on this machine kept the agent from connecting in time");
    }
    return reason->text[0] != '\0';
}

bool probe_run(Check *check, const Probe *probe, Error *error) {
    const Check before = *check;
    for (int starved_tries = 0;;) {
        long pauses = pause_count();
        ProbeRun run = {.check = check, .probe = probe};
        if (!play_probe(&run, error)) {
            return false;
        }
        Error reason = {""};
        bool starved = is_starved(&run, &reason);
        run.needs_lines_apart =
            !starved && may_need_lines_apart(&run) && moves_with_lines_apart(before, *probe);
        if (!starved && pause_count() == pauses) {
            judge(&run);
            return true;
        }
        *check = before; /* Nothing that was timed across a pause or under load can be trusted. */
        if (starved && ++starved_tries == STARVED_TRIES) {
            check->starvation = reason;
            return true;
        }
    }
}
