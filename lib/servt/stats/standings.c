#include "servt/stats/standings.h"

#include "servt/stats/bradley_terry.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static bool rate(const Tally *tally, Rating ratings[]) {
    if (tally->player_count > 2) {
        return bradley_terry_fit(tally->meetings, tally->meeting_count, tally->player_count,
                                 ratings);
    }
    for (int player = 0; player < tally->player_count; player++) {
        Meeting meeting = tally_meeting(tally, player, 1 - player);
        ratings[player] = elo_from_pairs(&meeting.pairs);
    }
    return true;
}

static bool all_met_equally_often(const Tally *tally) {
    for (int i = 1; i < tally->meeting_count; i++) {
        if (score_games(tally->meetings[i].score) != score_games(tally->meetings[0].score)) {
            return false;
        }
    }
    return tally->meeting_count == tally->player_count * (tally->player_count - 1) / 2;
}

/* Ratings are rounded, so that the fit's last digits do not break a tie. */
static double merit_of(const Standings *standings, const RankedPlayer *row) {
    if (!standings->ranked_by_elo) {
        return score_share(player_score(row->player));
    }
    return isnan(row->rating.elo) ? -DBL_MAX : round(100 * row->rating.elo);
}

static int better_first(const void *left, const void *right) {
    const RankedPlayer *a = left;
    const RankedPlayer *b = right;
    if (a->merit != b->merit) {
        return a->merit > b->merit ? -1 : 1;
    }
    return strcmp(a->player->name, b->player->name);
}

bool standings_compute(Standings *standings, const Tally *tally, const SprtBounds *sprt,
                       Error *error) {
    if (sprt != NULL && tally->player_count > 2) {
        return error_set(error, "an SPRT compares two players, and these games have %d",
                         tally->player_count);
    }
    Rating ratings[TALLY_MAX_PLAYERS];
    if (!rate(tally, ratings)) {
        return error_set(error, "out of memory");
    }
    standings->tally = tally;
    standings->sprt = sprt;
    standings->ranked_by_elo = tally->pairing.pairs > 0 && !all_met_equally_often(tally);
    standings->count = tally->player_count;
    RankedPlayer *rows = standings->rows;
    for (int i = 0; i < standings->count; i++) {
        rows[i] = (RankedPlayer){.index = i, .player = &tally->players[i], .rating = ratings[i]};
        rows[i].merit = merit_of(standings, &rows[i]);
    }
    qsort(rows, (size_t)standings->count, sizeof *rows, better_first);
    for (int i = 0; i < standings->count; i++) {
        rows[i].rank = i > 0 && rows[i].merit == rows[i - 1].merit ? rows[i - 1].rank : i + 1;
    }
    return true;
}

Meeting standings_head_to_head(const Standings *standings) {
    int first = standings->tally->first_player;
    return tally_meeting(standings->tally, first, 1 - first);
}
