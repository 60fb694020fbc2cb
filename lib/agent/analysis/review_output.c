#include "agent/analysis/review_output.h"

#include "agent/analysis/conclusion.h"
#include "agent/analysis/explanation.h"
#include "agent/analysis/tactics.h"
#include "common/game/blunder.h"

#include <string.h>

enum { COMMENT_TEXT = BLUNDER_TEXT + 2 * EXPLANATION_SENTENCE };

/* What there is to say of one move. */
typedef struct {
    Explanation explanation; /* a blunder that is no mistake has only its fact */
    Move better;
    Verdict refutation;         /* of a mistake: the move's verdict, with the fullest line known */
    char comment[COMMENT_TEXT]; /* the gist, or "" */
} Annotation;

static Annotation annotate(const Game *game, const ReviewedMove *move) {
    Annotation notes = {.better = review_better_move(move)};
    Explanation *explanation = &notes.explanation;
    Blunder blunder;
    if (move->mistake != MISTAKE_NONE) {
        bool has_better = notes.better != NO_MOVE;
        Verdict best = move->best;
        notes.refutation = move->played;
        tactics_sharpen(game, &move->state, &notes.refutation);
        if (has_better) {
            tactics_sharpen(game, &move->state, &best);
        }
        explain_mistake(explanation, game, &move->state, &notes.refutation,
                        has_better ? &best : NULL);
        snprintf(notes.comment, sizeof notes.comment, "%s%s%s", explanation->sentences[0],
                 has_better ? " " : "",
                 has_better ? explanation->sentences[explanation->better] : "");
    } else if (blunder_find(game, &move->state, move->move, &blunder)) {
        snprintf(explanation->fact, sizeof explanation->fact, "%s", blunder.fact);
        snprintf(notes.comment, sizeof notes.comment, "%s", blunder.text);
        notes.better = blunder.win;
    }
    return notes;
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
    fprintf(out, "%4d  %c %-5s  %6s  %6s", review_number_of(move), side_letter(move->state.side),
            text, describe(&move->best, best), describe(&move->played, played));
    Blunder blunder;
    if (move->mistake != MISTAKE_NONE) {
        fputs(move->mistake == MISTAKE_PROVEN ? "  ?? proven mistake" : "  ?  estimated mistake",
              out);
    } else if (blunder_find(game, &move->state, move->move, &blunder)) {
        fprintf(out, "  -  %s", blunder.fact);
    }
    if (review_better_move(move) != NO_MOVE) {
        static const char *const MERITS[] = {
            [VALUE_UNKNOWN] = "looks better", [VALUE_DRAW] = "draws", [VALUE_WIN] = "wins"};
        game->move_text(review_better_move(move), text);
        fprintf(out, ": %s %s", text, MERITS[move->best.proven]);
    }
    fputc('\n', out);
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
        fprintf(out, "Everything from move %d on is proven. ",
                review_number_of(&review->moves[first]));
    }
    fputs("Numbers are estimates; more --time proves more.\n", out);
}

static void write_explanations(FILE *out, const Review *review) {
    for (int i = 0; i < review->count; i++) {
        const ReviewedMove *move = &review->moves[i];
        Annotation notes = annotate(review->game->game, move);
        if (move->mistake != MISTAKE_NONE) {
            fprintf(out, "\nBefore move %d:\n\n", review_number_of(move));
            explanation_write_text(out, &notes.explanation, review->game->game, &move->state);
        } else if (notes.comment[0] != '\0') {
            fprintf(out, "\nMove %d:\n", review_number_of(move));
            explanation_write_wrapped(out, notes.comment);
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
    Conclusion conclusion = conclusion_of(review);
    for (int i = 0; i < conclusion.count; i++) {
        fprintf(out, "%s\n", conclusion.findings[i].text);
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
    Annotation notes = annotate(game, move);
    json_begin_object(json, NULL);
    json_integer(json, "index", review_index_of(review, move));
    json_integer(json, "number", review_number_of(move));
    verdict_write_json_side(json, move->state.side);
    verdict_write_json_move(json, "move", game, move->move);
    json_fixed(json, "x_expectation", move->state.side == SIDE_X ? expectation : 1 - expectation,
               3);
    json_bool(json, "proven", move->played.proven != VALUE_UNKNOWN);
    json_string(json, "mistake", MISTAKES[move->mistake]);
    verdict_write_json_move(json, "better", game, notes.better);
    write_json_verdict(json, "before", game, &move->best);
    write_json_verdict(json, "after", game, &move->played);
    const Explanation *explanation = &notes.explanation;
    char line[VERDICT_LINE_TEXT];
    const char *replies = strchr(verdict_line_text(game, &notes.refutation, line), ' ');
    json_string(json, "fact", explanation->fact[0] != '\0' ? explanation->fact : NULL);
    json_string(json, "refutation", replies != NULL ? replies + 1 : NULL);
    explanation_write_json(json, "explanation", explanation);
    json_string(json, "comment", notes.comment[0] != '\0' ? notes.comment : NULL);
    json_end_object(json);
}

static void write_json_index(Json *json, const char *key, const Review *review,
                             const ReviewedMove *move) {
    if (move != NULL) {
        json_integer(json, key, review_index_of(review, move));
    } else {
        json_null(json, key);
    }
}

static void write_json_range(Json *json, const char *key, const Review *review, const Fall *fall) {
    if (fall->first == NULL) {
        json_null(json, key);
        return;
    }
    json_begin_array(json, key);
    write_json_index(json, NULL, review, fall->first);
    write_json_index(json, NULL, review, fall->last);
    json_end_array(json);
}

static void write_json_findings(Json *json, const Review *review, const Conclusion *conclusion) {
    char whole[CONCLUSION_MOST_FINDINGS * FINDING_TEXT];
    char *end = whole;
    json_begin_array(json, "findings");
    for (int i = 0; i < conclusion->count; i++) {
        const Finding *finding = &conclusion->findings[i];
        json_begin_object(json, NULL);
        write_json_index(json, "index", review, finding->move);
        json_string(json, "text", finding->text);
        json_end_object(json);
        end = stpcpy(stpcpy(end, i > 0 ? " " : ""), finding->text);
    }
    json_end_array(json);
    json_string(json, "conclusion", end > whole ? whole : NULL);
}

void review_write_json(Json *json, const Review *review) {
    static const char *const RESULTS[] = {
        [OUTCOME_X_WINS] = "x", [OUTCOME_O_WINS] = "o", [OUTCOME_DRAW] = "draw"};
    json_string(json, "result", RESULTS[review->game->state.outcome]);
    Conclusion conclusion = conclusion_of(review);
    const Fall *loss = &conclusion.loss;
    write_json_index(json, "losing_index", review, loss->suspect);
    json_begin_array(json, "moves");
    for (int i = 0; i < review->count; i++) {
        json_break(json, 2);
        write_json_move(json, review, &review->moves[i]);
    }
    json_end_array(json);
    write_json_index(json, "lost_from_index", review, loss->below_from);
    write_json_range(json, "losing_range", review, loss);
    json_bool(json, "settled", review_is_settled(review));
    write_json_findings(json, review, &conclusion);
}
