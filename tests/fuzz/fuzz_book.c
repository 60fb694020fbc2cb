/* Any book or saved proof work is read or refused, can be walked, and reads back as written. */
#include "agent/book/book_file.h"
#include "agent/book/book_walk.h"
#include "input_file.h"

#include <string.h>

static void read_back(void *context, const BookEntry *entry) {
    (void)context;
    char line[BOOK_LINE_TEXT];
    BookEntry copy;
    book_format_entry(entry, line);
    if (!book_parse_entry(line, &copy, NULL) || copy.kind != entry->kind ||
        copy.move != entry->move || strcmp(copy.position.digits, entry->position.digits) != 0) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Book book = {0};
    Error error;
    if (book_load(&book, input_file(data, size), &error)) {
        book_walk(&book, read_back, NULL, &error);
    }
    for (int i = 0; i < book.count; i++) {
        read_back(NULL, &book.entries[i]);
    }
    book_free(&book);
    return 0;
}
