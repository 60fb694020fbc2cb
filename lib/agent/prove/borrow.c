#include "agent/prove/borrow.h"

#include "agent/book/book_file.h"
#include "agent/verify/record.h"

#include <stdlib.h>

/* Only a whole strategy can have been checked. */
static bool find_passed_ends(Book *other, const char *record_path, bool *passed, Error *error) {
    bool well = true;
    for (int i = 0; well && i < other->count; i++) {
        const BookPosition *root = &other->entries[i].position;
        if (other->entries[i].kind == BOOK_PROVEN && book_is_whole(other, &root->state)) {
            Strategy strategy;
            well = strategy_list(&strategy, other, root, error) &&
                   record_read(record_path, other, &strategy, 1, passed, error);
            strategy_free(&strategy);
        }
    }
    return well;
}

bool borrow_results(Book *book, const char *path, const char *record_path, Error *error) {
    Book other = {0};
    bool well = book_load(&other, path, error);
    bool *passed = calloc(other.count + 1, sizeof *passed);
    if (passed == NULL) {
        book_free(&other);
        return error_set(error, "out of memory");
    }
    well = well && find_passed_ends(&other, record_path, passed, error);
    for (int i = 0; well && i < other.count; i++) {
        const BookEntry *entry = &other.entries[i];
        if (entry->kind == BOOK_PROVEN || entry->kind == BOOK_SPLIT || passed[i]) {
            well = book_add(book, entry, error);
        }
    }
    free(passed);
    book_free(&other);
    return well;
}
