#include "servt/report/replays.h"

#include "common/base/text.h"
#include "servt/report/picture.h"

#include <stdlib.h>
#include <string.h>

/* A small limit still has room for the longest games. */
enum { LEAST_MOVE_LIMIT = REPLAYS_DEFAULT_GAMES * REPLAYS_MOVES_A_GAME };

/* Each changed square is three digits of base 32: two for the square, one for its bits. */
static void write_changes(FILE *out, const Picture *before, const Picture *after) {
    static const char DIGITS[] = "0123456789abcdefghijklmnopqrstuv";
    for (int square = 0; square < PICTURE_MAX_SQUARES; square++) {
        if (after->squares[square] != before->squares[square]) {
            fputc(DIGITS[square / 32], out);
            fputc(DIGITS[square % 32], out);
            fputc(DIGITS[after->squares[square]], out);
        }
    }
}

/* One word for the start and one for each move, which the page splits only when it shows the game:
 * NUMBER,MOVE,MILLISECONDS,SIDE TO MOVE,ACTIVE BOARD,LAST SQUARE,CHANGES[,X IN HAND,O IN HAND] */
static void write_steps(FILE *out, const ResultRow *row) {
    const Game *game = row->position->game;
    GameState state;
    game->start(&state);
    bool has_hands = state.in_hand[SIDE_X] > 0;
    Picture before = {0};
    for (int played = 0; played <= row->position->length; played++) {
        char text[GAME_MOVE_TEXT] = "";
        int number = state.turns + 1;
        if (played > 0) {
            game->play(&state, row->position->moves[played - 1]);
            game->move_text(row->position->moves[played - 1], text);
        }
        /* Naming the first board places no mark, and has no number. */
        fprintf(out, "%s%d,%s,", played > 0 ? " " : "", state.last_square >= 0 ? number : 0, text);
        if (played > row->opening_length && row->time_count > 0) {
            fprintf(out, "%.9g", 1000 * row->seconds[played - 1 - row->opening_length]);
        }
        Picture after = picture_of(game, &state);
        fprintf(out, ",%d,%d,%d,", state.side, after.active_board, state.last_square);
        write_changes(out, &before, &after);
        if (has_hands) {
            fprintf(out, ",%d,%d", state.in_hand[SIDE_X], state.in_hand[SIDE_O]);
        }
        before = after;
    }
}

static void write_fields(FILE *out, const ResultRow *row) {
    fprintf(out, "\"number\":%ld,\"x\":", row->game);
    text_write_json(out, row->names[SIDE_X]);
    fputs(",\"o\":", out);
    text_write_json(out, row->names[SIDE_O]);
    fprintf(out, ",\"result\":\"%s\",\"cause\":\"%s\",\"opening\":%d,\"clock\":[%.9g,%.9g],",
            result_outcome_name(row->outcome), cause_name(row->cause), row->opening_length,
            row->clock_initial, row->clock_permove);
    fputs("\"note\":", out);
    text_write_json(out, row->note);
    fputs(",\"steps\":\"", out);
    write_steps(out, row);
    fputc('"', out);
}

static bool fill(Replay *replay, const ResultRow *row) {
    size_t size;
    FILE *fields = open_memstream(&replay->fields, &size);
    if (fields == NULL) {
        return false;
    }
    write_fields(fields, row);
    bool written = !ferror(fields);
    if (fclose(fields) != 0 || !written) {
        return false;
    }
    if (row->position->length == row->opening_length) {
        return true;
    }
    char moves[POSITION_TEXT];
    position_text(row->position, " ", moves);
    replay->moves = strdup(moves);
    return replay->moves != NULL;
}

bool replays_add(Replays *replays, const ResultRow *row, Error *error) {
    long move_limit = (long)replays->limit * REPLAYS_MOVES_A_GAME;
    if (replays->count == replays->limit ||
        (replays->moves >= move_limit && replays->moves >= LEAST_MOVE_LIMIT)) {
        return true;
    }
    if (replays->games == NULL) {
        replays->games = calloc((size_t)replays->limit, sizeof *replays->games);
    }
    replays->moves += row->position->length;
    return (replays->games != NULL && fill(&replays->games[replays->count++], row)) ||
           error_set(error, "out of memory");
}

void replays_write_json(const Replays *replays, FILE *out) {
    fputc('[', out);
    for (int i = 0; i < replays->count; i++) {
        fprintf(out, "%s\n{%s", i > 0 ? "," : "", replays->games[i].fields);
        if (replays->games[i].review != NULL) {
            fputs(",\"review\":", out);
            text_write_json(out, replays->games[i].review);
        }
        fputc('}', out);
    }
    fputc(']', out);
}

void replays_free(Replays *replays) {
    for (int i = 0; i < replays->count; i++) {
        free(replays->games[i].fields);
        free(replays->games[i].moves);
        free(replays->games[i].review);
    }
    free(replays->games);
}
