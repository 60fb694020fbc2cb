#include "agent/book/book_file.h"
#include "agent/book/book_walk.h"
#include "agent/book/built_in_book.h"
#include "agent/cli/commands.h"
#include "agent/cli/options.h"
#include "common/base/progress.h"
#include "common/base/random.h"
#include "common/base/system.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const char HELP[] =
    "usage: agent verify [OPTION...] [BOOK]\n"
    "\n"
    "Checks a strategy book, by default the built-in one: that it answers every legal reply, and\n"
    "that the solver proves its end positions again. Exits 1 at the first fault.\n"
    "\n"
    "  --sample N         prove N end positions, chosen at random (default 20)\n"
    "  --seed N           for that choice (default: another each time)\n"
    "  --all              prove them all\n"
    "  --shard I/N        prove only the Ith of N slices of them\n" OPTIONS_SOLVER_HELP "\n"
    "Examples:\n"
    "  agent verify\n"
    "  agent verify --all book.txt\n";

typedef struct {
    EngineSettings settings;
    const char *path;
    int sample;
    uint64_t seed;
    int shard, shard_count;
    Book book;
    int openings, splits, ends;
    const BookEntry **end_entries;
} Verifying;

static void take_all(Args *args, void *sample) {
    (void)args;
    *(int *)sample = BOOK_MOST_ENTRIES;
}

static void read_arguments(Args *args, Verifying *verifying) {
    const Option options[] = {
        option_int("--sample", &verifying->sample, 0, BOOK_MOST_ENTRIES),
        option_custom_flag("--all", take_all, &verifying->sample),
        option_seed("--seed", &verifying->seed),
        option_shard(&verifying->shard, &verifying->shard_count),
        OPTIONS_SOLVER(&verifying->settings),
        option_one_operand(&verifying->path),
    };
    args_parse(args, options);
}

static void note_entry(void *context, const BookEntry *entry) {
    Verifying *verifying = context;
    verifying->openings += entry->kind == BOOK_PROVEN;
    verifying->splits += entry->kind == BOOK_SPLIT;
    if (entry->kind == BOOK_END) {
        verifying->end_entries[verifying->ends++] = entry;
    }
}

static void check_strategy(const Args *args, Verifying *verifying) {
    Error error;
    Book *book = &verifying->book;
    if (verifying->path != NULL ? !book_load(book, verifying->path, &error)
                                : !built_in_book_load(book, &error)) {
        args_fail(args, "%s", error.text);
    }
    verifying->end_entries = calloc(book->count + 1, sizeof(const BookEntry *));
    if (verifying->end_entries == NULL) {
        args_fail(args, "out of memory");
    }
    if (!book_walk(book, note_entry, verifying, &error)) {
        args_fail(args, "%s", error.text);
    }
    if (verifying->openings == 0) {
        args_fail(args, "the book proves no opening");
    }
    fputs("every legal reply is answered after", stdout);
    for (int i = 0; i < book->count; i++) {
        if (book->entries[i].kind == BOOK_PROVEN) {
            printf(" %s", book->entries[i].position.digits);
        }
    }
    printf(": %d inner and %d end positions\n", verifying->splits, verifying->ends);
    fflush(stdout);
}

/* Moves the entries to prove to the front, in the book's order, and returns their number. */
static int choose_ends(Verifying *verifying) {
    Random random = {verifying->seed};
    int first = (int)((int64_t)verifying->ends * (verifying->shard - 1) / verifying->shard_count);
    int last = (int)((int64_t)verifying->ends * verifying->shard / verifying->shard_count);
    int count = 0;
    for (int i = first; i < last; i++) {
        if (random_below(&random, last - i) < verifying->sample - count) {
            verifying->end_entries[count++] = verifying->end_entries[i];
        }
    }
    return count;
}

/* Returns the nodes that it took. */
static uint64_t prove_end(const Args *args, Solver *solver, const BookEntry *entry) {
    BookPosition after = book_position_after(&entry->position, entry->move);
    if (after.state.outcome == OUTCOME_X_WINS) {
        return 0;
    }
    Board board = board_from_state(&after.state);
    Solution solution = solver_solve(solver, &board, &(SolverLimits){.budget.deadline = INFINITY});
    if (solution.value != VALUE_LOSS) {
        args_fail(args, "the book's move %d after %s does not win", entry->move + 1,
                  entry->position.digits);
    }
    return solution.nodes;
}

static void prove_ends(const Args *args, Verifying *verifying) {
    int count = choose_ends(verifying);
    Solver *solver = options_create_solver(args, &verifying->settings);
    Progress progress;
    progress_start(&progress, 0, count);
    double started_at = system_seconds(), longest = 0;
    uint64_t nodes = 0;
    for (int i = 0; i < count; i++) {
        double now = system_seconds();
        progress_show(&progress, i, "%d of %d end positions", i, count);
        nodes += prove_end(args, solver, verifying->end_entries[i]);
        longest = fmax(longest, system_seconds() - now);
    }
    progress_clear(&progress);
    solver_destroy(solver);
    printf("%d of %d end positions proven again (seed %" PRIu64 "): %" PRIu64
           " nodes in %.1f s, the longest %.1f s\n",
           count, verifying->ends, verifying->seed, nodes, system_seconds() - started_at, longest);
}

static int run(Args *args) {
    Verifying verifying = {.settings = options_engine_defaults(args),
                           .sample = 20,
                           .seed = system_seed() % 1000000,
                           .shard = 1,
                           .shard_count = 1};
    read_arguments(args, &verifying);
    check_strategy(args, &verifying);
    prove_ends(args, &verifying);
    free(verifying.end_entries);
    book_free(&verifying.book);
    return EXIT_SUCCESS;
}

const Command AGENT_VERIFY = {"verify", HELP, run};
