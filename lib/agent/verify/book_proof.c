#include "agent/verify/book_proof.h"

#include "agent/board/board.h"
#include "agent/forcing/tape.h"
#include "agent/verify/checker.h"
#include "common/base/text.h"

#include <stdlib.h>

/* With O to move. The strategy is whole, so every safe reply has an entry. */
static void write_certificate(const Book *book, const BookPosition *position, FILE *out) {
    Board board = board_from_state(&position->state);
    fprintf(out, "%s\n", position->digits);
    for (unsigned replies = board_safe_moves(&board); replies != 0; replies &= replies - 1) {
        BookPosition after = book_position_after(position, (Move)grid_first(replies));
        const BookEntry *entry = book_find(book, &after.state);
        Move answer = book_move_in(entry, &after.state);
        putc(tape_byte(grid_first(replies), answer), out);
        BookPosition answered = book_position_after(&after, answer);
        Board next = board_from_state(&answered.state);
        if (board_safe_moves(&next) != 0) {
            putc(CHECKER_KNOWN, out);
        }
    }
}

void book_proof_write(const Book *book, const Strategy *strategy, FILE *out) {
    for (int turns = BOARD_SQUARES; turns > 0; turns--) {
        for (int i = 0; i < strategy->splits.count; i++) {
            const BookEntry *split = &book->entries[strategy->splits.indices[i]];
            if (split->position.state.turns == turns) {
                BookPosition after = book_position_after(&split->position, split->move);
                write_certificate(book, &after, out);
            }
        }
    }
    write_certificate(book, &strategy->root, out);
}

static char *list_ends(const Book *book, const Strategy *strategy, Error *error) {
    TextBuilder games;
    if (!text_begin(&games, error)) {
        return NULL;
    }
    for (int i = 0; i < strategy->ends.count; i++) {
        const BookEntry *end = &book->entries[strategy->ends.indices[i]];
        fprintf(games.out, "%s%c\n", end->position.digits, '1' + end->move);
    }
    return text_finish(&games, error);
}

bool book_proof_check(const Book *book, const Strategy *strategy, Error *error) {
    TextBuilder builder;
    char *known = list_ends(book, strategy, error), *certificates = NULL;
    if (known != NULL && text_begin(&builder, error)) {
        book_proof_write(book, strategy, builder.out);
        certificates = text_finish(&builder, error);
    }
    Error fault;
    bool passes =
        certificates != NULL && (checker_passes(certificates, builder.length, known, &fault) ||
                                 error_set(error, "the checker refuses the strategy for %s: %s",
                                           strategy->root.digits, fault.text));
    free(known);
    free(certificates);
    return passes;
}
