#include "agent/analysis/survey.h"
#include "agent/cli/commands.h"
#include "agent/cli/inquiry.h"
#include "agent/search/verdict.h"
#include "common/base/progress.h"

#include <ctype.h>

static const char HELP[] =
    "usage: agent solve [--all] [OPTION...] POSITION\n"
    "\n"
    "Proves a position's value for the side to move. The first line is 'win MOVE', 'draw MOVE',\n"
    "'loss', or 'unknown' if time ran out; the effort follows.\n"
    "\n"
    "  --all              prove every move: a letter for each cell, W, D or L, with - if taken\n"
    "                     and ? if not settled (in Moxie, MOVE=LETTER for each move)\n"
    "  --time SECONDS     give up after this long (default: never)\n" INQUIRY_HELP "\n"
    "Examples:\n"
    "  agent solve 115583974938469\n"
    "  agent solve --all --time 10 '1 1 5 5 8 3 9 7 4 9 3 8 4 6 9'\n"
    "  agent solve --game moxie start\n";

static const char LETTERS[] = {
    [VALUE_UNKNOWN] = '?', [VALUE_LOSS] = 'L', [VALUE_DRAW] = 'D', [VALUE_WIN] = 'W'};

typedef struct {
    Inquiry inquiry;
    bool all;
    Position position;
    Survey survey;
    Progress progress;
} Solving;

static bool show_progress(void *context, uint64_t nodes) {
    Solving *solving = context;
    const Survey *survey = &solving->survey;
    char effort[INQUIRY_EFFORT_TEXT];
    inquiry_effort(&solving->inquiry, survey->nodes + nodes, effort);
    if (solving->all) {
        progress_show(&solving->progress, 0, "%d of %d moves settled, %s",
                      survey_count_proven(survey), survey->count, effort);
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

static void print_letters(const Survey *survey) {
    int next = 0;
    for (int cell = 0; cell < survey->game->cell_moves; cell++) {
        bool legal = next < survey->count && survey->verdicts[next].line[0] == cell;
        putchar(legal ? LETTERS[survey->verdicts[next++].proven] : '-');
    }
    for (int i = next; i < survey->count; i++) {
        char move[GAME_MOVE_TEXT];
        survey->game->move_text(survey->verdicts[i].line[0], move);
        printf("%s%s=%c", i > 0 ? " " : "", move, LETTERS[survey->verdicts[i].proven]);
    }
    putchar('\n');
}

static void print_text(const Solving *solving, const Verdict *verdict) {
    char effort[INQUIRY_EFFORT_TEXT];
    if (solving->all) {
        print_letters(&solving->survey);
    } else {
        print_value(solving->position.game, verdict);
    }
    puts(inquiry_effort(&solving->inquiry, verdict->nodes, effort));
    if (!solving->all) {
        print_ending(solving->position.game, verdict);
    }
}

static void print_json(const Solving *solving, const Verdict *verdict) {
    const Game *game = solving->position.game;
    inquiry_open_json(&solving->inquiry, &solving->position, verdict->nodes);
    printf(", \"side\": \"%c\", \"move\": ", tolower(side_letter(solving->position.state.side)));
    verdict_write_json_move(stdout, game, names_a_move(verdict) ? verdict->line[0] : NO_MOVE);
    fputs(", ", stdout);
    verdict_write_json(stdout, game, verdict);
    if (solving->all) {
        fputs(", \"moves\": ", stdout);
        survey_write_json(stdout, &solving->survey);
    }
    puts("}");
}

static Verdict solve_every_move(Solving *solving, const Budget *budget) {
    Survey *survey = &solving->survey;
    survey_start(survey, solving->position.game, &solving->position.state);
    survey_solve(survey, solving->inquiry.analyst, budget);
    const Verdict *ranked[GAME_MAX_MOVES];
    survey_rank(survey, ranked);
    bool settled = ranked[0]->proven == VALUE_WIN || survey_count_proven(survey) == survey->count;
    Verdict verdict = settled ? *ranked[0] : (Verdict){0};
    verdict.nodes = survey->nodes;
    return verdict;
}

static Verdict solve(Solving *solving) {
    Analyst *analyst = solving->inquiry.analyst;
    Budget budget = inquiry_budget(&solving->inquiry, show_progress, solving);
    progress_start(&solving->progress, 0, 0);
    Verdict verdict = solving->all ? solve_every_move(solving, &budget)
                                   : analyst->solve(analyst, &solving->position.state, &budget);
    progress_clear(&solving->progress);
    /* What an unfinished search believes is a guess, and solve prints none. */
    return verdict.proven != VALUE_UNKNOWN ? verdict : (Verdict){.nodes = verdict.nodes};
}

static int run(Args *args) {
    Solving solving = {.inquiry = inquiry_defaults(args)};
    Inquiry *inquiry = &solving.inquiry;
    const Option options[] = {
        option_flag("--all", &solving.all),
        INQUIRY_OPTIONS(inquiry),
        option_one_operand(&inquiry->operand),
    };
    args_parse(args, options);
    options_read_open_position(args, inquiry->game, inquiry->operand, &solving.position);
    inquiry_begin(args, inquiry);
    Verdict verdict = solve(&solving);
    if (inquiry->json) {
        print_json(&solving, &verdict);
    } else {
        print_text(&solving, &verdict);
    }
    return inquiry_end(inquiry);
}

const Command AGENT_SOLVE = {"solve", HELP, run};
