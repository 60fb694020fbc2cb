#include "agent/book/strategy.h"
#include "agent/cli/commands.h"
#include "agent/cli/interrupt.h"
#include "agent/cli/options.h"
#include "agent/prove/borrow.h"
#include "agent/prove/estimate.h"
#include "agent/prove/proof_folder.h"
#include "agent/prove/proof_work.h"
#include "agent/prove/prover.h"
#include "agent/prove/subgoal.h"
#include "agent/verify/record.h"
#include "common/base/progress.h"
#include "common/base/system.h"
#include "common/base/text.h"
#include "common/game/nineboard.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define QUOTE(text) #text
#define QUOTE_VALUE(macro) QUOTE(macro)

/* clang-format off */
static const char HELP[] =
    "usage: agent prove [OPTION...] OPENING\n"
    "       agent prove [OPTION...] --folder FOLDER OPENING...\n"
    "\n"
    "Proves that X wins from an opening, or from any position with O to move. Each result is\n"
    "saved as it comes, and the same command resumes. Exits 0 when the proof, or this shard's\n"
    "part of it, is finished, 2 when time ran out, and 3 when X has no win.\n"
    "\n"
    "  --work FILE        where results are saved (default: OPENING.proof, or OPENING.I.proof)\n"
    "  --from FILE        follow the moves of another work file or book; may be repeated. Its end\n"
    "                     positions are solved again, unless verify has passed them\n"
    "  --record FILE      where verify noted that (default: " RECORD_DEFAULT_PATH ")\n"
    "  --book FILE        once proven, write the strategy there, or add it to the book there\n"
    "  --shard I/N        do only the Ith of N slices\n"
    "  --folder FOLDER    prove the openings in turn, by default on every CPU, and keep the work\n"
    "                     and then the book of each in that folder, packed\n"
    "  --estimate N       prove nothing, but estimate the cost from N random lines\n"
    "  --seed N           for those lines\n"
    "  --leaf NODES       split until a position should take this many nodes (default "
    QUOTE_VALUE(SUBGOAL_LEAF_NODES) ")\n"
    "  --time SECONDS     stop after this long\n" OPTIONS_SOLVER_HELP "\n"
    "Examples:\n"
    "  agent prove --estimate 20 51\n"
    "  agent prove --book book.txt 5599837348186728\n";
/* clang-format on */

enum { STATUS_UNFINISHED = 2, STATUS_NO_WIN = 3 };
enum { NAME_TEXT = BOOK_MOST_DIGITS + 32, MOST_OPENINGS = 81, HOUR = 3600 };

/* Without a terminal, a long run in a folder says this often how far it is. */
static const double SECONDS_BETWEEN_LOG_LINES = 600;

typedef struct {
    const Args *args;
    EngineSettings settings;
    BookPosition openings[MOST_OPENINGS];
    int opening_count;
    const char *work_path, *book_path, *folder_path, *record_path;
    const char **sources; /* what --from names */
    int source_count;
    double seconds;

    SolverPool pool;
    Prover prover;
    Estimate estimate;
    ProofWork work; /* its book also takes what --from names */
    ProofFolder folder;
    Progress progress;
    bool progress_started;
    double logged_at;
} Proving;

/* The command line */

static void take_source(Args *args, void *context) {
    Proving *proving = context;
    const char *path = args_text(args);
    const char **more = realloc(proving->sources, (proving->source_count + 1) * sizeof *more);
    if (more == NULL) {
        args_fail(args, "out of memory");
    }
    more[proving->source_count++] = path;
    proving->sources = more;
}

static void take_leaf_nodes(Args *args, void *nodes) {
    *(double *)nodes = (double)args_integer(args, 1, 1000000000000);
}

static void add_opening(const Args *args, Proving *proving, const char *text) {
    Position position;
    options_read_open_position(args, &NINEBOARD, text, &position);
    if (position.state.side != SIDE_O) {
        args_fail(args, "X is to move after %s; add X's move, or use solve", text);
    }
    proving->openings[proving->opening_count++] = book_position(&position);
}

typedef struct {
    const char *texts[MOST_OPENINGS];
    int count;
} Operands;

static void take_operand(Args *args, void *context) {
    Operands *operands = context;
    if (operands->count == MOST_OPENINGS) {
        args_reject(args);
    }
    operands->texts[operands->count++] = args_operand(args);
}

static void read_arguments(Args *args, Proving *proving) {
    Operands operands = {0};
    const Option options[] = {
        option_text("--work", &proving->work_path),
        option_custom("--from", take_source, proving),
        option_text("--record", &proving->record_path),
        option_text("--book", &proving->book_path),
        option_shard(&proving->prover.shard, &proving->prover.shard_count),
        option_text("--folder", &proving->folder_path),
        option_int("--estimate", &proving->estimate.wanted_lines, 2, 1000000),
        option_seed("--seed", &proving->estimate.seed),
        option_custom("--leaf", take_leaf_nodes, &proving->prover.leaf_nodes),
        option_number("--time", &proving->seconds, 0.001, 1e9),
        OPTIONS_SOLVER(&proving->settings),
        option_operands(take_operand, &operands),
    };
    args_parse(args, options);
    bool in_folder = proving->folder_path != NULL;
    if (!in_folder && operands.count > 1) {
        args_misuse(args, "unexpected argument '%s'; quote moves that are separated by spaces",
                    operands.texts[1]);
    }
    if (in_folder && (proving->work_path != NULL || proving->book_path != NULL ||
                      proving->prover.shard_count > 1 || proving->estimate.wanted_lines > 0)) {
        args_misuse(args, "--folder goes with none of --work, --book, --shard and --estimate");
    }
    for (int i = 0; i == 0 || i < operands.count; i++) {
        add_opening(args, proving, operands.texts[i]);
    }
    if (proving->settings.threads == 0) {
        proving->settings.threads = in_folder ? (int)fmin(system_cpu_count(), ENGINE_MAX_THREADS)
                                              : options_engine_defaults(args).threads;
    }
}

/* Proving one opening */

/* The share at the first search is what earlier runs did. */
static bool show_progress(void *context, uint64_t nodes) {
    (void)nodes;
    Proving *proving = context;
    const Prover *prover = &proving->prover;
    if (!proving->progress_started && prover->nodes > 0) {
        proving->progress_started = true;
        progress_start(&proving->progress, prover->share_done, 1);
    }
    progress_show(&proving->progress, prover->share_done, "%d results, %.0fM nodes",
                  prover->known->count, (double)prover->nodes / 1e6);
    return !interrupt_requested();
}

static ProofStatus prove_opening(Proving *proving, const BookPosition *opening) {
    proving->progress_started = false;
    proving->progress = (Progress){0};
    ProofStatus status = prover_prove(&proving->prover, opening);
    progress_clear(&proving->progress);
    if (proving->prover.broken) {
        args_fail(proving->args, "%s", proving->prover.error.text);
    }
    return status;
}

static int announce(const Prover *prover, const char *opening, ProofStatus status) {
    switch (status) {
    case PROOF_DONE:
        printf("proven: X wins after %s\n", opening);
        return EXIT_SUCCESS;
    case PROOF_FAILED:
        printf("disproven: X has no win after %s\n", opening);
        return STATUS_NO_WIN;
    case PROOF_ELSEWHERE:
        printf("shard %d/%d of %s is finished; join the shards with cat, for --work\n",
               prover->shard, prover->shard_count, opening);
        return EXIT_SUCCESS;
    default:
        printf("unfinished: about %.1f%% of %s is done; the same command resumes\n",
               100 * prover->share_done, opening);
        return interrupt_status(STATUS_UNFINISHED);
    }
}

/* A win is announced only once the plain rules have followed its whole strategy. */
static void follow_strategy(const Proving *proving, const BookPosition *opening,
                            ProofStatus status) {
    Strategy strategy = {0};
    Error error;
    if (status == PROOF_DONE && !strategy_list(&strategy, proving->prover.known, opening, &error)) {
        args_fail(proving->args, "%s", error.text);
    }
    strategy_free(&strategy);
}

/* With a work file */

static bool record_in_work(void *context, const BookEntry *entry, Error *error) {
    return proof_work_add(context, entry, error);
}

static int prove_with_work_file(Proving *proving) {
    Prover *prover = &proving->prover;
    const BookPosition *opening = &proving->openings[0];
    char name[NAME_TEXT];
    snprintf(name, sizeof name, prover->shard_count > 1 ? "%s.%d.proof" : "%s.proof",
             opening->digits, prover->shard);
    const char *path = proving->work_path != NULL ? proving->work_path : name;
    Error error;
    if ((proving->book_path != NULL && !book_may_save_text(proving->book_path, &error)) ||
        !proof_work_open(&proving->work, path, &error)) {
        args_fail(proving->args, "%s", error.text);
    }
    prover->known = &proving->work.book;
    prover->record = record_in_work;
    prover->context = &proving->work;
    double started_at = system_seconds();
    ProofStatus status = prove_opening(proving, opening);
    bool wants_book = status == PROOF_DONE && proving->book_path != NULL;
    if (!proof_work_close(&proving->work, &error) ||
        (wants_book && !book_save_text(prover->known, proving->book_path, &error))) {
        args_fail(proving->args, "%s", error.text);
    }
    follow_strategy(proving, opening, status);
    int exit_status = announce(prover, opening->digits, status);
    char shown[PATH_MAX];
    path = proving->work.file.path; /* another, if the file was edited meanwhile */
    printf("%" PRIu64 " nodes in %.1f s; results are in %s\n", prover->nodes,
           system_seconds() - started_at, text_escape(shown, sizeof shown, path, strlen(path)));
    return exit_status;
}

/* In a folder */

static void print_cost(const ProofFolder *folder) {
    if (folder->cost.nodes == 0) {
        puts("no cost is recorded");
    } else {
        printf("%" PRIu64 " nodes and %.2f CPU hours in all runs\n", folder->cost.nodes,
               folder->cost.cpu_seconds / HOUR);
    }
    fflush(stdout);
}

static bool record_in_folder(void *context, const BookEntry *entry, Error *error) {
    Proving *proving = context;
    ProofFolder *folder = &proving->folder;
    if (!proving->progress.enabled &&
        system_seconds() > proving->logged_at + SECONDS_BETWEEN_LOG_LINES) {
        proving->logged_at = system_seconds();
        printf("%s: about %.1f%% done; ", folder->opening.digits, 100 * proving->prover.share_done);
        print_cost(folder);
    }
    return book_add(&folder->book, entry, error) &&
           (!proof_folder_checkpoint_is_due(folder) ||
            proof_folder_save(folder, proving->prover.nodes, error));
}

static int prove_one_in_folder(Proving *proving, const BookPosition *opening) {
    ProofFolder *folder = &proving->folder;
    Error error;
    bool taken = proof_folder_take(folder, opening, &error);
    if (taken && folder->finished) {
        printf("%s is in the book already; ", opening->digits);
        print_cost(folder);
        return EXIT_SUCCESS;
    }
    for (int i = 0; taken && i < proving->work.book.count; i++) {
        const BookEntry *borrowed = &proving->work.book.entries[i];
        const BookEntry *own = book_find(&folder->book, &borrowed->position.state);
        taken =
            (own != NULL && own->kind == BOOK_FAILS) || book_add(&folder->book, borrowed, &error);
    }
    if (!taken) {
        args_fail(proving->args, "%s", error.text);
    }
    ProofStatus status = prove_opening(proving, opening);
    if (!proof_folder_save(folder, proving->prover.nodes, &error)) {
        args_fail(proving->args, "%s", error.text);
    }
    follow_strategy(proving, opening, status);
    int exit_status = announce(&proving->prover, opening->digits, status);
    print_cost(folder);
    return exit_status;
}

/* An opening that X does not win is no reason to leave the others. */
static int prove_in_folder(Proving *proving) {
    Error error;
    if (!proof_folder_open(&proving->folder, proving->folder_path, &error)) {
        args_fail(proving->args, "%s", error.text);
    }
    proving->prover.known = &proving->folder.book;
    proving->prover.record = record_in_folder;
    proving->prover.context = proving;
    proving->logged_at = system_seconds();
    int status = EXIT_SUCCESS;
    for (int i = 0;
         i < proving->opening_count && (status == EXIT_SUCCESS || status == STATUS_NO_WIN); i++) {
        int latest = prove_one_in_folder(proving, &proving->openings[i]);
        status = latest != EXIT_SUCCESS ? latest : status;
    }
    proof_folder_close(&proving->folder);
    return status;
}

/* Estimating */

static bool show_lines(void *context, uint64_t nodes) {
    (void)nodes;
    Proving *proving = context;
    progress_show(&proving->progress, proving->estimate.lines, "%d lines", proving->estimate.lines);
    return !interrupt_requested();
}

static int estimate_cost(Proving *proving) {
    Estimate *estimate = &proving->estimate;
    estimate->opening = proving->openings[0];
    estimate->leaf_nodes = proving->prover.leaf_nodes;
    proving->pool.budget.progress = show_lines;
    progress_start(&proving->progress, 0, estimate->wanted_lines);
    estimate_sample(estimate, &proving->pool);
    progress_clear(&proving->progress);
    if (estimate->lines < 2) {
        args_fail(proving->args, "stopped before two lines were sampled");
    }
    int threads = proving->pool.count;
    printf("%s: %.2f +/- %.2f hours on %d thread%s, %.0f end positions; X did not win %d of %d "
           "lines\n",
           estimate->opening.digits, estimate->cpu_seconds / estimate->lines / threads / HOUR,
           estimate_margin(estimate) / threads / HOUR, threads, threads == 1 ? "" : "s",
           estimate->leaves / estimate->lines, estimate->failed_lines, estimate->lines);
    return interrupt_status(EXIT_SUCCESS);
}

static int run(Args *args) {
    Proving proving = {
        .args = args,
        .record_path = RECORD_DEFAULT_PATH,
        .seconds = INFINITY,
        .prover = {
            .pool = &proving.pool, .leaf_nodes = SUBGOAL_LEAF_NODES, .shard = 1, .shard_count = 1}};
    read_arguments(args, &proving);
    Error error;
    for (int i = 0; i < proving.source_count; i++) {
        if (!borrow_results(&proving.work.book, proving.sources[i], proving.record_path, &error)) {
            args_fail(args, "%s", error.text);
        }
    }
    free(proving.sources);
    interrupt_catch();
    if (!solver_pool_create(&proving.pool, &proving.settings, &error)) {
        args_fail(args, "%s", error.text);
    }
    proving.pool.budget = (Budget){system_seconds() + proving.seconds, show_progress, &proving};
    int status = proving.estimate.wanted_lines > 0 ? estimate_cost(&proving)
                 : proving.folder_path != NULL     ? prove_in_folder(&proving)
                                                   : prove_with_work_file(&proving);
    solver_pool_destroy(&proving.pool);
    book_free(&proving.work.book);
    return status;
}

const Command AGENT_PROVE = {"prove", HELP, run};
