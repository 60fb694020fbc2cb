#include "agent/analysis/review_output.h"

#include <string.h>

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

/* How the game was lost. Returns `text`, or NULL if there is nothing to say. */
static const char *conclude(const Review *review, char text[EXPLANATION_SENTENCE]) {
    const ReviewedMove *move = review->losing_move;
    if (move != NULL) {
        char played[GAME_MOVE_TEXT];
        char better[GAME_MOVE_TEXT];
        review->game->game->move_text(move->move, played);
        review->game->game->move_text(move->best.line[0], better);
        snprintf(text, EXPLANATION_SENTENCE,
                 "%c lost the game with move %d (%s); better was %s. This is %s.",
                 side_letter(move->state.side), number_of(move), played, better,
                 move->mistake == MISTAKE_PROVEN ? "proven" : "an estimate");
        return text;
    }
    move = review->lost_from;
    if (move != NULL) {
        snprintf(text, EXPLANATION_SENTENCE,
                 "No one move is found to have lost the game: %c is proven lost from move %d on.",
                 side_letter(move->state.side), number_of(move));
    }
    return move != NULL ? text : NULL;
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

static void write_explanations(FILE *out, const Review *review) {
    for (int i = 0; i < review->count; i++) {
        const ReviewedMove *move = &review->moves[i];
        if (move->mistake != MISTAKE_NONE) {
            fprintf(out, "\nBefore move %d:\n\n", number_of(move));
            explanation_write_text(out, &move->explanation, review->game->game, &move->state);
        } else if (move->explanation.fact[0] != '\0') {
            char text[GAME_MOVE_TEXT];
            review->game->game->move_text(move->move, text);
            fprintf(out, "\nMove %d (%c %s) %s.\n", number_of(move), side_letter(move->state.side),
                    text, move->explanation.fact);
        }
    }
}

void review_write_text(FILE *out, const Review *review) {
    int mistakes[MISTAKE_PROVEN + 1] = {0};
    fputs("   #  move     before   after  (for the mover)\n", out);
    for (int i = 0; i < review->count; i++) {
        write_row(out, review->game->game, &review->moves[i]);
        mistakes[review->moves[i].mistake]++;
    }
    write_explanations(out, review);
    fprintf(out, "\nMistakes: %d proven, %d estimated.\n", mistakes[MISTAKE_PROVEN],
            mistakes[MISTAKE_ESTIMATED]);
    char conclusion[EXPLANATION_SENTENCE];
    if (conclude(review, conclusion) != NULL) {
        fprintf(out, "%s\n", conclusion);
    }
    write_extent_of_proof(out, review);
}

static void write_json_verdict(Json *json, const char *key, const Game *game,
                               const Verdict *verdict) {
    json_begin_object(json, key);
    verdict_write_json(json, game, verdict);
    json_end_object(json);
}

static void write_json_move(Json *json, const Review *review, const ReviewedMove *move) {
    static const char *const MISTAKES[] = {NULL, "estimated", "proven"};
    const Game *game = review->game->game;
    double expectation = verdict_expectation(&move->played);
    json_begin_object(json, NULL);
    json_integer(json, "index", index_of(review, move));
    json_integer(json, "number", number_of(move));
    verdict_write_json_side(json, move->state.side);
    verdict_write_json_move(json, "move", game, move->move);
    json_fixed(json, "x_expectation", move->state.side == SIDE_X ? expectation : 1 - expectation,
               3);
    json_bool(json, "proven", move->played.proven != VALUE_UNKNOWN);
    json_string(json, "mistake", MISTAKES[move->mistake]);
    verdict_write_json_move(json, "better", game,
                            move->mistake != MISTAKE_NONE ? move->best.line[0] : NO_MOVE);
    write_json_verdict(json, "before", game, &move->best);
    write_json_verdict(json, "after", game, &move->played);
    const Explanation *explanation = &move->explanation;
    char line[VERDICT_LINE_TEXT];
    const char *replies = strchr(verdict_line_text(game, &move->refutation, line), ' ');
    json_string(json, "fact", explanation->fact[0] != '\0' ? explanation->fact : NULL);
    json_string(json, "refutation", replies != NULL ? replies + 1 : NULL);
    explanation_write_json(json, "explanation", explanation);
    json_end_object(json);
}

static void write_json_index(Json *json, const char *key, const Review *review,
                             const ReviewedMove *move) {
    if (move != NULL) {
        json_integer(json, key, index_of(review, move));
    } else {
        json_null(json, key);
    }
}

void review_write_json(Json *json, const Review *review) {
    static const char *const RESULTS[] = {
        [OUTCOME_X_WINS] = "x", [OUTCOME_O_WINS] = "o", [OUTCOME_DRAW] = "draw"};
    json_string(json, "result", RESULTS[review->game->state.outcome]);
    write_json_index(json, "losing_index", review, review->losing_move);
    json_begin_array(json, "moves");
    for (int i = 0; i < review->count; i++) {
        json_break(json, 2);
        write_json_move(json, review, &review->moves[i]);
    }
    json_end_array(json);
    char conclusion[EXPLANATION_SENTENCE];
    write_json_index(json, "lost_from_index", review, review->lost_from);
    json_string(json, "conclusion", conclude(review, conclusion));
}
