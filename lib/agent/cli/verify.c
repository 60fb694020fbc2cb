#include "agent/book/built_in_book.h"
#include "agent/cli/commands.h"
#include "agent/cli/interrupt.h"
#include "agent/cli/options.h"
#include "agent/verify/book_proof.h"
#include "agent/verify/record.h"
#include "agent/verify/repertoire.h"
#include "agent/verify/verifier.h"
#include "common/base/progress.h"
#include "common/base/random.h"
#include "common/base/system.h"
#include "common/game/nineboard.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char HELP[] =
    "usage: agent verify [OPTION...] [BOOK]\n"
    "\n"
    "Checks a strategy book, text or packed, by default the built-in one: that it answers every\n"
    "legal reply, and that an independent checker accepts the solver's proof of each end "
    "position.\n"
    "Exits 1 at the first fault, and 2 when time ran out.\n"
    "\n"
    "  --opening DIGITS   check only this opening of the book; may be repeated\n"
    "  --sample N         check N end positions, chosen at random (default 20)\n"
    "  --percent P        or P% of them, but no fewer than --sample asks for\n"
    "  --seed N           for that choice (default: another each time)\n"
    "  --all              check them all, but for those in the record\n"
    "  --shard I/N        take only the Ith of N slices of them: all of it, unless sampled\n"
    "  --record FILE      where --all and --shard note what has passed, so that the same command\n"
    "                     resumes (default: " RECORD_DEFAULT_PATH ")\n"
    "  --time SECONDS     stop after this long\n"
    "  --write PART       check nothing, but write certificates for the stand-alone checker: "
    "those\n"
    "                     of the chosen 'ends', or those of the 'book' above "
    "them\n" OPTIONS_SOLVER_HELP "\n"
    "Examples:\n"
    "  agent verify\n"
    "  agent verify --opening 55 --all\n"
    "  agent verify --all book.txt\n";

enum { USUAL_SAMPLE = 20, NOT_GIVEN = -1, MOST_OPENINGS = 81, STATUS_UNFINISHED = 2 };
static const double SECONDS_BETWEEN_RECORDS = 60;

typedef enum { WRITE_NOTHING, WRITE_ENDS, WRITE_BOOK } Writing;

typedef struct {
    const Args *args;
    EngineSettings settings;
    const char *path, *record_path;
    const char *opening_texts[MOST_OPENINGS];
    int opening_count;
    int sample; /* INT_MAX for all */
    double percent, seconds;
    uint64_t seed;
    int shard, shard_count; /* 0 without --shard */
    Writing writing;

    Repertoire repertoire;
    EntryList chosen; /* indices of the repertoire's strategies */
    EntryList ends;   /* of those strategies, each once */
    bool *passed;     /* by entry: in an earlier run, or recorded in this one */
    bool *newly_passed;
    double recorded_at;
    Verifier verifier;
    Progress progress;
} Verifying;

static void take_all(Args *args, void *sample) {
    (void)args;
    *(int *)sample = INT_MAX;
}

static void take_opening(Args *args, void *context) {
    Verifying *verifying = context;
    if (verifying->opening_count == MOST_OPENINGS) {
        args_misuse(args, "--opening can be given at most %d times", MOST_OPENINGS);
    }
    verifying->opening_texts[verifying->opening_count++] = args_text(args);
}

static void take_part(Args *args, void *writing) {
    const char *part = args_text(args);
    if (strcmp(part, "ends") != 0 && strcmp(part, "book") != 0) {
        args_misuse(args, "--write takes ends or book, not '%s'", part);
    }
    *(Writing *)writing = strcmp(part, "ends") == 0 ? WRITE_ENDS : WRITE_BOOK;
}

static void read_arguments(Args *args, Verifying *verifying) {
    const Option options[] = {
        option_custom("--opening", take_opening, verifying),
        option_int("--sample", &verifying->sample, 0, BOOK_MOST_ENTRIES),
        option_number("--percent", &verifying->percent, 0, 100),
        option_custom_flag("--all", take_all, &verifying->sample),
        option_seed("--seed", &verifying->seed),
        option_shard(&verifying->shard, &verifying->shard_count),
        option_text("--record", &verifying->record_path),
        option_number("--time", &verifying->seconds, 0.001, 1e9),
        option_custom("--write", take_part, &verifying->writing),
        OPTIONS_SOLVER(&verifying->settings),
        option_one_operand(&verifying->path),
    };
    args_parse(args, options);
    /* Shards that all pass must mean that the book does, unless a sample was asked for. */
    if (verifying->sample == NOT_GIVEN && verifying->percent == NOT_GIVEN) {
        verifying->sample = verifying->shard_count > 0 ? INT_MAX : USUAL_SAMPLE;
    }
    if (verifying->shard_count == 0) {
        verifying->shard = verifying->shard_count = 1;
    }
    if (verifying->writing != WRITE_NOTHING && isatty(STDOUT_FILENO)) {
        args_fail(args, "certificates are not text: send them to the checker, or to a file");
    }
}

static void require(const Verifying *verifying, bool well, const Error *error) {
    if (!well) {
        args_fail(verifying->args, "%s", error->text);
    }
}

static bool *make_flags(const Verifying *verifying) {
    bool *flags = calloc(verifying->repertoire.book.count + 1, sizeof *flags);
    if (flags == NULL) {
        args_fail(verifying->args, "out of memory");
    }
    return flags;
}

/* The strategies, down to the end positions */

static const Strategy *chosen_strategy(const Verifying *verifying, int place) {
    return &verifying->repertoire.strategies[verifying->chosen.indices[place]];
}

static int find_opening(const Verifying *verifying, const char *text) {
    const Repertoire *repertoire = &verifying->repertoire;
    Position opening;
    options_read_open_position(verifying->args, &NINEBOARD, text, &opening);
    for (int i = 0; i < repertoire->opening_count; i++) {
        if (book_same_position(&repertoire->strategies[i].root.state, &opening.state)) {
            return i;
        }
    }
    args_fail(verifying->args, "the book does not prove opening %s", text);
}

static void choose_strategies(Verifying *verifying) {
    Repertoire *repertoire = &verifying->repertoire;
    Error error;
    require(verifying,
            verifying->path != NULL
                ? repertoire_from_file(repertoire, verifying->path, &error)
                : repertoire_from_packs(repertoire, built_in_book_packs(), &error),
            &error);
    bool named = verifying->opening_count > 0;
    for (int i = 0; i < (named ? verifying->opening_count : repertoire->count); i++) {
        int index = named ? find_opening(verifying, verifying->opening_texts[i]) : i;
        require(verifying, entry_list_add(&verifying->chosen, index, &error), &error);
    }
    if (verifying->chosen.count == 0) {
        args_fail(verifying->args, "the book proves no opening");
    }
}

/* Lists the ends, and returns the number of splits. Strategies share a few of each. */
static int gather_entries(Verifying *verifying) {
    bool *seen = make_flags(verifying);
    int splits = 0;
    Error error;
    for (int place = 0; place < verifying->chosen.count; place++) {
        const Strategy *strategy = chosen_strategy(verifying, place);
        for (int i = 0; i < strategy->splits.count; i++) {
            splits += !seen[strategy->splits.indices[i]];
        }
        for (int i = 0; i < strategy->ends.count; i++) {
            int index = strategy->ends.indices[i];
            require(verifying, seen[index] || entry_list_add(&verifying->ends, index, &error),
                    &error);
        }
        entry_list_mark(&strategy->splits, seen);
        entry_list_mark(&strategy->ends, seen);
    }
    free(seen);
    return splits;
}

static int count_passed(const Verifying *verifying, const EntryList *ends) {
    int count = 0;
    for (int i = 0; i < ends->count; i++) {
        count += verifying->passed[ends->indices[i]];
    }
    return count;
}

static void print_openings(const Verifying *verifying, const char *heading, bool only_whole) {
    for (int place = 0; place < verifying->chosen.count; place++) {
        const Strategy *strategy = chosen_strategy(verifying, place);
        if (verifying->chosen.indices[place] < verifying->repertoire.opening_count &&
            (!only_whole || count_passed(verifying, &strategy->ends) == strategy->ends.count)) {
            printf("%s %s", heading, strategy->root.digits);
            heading = "";
        }
    }
}

static void check_strategies(const Verifying *verifying, int splits) {
    Error error;
    for (int place = 0; place < verifying->chosen.count; place++) {
        const Strategy *strategy = chosen_strategy(verifying, place);
        require(verifying, book_proof_check(&verifying->repertoire.book, strategy, &error), &error);
    }
    print_openings(verifying, "every legal reply is answered after", false);
    printf(": %d inner and %d end positions\n", splits, verifying->ends.count);
    fflush(stdout);
}

/* The end positions */

/* A sample is always checked afresh, so that it can fail. */
static bool uses_record(const Verifying *verifying) {
    return verifying->sample == INT_MAX && verifying->writing == WRITE_NOTHING;
}

static void choose_ends(Verifying *verifying) {
    int64_t all = verifying->ends.count;
    int first = (int)(all * (verifying->shard - 1) / verifying->shard_count);
    int last = (int)(all * verifying->shard / verifying->shard_count);
    int wanted = (int)fmax(verifying->sample, ceil(verifying->percent * (last - first) / 100));
    Random random = {verifying->seed};
    EntryList *list = &verifying->verifier.ends;
    Error error;
    for (int i = first; i < last; i++) {
        int index = verifying->ends.indices[i];
        if (random_below(&random, last - i) < wanted - list->count && !verifying->passed[index]) {
            require(verifying, entry_list_add(list, index, &error), &error);
        }
    }
}

/* A record that cannot be written costs only the chance to resume. */
static void record_progress(Verifying *verifying) {
    const Repertoire *repertoire = &verifying->repertoire;
    Error error;
    for (int place = 0; uses_record(verifying) && verifying->record_path != NULL &&
                        place < verifying->chosen.count;
         place++) {
        if (!record_add(verifying->record_path, &repertoire->book,
                        chosen_strategy(verifying, place), verifying->passed,
                        verifying->newly_passed, &error)) {
            error_warn("%s; the check goes on without one", error.text);
            verifying->record_path = NULL;
        }
    }
    for (int i = 0; i < repertoire->book.count; i++) {
        verifying->passed[i] |= verifying->newly_passed[i];
        verifying->newly_passed[i] = false;
    }
    verifying->recorded_at = system_seconds();
}

static bool note_progress(void *context, uint64_t nodes) {
    (void)nodes;
    Verifying *verifying = context;
    const Verifier *verifier = &verifying->verifier;
    if (system_seconds() >= verifying->recorded_at + SECONDS_BETWEEN_RECORDS) {
        record_progress(verifying);
    }
    progress_show(&verifying->progress, verifier->passed_count, "%d of %d end positions",
                  verifier->passed_count, verifier->ends.count);
    return !interrupt_requested();
}

static void check_ends(Verifying *verifying) {
    const Repertoire *repertoire = &verifying->repertoire;
    Verifier *verifier = &verifying->verifier;
    SolverPool pool;
    Error error;
    require(verifying,
            !uses_record(verifying) ||
                record_read(verifying->record_path, &repertoire->book, repertoire->strategies,
                            repertoire->count, verifying->passed, &error),
            &error);
    *verifier = (Verifier){.book = &repertoire->book,
                           .out = verifying->writing == WRITE_ENDS ? stdout : NULL,
                           .passed = verifying->newly_passed};
    choose_ends(verifying);
    require(verifying, solver_pool_create(&pool, &verifying->settings, &error), &error);
    interrupt_catch();
    verifying->recorded_at = system_seconds();
    pool.budget = (Budget){system_seconds() + verifying->seconds, note_progress, verifying};
    progress_start(&verifying->progress, 0, verifier->ends.count);
    bool sound = verifier_check(verifier, &pool, &error);
    progress_clear(&verifying->progress);
    solver_pool_destroy(&pool);
    record_progress(verifying);
    require(verifying, sound, &error);
}

static void print_result(const Verifying *verifying, double seconds) {
    const Verifier *verifier = &verifying->verifier;
    int all = verifying->ends.count, passed = count_passed(verifying, &verifying->ends);
    printf("%d of %d end positions proven again (seed %" PRIu64 "): %" PRIu64
           " nodes in %.1f s, the longest %.1f s\n",
           verifier->passed_count, all, verifying->seed, verifier->nodes, seconds,
           verifier->longest_seconds);
    if (verifier->passed_count > 0) {
        printf("the checker followed every game from them, %" PRIu64
               " moves of X's, and X won all\n",
               verifier->moves);
    }
    if (passed == all) {
        printf("whole: all %d end positions have passed, %d of them in earlier runs\n", all,
               all - verifier->passed_count);
        return;
    }
    printf("%s: %d of %d end positions have passed",
           uses_record(verifying) ? "not whole yet" : "a sample, not a whole check", passed, all);
    print_openings(verifying, "; whole so far:", true);
    putchar('\n');
}

static int run(Args *args) {
    Verifying verifying = {.args = args,
                           .settings = options_engine_defaults(args),
                           .record_path = RECORD_DEFAULT_PATH,
                           .sample = NOT_GIVEN,
                           .percent = NOT_GIVEN,
                           .seconds = INFINITY,
                           .seed = system_seed() % 1000000};
    read_arguments(args, &verifying);
    choose_strategies(&verifying);
    int splits = gather_entries(&verifying);
    verifying.passed = make_flags(&verifying);
    verifying.newly_passed = make_flags(&verifying);
    if (verifying.writing == WRITE_BOOK) {
        for (int place = 0; place < verifying.chosen.count; place++) {
            book_proof_write(&verifying.repertoire.book, chosen_strategy(&verifying, place),
                             stdout);
        }
    } else if (verifying.writing == WRITE_ENDS) {
        check_ends(&verifying);
    } else {
        check_strategies(&verifying, splits);
        double started_at = system_seconds();
        check_ends(&verifying);
        print_result(&verifying, system_seconds() - started_at);
    }
    bool finished = verifying.verifier.passed_count == verifying.verifier.ends.count;
    free(verifying.passed);
    free(verifying.newly_passed);
    free(verifying.chosen.indices);
    free(verifying.ends.indices);
    free(verifying.verifier.ends.indices);
    repertoire_free(&verifying.repertoire);
    return finished ? EXIT_SUCCESS : interrupt_status(STATUS_UNFINISHED);
}

const Command AGENT_VERIFY = {"verify", HELP, run};
