#include "common/cli/values.h"

#include "common/game/registry.h"

TimeControl values_clock(Args *args) {
    double initial = args_number(args, CLOCK_LEAST_INITIAL, CLOCK_MOST_SECONDS);
    return (TimeControl){initial, args_number(args, 0, CLOCK_MOST_SECONDS)};
}

const Game *values_game(Args *args) {
    Error error;
    const Game *game = registry_find(args_text(args), &error);
    if (game == NULL) {
        args_fail(args, "%s", error.text);
    }
    return game;
}
