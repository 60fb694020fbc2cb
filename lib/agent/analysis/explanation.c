#include "agent/analysis/explanation.h"

#include <stdarg.h>
#include <string.h>

enum { WIDTH = 79, SHOWN_OF_PROOF = 12, SHOWN_OF_ESTIMATE = 6 };

__attribute__((format(printf, 2, 3))) static void say(Explanation *explanation, const char *format,
                                                      ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(explanation->sentences[explanation->count++], EXPLANATION_SENTENCE, format,
              arguments);
    va_end(arguments);
}

static int length_of(const Verdict *verdict, Value value) {
    return verdict != NULL && verdict->proven == value ? verdict->turns_to_end : 0;
}

static void find_fact(Explanation *explanation, const Game *game, const GameState *state,
                      const Verdict *played, const Verdict *better) {
    char *fact = explanation->fact;
    size_t size = sizeof explanation->fact;
    Blunder blunder;
    int loss = length_of(played, VALUE_LOSS);
    int win = length_of(better, VALUE_WIN);
    if (blunder_find(game, state, played->line[0], &blunder)) {
        snprintf(fact, size, "%s", blunder.fact);
    } else if (loss > 0 && (win == 0 || loss < win)) {
        snprintf(fact, size, "loses by force within %d moves", loss);
    } else if (win > 0) {
        snprintf(fact, size, "misses a forced win within %d moves", win);
    }
}

/* "After it: O 7, X 2, O 5, completing 3-5-7 in board 2." */
static void say_line(Explanation *explanation, const Game *game, const GameState *state,
                     const Verdict *verdict) {
    bool proven = verdict->proven != VALUE_UNKNOWN;
    int most = proven ? SHOWN_OF_PROOF : SHOWN_OF_ESTIMATE;
    char moves[SHOWN_OF_PROOF * (GAME_MOVE_TEXT + 4)] = "";
    char *end = moves;
    GameState now = *state;
    for (int i = 0; i < verdict->line_length && i <= most && now.outcome == OUTCOME_NONE; i++) {
        if (i > 0) {
            char move[GAME_MOVE_TEXT];
            game->move_text(verdict->line[i], move);
            end += snprintf(end, sizeof moves - (end - moves), "%s%c %s", i > 1 ? ", " : "",
                            side_letter(now.side), move);
        }
        game->play(&now, verdict->line[i]);
    }
    char triple[PHRASE_TEXT] = "";
    bool completes = phrase_triple(game, &now, triple) != NULL;
    if (end > moves) {
        say(explanation, "%s: %s%s%s.", proven ? "Then" : "Likely then", moves,
            completes ? ", completing " : "", triple);
    }
}

static void say_better(Explanation *explanation, const Game *game, const GameState *state,
                       const Verdict *better) {
    char move[PHRASE_TEXT];
    phrase_move(game, state, better->line[0], move);
    int win = length_of(better, VALUE_WIN);
    explanation->better = explanation->count;
    if (win > 1) {
        say(explanation, "Better is %s, which wins within %d moves.", move, win);
    } else {
        static const char *const MERITS[] = {[VALUE_UNKNOWN] = "where no forced loss was found",
                                             [VALUE_LOSS] = "which holds out longer",
                                             [VALUE_DRAW] = "which draws",
                                             [VALUE_WIN] = "which wins"};
        say(explanation, "Better is %s, %s.", move, MERITS[better->proven]);
    }
    if (win > 1) {
        say_line(explanation, game, state, better);
    }
}

void explain_mistake(Explanation *explanation, const Game *game, const GameState *state,
                     const Verdict *played, const Verdict *better) {
    static const char *const FAULTS[] = {[VALUE_UNKNOWN] = "looks worse",
                                         [VALUE_LOSS] = "loses by force",
                                         [VALUE_DRAW] = "only draws",
                                         [VALUE_WIN] = "wins later"};
    *explanation = (Explanation){0};
    find_fact(explanation, game, state, played, better);
    char move[PHRASE_TEXT];
    say(explanation, "%c played %s, which %s.", side_letter(state->side),
        phrase_move(game, state, played->line[0], move),
        explanation->fact[0] != '\0' ? explanation->fact : FAULTS[played->proven]);
    say_line(explanation, game, state, played);
    if (better != NULL) {
        say_better(explanation, game, state, better);
    }
}

void explanation_write_wrapped(FILE *out, const char *text) {
    while (strlen(text) > WIDTH) {
        int cut = WIDTH;
        while (cut > 0 && text[cut] != ' ') {
            cut--;
        }
        if (cut == 0) {
            break;
        }
        fprintf(out, "%.*s\n", cut, text);
        text += cut + 1;
    }
    fprintf(out, "%s\n", text);
}

void explanation_write_text(FILE *out, const Explanation *explanation, const Game *game,
                            const GameState *state) {
    char drawing[GAME_DRAWING_TEXT];
    game->draw(state, drawing);
    fputs(drawing, out);
    for (int i = 0; i < explanation->count; i++) {
        explanation_write_wrapped(out, explanation->sentences[i]);
    }
}

void explanation_write_json(Json *json, const char *key, const Explanation *explanation) {
    json_begin_array(json, key);
    for (int i = 0; i < explanation->count; i++) {
        json_string(json, NULL, explanation->sentences[i]);
    }
    json_end_array(json);
}
