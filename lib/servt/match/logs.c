#include "servt/match/logs.h"

#include "servt/process/reference.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool logs_are_kept(const Match *match, const Entrant *entrant) {
    return match->logs != NULL && !reference_is_name(entrant->command);
}

/* A name may be a whole command. Its folder is one word that needs no quotes and is not hidden. Two
 * names may come to share one, but a game and a side have only one entrant. */
static void name_folder(const char *name, char word[RESULTS_MAX_NAME + 1]) {
    char *end = word;
    for (const unsigned char *c = (const unsigned char *)name; *c != '\0'; c++) {
        if (isalnum(*c) || *c >= 0x80 || (end > word && strchr(".-", *c) != NULL)) {
            *end++ = (char)*c;
        } else if (end > word) {
            *end++ = '_';
        }
    }
    *end = '\0';
    if (end == word) {
        snprintf(word, RESULTS_MAX_NAME + 1, "entrant");
    }
}

static bool make_folders_above(char *path, Error *error) {
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST) {
            return error_set(error, "cannot make the folder %.300s: %s", path, strerror(errno));
        }
        *slash = '/';
    }
    return true;
}

bool logs_prepare(const char *folder, const Entrant *entrant, long game, Side side,
                  char path[PATH_MAX], Error *error) {
    if (folder[0] == '\0') {
        return error_set(error, "the folder for the logs needs a name");
    }
    char word[RESULTS_MAX_NAME + 1];
    name_folder(entrant->name, word);
    int length = snprintf(path, PATH_MAX, "%s/%s/%ld-%c.log", folder, word, game,
                          tolower(side_letter(side)));
    return length < PATH_MAX ? make_folders_above(path, error)
                             : error_set(error, "the name of the folder for the logs is too long");
}
