#include "agent/book/book_file.h"

#include "agent/book/strategy.h"
#include "common/base/wholefile.h"
#include "common/game/nineboard.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

/* Reading text */

static bool is_header(const char *line) {
    return strlen(line) == strlen(BOOK_HEADER) - 1 && strncmp(line, BOOK_HEADER, strlen(line)) == 0;
}

/* A crash can tear a file's header too, and `cat` then runs it into the next. */
static bool is_first_line(TextFile *file) {
    return is_header(file->line) || (textfile_cut_joined_header(file, BOOK_HEADER) &&
                                     strncmp(file->line, BOOK_HEADER, file->length) == 0);
}

static void warn_of_torn_line(const TextFile *file) {
    error_warn("%s, line %ld: left out a line that is cut short", file->path, file->number);
}

bool book_open_text(TextFile *file, const char *path, Error *error) {
    return textfile_open(file, path, LONGEST_LINE, error);
}

/* A line that runs into the next file's header is dropped even if it parses: nothing shows that all
 * of it is there, and the prover can find it again. */
bool book_read_text(Book *book, TextFile *file, bool *ends_torn, Error *error) {
    *ends_torn = false;
    if (!textfile_next_entry(file, error) || !is_first_line(file)) {
        return !file->failed &&
               error_set(error, "%s is no book or proof work of this version: it must begin '%.*s'",
                         file->path, (int)strlen(BOOK_HEADER) - 1, BOOK_HEADER);
    }
    while (textfile_next_entry(file, error)) {
        if (textfile_cut_joined_header(file, BOOK_HEADER) && file->length > 0) {
            warn_of_torn_line(file);
            continue;
        }
        if (file->length == 0 || is_header(file->line)) {
            continue;
        }
        BookEntry entry;
        Error cause;
        bool parsed = book_parse_entry(file->line, &entry, &cause);
        if (!parsed && !file->ended) {
            warn_of_torn_line(file);
            *ends_torn = true;
        } else if (!parsed || !book_add(book, &entry, &cause)) {
            return textfile_fail(file, error, "%s", cause.text);
        }
    }
    return !file->failed;
}

static bool load_text(Book *book, const char *path, bool *ends_torn, Error *error) {
    TextFile file;
    if (!book_open_text(&file, path, error)) {
        return false;
    }
    bool read = book_read_text(book, &file, ends_torn, error);
    textfile_close(&file);
    return read;
}

/* Reading either form */

/* 0 for anything but a regular file: a look into a pipe would use up its text. */
static size_t size_of_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
}

/* Returns how many bytes it read. */
static size_t read_start(const char *path, void *bytes, size_t size) {
    FILE *in = size_of_file(path) > 0 ? fopen(path, "rb") : NULL;
    size_t found = in != NULL ? fread(bytes, 1, size, in) : 0;
    if (in != NULL) {
        fclose(in);
    }
    return found;
}

bool book_is_packed(const char *path) {
    char start[sizeof PACK_MAGIC] = "";
    read_start(path, start, strlen(PACK_MAGIC));
    return strcmp(start, PACK_MAGIC) == 0;
}

uint8_t *book_read_packs(const char *path, Packs *packs, Error *error) {
    if (!book_is_packed(path)) {
        error_set(error, "%s is no packed book", path);
        return NULL;
    }
    size_t size = size_of_file(path);
    uint8_t *bytes = malloc(size + 1);
    if (bytes == NULL || read_start(path, bytes, size) != size) {
        error_set(error, "cannot read %s: %s", path, strerror(errno));
        free(bytes);
        return NULL;
    }
    *packs = (Packs){bytes, bytes + size};
    return bytes;
}

bool book_load_packed(Book *book, const char *path, ProofCost *cost, Error *error) {
    Packs packs;
    Error cause;
    uint8_t *bytes = book_read_packs(path, &packs, error);
    bool read = bytes != NULL && (pack_unpack_all(packs, book, cost, &cause) ||
                                  error_set(error, "cannot read %s: %s", path, cause.text));
    free(bytes);
    return read;
}

bool book_load(Book *book, const char *path, Error *error) {
    bool ends_torn = false;
    return book_is_packed(path) ? book_load_packed(book, path, NULL, error)
                                : load_text(book, path, &ends_torn, error);
}

/* Writing */

static bool finish(WholeFile *file, bool complete, Error *error) {
    if (!complete) {
        wholefile_discard(file);
    }
    return complete && wholefile_commit(file, error);
}

bool book_save_packed(const Book *book, ProofCost cost, const char *path, Error *error) {
    WholeFile file;
    return wholefile_open(&file, path, error) &&
           finish(&file, pack_write(book, cost, file.stream, error), error);
}

static bool load_earlier_text(Book *earlier, const char *path, bool *ends_torn, Error *error) {
    Error cause;
    if (book_is_packed(path)) {
        return error_set(error, "will not overwrite the packed book %s with text", path);
    }
    return size_of_file(path) == 0 || load_text(earlier, path, ends_torn, &cause) ||
           error_set(error, "will not overwrite %s: %s", path, cause.text);
}

bool book_may_save_text(const char *path, Error *error) {
    Book earlier = {0};
    bool may = load_earlier_text(&earlier, path, &(bool){false}, error);
    book_free(&earlier);
    return may;
}

/* Whether two entries for one position claim different things. */
static bool entries_differ(const BookEntry *one, const BookEntry *other) {
    return one->kind != other->kind ||
           (names_a_move(one->kind) && book_move_in(one, &other->position.state) != other->move);
}

/* The earlier line may be false, and it would hide what has just been proven. */
static bool is_replaced(const char *line, const Book *strategies) {
    BookEntry earlier;
    const BookEntry *proven = book_parse_entry(line, &earlier, NULL)
                                  ? book_find(strategies, &earlier.position.state)
                                  : NULL;
    return proven != NULL && entries_differ(proven, &earlier);
}

/* Line by line, so that comments stay too. */
static bool copy_earlier_text(const char *path, bool ends_torn, const Book *strategies, FILE *out,
                              Error *error) {
    if (size_of_file(path) == 0) {
        fputs(BOOK_HEADER, out);
        return true;
    }
    TextFile file;
    if (!book_open_text(&file, path, error)) {
        return false;
    }
    while (textfile_next(&file, error) && (file.ended || !ends_torn)) {
        fprintf(out, "%s%s\n", is_replaced(file.line, strategies) ? "# replaced: " : "", file.line);
    }
    textfile_close(&file);
    return !file.failed;
}

/* Adds the strategy of every opening that is whole. Others may be bare claims. */
static bool gather_strategies(Book *book, Book *strategies, Error *error) {
    for (int i = 0; i < book->count; i++) {
        const GameState *state = &book->entries[i].position.state;
        if (book->entries[i].kind == BOOK_PROVEN && book_is_whole(book, state) &&
            !strategy_copy(book, state, strategies, error)) {
            return false;
        }
    }
    return true;
}

/* Writes those that the earlier text lacks. */
static bool append_entries(const Book *strategies, Book *earlier, FILE *out, Error *error) {
    for (int i = 0; i < strategies->count; i++) {
        const BookEntry *entry = &strategies->entries[i];
        const BookEntry *known = book_find(earlier, &entry->position.state);
        if (known != NULL && known->kind == BOOK_FAILS) {
            return error_set(error, "%s wins, but the earlier file says that it fails",
                             entry->position.digits);
        }
        if (known == NULL || entries_differ(entry, known) ||
            !book_is_whole(earlier, &entry->position.state)) {
            char line[BOOK_LINE_TEXT];
            fwrite(line, 1, book_format_entry(entry, line), out);
        }
    }
    return true;
}

bool book_save_text(Book *book, const char *path, Error *error) {
    Book earlier = {0}, strategies = {0};
    bool ends_torn = false;
    WholeFile file;
    bool saved = load_earlier_text(&earlier, path, &ends_torn, error) &&
                 gather_strategies(book, &strategies, error) &&
                 wholefile_open(&file, path, error) &&
                 finish(&file,
                        copy_earlier_text(path, ends_torn, &strategies, file.stream, error) &&
                            append_entries(&strategies, &earlier, file.stream, error),
                        error);
    book_free(&earlier);
    book_free(&strategies);
    return saved;
}
