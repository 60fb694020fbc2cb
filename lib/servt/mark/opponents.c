#include "servt/mark/opponents.h"

#include "servt/process/program.h"
#include "servt/stats/keymap.h"

#include <inttypes.h>

bool opponents_read(Marking *marking, Error *error) {
    for (int i = 0; i < marking->opponents.count; i++) {
        Entrant *opponent = &marking->opponents.list[i];
        if (!launch_check(&(Launch){.command = opponent->command}, error) ||
            (opponent->program = program_read(opponent->command, NULL, error)) == NULL) {
            return error_set(error, "opponent '%s': %s", opponent->name, error->text);
        }
    }
    return true;
}

bool opponents_date_old_games(Marking *marking, Error *error) {
    for (int i = 0; i < marking->opponents.count; i++) {
        const Entrant *opponent = &marking->opponents.list[i];
        char stamp[PATH_MAX];
        char version[PROGRAM_FINGERPRINT_TEXT] = "";
        path_format(stamp, "%s/work/.opponent-%016" PRIx64, marking->out,
                    key_with_text(key_with_text(0, opponent->name), opponent->command));
        if (path_exists(stamp) && path_read_start(stamp, version, sizeof version) == 0) {
            snprintf(version, sizeof version, "earlier");
            if ((!program_is_newer(opponent->program, stamp) &&
                 !program_fingerprint(opponent->program, version, error)) ||
                !path_write(stamp, version, error)) {
                return false;
            }
        }
        marking->outgrew_old_games[i] = !program_matches(opponent->program, version);
    }
    return true;
}

bool opponents_played(const Marking *marking, int opponent, const char *fingerprint) {
    return fingerprint[0] != '\0'
               ? program_matches(marking->opponents.list[opponent].program, fingerprint)
               : !marking->outgrew_old_games[opponent];
}
