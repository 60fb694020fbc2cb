#include "servt/report/diagnosis.h"

#include "common/game/nineboard.h"
#include "servt/process/consult.h"
#include "servt/process/reference.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OTHER_WORDS = 8 };

bool diagnosis_knows(const Game *game) {
    return game == &NINEBOARD;
}

char *diagnosis_make(char *const paths[], int path_count, const char *player, const char *command,
                     Error *error) {
    const char *agent = reference_agent_path(error);
    if (agent == NULL) {
        return NULL;
    }
    const char **words = calloc((size_t)path_count + MOST_OTHER_WORDS, sizeof *words);
    if (words == NULL) {
        error_set(error, "out of memory");
        return NULL;
    }
    const char **word = words;
    *word++ = agent;
    *word++ = "mistakes";
    *word++ = "--json";
    if (command != NULL) {
        *word++ = "--command";
        *word++ = command;
    }
    *word++ = "--";
    memcpy(word, paths, (size_t)path_count * sizeof *paths);
    word[path_count] = player;
    char *diagnosis = consult_agent(words, "a diagnosis", error);
    free(words);
    return diagnosis;
}
