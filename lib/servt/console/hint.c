#include "servt/console/hint.h"

#include "servt/process/consult.h"
#include "servt/process/reference.h"

#include <stdlib.h>
#include <string.h>

static const char HINT_SECONDS[] = "1";

/* Takes the best move and its value from the agent's JSON. */
static bool write_best(FILE *out, const char *analysis) {
    char move[GAME_MOVE_TEXT], member[32], value[8];
    const char *best = strstr(analysis, "\"best\"");
    if (best == NULL || sscanf(best, "\"best\": \"%7[^\"]", move) != 1) {
        return false;
    }
    snprintf(member, sizeof member, "\"move\": \"%s\"", move);
    const char *entry = strstr(analysis, member);
    const char *found = entry != NULL ? strstr(entry, "\"value\"") : NULL;
    if (found == NULL || sscanf(found, "\"value\": \"%7[^\"]", value) != 1) {
        return false;
    }
    fprintf(out, "Hint: %s %s.\n", move,
            strcmp(value, "win") == 0    ? "wins, which is proven"
            : strcmp(value, "draw") == 0 ? "holds a draw, which is proven"
            : strcmp(value, "loss") == 0 ? "resists, but every move loses to perfect play"
                                         : "looks best");
    return true;
}

bool hint_write(FILE *out, const Position *position, Error *error) {
    char moves[POSITION_TEXT];
    position_text(position, " ", moves);
    const char *words[] = {reference_agent_path(error),
                           "analyse",
                           "--json",
                           "--time",
                           HINT_SECONDS,
                           "--game",
                           position->game->name,
                           position->length > 0 ? moves : "start",
                           NULL};
    char *analysis = words[0] != NULL ? consult_agent(words, "an analysis", error) : NULL;
    bool written = analysis != NULL &&
                   (write_best(out, analysis) || error_set(error, "the agent named no best move"));
    free(analysis);
    return written;
}
