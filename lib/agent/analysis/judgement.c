#include "agent/analysis/judgement.h"

#include "agent/analysis/tactics.h"
#include "common/game/blunder.h"
#include "common/game/nineboard.h"

/* An estimate that trails the best by no more than this is as good, for all we know. */
enum { CLOSE_SCORE = 100 };

/* "Cell 1 loses within 2 moves: 1 7, and O has 3-5-7 in board 1." */
static void write_value(FILE *out, const Game *game, const GameState *state,
                        const Verdict *verdict) {
    static const char *const VERBS[] = {
        [VALUE_LOSS] = "loses", [VALUE_DRAW] = "draws", [VALUE_WIN] = "wins"};
    char text[VERDICT_LINE_TEXT];
    game->move_text(verdict->line[0], text);
    fprintf(out, "%s %s ", game == &NINEBOARD ? "Cell" : "Move", text);
    if (verdict->proven == VALUE_UNKNOWN) {
        fprintf(out, "is not settled, and is estimated at %+d.\n", verdict->score);
        return;
    }
    if (verdict->turns_to_end == 0) {
        fprintf(out, "%s with best play.\n", VERBS[verdict->proven]);
        return;
    }
    if (verdict->turns_to_end == 1) {
        fprintf(out, "%s at once", VERBS[verdict->proven]);
    } else {
        fprintf(out, "%s within %d moves: %s", VERBS[verdict->proven], verdict->turns_to_end,
                verdict_line_text(game, verdict, text));
    }
    GameState end = *state;
    for (int i = 0; i < verdict->line_length; i++) {
        game->play(&end, verdict->line[i]);
    }
    if (phrase_triple(game, &end, text) != NULL) {
        fprintf(out, ", and %c has %s", end.outcome == OUTCOME_X_WINS ? 'X' : 'O', text);
    }
    fputs(".\n", out);
}

/* Orders the results of `tactics_result`, with 0 between the slowest loss and the slowest win. */
static int rank_of(int result) {
    return result == 0 ? 0 : (result > 0 ? 1 : -1) * (TACTICS_HORIZON + 1) - result;
}

/* A move that a full-width search shows to win sooner or to lose later, or NO_MOVE. */
static Move find_sharper_move(const Game *game, const ReviewedMove *move) {
    if (game != &NINEBOARD) {
        return NO_MOVE;
    }
    Move moves[GAME_MAX_MOVES];
    int count = game->legal_moves(&move->state, moves);
    Move sharpest = NO_MOVE;
    int highest = rank_of(tactics_result(&move->state, move->move, TACTICS_HORIZON));
    for (int i = 0; i < count; i++) {
        int rank = rank_of(tactics_result(&move->state, moves[i], TACTICS_HORIZON));
        sharpest = rank > highest ? moves[i] : sharpest;
        highest = rank > highest ? rank : highest;
    }
    return sharpest;
}

static const char *judge_loss(const Game *game, const ReviewedMove *move) {
    Blunder blunder;
    if (blunder_find(game, &move->state, move->move, &blunder) && blunder.avoidable &&
        blunder.win == NO_MOVE) {
        return "That is a mistake: it lets the opponent win at once, and need not.";
    }
    if (move->mistake == MISTAKE_PROVEN) {
        return "That is a mistake.";
    }
    bool hasty = find_sharper_move(game, move) != NO_MOVE;
    if (move->best.proven == VALUE_LOSS) {
        return hasty ? "Every move loses against best play, but another holds out longer."
                     : "Every move loses against best play, so that one is not provably worse.";
    }
    return hasty ? "That loses sooner than it need. No other move is proven to hold."
                 : "That loses against best play, but no other move is proven to hold.";
}

static const char *judge(const Game *game, const ReviewedMove *move, bool another_wins_sooner) {
    const Verdict *best = &move->best, *played = &move->played;
    if (played->proven == VALUE_LOSS) {
        return judge_loss(game, move);
    }
    if (another_wins_sooner) {
        return "That is right, though another move wins sooner.";
    }
    if (played->proven != VALUE_UNKNOWN && best->proven != VALUE_UNKNOWN) {
        return move->mistake == MISTAKE_PROVEN ? "That is a mistake." : "That is right.";
    }
    if (best->proven == VALUE_WIN) {
        return "That passes over a proven win, and is not known to win as well.";
    }
    return best->line[0] == move->move || best->score - played->score <= CLOSE_SCORE
               ? "That looks right, but is not proven."
               : "That looks weaker than the best move, but is not proven wrong.";
}

void judgement_write(FILE *out, const Game *game, const ReviewedMove *move) {
    Verdict played = move->played, best = move->best;
    bool offers_best = best.line_length > 0 && best.line[0] != move->move &&
                       (move->mistake != MISTAKE_NONE || best.proven > played.proven) &&
                       best.proven != VALUE_LOSS;
    Move sharper = played.proven == VALUE_WIN ? find_sharper_move(game, move) : NO_MOVE;
    if (sharper != NO_MOVE) {
        best = (Verdict){.line_length = 1, .line = {sharper}};
    }
    fprintf(out, "%s\n", judge(game, move, sharper != NO_MOVE));
    tactics_sharpen(game, &move->state, &played);
    write_value(out, game, &move->state, &played);
    if (offers_best || sharper != NO_MOVE) {
        tactics_sharpen(game, &move->state, &best);
        write_value(out, game, &move->state, &best);
    }
}
