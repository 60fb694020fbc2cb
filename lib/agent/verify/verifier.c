#include "agent/verify/verifier.h"

#include "agent/verify/checker.h"
#include "common/base/system.h"
#include "common/base/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Verifier *verifier;
    SolverPool *pool;
    int next;
    int first_fault; /* the count of ends, while there is none */
    Error *error;
} Checking;

/* One thread's. */
typedef struct {
    Solver *solver;
    Budget budget;
    Tape tape;

    /* Of the end position in hand. */
    uint64_t nodes, moves;
    Error error;
} Worker;

/* The certificate, to be freed, with its size in the builder. Or NULL and the worker's error. */
static char *certify(Worker *worker, const BookEntry *end, TextBuilder *builder) {
    if (!text_begin(builder, &worker->error)) {
        return NULL;
    }
    BookPosition after = book_position_after(&end->position, end->move);
    Board board = board_from_state(&after.state);
    int heading = fprintf(builder->out, "%s\n", after.digits);
    Solution solution =
        solver_certify(worker->solver, &board, worker->budget, &worker->tape, builder->out);
    char *certificate = text_finish(builder, &worker->error);
    worker->nodes = solution.nodes;
    worker->moves = builder->length - heading;
    if (certificate != NULL && solution.value != VALUE_LOSS) {
        error_set(&worker->error, "the book's move %d after %s does not win", end->move + 1,
                  end->position.digits);
        free(certificate);
        return NULL;
    }
    return certificate;
}

/* One fwrite holds the stream's lock, so the threads' certificates stay whole. */
static bool passes(Worker *worker, const BookEntry *end, FILE *out) {
    TextBuilder builder;
    char *certificate = certify(worker, end, &builder);
    if (certificate == NULL) {
        return false;
    }
    Error fault;
    bool well = out != NULL ? fwrite(certificate, builder.length, 1, out) == 1 ||
                                  error_set(&worker->error, "cannot write: %s", strerror(errno))
                            : checker_passes(certificate, builder.length, "", &fault) ||
                                  error_set(&worker->error,
                                            "the book's move %d after %s is not confirmed, as the "
                                            "solver's proof is wrong: %s",
                                            end->move + 1, end->position.digits, fault.text);
    free(certificate);
    return well;
}

static void work(void *context, Solver *solver) {
    Checking *checking = context;
    Verifier *verifier = checking->verifier;
    SolverPool *pool = checking->pool;
    Worker worker = {.solver = solver, .budget = solver_pool_budget(pool)};
    if (!tape_create(&worker.tape)) {
        return; /* Where memory is short, fewer threads do the work. */
    }
    while (checking->next < checking->first_fault && !solver_pool_is_stopped(pool)) {
        int place = checking->next++, index = verifier->ends.indices[place];
        pthread_mutex_unlock(&pool->lock);
        double started_at = system_seconds();
        bool wins = passes(&worker, &verifier->book->entries[index], verifier->out);
        pthread_mutex_lock(&pool->lock);
        verifier->passed[index] = wins;
        verifier->passed_count += wins;
        verifier->moves += wins ? worker.moves : 0;
        verifier->nodes += worker.nodes;
        verifier->longest_seconds = fmax(verifier->longest_seconds, system_seconds() - started_at);
        if (!wins && place < checking->first_fault && !solver_pool_is_stopped(pool)) {
            checking->first_fault = place;
            error_set(checking->error, "%s", worker.error.text);
        }
    }
    tape_destroy(&worker.tape);
}

bool verifier_check(Verifier *verifier, SolverPool *pool, Error *error) {
    int count = verifier->ends.count;
    Checking checking = {verifier, pool, 0, count, error};
    solver_pool_run(pool, work, &checking);
    return checking.first_fault == count &&
           (verifier->passed_count == count || pool->stopped ||
            error_set(error, "not enough memory for the solver's tape"));
}
