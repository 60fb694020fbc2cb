#include "agent/players/reference.h"
#include "agent/players/thinking.h"

#include <math.h>
#include <stdlib.h>

static const int DEFAULT_DEPTH[] = {[TEXTBOOK_MINIMAX] = 5, [TEXTBOOK_ALPHABETA] = 9};
static const double CLOCK_SHARE = 0.1;

typedef struct {
    Player player;
    PlayerSettings settings;
    TextbookSearch *search;
    TextbookMethod method;
} TextbookPlayer;

static Verdict search_to(const TextbookPlayer *self, const Turn *turn, int depth, Meter *meter) {
    TextbookResult result =
        self->search(self->settings.game, &turn->position->state, self->method, depth, meter);
    Verdict verdict = {
        .score = result.score, .depth = depth, .line_length = 1, .line = {result.move}};
    if (abs(result.score) >= TEXTBOOK_WIN - depth) {
        verdict.proven = result.score > 0 ? VALUE_WIN : VALUE_LOSS;
    }
    return verdict;
}

static Move choose(Player *player, const Turn *turn) {
    const TextbookPlayer *self = (TextbookPlayer *)player;
    Meter unlimited = meter_until(INFINITY);
    Verdict verdict = search_to(self, turn, 1, &unlimited);
    Meter meter = thinking_meter(&self->settings, turn, CLOCK_SHARE);
    meter.nodes = unlimited.nodes;
    while (verdict.depth < self->settings.depth && verdict.proven == VALUE_UNKNOWN) {
        Verdict deeper = search_to(self, turn, verdict.depth + 1, &meter);
        if (meter.stopped) {
            break;
        }
        verdict = deeper;
    }
    verdict.nodes = meter.nodes;
    thinking_report(&self->settings, turn, &verdict);
    return verdict.line[0];
}

Player *textbook_player_create(const PlayerSettings *settings, TextbookSearch *search,
                               TextbookMethod method, Error *error) {
    TextbookPlayer *self = thinking_allocate(sizeof *self, error);
    if (self == NULL) {
        return NULL;
    }
    *self = (TextbookPlayer){
        {choose, thinking_ignore_new_game, thinking_free}, *settings, search, method};
    if (settings->depth == 0) {
        bool limited = settings->nodes > 0 || settings->move_seconds > 0;
        self->settings.depth = limited ? TEXTBOOK_MAX_DEPTH : DEFAULT_DEPTH[method];
    }
    return &self->player;
}
