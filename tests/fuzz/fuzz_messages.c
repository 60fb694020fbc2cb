/* Whatever a server sends, the agent is asked only for moves that it can make. */
#include "common/game/registry.h"
#include "common/protocol/channel.h"
#include "input_file.h"

#include <fcntl.h>
#include <string.h>

static void listen_to(const Game *game, const char *path) {
    static Channel channel;
    static AgentView view;
    static char line[CHANNEL_CAPACITY + 1];
    Error error;
    channel_open(&channel, open(path, O_RDONLY));
    view.playing = false;
    position_start(&view.position, game);
    while (channel_read_line(&channel, line, WAIT_FOREVER) == CHANNEL_READY &&
           message_apply(&view, line, &error)) {
        Move moves[GAME_MAX_MOVES];
        if (message_kind(line, strlen(line)) != MESSAGE_REQUEST) {
            continue;
        }
        if (game->legal_moves(&view.position.state, moves) == 0) {
            abort();
        }
        position_play(&view.position, moves[0]);
    }
    close(channel.descriptor);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < INPUT_GAME_COUNT; i++) {
        listen_to(registry_find(INPUT_GAMES[i], NULL), input_file(data, size));
    }
    return 0;
}
