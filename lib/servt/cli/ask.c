/* `servt ask`: brings an agent to a position, and says what it plays there and whether that is
 * right. */
#include "common/cli/game_options.h"
#include "common/game/nineboard.h"
#include "common/protocol/wait.h"
#include "servt/check/appraisal.h"
#include "servt/cli/commands.h"
#include "servt/referee/drawing.h"
#include "servt/referee/reference.h"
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

static void cut(const Position *whole, int length, Position *part) {
    position_start(part, whole->game);
    while (part->length < length) {
        position_play(part, whole->moves[part->length]);
    }
}

static void show_board(const Position *position) {
    drawing_write_board(stdout, position, terminal_probe(stdout));
    putchar('\n');
}

/* A position's first digit is a board, so the move that follows `length` digits has that number. */
static void tell_move(const Position *before, Move move, const GameRecord *record) {
    printf("At move %d, as %c in board %d, the agent plays cell %d, after %.3f s.\n",
           before->length, side_letter(before->state.side), before->state.focus + 1, move + 1,
           (double)record->microseconds[before->length] * 1e-6);
}

static void tell_departure(const Question *question, const GameRecord *record) {
    int index = record->position.length - 1;
    Position before;
    cut(&record->position, index, &before);
    char moves[POSITION_TEXT];
    position_text(&before, "", moves);
    show_board(&before);
    printf("The agent departs from the game after %s, so it never reaches your position.\n", moves);
    tell_move(&before, record->position.moves[index], record);
    printf(
        "The game went on with cell %d.\n\n"
        "An agent repeats a game only if it is the version that played it, and chooses neither by\n"
        "chance nor by the clock. Fix its seed and its depth, or teach it nth_move and use "
        "--direct.\n",
        question->position.moves[index] + 1);
}

static void tell_forfeit(const Question *question, const GameRecord *record) {
    const Position *reached = &record->position;
    show_board(reached);
    printf("The agent forfeits at move %d%s: %s\n", reached->length,
           reached->length < question->position.length ? ", before your position" : "",
           record->note);
}

static bool tell_answer(const Question *question, const GameRecord *record, Error *error) {
    const Position *position = &question->position;
    Move move = record->position.moves[position->length];
    show_board(position);
    tell_move(position, move, record);
    fflush(stdout);
    return appraisal_write(stdout, position, move, question->seconds, error);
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
    GameRecord record;
    ReplayStatus status =
        replay_ask(&question.launch, &question.position, question.direct, &record, &error);
    if (status == REPLAY_DEPARTED) {
        tell_departure(&question, &record);
    } else if (status == REPLAY_FORFEITED) {
        tell_forfeit(&question, &record);
    } else if (status == REPLAY_FAILED || !tell_answer(&question, &record, &error)) {
        wait_die_if_signalled();
        args_fail(args, "%s", error.text);
    }
    return status == REPLAY_ANSWERED ? EXIT_SUCCESS : EXIT_NO_ANSWER;
}

const Command SERVT_ASK = {"ask", HELP, run};
