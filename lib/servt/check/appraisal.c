#include "servt/check/appraisal.h"

#include "common/game/grid.h"
#include "servt/process/consult.h"
#include "servt/process/reference.h"

#include <stdlib.h>
#include <string.h>

/* An estimate that trails the best by no more than this is as good, for all we know. */
enum { CLOSE_SCORE = 100 };

/* The length of a game that the opponent ends with its next move. */
enum { NEXT_MOVE = 2 };

typedef enum { PROVEN_LOSS, PROVEN_DRAW, UNPROVEN, PROVEN_WIN } Proven;

/* What the analysis says of one move. */
typedef struct {
    int cell; /* from 1 */
    Proven proven;
    int score;        /* if unproven */
    int moves_to_end; /* at most, this one included; 0 if not known */
    const char *line; /* inside the analysis, and ended by a quote */
} CellValue;

/* The analysis is our own agent's, so its layout is known and only needs searching. */
static const char *after(const char *text, const char *key) {
    const char *found = text != NULL ? strstr(text, key) : NULL;
    return found != NULL ? found + strlen(key) : NULL;
}

static bool read_cell(const char *analysis, int cell, CellValue *value) {
    char key[32];
    snprintf(key, sizeof key, "{\"move\": \"%d\"", cell);
    const char *word = after(after(analysis, key), "\"value\": \"");
    const char *score = after(word, "\"score\": ");
    const char *turns = after(score, "\"turns_to_end\": ");
    const char *line = after(turns, "\"line\": \"");
    if (line == NULL) {
        return false;
    }
    *value = (CellValue){.cell = cell,
                         .proven = *word == 'w'   ? PROVEN_WIN
                                   : *word == 'l' ? PROVEN_LOSS
                                   : *word == 'd' ? PROVEN_DRAW
                                                  : UNPROVEN,
                         .score = (int)strtol(score, NULL, 10),
                         .moves_to_end = (int)strtol(turns, NULL, 10),
                         .line = line};
    return true;
}

/* Names the three in a row that the line ends with, if it does. */
static void write_ending(FILE *out, const Position *position, const char *line) {
    GameState state = position->state;
    for (; *line >= '1' && *line <= '9'; line += line[1] == ' ' ? 2 : 1) {
        position->game->play(&state, (Move)(*line - '1'));
    }
    unsigned cells = game_winning_line(position->game, &state);
    if (cells != 0) {
        fprintf(out, ", and %c has", state.outcome == OUTCOME_X_WINS ? 'X' : 'O');
        for (char separator = ' '; cells != 0; cells &= cells - 1, separator = '-') {
            fprintf(out, "%c%d", separator, grid_first(cells) + 1);
        }
        fprintf(out, " in board %d", state.last_square / GRID_CELLS + 1);
    }
}

/* "Cell 1 loses within 2 moves: 1 7, and O has 3-5-7 in board 1." */
static void write_value(FILE *out, const Position *position, CellValue value) {
    static const char *const VERBS[] = {
        [PROVEN_LOSS] = "loses", [PROVEN_DRAW] = "draws", [PROVEN_WIN] = "wins"};
    fprintf(out, "Cell %d ", value.cell);
    if (value.proven == UNPROVEN) {
        fprintf(out, "is not settled, and is estimated at %+d", value.score);
    } else if (value.moves_to_end == 1) {
        fprintf(out, "%s at once", VERBS[value.proven]);
    } else if (value.moves_to_end > 1) {
        fprintf(out, "%s within %d moves", VERBS[value.proven], value.moves_to_end);
    } else {
        fprintf(out, "%s with best play", VERBS[value.proven]);
    }
    int length = (int)strcspn(value.line, "\"");
    if (value.proven != UNPROVEN) {
        if (length > 1) {
            fprintf(out, ": %.*s", length, value.line);
        }
        write_ending(out, position, value.line);
    }
    fputs(".\n", out);
}

static const char *judge(CellValue played, CellValue best) {
    if (played.proven == PROVEN_WIN) {
        bool slower = best.moves_to_end > 0 && played.moves_to_end != best.moves_to_end;
        return slower ? "That is right, though another move may win sooner." : "That is right.";
    }
    /* The analysis finds every loss this short, but not the length of every longer one. */
    if (played.proven == PROVEN_LOSS && played.moves_to_end == NEXT_MOVE &&
        best.moves_to_end != NEXT_MOVE) {
        return "That is a mistake: it lets the opponent win at once, and need not.";
    }
    if (best.proven == PROVEN_LOSS) {
        bool sooner = played.moves_to_end > 0 && played.moves_to_end != best.moves_to_end;
        return sooner ? "Every move loses against best play, but another may hold out longer."
                      : "Every move loses against best play, so that one is not provably worse.";
    }
    if (played.proven != UNPROVEN && best.proven != UNPROVEN) {
        return played.proven == best.proven ? "That is right." : "That is a mistake.";
    }
    if (played.proven == PROVEN_LOSS) {
        return "That is a mistake: it loses by force, and the best move is not known to.";
    }
    if (best.proven == PROVEN_WIN) {
        return "That passes over a proven win, and is not known to win as well.";
    }
    return best.score - played.score <= CLOSE_SCORE
               ? "That looks right, but is not proven."
               : "That looks weaker than the best move, but is not proven wrong.";
}

bool appraisal_write(FILE *out, const Position *position, Move move, double seconds, Error *error) {
    char moves[POSITION_TEXT], limit[32];
    position_text(position, "", moves);
    snprintf(limit, sizeof limit, "%g", seconds);
    const char *words[] = {
        reference_agent_path(error), "analyse", "--json", "--time", limit, "--game",
        position->game->name,        moves,     NULL};
    char *analysis = words[0] != NULL ? consult_agent(words, "an analysis", error) : NULL;
    if (analysis == NULL) {
        return false;
    }
    const char *best_cell = after(analysis, "\"best\": \"");
    CellValue played, best;
    bool read = best_cell != NULL && read_cell(analysis, move + 1, &played) &&
                read_cell(analysis, *best_cell - '0', &best);
    if (read) {
        fprintf(out, "%s\n", judge(played, best));
        write_value(out, position, played);
        if (best.cell != played.cell) {
            write_value(out, position, best);
        }
    }
    free(analysis);
    return read || error_set(error, "the agent's analysis lacks a move");
}
