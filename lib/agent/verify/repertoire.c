#include "agent/verify/repertoire.h"

#include "agent/book/book_file.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Book *book;
    Book overruled;  /* the positions after the split moves that the agent does not play */
    int pack_start;  /* the index of the first entry that this pack has added */
    Book pack_roots; /* this pack's `proven` entries so far */
} Loading;

static bool never_reached(const BookEntry *entry, Error *error) {
    return error_set(error, "the book has an entry for %s, which no strategy of its pack reaches",
                     entry->position.digits);
}

static bool has_root_in_pack(const Loading *loading, const BookEntry *entry) {
    for (int i = loading->pack_roots.count - 1; i >= 0; i--) {
        const char *root = loading->pack_roots.entries[i].position.digits;
        if (strncmp(entry->position.digits, root, strlen(root)) == 0) {
            return true;
        }
    }
    return false;
}

static bool load_entry(void *context, const BookEntry *entry, Error *error) {
    Loading *loading = context;
    int index = 0, earlier_count = loading->book->count;
    if (entry->kind == BOOK_PROVEN && !book_add(&loading->pack_roots, entry, error)) {
        return false;
    }
    if (entry->kind == BOOK_FAILS || !has_root_in_pack(loading, entry)) {
        return never_reached(entry, error);
    }
    if (!book_add_if_new(loading->book, entry, &index, error)) {
        return false;
    }
    if (index >= loading->pack_start && index < earlier_count) {
        return error_set(error, "a pack has two entries for %s", entry->position.digits);
    }
    const BookEntry *played = &loading->book->entries[index];
    bool overruled =
        entry->kind == BOOK_SPLIT &&
        (played->kind != BOOK_SPLIT || book_move_in(played, &entry->position.state) != entry->move);
    return !overruled ||
           book_add(&loading->overruled,
                    &(BookEntry){.position = book_position_after(&entry->position, entry->move)},
                    error);
}

static bool add_strategies(Repertoire *repertoire, const Book *roots, Error *error) {
    for (const BookEntry *root = roots->entries; root < roots->entries + roots->count; root++) {
        if (root->kind != BOOK_PROVEN) {
            continue;
        }
        Strategy *more = realloc(repertoire->strategies, (repertoire->count + 1) * sizeof *more);
        if (more == NULL) {
            return error_set(error, "out of memory");
        }
        repertoire->strategies = more;
        if (!strategy_list(&more[repertoire->count++], &repertoire->book, &root->position, error)) {
            return false;
        }
    }
    return true;
}

static bool add_openings(Repertoire *repertoire, Error *error) {
    bool sound = add_strategies(repertoire, &repertoire->book, error);
    repertoire->opening_count = repertoire->count;
    return sound;
}

static bool reaches_every_entry(const Repertoire *repertoire, Error *error) {
    const Book *book = &repertoire->book;
    bool *reached = calloc(book->count + 1, sizeof *reached);
    if (reached == NULL) {
        return error_set(error, "out of memory");
    }
    for (int i = 0; i < repertoire->count; i++) {
        entry_list_mark(&repertoire->strategies[i].splits, reached);
        entry_list_mark(&repertoire->strategies[i].ends, reached);
    }
    int index = 0;
    while (index < book->count && (reached[index] || book->entries[index].kind == BOOK_PROVEN)) {
        index++;
    }
    free(reached);
    return index == book->count || never_reached(&book->entries[index], error);
}

bool repertoire_from_packs(Repertoire *repertoire, Packs packs, Error *error) {
    Loading loading = {.book = &repertoire->book};
    bool sound = true;
    while (sound && packs.next < packs.end) {
        Pack pack;
        loading.pack_start = repertoire->book.count;
        sound = pack_take(&packs, &pack, error) && pack_read(&pack, load_entry, &loading, error);
        book_free(&loading.pack_roots);
    }
    sound = sound && add_openings(repertoire, error) &&
            add_strategies(repertoire, &loading.overruled, error) &&
            reaches_every_entry(repertoire, error);
    book_free(&loading.overruled);
    return sound;
}

bool repertoire_from_file(Repertoire *repertoire, const char *path, Error *error) {
    if (!book_is_packed(path)) {
        return book_load(&repertoire->book, path, error) && add_openings(repertoire, error);
    }
    Packs packs;
    uint8_t *bytes = book_read_packs(path, &packs, error);
    bool sound = bytes != NULL && repertoire_from_packs(repertoire, packs, error);
    free(bytes);
    return sound;
}

void repertoire_free(Repertoire *repertoire) {
    for (int i = 0; i < repertoire->count; i++) {
        strategy_free(&repertoire->strategies[i]);
    }
    free(repertoire->strategies);
    book_free(&repertoire->book);
}
