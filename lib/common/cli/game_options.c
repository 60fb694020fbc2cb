#include "common/cli/game_options.h"

#include "common/game/registry.h"

static void take_game(Args *args, void *target) {
    const Game **game = target;
    Error error;
    *game = registry_find(args_text(args), &error);
    if (*game == NULL) {
        args_fail(args, "%s", error.text);
    }
}

Option option_game(const Game **game) {
    return option_custom("--game", take_game, game);
}

static void take_clock(Args *args, void *target) {
    TimeControl *clock = target;
    clock->initial = args_number(args, CLOCK_LEAST_INITIAL, CLOCK_MOST_SECONDS);
    clock->increment = args_number(args, 0, CLOCK_MOST_SECONDS);
}

Option option_clock(TimeControl *clock) {
    return option_custom("-t", take_clock, clock);
}
