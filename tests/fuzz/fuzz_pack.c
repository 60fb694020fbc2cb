/* Any bytes are unpacked or refused, and a look-up in place finds whatever unpacking does. */
#include "agent/book/pack.h"
#include "input_file.h"

enum { MOST_LOOKUPS = 20 };

static void try_pack(Pack pack) {
    pack.checksum = pack_checksum(&pack); /* or no changed tree would get past it */
    Book book = {0};
    Error error;
    bool sound = pack_unpack(&pack, &book, &error);
    for (int i = 0; i < book.count; i += 1 + book.count / MOST_LOOKUPS) {
        const GameState *state = &book.entries[i].position.state;
        BookEntry entry;
        bool found = pack_find(&pack, state, &entry);
        if (found ? !book_same_position(&entry.position.state, state) : sound) {
            abort();
        }
    }
    book_free(&book);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Packs packs = {data, data + size};
    Error error;
    for (Pack pack; pack_take(&packs, &pack, &error);) {
        try_pack(pack);
    }
    try_pack((Pack){.tree = data, .nibbles = 2 * size});
    return 0;
}
