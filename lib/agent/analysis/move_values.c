#include "agent/analysis/move_values.h"

static GameState state_after(const MoveValues *values, int index) {
    GameState after = values->state;
    values->game->play(&after, values->verdicts[index].line[0]);
    return after;
}

static void record(MoveValues *values, int index, const GameState *after, const Verdict *reply) {
    Verdict *verdict = &values->verdicts[index];
    *verdict = verdict_on_move(&values->state, verdict->line[0], after, reply);
}

void move_values_start(MoveValues *values, const Game *game, const GameState *state) {
    Move moves[GAME_MAX_MOVES];
    *values = (MoveValues){.game = game, .state = *state, .count = game->legal_moves(state, moves)};
    for (int i = 0; i < values->count; i++) {
        values->verdicts[i] = (Verdict){.line_length = 1, .line = {moves[i]}};
        GameState after = state_after(values, i);
        if (after.outcome != OUTCOME_NONE) {
            Verdict end = verdict_of_end(&after);
            record(values, i, &after, &end);
        }
    }
}

int move_values_count_proven(const MoveValues *values) {
    int proven = 0;
    for (int i = 0; i < values->count; i++) {
        proven += values->verdicts[i].proven != VALUE_UNKNOWN;
    }
    return proven;
}

bool move_values_solve_one(MoveValues *values, int index, Analyst *analyst, const Budget *budget) {
    if (values->verdicts[index].proven != VALUE_UNKNOWN || meter_budget_is_spent(budget)) {
        return false;
    }
    GameState after = state_after(values, index);
    Verdict reply = analyst->solve(analyst, &after, budget);
    values->nodes += reply.nodes;
    if (reply.proven != VALUE_UNKNOWN) {
        record(values, index, &after, &reply);
    }
    return reply.proven != VALUE_UNKNOWN;
}

/* Each open move gets an equal part of the time that is left. */
static void solve_each_once(MoveValues *values, Analyst *analyst, const Budget *budget) {
    int open = values->count - move_values_count_proven(values);
    for (int i = 0; i < values->count; i++) {
        if (values->verdicts[i].proven == VALUE_UNKNOWN) {
            Budget part = meter_budget_share(budget, 1.0 / open--);
            move_values_solve_one(values, i, analyst, &part);
        }
    }
}

void move_values_solve(MoveValues *values, Analyst *analyst, const Budget *budget) {
    int proven;
    do { /* Again with the time that the easy moves left over. */
        proven = move_values_count_proven(values);
        solve_each_once(values, analyst, budget);
    } while (move_values_count_proven(values) > proven);
}

bool move_values_deepen(MoveValues *values, Analyst *analyst, int depth, const Budget *budget) {
    for (int i = 0; i < values->count; i++) {
        if (values->verdicts[i].proven != VALUE_UNKNOWN) {
            continue;
        }
        if (meter_budget_is_spent(budget)) {
            return false;
        }
        GameState after = state_after(values, i);
        int reply_depth = depth - (after.turns - values->state.turns);
        Verdict reply = analyst->estimate(analyst, &after, reply_depth, budget);
        values->nodes += reply.nodes;
        if (reply.proven != VALUE_UNKNOWN || reply.depth >= reply_depth) {
            record(values, i, &after, &reply);
        }
    }
    return !meter_budget_is_spent(budget);
}

void move_values_rank(const MoveValues *values, const Verdict *ranked[GAME_MAX_MOVES]) {
    for (int i = 0; i < values->count; i++) {
        int place = i;
        for (; place > 0 && verdict_is_better(&values->verdicts[i], ranked[place - 1]); place--) {
            ranked[place] = ranked[place - 1];
        }
        ranked[place] = &values->verdicts[i];
    }
}

void move_values_write_json(Json *json, const MoveValues *values) {
    json_begin_array(json, "moves");
    for (int i = 0; i < values->count; i++) {
        json_break(json, 2);
        json_begin_object(json, NULL);
        verdict_write_json_move(json, "move", values->game, values->verdicts[i].line[0]);
        verdict_write_json(json, values->game, &values->verdicts[i]);
        json_end_object(json);
    }
    json_end_array(json);
}
