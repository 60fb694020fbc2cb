#include "servt/match/openings.h"

#include "common/base/textfile.h"

#include <stdlib.h>
#include <string.h>

static bool make_room(Openings *openings) {
    if (openings->count < openings->capacity) {
        return true;
    }
    int capacity = 2 * openings->capacity + 64;
    Move **lines = realloc(openings->lines, (size_t)capacity * sizeof *lines);
    if (lines != NULL) {
        openings->lines = lines;
        openings->capacity = capacity;
    }
    return lines != NULL;
}

static bool add(Openings *openings, const Position *position, Error *error) {
    if (openings->count == OPENINGS_MAX) {
        return error_set(error, "a match has at most %d openings", OPENINGS_MAX);
    }
    size_t size = (size_t)position->length * sizeof(Move);
    Move *line = make_room(openings) ? malloc(size + sizeof(Move)) : NULL;
    if (line == NULL) {
        return error_set(error, "no memory for the openings");
    }
    memcpy(line, position->moves, size);
    line[position->length] = NO_MOVE;
    openings->lines[openings->count++] = line;
    return true;
}

static bool has_image_of(const Openings *openings, const Position *position) {
    uint64_t hash = openings->game->canonical_hash(&position->state);
    for (int i = 0; i < openings->count; i++) {
        Position earlier;
        openings_get(openings, i, &earlier);
        if (openings->game->canonical_hash(&earlier.state) == hash) {
            return true;
        }
    }
    return false;
}

static bool deal(Openings *openings, const Position *position, bool classes_only, Error *error) {
    if (position->length == openings->game->dealt_moves) {
        return (classes_only && has_image_of(openings, position)) || add(openings, position, error);
    }
    Move moves[GAME_MAX_MOVES];
    int count = openings->game->legal_moves(&position->state, moves);
    for (int i = 0; i < count; i++) {
        Position next = *position;
        position_play(&next, moves[i]);
        if (!deal(openings, &next, classes_only, error)) {
            return false;
        }
    }
    return true;
}

/* Whether a line looks like `1,55`: a number and then a whole opening. The number is the line's
 * place in the list, or else a lone digit before digits that are written together. Since every
 * digit is read as a move, such a list would silently give other openings. */
static bool looks_numbered(const char *line, const Game *game, int place) {
    char *rest;
    long number = strtol(line, &rest, 10);
    size_t gap = strspn(rest, " \t,.:)");
    Position position;
    if (rest == line || gap == 0 || !position_parse(&position, game, rest + gap, NULL) ||
        position.length == 0 || position.length < game->dealt_moves) {
        return false;
    }
    bool together = strspn(rest + gap, "123456789") == (size_t)position.length;
    return number == place || (number <= 9 && together);
}

/* Drops a comment, and what a spreadsheet puts around and between its cells. Returns whether
 * anything is left. */
static bool clean_line(char *line) {
    line[strcspn(line, "#")] = '\0';
    for (char *at = line; (at = strpbrk(at, "\";")) != NULL;) {
        *at = ' ';
    }
    return line[strspn(line, " \t,")] != '\0';
}

static bool add_line(Openings *openings, const char *line, Error *error) {
    Position position;
    if (!position_parse(&position, openings->game, line, error)) {
        return false;
    }
    if (position.state.outcome != OUTCOME_NONE) {
        return error_set(error, "the game is over, so this is no opening");
    }
    if (position.length < openings->game->dealt_moves || position.length > OPENINGS_MAX_MOVES) {
        return error_set(error, "an opening has %d to %d %s, not %d", openings->game->dealt_moves,
                         OPENINGS_MAX_MOVES, openings->game->single_digit ? "digits" : "moves",
                         position.length);
    }
    return add(openings, &position, error);
}

static bool read_file(Openings *openings, const char *path, Error *error) {
    TextFile file;
    if (!textfile_open(&file, path, OPENINGS_MAX_LINE, error)) {
        return error_set(error, "%s; the openings are 'classes', 'all' or a file", error->text);
    }
    while (!file.failed && textfile_next_entry(&file, error)) {
        if (!clean_line(file.line)) {
            continue;
        }
        openings->may_be_numbered = (openings->count == 0 || openings->may_be_numbered) &&
                                    looks_numbered(file.line, openings->game, openings->count + 1);
        if (!add_line(openings, file.line, error)) {
            textfile_fail(&file, error, "%s%s", error->text,
                          openings->may_be_numbered
                              ? "; if this is a numbered list, take the numbers out"
                              : "");
        }
    }
    textfile_close(&file);
    return !file.failed && (openings->count > 0 || error_set(error, "%s lists no openings", path));
}

bool openings_load(Openings *openings, const Game *game, const char *source, Error *error) {
    *openings = (Openings){.game = game};
    bool classes_only = strcmp(source, "classes") == 0;
    if (!classes_only && strcmp(source, "all") != 0) {
        return read_file(openings, source, error);
    }
    Position start;
    position_start(&start, game);
    return deal(openings, &start, classes_only, error);
}

void openings_get(const Openings *openings, int index, Position *position) {
    position_start(position, openings->game);
    for (const Move *move = openings->lines[index]; *move != NO_MOVE; move++) {
        position_play(position, *move);
    }
}

void openings_free(Openings *openings) {
    for (int i = 0; i < openings->count; i++) {
        free(openings->lines[i]);
    }
    free(openings->lines);
    *openings = (Openings){0};
}
