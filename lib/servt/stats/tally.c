#include "servt/stats/tally.h"

#include "common/protocol/clock.h"

#include <stdlib.h>
#include <string.h>

/* The first part of a key in `indices`. */
enum { KEY_PLAYER, KEY_MEETING, KEY_OPENING };

static int find_index(const Tally *tally, uint64_t key) {
    return (int)keymap_get(&tally->indices, key) - 1;
}

/* Makes room for one more item, and files its index under `key`. The array doubles when its
 * length is a power of two, so it needs no capacity. Returns it, or NULL with it unchanged. */
static void *extend(Tally *tally, void *items, int count, size_t item_size, uint64_t key) {
    if (!keymap_put(&tally->indices, key, (uint64_t)count + 1)) {
        return NULL;
    }
    bool full = (count & (count - 1)) == 0;
    return full ? realloc(items, (count == 0 ? 1 : 2 * (size_t)count) * item_size) : items;
}

int tally_find_player(const Tally *tally, const char *name) {
    return find_index(tally, key_with_name(KEY_PLAYER, name));
}

static bool enter_player(Tally *tally, const char *name, int *index, Error *error) {
    *index = tally_find_player(tally, name);
    if (*index >= 0) {
        return true;
    }
    if (tally->player_count == TALLY_MAX_PLAYERS) {
        return error_set(error, "a report takes at most %d players", TALLY_MAX_PLAYERS);
    }
    PlayerTally *players = extend(tally, tally->players, tally->player_count, sizeof *players,
                                  key_with_name(KEY_PLAYER, name));
    if (players == NULL) {
        return error_set(error, "out of memory");
    }
    tally->players = players;
    *index = tally->player_count++;
    players[*index] = (PlayerTally){.name = strdup(name)};
    return players[*index].name != NULL || error_set(error, "out of memory");
}

static uint64_t meeting_key(int a, int b) {
    int pair = a < b ? a * TALLY_MAX_PLAYERS + b : b * TALLY_MAX_PLAYERS + a;
    return key_with_number(KEY_MEETING, (uint64_t)pair);
}

static Meeting *enter_meeting(Tally *tally, int a, int b) {
    int index = find_index(tally, meeting_key(a, b));
    if (index >= 0) {
        return &tally->meetings[index];
    }
    Meeting *meetings =
        extend(tally, tally->meetings, tally->meeting_count, sizeof *meetings, meeting_key(a, b));
    if (meetings == NULL) {
        return NULL;
    }
    tally->meetings = meetings;
    meetings[tally->meeting_count] = (Meeting){.first = a, .second = b};
    return &meetings[tally->meeting_count++];
}

Meeting tally_meeting(const Tally *tally, int player, int opponent) {
    int index = find_index(tally, meeting_key(player, opponent));
    if (index < 0) {
        return (Meeting){.first = player, .second = opponent};
    }
    Meeting meeting = tally->meetings[index];
    Score score = meeting.score;
    if (!meeting.has_moves && score.wins > 0 && score.losses > 0) {
        meeting.pairs = (PairCounts){0};
    }
    if (meeting.first != player) {
        meeting.first = player;
        meeting.second = opponent;
        meeting.score = (Score){score.losses, score.draws, score.wins};
        meeting.pairs = pair_counts_reversed(&meeting.pairs);
    }
    return meeting;
}

static char *opening_text(const ResultRow *row) {
    Position opening = *row->position;
    opening.length = row->opening_length;
    char text[POSITION_TEXT];
    position_text(&opening, " ", text);
    return strdup(opening.length > 0 ? text : "start");
}

static uint64_t opening_key(const ResultRow *row) {
    return key_with_moves(KEY_OPENING, row->position, row->opening_length);
}

int tally_find_opening(const Tally *tally, const ResultRow *row) {
    return find_index(tally, opening_key(row));
}

static OpeningTally *enter_opening(Tally *tally, const ResultRow *row) {
    int index = tally_find_opening(tally, row);
    if (index >= 0) {
        return &tally->openings[index];
    }
    OpeningTally *openings =
        extend(tally, tally->openings, tally->opening_count, sizeof *openings, opening_key(row));
    if (openings == NULL) {
        return NULL;
    }
    tally->openings = openings;
    OpeningTally *opening = &openings[tally->opening_count++];
    *opening = (OpeningTally){.moves = opening_text(row)};
    return opening->moves != NULL ? opening : NULL;
}

static void count_outcome(Score *score, Outcome outcome, Side side) {
    score->wins += outcome == outcome_win_for(side);
    score->draws += outcome == OUTCOME_DRAW;
    score->losses += outcome == outcome_win_for(side_other(side));
}

static void count_move(TimeUsed *time, double seconds) {
    time->seconds += seconds;
    time->longest_move = fmax(time->longest_move, seconds);
    time->moves++;
}

/* Only a replay tells whose move each was, since a side may move several times running. A move
 * that timed out has no time in the row, but it took all that was on its clock. */
static void count_times(const ResultRow *row, PlayerTally *const players[2]) {
    const Position *position = row->position;
    bool timed_out = row->cause == CAUSE_TIMEOUT && row->clock_initial > 0;
    if (row->time_count == 0 && !(timed_out && position->length == row->opening_length)) {
        return;
    }
    Clock full = clock_start((TimeControl){row->clock_initial, row->clock_permove});
    Clock clocks[2] = {full, full};
    GameState state;
    position->game->start(&state);
    for (int i = 0; i < position->length; i++) {
        if (i >= row->opening_length) {
            double seconds = row->seconds[i - row->opening_length];
            count_move(&players[state.side]->time, seconds);
            clock_credit(&clocks[state.side]);
            clock_charge(&clocks[state.side], llround(1e6 * seconds));
        }
        position->game->play(&state, position->moves[i]);
    }
    if (timed_out) {
        Side loser = row->outcome == OUTCOME_X_WINS ? SIDE_O : SIDE_X;
        clock_credit(&clocks[loser]);
        count_move(&players[loser]->time, fmax(0, clock_seconds_left(&clocks[loser])));
    }
    players[SIDE_X]->time.games++;
    players[SIDE_O]->time.games++;
}

static void count_forfeits(const ResultRow *row, PlayerTally *const players[2]) {
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (cause_is_forfeit(row->cause) && row->outcome != outcome_win_for(side)) {
            players[side]->forfeits[row->cause]++;
        }
    }
}

/* Each game counts as unpaired, until its partner takes both out again. */
static bool count_for_meeting(Pairing *pairing, Meeting *meeting, const ResultRow *row,
                              bool first_is_x) {
    Pair pair;
    if (!pairing_add(pairing, row, &pair)) {
        return false;
    }
    count_outcome(&meeting->score, row->outcome, first_is_x ? SIDE_X : SIDE_O);
    meeting->has_moves |= row->position->length > row->opening_length;
    PairCounts seen_by_x = first_is_x ? meeting->pairs : pair_counts_reversed(&meeting->pairs);
    seen_by_x.unpaired_games++;
    seen_by_x.unpaired_half_points += half_points_of_x(row->outcome);
    if (pair.complete) {
        seen_by_x.unpaired_games -= 2;
        seen_by_x.unpaired_half_points -= pair.half_points;
        seen_by_x.count[pair.half_points]++;
        seen_by_x.repeats += pair.repeat;
    }
    meeting->pairs = first_is_x ? seen_by_x : pair_counts_reversed(&seen_by_x);
    return true;
}

/* False when memory runs out. */
static bool count_game(Tally *tally, const ResultRow *row, int x, int o) {
    OpeningTally *opening = enter_opening(tally, row);
    Meeting *meeting = enter_meeting(tally, x, o);
    if (opening == NULL || meeting == NULL) {
        return false;
    }
    PlayerTally *const players[2] = {&tally->players[x], &tally->players[o]};
    tally->causes[row->cause]++;
    count_forfeits(row, players);
    if (cause_is_forfeit(row->cause) && row->outcome == OUTCOME_DRAW) {
        tally->unplayed++;
        opening->unplayed++;
        meeting->unplayed++;
        return true;
    }
    count_outcome(&tally->score, row->outcome, SIDE_X);
    count_outcome(&opening->score, row->outcome, SIDE_X);
    count_outcome(&players[SIDE_X]->as[SIDE_X], row->outcome, SIDE_X);
    count_outcome(&players[SIDE_O]->as[SIDE_O], row->outcome, SIDE_O);
    count_times(row, players);
    return count_for_meeting(&tally->pairing, meeting, row, meeting->first == x);
}

bool tally_add(Tally *tally, const ResultRow *row, Error *error) {
    const Game *game = row->position->game;
    if (tally->game != NULL && tally->game != game) {
        return error_set(error, "a game of %s among games of %s: report on each kind by itself",
                         game->name, tally->game->name);
    }
    int x;
    int o;
    if (!enter_player(tally, row->names[SIDE_X], &x, error) ||
        !enter_player(tally, row->names[SIDE_O], &o, error)) {
        return false;
    }
    if (tally->game == NULL || row->game < tally->first_game) {
        tally->first_game = row->game;
        /* The second game of a pair may finish, and decide an SPRT, before the first. */
        tally->first_player = row->pair > 0 && row->game == 2 * row->pair ? o : x;
    }
    tally->game = game;
    return count_game(tally, row, x, o) || error_set(error, "out of memory");
}

void tally_free(Tally *tally) {
    for (int i = 0; i < tally->player_count; i++) {
        free(tally->players[i].name);
    }
    for (int i = 0; i < tally->opening_count; i++) {
        free(tally->openings[i].moves);
    }
    free(tally->players);
    free(tally->meetings);
    free(tally->openings);
    keymap_free(&tally->indices);
    pairing_free(&tally->pairing);
    *tally = (Tally){0};
}
