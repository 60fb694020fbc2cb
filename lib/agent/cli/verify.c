#include "agent/book/book_file.h"
#include "agent/book/built_in_book.h"
#include "agent/book/strategy.h"
#include "agent/book/verifier.h"
#include "agent/cli/commands.h"
#include "agent/cli/options.h"
#include "common/base/progress.h"
#include "common/base/random.h"
#include "common/base/system.h"
#include "common/game/nineboard.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "usage: agent verify [OPTION...] [BOOK]\n"
    "\n"
    "Checks a strategy book, text or packed, by default the built-in one: that it answers every\n"
    "legal reply, and that X wins its end positions when an independent checker plays out every\n"
    "game from them. Exits 1 at the first fault.\n"
    "\n"
    "  --opening DIGITS   check only this opening of the book\n"
    "  --sample N         play out N end positions, chosen at random (default 20)\n"
    "  --percent P        or P% of them, but no fewer than --sample asks for\n"
    "  --seed N           for that choice (default: another each time)\n"
    "  --all              play them all out\n"
    "  --shard I/N        take only the Ith of N slices of them: all of it, unless "
    "sampled\n" OPTIONS_SOLVER_HELP "\n"
    "Examples:\n"
    "  agent verify\n"
    "  agent verify --opening 55 --percent 2 --sample 200 --seed 1\n"
    "  agent verify --all book.txt\n";

enum { USUAL_SAMPLE = 20, NOT_GIVEN = -1 };

typedef struct {
    char **lines;
    int count, capacity;
} Lines;

typedef struct {
    EngineSettings settings;
    const char *path;
    const char *opening_text;
    Position opening;
    int sample;
    double percent;
    uint64_t seed;
    int shard, shard_count; /* 0 without --shard */

    Lines openings;
    Lines ends; /* each with the book's move */
    int splits;
    Verifier verifier;
    Progress progress;
} Verifying;

static void take_all(Args *args, void *sample) {
    (void)args;
    *(int *)sample = INT_MAX;
}

static void read_arguments(Args *args, Verifying *verifying) {
    const Option options[] = {
        option_text("--opening", &verifying->opening_text),
        option_int("--sample", &verifying->sample, 0, BOOK_MOST_ENTRIES),
        option_number("--percent", &verifying->percent, 0, 100),
        option_custom_flag("--all", take_all, &verifying->sample),
        option_seed("--seed", &verifying->seed),
        option_shard(&verifying->shard, &verifying->shard_count),
        OPTIONS_SOLVER(&verifying->settings),
        option_one_operand(&verifying->path),
    };
    args_parse(args, options);
    if (verifying->opening_text != NULL) {
        options_read_open_position(args, &NINEBOARD, verifying->opening_text, &verifying->opening);
    }
    /* Shards that all pass must mean that the book does, unless a sample was asked for. */
    if (verifying->sample == NOT_GIVEN && verifying->percent == NOT_GIVEN) {
        verifying->sample = verifying->shard_count > 0 ? INT_MAX : USUAL_SAMPLE;
    }
    if (verifying->shard_count == 0) {
        verifying->shard = verifying->shard_count = 1;
    }
}

/* The strategy, down to the end positions */

static bool add_line(Lines *list, const char *digits, Error *error) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 64;
        char **larger = realloc(list->lines, list->capacity * sizeof *larger);
        if (larger == NULL) {
            return error_set(error, "out of memory");
        }
        list->lines = larger;
    }
    list->lines[list->count] = strdup(digits);
    return list->lines[list->count++] != NULL || error_set(error, "out of memory");
}

static void free_lines(Lines *list) {
    for (int i = 0; i < list->count; i++) {
        free(list->lines[i]);
    }
    free(list->lines);
}

static bool note_entry(void *context, const BookEntry *entry, Error *error) {
    Verifying *verifying = context;
    verifying->splits += entry->kind == BOOK_SPLIT;
    if (entry->kind == BOOK_END) {
        BookPosition after = book_position_after(&entry->position, entry->move);
        return add_line(&verifying->ends, after.digits, error);
    }
    return entry->kind != BOOK_PROVEN ||
           add_line(&verifying->openings, entry->position.digits, error);
}

static const GameState *chosen_opening(const Verifying *verifying) {
    return verifying->opening_text != NULL ? &verifying->opening.state : NULL;
}

static bool follow_file(Verifying *verifying, Error *error) {
    Book book = {0};
    bool sound = book_load(&book, verifying->path, error) &&
                 strategy_walk(&book, chosen_opening(verifying), note_entry, verifying, error);
    book_free(&book);
    return sound;
}

/* One pack at a time, which saves memory, and keeps an opening's sample the same as others join. */
static bool follow_built_in_book(Verifying *verifying, Error *error) {
    const GameState *opening = chosen_opening(verifying);
    bool sound = true;
    for (Packs packs = built_in_book_packs(); sound && packs.next < packs.end;) {
        Pack pack;
        BookEntry entry;
        Book book = {0};
        sound = pack_take(&packs, &pack, error);
        if (sound && (opening == NULL || pack_find(&pack, opening, &entry))) {
            sound = pack_unpack(&pack, &book, error) &&
                    strategy_walk(&book, opening, note_entry, verifying, error);
        }
        book_free(&book);
    }
    return sound;
}

static void check_strategy(const Args *args, Verifying *verifying) {
    Error error;
    if (verifying->path != NULL ? !follow_file(verifying, &error)
                                : !follow_built_in_book(verifying, &error)) {
        args_fail(args, "%s", error.text);
    }
    if (verifying->openings.count == 0 && verifying->opening_text != NULL) {
        args_fail(args, "the book does not prove opening %s", verifying->opening_text);
    }
    if (verifying->openings.count == 0) {
        args_fail(args, "the book proves no opening");
    }
    fputs("every legal reply is answered after", stdout);
    for (int i = 0; i < verifying->openings.count; i++) {
        printf(" %s", verifying->openings.lines[i]);
    }
    printf(": %d inner and %d end positions\n", verifying->splits, verifying->ends.count);
    fflush(stdout);
}

/* The end positions */

/* Moves those to check to the front, in the book's order, and returns their number. */
static int choose_ends(Verifying *verifying) {
    char **lines = verifying->ends.lines;
    int64_t all = verifying->ends.count;
    int first = (int)(all * (verifying->shard - 1) / verifying->shard_count);
    int last = (int)(all * verifying->shard / verifying->shard_count);
    int wanted = (int)fmax(verifying->sample, ceil(verifying->percent * (last - first) / 100));
    Random random = {verifying->seed};
    int count = 0;
    for (int i = first; i < last; i++) {
        if (random_below(&random, last - i) < wanted - count) {
            char *chosen = lines[i];
            lines[i] = lines[count];
            lines[count++] = chosen;
        }
    }
    return count;
}

static bool show_progress(void *context, uint64_t nodes) {
    (void)nodes;
    Verifying *verifying = context;
    const Verifier *verifier = &verifying->verifier;
    progress_show(&verifying->progress, verifier->passed, "%d of %d end positions",
                  verifier->passed, verifier->count);
    return true;
}

static void check_ends(const Args *args, Verifying *verifying) {
    Verifier *verifier = &verifying->verifier;
    *verifier = (Verifier){.lines = verifying->ends.lines, .count = choose_ends(verifying)};
    SolverPool pool;
    Error error;
    if (!solver_pool_create(&pool, &verifying->settings, &error)) {
        args_fail(args, "%s", error.text);
    }
    pool.budget = (Budget){INFINITY, show_progress, verifying};
    progress_start(&verifying->progress, 0, verifier->count);
    double started_at = system_seconds();
    bool passed = verifier_check(verifier, &pool, &error);
    progress_clear(&verifying->progress);
    solver_pool_destroy(&pool);
    if (!passed) {
        args_fail(args, "%s", error.text);
    }
    printf("%d of %d end positions proven again (seed %" PRIu64 "): %" PRIu64
           " nodes in %.1f s, the longest %.1f s\n",
           verifier->count, verifying->ends.count, verifying->seed, verifier->nodes,
           system_seconds() - started_at, verifier->longest_seconds);
    if (verifier->count > 0) {
        printf("the checker played %" PRIu64 " games from them, and X won all; the dearest move "
               "took the solver %" PRIu64 " nodes\n",
               verifier->games, verifier->most_nodes_a_move);
    }
}

static int run(Args *args) {
    Verifying verifying = {.settings = options_engine_defaults(args),
                           .sample = NOT_GIVEN,
                           .percent = NOT_GIVEN,
                           .seed = system_seed() % 1000000};
    read_arguments(args, &verifying);
    check_strategy(args, &verifying);
    check_ends(args, &verifying);
    free_lines(&verifying.openings);
    free_lines(&verifying.ends);
    return EXIT_SUCCESS;
}

const Command AGENT_VERIFY = {"verify", HELP, run};
