#include "agent/analysis/explanation.h"

#include "common/game/grid.h"
#include "common/game/nineboard.h"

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

char *explain_cells(unsigned cells, char text[EXPLANATION_PHRASE]) {
    char *end = text;
    for (; cells != 0; cells &= cells - 1) {
        end = stpcpy(end, end > text ? "-" : "");
        *end++ = (char)('1' + grid_first(cells));
    }
    *end = '\0';
    return text;
}

static char *name_move(const Game *game, const GameState *state, Move move,
                       char text[EXPLANATION_PHRASE]) {
    if (game == &NINEBOARD) {
        snprintf(text, EXPLANATION_PHRASE, "board %d, cell %d", state->focus + 1, move + 1);
    } else {
        game->move_text(move, text);
    }
    return text;
}

static GameState end_of_line(const Game *game, const GameState *state, const Verdict *verdict) {
    GameState end = *state;
    for (int i = 0; i < verdict->line_length && end.outcome == OUTCOME_NONE; i++) {
        game->play(&end, verdict->line[i]);
    }
    return end;
}

/* The three in a row with which a line of play ends, as "3-5-7 in board 1". False if none. */
static bool name_triple(const Game *game, const GameState *state, const Verdict *verdict,
                        char text[EXPLANATION_PHRASE]) {
    GameState end = end_of_line(game, state, verdict);
    unsigned cells = game == &NINEBOARD ? game_winning_line(game, &end) : 0;
    for (int line = 0; line < GRID_LINE_COUNT; line++) {
        if ((cells & GRID_LINES[line]) == GRID_LINES[line]) {
            size_t length = strlen(explain_cells(GRID_LINES[line], text));
            snprintf(text + length, EXPLANATION_PHRASE - length, " in board %d",
                     end.last_square / GRID_CELLS + 1);
            return true;
        }
    }
    return false;
}

static int length_of(const Verdict *verdict, Value value) {
    return verdict != NULL && verdict->proven == value ? verdict->turns_to_end : 0;
}

static void find_fact(Explanation *explanation, const Game *game, const GameState *state,
                      const Verdict *played, const Verdict *better) {
    char *fact = explanation->fact;
    size_t size = sizeof explanation->fact;
    char triple[EXPLANATION_PHRASE];
    char opponent = side_letter(side_other(state->side));
    int loss = length_of(played, VALUE_LOSS);
    int win = length_of(better, VALUE_WIN);
    if (win == 1 && name_triple(game, state, better, triple)) {
        snprintf(fact, size, "misses completing %s", triple);
    } else if (win == 1) {
        snprintf(fact, size, "misses a win at once");
    } else if (loss == 2 && played->line_length == 2 && name_triple(game, state, played, triple)) {
        snprintf(fact, size, "lets %c complete %s", opponent, triple);
    } else if (loss == 2) {
        snprintf(fact, size, "lets %c win at once", opponent);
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
    char triple[EXPLANATION_PHRASE] = "";
    bool completes = now.outcome != OUTCOME_NONE && name_triple(game, state, verdict, triple);
    if (end > moves) {
        say(explanation, "%s: %s%s%s.", proven ? "Then" : "Likely then", moves,
            completes ? ", completing " : "", triple);
    }
}

static void say_better(Explanation *explanation, const Game *game, const GameState *state,
                       const Verdict *better) {
    char move[EXPLANATION_PHRASE];
    name_move(game, state, better->line[0], move);
    int win = length_of(better, VALUE_WIN);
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
    char move[EXPLANATION_PHRASE];
    say(explanation, "%c played %s, which %s.", side_letter(state->side),
        name_move(game, state, played->line[0], move),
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
