#include "agent/players/client.h"

#include "agent/search/time_budget.h"
#include "agent/search/tuning.h"
#include "common/base/system.h"
#include "common/protocol/net.h"
#include "common/protocol/reply.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#define CONNECT_PATIENCE_SECONDS 3.0

/* The server's stopwatch also runs while the request and the reply travel, and while either program
 * waits for a CPU to read them. We cannot see that time, so each move is charged this, and more
 * on a crowded machine. */
static const double TRAVEL_SECONDS = 0.001;

typedef struct {
    const ClientSettings *settings;
    Player *player;
    Channel channel;
    AgentView view;
    Clock clock;
    Load load;
    double asked_at; /* The input in hand arrived no earlier than this. */
} Client;

static bool is_waiting(const Channel *channel, MessageKind kind) {
    const char *end = channel->input + channel->length;
    for (const char *line = channel->input; line != NULL; line = memchr(line, '\n', end - line)) {
        line += line < end && *line == '\n';
        if (message_kind(line, (size_t)(end - line)) == kind) {
            return true;
        }
    }
    return false;
}

static bool is_abandoned(void *context) {
    Channel *channel = context;
    return channel_fill(channel, WAIT_NOT_AT_ALL) == CHANNEL_ENDED ||
           is_waiting(channel, MESSAGE_RESULT) || is_waiting(channel, MESSAGE_END);
}

static double thread_cpu_seconds(void) {
    struct timespec used = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

static void answer(Client *client) {
    Position *position = &client->view.position;
    clock_credit(&client->clock);
    Turn turn = {.position = position,
                 .asked_at = client->asked_at,
                 .seconds_left = fmax(0, clock_seconds_left(&client->clock)),
                 .increment = client->settings->clock.increment,
                 .lag = load_lag(&client->load),
                 .abandoned = is_abandoned,
                 .context = &client->channel};
    double wall = system_seconds(), cpu = thread_cpu_seconds();
    Move move = client->player->choose(client->player, &turn);
    load_note_move(&client->load, system_seconds() - wall, thread_cpu_seconds() - cpu);
    position_play(position, move);

    /* The course's server would play a reply that follows `loss(timeout).` in the next game. */
    bool too_late = is_abandoned(&client->channel) && is_waiting(&client->channel, MESSAGE_RESULT);
    char reply[GAME_MOVE_TEXT + 1];
    position->game->move_text(move, reply);
    stpcpy(reply + strlen(reply), "\n");
    client->asked_at = system_seconds();
    channel_send(&client->channel, too_late ? REPLY_WITHHELD_TEXT : reply);
    double unseen = TRAVEL_SECONDS + LOAD_WAKING_SHARE * load_lag(&client->load);
    clock_charge(&client->clock, llround((client->asked_at - turn.asked_at + unseen) * 1e6));
}

/* A line that is already waiting may have come at any time since we last listened, as while the
 * player was being created, so only one that we wait for moves `asked_at`. */
static bool read_message(Client *client, char line[CHANNEL_CAPACITY + 1]) {
    ChannelStatus status = channel_read_line(&client->channel, line, WAIT_NOT_AT_ALL);
    if (status == CHANNEL_TIMED_OUT) {
        status = channel_read_line(&client->channel, line, WAIT_FOREVER);
        client->asked_at = system_seconds();
    }
    return status == CHANNEL_READY;
}

static bool play_games(Client *client, Error *error) {
    char line[CHANNEL_CAPACITY + 1];
    while (read_message(client, line)) {
        if (!message_apply(&client->view, line, error)) {
            return false;
        }
        MessageKind kind = message_kind(line, strlen(line));
        if (kind == MESSAGE_START) {
            client->clock = clock_start(client->settings->clock);
            client->player->new_game(client->player);
        } else if (kind == MESSAGE_REQUEST) {
            answer(client);
        } else if (kind == MESSAGE_END) {
            break;
        }
    }
    return true;
}

bool client_run(const ClientSettings *settings, Error *error) {
    int descriptor = net_connect(settings->host, settings->port, CONNECT_PATIENCE_SECONDS, error);
    if (descriptor < 0) {
        return false;
    }
    Client client = {.settings = settings, .asked_at = system_seconds()};
    channel_open(&client.channel, descriptor);
    position_start(&client.view.position, settings->game);
    client.player = settings->create_player(settings->context, error);
    bool good = client.player != NULL && play_games(&client, error);
    channel_close(&client.channel, WAIT_NOT_AT_ALL);
    if (client.player != NULL) {
        client.player->destroy(client.player);
    }
    return good;
}
