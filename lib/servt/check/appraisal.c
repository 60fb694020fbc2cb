#include "servt/check/appraisal.h"

#include "servt/process/consult.h"
#include "servt/process/reference.h"

bool appraisal_write(FILE *out, const Position *position, Move move, double seconds, Error *error) {
    Position played = *position;
    position_play(&played, move);
    char moves[POSITION_TEXT], limit[32];
    position_text(&played, "", moves);
    snprintf(limit, sizeof limit, "%g", seconds);
    const char *words[] = {
        reference_agent_path(error), "review", "--last", "--time", limit, "--game",
        position->game->name,        moves,    NULL};
    return words[0] != NULL && consult_agent_aloud(out, words, error);
}
