/* The packed form of a book. */
#include "agent/book/book_file.h"
#include "agent/book/built_in_book.h"
#include "support/games.h"

#include "common/game/grid.h"
#include "common/game/nineboard.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    char *bytes;
    size_t size;
} Packed;

static Packed pack_book(const Book *book, ProofCost cost) {
    Packed packed = {0};
    FILE *out = open_memstream(&packed.bytes, &packed.size);
    assert_true(pack_write(book, cost, out, NULL));
    assert_int_equal(fclose(out), 0);
    return packed;
}

static Packs packs_in(Packed packed) {
    return (Packs){(uint8_t *)packed.bytes, (uint8_t *)packed.bytes + packed.size};
}

static void assert_same_entry(const BookEntry *found, const BookEntry *entry) {
    char found_line[BOOK_LINE_TEXT] = "none", line[BOOK_LINE_TEXT];
    if (found != NULL) {
        book_format_entry(found, found_line);
    }
    book_format_entry(entry, line);
    assert_string_equal(found_line, line);
}

/* Entries of every kind, strewn along random games, with gaps and abandoned moves. */
static Book random_work(Random *random, int games) {
    Book book = {0};
    for (int game = 0; game < games; game++) {
        Position position = games_parse(&NINEBOARD, game % 2 == 0 ? "55" : "12");
        while (position.state.outcome == OUTCOME_NONE) {
            BookEntry entry = {.position = book_position(&position), .kind = BOOK_PROVEN};
            Move move = games_random_move(&position, random);
            if (position.state.side == SIDE_X) {
                entry.kind = (BookKind)(BOOK_SPLIT + random_below(random, 3));
                entry.move = entry.kind == BOOK_FAILS ? 0 : move;
            }
            if (random_below(random, 3) == 0 && book_find(&book, &position.state) == NULL) {
                assert_true(book_add(&book, &entry, NULL));
            }
            position_play(&position, move);
        }
    }
    return book;
}

static void test_any_work_unpacks_whole_and_is_found_in_place(void **state) {
    (void)state;
    Book book = random_work(&(Random){1}, 200), copy = {0};
    Packed packed = pack_book(&book, (ProofCost){12345678901234, 1.5});
    ProofCost cost = {0};
    assert_true(pack_unpack_all(packs_in(packed), &copy, &cost, NULL));
    assert_int_equal(copy.count, book.count);
    assert_true(cost.nodes == 12345678901234 && cost.cpu_seconds == 1.5);
    Packs packs = packs_in(packed);
    Pack pack;
    assert_true(pack_take(&packs, &pack, NULL));
    for (int i = 0; i < book.count; i++) {
        GameState image = nineboard_transform(&book.entries[i].position.state, i % GRID_SYMMETRIES);
        BookEntry found;
        assert_same_entry(book_find(&copy, &image), &book.entries[i]);
        assert_same_entry(pack_find(&pack, &image, &found) ? &found : NULL, &book.entries[i]);
    }
    free(packed.bytes);
    book_free(&book);
    book_free(&copy);
}

/* The example in docs/book-formats.md. What users have stored must always read the same. */
static void test_version_1_is_as_documented(void **state) {
    (void)state;
    const char *const LINES[] = {"55 proven", "551 end 9", "552 fails"};
    static const char BYTES[] = "nineboard pack 1 nodes=0 seconds=0.000 nibbles=21 fnv=ac8133fd\n"
                                "\xbb\xbb\xd4\x81\x8a\xbb\xbb\xbb\xbb\xbb\xb0";
    Book book = {0}, copy = {0};
    for (size_t i = 0; i < sizeof LINES / sizeof *LINES; i++) {
        BookEntry entry;
        assert_true(book_parse_entry(LINES[i], &entry, NULL) && book_add(&book, &entry, NULL));
    }
    Packed packed = pack_book(&book, (ProofCost){0});
    assert_int_equal(packed.size, sizeof BYTES - 1);
    assert_memory_equal(packed.bytes, BYTES, packed.size);
    assert_true(pack_unpack_all(packs_in(packed), &copy, NULL, NULL));
    assert_int_equal(copy.count, 3);
    free(packed.bytes);
    book_free(&book);
    book_free(&copy);
}

static void assert_refused(Packed packed, const char *cause) {
    Book book = {0};
    Error error;
    assert_false(pack_unpack_all(packs_in(packed), &book, NULL, &error));
    assert_non_null(strstr(error.text, cause));
    book_free(&book);
}

static void test_damage_is_refused(void **state) {
    (void)state;
    Book book = random_work(&(Random){2}, 2);
    Packed packed = pack_book(&book, (ProofCost){0});
    size_t header = strcspn(packed.bytes, "\n") + 1;
    for (size_t size = 1; size < packed.size; size++) {
        assert_refused((Packed){packed.bytes, size}, size < header ? "header" : "cut short");
    }
    for (size_t at = header; at < packed.size; at++) {
        packed.bytes[at] ^= 1;
        assert_refused(packed, "checksum");
        packed.bytes[at] ^= 1;
    }
    packed.bytes[strlen(PACK_MAGIC)] = '2';
    assert_refused(packed, "packed in version 2");
    free(packed.bytes);
    book_free(&book);
}

/* Every reply to some of the book's moves, in every mirror image. Many are stored under another
 * order of moves. */
static void test_the_built_in_book_finds_transpositions(void **state) {
    (void)state;
    Position opening = games_parse(&NINEBOARD, "55");
    Packs packs = built_in_book_packs();
    Pack pack;
    BookEntry found;
    do {
        assert_true(pack_take(&packs, &pack, NULL));
    } while (!pack_find(&pack, &opening.state, &found) || found.kind != BOOK_PROVEN);
    Book book = {0};
    assert_true(pack_unpack(&pack, &book, NULL));
    assert_true(pack.nibbles * 4 < (size_t)book.count * 7); /* so 100 times as many fit 2 MB */
    int transposed = 0;
    for (int i = 0; i < book.count; i += 7) {
        const BookEntry *split = &book.entries[i];
        if (split->kind != BOOK_SPLIT) {
            continue;
        }
        BookPosition after = book_position_after(&split->position, split->move);
        Move replies[GAME_MAX_MOVES];
        for (int reply = NINEBOARD.legal_moves(&after.state, replies) - 1; reply >= 0; reply--) {
            BookPosition next = book_position_after(&after, replies[reply]);
            GameState image = nineboard_transform(&next.state, i % GRID_SYMMETRIES);
            const BookEntry *entry = book_find(&book, &image);
            assert_int_equal(built_in_book_move(&image),
                             entry != NULL ? book_move_in(entry, &image) : NO_MOVE);
            transposed += entry != NULL && strcmp(entry->position.digits, next.digits) != 0;
        }
    }
    assert_true(transposed > 10);
    book_free(&book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_any_work_unpacks_whole_and_is_found_in_place),
        cmocka_unit_test(test_version_1_is_as_documented),
        cmocka_unit_test(test_damage_is_refused),
        cmocka_unit_test(test_the_built_in_book_finds_transpositions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
