/* Whatever results can be read can be reported in every form, with no control character in the
 * text and nothing that could end the page's script element. */
#include "input_file.h"
#include "servt/report/replays.h"
#include "servt/report/report.h"
#include "servt/stats/merge.h"

#include <string.h>

static void write_all(const Standings *standings, const Replays *replays) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    report_write_text(standings, out);
    fflush(out);
    size_t json_start = length;
    report_write_json(standings, out);
    replays_write_json(replays, &(Json){.out = out});
    fclose(out);
    for (size_t i = 0; i < length; i++) {
        if (((unsigned char)text[i] < ' ' && text[i] != '\n') ||
            (i >= json_start && text[i] == '<')) {
            abort();
        }
    }
    free(text);
}

static bool add_replay(void *replays, const ResultRow *row, Error *error) {
    return replays_add(replays, row, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Replays replays = {.limit = 20};
    Merge merge = {.on_game = add_replay, .context = &replays};
    replays.tally = &merge.tally;
    Standings standings;
    Error error;
    merge_file(&merge, input_file(data, size), &error);
    const SprtBounds *sprt = merge.tally.player_count == 2 ? &(SprtBounds){0, 10} : NULL;
    if (!standings_compute(&standings, &merge.tally, sprt, &error)) {
        abort();
    }
    write_all(&standings, &replays);
    merge_free(&merge);
    replays_free(&replays);
    return 0;
}
