#include "agent/search/verdict.h"

#include "agent/search/score.h"

#include <math.h>
#include <string.h>

static const double LEAST_DOUBT = 0.01;

const char *verdict_value_name(Value value) {
    static const char *const NAMES[] = {[VALUE_UNKNOWN] = "unknown",
                                        [VALUE_LOSS] = "loss",
                                        [VALUE_DRAW] = "draw",
                                        [VALUE_WIN] = "win"};
    return NAMES[value];
}

Verdict verdict_of_end(const GameState *end) {
    Value decisive = end->outcome == outcome_win_for(end->side) ? VALUE_WIN : VALUE_LOSS;
    return (Verdict){.proven = end->outcome == OUTCOME_DRAW ? VALUE_DRAW : decisive};
}

static bool is_decisive(Value value) {
    return value == VALUE_WIN || value == VALUE_LOSS;
}

Value verdict_value_after(const GameState *before, const GameState *after, Value value) {
    if (after->side == before->side || !is_decisive(value)) {
        return value;
    }
    return value == VALUE_WIN ? VALUE_LOSS : VALUE_WIN;
}

Verdict verdict_on_move(const GameState *before, Move move, const GameState *after,
                        const Verdict *verdict) {
    Verdict result = *verdict;
    result.proven = verdict_value_after(before, after, verdict->proven);
    result.score = after->side != before->side ? -verdict->score : verdict->score;
    int turns = after->turns - before->turns;
    if (is_decisive(verdict->proven) &&
        (verdict->turns_to_end > 0 || after->outcome != OUTCOME_NONE)) {
        result.turns_to_end += turns;
    }
    result.depth += turns;
    result.line_length += verdict->line_length < VERDICT_MAX_LINE;
    result.line[0] = move;
    memcpy(result.line + 1, verdict->line, (size_t)(result.line_length - 1) * sizeof(Move));
    return result;
}

bool verdict_proves_move(const Verdict *position, Move move) {
    return position->proven == VALUE_LOSS ||
           (position->proven != VALUE_UNKNOWN && position->line_length > 0 &&
            position->line[0] == move);
}

static Verdict proof_with_estimate(const Verdict *proof, const Verdict *estimate) {
    bool agree = proof->line_length == 1 && estimate->line[0] == proof->line[0];
    bool borrows = estimate->line_length > 0 && proof->turns_to_end == 0 &&
                   (proof->proven == VALUE_LOSS || agree);
    Verdict verdict = borrows ? *estimate : *proof;
    verdict.proven = proof->proven;
    verdict.score = estimate->score;
    verdict.depth = estimate->depth;
    return verdict;
}

void verdict_learn(Verdict *known, const Verdict *news) {
    if (news->proven == VALUE_UNKNOWN) {
        if (news->depth > 0) {
            *known = known->proven == VALUE_UNKNOWN ? *news : proof_with_estimate(known, news);
        }
    } else if (known->proven == VALUE_UNKNOWN) {
        *known = proof_with_estimate(news, known);
    } else if (known->turns_to_end == 0 && (news->turns_to_end > 0 || known->line_length == 0)) {
        *known = *news;
    }
}

static double with_doubt(double expectation) {
    return fmin(fmax(expectation, LEAST_DOUBT), 1 - LEAST_DOUBT);
}

double verdict_expectation(const Verdict *verdict) {
    if (verdict->proven != VALUE_UNKNOWN) {
        return verdict->proven == VALUE_WIN ? 1 : verdict->proven == VALUE_DRAW ? 0.5 : 0;
    }
    return with_doubt(1 / (1 + exp(-(double)verdict->score / SCORE_PER_LOGIT)));
}

int verdict_score_for(double expectation) {
    return (int)lround(-SCORE_PER_LOGIT * log(1 / with_doubt(expectation) - 1));
}

bool verdict_is_better(const Verdict *first, const Verdict *second) {
    if (first->proven != second->proven) {
        return verdict_expectation(first) > verdict_expectation(second);
    }
    if (first->turns_to_end == 0 && second->turns_to_end == 0) {
        return first->score > second->score;
    }
    /* An unknown length, 0, wraps round to the longest. */
    unsigned first_turns = (unsigned)first->turns_to_end - 1;
    unsigned second_turns = (unsigned)second->turns_to_end - 1;
    return first->proven == VALUE_WIN ? first_turns < second_turns : first_turns > second_turns;
}

char *verdict_summary(const Verdict *verdict, char text[VERDICT_SUMMARY_TEXT]) {
    const char *name = verdict_value_name(verdict->proven);
    if (verdict->proven == VALUE_UNKNOWN) {
        snprintf(text, VERDICT_SUMMARY_TEXT, "%+d", verdict->score);
    } else if (verdict->proven != VALUE_DRAW && verdict->turns_to_end > 0) {
        snprintf(text, VERDICT_SUMMARY_TEXT, "%s in %d", name, verdict->turns_to_end);
    } else {
        snprintf(text, VERDICT_SUMMARY_TEXT, "%s", name);
    }
    return text;
}

char *verdict_line_text(const Game *game, const Verdict *verdict, char text[VERDICT_LINE_TEXT]) {
    char *end = text;
    *end = '\0';
    for (int i = 0; i < verdict->line_length; i++) {
        end = stpcpy(end, i > 0 ? " " : "");
        game->move_text(verdict->line[i], end);
        end += strlen(end);
    }
    return text;
}

void verdict_write_json_move(Json *json, const char *key, const Game *game, Move move) {
    char text[GAME_MOVE_TEXT];
    if (move != NO_MOVE) {
        game->move_text(move, text);
    }
    json_string(json, key, move != NO_MOVE ? text : NULL);
}

void verdict_write_json_side(Json *json, Side side) {
    json_string(json, "side", side == SIDE_X ? "x" : "o");
}

static void write_number_or_null(Json *json, const char *key, bool known, int number) {
    if (known) {
        json_integer(json, key, number);
    } else {
        json_null(json, key);
    }
}

void verdict_write_json(Json *json, const Game *game, const Verdict *verdict) {
    bool estimated = verdict->proven == VALUE_UNKNOWN && verdict->depth > 0;
    char line[VERDICT_LINE_TEXT];
    json_string(json, "value", verdict_value_name(verdict->proven));
    write_number_or_null(json, "score", estimated, verdict->score);
    write_number_or_null(json, "depth", estimated, verdict->depth);
    write_number_or_null(json, "turns_to_end",
                         is_decisive(verdict->proven) && verdict->turns_to_end > 0,
                         verdict->turns_to_end);
    json_string(json, "line", verdict_line_text(game, verdict, line));
}
