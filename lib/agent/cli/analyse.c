#include "agent/analysis/move_values.h"
#include "agent/cli/analysis_command.h"
#include "agent/cli/commands.h"
#include "common/base/terminal.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "usage: agent analyse [OPTION...] POSITION\n"
    "\n"
    "Shows the board and every legal move, best first, with its proven result or estimated score\n"
    "and its best line. On a terminal the table deepens until all is proven or you press Ctrl-C.\n"
    "\n"
    "  -d DEPTH           stop at this depth\n"
    "  --hint             print only a sentence about the best move\n"
    "  --time SECONDS     stop after this long (default without a terminal or -d: "
    "5)\n" ANALYSIS_HELP "\n"
    "Examples:\n"
    "  agent analyse 59585\n"
    "  agent analyse --game tictactoe 'e b'\n";

enum { LINES_BESIDE_MOVES = 3 };
static const double UNWATCHED_SECONDS = 5;
static const double SECONDS_BETWEEN_DRAWINGS = 0.1;

typedef struct {
    AnalysisCommand command;
    int depth; /* 0 for no limit */
    Position position;
    MoveValues values;
    bool hint;
    bool live;
    int lines_drawn;
    double drawn_at;
} Analysing;

/* Cuts the text at a space, as a wrapped line could not be drawn over. */
static void print_within(const char *text, int columns) {
    int length = (int)strlen(text);
    if (length >= columns) {
        for (length = columns - 1; length > 0 && text[length] != ' ';) {
            length--;
        }
    }
    printf("%.*s\n", length, text);
}

static void print_move(const Game *game, const Verdict *verdict, int columns) {
    char move[GAME_MOVE_TEXT];
    char summary[VERDICT_SUMMARY_TEXT];
    char depth[16] = "proven";
    char line[VERDICT_LINE_TEXT];
    char row[VERDICT_LINE_TEXT + 64];
    game->move_text(verdict->line[0], move);
    verdict_summary(verdict, summary);
    if (verdict->proven == VALUE_UNKNOWN) {
        snprintf(depth, sizeof depth, "%d", verdict->depth);
    }
    snprintf(row, sizeof row, "%-5s %11s  %6s  %s", move, summary, depth,
             verdict_line_text(game, verdict, line));
    print_within(row, columns);
}

/* Draws over the last table, with as many moves as there is room for. */
static void print_table(Analysing *analysis, uint64_t nodes, int rows, int columns) {
    const MoveValues *values = &analysis->values;
    if (analysis->lines_drawn > 0) {
        printf("\r\033[%dA\033[J", analysis->lines_drawn);
    }
    const Verdict *ranked[GAME_MAX_MOVES];
    move_values_rank(values, ranked);
    print_within("move        value   depth  line", columns);
    int shown = 0;
    for (; shown < values->count && shown < rows - LINES_BESIDE_MOVES; shown++) {
        print_move(values->game, ranked[shown], columns);
    }
    char effort[ANALYSIS_EFFORT_TEXT];
    print_within(analysis_effort(&analysis->command, nodes, effort), columns);
    analysis->lines_drawn = shown + 2;
    fflush(stdout);
}

static bool show_progress(void *context, uint64_t nodes) {
    Analysing *analysis = context;
    double now = analysis_elapsed(&analysis->command);
    if (analysis->live && now >= analysis->drawn_at + SECONDS_BETWEEN_DRAWINGS) {
        analysis->drawn_at = now;
        Terminal terminal = terminal_probe(stdout);
        print_table(analysis, analysis->values.nodes + nodes, terminal.rows, terminal.columns);
    }
    return !interrupt_requested();
}

static void deepen(Analysing *analysis) {
    MoveValues *values = &analysis->values;
    Budget budget = analysis_budget(&analysis->command, show_progress, analysis);
    move_values_start(values, analysis->command.analyst, analysis->position.game,
                      &analysis->position.state);
    move_values_analyse(values, analysis->depth, &budget);
}

static void print_board(const Position *position) {
    const GameState *state = &position->state;
    char drawing[GAME_DRAWING_TEXT];
    position->game->draw(state, drawing);
    printf("%s%c to move", drawing, side_letter(state->side));
    if (position->game->layout.boards_across > 1) {
        printf(" in board %d", state->focus + 1);
    }
    puts("\n");
    fflush(stdout);
}

static void print_json(const Analysing *analysis) {
    const Verdict *ranked[GAME_MAX_MOVES];
    move_values_rank(&analysis->values, ranked);
    Json json = analysis_open_json(&analysis->command, &analysis->position, analysis->values.nodes);
    verdict_write_json_side(&json, analysis->position.state.side);
    verdict_write_json_move(&json, "best", analysis->position.game, ranked[0]->line[0]);
    move_values_write_json(&json, &analysis->values);
    analysis_close_json(&json);
}

static void print_hint(const MoveValues *values) {
    static const char *const MERITS[] = {[VALUE_UNKNOWN] = "looks best",
                                         [VALUE_LOSS] =
                                             "resists, but every move loses to perfect play",
                                         [VALUE_DRAW] = "holds a draw, which is proven",
                                         [VALUE_WIN] = "wins, which is proven"};
    const Verdict *ranked[GAME_MAX_MOVES];
    char move[GAME_MOVE_TEXT];
    move_values_rank(values, ranked);
    values->game->move_text(ranked[0]->line[0], move);
    printf("Hint: %s %s.\n", move, MERITS[ranked[0]->proven]);
}

static void read_arguments(Args *args, Analysing *analysis) {
    AnalysisCommand *command = &analysis->command;
    const Option options[] = {
        option_int("-d", &analysis->depth, MOVE_VALUES_FIRST_DEPTH, OPTIONS_MAX_DEPTH),
        option_flag("--hint", &analysis->hint),
        ANALYSIS_OPTIONS(command),
        option_one_operand(&command->operand),
    };
    args_parse(args, options);
    options_read_open_position(args, command->game, command->operand, &analysis->position);
    analysis->live = !command->json && !analysis->hint && terminal_probe(stdout).redraws;
    if (!analysis->live && analysis->depth == 0 && isinf(command->seconds)) {
        command->seconds = UNWATCHED_SECONDS;
    }
}

static int run(Args *args) {
    Analysing analysis = {.command = analysis_defaults(args)};
    read_arguments(args, &analysis);
    analysis_begin(args, &analysis.command);
    if (analysis.command.json) {
        deepen(&analysis);
        print_json(&analysis);
    } else if (analysis.hint) {
        deepen(&analysis);
        print_hint(&analysis.values);
    } else {
        print_board(&analysis.position);
        deepen(&analysis);
        int columns = analysis.live ? terminal_probe(stdout).columns : INT_MAX;
        print_table(&analysis, analysis.values.nodes, INT_MAX, columns);
    }
    analysis_end(&analysis.command);
    return EXIT_SUCCESS; /* Ctrl-C is the usual way to end an analysis. */
}

const Command AGENT_ANALYSE = {"analyse", HELP, run};
