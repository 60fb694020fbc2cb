#include "servt/mark/mistakes.h"

#include "common/game/blunder.h"
#include "common/game/nineboard.h"
#include "servt/mark/html.h"
#include "servt/process/answer.h"

#include <stdlib.h>

enum { LOSSES_UNFOLDED = 5 };

typedef struct {
    const ListedGame *game;
    const char *moves, *review;
} Loss;

static void write_sentences(FILE *out, const char *array, const char *before, const char *after) {
    for (const char *item = answer_first(array); item != NULL; item = answer_next(item)) {
        char text[ANSWER_TEXT];
        fputs(before, out);
        html_text(out, answer_text(item, text));
        fputs(after, out);
    }
}

static void write_distances(FILE *out, const char *distances) {
    int rows = 0;
    for (const char *row = answer_first(distances); row != NULL; row = answer_next(row)) {
        long ahead = answer_integer(answer_member(row, "moves_ahead"));
        long chances = answer_integer(answer_member(row, "chances"));
        long errors = answer_integer(answer_member(row, "errors"));
        if (chances == 0) {
            continue;
        }
        if (rows++ == 0) {
            fputs("<div><table><thead><tr><th class=\"left\">It could</th><th>Times</th>"
                  "<th>Missed</th></tr></thead><tbody>\n",
                  out);
        }
        fprintf(out,
                "<tr><td class=\"left\">%s in %ld move%s</td><td>%ld</td>"
                "<td class=\"%s\">%ld</td></tr>\n",
                ahead % 2 == 1 ? "Win" : "Avoid a loss", ahead, ahead == 1 ? "" : "s", chances,
                errors > 0 ? "mistake strong" : "muted", errors);
    }
    if (rows > 0) {
        fputs("</tbody></table><p class=\"caption\">Moves of both sides are counted.</p></div>\n",
              out);
    }
}

/* `played` and `better` are cells of the board to play in, from 1, or 0 for none. */
static void write_square(FILE *out, const GameState *state, int board, int cell, long played,
                         long better) {
    bool active = board == state->focus;
    bool is_played = active && cell + 1 == played;
    bool has[2] = {state->marks[SIDE_X][board] >> cell & 1,
                   state->marks[SIDE_O][board] >> cell & 1};
    has[state->side] |= is_played;
    fprintf(out, "<td class=\"%s%s%s%s\">%s</td>", has[SIDE_X] ? "mark-x" : "mark-o",
            active ? " active" : "", is_played ? " played" : "",
            active && cell + 1 == better ? " wanted" : "",
            has[SIDE_X]   ? "X"
            : has[SIDE_O] ? "O"
                          : "");
}

/* A table, since mail programs drop drawings. */
static void write_board(FILE *out, const GameState *state, long played, long better) {
    fputs("<table class=\"diagram\"><tbody>", out);
    for (int row = 0; row < 9; row++) {
        fputs("<tr>", out);
        for (int column = 0; column < 9; column++) {
            write_square(out, state, row / 3 * 3 + column / 3, row % 3 * 3 + column % 3, played,
                         better);
        }
        fputs("</tr>\n", out);
    }
    fputs("</tbody></table>\n", out);
}

static void write_example(FILE *out, const Assessment *assessment, const char *example) {
    char digits[ANSWER_TEXT];
    Position position;
    if (!position_parse(&position, &NINEBOARD,
                        answer_text(answer_member(example, "position"), digits), NULL)) {
        return;
    }
    long game = answer_integer(answer_member(example, "game"));
    long played = answer_integer(answer_member(example, "move"));
    int number = position.state.turns + 1;
    fputs("<div class=\"example\">", out);
    write_board(out, &position.state, played, answer_integer(answer_member(example, "better")));
    html_begin_games_link(out, assessment);
    /* A forfeit's replay ends before the move that was not made. */
    fprintf(out, "&amp;game=%ld&amp;move=%d\">Game %ld, move %d</a><p>", game,
            number - (played == 0), game, number);
    write_sentences(out, answer_member(example, "text"), "", " ");
    fputs("</p><code>nineboard-servt ask ", out);
    html_shell_word(out, assessment->recipe.command);
    fprintf(out, " %s</code><code>nineboard-agent analyse %s</code></div>\n", digits, digits);
}

void mistakes_write_diagnosis(FILE *out, const Assessment *assessment, const char *diagnosis) {
    fputs("<div class=\"sight\"><div class=\"sentences\">", out);
    write_sentences(out, answer_member(diagnosis, "verdict"), "<p>", "</p>\n");
    fputs("</div>", out);
    write_distances(out, answer_member(diagnosis, "distances"));
    fputs("</div>\n", out);
    const char *example = answer_first(answer_member(diagnosis, "examples"));
    if (example == NULL) {
        return;
    }
    fputs("<div class=\"examples\">", out);
    bool has_better = false;
    for (; example != NULL; example = answer_next(example)) {
        write_example(out, assessment, example);
        has_better |= answer_integer(answer_member(example, "better")) > 0;
    }
    fprintf(
        out,
        "</div>\n<p class=\"caption\">%sBoards and cells count 1 to 9 from the top left, row by "
        "row. The commands are from <a href=\"#tools\">nineboard</a>.</p>\n",
        has_better ? "The move played has a solid outline, and the better one a dashed outline. "
                   : "");
}

/* The number of a side's last move that needlessly missed or allowed a win at once, or 0. */
static long last_blunder(const char *moves, Side side, Blunder *last) {
    Position game;
    bool parsed = position_parse(&game, &NINEBOARD, moves, NULL);
    GameState state;
    NINEBOARD.start(&state);
    long number = 0;
    for (int i = 0; parsed && i < game.length; i++) {
        Blunder blunder;
        if (state.side == side && blunder_find(&NINEBOARD, &state, game.moves[i], &blunder) &&
            blunder.avoidable) {
            *last = blunder;
            number = state.turns + 1;
        }
        NINEBOARD.play(&state, game.moves[i]);
    }
    return number;
}

/* The losing move, or else where the review's last finding points, or else the end. */
static long deciding_move(const char *review, const ListedGame *game) {
    long move = game->turns;
    const char *finding = answer_first(answer_member(review, "findings"));
    for (; finding != NULL; finding = answer_next(finding)) {
        long index = answer_integer(answer_member(finding, "index"));
        move = index > 0 ? index : move;
    }
    long losing = answer_integer(answer_member(review, "losing_index"));
    return losing > 0 ? losing : move;
}

/* O begins lost, and so may have no losing move. Then a blunder is the one to learn from. */
static void write_loss(FILE *out, const Assessment *assessment, const Tally *tally,
                       const Loss *loss) {
    const ListedGame *game = loss->game;
    const char *review = loss->review;
    Side side = game->outcome == OUTCOME_X_WINS ? SIDE_O : SIDE_X;
    bool has_losing_move = answer_integer(answer_member(review, "losing_index")) > 0;
    Blunder blunder;
    long blundered = has_losing_move ? 0 : last_blunder(loss->moves, side, &blunder);
    long move = blundered > 0 ? blundered : deciding_move(review, game);
    char text[ANSWER_TEXT];
    fputs("<li>", out);
    html_begin_games_link(out, assessment);
    fprintf(out, "&amp;result=loss&amp;game=%ld&amp;move=%ld\">Game %ld</a>, as %s against ",
            game->number, move, game->number, side == SIDE_X ? "X" : "O");
    html_text(out, tally->players[game->players[side_other(side)]].name);
    fputs(". ", out);
    html_text(out, answer_text(answer_member(review, "conclusion"), text));
    if (blundered > 0) {
        fprintf(out, " At move %ld, ", move);
        html_text(out, blunder.text);
    }
    fputs("</li>\n", out);
}

static int compare_losses(const void *first, const void *second) {
    long difference = ((const Loss *)first)->game->number - ((const Loss *)second)->game->number;
    return (difference > 0) - (difference < 0);
}

/* Games that were played at once are stored as they ended, and so are sorted here. */
void mistakes_write_losses(FILE *out, const Assessment *assessment, const Replays *replays) {
    Loss *losses = calloc((size_t)replays->count, sizeof *losses);
    if (losses == NULL) {
        return;
    }
    size_t count = 0;
    for (int i = 0; i < replays->count; i++) {
        const Replay *replay = &replays->games[i];
        int reviewed = replay->reviewed_as > 0 ? replay->reviewed_as - 1 : i;
        if (replays->games[reviewed].review != NULL) {
            losses[count++] =
                (Loss){&replays->listed[i], replay->moves, replays->games[reviewed].review};
        }
    }
    qsort(losses, count, sizeof *losses, compare_losses);
    fputs("<ul class=\"findings\">\n", out);
    for (size_t i = 0; i < count; i++) {
        if (i == LOSSES_UNFOLDED) {
            fputs("</ul><details class=\"passed\"><summary>The other lost games</summary>"
                  "<ul class=\"findings\">\n",
                  out);
        }
        write_loss(out, assessment, replays->tally, &losses[i]);
    }
    fputs(count > LOSSES_UNFOLDED ? "</ul></details>\n" : "</ul>\n", out);
    free(losses);
}
