#include "common/protocol/reply.h"

#include "common/base/system.h"
#include "common/base/text.h"

#include <ctype.h>
#include <string.h>

enum {
    QUOTE_BYTES = 40,
    QUOTE_TEXT = 4 * QUOTE_BYTES + 4,
    MOST_FILLS_AT_ONCE = 256 /* A flood must not hold up the game. */
};

static size_t word_length(const Channel *channel) {
    size_t length = 0;
    while (length < channel->length && !isspace((unsigned char)channel->input[length])) {
        length++;
    }
    return length;
}

static bool word_is_complete(const Channel *channel) {
    size_t length = word_length(channel);
    return length < channel->length || length > REPLY_MAX_LENGTH;
}

static const char *quote_word(const Channel *channel, char text[QUOTE_TEXT]) {
    size_t length = word_length(channel);
    text_escape(text, QUOTE_TEXT, channel->input, length < QUOTE_BYTES ? length : QUOTE_BYTES);
    stpcpy(text + strlen(text), length > QUOTE_BYTES ? "..." : "");
    return text;
}

static void skip_space(Replies *replies) {
    Channel *channel = &replies->channel;
    size_t count = 0;
    for (; count < channel->length && isspace((unsigned char)channel->input[count]); count++) {
        replies->owed -= replies->owed > 0 && channel->input[count] == REPLY_WITHHELD_TEXT[0];
    }
    channel_consume(channel, count);
}

/* Whether the input now opens with a word, perhaps unfinished, that belongs to this game. */
static bool skip_to_word(Replies *replies) {
    Channel *channel = &replies->channel;
    for (skip_space(replies); replies->owed > 0 && word_is_complete(channel); skip_space(replies)) {
        channel_consume(channel, word_length(channel));
        replies->owed--;
    }
    return replies->owed == 0 && channel->length > 0;
}

/* Whether the word is wrong however it goes on, so that there is no need to wait for its end. */
static bool word_is_hopeless(const Channel *channel, const Game *game) {
    for (size_t i = 0; i < channel->length; i++) {
        unsigned char byte = (unsigned char)channel->input[i];
        if (game->single_digit ? !isdigit(byte) && (i > 0 || byte != '+') : !isgraph(byte)) {
            return true;
        }
    }
    return false;
}

static bool parse_word(const Channel *channel, const Position *position, Move *move, Error *why) {
    size_t length = word_length(channel);
    char word[REPLY_MAX_LENGTH + 1];
    if (length > REPLY_MAX_LENGTH || memchr(channel->input, '\0', length) != NULL) {
        return error_set(why, "that is not a move");
    }
    memcpy(word, channel->input, length);
    word[length] = '\0';
    const char *text = word + (word[0] == '+'); /* The course's server reads an integer. */
    text += strspn(text, "0");
    return position->game->parse_move(&position->state, text, move, why);
}

static ReplyStatus take_word(Channel *channel, const Position *position, Move *move, Error *fault) {
    Error why;
    bool legal = parse_word(channel, position, move, &why);
    if (!legal) {
        char quote[QUOTE_TEXT];
        error_set(fault, "sent '%s': %s", quote_word(channel, quote), why.text);
    }
    channel_consume(channel, word_length(channel));
    return legal ? REPLY_MOVE : REPLY_ILLEGAL;
}

static ReplyStatus give_up(Replies *replies, bool any_input, Error *fault) {
    Channel *channel = &replies->channel;
    char quote[QUOTE_TEXT];
    replies->unterminated = channel->length > 0;
    if (replies->unterminated) {
        error_set(fault, "sent '%s' without a newline after it", quote_word(channel, quote));
        channel->length = 0;
        return REPLY_MISSING;
    }
    error_set(fault, any_input ? "sent only white space, and no move" : "did not reply in time");
    replies->owed++;
    return REPLY_MISSING;
}

ReplyStatus reply_read(Replies *replies, const Position *position, double deadline, Move *move,
                       Error *fault) {
    Channel *channel = &replies->channel;
    bool in_debt = replies->owed > 0;
    bool any_input = false;
    for (bool expired = false;;) {
        if (skip_to_word(replies) &&
            (word_is_complete(channel) || word_is_hopeless(channel, position->game))) {
            return take_word(channel, position, move, fault);
        }
        ChannelStatus status = expired ? CHANNEL_TIMED_OUT : channel_fill(channel, deadline);
        if (status == CHANNEL_TIMED_OUT) {
            return give_up(replies, any_input && !in_debt, fault);
        }
        if (status != CHANNEL_READY) {
            error_set(fault, "disconnected");
            return status == CHANNEL_ENDED ? REPLY_DISCONNECTED : REPLY_STOPPED;
        }
        any_input = true;
        expired = system_seconds() >= deadline;
    }
}

bool reply_find_extra(Replies *replies, Error *fault) {
    for (int fills = 0; !skip_to_word(replies); fills++) {
        if (fills == MOST_FILLS_AT_ONCE ||
            channel_fill(&replies->channel, WAIT_NOT_AT_ALL) != CHANNEL_READY) {
            return false;
        }
    }
    char quote[QUOTE_TEXT];
    error_set(fault, "sent an extra move, '%s', that nobody had asked for",
              quote_word(&replies->channel, quote));
    return true;
}

void reply_discard(Replies *replies) {
    int fills = 0;
    do {
        replies->channel.length = 0;
    } while (fills++ < MOST_FILLS_AT_ONCE &&
             channel_fill(&replies->channel, WAIT_NOT_AT_ALL) == CHANNEL_READY);
}
