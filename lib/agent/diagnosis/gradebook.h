/* One entrant's nine-board games, with each of its moves graded against the forced wins and losses
 * within TACTICS_HORIZON moves. */
#ifndef AGENT_DIAGNOSIS_GRADEBOOK_H
#define AGENT_DIAGNOSIS_GRADEBOOK_H

#include "agent/analysis/tactics.h"
#include "agent/solver/solver.h"
#include "common/results/row.h"

enum { GRADEBOOK_MAX_DIGITS = 82 }; /* the first board, and a move to every square */

typedef enum {
    GRADE_RIGHT,
    GRADE_HARMLESS, /* a slower win, or a quicker loss, that the search above sees through */
    GRADE_EXCUSED,  /* the same, but further off: only the solver shows that nothing was lost */
    GRADE_ERROR
} MoveGrade;

/* A position in which the entrant chose among two or more moves. */
typedef struct {
    GameState state;
    int game; /* an index into the gradebook's games */
    Move move;
    unsigned legal;
    unsigned making, blocking; /* the moves that make two in a row, and that block the opponent's */
    int8_t results[GRID_CELLS]; /* of each legal move, as `tactics_result` gives them */
    int win_length;             /* of the quickest win, or 0 */
    MoveGrade win_grade;        /* for not taking that win */
    MoveGrade loss_grade;       /* for losing sooner than it had to */
    Move better;                /* after an error */
} Decision;

typedef struct {
    const char *file;
    long number;
    char digits[GRADEBOOK_MAX_DIGITS + 1];
    int opening_length; /* how many of those the players did not choose */
    GameState end;
    double clock;   /* the seconds that it had for a move after its last; NAN if unknown */
    int reference;  /* N if the opponent was alphabeta:N or minimax:N, otherwise 0 */
    bool is_repeat; /* of an earlier game, move for move */
    Side side;
    Outcome outcome;
    Cause cause;
    int refused;   /* the digit that was sent as an illegal move, or -1 */
    int lost_from; /* in a defeat, its first move from which it was proven lost; otherwise 0 */
} GradedGame;

typedef struct {
    GradedGame *games;
    int game_count;
    Decision *decisions; /* in order of play; a move repeated in a later game is there once */
    int decision_count;
    long move_count;     /* repeats and forced moves included */
    double longest_move; /* in seconds */

    /* Private. */
    int game_capacity;
    int decision_capacity;
    uint32_t *repeats; /* a hash table of indices into `decisions`, plus one */
    int error_counts[TACTICS_HORIZON + 1];
    Solver *solver;
} Gradebook;

/* False and an error when memory runs out. */
bool gradebook_open(Gradebook *gradebook, Error *error);
void gradebook_close(Gradebook *gradebook);

/* Grades the moves of one side. `file` must last. False and an error when memory runs out. */
bool gradebook_add(Gradebook *gradebook, const ResultRow *row, Side side, const char *file,
                   long number, Error *error);

/* The cells of the board in play that are free. */
static inline unsigned free_cells_of(const GameState *state) {
    return GRID_FULL ^ state->marks[SIDE_X][state->focus] ^ state->marks[SIDE_O][state->focus];
}

/* The legal moves with this result, one bit each. */
unsigned decision_moves_with(const Decision *decision, int result);

/* The moves that are no error within `depth` moves, as far as the horizon shows. */
unsigned decision_right_moves(const Decision *decision, int depth);

/* How many moves away its nearest error was, or 0 if it made none. Every count of errors goes by
 * this, so a move that both misses a win and loses is one error. */
int decision_error_length(const Decision *decision);

static inline bool decision_errs_within(const Decision *decision, int depth) {
    int length = decision_error_length(decision);
    return length > 0 && length <= depth;
}

/* For an error: lower is simpler to follow. */
int decision_complexity(const Decision *decision);

static inline bool graded_game_is_lost(const GradedGame *game) {
    return game->outcome == outcome_win_for(side_other(game->side));
}

static inline bool graded_game_is_forfeited(const GradedGame *game) {
    return cause_is_forfeit(game->cause) && game->outcome != outcome_win_for(game->side);
}

#endif
