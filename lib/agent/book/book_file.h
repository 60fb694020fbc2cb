/* Books and saved proof work in files, as text or packed. docs/book-formats.md gives both. */
#ifndef AGENT_BOOK_BOOK_FILE_H
#define AGENT_BOOK_BOOK_FILE_H

#include "agent/book/pack.h"
#include "common/base/textfile.h"

#define BOOK_HEADER "nineboard proof 1\n"

enum { BOOK_LINE_TEXT = BOOK_MOST_DIGITS + 16 };

/* One line, without its ending. */
bool book_parse_entry(const char *line, BookEntry *entry, Error *error);

/* One line, with its ending. Returns its length. */
size_t book_format_entry(const BookEntry *entry, char line[BOOK_LINE_TEXT]);

/* Adds the entries of a file in either form to the book. A line of text that a crash cut short is
 * left out with a warning. */
bool book_load(Book *book, const char *path, Error *error);

/* The same for a packed file alone. Adds what it records to `cost`, unless that is NULL. */
bool book_load_packed(Book *book, const char *path, ProofCost *cost, Error *error);

/* The same in two steps, for a text file that must stay open. */
bool book_open_text(TextFile *file, const char *path, Error *error);
bool book_read_text(Book *book, TextFile *file, bool *ends_torn, Error *error);

bool book_is_packed(const char *path);

/* The bytes of a packed file, to be freed, with `packs` set to them. Or NULL and an error. */
uint8_t *book_read_packs(const char *path, Packs *packs, Error *error);

/* Each of these leaves an earlier file as it was unless the new one is written whole. */

/* Replaces the file with all the entries. */
bool book_save_packed(const Book *book, ProofCost cost, const char *path, Error *error);

/* Writes the strategy of every opening that is whole. A text book that is there already gains the
 * lines that it lacks, and one that says otherwise becomes a comment. Any other file is refused. */
bool book_save_text(Book *book, const char *path, Error *error);

/* Makes that refusal in advance. */
bool book_may_save_text(const char *path, Error *error);

#endif
