#include "agent/prove/proof_work.h"

static bool resume(ProofWork *work, Error *error) {
    bool torn = false;
    if (!book_read_text(&work->book, &work->reader, &torn, error)) {
        return false;
    }
    if (work->reader.encoding != TEXTFILE_BYTES) {
        return error_set(error, "%s was saved again as UTF-16: use it with --from, not --work",
                         work->file.path);
    }
    return logfile_mend(&work->file, torn, error);
}

bool proof_work_open(ProofWork *work, const char *path, Error *error) {
    if (book_is_packed(path)) {
        return error_set(error, "%s is packed: use it with --from, not --work", path);
    }
    if (!logfile_open(&work->file, path, error)) {
        return false;
    }
    bool resumed = false;
    bool opened = logfile_start(&work->file, BOOK_HEADER, &resumed, error) &&
                  (!resumed || book_open_text(&work->reader, path, error));
    work->resumed = opened && resumed;
    if (!opened || (resumed && !resume(work, error))) {
        proof_work_close(work, NULL);
        return false;
    }
    return true;
}

bool proof_work_add(ProofWork *work, const BookEntry *entry, Error *error) {
    char line[BOOK_LINE_TEXT];
    return book_add(&work->book, entry, error) &&
           logfile_append(&work->file, line, book_format_entry(entry, line), error);
}

bool proof_work_close(ProofWork *work, Error *error) {
    bool saved = logfile_close(&work->file, error);
    if (work->resumed) {
        textfile_close(&work->reader);
    }
    return saved;
}
