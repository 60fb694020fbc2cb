#include "servt/referee/record.h"

#include "common/base/text.h"

#include <string.h>

void record_start(GameRecord *record, const Position *opening) {
    *record = (GameRecord){.position = *opening,
                           .opening_length = opening->length,
                           .outcome = OUTCOME_NONE,
                           .late_move = NO_MOVE};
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

void record_note_exit(GameRecord *record, const Process *process) {
    Error exit;
    if (record->cause == CAUSE_DISCONNECT && process_describe_exit(process, &exit)) {
        error_set(&exit, " and %s", exit.text);
        record_note(record, exit.text, strlen(exit.text));
    }
}

void record_describe_starvation(const GameRecord *record, Error *description) {
    Side side = record->starved_side;
    error_set(description, "other work on this machine kept %c from a CPU for %.2f of %.2f s",
              side_letter(side), record->withheld_seconds[side], record->thinking_seconds[side]);
}
