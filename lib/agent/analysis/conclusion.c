#include "agent/analysis/conclusion.h"

#include "common/game/phrase.h"

#include <stdarg.h>
#include <string.h>

static Value value_for(const ReviewedMove *position, Side side) {
    return verdict_value_after(&position->state, &(GameState){.side = side}, position->best.proven);
}

static bool is_proven_below(const ReviewedMove *position, Side side, Value least) {
    Value value = value_for(position, side);
    return value != VALUE_UNKNOWN && value < least;
}

static bool looks_below(const Verdict *verdict, Value least) {
    return verdict->proven != VALUE_UNKNOWN ? verdict->proven < least : verdict->score < 0;
}

static bool turns_below(const ReviewedMove *move, Value least) {
    return !looks_below(&move->best, least) && looks_below(&move->played, least);
}

/* The last fall of the side's value from `least` or more to less, before the position at `end`. */
static Fall find_fall(const Review *review, Side side, Value least, int end) {
    Fall fall = {0};
    int index = end;
    for (; index >= 0 && is_proven_below(&review->moves[index], side, least); index--) {
        bool own = index < review->count && review->moves[index].state.side == side;
        fall.below_from = own ? &review->moves[index] : fall.below_from;
    }
    bool fell = index < end;
    for (index = fell ? index : end - 1; index >= 0; index--) {
        const ReviewedMove *move = &review->moves[index];
        if (move->state.side == side) {
            fall.first = move;
            fall.last = fall.last != NULL ? fall.last : move;
            bool turns = turns_below(move, least);
            if (turns && fall.suspect == NULL && move->mistake != MISTAKE_NONE) {
                fall.suspect = move;
            }
            fall.turn = turns && fall.turn == NULL ? move : fall.turn;
        }
        if (value_for(move, side) >= least) {
            break;
        }
    }
    if (!fell || index < 0) {
        fall.first = fall.last = NULL;
    }
    return fall;
}

/* Adds to the latest finding. */
__attribute__((format(printf, 2, 3))) static void say(Conclusion *conclusion, const char *format,
                                                      ...) {
    char *text = conclusion->findings[conclusion->count - 1].text;
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, FINDING_TEXT - length, format, arguments);
    va_end(arguments);
}

static void begin_finding(Conclusion *conclusion, const ReviewedMove *move) {
    conclusion->findings[conclusion->count++].move = move;
}

/* "move 13 (board 4, cell 7); better was board 4, cell 5." */
static void say_move(Conclusion *conclusion, const Game *game, const ReviewedMove *move) {
    char text[PHRASE_TEXT];
    say(conclusion, "move %d (%s)", review_number_of(move),
        phrase_move(game, &move->state, move->move, text));
    if (review_better_move(move) != NO_MOVE) {
        phrase_move(game, &move->state, review_better_move(move), text);
        say(conclusion,
            move->best.proven != VALUE_UNKNOWN ? "; better was %s" : "; %s looks better", text);
    }
    say(conclusion, ".");
}

/* `deed` is such as "lost the game". */
static void say_fall(Conclusion *conclusion, const Game *game, const Fall *fall, const char *deed) {
    if (fall->suspect == NULL && fall->first == NULL) {
        return;
    }
    const ReviewedMove *likeliest = fall->suspect != NULL ? fall->suspect : fall->turn;
    const ReviewedMove *move = likeliest != NULL ? likeliest : fall->last;
    char side = side_letter(move->state.side);
    begin_finding(conclusion, move);
    if (fall->first == NULL) {
        say(conclusion, "%c probably %s with ", side, deed);
        say_move(conclusion, game, move);
        say(conclusion, " This is an estimate.");
    } else if (fall->first == fall->last) {
        say(conclusion, "%c %s with ", side, deed);
        say_move(conclusion, game, move);
        say(conclusion, " This is proven.");
    } else {
        say(conclusion, "%c %s with one of its moves from %d to %d. This is proven.", side, deed,
            review_number_of(fall->first), review_number_of(fall->last));
        if (fall->suspect != NULL) {
            say(conclusion, " It was probably ");
            say_move(conclusion, game, move);
        } else if (fall->turn != NULL) {
            say(conclusion, " The estimate turns against %c with move %d.", side,
                review_number_of(move));
        }
    }
}

/* Of the side that began with a win. Without a proof that it let go, an estimate may say so. */
static void say_letting_go(Conclusion *conclusion, const Review *review, Side favourite) {
    int end = review->count;
    while (end > 0 && !is_proven_below(&review->moves[end], favourite, VALUE_WIN)) {
        end--;
    }
    Fall fall = end > 0 ? find_fall(review, favourite, VALUE_WIN, end) : (Fall){0};
    for (int i = 0; end == 0 && i < review->count; i++) {
        const ReviewedMove *move = &review->moves[i];
        bool slips = move->mistake != MISTAKE_NONE && turns_below(move, VALUE_WIN);
        fall.suspect = slips && move->state.side == favourite ? move : fall.suspect;
    }
    say_fall(conclusion, review->game->game, &fall, "let the win go");
}

static void say_lost_all_along(Conclusion *conclusion, const Review *review, Side winner) {
    const ReviewedMove *first = review->moves, *last = review->moves + review->count - 1;
    while (first <= last && first->played.proven != VALUE_UNKNOWN) {
        first++;
    }
    while (last > first && last->best.proven != VALUE_UNKNOWN) {
        last--;
    }
    if (first > last) {
        say(conclusion, " %c never let the win go. This is proven.", side_letter(winner));
    } else {
        say(conclusion, " %c is not known to have let the win go, but moves %d to %d are unproven.",
            side_letter(winner), review_number_of(first), review_number_of(last));
    }
}

static bool find_loser(const ReviewedMove *position, Side *loser) {
    *loser = value_for(position, SIDE_X) == VALUE_LOSS ? SIDE_X : SIDE_O;
    return value_for(position, *loser) == VALUE_LOSS;
}

Conclusion conclusion_of(const Review *review) {
    Conclusion conclusion = {0};
    Side underdog = SIDE_O, loser = SIDE_O;
    bool from_start = review_index_of(review, review->moves) == review->game->game->dealt_moves;
    bool uneven = from_start && review->count > 0 && find_loser(review->moves, &underdog);
    bool lost = find_loser(&review->moves[review->count], &loser);
    if (lost) {
        conclusion.loss = find_fall(review, loser, VALUE_DRAW, review->count);
    }
    bool began_lost = uneven && lost && loser == underdog;
    if (began_lost) {
        begin_finding(&conclusion, review->moves);
        say(&conclusion, "The game began lost for %c, as %c wins from the start with best play.",
            side_letter(loser), side_letter(side_other(loser)));
    }
    if (uneven && (began_lost || !lost)) {
        say_letting_go(&conclusion, review, side_other(underdog));
    }
    say_fall(&conclusion, review->game->game, &conclusion.loss, "lost the game");
    const ReviewedMove *lost_from = conclusion.loss.below_from;
    if (began_lost && conclusion.count == 1) {
        say_lost_all_along(&conclusion, review, side_other(loser));
    } else if (conclusion.count == 0 && lost_from != NULL) {
        begin_finding(&conclusion, lost_from);
        say(&conclusion, "%c is proven lost from move %d on. The moves before that are unproven.",
            side_letter(loser), review_number_of(lost_from));
    }
    return conclusion;
}
