#include "agent/analysis/survey.h"
#include "agent/cli/commands.h"
#include "agent/cli/inquiry.h"
#include "agent/search/verdict.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const char HELP[] =
    "usage: agent analyse [OPTION...] POSITION\n"
    "\n"
    "Shows the board and every legal move, best first, with its proven result or estimated score\n"
    "and its best line. On a terminal the table deepens until all is proven or you press Ctrl-C.\n"
    "\n"
    "  -d DEPTH           stop at this depth\n"
    "  --time SECONDS     stop after this long (default without a terminal or -d: 5)\n" INQUIRY_HELP
    "\n"
    "Examples:\n"
    "  agent analyse 59585\n"
    "  agent analyse --game tictactoe 'e b'\n";

enum { LEAST_DEPTH = 2, LINES_BESIDE_MOVES = 3 };
static const double UNWATCHED_SECONDS = 5;
static const double SECONDS_BETWEEN_DRAWINGS = 0.1;

typedef struct {
    Inquiry inquiry;
    int depth; /* 0 for no limit */
    Position position;
    Survey survey;
    bool live;
    int lines_drawn;
    double drawn_at;
} Analysis;

typedef struct {
    int rows, columns;
} Room;

static Room room_on_terminal(void) {
    struct winsize size;
    bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0;
    return known ? (Room){size.ws_row, size.ws_col} : (Room){24, 80};
}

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
    char summary[VERDICT_SUMMARY_TEXT] = "?";
    char depth[16] = "proven";
    char line[VERDICT_LINE_TEXT];
    char row[VERDICT_LINE_TEXT + 64];
    game->move_text(verdict->line[0], move);
    if (verdict->proven != VALUE_UNKNOWN || verdict->depth > 0) {
        verdict_summary(verdict, summary);
    }
    if (verdict->proven == VALUE_UNKNOWN) {
        snprintf(depth, sizeof depth, "%d", verdict->depth);
    }
    snprintf(row, sizeof row, "%-5s %11s  %6s  %s", move, summary, depth,
             verdict_line_text(game, verdict, line));
    print_within(row, columns);
}

/* Draws over the last table, with as many moves as there is room for. */
static void print_table(Analysis *analysis, uint64_t nodes, Room room) {
    const Survey *survey = &analysis->survey;
    if (analysis->lines_drawn > 0) {
        printf("\r\033[%dA\033[J", analysis->lines_drawn);
    }
    const Verdict *ranked[GAME_MAX_MOVES];
    survey_rank(survey, ranked);
    print_within("move        value   depth  line", room.columns);
    int shown = 0;
    for (; shown < survey->count && shown < room.rows - LINES_BESIDE_MOVES; shown++) {
        print_move(survey->game, ranked[shown], room.columns);
    }
    char effort[INQUIRY_EFFORT_TEXT];
    print_within(inquiry_effort(&analysis->inquiry, nodes, effort), room.columns);
    analysis->lines_drawn = shown + 2;
    fflush(stdout);
}

static bool show_progress(void *context, uint64_t nodes) {
    Analysis *analysis = context;
    double now = inquiry_elapsed(&analysis->inquiry);
    if (analysis->live && now >= analysis->drawn_at + SECONDS_BETWEEN_DRAWINGS) {
        analysis->drawn_at = now;
        print_table(analysis, analysis->survey.nodes + nodes, room_on_terminal());
    }
    return !interrupt_requested();
}

static void deepen(Analysis *analysis) {
    Survey *survey = &analysis->survey;
    Budget budget = inquiry_budget(&analysis->inquiry, show_progress, analysis);
    int last = analysis->depth > 0 ? analysis->depth : OPTIONS_MAX_DEPTH;
    survey_start(survey, analysis->position.game, &analysis->position.state);
    for (int depth = LEAST_DEPTH; depth <= last; depth++) {
        if (!survey_deepen(survey, analysis->inquiry.analyst, depth, &budget)) {
            return;
        }
    }
    if (analysis->depth == 0) { /* What no depth decides is a draw, which takes the solver. */
        survey_solve(survey, analysis->inquiry.analyst, &budget);
    }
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

static void print_json(const Analysis *analysis) {
    const Verdict *ranked[GAME_MAX_MOVES];
    survey_rank(&analysis->survey, ranked);
    inquiry_open_json(&analysis->inquiry, &analysis->position, analysis->survey.nodes);
    printf(", \"side\": \"%c\", \"best\": ", tolower(side_letter(analysis->position.state.side)));
    verdict_write_json_move(stdout, analysis->position.game, ranked[0]->line[0]);
    fputs(", \"moves\": ", stdout);
    survey_write_json(stdout, &analysis->survey);
    puts("}");
}

static void read_arguments(Args *args, Analysis *analysis) {
    Inquiry *inquiry = &analysis->inquiry;
    const Option options[] = {
        option_int("-d", &analysis->depth, LEAST_DEPTH, OPTIONS_MAX_DEPTH),
        INQUIRY_OPTIONS(inquiry),
        option_one_operand(&inquiry->operand),
    };
    args_parse(args, options);
    options_read_open_position(args, inquiry->game, inquiry->operand, &analysis->position);
    const char *terminal = getenv("TERM");
    bool dumb = terminal != NULL && strcmp(terminal, "dumb") == 0;
    analysis->live = !inquiry->json && isatty(STDOUT_FILENO) && !dumb;
    if (!analysis->live && analysis->depth == 0 && isinf(inquiry->seconds)) {
        inquiry->seconds = UNWATCHED_SECONDS;
    }
}

static int run(Args *args) {
    Analysis analysis = {.inquiry = inquiry_defaults(args)};
    read_arguments(args, &analysis);
    inquiry_begin(args, &analysis.inquiry);
    if (analysis.inquiry.json) {
        deepen(&analysis);
        print_json(&analysis);
    } else {
        print_board(&analysis.position);
        deepen(&analysis);
        int columns = analysis.live ? room_on_terminal().columns : INT_MAX;
        print_table(&analysis, analysis.survey.nodes, (Room){INT_MAX, columns});
    }
    inquiry_end(&analysis.inquiry);
    return EXIT_SUCCESS; /* Ctrl-C is the usual way to end an analysis. */
}

const Command AGENT_ANALYSE = {"analyse", HELP, run};
