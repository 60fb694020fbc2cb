/* Any text book or saved proof work is read or refused, can be walked, and reads back as written,
 * whether as text or packed. */
#include "agent/book/book_file.h"
#include "agent/book/strategy.h"
#include "input_file.h"

#include <string.h>

static void require_same(const BookEntry *copy, const BookEntry *entry) {
    if (copy == NULL || copy->kind != entry->kind || copy->move != entry->move ||
        strcmp(copy->position.digits, entry->position.digits) != 0) {
        abort();
    }
}

static bool read_back(void *context, const BookEntry *entry, Error *error) {
    (void)context;
    char line[BOOK_LINE_TEXT];
    BookEntry copy;
    book_format_entry(entry, line);
    require_same(book_parse_entry(line, &copy, error) ? &copy : NULL, entry);
    return true;
}

static void pack_and_unpack(const Book *book) {
    char *bytes = NULL;
    size_t size = 0;
    Book copy = {0};
    FILE *out = open_memstream(&bytes, &size);
    if (out == NULL || !pack_write(book, (ProofCost){0}, out, NULL) || fclose(out) != 0 ||
        !pack_unpack_all((Packs){(uint8_t *)bytes, (uint8_t *)bytes + size}, &copy, NULL, NULL) ||
        copy.count != book->count) {
        abort();
    }
    for (int i = 0; i < book->count; i++) {
        require_same(book_find(&copy, &book->entries[i].position.state), &book->entries[i]);
    }
    book_free(&copy);
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Book book = {0};
    Error error;
    if (book_load(&book, input_file(data, size), &error)) {
        strategy_walk(&book, NULL, read_back, NULL, &error);
    }
    for (int i = 0; i < book.count; i++) {
        read_back(NULL, &book.entries[i], NULL);
    }
    pack_and_unpack(&book);
    book_free(&book);
    return 0;
}
