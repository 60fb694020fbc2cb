#include "agent/explorer/explorer.h"

#include "agent/analysis/review_output.h"
#include "agent/book/built_in_book.h"
#include "common/base/system.h"
#include "common/game/grid.h"
#include "common/game/nineboard.h"
#include "common/game/picture.h"

#include <math.h>
#include <string.h>

/* All the tables and networks together must fit the memory that scripts/make/web.mk allows. */
enum { FULL_LEVEL_HASH_MB = 32 };

/* How far a review goes between two answers. */
enum { REVIEW_SLICE_NODES = 100000 };

static const double FULL_LEVEL_SECONDS = 2;
static const double AMPLE_CLOCK_SECONDS = 3600;

void explorer_free(Explorer *explorer) {
    review_free(&explorer->review);
    if (explorer->analyst != NULL) {
        explorer->analyst->destroy(explorer->analyst);
    }
    for (int level = 0; level < LEVEL_COUNT; level++) {
        if (explorer->players[level] != NULL) {
            explorer->players[level]->destroy(explorer->players[level]);
        }
    }
}

Json explorer_begin_answer(const Explorer *explorer) {
    Json json = {.out = explorer->out, .compact = true};
    json_begin_object(&json, NULL);
    return json;
}

void explorer_end_answer(Json *json) {
    json_end_object(json);
    fflush(json->out);
}

static void answer_error(const Explorer *explorer, const Error *error) {
    Json json = explorer_begin_answer(explorer);
    json_string(&json, "error", error->text);
    explorer_end_answer(&json);
}

static GameState opening_state(int square) {
    GameState state;
    NINEBOARD.start(&state);
    NINEBOARD.play(&state, (Move)(square / GRID_CELLS));
    NINEBOARD.play(&state, (Move)(square % GRID_CELLS));
    return state;
}

/* A class is named for its first opening, which alone is looked up in the book. */
static void write_openings(Json *json) {
    bool proven[BOARD_SQUARES] = {false};
    json_begin_array(json, "openings");
    for (int square = 0; square < BOARD_SQUARES; square++) {
        GameState state = opening_state(square);
        int first = 0;
        for (GameState other = opening_state(0); !book_same_position(&other, &state);) {
            other = opening_state(++first);
        }
        proven[square] = first < square ? proven[first] : built_in_book_defeats(&state);
        json_begin_object(json, NULL);
        json_integer(json, "classSquare", first);
        json_bool(json, "proven", proven[square]);
        json_end_object(json);
    }
    json_end_array(json);
}

void explorer_introduce(Explorer *explorer) {
    Json json = explorer_begin_answer(explorer);
    json_begin_object(&json, "layout");
    json_integer(&json, "boardsAcross", NINEBOARD.layout.boards_across);
    json_integer(&json, "cellsAcross", NINEBOARD.layout.cells_across);
    json_string(&json, "cellNames", NINEBOARD.layout.cell_names);
    json_end_object(&json);
    json_begin_array(&json, "levels");
    for (int level = 0; level < LEVEL_COUNT; level++) {
        json_string(&json, NULL, LEVELS[level].name);
    }
    json_end_array(&json);
    write_openings(&json);
    explorer_end_answer(&json);
}

void explorer_describe(Explorer *explorer, const char *text) {
    static const char *const RESULTS[] = {
        [OUTCOME_X_WINS] = "x", [OUTCOME_O_WINS] = "o", [OUTCOME_DRAW] = "draw"};
    Position position;
    Error error;
    if (!position_parse(&position, &NINEBOARD, text, &error)) {
        answer_error(explorer, &error);
        return;
    }
    char digits[POSITION_TEXT];
    position_text(&position, "", digits);
    Picture picture = picture_of(&NINEBOARD, &position.state);
    Json json = explorer_begin_answer(explorer);
    json_string(&json, "moves", digits);
    verdict_write_json_side(&json, position.state.side);
    json_string(&json, "result", RESULTS[position.state.outcome]);
    json_integer(&json, "activeBoard", picture.active_board);
    json_integer(&json, "lastSquare", position.state.last_square);
    json_begin_array(&json, "squares");
    for (int square = 0; square < BOARD_SQUARES; square++) {
        json_integer(&json, NULL, picture.squares[square]);
    }
    json_end_array(&json);
    explorer_end_answer(&json);
}

static bool read_begun_game(Position *position, const char *text, Error *error) {
    return position_parse(position, &NINEBOARD, text, error) &&
           (position->state.turns > 0 || error_set(error, "the game has not begun"));
}

static bool read_open_game(Position *position, const char *text, Error *error) {
    return read_begun_game(position, text, error) &&
           (position->state.outcome == OUTCOME_NONE || error_set(error, "the game is over"));
}

static bool prepare_player(Explorer *explorer, int index, Error *error) {
    if (index < 0 || index >= LEVEL_COUNT) {
        return error_set(error, "there is no level %d", index);
    }
    const Level *level = &LEVELS[index];
    bool limited = level->depth > 0 || level->nodes > 0;
    PlayerSettings settings = {.game = &NINEBOARD,
                               .depth = level->depth,
                               .nodes = (uint64_t)level->nodes,
                               .move_seconds = limited ? 0 : FULL_LEVEL_SECONDS,
                               .seed = explorer->seed,
                               .engine = {1, limited ? 0 : FULL_LEVEL_HASH_MB, EVAL_LEARNED}};
    PlayerKind kind;
    if (explorer->players[index] == NULL &&
        player_find_kind(level->player, &kind, &settings.rung, error)) {
        explorer->players[index] = player_create(kind, &settings, error);
    }
    return explorer->players[index] != NULL;
}

void explorer_choose(Explorer *explorer, const char *text, int level) {
    Position position;
    Error error;
    if (!read_open_game(&position, text, &error) || !prepare_player(explorer, level, &error)) {
        answer_error(explorer, &error);
        return;
    }
    Player *player = explorer->players[level];
    if (position.length != explorer->lengths[level] + 2) {
        player->new_game(player);
    }
    explorer->lengths[level] = position.length;
    Turn turn = {
        .position = &position, .asked_at = system_seconds(), .seconds_left = AMPLE_CLOCK_SECONDS};
    Move move = player->choose(player, &turn);
    Json json = explorer_begin_answer(explorer);
    verdict_write_json_move(&json, "move", &NINEBOARD, move);
    explorer_end_answer(&json);
}

bool explorer_prepare_analyst(Explorer *explorer, Error *error) {
    if (explorer->analyst == NULL) {
        EngineSettings settings = {1, REVIEW_HASH_MB, EVAL_LEARNED};
        explorer->analyst = analyst_create(&NINEBOARD, &settings, error);
    }
    return explorer->analyst != NULL;
}

static void answer_values(const Explorer *explorer, bool settled) {
    const MoveValues *values = &explorer->values;
    const Verdict *ranked[GAME_MAX_MOVES];
    move_values_rank(values, ranked);
    Json json = explorer_begin_answer(explorer);
    json_bool(&json, "settled", settled);
    json_unsigned(&json, "nodes", values->nodes);
    json_begin_array(&json, "moves");
    for (int i = 0; i < values->count; i++) {
        json_begin_object(&json, NULL);
        verdict_write_json_move(&json, "move", &NINEBOARD, ranked[i]->line[0]);
        verdict_write_json(&json, &NINEBOARD, ranked[i]);
        json_fixed(&json, "expectation", verdict_expectation(ranked[i]), 3);
        json_end_object(&json);
    }
    json_end_array(&json);
    explorer_end_answer(&json);
}

void explorer_analyse(Explorer *explorer, const char *text, double seconds) {
    Position position;
    Error error;
    if (!read_open_game(&position, text, &error) || !explorer_prepare_analyst(explorer, &error)) {
        answer_error(explorer, &error);
        return;
    }
    const GameState *last = &explorer->values.state;
    if (last->focus != position.state.focus ||
        memcmp(last->marks, position.state.marks, sizeof last->marks) != 0) {
        move_values_start(&explorer->values, explorer->analyst, &NINEBOARD, &position.state);
    }
    review_free(&explorer->review);
    Budget slice = {.deadline = system_seconds() + seconds};
    answer_values(explorer, move_values_analyse(&explorer->values, 0, &slice));
}

/* A review gives the terminal's verdict only if it starts with empty tables and has them to itself.
 */
static bool prepare_review(Explorer *explorer, const Position *game, Error *error) {
    if (explorer->review.moves != NULL && explorer->reviewed.length == game->length &&
        memcmp(explorer->reviewed.moves, game->moves, game->length * sizeof(Move)) == 0) {
        return true;
    }
    review_free(&explorer->review);
    explorer->analyst->clear(explorer->analyst);
    explorer->reviewed = *game;
    return review_start(&explorer->review, &explorer->reviewed, 0, explorer->analyst, error);
}

void explorer_review(Explorer *explorer, const char *text, double seconds) {
    Position position;
    Error error;
    if (!read_begun_game(&position, text, &error) || !explorer_prepare_analyst(explorer, &error) ||
        !prepare_review(explorer, &position, &error)) {
        answer_error(explorer, &error);
        return;
    }
    Review *review = &explorer->review;
    uint64_t effort = review_effort(seconds);
    uint64_t slice_end = review->nodes + REVIEW_SLICE_NODES;
    review_continue(review, slice_end < effort ? slice_end : effort,
                    &(Budget){.deadline = INFINITY});
    Json json = explorer_begin_answer(explorer);
    json_bool(&json, "done", review->nodes >= effort || review_is_settled(review));
    json_unsigned(&json, "nodes", review->nodes);
    review_write_json(&json, review);
    explorer_end_answer(&json);
}
