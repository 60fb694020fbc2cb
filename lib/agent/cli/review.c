#include "agent/analysis/review.h"

#include "agent/analysis/judgement.h"
#include "agent/analysis/review_output.h"
#include "agent/cli/analysis_command.h"
#include "agent/cli/commands.h"
#include "common/base/progress.h"
#include "common/base/text.h"
#include "common/results/reader.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static const char HELP[] =
    "usage: agent review [OPTION...] MOVES\n"
    "       agent review [OPTION...] RESULTS_FILE [NUMBER]\n"
    "\n"
    "Marks each move that turned a win into a draw or a loss, or a draw into a loss, and shows\n"
    "the board, the refutation and the better move. What is proven is kept apart from estimates.\n"
    "NUMBER is the game's number in the file's 'game' column, or its row if there is none.\n"
    "\n"
    "  --last             judge only the last move, in a few sentences\n"
    "  --time SECONDS     the effort for the whole game (default 10). A second is a million "
    "nodes,\n"
    "                     on one thread, so that every machine gives the same "
    "review\n" ANALYSIS_HELP "\n"
    "Examples:\n"
    "  agent review 595857\n"
    "  agent review --time 60 results.csv 12\n";

static const double DEFAULT_SECONDS = 10;

typedef struct {
    AnalysisCommand command;
    long number; /* of the game in a results file; 0 if not given */
    bool last;
    Position game;
    Review review;
    char title[1024];
    Progress progress;
} Reviewing;

static void adopt_row(Reviewing *reviewing, const ResultRow *row) {
    reviewing->game = *row->position;
    snprintf(reviewing->title, sizeof reviewing->title, "X: %s, O: %s, result: %s (%s)",
             row->names[SIDE_X], row->names[SIDE_O], result_outcome_name(row->outcome),
             cause_name(row->cause));
}

/* Without a number, the file must hold just one game. */
static void read_results(const Args *args, Reviewing *reviewing) {
    const char *path = reviewing->command.operand;
    Error error;
    ResultsReader *reader = results_open(path, &error);
    if (reader == NULL) {
        args_fail(args, "%s", error.text);
    }
    const ResultRow *row;
    ResultsStatus status;
    long rows = 0;
    bool found = false;
    while (!found && (status = results_next(reader, &row, &error)) == RESULTS_ROW) {
        rows++;
        found = (row->game > 0 ? row->game : rows) == reviewing->number;
        if (found || rows == 1) {
            adopt_row(reviewing, row);
        }
    }
    results_close(reader);
    if (status == RESULTS_FAULT) {
        args_fail(args, "%s", error.text);
    }
    if (!found && reviewing->number > 0) {
        args_fail(args, "%s has no game %ld among its %ld", path, reviewing->number, rows);
    }
    if (!found && rows != 1) {
        args_fail(args, "%s holds %ld games: give a game's number after the file", path, rows);
    }
}

/* No game's moves hold a dot or a slash, so a mistyped path is reported as one. */
static bool names_a_file(const Reviewing *reviewing) {
    const char *operand = reviewing->command.operand;
    if (operand == NULL) {
        return false;
    }
    Position position;
    bool moves = position_parse(&position, reviewing->command.game, operand, NULL);
    return strpbrk(operand, "./") != NULL || (!moves && access(operand, F_OK) == 0);
}

static void take_operand(Args *args, void *context) {
    Reviewing *reviewing = context;
    if (isdigit((unsigned char)**args->next) && reviewing->number == 0 && names_a_file(reviewing)) {
        reviewing->number = (long)args_integer_operand(args, "NUMBER", 1, LONG_MAX);
    } else {
        options_take_operand(args, &reviewing->command.operand);
    }
}

static void read_arguments(Args *args, Reviewing *reviewing) {
    AnalysisCommand *command = &reviewing->command;
    command->seconds = DEFAULT_SECONDS;
    const Option options[] = {
        option_flag("--last", &reviewing->last),
        ANALYSIS_OPTIONS(command),
        option_operands(take_operand, reviewing),
    };
    args_parse(args, options);
    if (names_a_file(reviewing)) {
        read_results(args, reviewing);
    } else {
        options_read_position(args, command->game, command->operand, &reviewing->game);
    }
    command->game = reviewing->game.game;
    if (reviewing->game.length < command->game->dealt_moves + reviewing->last) {
        args_fail(args, "the game has no moves to review");
    }
    command->engine.threads = 1;
    if (command->engine.hash_mb == 0) {
        command->engine.hash_mb = REVIEW_HASH_MB;
    }
}

static bool show_progress(void *context, uint64_t nodes) {
    Reviewing *reviewing = context;
    progress_show(&reviewing->progress, (double)(reviewing->review.nodes + nodes), "reviewing");
    return !interrupt_requested();
}

static void print(const Reviewing *reviewing) {
    const Review *review = &reviewing->review;
    if (reviewing->command.json) {
        Json json = analysis_open_json(&reviewing->command, &reviewing->game, review->nodes);
        review_write_json(&json, review);
        analysis_close_json(&json);
        return;
    }
    if (reviewing->title[0] != '\0') {
        char shown[4 * sizeof reviewing->title];
        puts(text_escape(shown, sizeof shown, reviewing->title, strlen(reviewing->title)));
    }
    if (reviewing->last) {
        judgement_write(stdout, review->game->game, review->moves);
    } else {
        review_write_text(stdout, review);
    }
}

static int run(Args *args) {
    Reviewing reviewing = {.command = analysis_defaults(args)};
    AnalysisCommand *command = &reviewing.command;
    read_arguments(args, &reviewing);
    analysis_begin(args, command);
    uint64_t effort = review_effort(command->seconds);
    progress_start(&reviewing.progress, 0, (double)effort);
    int first = reviewing.last ? reviewing.game.length - 1 : 0;
    Error error;
    if (!review_start(&reviewing.review, &reviewing.game, first, command->analyst, &error)) {
        args_fail(args, "%s", error.text);
    }
    review_continue(&reviewing.review, effort, &(Budget){INFINITY, show_progress, &reviewing});
    progress_clear(&reviewing.progress);
    print(&reviewing);
    review_free(&reviewing.review);
    return analysis_end(command);
}

const Command AGENT_REVIEW = {"review", HELP, run};
