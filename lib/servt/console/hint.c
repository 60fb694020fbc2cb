#include "servt/console/hint.h"

#include "servt/process/consult.h"
#include "servt/process/reference.h"

static const char HINT_SECONDS[] = "1";

bool hint_write(FILE *out, const Position *position, Error *error) {
    char moves[POSITION_TEXT];
    position_text(position, " ", moves);
    const char *words[] = {reference_agent_path(error),
                           "analyse",
                           "--hint",
                           "--time",
                           HINT_SECONDS,
                           "--game",
                           position->game->name,
                           position->length > 0 ? moves : "start",
                           NULL};
    return words[0] != NULL && consult_agent_aloud(out, words, error);
}
