/* The moves of the small proofs that a search finds, kept for a certificate.
 *
 * The endgame and forcing searches are depth-first, so they add to the tape as they go, and cut it
 * back when a move fails. Each of the defender's replies takes a byte, with the attacker's answer,
 * and is followed by the proof after that. Proof-number search jumps about, so each small proof
 * that it asked for stays as a piece, to be put in order at the end. */
#ifndef AGENT_FORCING_TAPE_H
#define AGENT_FORCING_TAPE_H

#include "common/base/memory.h"

#include <stdint.h>

enum { TAPE_PIECE_SLOTS = 1 << 17 };

/* The proof of a position with the attacker to move. */
typedef struct {
    uint64_t check; /* the position's hash */
    uint32_t era;
    uint32_t start, length; /* of what follows the move */
    int move;
} TapePiece;

typedef struct {
    uint8_t *bytes;
    size_t length; /* beyond the capacity, bytes are counted but lost */
    size_t capacity;

    /* Private. */
    Memory memory;
    TapePiece *pieces;
    uint32_t era; /* pieces of an earlier one are gone */
} Tape;

bool tape_create(Tape *tape);
void tape_destroy(Tape *tape);

/* Forgets every piece. */
void tape_rewind(Tape *tape);

/* Returns where a new piece starts. To make room, it may forget the others. */
size_t tape_begin_piece(Tape *tape);

/* Keeps what was added since `start`, if it all fitted. */
void tape_keep_piece(Tape *tape, size_t start, uint64_t check, int move);

/* NULL if there is none. A piece that is lost only has to be found again. */
const TapePiece *tape_find_piece(const Tape *tape, uint64_t check);

static inline uint8_t tape_byte(int reply, int answer) {
    return (uint8_t)(reply << 4 | answer);
}

/* An answer is known only once its proof is on the tape, so its place is reserved before that. */
static inline size_t tape_reserve(Tape *tape) {
    return tape->length++;
}

static inline void tape_fill(Tape *tape, size_t place, int reply, int answer) {
    if (place < tape->capacity) {
        tape->bytes[place] = tape_byte(reply, answer);
    }
}

#endif
