#include "agent/analysis/survey.h"

#include "agent/search/verdict.h"
#include "common/base/meter.h"

static GameState state_after(const Survey *survey, int index) {
    GameState after = survey->state;
    survey->game->play(&after, survey->verdicts[index].line[0]);
    return after;
}

static void record(Survey *survey, int index, const GameState *after, const Verdict *reply) {
    Verdict *verdict = &survey->verdicts[index];
    *verdict = verdict_on_move(&survey->state, verdict->line[0], after, reply);
}

void survey_start(Survey *survey, const Game *game, const GameState *state) {
    Move moves[GAME_MAX_MOVES];
    *survey = (Survey){.game = game, .state = *state, .count = game->legal_moves(state, moves)};
    for (int i = 0; i < survey->count; i++) {
        survey->verdicts[i] = (Verdict){.line_length = 1, .line = {moves[i]}};
        GameState after = state_after(survey, i);
        if (after.outcome != OUTCOME_NONE) {
            Verdict end = verdict_of_end(&after);
            record(survey, i, &after, &end);
        }
    }
}

int survey_count_proven(const Survey *survey) {
    int proven = 0;
    for (int i = 0; i < survey->count; i++) {
        proven += survey->verdicts[i].proven != VALUE_UNKNOWN;
    }
    return proven;
}

/* Each open move gets an equal part of the time that is left. */
static void solve_each_once(Survey *survey, Analyst *analyst, const Budget *budget) {
    int open = survey->count - survey_count_proven(survey);
    for (int i = 0; i < survey->count && !meter_budget_is_spent(budget); i++) {
        if (survey->verdicts[i].proven == VALUE_UNKNOWN) {
            Budget part = meter_budget_share(budget, 1.0 / open--);
            GameState after = state_after(survey, i);
            Verdict reply = analyst->solve(analyst, &after, &part);
            survey->nodes += reply.nodes;
            if (reply.proven != VALUE_UNKNOWN) {
                record(survey, i, &after, &reply);
            }
        }
    }
}

void survey_solve(Survey *survey, Analyst *analyst, const Budget *budget) {
    int proven;
    do { /* Again with the time that the easy moves left over. */
        proven = survey_count_proven(survey);
        solve_each_once(survey, analyst, budget);
    } while (survey_count_proven(survey) > proven);
}

bool survey_deepen(Survey *survey, Analyst *analyst, int depth, const Budget *budget) {
    for (int i = 0; i < survey->count; i++) {
        if (survey->verdicts[i].proven != VALUE_UNKNOWN) {
            continue;
        }
        if (meter_budget_is_spent(budget)) {
            return false;
        }
        GameState after = state_after(survey, i);
        int reply_depth = depth - (after.turns - survey->state.turns);
        Verdict reply = analyst->estimate(analyst, &after, reply_depth, budget);
        survey->nodes += reply.nodes;
        if (reply.proven != VALUE_UNKNOWN || reply.depth >= reply_depth) {
            record(survey, i, &after, &reply);
        }
    }
    return !meter_budget_is_spent(budget);
}

void survey_rank(const Survey *survey, const Verdict *ranked[GAME_MAX_MOVES]) {
    for (int i = 0; i < survey->count; i++) {
        int place = i;
        for (; place > 0 && verdict_is_better(&survey->verdicts[i], ranked[place - 1]); place--) {
            ranked[place] = ranked[place - 1];
        }
        ranked[place] = &survey->verdicts[i];
    }
}

void survey_write_json(FILE *out, const Survey *survey) {
    fputc('[', out);
    for (int i = 0; i < survey->count; i++) {
        fprintf(out, "%s\n  {\"move\": ", i > 0 ? "," : "");
        verdict_write_json_move(out, survey->game, survey->verdicts[i].line[0]);
        fputs(", ", out);
        verdict_write_json(out, survey->game, &survey->verdicts[i]);
        fputc('}', out);
    }
    fputc(']', out);
}
