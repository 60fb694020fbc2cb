/* An agent for Nine-Board Tic-Tac-Toe.
 *
 * How it works. The agent connects to the referee and keeps the nine boards as bitboards, with a
 * mask for each side of the boards where it has two in a row. One AND of those masks gives the
 * moves that do not lose at once, and only those are ever searched. A move is chosen by
 * iterative-deepening alpha-beta (PVS with aspiration windows) on several threads that share a
 * transposition table. Leaves are scored by a hand-weighted line count plus the correction of a
 * small network, which also ranks the moves so that unlikely ones get less depth. Before that the
 * agent looks in its book of proven openings and, when a proof looks affordable, asks an exact
 * solver; a proven win is played at once, and in a lost position it plays for a mistake.
 *
 * Why. Games between good players end in zugzwang after 35 to 50 moves, so they are decided long
 * before any fixed-depth search can see the end. Depth where it matters is therefore worth more
 * than breadth: forced moves cost no depth, doubtful ones cost several moves of it, and the clock
 * is spent early. A board has so few states that its line count is one table look-up, and states
 * with the same future share a hash key. The network is only a correction, so the program still
 * plays well on the line count alone (--eval lines), and no guess of it can pass for a proof: a
 * position counts as lost only when every safe move has been searched and lost. */
#include "agent/cli/commands.h"

static const Command *const COMMANDS[] = {
    &AGENT_SOLVE,    /* the exact value of a position */
    &AGENT_ANALYSE,  /* every move, ever deeper */
    &AGENT_REVIEW,   /* the mistakes of a game */
    &AGENT_MISTAKES, /* what is wrong with an entrant */
    &AGENT_PROVE,    /* a whole opening */
    &AGENT_VERIFY,   /* a book of proven openings */
    &AGENT_BENCH,    /* times the search */
    &AGENT_FACTS,    /* General Game Playing terms */
    &AGENT_PERFT,    /* counts move sequences */
    &AGENT_PLAY,     /* without a subcommand; stays last */
};

int main(int argc, char **argv) {
    (void)argc;
    return command_dispatch("agent", COMMANDS, argv);
}
