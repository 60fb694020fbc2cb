#include "panel/panel.h"

#include "panel/defender.h"

#include <math.h>

enum { TABLE_MB = 2, TREE_BYTES = 128 * MEGABYTE };

bool panel_create(Panel *panel, Error *error) {
    *panel = (Panel){0};
    if (!memory_take(&panel->tree, TREE_BYTES, MEGABYTE)) {
        error_set(error, "not enough memory for the tree search");
        return false;
    }
    panel->engine = engine_create(&(EngineSettings){1, TABLE_MB, EVAL_LINES}, error);
    if (panel->engine == NULL) {
        memory_release(&panel->tree);
    }
    return panel->engine != NULL;
}

void panel_destroy(Panel *panel) {
    engine_destroy(panel->engine);
    memory_release(&panel->tree);
}

/* Multiplies or divides a weight by up to `most`. */
static void vary(int *weight, double most, Random *random) {
    *weight = (int)lround(*weight * pow(most, 2 * random_fraction(random) - 1));
}

/* Half of the opponents do not know of each finer term. */
static void vary_or_drop(int *weight, double most, Random *random) {
    vary(weight, most, random);
    *weight *= random_below(random, 2);
}

static Tuning draw_weights(Random *random) {
    Tuning tuning = tuning_default(EVAL_LINES);
    vary(&tuning.open_one, 4, random);
    vary(&tuning.threat_corner, 1.2, random);
    vary(&tuning.threat_edge, 1.2, random);
    vary(&tuning.threat_centre, 1.3, random);
    vary_or_drop(&tuning.safe_threat, 2, random);
    vary_or_drop(&tuning.safe_move, 10, random);
    vary_or_drop(&tuning.can_threaten, 2, random);
    vary_or_drop(&tuning.can_block, 2, random);
    return tuning;
}

void panel_seat(Panel *panel, PanelKind kind, int effort, uint64_t seed) {
    panel->kind = kind;
    panel->effort = effort;
    panel->random = (Random){seed};
    if (kind == PANEL_LINES) {
        Tuning tuning = draw_weights(&panel->random);
        engine_tune(panel->engine, &tuning);
        engine_clear(panel->engine);
        panel->full_width = random_below(&panel->random, 2);
    }
}

/* Every kind leaves a move without a choice to alpha-beta. */
PanelMove panel_move(Panel *panel, const Board *board) {
    bool has_choice = !board_can_win_now(board) && !moves_are_single(board_safe_moves(board));
    if (has_choice && panel->kind == PANEL_TREE) {
        TreeChoice tree = tree_search_choose(&panel->tree, board, panel->effort, &panel->random);
        return (PanelMove){.cell = tree.cell, .tree = tree};
    }
    if (has_choice && panel->kind == PANEL_DEFENDER) {
        return (PanelMove){.cell = defender_choose(board).cell};
    }
    EngineLimits limits = {.budget.deadline = INFINITY,
                           .depth = has_choice ? 0 : 1,
                           .nodes = (uint64_t)panel->effort,
                           .full_width = panel->full_width};
    EngineResult result = engine_search(panel->engine, board, &limits);
    return (PanelMove){.cell = result.line[0], .sees_win = score_is_win(result.score)};
}
