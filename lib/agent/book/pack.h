/* The packed form of a book: the tree of its lines of play, at about six bits an entry. A move is
 * looked up in place, with nothing unpacked. docs/book-formats.md gives the format. */
#ifndef AGENT_BOOK_PACK_H
#define AGENT_BOOK_PACK_H

#include "agent/book/book.h"

#define PACK_MAGIC "nineboard pack "

/* What it took to prove a pack's entries. */
typedef struct {
    uint64_t nodes;
    double cpu_seconds;
} ProofCost;

/* A view of bytes that lie elsewhere. */
typedef struct {
    ProofCost cost;
    const uint8_t *tree;
    size_t nibbles;
    uint32_t checksum; /* as the header has it */
} Pack;

/* Bytes that hold packs, end to end. */
typedef struct {
    const uint8_t *next, *end;
} Packs;

/* Takes the next pack, of which it reads only the header. Fails if there is none. */
bool pack_take(Packs *packs, Pack *pack, Error *error);

/* As the tree has it. */
uint32_t pack_checksum(const Pack *pack);

/* Visits every entry, each before those under it. Fails if the pack is damaged. */
bool pack_read(const Pack *pack, BookVisitor *visit, void *context, Error *error);

/* Adds them to the book. */
bool pack_unpack(const Pack *pack, Book *book, Error *error);

/* The same for all the packs. Adds their costs to `cost`, unless that is NULL. */
bool pack_unpack_all(Packs packs, Book *book, ProofCost *cost, Error *error);

/* Finds the entry for a position, whatever its symmetry and the order of its moves. */
bool pack_find(const Pack *pack, const GameState *state, BookEntry *found);

/* Writes every entry of the book. The caller looks for write errors in the stream. */
bool pack_write(const Book *book, ProofCost cost, FILE *out, Error *error);

#endif
