/* Whatever an agent sends, the referee gets a legal move, or a fault that is safe to print. */
#include "common/game/registry.h"
#include "common/protocol/reply.h"
#include "input_file.h"

#include <fcntl.h>

static void check_legal(const Position *position, Move move) {
    Move moves[GAME_MAX_MOVES];
    for (int i = position->game->legal_moves(&position->state, moves) - 1; i >= 0; i--) {
        if (moves[i] == move) {
            return;
        }
    }
    abort();
}

static void check_printable(const Error *fault) {
    for (const char *text = fault->text; *text != '\0'; text++) {
        if ((unsigned char)*text < ' ' || *text == '\x7f') {
            abort();
        }
    }
}

static void listen_to(const Game *game, const char *path, int owed) {
    static Replies replies;
    static Position position;
    replies.owed = owed;
    channel_open(&replies.channel, open(path, O_RDONLY));
    position_start(&position, game);
    Error fault = {""};
    Move move = NO_MOVE;
    while (position.state.outcome == OUTCOME_NONE &&
           reply_read(&replies, &position, WAIT_FOREVER, &move, &fault) == REPLY_MOVE) {
        check_legal(&position, move);
        position_play(&position, move);
    }
    check_printable(&fault);
    reply_find_extra(&replies, &fault);
    check_printable(&fault);
    close(replies.channel.descriptor);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < INPUT_GAME_COUNT; i++) {
        listen_to(registry_find(INPUT_GAMES[i], NULL), input_file(data, size), size % 4 == 0);
    }
    return 0;
}
