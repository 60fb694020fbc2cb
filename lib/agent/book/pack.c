#include "agent/book/pack.h"

#include "common/game/grid.h"
#include "common/game/nineboard.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The tree is a string of nibbles:
 *
 *     replies = a node for each legal reply that does not end the game, lowest cell first
 *     node    = any number of (TRIED branch | PROVEN branch), and then a result
 *     result  = the cell of an end entry | SPLIT branch | FAILS | NOTHING
 *     branch  = X's cell, the length of the replies to it, those replies
 *
 * The whole tree is the replies to the empty game, where naming the first board acts as one. */
enum { SPLIT = GRID_CELLS, FAILS, NOTHING, TRIED, PROVEN, PAST_THE_END = 16 };
/* A length comes three bits at a time, lowest first. The fourth bit says that more follow. */
enum { LENGTH_BITS = 3, MORE = 1 << LENGTH_BITS, MOST_LENGTH_NIBBLES = 10 };
enum { VERSION = 1, HEADER_TEXT = 160 };

static BookPosition empty_game(void) {
    BookPosition position = {0};
    NINEBOARD.start(&position.state);
    return position;
}

static bool is_legal(const GameState *state, unsigned cell) {
    unsigned taken = state->focus < 0
                         ? 0
                         : state->marks[SIDE_X][state->focus] | state->marks[SIDE_O][state->focus];
    return state->outcome == OUTCOME_NONE && cell < GRID_CELLS && (taken >> cell & 1) == 0;
}

static size_t tree_bytes(const Pack *pack) {
    return (pack->nibbles + 1) / 2;
}

/* FNV-1a. */
uint32_t pack_checksum(const Pack *pack) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < tree_bytes(pack); i++) {
        hash = (hash ^ pack->tree[i]) * 16777619U;
    }
    return hash;
}

/* Reading */

bool pack_take(Packs *packs, Pack *pack, Error *error) {
    char header[HEADER_TEXT] = "";
    size_t available = (size_t)(packs->end - packs->next);
    memcpy(header, packs->next, available < sizeof header ? available : sizeof header - 1);
    int version = 0, length = 0;
    int fields = sscanf(
        header, PACK_MAGIC "%9d nodes=%19" SCNu64 " seconds=%lf nibbles=%9zu fnv=%8" SCNx32 "%n",
        &version, &pack->cost.nodes, &pack->cost.cpu_seconds, &pack->nibbles, &pack->checksum,
        &length);
    if (fields >= 1 && version != VERSION) {
        return error_set(error, "it is packed in version %d, and this program reads version %d",
                         version, VERSION);
    }
    if (length == 0 || header[length] != '\n' || !isfinite(pack->cost.cpu_seconds) ||
        pack->cost.cpu_seconds < 0) {
        return error_set(error, "a pack's header is damaged; packs must be copied as binary");
    }
    pack->tree = packs->next + length + 1;
    if (pack->nibbles > 2 * (size_t)(packs->end - pack->tree)) {
        return error_set(error, "the pack is cut short");
    }
    packs->next = pack->tree + tree_bytes(pack);
    return true;
}

typedef struct {
    const Pack *pack;
    size_t at;             /* in nibbles */
    const GameState *goal; /* if not NULL, only lines that could lead here are read */
    bool (*visit)(void *context, const BookEntry *entry); /* false ends the reading */
    void *context;
} Reader;

static unsigned read_nibble(Reader *reader) {
    size_t at = reader->at++;
    return at < reader->pack->nibbles ? reader->pack->tree[at / 2] >> (at % 2 == 0 ? 4 : 0) & 15
                                      : PAST_THE_END;
}

static bool read_length(Reader *reader, size_t *length) {
    *length = 0;
    for (int i = 0; i < MOST_LENGTH_NIBBLES; i++) {
        unsigned nibble = read_nibble(reader);
        *length |= (size_t)(nibble % MORE) << LENGTH_BITS * i;
        if (nibble < MORE) {
            return *length <= reader->pack->nibbles - reader->at;
        }
    }
    return false;
}

/* Marks are never taken back, so a line that leads to the goal places only the goal's marks. */
static bool is_wanted(const Reader *reader, const GameState *state) {
    unsigned other_marks = 0;
    for (int board = 0; board < GRID_CELLS && reader->goal != NULL; board++) {
        other_marks |= state->marks[SIDE_X][board] & ~reader->goal->marks[SIDE_X][board];
        other_marks |= state->marks[SIDE_O][board] & ~reader->goal->marks[SIDE_O][board];
    }
    return other_marks == 0;
}

static bool report(const Reader *reader, const BookPosition *position, BookKind kind,
                   unsigned cell) {
    if (position->state.turns == 0 || position->state.outcome != OUTCOME_NONE) {
        return false;
    }
    return !is_wanted(reader, &position->state) ||
           reader->visit(reader->context,
                         &(BookEntry){.position = *position, .kind = kind, .move = (Move)cell});
}

static bool read_replies(Reader *reader, const BookPosition *position);

static bool read_branch(Reader *reader, const BookPosition *position, unsigned symbol) {
    unsigned cell = read_nibble(reader);
    size_t length = 0;
    if (!is_legal(&position->state, cell) || !read_length(reader, &length)) {
        return false;
    }
    BookPosition after = book_position_after(position, (Move)cell);
    if ((symbol == SPLIT && !report(reader, position, BOOK_SPLIT, cell)) ||
        (symbol == PROVEN && !report(reader, &after, BOOK_PROVEN, 0))) {
        return false;
    }
    size_t end = reader->at + length;
    if (!is_wanted(reader, &after.state)) {
        reader->at = end;
        return true;
    }
    return read_replies(reader, &after) && reader->at == end;
}

static bool read_node(Reader *reader, const BookPosition *position) {
    unsigned symbol = read_nibble(reader);
    for (; symbol == TRIED || symbol == PROVEN; symbol = read_nibble(reader)) {
        if (!read_branch(reader, position, symbol)) {
            return false;
        }
    }
    switch (symbol) {
    case NOTHING:
        return true;
    case FAILS:
        return report(reader, position, BOOK_FAILS, 0);
    case SPLIT:
        return read_branch(reader, position, symbol);
    default:
        return is_legal(&position->state, symbol) && report(reader, position, BOOK_END, symbol);
    }
}

static bool read_replies(Reader *reader, const BookPosition *position) {
    for (unsigned cell = 0; cell < GRID_CELLS; cell++) {
        if (is_legal(&position->state, cell)) {
            BookPosition after = book_position_after(position, (Move)cell);
            if (after.state.outcome == OUTCOME_NONE && !read_node(reader, &after)) {
                return false;
            }
        }
    }
    return true;
}

typedef struct {
    BookVisitor *visit;
    void *context;
    Error *error;
    bool refused; /* by the visitor */
} Visiting;

static bool visit_entry(void *context, const BookEntry *entry) {
    Visiting *visiting = context;
    visiting->refused = !visiting->visit(visiting->context, entry, visiting->error);
    return !visiting->refused;
}

bool pack_read(const Pack *pack, BookVisitor *visit, void *context, Error *error) {
    if (pack_checksum(pack) != pack->checksum) {
        return error_set(error, "the pack is damaged: its checksum is wrong");
    }
    Visiting visiting = {visit, context, error, false};
    Reader reader = {.pack = pack, .visit = visit_entry, .context = &visiting};
    BookPosition start = empty_game();
    return (read_replies(&reader, &start) && reader.at == pack->nibbles) ||
           (!visiting.refused && error_set(error, "the pack is damaged at nibble %zu", reader.at));
}

bool pack_unpack(const Pack *pack, Book *book, Error *error) {
    return pack_read(pack, book_collect, book, error);
}

bool pack_unpack_all(Packs packs, Book *book, ProofCost *cost, Error *error) {
    while (packs.next < packs.end) {
        Pack pack = {0};
        if (!pack_take(&packs, &pack, error) || !pack_unpack(&pack, book, error)) {
            return false;
        }
        if (cost != NULL) {
            cost->nodes += pack.cost.nodes;
            cost->cpu_seconds += pack.cost.cpu_seconds;
        }
    }
    return true;
}

typedef struct {
    GameState goal;
    BookEntry *entry;
    bool found;
} Lookup;

/* The entry's marks are among the goal's, so as many are the same. */
static bool look_further(void *context, const BookEntry *entry) {
    Lookup *lookup = context;
    const GameState *state = &entry->position.state;
    lookup->found = state->turns == lookup->goal.turns && state->focus == lookup->goal.focus;
    if (lookup->found) {
        *lookup->entry = *entry;
    }
    return !lookup->found;
}

bool pack_find(const Pack *pack, const GameState *state, BookEntry *found) {
    BookPosition start = empty_game();
    Lookup lookup = {.entry = found};
    for (int symmetry = 0; symmetry < GRID_SYMMETRIES && !lookup.found; symmetry++) {
        lookup.goal = nineboard_transform(state, symmetry);
        read_replies(&(Reader){pack, 0, &lookup.goal, look_further, &lookup}, &start);
    }
    return lookup.found;
}

/* Writing */

typedef struct {
    uint8_t *nibbles; /* one in each byte */
    size_t count, capacity;
    bool out_of_memory;
} Writer;

/* The entries at and below a position: neighbours, once they are sorted by their digits. */
typedef struct {
    const BookEntry **first, **end;
} Subtree;

static void insert_nibble(Writer *writer, size_t at, unsigned nibble) {
    if (writer->count == writer->capacity && !writer->out_of_memory) {
        writer->capacity = 2 * writer->capacity + 4096;
        uint8_t *larger = realloc(writer->nibbles, writer->capacity);
        writer->out_of_memory = larger == NULL;
        writer->nibbles = larger != NULL ? larger : writer->nibbles;
    }
    if (!writer->out_of_memory) {
        memmove(writer->nibbles + at + 1, writer->nibbles + at, writer->count++ - at);
        writer->nibbles[at] = (uint8_t)nibble;
    }
}

static void write_nibble(Writer *writer, unsigned nibble) {
    insert_nibble(writer, writer->count, nibble);
}

/* Sets the subtree below each move, and returns the position's own entry, or NULL. */
static const BookEntry *divide(Subtree tree, const BookPosition *position,
                               Subtree below[GRID_CELLS]) {
    size_t length = strlen(position->digits);
    const BookEntry **next = tree.first;
    const BookEntry *own =
        next < tree.end && (*next)->position.digits[length] == '\0' ? *next++ : NULL;
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        below[cell].first = next;
        while (next < tree.end && (*next)->position.digits[length] == '1' + cell) {
            next++;
        }
        below[cell].end = next;
    }
    return own;
}

static void write_replies(Writer *writer, const BookPosition *position, Subtree tree);

static void write_branch(Writer *writer, const BookPosition *position, unsigned symbol, int cell,
                         Subtree tree) {
    write_nibble(writer, symbol);
    write_nibble(writer, cell);
    size_t at = writer->count;
    BookPosition after = book_position_after(position, (Move)cell);
    write_replies(writer, &after, tree);
    size_t length = writer->count - at;
    for (; length >= MORE; length /= MORE) {
        insert_nibble(writer, at++, MORE + length % MORE);
    }
    insert_nibble(writer, at, length);
}

static void write_node(Writer *writer, const BookPosition *position, Subtree tree) {
    Subtree below[GRID_CELLS];
    const BookEntry *own = divide(tree, position, below);
    int split = own != NULL && own->kind == BOOK_SPLIT ? own->move : NO_MOVE;
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        if (below[cell].first == below[cell].end) {
            continue;
        }
        bool proven = (*below[cell].first)->position.state.turns == position->state.turns + 1;
        if (proven || cell != split) {
            write_branch(writer, position, proven ? PROVEN : TRIED, cell, below[cell]);
            below[cell].first = below[cell].end;
        }
    }
    if (split != NO_MOVE) {
        write_branch(writer, position, SPLIT, split, below[split]);
    } else {
        write_nibble(writer, own == NULL ? NOTHING : own->kind == BOOK_FAILS ? FAILS : own->move);
    }
}

static void write_replies(Writer *writer, const BookPosition *position, Subtree tree) {
    Subtree below[GRID_CELLS];
    divide(tree, position, below);
    for (unsigned cell = 0; cell < GRID_CELLS; cell++) {
        if (is_legal(&position->state, cell)) {
            BookPosition after = book_position_after(position, (Move)cell);
            if (after.state.outcome == OUTCOME_NONE) {
                write_node(writer, &after, below[cell]);
            }
        }
    }
}

static int compare_digits(const void *one, const void *other) {
    return strcmp((*(const BookEntry *const *)one)->position.digits,
                  (*(const BookEntry *const *)other)->position.digits);
}

/* Two nibbles go into each byte, in place. */
static void write_pack(Writer *writer, ProofCost cost, FILE *out) {
    Pack pack = {.tree = writer->nibbles, .nibbles = writer->count};
    for (size_t at = 0; at < pack.nibbles; at += 2) {
        unsigned low = at + 1 < pack.nibbles ? writer->nibbles[at + 1] : 0;
        writer->nibbles[at / 2] = (uint8_t)(writer->nibbles[at] << 4 | low);
    }
    fprintf(out, PACK_MAGIC "%d nodes=%" PRIu64 " seconds=%.3f nibbles=%zu fnv=%08" PRIx32 "\n",
            VERSION, cost.nodes, cost.cpu_seconds, pack.nibbles, pack_checksum(&pack));
    fwrite(pack.tree, 1, tree_bytes(&pack), out);
}

bool pack_write(const Book *book, ProofCost cost, FILE *out, Error *error) {
    const BookEntry **sorted = calloc(book->count + 1, sizeof(const BookEntry *));
    Writer writer = {.out_of_memory = sorted == NULL};
    if (sorted != NULL) {
        for (int i = 0; i < book->count; i++) {
            sorted[i] = &book->entries[i];
        }
        qsort(sorted, book->count, sizeof(const BookEntry *), compare_digits);
        BookPosition start = empty_game();
        write_replies(&writer, &start, (Subtree){sorted, sorted + book->count});
    }
    if (!writer.out_of_memory) {
        write_pack(&writer, cost, out);
    }
    free(sorted);
    free(writer.nibbles);
    return !writer.out_of_memory || error_set(error, "not enough memory to pack the book");
}
