#include "servt/check/probe.h"

#include "common/base/system.h"
#include "common/base/text.h"
#include "servt/referee/referee.h"

#include <string.h>

#define GRACE_SECONDS 1.0

/* The course's playt.sh starts the second player this long after the first. */
#define PROMPT_CONNECTION_SECONDS 0.5

enum { STDERR_TEXT = 512 };

typedef struct {
    Examination *examination;
    const Probe *probe;
    Seat seats[2];
    Seat *agent;
    Opponent opponent;
    GameRecord record;
    int played;
    Topic ending; /* what the last game's result tested, unless the agent forfeited */
    bool forfeited;
    char last_words[STDERR_TEXT + 32]; /* once it has ended: "", or its stderr as a new line */
} Visit;

/* Goes through the agent's moves again, for their times and for a board with one free cell. */
static void review_moves(Visit *visit) {
    Examination *examination = visit->examination;
    const GameRecord *record = &visit->record;
    Clock clock = clock_start(examination->launch.terms.clock);
    GameState state;
    record->position.game->start(&state);
    for (int i = 0; i < record->position.length; i++) {
        if (i >= record->opening_length && state.side == visit->probe->side) {
            clock_credit(&clock);
            clock_charge(&clock, record->microseconds[i]);
            examination->least_left = fmin(examination->least_left, clock_seconds_left(&clock));
            examination->longest_move =
                fmax(examination->longest_move, (double)record->microseconds[i] / 1e6);
            findings_pass(&examination->findings, TOPIC_NEWLINE);
            if (opponent_only_last_cell(&state)) {
                findings_pass(&examination->findings, TOPIC_LAST_CELL);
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

static void announce_forfeit(Visit *visit) {
    Side side = visit->probe->side;
    Cause cause = visit->probe->forfeit == TOPIC_WIN_ON_TIME ? CAUSE_TIMEOUT : CAUSE_ILLEGAL_MOVE;
    char message[MESSAGE_TEXT];
    message_write_result(message, side, outcome_win_for(side), cause);
    seat_tell(visit->agent, message);
    visit->ending = visit->probe->forfeit;
}

static void play_game(Visit *visit, const Position *opening) {
    Examination *examination = visit->examination;
    Timing timing = {examination->launch.terms.clock, REFEREE_COURSE_OVERTIME};
    if (!referee_play(visit->seats, opening, timing, &visit->record)) {
        announce_forfeit(visit);
    } else if (cause_is_forfeit(visit->record.cause)) {
        visit->forfeited = true;
    } else {
        visit->ending = topic_of_result(&visit->record, visit->probe->side);
        findings_pass(&examination->findings, topic_of_side(visit->probe->side));
    }
    review_moves(visit);
    visit->played++;
    examination->games++;
}

/* Every game has the same opening, so that marks left from an earlier one get in the way. */
static void play_games(Visit *visit) {
    const Probe *probe = visit->probe;
    Position opening;
    position_start(&opening, visit->examination->launch.terms.game);
    referee_deal(&opening, &visit->examination->random);
    referee_greet(visit->seats);
    do {
        play_game(visit, &opening);
    } while (!visit->forfeited && !wait_is_stopped() && visit->played < probe->games &&
             (visit->played < 2 || system_seconds() < probe->deadline));
}

/* Sends `end.`, and judges whatever the agent sent after its last move. */
static void hear_out(Visit *visit, double deadline) {
    Replies *replies = &visit->agent->replies;
    Findings *findings = &visit->examination->findings;
    channel_send_last(&replies->channel, MESSAGE_END_TEXT);
    Error fault;
    bool extra;
    ChannelStatus status = CHANNEL_READY;
    while (!(extra = reply_find_extra(replies, &fault)) && status == CHANNEL_READY &&
           system_seconds() < deadline) {
        status = channel_fill(&replies->channel, deadline);
    }
    if (extra) {
        findings_add(findings, visit->ending, GRADE_LOSES_IN_SERIES,
                     "It %s. Only second_move, third_move and next_move take a reply; any other "
                     "becomes a move in the next game.",
                     fault.text);
    }
    findings_pass(findings, visit->ending);
}

static void dismiss(Visit *visit) {
    bool lingers = visit->examination->findings.grades[TOPIC_LEAVING] > GRADE_FINE;
    double deadline = system_seconds() + GRACE_SECONDS / (lingers ? 20 : 1);
    if (visit->played > 0 && !visit->forfeited) {
        hear_out(visit, deadline);
    }
    seat_close_both(visit->seats, deadline - system_seconds());
    size_t length;
    const char *tail = process_stderr_tail(&visit->agent->process, STDERR_TEXT - 1, &length);
    if (length > 0) {
        text_escape(stpcpy(visit->last_words, "\nIts stderr ends: "), STDERR_TEXT, tail, length);
    }
}

static Topic topic_of_forfeit(const Visit *visit, const char **advice) {
    const GameRecord *record = &visit->record;
    if (visit->agent->replies.unterminated) {
        *advice = "The course's server waits for ever for the newline.";
        return TOPIC_NEWLINE;
    }
    if (visit->played > 1) {
        *advice = "Stay until `end.`, and clear the board at every `start`.";
        return TOPIC_SERIES;
    }
    if (record->late_move != NO_MOVE) {
        *advice = "The server never tells the time: keep track of it, and keep a reserve.";
        return TOPIC_TIME;
    }
    if (opponent_only_last_cell(&record->position.state)) {
        *advice = "Cells run from 1 to 9: does a range stop at 8?";
        return TOPIC_LAST_CELL;
    }
    *advice = "Answer each request with one free cell and a newline, and flush.";
    return topic_of_side(visit->probe->side);
}

static void judge_forfeit(Visit *visit) {
    const GameRecord *record = &visit->record;
    const char *advice;
    Topic topic = topic_of_forfeit(visit, &advice);
    char moves[POSITION_TEXT];
    position_text(&record->position, "", moves);
    findings_add(&visit->examination->findings, topic,
                 topic == TOPIC_SERIES ? GRADE_LOSES_IN_SERIES : GRADE_LOSES,
                 "In game %d of a connection, after the moves %s, your agent as %s.\n%s%s",
                 visit->played, moves, record->note, advice, visit->last_words);
    visit->examination->stuck = record->cause == CAUSE_TIMEOUT && topic != TOPIC_SERIES;
}

static void judge_leaving(Visit *visit) {
    Findings *findings = &visit->examination->findings;
    const Process *process = &visit->agent->process;
    Error exit;
    if (!process_describe_exit(process, &exit)) {
        findings_add(findings, TOPIC_LEAVING, GRADE_UNTIDY,
                     "It was still running %g s after `end.`, and was killed. The course's server "
                     "would leave it running. Exit at `end.` and at the end of the input.",
                     GRACE_SECONDS);
    } else if (process->report.status != 0) {
        findings_add(findings, TOPIC_LEAVING, GRADE_UNTIDY, "After a normal game it %s.%s",
                     exit.text, visit->last_words);
    } else if (process->report.children) {
        findings_add(findings, TOPIC_LEAVING, GRADE_UNTIDY, "It left other processes running.");
    }
    findings_pass(findings, TOPIC_LEAVING);
}

static void judge(Visit *visit) {
    Findings *findings = &visit->examination->findings;
    if (visit->played == 0) {
        Error absence;
        seat_describe_absence(visit->agent, &absence);
        findings_add(findings, TOPIC_CONNECTING, GRADE_LOSES,
                     "It %s. It is given `-p PORT`, and must connect to that port of localhost.%s",
                     absence.text, visit->last_words);
        visit->examination->stuck = true;
    } else if (visit->forfeited) {
        judge_forfeit(visit);
    } else {
        judge_leaving(visit);
    }
    if (visit->played > 1 && !visit->forfeited) {
        findings_pass(findings, TOPIC_SERIES);
    }
}

static void judge_connection(Visit *visit) {
    double seconds = system_seconds() - visit->agent->process.started;
    if (seconds > PROMPT_CONNECTION_SECONDS) {
        findings_add(&visit->examination->findings, TOPIC_CONNECTING, GRADE_UNTIDY,
                     "It took %.1f s. A script that starts O %g s after X may swap the colours.",
                     seconds, PROMPT_CONNECTION_SECONDS);
    }
    findings_pass(&visit->examination->findings, TOPIC_CONNECTING);
}

bool probe_run(Examination *examination, const Probe *probe, Error *error) {
    Side other = side_other(probe->side);
    Visit visit = {.examination = examination,
                   .probe = probe,
                   .agent = &visit.seats[probe->side],
                   .opponent = {.aim = probe->aim, .side = other, .random = &examination->random}};
    visit.seats[other].chooser = (Chooser){opponent_choose, &visit.opponent};
    examination->launch.seed = random_next(&examination->random);
    if (!process_start(&visit.agent->process, &examination->launch, error)) {
        return false;
    }
    SeatStatus status = seat_await_process(visit.agent, error);
    if (status == SEAT_CONNECTED) {
        judge_connection(&visit);
        play_games(&visit);
    }
    dismiss(&visit);
    judge(&visit);
    return status != SEAT_FAILED && !wait_is_stopped();
}
