#include "agent/diagnosis/diagnosis.h"

#include "agent/diagnosis/advice.h"
#include "agent/diagnosis/causes.h"
#include "agent/diagnosis/forfeits.h"
#include "agent/diagnosis/mimic.h"

#include <stdlib.h>

enum { MIDDLE_GAME = 15, ENDGAME = 30 }; /* their first moves */
enum { LEAST_DEFEATS = 4 };

/* Of the losses at once that a blind player walks into. A tree of 150 playouts makes far fewer. */
static const double FEW_TREE_ERRORS = 0.1;

/* Steps in an example's rank, each larger than any complexity. */
enum { RANK_LATER_FORFEIT = 1 << 12, RANK_SAME_GAME = 1 << 13, RANK_UNEXPLAINED = 1 << 14 };

unsigned diagnosis_blind_spots(const Diagnosis *diagnosis, Flaw flaw) {
    const Suspect *suspect = &diagnosis->culprit.suspect;
    return diagnosis->has_culprit && suspect->flaw == flaw ? suspect->members : 0;
}

static void count_games(Diagnosis *diagnosis) {
    const Gradebook *gradebook = diagnosis->evidence.gradebook;
    int by_move[GRADEBOOK_MAX_DIGITS + 1] = {0};
    for (int i = 0; i < gradebook->game_count; i++) {
        const GradedGame *game = &gradebook->games[i];
        bool lost = graded_game_is_lost(game);
        bool won = game->outcome == outcome_win_for(game->side);
        diagnosis->won += won;
        diagnosis->lost += lost;
        diagnosis->drawn += !won && !lost;
        diagnosis->forfeits += graded_game_is_forfeited(game);
        by_move[game->lost_from]++;
    }
    for (int seen = 0; 2 * seen < gradebook->game_count - by_move[0];) {
        seen += by_move[++diagnosis->turning_move];
    }
}

/* Whether the line-up's pick stands against a replica. The flaws of order are vague, and several
 * members can be made to fit almost any errors. */
static bool prevails(const Suspect *picked, Likeness likeness) {
    bool is_vague = picked->flaw >= FLAW_FIRST_ONLY ||
                    (likeness == LIKENESS_CLOSE && grid_count(picked->members) > 1);
    return likeness == LIKENESS_NONE || !is_vague;
}

/* A move used as a score and a search that tries only the first reply both make the winning cell's
 * number matter. Only the second leaves no error over. */
static bool remark_on_culprit(Diagnosis *diagnosis) {
    const Evidence *evidence = &diagnosis->evidence;
    Culprit *culprit = &diagnosis->culprit;
    Likeness likeness = mimic_identify(evidence, culprit);
    if (likeness != LIKENESS_CLOSE && remark_on_rut(&diagnosis->remarks, evidence)) {
        return true;
    }
    Culprit picked;
    if (lineup_identify(evidence, &picked) && prevails(&picked.suspect, likeness)) {
        *culprit = picked;
    } else if (likeness == LIKENESS_NONE) {
        return remark_on_move_as_score(&diagnosis->remarks, evidence);
    }
    int reach = culprit->reach;
    int errors = sight_errors_within(&evidence->sight, reach);
    int explained = culprit_count_explained(culprit, evidence->gradebook, reach);
    bool is_exact =
        culprit->is_replica || (culprit->suspect.flaw == FLAW_FIRST_ONLY && explained == errors);
    if (is_exact || !remark_on_move_as_score(&diagnosis->remarks, evidence)) {
        remark_on_cause(&diagnosis->remarks, culprit, explained, errors);
        diagnosis->has_culprit = true;
    }
    return true;
}

/* One bug shows in many ways, so only the first explanation of its errors is given. */
static void find_faults(Diagnosis *diagnosis) {
    Remarks *remarks = &diagnosis->remarks;
    const Evidence *evidence = &diagnosis->evidence;
    if (!remark_on_illegal_moves(remarks, evidence->gradebook) &&
        !remark_on_chance(remarks, evidence) && !remark_on_culprit(diagnosis) &&
        !remark_on_own_boards(remarks, evidence) && !remark_on_wrong_sign(remarks, evidence) &&
        !remark_on_false_hope(remarks, evidence) && !remark_on_errors(remarks, evidence) &&
        !remark_on_delay(remarks, evidence)) {
        remark_on_spoiled_lines(remarks, evidence);
    }
    remark_on_forfeits(remarks, evidence->gradebook,
                       diagnosis->has_culprit ? diagnosis->culprit.suspect
                                              : (Suspect){.flaw = FLAW_NONE});
}

/* Errors one or two moves away are a fault only in an agent that is meant to see so far. */
static void remark_on_short_sight(Diagnosis *diagnosis) {
    Remarks *remarks = &diagnosis->remarks;
    const Sight *sight = &diagnosis->evidence.sight;
    int errors = sight_errors_within(sight, 2);
    if (sight->at[1].errors == 0 && sight_blindness(sight, 2) > 0.5) {
        snprintf(remarks->summary, sizeof remarks->summary, "sees only 1 move ahead");
        remarks_add(remarks,
                    "It sees only 1 move ahead: it let the opponent win at once in %d of %d "
                    "chances. That is a bug only if it is meant to search further. %s",
                    errors, sight->at[2].chances, advice_on_replies(&diagnosis->evidence));
        return;
    }
    snprintf(remarks->summary, sizeof remarks->summary,
             "no bug found; errs as a sampling search does");
    remarks_add(
        remarks,
        "No bug was found. It made %d error%s within 2 moves, with no pattern. A sampling "
        "search, such as Monte Carlo, makes such errors, and more playouts make them rarer. A "
        "minimax or alpha-beta search never should: give --depth for one of those.",
        errors, plural(errors));
    if (sight_blindness(sight, 2) > FEW_TREE_ERRORS) {
        remarks_add(remarks,
                    "So many errors are usual for plain playouts. Read on only if it grows a tree, "
                    "with some hundreds of playouts a move, as that should err far less. " ONE_OF_3(
                        MISTAKE_PAST_WIN, MISTAKE_TREE_SIGN,
                        "The formula for choosing a child lacks the term that explores."));
    }
}

static void remark_on_evaluation(Diagnosis *diagnosis, int depth) {
    Remarks *remarks = &diagnosis->remarks;
    /* Where it stops preferring quick wins, its search may be to blame. */
    int prompt = diagnosis->evidence.sight.prompt_depth;
    depth = prompt > 0 && prompt < depth ? prompt : depth;
    depth = depth < STAND_IN_MAX_DEPTH ? depth : STAND_IN_MAX_DEPTH;
    Comparison found = diagnosis->comparison =
        stand_in_compare(diagnosis->evidence.gradebook, depth);
    int turn = diagnosis->turning_move;
    if (found.elo_below > 0) {
        snprintf(remarks->summary, sizeof remarks->summary,
                 "a sound search with a weak evaluation");
        remarks_add(remarks,
                    "But it plays about %d Elo below a plain search of depth %d that counts open "
                    "lines. In %d games it scored %.0f%%, where that search scores %.0f%%. So its "
                    "evaluation is the place to look%s.",
                    found.elo_below, depth, found.games, 100 * found.score, 100 * found.plain_score,
                    depth == diagnosis->evidence.intended_depth
                        ? ""
                        : ", or its search if that is meant to see further");
    } else if (diagnosis->lost >= LEAST_DEFEATS) {
        remarks_add(remarks,
                    "Its defeats are decided in the %s, by about move %d. More depth or a better "
                    "evaluation there would gain most.",
                    turn >= ENDGAME       ? "endgame"
                    : turn >= MIDDLE_GAME ? "middle game"
                                          : "opening",
                    turn);
    }
}

/* Claims no more than the games tested, or than was meant. */
static void remark_on_soundness(Diagnosis *diagnosis) {
    Remarks *remarks = &diagnosis->remarks;
    const Sight *sight = &diagnosis->evidence.sight;
    int meant = diagnosis->evidence.intended_depth;
    int depth = meant > 0 && meant < sight->tested_depth ? meant : sight->tested_depth;
    if (depth == 0) {
        snprintf(remarks->summary, sizeof remarks->summary, "too few games to tell");
        remarks_add(remarks, "These games gave it too few chances to err, so they cannot tell "
                             "whether it is sound. 162 games are enough.");
        return;
    }
    diagnosis->health = HEALTH_SOUND;
    snprintf(remarks->summary, sizeof remarks->summary, "sound to depth %d", depth);
    remarks_add(remarks,
                "It is sound to depth %d: it missed no forced win and walked into no forced loss "
                "within %d move%s, counting both sides.",
                depth, depth, plural(depth));
    bool sight_ends = depth < TACTICS_HORIZON && sight->at[depth + 1].errors > 0;
    if (meant == 0 && sight_ends) {
        remarks_add(remarks,
                    "It made %d error%s %d moves away, which is a fault only if it is always meant "
                    "to search that far.",
                    sight->at[depth + 1].errors, plural(sight->at[depth + 1].errors), depth + 1);
    } else if (depth < TACTICS_HORIZON && depth != meant) {
        remarks_add(remarks, "These games do not show whether it sees further. More games against "
                             "an opponent of its own strength would test that.");
    }
    remark_on_evaluation(diagnosis, depth);
}

static int by_rank(const void *first, const void *second) {
    const Example *one = first;
    const Example *other = second;
    return one->rank != other->rank ? (one->rank > other->rank) - (one->rank < other->rank)
                                    : (one->game > other->game) - (one->game < other->game);
}

static void add_errors(Diagnosis *diagnosis) {
    const Gradebook *gradebook = diagnosis->evidence.gradebook;
    Example *simplest = NULL; /* of its game */
    for (int i = 0; i < gradebook->decision_count; i++) {
        const Decision *decision = &gradebook->decisions[i];
        if (!decision_errs_within(decision, diagnosis->reach)) {
            continue;
        }
        Example *added = &diagnosis->examples[diagnosis->example_count++];
        *added =
            (Example){&gradebook->games[decision->game], decision, decision_complexity(decision)};
        if (diagnosis->has_culprit && !culprit_explains(&diagnosis->culprit, gradebook, decision)) {
            added->rank += RANK_UNEXPLAINED;
        }
        bool is_first = simplest == NULL || simplest->game != added->game;
        Example *other = is_first ? NULL : added->rank < simplest->rank ? simplest : added;
        simplest = other == added ? simplest : added;
        if (other != NULL) {
            other->rank += RANK_SAME_GAME;
        }
    }
}

/* The earliest forfeit goes before the errors, and the others after them. */
static void add_forfeits(Diagnosis *diagnosis) {
    const Gradebook *gradebook = diagnosis->evidence.gradebook;
    Example *earliest = NULL;
    for (const GradedGame *game = gradebook->games; game < gradebook->games + gradebook->game_count;
         game++) {
        if (forfeit_has_position(game) && !game->is_repeat) {
            Example *added = &diagnosis->examples[diagnosis->example_count++];
            *added = (Example){game, NULL, RANK_LATER_FORFEIT + game->end.turns};
            earliest = earliest == NULL || added->rank < earliest->rank ? added : earliest;
        }
    }
    if (earliest != NULL) {
        earliest->rank = 0;
    }
}

/* The errors that count against it, or else the nearest that it made. */
static int find_reach(const Diagnosis *diagnosis) {
    const Evidence *evidence = &diagnosis->evidence;
    if (evidence->intended_depth > 0) {
        return evidence->intended_depth;
    }
    int reach = diagnosis->has_culprit ? diagnosis->culprit.reach : 2;
    while (!diagnosis->remarks.has_fault && reach < TACTICS_HORIZON &&
           sight_errors_within(&evidence->sight, reach) == 0) {
        reach++;
    }
    return reach;
}

bool diagnose(Diagnosis *diagnosis, const Gradebook *gradebook, int intended_depth, Error *error) {
    Habits habits = habits_of(gradebook);
    size_t most_examples = (size_t)gradebook->decision_count + (size_t)gradebook->game_count;
    *diagnosis =
        (Diagnosis){.evidence = {gradebook, habits, sight_of(gradebook, &habits), intended_depth},
                    .examples = calloc(most_examples + 1, sizeof(Example))};
    if (diagnosis->examples == NULL) {
        return error_set(error, "out of memory");
    }
    count_games(diagnosis);
    find_faults(diagnosis);
    if (diagnosis->remarks.has_fault) {
        diagnosis->health = HEALTH_FAULTY;
    } else if (intended_depth == 0 && sight_errors_within(&diagnosis->evidence.sight, 2) > 0) {
        remark_on_short_sight(diagnosis);
    } else {
        remark_on_soundness(diagnosis);
    }
    diagnosis->reach = find_reach(diagnosis);
    add_errors(diagnosis);
    add_forfeits(diagnosis);
    qsort(diagnosis->examples, diagnosis->example_count, sizeof(Example), by_rank);
    return true;
}

void diagnosis_free(Diagnosis *diagnosis) {
    free(diagnosis->examples);
}
