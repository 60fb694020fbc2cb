#include "agent/solver/certificate.h"

#include "agent/forcing/forcing.h"

/* Proof-number search keeps no piece for a forcing win, which is as quick to find again. */
static const TapePiece *find_piece(Tape *tape, const Board *board) {
    uint64_t check = board_check(board, 0);
    if (tape_find_piece(tape, check) == NULL) {
        EndgameBoard endgame = endgame_board_from(board);
        size_t start = tape_begin_piece(tape);
        int move = forcing_record(&endgame, tape);
        if (move != GRID_CELLS) {
            tape_keep_piece(tape, start, check, move);
        }
    }
    return tape_find_piece(tape, check);
}

/* With the attacker to move. Below the first level the search only looks its result up, unless the
 * table has lost it. */
static bool write_answer(Dfpn *dfpn, const Board *board, FILE *out) {
    Tape *tape = dfpn->endgame.tape;
    DfpnResult win = dfpn_search(dfpn, board, (Goal){board->side, false}, INFINITY);
    if (win.cost != COST_PROVEN) {
        return false;
    }
    const TapePiece *piece = find_piece(tape, board);
    putc(tape_byte(board->focus, piece != NULL ? piece->move : win.move), out);
    if (piece != NULL) {
        fwrite(tape->bytes + piece->start, 1, piece->length, out);
        return true;
    }
    Board after = board_after(board, win.move);
    return certificate_write(dfpn, &after, out);
}

bool certificate_write(Dfpn *dfpn, const Board *board, FILE *out) {
    if (board_legal_moves(board) == 0 || board_can_win_now(board)) {
        return false;
    }
    for (unsigned replies = board_safe_moves(board); replies != 0; replies &= replies - 1) {
        Board after = board_after(board, grid_first(replies));
        if (!write_answer(dfpn, &after, out)) {
            return false;
        }
    }
    return true;
}
