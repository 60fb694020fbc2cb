#include "agent/forcing/tape.h"

/* A dear end position of the book takes about 50 MB, and a piece a few thousand bytes. */
enum { USUAL_BYTES = 64 * MEGABYTE, ROOM_FOR_A_PIECE = MEGABYTE };

bool tape_create(Tape *tape) {
    size_t index_bytes = TAPE_PIECE_SLOTS * sizeof(TapePiece);
    *tape = (Tape){.era = 1};
    if (!memory_take(&tape->memory, USUAL_BYTES, 2 * index_bytes)) {
        return false;
    }
    tape->pieces = tape->memory.start;
    tape->bytes = (uint8_t *)tape->memory.start + index_bytes;
    tape->capacity = tape->memory.size - index_bytes;
    return true;
}

void tape_destroy(Tape *tape) {
    memory_release(&tape->memory);
}

void tape_rewind(Tape *tape) {
    tape->length = 0;
    tape->era++;
}

size_t tape_begin_piece(Tape *tape) {
    if (tape->length + ROOM_FOR_A_PIECE > tape->capacity) {
        tape_rewind(tape);
    }
    return tape->length;
}

void tape_keep_piece(Tape *tape, size_t start, uint64_t check, int move) {
    if (tape->length > tape->capacity) {
        tape->length = start;
        return;
    }
    tape->pieces[check % TAPE_PIECE_SLOTS] =
        (TapePiece){check, tape->era, (uint32_t)start, (uint32_t)(tape->length - start), move};
}

const TapePiece *tape_find_piece(const Tape *tape, uint64_t check) {
    const TapePiece *piece = &tape->pieces[check % TAPE_PIECE_SLOTS];
    return piece->check == check && piece->era == tape->era ? piece : NULL;
}
