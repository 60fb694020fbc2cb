#include "servt/stats/standings.h"

#include "servt/stats/bradley_terry.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Some neighbouring rows of the standings, and the meetings among them. */
typedef struct {
    RankedPlayer *rows;
    int count;
    Meeting *meetings; /* those with games to rate; their players are numbered as `rows` */
    int meeting_count;
} Group;

static Meeting meeting_of(const Tally *tally, const RankedPlayer *row, const RankedPlayer *other) {
    return tally_meeting(tally, row->index, other->index);
}

static bool are_linked(const Tally *tally, const RankedPlayer *row, const RankedPlayer *other) {
    Meeting meeting = meeting_of(tally, row, other);
    return pair_counts_games(&meeting.pairs) > 0;
}

/* A breadth-first search, which moves all who are linked to the first row up behind it. Returns
 * the size of that group. */
static int gather_group(const Tally *tally, RankedPlayer rows[], int count) {
    int size = 1;
    for (int reached = 0; reached < size; reached++) {
        for (int other = size; other < count; other++) {
            if (are_linked(tally, &rows[reached], &rows[other])) {
                RankedPlayer found = rows[other];
                rows[other] = rows[size];
                rows[size++] = found;
            }
        }
    }
    return size;
}

/* A group as found. Its size and first name order the groups, whatever the order of the files. */
typedef struct {
    int start, size;
    const char *first_name;
} GroupPlace;

static int larger_first(const void *left, const void *right) {
    const GroupPlace *a = left;
    const GroupPlace *b = right;
    return a->size != b->size ? b->size - a->size : strcmp(a->first_name, b->first_name);
}

static void number_groups(Standings *standings) {
    RankedPlayer *rows = standings->rows;
    GroupPlace places[TALLY_MAX_PLAYERS];
    int found = 0;
    for (int start = 0; start < standings->count; start += places[found++].size) {
        GroupPlace *place = &places[found];
        *place = (GroupPlace){
            start, gather_group(standings->tally, rows + start, standings->count - start),
            rows[start].player->name};
        for (int i = start; i < start + place->size; i++) {
            if (strcmp(rows[i].player->name, place->first_name) < 0) {
                place->first_name = rows[i].player->name;
            }
        }
    }
    qsort(places, (size_t)found, sizeof *places, larger_first);
    for (int i = 0; i < found; i++) {
        /* Lone players share the last group. */
        standings->group_count += i == 0 || places[i - 1].size > 1;
        for (int member = 0; member < places[i].size; member++) {
            rows[places[i].start + member].group = standings->group_count;
        }
    }
}

static bool groups_met_equally_often(const Standings *standings) {
    const RankedPlayer *rows = standings->rows;
    long usual = -1;
    for (int i = 0; i < standings->count; i++) {
        usual = i > 0 && rows[i].group == rows[i - 1].group ? usual : -1;
        for (int j = i + 1; j < standings->count && rows[j].group == rows[i].group; j++) {
            Meeting meeting = meeting_of(standings->tally, &rows[i], &rows[j]);
            long games = score_games(meeting.score) + meeting.unplayed;
            if (usual >= 0 && games != usual) {
                return false;
            }
            usual = games;
        }
    }
    return true;
}

/* Ratings are rounded, so that the fit's last digits do not break a tie. */
static double merit_of(const Standings *standings, const RankedPlayer *row) {
    double merit = standings->ranked_by_elo ? round(100 * row->rating.elo)
                                            : score_share(player_score(row->player));
    return isnan(merit) ? -DBL_MAX : merit;
}

static int better_first(const void *left, const void *right) {
    const RankedPlayer *a = left;
    const RankedPlayer *b = right;
    if (a->group != b->group) {
        return a->group - b->group;
    }
    if (a->merit != b->merit) {
        return a->merit > b->merit ? -1 : 1;
    }
    return strcmp(a->player->name, b->player->name);
}

static void find_meetings(const Tally *tally, Group *group) {
    for (int i = 0; i < group->count; i++) {
        for (int j = i + 1; j < group->count; j++) {
            Meeting meeting = meeting_of(tally, &group->rows[i], &group->rows[j]);
            if (pair_counts_games(&meeting.pairs) > 0) {
                meeting.first = i;
                meeting.second = j;
                group->meetings[group->meeting_count++] = meeting;
            }
        }
    }
}

static void rank(const Standings *standings, const Group *group) {
    RankedPlayer *rows = group->rows;
    for (int i = 0; i < group->count; i++) {
        rows[i].merit = merit_of(standings, &rows[i]);
    }
    qsort(rows, (size_t)group->count, sizeof *rows, better_first);
    for (int i = 0; i < group->count; i++) {
        rows[i].rank = i > 0 && rows[i].merit == rows[i - 1].merit ? rows[i - 1].rank : i + 1;
    }
}

static void rank_two(const Standings *standings, const Group *group) {
    RankedPlayer *rows = group->rows;
    for (int i = 0; i < 2; i++) {
        Meeting meeting = meeting_of(standings->tally, &rows[i], &rows[1 - i]);
        rows[i].rating = elo_from_pairs(&meeting.pairs);
    }
    rank(standings, group);
    Meeting meeting = meeting_of(standings->tally, &rows[0], &rows[1]);
    rows[0].superiority = elo_superiority(&meeting.pairs);
}

static bool rank_many(const Standings *standings, const Group *group) {
    BradleyTerry *fit = bradley_terry_fit(group->meetings, group->meeting_count, group->count);
    if (fit == NULL) {
        return false;
    }
    RankedPlayer *rows = group->rows;
    int number_in_fit[TALLY_MAX_PLAYERS]; /* by index in the tally */
    for (int i = 0; i < group->count; i++) {
        rows[i].rating = bradley_terry_rating(fit, i);
        number_in_fit[rows[i].index] = i;
    }
    rank(standings, group);
    for (int i = 0; i + 1 < group->count; i++) {
        rows[i].superiority = bradley_terry_superiority(fit, number_in_fit[rows[i].index],
                                                        number_in_fit[rows[i + 1].index]);
    }
    bradley_terry_free(fit);
    return true;
}

/* False when memory runs out. */
static bool rank_groups(Standings *standings) {
    Meeting *meetings = calloc((size_t)standings->tally->meeting_count + 1, sizeof *meetings);
    bool ranked = meetings != NULL;
    for (int start = 0; ranked && start < standings->count;) {
        Group group = {.rows = standings->rows + start,
                       .count = standings_group_size(standings, start),
                       .meetings = meetings};
        find_meetings(standings->tally, &group);
        if (group.meeting_count == 0) {
            rank(standings, &group);
        } else if (group.count == 2) {
            rank_two(standings, &group);
        } else {
            ranked = rank_many(standings, &group);
        }
        start += group.count;
    }
    free(meetings);
    return ranked;
}

static void count_evidence(Standings *standings) {
    const Tally *tally = standings->tally;
    for (int i = 0; i < tally->meeting_count; i++) {
        Meeting meeting = tally_meeting(tally, tally->meetings[i].first, tally->meetings[i].second);
        standings->distinct_pairs += pair_counts_distinct(&meeting.pairs);
        standings->unrated_games += score_games(meeting.score) - pair_counts_games(&meeting.pairs);
    }
}

bool standings_compute(Standings *standings, const Tally *tally, const SprtBounds *sprt,
                       Error *error) {
    if (sprt != NULL && tally->player_count > 2) {
        return error_set(error, "an SPRT compares two players, and these games have %d",
                         tally->player_count);
    }
    *standings = (Standings){.tally = tally, .sprt = sprt, .count = tally->player_count};
    for (int i = 0; i < standings->count; i++) {
        standings->rows[i] = (RankedPlayer){
            .index = i, .player = &tally->players[i], .rating = RATING_UNKNOWN, .superiority = NAN};
    }
    count_evidence(standings);
    number_groups(standings);
    qsort(standings->rows, (size_t)standings->count, sizeof *standings->rows, better_first);
    standings->ranked_by_elo = !groups_met_equally_often(standings);
    return rank_groups(standings) || error_set(error, "out of memory");
}

int standings_group_size(const Standings *standings, int start) {
    int end = start;
    while (end < standings->count && standings->rows[end].group == standings->rows[start].group) {
        end++;
    }
    return end - start;
}

Meeting standings_head_to_head(const Standings *standings) {
    int first = standings->tally->first_player;
    return tally_meeting(standings->tally, first, 1 - first);
}
