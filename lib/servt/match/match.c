#include "servt/match/match.h"

#include "common/base/random.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* Results files store the outcome of these: a change would stop them from resuming. */
static void absorb(uint64_t *hash, uint64_t number) {
    *hash = random_mix(*hash + 1) ^ number;
}

static void absorb_text(uint64_t *hash, const char *text) {
    do {
        absorb(hash, (unsigned char)*text);
    } while (*text++ != '\0');
}

static void absorb_openings(uint64_t *hash, const Openings *openings) {
    for (int i = 0; i < openings->count; i++) {
        for (const Move *move = openings->lines[i]; *move != NO_MOVE; move++) {
            char text[GAME_MOVE_TEXT];
            openings->game->move_text(*move, text);
            absorb_text(hash, text);
        }
        absorb_text(hash, "");
    }
}

void match_set_fingerprint(Match *match) {
    uint64_t hash = 0;
    absorb_text(&hash, match->terms.game->name);
    absorb(&hash, (uint64_t)llround(1e6 * match->terms.clock.initial));
    absorb(&hash, (uint64_t)llround(1e6 * match->terms.clock.increment));
    absorb(&hash, match->seed);
    absorb(&hash, match->schedule.shape.gauntlet);
    absorb(&hash, (uint64_t)match->entrants.count);
    for (int i = 0; i < match->entrants.count; i++) {
        const Entrant *entrant = &match->entrants.list[i];
        absorb_text(&hash, entrant->name);
        absorb_text(&hash, entrant->command);
        absorb_text(&hash, entrant->folder_as_written);
    }
    absorb_openings(&hash, &match->openings);
    /* The letter stops a spreadsheet from reading it as a number. */
    snprintf(match->fingerprint, sizeof match->fingerprint, "m%016" PRIx64, random_mix(hash));
}

void match_free(Match *match) {
    entrants_free(&match->entrants);
    openings_free(&match->openings);
    schedule_free(&match->schedule);
}
