/* `servt ask`: brings an agent to a position, and says what it plays there and whether that is
 * right. Or it does so for each of an entrant's earlier errors, and counts those that are mended.
 */
#include "common/cli/game_options.h"
#include "common/game/nineboard.h"
#include "common/protocol/wait.h"
#include "servt/check/appraisal.h"
#include "servt/check/retest.h"
#include "servt/cli/commands.h"
#include "servt/console/drawing.h"
#include "servt/process/reference.h"
#include "servt/referee/replay.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char HELP[] =
    "usage: servt ask [OPTION...] COMMAND POSITION\n"
    "       servt ask [OPTION...] COMMAND RESULTS_FILE NAME\n"
    "\n"
    "Shows what a nine-board agent plays in a position, and whether that is right. What the\n"
    "agent prints goes to stderr. The course's protocol cannot set a position up, so the\n"
    "opponent's moves are replayed, and the agent must repeat its own. The exit status is 2 if\n"
    "it gives no move in the position, as it leaves the game earlier or forfeits.\n"
    "\n"
    "The second form puts the errors and forfeits of the entrant NAME to the agent, and counts\n"
    "those that are mended. The exit status is 2 if any remain.\n"
    "\n"
    "  COMMAND             in quotes; `-p PORT` is appended, unless it holds {port}\n"
    "  POSITION            the first board, then each move's cell; the agent is to move\n"
    "  --direct            send the whole position at once, to an agent that knows nth_move\n"
    "  --depth N           with NAME: the errors within so many moves, as in `agent mistakes`\n"
    "  -t INITIAL PERMOVE  the clock, in seconds (default 30 2)\n"
    "  --time SECONDS      the most time for judging the move (default 3)\n"
    "  --seed N            for a reference player (default 1)\n"
    "\n"
    "Examples:\n"
    "  servt ask 'python3 agent.py' 2552115751393\n"
    "  servt ask 'python3 agent.py' games.csv mine\n";

enum { EXIT_NO_ANSWER = 2, EXIT_REMAINING = 2, DEFAULT_SECONDS = 3, MOST_DEPTH = 99 };

typedef struct {
    Launch launch;
    const char *subject; /* a position, or with a name a results file */
    const char *name;
    Position position;
    bool direct;
    int depth;
    double seconds;
} Question;

static void take_operand(Args *args, void *context) {
    Question *question = context;
    if (question->name != NULL) {
        args_misuse(args, "unexpected '%s': put the command in quotes, and the position too",
                    *args->next);
    }
    *(question->launch.command == NULL ? &question->launch.command
      : question->subject == NULL      ? &question->subject
                                       : &question->name) = args_operand(args);
}

static void read_arguments(Args *args, Question *question) {
    const Option options[] = {
        option_flag("--direct", &question->direct),
        option_int("--depth", &question->depth, 1, MOST_DEPTH),
        option_clock(&question->launch.terms.clock),
        option_number("--time", &question->seconds, 0.001, CLOCK_MOST_SECONDS),
        option_seed("--seed", &question->launch.seed),
        option_operands(take_operand, question),
    };
    args_parse(args, options);
    if (question->subject == NULL) {
        args_misuse(args, "the agent's command and a position are needed");
    }
    if (question->name == NULL && access(question->subject, F_OK) == 0 &&
        !position_parse(&question->position, &NINEBOARD, question->subject, NULL)) {
        args_misuse(args, "after a results file, the entrant's name is needed");
    }
    if (question->name == NULL && question->depth > 0) {
        args_misuse(args, "--depth goes with a results file and a name");
    }
}

static void read_position(const Args *args, Question *question) {
    Position *position = &question->position;
    Error error;
    if (!position_parse(position, &NINEBOARD, question->subject, &error)) {
        args_fail(args, "in the position '%.100s': %s", question->subject, error.text);
    }
    if (position->length < NINEBOARD.dealt_moves) {
        args_fail(args, "the referee makes the first move, so give at least its board and cell");
    }
    if (position->state.outcome != OUTCOME_NONE) {
        args_fail(args, "that game is over; leave out the move that you want to ask for");
    }
}

static void show_board(const LastReply *reply) {
    drawing_write_board(stdout, &reply->position, terminal_probe(stdout));
    putchar('\n');
}

/* A position's first digit is a board, so its length is the number of the next move. */
static void tell_move(const LastReply *reply) {
    const Position *position = &reply->position;
    printf("At move %d, as %c in board %d, the agent plays cell %d, after %.3f s.\n",
           position->length, side_letter(position->state.side), position->state.focus + 1,
           reply->move + 1, reply->seconds);
}

static void tell_departure(const Question *question, const LastReply *reply) {
    char moves[POSITION_TEXT];
    position_text(&reply->position, "", moves);
    show_board(reply);
    printf("The agent departs from the game after %s, so it never reaches your position.\n", moves);
    tell_move(reply);
    printf("The game went on with cell %d.\n\n",
           question->position.moves[reply->position.length] + 1);
    puts("An agent repeats a game only if it is the version that played it, and chooses\n"
         "neither by chance nor by the clock. Fix its seed and its depth, or teach it\n"
         "nth_move and use --direct.");
}

static void tell_forfeit(const Question *question, const LastReply *reply) {
    int number = reply->position.length;
    show_board(reply);
    printf("The agent forfeits at move %d%s: %s\n", number,
           number < question->position.length ? ", before your position" : "", reply->record.note);
}

static bool tell_answer(const Question *question, const LastReply *reply, Error *error) {
    show_board(reply);
    tell_move(reply);
    fflush(stdout);
    return appraisal_write(stdout, &reply->position, reply->move, question->seconds, error);
}

static void prepare(const Args *args, const Launch *launch) {
    Error error;
    if (!launch_check(launch, &error) || !wait_stop_on_signals(&error)) {
        args_fail(args, "%s", error.text);
    }
}

static int ask_position(const Args *args, Question *question) {
    read_position(args, question);
    question->launch.show_output = true;
    prepare(args, &question->launch);
    Error error;
    LastReply reply;
    ReplayStatus status =
        replay_ask(&question->launch, &question->position, question->direct, &reply, &error);
    if (status == REPLAY_DEPARTED) {
        tell_departure(question, &reply);
    } else if (status == REPLAY_FORFEITED) {
        tell_forfeit(question, &reply);
    } else if (status == REPLAY_FAILED || !tell_answer(question, &reply, &error)) {
        wait_die_if_signalled();
        args_fail(args, "%s", error.text);
    }
    return status == REPLAY_ANSWERED ? EXIT_SUCCESS : EXIT_NO_ANSWER;
}

static int ask_errors(const Args *args, Question *question) {
    Retest retest = {.launch = question->launch,
                     .results = question->subject,
                     .name = question->name,
                     .depth = question->depth,
                     .direct = question->direct};
    Error error;
    char *diagnosis = retest_find_errors(&retest, &error);
    if (diagnosis == NULL) {
        bool is_digits = question->name[strspn(question->name, "123456789")] == '\0';
        args_fail(args, "%s%s", error.text,
                  is_digits ? "; to ask for a position, put it and the command in quotes" : "");
    }
    prepare(args, &retest.launch);
    bool good = retest_run(&retest, diagnosis, stdout, &error);
    free(diagnosis);
    fflush(stdout);
    wait_die_if_signalled();
    if (!good) {
        args_fail(args, "%s", error.text);
    }
    return retest.remaining > 0 ? EXIT_REMAINING : EXIT_SUCCESS;
}

static int run(Args *args) {
    Question question = {.launch = {.terms = terms_default(), .seed = 1},
                         .seconds = DEFAULT_SECONDS};
    read_arguments(args, &question);
    reference_locate_agent(command_program_path());
    return question.name != NULL ? ask_errors(args, &question) : ask_position(args, &question);
}

const Command SERVT_ASK = {"ask", HELP, run};
