/* The page knows no game's rules. So each position goes to it as a picture: what is on each square,
 * worked out here from the game's layout and rules. */
#include "servt/report/replays.h"

#include "common/game/blunder.h"
#include "common/game/picture.h"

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

/* As moves of a review, so that a replay marks them even if it has none. */
static void write_blunders(Json *json, const Position *position) {
    const Game *game = position->game;
    GameState state;
    game->start(&state);
    json_begin_array(json, "blunders");
    for (int index = 0; index < position->length; index++) {
        Blunder blunder;
        if (blunder_find(game, &state, position->moves[index], &blunder)) {
            json_begin_object(json, NULL);
            json_integer(json, "index", index);
            json_string(json, "comment", blunder.text);
            if (blunder.win != NO_MOVE) {
                char better[GAME_MOVE_TEXT];
                game->move_text(blunder.win, better);
                json_string(json, "better", better);
            }
            json_end_object(json);
        }
        game->play(&state, position->moves[index]);
    }
    json_end_array(json);
}

static void write_fields(FILE *out, const ResultRow *row) {
    Json json = {.out = out, .compact = true};
    json_integer(&json, "openingLength", row->opening_length);
    json_begin_array(&json, "clock");
    json_number(&json, NULL, row->clock_initial, 9);
    json_number(&json, NULL, row->clock_permove, 9);
    json_end_array(&json);
    json_string(&json, "note", row->note);
    write_blunders(&json, row->position);
    fputc('"', json_raw(&json, "steps"));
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

static bool list_game(Replays *replays, const ResultRow *row) {
    if (replays->listed_count == replays->listed_capacity) {
        size_t capacity = 2 * replays->listed_capacity + 1;
        ListedGame *larger = realloc(replays->listed, capacity * sizeof *larger);
        if (larger == NULL) {
            return false;
        }
        replays->listed = larger;
        replays->listed_capacity = capacity;
    }
    const Tally *tally = replays->tally;
    replays->listed[replays->listed_count++] =
        (ListedGame){.number = row->game,
                     .players = {tally_find_player(tally, row->names[SIDE_X]),
                                 tally_find_player(tally, row->names[SIDE_O])},
                     .opening = tally_find_opening(tally, row),
                     .turns = row->position->state.turns,
                     .outcome = row->outcome,
                     .cause = row->cause};
    return true;
}

/* Keeps nothing once earlier games have used up the limit. */
static bool keep_replay(Replays *replays, const ResultRow *row) {
    long move_limit = (long)replays->limit * REPLAYS_MOVES_A_GAME;
    if (replays->count == replays->limit ||
        (replays->moves >= move_limit && replays->moves >= LEAST_MOVE_LIMIT)) {
        return true;
    }
    if (replays->games == NULL) {
        replays->games = calloc((size_t)replays->limit, sizeof *replays->games);
    }
    replays->moves += row->position->length;
    return replays->games != NULL && fill(&replays->games[replays->count++], row);
}

bool replays_add(Replays *replays, const ResultRow *row, Error *error) {
    return (list_game(replays, row) && keep_replay(replays, row)) ||
           error_set(error, "out of memory");
}

static void write_listed(Json *json, const ListedGame *game) {
    json_begin_array(json, NULL);
    json_integer(json, NULL, game->number);
    json_integer(json, NULL, game->players[SIDE_X]);
    json_integer(json, NULL, game->players[SIDE_O]);
    json_integer(json, NULL, game->opening);
    json_integer(json, NULL, game->turns);
    json_string(json, NULL, result_outcome_name(game->outcome));
    json_string(json, NULL, cause_name(game->cause));
    json_end_array(json);
}

static void write_replay(Json *json, const Replay *replay) {
    json_begin_object(json, NULL);
    fputs(replay->fields, json_raw(json, NULL));
    if (replay->review != NULL) {
        json_string(json, "review", replay->review);
    } else if (replay->reviewed_as > 0) {
        json_integer(json, "reviewedAs", replay->reviewed_as - 1);
    }
    json_end_object(json);
}

void replays_write_json(const Replays *replays, Json *json) {
    json_begin_array(json, "names");
    for (int i = 0; i < replays->tally->player_count; i++) {
        json_string(json, NULL, replays->tally->players[i].name);
    }
    json_end_array(json);
    json_begin_array(json, "listed");
    for (size_t i = 0; i < replays->listed_count; i++) {
        json_break(json, 0);
        write_listed(json, &replays->listed[i]);
    }
    json_end_array(json);
    json_begin_array(json, "replays");
    for (int i = 0; i < replays->count; i++) {
        json_break(json, 0);
        write_replay(json, &replays->games[i]);
    }
    json_end_array(json);
}

void replays_free(Replays *replays) {
    for (int i = 0; i < replays->count; i++) {
        free(replays->games[i].fields);
        free(replays->games[i].moves);
        free(replays->games[i].review);
    }
    free(replays->games);
    free(replays->listed);
}
