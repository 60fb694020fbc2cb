/* Books and saved proof work as text. */
#ifndef AGENT_BOOK_BOOK_FILE_H
#define AGENT_BOOK_BOOK_FILE_H

#include "agent/book/book.h"
#include "common/base/textfile.h"

/* One line, without its ending. */
bool book_parse_entry(const char *line, BookEntry *entry, Error *error);

/* One line, with its ending. Returns its length. */
size_t book_format_entry(const BookEntry *entry, char line[BOOK_LINE_TEXT]);

/* Opens a file for `book_read`. */
bool book_open(TextFile *file, const char *path, Error *error);

/* Adds a file's entries to the book. A bad last line without its ending is what a crash leaves:
 * it is skipped, and sets `torn`. */
bool book_read(Book *book, TextFile *file, bool *torn, Error *error);

/* Opens, reads and closes. */
bool book_load(Book *book, const char *path, Error *error);

/* Writes the proven openings and the entries that their strategies reach, and no others. An older
 * file stays whole until the new one is. */
bool book_save(const Book *book, const char *path, Error *error);

#endif
