#include "support/values.h"

#include <string.h>

enum { MOST_POSITIONS = 200 };

static Value value_of_letter(char letter) {
    return letter == 'W' ? VALUE_WIN : letter == 'D' ? VALUE_DRAW : letter == 'L' ? VALUE_LOSS : 0;
}

static void read_values(KnownPosition *known, const char *word) {
    if (strlen(word) != 9) {
        known->value = strcmp(word, "win") == 0 ? VALUE_WIN : VALUE_LOSS;
        return;
    }
    for (int cell = 0; cell < 9; cell++) {
        known->moves[cell] = value_of_letter(word[cell]);
        known->value = known->moves[cell] > known->value ? known->moves[cell] : known->value;
    }
}

static const KnownPosition *read_file(const char *path, int expected, int *count) {
    static KnownPosition list[MOST_POSITIONS];
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char line[256], word[16];
    for (*count = 0; *count < MOST_POSITIONS && fgets(line, sizeof line, file) != NULL;) {
        KnownPosition known = {0};
        if (line[0] != '#' && sscanf(line, "%95s %15s", known.digits, word) == 2) {
            known.state = games_parse(&NINEBOARD, known.digits).state;
            read_values(&known, word);
            list[(*count)++] = known;
        }
    }
    fclose(file);
    assert_int_equal(*count, expected);
    return list;
}

const KnownPosition *values_by_move(int *count) {
    return read_file("tests/data/move-values.txt", 150, count);
}

const KnownPosition *values_hard(int *count) {
    return read_file("tests/data/hard-positions.txt", 38, count);
}
