#include "agent/analysis/move_values.h"
#include "agent/cli/analysis_command.h"
#include "agent/cli/commands.h"
#include "common/base/progress.h"

static const char HELP[] =
    "usage: agent solve [--all] [OPTION...] POSITION\n"
    "\n"
    "Proves a position's value for the side to move. The first line is 'win MOVE', 'draw MOVE',\n"
    "'loss', or 'unknown' if time ran out; the effort follows.\n"
    "\n"
    "  --all              prove every move: a letter for each cell, W, D or L, with - if taken\n"
    "                     and ? if not settled (in Moxie, MOVE=LETTER for each move)\n"
    "  --time SECONDS     give up after this long (default: never)\n" ANALYSIS_HELP "\n"
    "Examples:\n"
    "  agent solve 115583974938469\n"
    "  agent solve --all --time 10 '1 1 5 5 8 3 9 7 4 9 3 8 4 6 9'\n"
    "  agent solve --game moxie start\n";

static const char LETTERS[] = {
    [VALUE_UNKNOWN] = '?', [VALUE_LOSS] = 'L', [VALUE_DRAW] = 'D', [VALUE_WIN] = 'W'};

typedef struct {
    AnalysisCommand command;
    bool all;
    Position position;
    MoveValues values;
    Progress progress;
} Solving;

static bool show_progress(void *context, uint64_t nodes) {
    Solving *solving = context;
    const MoveValues *values = &solving->values;
    char effort[ANALYSIS_EFFORT_TEXT];
    analysis_effort(&solving->command, values->nodes + nodes, effort);
    if (solving->all) {
        progress_show(&solving->progress, 0, "%d of %d moves settled, %s",
                      move_values_count_proven(values), values->count, effort);
    } else {
        progress_show(&solving->progress, 0, "solving: %s", effort);
    }
    return !interrupt_requested();
}

static bool names_a_move(const Verdict *verdict) {
    return verdict->proven == VALUE_WIN || verdict->proven == VALUE_DRAW;
}

static void print_value(const Game *game, const Verdict *verdict) {
    char move[GAME_MOVE_TEXT] = "";
    if (names_a_move(verdict)) {
        game->move_text(verdict->line[0], move);
    }
    printf("%s%s%s\n", verdict_value_name(verdict->proven), *move != '\0' ? " " : "", move);
}

static void print_ending(const Game *game, const Verdict *verdict) {
    char line[VERDICT_LINE_TEXT];
    if (verdict->proven != VALUE_DRAW && verdict->turns_to_end > 0) {
        printf("%s within %d turn%s\n", verdict->proven == VALUE_WIN ? "wins" : "loses",
               verdict->turns_to_end, verdict->turns_to_end == 1 ? "" : "s");
    }
    if (verdict->line_length > 1) {
        printf("line: %s\n", verdict_line_text(game, verdict, line));
    }
}

static void print_letters(const MoveValues *values) {
    int next = 0;
    for (int cell = 0; cell < values->game->cell_moves; cell++) {
        bool legal = next < values->count && values->verdicts[next].line[0] == cell;
        putchar(legal ? LETTERS[values->verdicts[next++].proven] : '-');
    }
    for (int i = next; i < values->count; i++) {
        char move[GAME_MOVE_TEXT];
        values->game->move_text(values->verdicts[i].line[0], move);
        printf("%s%s=%c", i > 0 ? " " : "", move, LETTERS[values->verdicts[i].proven]);
    }
    putchar('\n');
}

static void print_text(const Solving *solving, const Verdict *verdict) {
    char effort[ANALYSIS_EFFORT_TEXT];
    if (solving->all) {
        print_letters(&solving->values);
    } else {
        print_value(solving->position.game, verdict);
    }
    puts(analysis_effort(&solving->command, verdict->nodes, effort));
    if (!solving->all) {
        print_ending(solving->position.game, verdict);
    }
}

static void print_json(const Solving *solving, const Verdict *verdict) {
    const Game *game = solving->position.game;
    Json json = analysis_open_json(&solving->command, &solving->position, verdict->nodes);
    verdict_write_json_side(&json, solving->position.state.side);
    verdict_write_json_move(&json, "move", game,
                            names_a_move(verdict) ? verdict->line[0] : NO_MOVE);
    verdict_write_json(&json, game, verdict);
    if (solving->all) {
        move_values_write_json(&json, &solving->values);
    }
    analysis_close_json(&json);
}

static Verdict solve_every_move(Solving *solving, const Budget *budget) {
    MoveValues *values = &solving->values;
    move_values_start(values, solving->command.analyst, solving->position.game,
                      &solving->position.state);
    move_values_solve(values, budget);
    const Verdict *ranked[GAME_MAX_MOVES];
    move_values_rank(values, ranked);
    bool settled =
        ranked[0]->proven == VALUE_WIN || move_values_count_proven(values) == values->count;
    Verdict verdict = settled ? *ranked[0] : (Verdict){0};
    verdict.nodes = values->nodes;
    return verdict;
}

static Verdict solve(Solving *solving) {
    Analyst *analyst = solving->command.analyst;
    Budget budget = analysis_budget(&solving->command, show_progress, solving);
    progress_start(&solving->progress, 0, 0);
    Verdict verdict = solving->all ? solve_every_move(solving, &budget)
                                   : analyst_solve(analyst, &solving->position.state, &budget);
    progress_clear(&solving->progress);
    /* What an unfinished search believes is a guess, and solve prints none. */
    return verdict.proven != VALUE_UNKNOWN ? verdict : (Verdict){.nodes = verdict.nodes};
}

static int run(Args *args) {
    Solving solving = {.command = analysis_defaults(args)};
    AnalysisCommand *command = &solving.command;
    const Option options[] = {
        option_flag("--all", &solving.all),
        ANALYSIS_OPTIONS(command),
        option_one_operand(&command->operand),
    };
    args_parse(args, options);
    options_read_open_position(args, command->game, command->operand, &solving.position);
    analysis_begin(args, command);
    Verdict verdict = solve(&solving);
    if (command->json) {
        print_json(&solving, &verdict);
    } else {
        print_text(&solving, &verdict);
    }
    return analysis_end(command);
}

const Command AGENT_SOLVE = {"solve", HELP, run};
