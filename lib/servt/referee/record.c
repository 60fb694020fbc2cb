#include "servt/referee/record.h"

#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

void record_start(GameRecord *record, const Position *opening) {
    record->position = *opening;
    record->opening_length = opening->length;
    memset(record->microseconds, 0, sizeof record->microseconds);
    record->outcome = OUTCOME_NONE;
    record->late_move = NO_MOVE;
    record->note[0] = '\0';
}

void record_forfeit(GameRecord *record, Side loser, Cause cause, const char *fault) {
    record->outcome = outcome_win_for(side_other(loser));
    record->cause = cause;
    snprintf(record->note, sizeof record->note, "%c ", side_letter(loser));
    record_note(record, fault, strlen(fault));
}

void record_note(GameRecord *record, const char *text, size_t length) {
    size_t used = strlen(record->note);
    text_escape(record->note + used, sizeof record->note - used, text, length);
}
