#include "agent/analysis/review_output.h"

#include "agent/search/verdict.h"

#include <ctype.h>

static int number_of(const ReviewedMove *move) {
    return move->state.turns + 1;
}

/* The move's place among all the position's moves, from 0. */
static int index_of(const Review *review, const ReviewedMove *move) {
    return (int)(move - review->moves) + review->game->game->dealt_moves;
}

/* A review follows the game as it went, so the length of a win would only distract. */
static const char *describe(const Verdict *verdict, char text[VERDICT_SUMMARY_TEXT]) {
    return verdict->proven != VALUE_UNKNOWN ? verdict_value_name(verdict->proven)
                                            : verdict_summary(verdict, text);
}

static void write_row(FILE *out, const Game *game, const ReviewedMove *move) {
    char text[GAME_MOVE_TEXT];
    char best[VERDICT_SUMMARY_TEXT];
    char played[VERDICT_SUMMARY_TEXT];
    game->move_text(move->move, text);
    fprintf(out, "%4d  %c %-5s  %6s  %6s", number_of(move), side_letter(move->state.side), text,
            describe(&move->best, best), describe(&move->played, played));
    if (move->mistake != MISTAKE_NONE) {
        game->move_text(move->best.line[0], text);
    }
    if (move->mistake == MISTAKE_PROVEN) {
        fprintf(out, "  ?? proven mistake: %s %s", text,
                move->best.proven == VALUE_WIN ? "wins" : "draws");
    } else if (move->mistake == MISTAKE_ESTIMATED) {
        fprintf(out, "  ?  estimated mistake: %s looks better", text);
    }
    fputc('\n', out);
}

static void write_losing_move(FILE *out, const Game *game, const ReviewedMove *move) {
    char played[GAME_MOVE_TEXT];
    char better[GAME_MOVE_TEXT];
    game->move_text(move->move, played);
    game->move_text(move->best.line[0], better);
    fprintf(out, "%c lost the game with move %d (%s); better was %s. This is %s.\n",
            side_letter(move->state.side), number_of(move), played, better,
            move->mistake == MISTAKE_PROVEN ? "proven" : "an estimate");
}

static void write_extent_of_proof(FILE *out, const Review *review) {
    int first = review->count;
    while (first > 0 && review->moves[first - 1].best.proven != VALUE_UNKNOWN &&
           review->moves[first - 1].played.proven != VALUE_UNKNOWN) {
        first--;
    }
    if (first == 0) {
        fputs("Every value is proven.\n", out);
        return;
    }
    if (first < review->count) {
        fprintf(out, "Everything from move %d on is proven. ", number_of(&review->moves[first]));
    }
    fputs("Numbers are estimates; more --time proves more.\n", out);
}

void review_write_text(FILE *out, const Review *review) {
    int mistakes[MISTAKE_PROVEN + 1] = {0};
    fputs("   #  move     before   after  (for the mover)\n", out);
    for (int i = 0; i < review->count; i++) {
        write_row(out, review->game->game, &review->moves[i]);
        mistakes[review->moves[i].mistake]++;
    }
    fprintf(out, "\nMistakes: %d proven, %d estimated.\n", mistakes[MISTAKE_PROVEN],
            mistakes[MISTAKE_ESTIMATED]);
    if (review->losing_move != NULL) {
        write_losing_move(out, review->game->game, review->losing_move);
    }
    write_extent_of_proof(out, review);
}

static void write_json_move(FILE *out, const Review *review, const ReviewedMove *move) {
    static const char *const MISTAKES[] = {"null", "\"estimated\"", "\"proven\""};
    const Game *game = review->game->game;
    double expectation = verdict_expectation(&move->played);
    fprintf(out,
            "{\"index\": %d, \"number\": %d, \"side\": \"%c\", \"move\": ", index_of(review, move),
            number_of(move), tolower(side_letter(move->state.side)));
    verdict_write_json_move(out, game, move->move);
    fprintf(out, ", \"x_expectation\": %.3f, \"proven\": %s, \"mistake\": %s, \"better\": ",
            move->state.side == SIDE_X ? expectation : 1 - expectation,
            move->played.proven != VALUE_UNKNOWN ? "true" : "false", MISTAKES[move->mistake]);
    verdict_write_json_move(out, game,
                            move->mistake != MISTAKE_NONE ? move->best.line[0] : NO_MOVE);
    fputs(", \"before\": {", out);
    verdict_write_json(out, game, &move->best);
    fputs("}, \"after\": {", out);
    verdict_write_json(out, game, &move->played);
    fputs("}}", out);
}

void review_write_json(FILE *out, const Review *review) {
    static const char *const RESULTS[] = {[OUTCOME_NONE] = "null",
                                          [OUTCOME_X_WINS] = "\"x\"",
                                          [OUTCOME_O_WINS] = "\"o\"",
                                          [OUTCOME_DRAW] = "\"draw\""};
    fprintf(out, "\"result\": %s, \"losing_index\": ", RESULTS[review->game->state.outcome]);
    if (review->losing_move != NULL) {
        fprintf(out, "%d", index_of(review, review->losing_move));
    } else {
        fputs("null", out);
    }
    fputs(", \"moves\": [", out);
    for (int i = 0; i < review->count; i++) {
        fputs(i > 0 ? ",\n  " : "\n  ", out);
        write_json_move(out, review, &review->moves[i]);
    }
    fputc(']', out);
}
