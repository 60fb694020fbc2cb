#include "servt/console/drawing.h"

#include <string.h>

static const char *const SIDE_COLOURS[] = {"1;31", "1;36"};
static const char *const WINNER_COLOURS[] = {"1;7;31", "1;7;36"};
static const char QUIET[] = "2";
static const char ACTIVE[] = "32";

typedef struct {
    const char *corners[2][2]; /* top and bottom, left and right */
    const char *across;
    const char *down;
} Border;

/* By whether Unicode is at hand, then whether the board is the one to play in. */
static const Border BORDERS[2][2] = {
    {{{{"+", "+"}, {"+", "+"}}, "-", "|"}, {{{"#", "#"}, {"#", "#"}}, "=", "#"}},
    {{{{"┌", "┐"}, {"└", "┘"}}, "─", "│"}, {{{"┏", "┓"}, {"┗", "┛"}}, "━", "┃"}},
};

typedef struct {
    FILE *out;
    const GameState *state;
    const Layout *layout;
    Terminal terminal;
    int cell_count;   /* on one board */
    int padding;      /* on each side of a cell: a lone board has room to spread */
    bool coordinates; /* Cells have names like a1, which go along the edges. */
    unsigned won;     /* the line through the last move, on its board */
} Canvas;

static void paint(FILE *out, Terminal terminal, const char *colour, const char *text) {
    if (terminal.colour) {
        fprintf(out, "\033[%sm%s\033[0m", colour, text);
    } else {
        fputs(text, out);
    }
}

void drawing_write_side(FILE *out, Side side, Terminal terminal) {
    paint(out, terminal, SIDE_COLOURS[side], (char[]){side_letter(side), '\0'});
}

static const char *cell_name(const Layout *layout, int cell) {
    const char *name = layout->cell_names;
    for (; cell > 0; cell--) {
        name = strchr(name, ' ') + 1;
    }
    return name;
}

static bool is_open(const Canvas *canvas, int board) {
    return canvas->state->outcome == OUTCOME_NONE &&
           (canvas->layout->boards_across == 1 || board == canvas->state->focus);
}

static bool is_framed(const Canvas *canvas, int board) {
    return canvas->layout->boards_across > 1 && is_open(canvas, board);
}

static void draw_cell(const Canvas *canvas, int board, int cell) {
    const GameState *state = canvas->state;
    char mark = game_mark_letter(state, board, cell, false);
    bool won = board == state->last_square / canvas->cell_count && (canvas->won >> cell & 1);
    bool last = state->last_square == board * canvas->cell_count + cell;
    char text[8];
    const char *colour = QUIET;
    if (mark != '.') {
        snprintf(text, sizeof text, last ? "[%c]" : won ? "(%c)" : " %c ", mark);
        colour = (won ? WINNER_COLOURS : SIDE_COLOURS)[mark == 'O'];
    } else if (is_open(canvas, board) && !canvas->coordinates) {
        snprintf(text, sizeof text, " %c ", *cell_name(canvas->layout, cell));
        colour = ACTIVE;
    } else {
        snprintf(text, sizeof text, " %s ", canvas->terminal.unicode ? "·" : ".");
    }
    fprintf(canvas->out, "%*s", canvas->padding, "");
    paint(canvas->out, canvas->terminal, colour, text);
    fprintf(canvas->out, "%*s", canvas->padding, "");
}

static int inner_width(const Canvas *canvas) {
    return canvas->layout->cells_across * (3 + 2 * canvas->padding);
}

static void draw_edge(const Canvas *canvas, int board, bool bottom) {
    bool framed = is_framed(canvas, board);
    const Border *border = &BORDERS[canvas->terminal.unicode][framed];
    char text[256];
    char *end = stpcpy(text, border->corners[bottom][0]);
    for (int i = 0; i < inner_width(canvas); i++) {
        bool numbered = !bottom && i == 1 && canvas->layout->boards_across > 1;
        end = stpcpy(end, numbered ? (char[]){(char)('1' + board), '\0'} : border->across);
    }
    stpcpy(end, border->corners[bottom][1]);
    paint(canvas->out, canvas->terminal, framed ? ACTIVE : QUIET, text);
}

/* A `row` of -1 is the gap between two rows. */
static void draw_row(const Canvas *canvas, int board, int row) {
    bool framed = is_framed(canvas, board);
    const char *wall = BORDERS[canvas->terminal.unicode][framed].down;
    int across = canvas->layout->cells_across;
    paint(canvas->out, canvas->terminal, framed ? ACTIVE : QUIET, wall);
    for (int column = 0; row >= 0 && column < across; column++) {
        draw_cell(canvas, board, row * across + column);
    }
    fprintf(canvas->out, "%*s", row < 0 ? inner_width(canvas) : 0, "");
    paint(canvas->out, canvas->terminal, framed ? ACTIVE : QUIET, wall);
}

static void draw_edges(const Canvas *canvas, int first_board, bool bottom) {
    fputs("  ", canvas->out);
    for (int i = 0; i < canvas->layout->boards_across; i++) {
        fputc(' ', canvas->out);
        draw_edge(canvas, first_board + i, bottom);
    }
    fputc('\n', canvas->out);
}

static void draw_rows(const Canvas *canvas, int first_board, int row) {
    const Layout *layout = canvas->layout;
    bool labelled = canvas->coordinates && row >= 0;
    fprintf(canvas->out, " %c", labelled ? cell_name(layout, row * layout->cells_across)[1] : ' ');
    for (int i = 0; i < layout->boards_across; i++) {
        fputc(' ', canvas->out);
        draw_row(canvas, first_board + i, row);
    }
    fputc('\n', canvas->out);
}

static void draw_band(const Canvas *canvas, int first_board) {
    int across = canvas->layout->cells_across;
    draw_edges(canvas, first_board, false);
    for (int i = 0; i < across; i++) {
        if (i > 0 && canvas->padding > 0) {
            draw_rows(canvas, first_board, -1);
        }
        draw_rows(canvas, first_board, canvas->layout->rows_upward ? across - 1 - i : i);
    }
    draw_edges(canvas, first_board, true);
}

static void draw_column_names(const Canvas *canvas) {
    fputs("  ", canvas->out);
    for (int column = 0; column < canvas->layout->cells_across; column++) {
        fprintf(canvas->out, "%*c", 3 + 2 * canvas->padding, *cell_name(canvas->layout, column));
    }
    fputc('\n', canvas->out);
}

static void draw_hands(const Canvas *canvas) {
    fputs("   in hand:", canvas->out);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        fputs("  ", canvas->out);
        drawing_write_side(canvas->out, side, canvas->terminal);
        fprintf(canvas->out, " %d", canvas->state->in_hand[side]);
    }
    fputc('\n', canvas->out);
}

void drawing_write_board(FILE *out, const Position *position, Terminal terminal) {
    const Layout *layout = &position->game->layout;
    Canvas canvas = {.out = out,
                     .state = &position->state,
                     .layout = layout,
                     .terminal = terminal,
                     .cell_count = layout->cells_across * layout->cells_across,
                     .padding = layout->boards_across == 1,
                     .coordinates = layout->cell_names[1] != ' ',
                     .won = game_winning_line(position->game, &position->state)};
    for (int band = 0; band < layout->boards_across; band++) {
        draw_band(&canvas, band * layout->boards_across);
    }
    if (canvas.coordinates) {
        draw_column_names(&canvas);
    }
    GameState start;
    position->game->start(&start);
    if (start.in_hand[SIDE_X] > 0) {
        draw_hands(&canvas);
    }
}
