/* `servt ask`: brings an agent to a position, and says what it plays there and whether that is
 * right. */
#include "common/cli/game_options.h"
#include "common/game/nineboard.h"
#include "common/protocol/wait.h"
#include "servt/check/appraisal.h"
#include "servt/cli/commands.h"
#include "servt/console/drawing.h"
#include "servt/process/reference.h"
#include "servt/referee/replay.h"

#include <stdlib.h>

static const char HELP[] =
    "usage: servt ask [OPTION...] COMMAND POSITION\n"
    "\n"
    "Shows what a nine-board agent plays in a position, and whether that is right. What the\n"
    "agent prints goes to stderr. The course's protocol cannot set a position up, so the\n"
    "opponent's moves are replayed, and the agent must repeat its own. The exit status is 2 if\n"
    "it gives no move in the position, as it leaves the game earlier or forfeits.\n"
    "\n"
    "  COMMAND             in quotes; `-p PORT` is appended, unless it holds {port}\n"
    "  POSITION            the first board, then each move's cell; the agent is to move\n"
    "  --direct            send the whole position at once, to an agent that knows nth_move\n"
    "  -t INITIAL PERMOVE  the clock, in seconds (default 30 2)\n"
    "  --time SECONDS      the most time for judging the move (default 3)\n"
    "  --seed N            for a reference player (default 1)\n"
    "\n"
    "Example:\n"
    "  servt ask 'python3 agent.py' 2552115751393\n";

enum { EXIT_NO_ANSWER = 2, DEFAULT_SECONDS = 3 };

typedef struct {
    Launch launch;
    const char *moves;
    Position position;
    bool direct;
    double seconds;
} Question;

static void take_operand(Args *args, void *context) {
    Question *question = context;
    if (question->moves != NULL) {
        args_misuse(args, "unexpected '%s': put the command in quotes, and the position too",
                    *args->next);
    }
    *(question->launch.command == NULL ? &question->launch.command : &question->moves) =
        args_operand(args);
}

static void read_arguments(Args *args, Question *question) {
    const Option options[] = {
        option_flag("--direct", &question->direct),
        option_clock(&question->launch.terms.clock),
        option_number("--time", &question->seconds, 0.001, CLOCK_MOST_SECONDS),
        option_seed("--seed", &question->launch.seed),
        option_operands(take_operand, question),
    };
    args_parse(args, options);
    if (question->moves == NULL) {
        args_misuse(args, "the agent's command and a position are needed");
    }
    Position *position = &question->position;
    Error error;
    if (!position_parse(position, &NINEBOARD, question->moves, &error)) {
        args_fail(args, "in the position '%.100s': %s", question->moves, error.text);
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

static int run(Args *args) {
    Question question = {.launch = {.terms = terms_default(), .seed = 1, .show_output = true},
                         .seconds = DEFAULT_SECONDS};
    read_arguments(args, &question);
    reference_locate_agent(command_program_path());
    Error error;
    if (!launch_check(&question.launch, &error) || !wait_stop_on_signals(&error)) {
        args_fail(args, "%s", error.text);
    }
    LastReply reply;
    ReplayStatus status =
        replay_ask(&question.launch, &question.position, question.direct, &reply, &error);
    if (status == REPLAY_DEPARTED) {
        tell_departure(&question, &reply);
    } else if (status == REPLAY_FORFEITED) {
        tell_forfeit(&question, &reply);
    } else if (status == REPLAY_FAILED || !tell_answer(&question, &reply, &error)) {
        wait_die_if_signalled();
        args_fail(args, "%s", error.text);
    }
    return status == REPLAY_ANSWERED ? EXIT_SUCCESS : EXIT_NO_ANSWER;
}

const Command SERVT_ASK = {"ask", HELP, run};
