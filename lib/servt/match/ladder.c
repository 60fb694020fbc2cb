#include "servt/match/ladder.h"

/* An agent that has made no move in so many games will make none. */
enum { MOST_GAMES_WITHOUT_A_MOVE = 4 };

/* A prime above OPENINGS_MAX. Steps of this size visit every opening once, out of order. */
static const int64_t OPENING_STRIDE = 1000033;

bool ladder_add_rungs(Entrants *entrants, Error *error) {
    for (int rung = 0; rung < RUNG_COUNT; rung++) {
        char name[24];
        snprintf(name, sizeof name, "rung:%d", rung_depth(rung));
        if (!entrants_add(entrants, name, error)) {
            return false;
        }
    }
    return true;
}

ScheduleShape ladder_shape(int openings) {
    return (ScheduleShape){.entrants = 1 + RUNG_COUNT,
                           .gauntlet = true,
                           .openings = openings,
                           .rounds = LADDER_MAX_GAMES / 2 / openings + 1,
                           .shard = 1,
                           .shards = 1};
}

static Side agent_side(const Fixture *fixture) {
    return fixture->entrants[SIDE_X] == 0 ? SIDE_X : SIDE_O;
}

static bool made_a_move(const ResultRow *row, Side side) {
    GameState state;
    row->position->game->start(&state);
    for (int i = 0; i < row->position->length; i++) {
        if (i >= row->opening_length && state.side == side) {
            return true;
        }
        row->position->game->play(&state, row->position->moves[i]);
    }
    return false;
}

static void show_progress(Ladder *ladder) {
    char placing[PLACING_TEXT];
    if (ladder->progress.enabled) {
        progress_show(&ladder->progress, (double)ladder->games, "%ld games: %s", ladder->games,
                      ladder->games < 2 ? "starting to climb"
                                        : placing_text(placing_estimate(ladder->scores), placing));
    }
}

static bool add_game(void *context, const ResultRow *row, Error *error) {
    (void)error;
    Ladder *ladder = context;
    Fixture fixture = schedule_fixture(&ladder->match->schedule, row->game);
    Side side = agent_side(&fixture);
    RungScore *score = &ladder->scores[fixture.entrants[side_other(side)] - 1];
    bool won = row->outcome == outcome_win_for(side);
    score->wins += won;
    score->draws += row->outcome == OUTCOME_DRAW;
    score->losses += !won && row->outcome != OUTCOME_DRAW;
    if (!won && cause_is_forfeit(row->cause) && ladder->forfeits++ == 0) {
        snprintf(ladder->forfeit_note, sizeof ladder->forfeit_note, "%s", row->note);
    }
    ladder->has_moved |= made_a_move(row, side);
    ladder->games++;
    ladder->in_progress -= ladder->in_progress > 0; /* none, while a file is being read */
    show_progress(ladder);
    return true;
}

/* A rung that runs out of time says nothing about the agent. */
static bool is_void(void *context, const Fixture *fixture, const GameRecord *record) {
    Ladder *ladder = context;
    bool rung_forfeited = cause_is_forfeit(record->cause) &&
                          record->outcome != outcome_win_for(side_other(agent_side(fixture)));
    ladder->void_games += rung_forfeited;
    return rung_forfeited;
}

static bool does_not_play(void *context) {
    const Ladder *ladder = context;
    return !ladder->has_moved && ladder->games >= MOST_GAMES_WITHOUT_A_MOVE;
}

static bool suffice(const Ladder *ladder, long games) {
    if (ladder->wanted_games > 0) {
        return games >= ladder->wanted_games;
    }
    return games >= LADDER_USUAL_MOST_GAMES ||
           (games >= LADDER_LEAST_GAMES && placing_is_narrow(placing_estimate(ladder->scores)));
}

bool ladder_is_finished(const Ladder *ladder) {
    return suffice(ladder, ladder->games);
}

/* The number in the gauntlet's schedule of a rung's game. Each rung starts at another opening. */
static long game_number(const Ladder *ladder, int rung, long index) {
    long openings = ladder->match->openings.count;
    long pair = index / 2;
    long opening = (long)((pair + rung * openings / RUNG_COUNT) * OPENING_STRIDE % openings);
    long round = pair / openings;
    return 2 * ((round * openings + opening) * RUNG_COUNT + rung) + index % 2 + 1;
}

/* Moves on to the rung's next game that is not in the results file. */
static long deal(Ladder *ladder, int rung) {
    long game;
    do {
        game = game_number(ladder, rung, ladder->dealt[rung]++);
    } while (game <= ladder->match->schedule.games &&
             schedule_is_done(&ladder->match->schedule, game));
    return game;
}

static bool next_game(void *context, Fixture *fixture) {
    Ladder *ladder = context;
    const Schedule *schedule = &ladder->match->schedule;
    if (ladder->progress.started_at == 0) {
        progress_start(&ladder->progress, (double)ladder->games, ladder->wanted_games);
        show_progress(ladder);
    }
    if (!ladder->owes_partner) {
        if (suffice(ladder, ladder->games + ladder->in_progress)) {
            return false;
        }
        ladder->rung = placing_estimate(ladder->scores).rung;
    }
    long game = deal(ladder, ladder->rung);
    if (game > schedule->games) {
        return false;
    }
    ladder->owes_partner = game % 2 == 1 && !schedule_is_done(schedule, game + 1);
    ladder->in_progress++;
    *fixture = schedule_fixture(schedule, game);
    return true;
}

MatchObserver ladder_observer(Ladder *ladder) {
    return (MatchObserver){.add_game = add_game,
                           .has_enough = does_not_play,
                           .is_void = is_void,
                           .next_game = next_game,
                           .context = ladder};
}

void ladder_end(Ladder *ladder) {
    progress_clear(&ladder->progress);
}
