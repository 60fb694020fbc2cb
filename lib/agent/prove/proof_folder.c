#include "agent/prove/proof_folder.h"

#include "agent/book/book_file.h"
#include "agent/book/strategy.h"
#include "common/base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const double LEAST_CHECKPOINT_SECONDS = 0.01, MOST_CHECKPOINT_SECONDS = 60;

/* Of all threads. Time spent stopped or waiting for a core does not count. */
static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

bool proof_folder_open(ProofFolder *folder, const char *path, Error *error) {
    *folder = (ProofFolder){.path = path, .descriptor = -1};
    if (mkdir(path, 0777) == 0 || errno == EEXIST) {
        folder->descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    }
    if (folder->descriptor < 0 || access(path, W_OK) != 0) {
        error_set(error, "cannot use the folder %s: %s", path, strerror(errno));
    } else if (flock(folder->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        error_set(error, "another run is using the folder %s", path);
    } else {
        return true; /* A file system without locks is used without one. */
    }
    proof_folder_close(folder);
    return false;
}

void proof_folder_close(ProofFolder *folder) {
    if (folder->descriptor >= 0) {
        close(folder->descriptor);
    }
    book_free(&folder->book);
}

static bool is_absent(const char *path) {
    return access(path, F_OK) != 0 && errno == ENOENT;
}

/* The build embeds a .book as it is, so it has to be packed and whole. */
static bool load(ProofFolder *folder, const char *path, Error *error) {
    if (!book_load_packed(&folder->book, path, &folder->cost, error)) {
        return false;
    }
    return !folder->finished || book_is_whole(&folder->book, &folder->opening.state) ||
           error_set(error, "%s lacks the whole strategy for %s: rename it to %s", path,
                     folder->opening.digits, folder->work_path);
}

bool proof_folder_take(ProofFolder *folder, const BookPosition *opening, Error *error) {
    book_free(&folder->book);
    folder->opening = *opening;
    folder->cost = (ProofCost){0};
    snprintf(folder->work_path, PATH_MAX, "%s/%s.work", folder->path, opening->digits);
    if (snprintf(folder->book_path, PATH_MAX, "%s/%s.book", folder->path, opening->digits) >=
        PATH_MAX) {
        return error_set(error, "the folder's name is too long");
    }
    folder->finished = !is_absent(folder->book_path);
    const char *path = folder->finished ? folder->book_path : folder->work_path;
    if (!is_absent(path) && !load(folder, path, error)) {
        return false;
    }
    if (folder->finished) {
        unlink(folder->work_path); /* in case a kill came just after the book was written */
    }
    folder->earlier_cost = folder->cost;
    folder->cpu_at_start = cpu_seconds();
    folder->started_at = folder->saved_at = system_seconds();
    return true;
}

bool proof_folder_checkpoint_is_due(const ProofFolder *folder) {
    double interval = fmax(folder->saved_at - folder->started_at, LEAST_CHECKPOINT_SECONDS);
    return system_seconds() >= folder->saved_at + fmin(interval, MOST_CHECKPOINT_SECONDS);
}

static bool finish(ProofFolder *folder, Error *error) {
    Book strategy = {0};
    folder->finished = strategy_copy(&folder->book, &folder->opening.state, &strategy, error) &&
                       book_save_packed(&strategy, folder->cost, folder->book_path, error);
    book_free(&strategy);
    if (folder->finished) {
        fsync(folder->descriptor); /* The book's name must be on the disk before the work goes. */
        unlink(folder->work_path);
    }
    return folder->finished;
}

bool proof_folder_save(ProofFolder *folder, uint64_t nodes, Error *error) {
    folder->cost.nodes = folder->earlier_cost.nodes + nodes;
    folder->cost.cpu_seconds =
        folder->earlier_cost.cpu_seconds + cpu_seconds() - folder->cpu_at_start;
    folder->saved_at = system_seconds();
    return book_is_whole(&folder->book, &folder->opening.state)
               ? finish(folder, error)
               : book_save_packed(&folder->book, folder->cost, folder->work_path, error);
}
