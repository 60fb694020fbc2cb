#include "agent/book/book_file.h"

#include "agent/book/book_walk.h"
#include "common/game/nineboard.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

enum { LONGEST_LINE = 4096, KIND_COUNT = BOOK_FAILS + 1 };

static const char *const KIND_NAMES[KIND_COUNT] = {"proven", "split", "end", "fails"};

static bool names_a_move(BookKind kind) {
    return kind == BOOK_SPLIT || kind == BOOK_END;
}

static bool parse_position(const char *digits, BookEntry *entry, Error *error) {
    Position position;
    if (!position_parse(&position, &NINEBOARD, digits, error)) {
        return false;
    }
    if (position.state.turns == 0 || position.state.outcome != OUTCOME_NONE) {
        return error_set(error, "the game %s has not begun or is over", digits);
    }
    Side side = entry->kind == BOOK_PROVEN ? SIDE_O : SIDE_X;
    entry->position = book_position(&position);
    return position.state.side == side || error_set(error, "'%s' needs a position with %c to move",
                                                    KIND_NAMES[entry->kind], side_letter(side));
}

bool book_parse_entry(const char *line, BookEntry *entry, Error *error) {
    char digits[128] = "", kind[128] = "", move[128] = "", surplus = '\0';
    int words = sscanf(line, "%127s %127s %127s %c", digits, kind, move, &surplus);
    *entry = (BookEntry){.kind = BOOK_PROVEN};
    while (entry->kind < BOOK_FAILS && strcmp(kind, KIND_NAMES[entry->kind]) != 0) {
        entry->kind++;
    }
    if (strcmp(kind, KIND_NAMES[entry->kind]) != 0 || words != 2 + names_a_move(entry->kind)) {
        return error_set(error, "expected a position and then 'proven', 'fails', 'split MOVE' or "
                                "'end MOVE'");
    }
    return parse_position(digits, entry, error) &&
           (words == 2 || NINEBOARD.parse_move(&entry->position.state, move, &entry->move, error));
}

size_t book_format_entry(const BookEntry *entry, char line[BOOK_LINE_TEXT]) {
    char move[] = {' ', (char)('1' + entry->move), '\0'};
    return (size_t)snprintf(line, BOOK_LINE_TEXT, "%s %s%s\n", entry->position.digits,
                            KIND_NAMES[entry->kind], names_a_move(entry->kind) ? move : "");
}

bool book_open(TextFile *file, const char *path, Error *error) {
    return textfile_open(file, path, LONGEST_LINE, error);
}

static bool is_header(const char *line) {
    return strlen(line) == strlen(BOOK_HEADER) - 1 && strncmp(line, BOOK_HEADER, strlen(line)) == 0;
}

/* The header may come again, so that `cat` merges files. */
bool book_read(Book *book, TextFile *file, bool *torn, Error *error) {
    *torn = false;
    if (!textfile_next_entry(file, error) || !is_header(file->line)) {
        return !file->failed &&
               error_set(error, "%s is no book or proof work of this version: it must begin '%.*s'",
                         file->path, (int)strlen(BOOK_HEADER) - 1, BOOK_HEADER);
    }
    while (textfile_next_entry(file, error)) {
        BookEntry entry;
        Error cause;
        if (is_header(file->line)) {
            continue;
        }
        bool parsed = book_parse_entry(file->line, &entry, &cause);
        *torn = !parsed && !file->ended;
        if (!*torn && (!parsed || !book_add(book, &entry, &cause))) {
            return textfile_fail(file, error, "%s", cause.text);
        }
    }
    return !file->failed;
}

bool book_load(Book *book, const char *path, Error *error) {
    TextFile file;
    bool torn = false;
    if (!book_open(&file, path, error)) {
        return false;
    }
    bool read = book_read(book, &file, &torn, error);
    textfile_close(&file);
    return read;
}

static void write_entry(void *context, const BookEntry *entry) {
    char line[BOOK_LINE_TEXT];
    fwrite(line, 1, book_format_entry(entry, line), context);
}

bool book_save(const Book *book, const char *path, Error *error) {
    char partial[PATH_MAX + 16];
    snprintf(partial, sizeof partial, "%s.partial", path);
    FILE *out = fopen(partial, "w");
    if (out == NULL) {
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    }
    fputs(BOOK_HEADER, out);
    bool complete = book_walk(book, write_entry, out, error);
    bool written = !ferror(out);
    written &= fclose(out) == 0;
    if (complete && written && rename(partial, path) == 0) {
        return true;
    }
    if (complete) {
        error_set(error, "cannot write %s: %s", path, strerror(errno));
    }
    remove(partial);
    return false;
}
