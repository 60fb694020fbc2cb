#include "agent/book/book_file.h"
#include "agent/book/proof_work.h"
#include "agent/book/prover.h"
#include "agent/cli/commands.h"
#include "agent/cli/interrupt.h"
#include "agent/cli/options.h"
#include "common/base/progress.h"
#include "common/base/system.h"
#include "common/base/text.h"
#include "common/game/nineboard.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "usage: agent prove [OPTION...] OPENING\n"
    "\n"
    "Proves that X wins from an opening, or from any position with O to move. Each result is\n"
    "saved as it comes, and the same command resumes. Exits 0 when the proof, or this shard's\n"
    "part of it, is finished, 2 when time ran out, and 3 when X has no win.\n"
    "\n"
    "  --work FILE        where results are saved (default: OPENING.proof, or OPENING.I.proof)\n"
    "  --from FILE        also use the results of another shard or book; may be repeated\n"
    "  --book FILE        once proven, write the strategy there\n"
    "  --shard I/N        do only the Ith of N slices\n"
    "  --estimate N       prove nothing, but estimate the cost from N random lines\n"
    "  --seed N           for those lines\n"
    "  --leaf NODES       split until a position should take this many nodes (default 2000000)\n"
    "  --time SECONDS     stop after this long\n" OPTIONS_SOLVER_HELP "\n"
    "Examples:\n"
    "  agent prove --estimate 20 51\n"
    "  agent prove --book book.txt 5599837348186728\n";

enum { STATUS_UNFINISHED = 2, STATUS_NO_WIN = 3, NAME_TEXT = BOOK_MOST_DIGITS + 32 };

typedef struct {
    const Args *args;
    EngineSettings settings;
    BookPosition opening;
    const char *work_path;
    const char *book_path;
    int samples;
    Random random;
    double seconds;
    Prover prover;
    ProofWork work;
    bool save_failed;
    Error error;
    Progress progress;
    bool progress_started;
} Proving;

static void take_results(Args *args, void *book) {
    Error error;
    if (!book_load(book, args_text(args), &error)) {
        args_fail(args, "%s", error.text);
    }
}

static void take_leaf_nodes(Args *args, void *nodes) {
    *(double *)nodes = (double)args_integer(args, 1, 1000000000000);
}

static void read_arguments(Args *args, Proving *proving) {
    const char *text = NULL;
    const Option options[] = {
        option_text("--work", &proving->work_path),
        option_custom("--from", take_results, &proving->work.book),
        option_text("--book", &proving->book_path),
        option_shard(&proving->prover.shard, &proving->prover.shard_count),
        option_int("--estimate", &proving->samples, 2, 1000000),
        option_seed("--seed", &proving->random.state),
        option_custom("--leaf", take_leaf_nodes, &proving->prover.leaf_nodes),
        option_number("--time", &proving->seconds, 0.001, 1e9),
        OPTIONS_SOLVER(&proving->settings),
        option_one_operand(&text),
    };
    args_parse(args, options);
    Position position;
    options_read_open_position(args, &NINEBOARD, text, &position);
    if (position.state.side != SIDE_O) {
        args_fail(args, "X is to move after %s; add X's move, or use solve", text);
    }
    proving->opening = book_position(&position);
}

/* The share at the first search is what earlier runs did. */
static bool show_progress(void *context, uint64_t nodes) {
    Proving *proving = context;
    const Prover *prover = &proving->prover;
    if (!proving->progress_started && prover->nodes > 0) {
        proving->progress_started = true;
        progress_start(&proving->progress, prover->share_done, 1);
    }
    progress_show(&proving->progress, prover->share_done, "%d results, %.0fM nodes",
                  proving->work.book.count, (double)(prover->nodes + nodes) / 1e6);
    return !interrupt_requested();
}

static bool record(void *context, const BookEntry *entry) {
    Proving *proving = context;
    proving->save_failed = !proof_work_add(&proving->work, entry, &proving->error);
    return !proving->save_failed;
}

static int conclude(const Proving *proving, ProofStatus status) {
    const char *opening = proving->opening.digits;
    const Prover *prover = &proving->prover;
    switch (status) {
    case PROOF_DONE:
        printf("proven: X wins after %s\n", opening);
        return EXIT_SUCCESS;
    case PROOF_FAILED:
        printf("disproven: X has no win after %s\n", opening);
        return STATUS_NO_WIN;
    case PROOF_ELSEWHERE:
        printf("shard %d/%d of %s is finished; join the shards with --from\n", prover->shard,
               prover->shard_count, opening);
        return EXIT_SUCCESS;
    default:
        printf("unfinished: about %.1f%% of %s is done; the same command resumes\n",
               100 * prover->share_done, opening);
        return interrupt_status(STATUS_UNFINISHED);
    }
}

static int prove(Proving *proving) {
    Prover *prover = &proving->prover;
    char name[NAME_TEXT];
    snprintf(name, sizeof name, prover->shard_count > 1 ? "%s.%d.proof" : "%s.proof",
             proving->opening.digits, prover->shard);
    const char *path = proving->work_path != NULL ? proving->work_path : name;
    if (!proof_work_open(&proving->work, path, &proving->error)) {
        args_fail(proving->args, "%s", proving->error.text);
    }
    double started_at = system_seconds();
    ProofStatus status = prover_prove(prover, &proving->opening);
    progress_clear(&proving->progress);
    bool wants_book = status == PROOF_DONE && proving->book_path != NULL;
    if (proving->save_failed || !proof_work_close(&proving->work, &proving->error) ||
        (wants_book && !book_save(&proving->work.book, proving->book_path, &proving->error))) {
        args_fail(proving->args, "%s", proving->error.text);
    }
    int exit_status = conclude(proving, status);
    char shown[PATH_MAX];
    printf("%" PRIu64 " nodes in %.1f s; results are in %s\n", prover->nodes,
           system_seconds() - started_at, text_escape(shown, sizeof shown, path, strlen(path)));
    return exit_status;
}

static int estimate(Proving *proving) {
    double sum = 0, squares = 0, leaves = 0;
    int count = 0, failed = 0;
    proving->progress_started = true;
    Progress progress;
    progress_start(&progress, 0, proving->samples);
    for (; count < proving->samples; count++) {
        progress_show(&progress, count, "%d lines", count);
        ProofSample sample = prover_sample(&proving->prover, &proving->opening, &proving->random);
        if (meter_budget_is_spent(&proving->prover.budget)) {
            break;
        }
        sum += sample.seconds;
        squares += sample.seconds * sample.seconds;
        leaves += sample.leaves;
        failed += sample.failed;
    }
    progress_clear(&progress);
    if (count < 2) {
        args_fail(proving->args, "stopped before two lines were sampled");
    }
    double error = sqrt(fmax(squares - sum * sum / count, 0) / (count - 1) / count);
    printf("%s: %.2f +/- %.2f hours on %d thread%s, %.0f end positions; X did not win %d of %d "
           "lines\n",
           proving->opening.digits, sum / count / 3600, 1.96 * error / 3600,
           proving->settings.threads, proving->settings.threads == 1 ? "" : "s", leaves / count,
           failed, count);
    return interrupt_status(EXIT_SUCCESS);
}

static int run(Args *args) {
    Proving proving = {.args = args,
                       .settings = options_engine_defaults(args),
                       .seconds = INFINITY,
                       .prover = {.known = &proving.work.book,
                                  .record = record,
                                  .context = &proving,
                                  .leaf_nodes = 2e6,
                                  .shard = 1,
                                  .shard_count = 1}};
    read_arguments(args, &proving);
    interrupt_catch();
    proving.prover.solver = options_create_solver(args, &proving.settings);
    proving.prover.budget = (Budget){system_seconds() + proving.seconds, show_progress, &proving};
    int status = proving.samples > 0 ? estimate(&proving) : prove(&proving);
    solver_destroy(proving.prover.solver);
    book_free(&proving.work.book);
    return status;
}

const Command AGENT_PROVE = {"prove", HELP, run};
