#include "agent/diagnosis/gradebook.h"

#include "agent/book/built_in_book.h"
#include "common/base/memory.h"
#include "common/game/nineboard.h"
#include "common/protocol/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The first few errors at each distance decide the verdict, so the solver tries hardest to excuse
 * those. Limits in nodes give the same answer on every machine. */
enum { DECISIVE_ERRORS = 3, CAREFUL_NODES = 20000, QUICK_NODES = 100 };
enum { SOLVER_BYTES = 16 * MEGABYTE, FIRST_CAPACITY = 256 };

bool gradebook_open(Gradebook *gradebook, Error *error) {
    *gradebook = (Gradebook){.solver = solver_create(1, SOLVER_BYTES, error)};
    return gradebook->solver != NULL;
}

void gradebook_close(Gradebook *gradebook) {
    solver_destroy(gradebook->solver);
    free(gradebook->games);
    free(gradebook->decisions);
    free(gradebook->repeats);
}

unsigned decision_moves_with(const Decision *decision, int result) {
    unsigned moves = 0;
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        moves |= (unsigned)(decision->results[cell] == result) << cell;
    }
    return moves & decision->legal;
}

unsigned decision_right_moves(const Decision *decision, int depth) {
    bool must_win = decision->win_length > 0 && decision->win_length <= depth;
    unsigned moves = 0;
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        int result = (int)decision->results[cell];
        moves |= (unsigned)(result > 0 || (!must_win && (result == 0 || -result > depth))) << cell;
    }
    return moves & decision->legal;
}

int decision_error_length(const Decision *decision) {
    int win = decision->win_grade == GRADE_ERROR ? decision->win_length : 0;
    int loss = decision->loss_grade == GRADE_ERROR ? -decision->results[decision->move] : 0;
    return win == 0 || (loss > 0 && loss < win) ? loss : win;
}

/* First the distance, then whether the move loses outright, then the number of marks. */
int decision_complexity(const Decision *decision) {
    int length = decision_error_length(decision);
    bool outright = decision->results[decision->move] < 0;
    int rank = length <= 2 ? 0 : 2 * length + !outright;
    return rank * GRADEBOOK_MAX_DIGITS + decision->state.turns;
}

/* For the side to move. */
static Value solve(Gradebook *gradebook, const GameState *state, uint64_t nodes) {
    if (state->outcome != OUTCOME_NONE) {
        return verdict_of_end(state).proven;
    }
    Board board = board_from_state(state);
    SolverLimits limits = {.budget = {.deadline = INFINITY}, .nodes = nodes, .one_thread = true};
    return solver_solve(gradebook->solver, &board, &limits).value;
}

static uint64_t effort_for(const Gradebook *gradebook, int length) {
    return gradebook->error_counts[length] < DECISIVE_ERRORS ? CAREFUL_NODES : QUICK_NODES;
}

static GameState state_after(const Decision *decision, int move) {
    GameState after = decision->state;
    NINEBOARD.play(&after, (Move)move);
    return after;
}

static MoveGrade grade_win(Gradebook *gradebook, Decision *decision) {
    int played = (int)decision->results[decision->move];
    if (decision->win_length == 0) {
        return GRADE_RIGHT;
    }
    decision->better = (Move)grid_first(decision_moves_with(decision, decision->win_length));
    if (played > 0) {
        return played == decision->win_length ? GRADE_RIGHT : GRADE_HARMLESS;
    }
    GameState after = state_after(decision, decision->move);
    uint64_t nodes = effort_for(gradebook, decision->win_length);
    if (played == 0 && after.outcome == OUTCOME_NONE &&
        (built_in_book_defeats(&after) || solve(gradebook, &after, nodes) == VALUE_LOSS)) {
        return GRADE_EXCUSED;
    }
    gradebook->error_counts[decision->win_length]++;
    return GRADE_ERROR;
}

/* Of the moves that hold out beyond the horizon, one that the solver does not refute either. */
static Move find_escape(Gradebook *gradebook, const Decision *decision, uint64_t nodes) {
    for (unsigned cells = decision_moves_with(decision, 0); cells != 0; cells &= cells - 1) {
        GameState after = state_after(decision, grid_first(cells));
        if (solve(gradebook, &after, nodes) != VALUE_WIN) {
            return (Move)grid_first(cells);
        }
    }
    return NO_MOVE;
}

static MoveGrade grade_loss(Gradebook *gradebook, Decision *decision) {
    int length = -decision->results[decision->move];
    if (length <= 0) {
        return GRADE_RIGHT;
    }
    if (decision->win_length == 0 && decision_moves_with(decision, 0) == 0) {
        for (int longer = length + 2; longer <= TACTICS_HORIZON; longer += 2) {
            if (decision_moves_with(decision, -longer) != 0) {
                return GRADE_HARMLESS;
            }
        }
        return GRADE_RIGHT;
    }
    if (decision->win_length == 0) {
        decision->better = find_escape(gradebook, decision, effort_for(gradebook, length));
    }
    if (decision->better == NO_MOVE) {
        return GRADE_EXCUSED;
    }
    gradebook->error_counts[length]++;
    return GRADE_ERROR;
}

static void grade(Gradebook *gradebook, Decision *decision) {
    const GameState *state = &decision->state;
    unsigned own = state->marks[state->side][state->focus];
    unsigned other = state->marks[side_other(state->side)][state->focus];
    unsigned threats = grid_winning_cells(own, other);
    decision->blocking = grid_winning_cells(other, own);
    for (unsigned cells = decision->legal; cells != 0; cells &= cells - 1) {
        int cell = grid_first(cells);
        int result = tactics_result(&decision->state, (Move)cell, TACTICS_HORIZON);
        decision->results[cell] = (int8_t)result;
        decision->making |=
            (unsigned)((grid_winning_cells(own | 1U << cell, other) & ~threats) != 0) << cell;
        if (result > 0 && (decision->win_length == 0 || result < decision->win_length)) {
            decision->win_length = result;
        }
    }
    decision->better = NO_MOVE;
    decision->win_grade = grade_win(gradebook, decision);
    decision->loss_grade = grade_loss(gradebook, decision);
}

/* Agents without chance play the same game again and again, which is no new evidence. Returns the
 * slot that holds this move in this position, or the free one for it. */
static uint32_t *find_repeat(const Gradebook *gradebook, const Decision *decision) {
    const GameState *state = &decision->state;
    size_t slots = 2 * (size_t)gradebook->decision_capacity;
    size_t slot = NINEBOARD.canonical_hash(state) % slots;
    for (; gradebook->repeats[slot] != 0; slot = (slot + 1) % slots) {
        const Decision *known = &gradebook->decisions[gradebook->repeats[slot] - 1];
        if (known->move == decision->move && known->state.focus == state->focus &&
            memcmp(known->state.marks, state->marks, sizeof state->marks) == 0) {
            break;
        }
    }
    return &gradebook->repeats[slot];
}

static bool make_room_for_game(Gradebook *gradebook) {
    if (gradebook->game_count == gradebook->game_capacity) {
        int capacity = 2 * gradebook->game_capacity + FIRST_CAPACITY;
        GradedGame *games = realloc(gradebook->games, capacity * sizeof *games);
        if (games == NULL) {
            return false;
        }
        gradebook->games = games;
        gradebook->game_capacity = capacity;
    }
    if (gradebook->decision_count + GRADEBOOK_MAX_DIGITS <= gradebook->decision_capacity) {
        return true;
    }
    int capacity = 2 * gradebook->decision_capacity + FIRST_CAPACITY;
    Decision *decisions = realloc(gradebook->decisions, capacity * sizeof *decisions);
    if (decisions == NULL) {
        return false;
    }
    gradebook->decisions = decisions;
    free(gradebook->repeats);
    gradebook->repeats = calloc(2 * (size_t)capacity, sizeof *gradebook->repeats);
    if (gradebook->repeats == NULL) {
        return false;
    }
    gradebook->decision_capacity = capacity;
    for (int i = 0; i < gradebook->decision_count; i++) {
        *find_repeat(gradebook, &decisions[i]) = i + 1;
    }
    return true;
}

static void add_decision(Gradebook *gradebook, Decision *decision) {
    decision->legal = free_cells_of(&decision->state);
    gradebook->move_count++;
    uint32_t *slot = find_repeat(gradebook, decision);
    if (grid_count(decision->legal) > 1 && *slot == 0) {
        grade(gradebook, decision);
        gradebook->decisions[gradebook->decision_count++] = *decision;
        *slot = gradebook->decision_count;
    }
}

/* `turns` holds the loser's positions in order. */
static int find_lost_from(Gradebook *gradebook, const GameState *turns, int count) {
    int first = count - 1;
    while (first > 0 && solve(gradebook, &turns[first - 1], QUICK_NODES) == VALUE_LOSS) {
        first--;
    }
    return turns[first].turns + 1;
}

static int reference_depth(const char *name) {
    const char *depth = strchr(name, ':');
    bool is_plain = depth != NULL && (strncmp(name, "alphabeta:", strlen("alphabeta:")) == 0 ||
                                      strncmp(name, "minimax:", strlen("minimax:")) == 0);
    return is_plain && depth[1] >= '1' && depth[1] <= '9' && depth[2] == '\0' ? depth[1] - '0' : 0;
}

/* The referee's note begins as "X sent '5': ". */
static int refused_digit(const ResultRow *row) {
    char digit, quote;
    bool is_digit = row->cause == CAUSE_ILLEGAL_MOVE &&
                    sscanf(row->note, "%*c sent '%c%c", &digit, &quote) == 2 && quote == '\'' &&
                    digit >= '0' && digit <= '9';
    return is_digit ? digit - '0' : -1;
}

static bool is_repeat(const Gradebook *gradebook, const GradedGame *game) {
    for (const GradedGame *earlier = gradebook->games; earlier < game; earlier++) {
        if (earlier->side == game->side && strcmp(earlier->digits, game->digits) == 0) {
            return true;
        }
    }
    return false;
}

bool gradebook_add(Gradebook *gradebook, const ResultRow *row, Side side, const char *file,
                   long number, Error *error) {
    if (!make_room_for_game(gradebook)) {
        return error_set(error, "out of memory");
    }
    GradedGame *game = &gradebook->games[gradebook->game_count];
    *game = (GradedGame){.file = file,
                         .number = number,
                         .opening_length = row->opening_length > NINEBOARD.dealt_moves
                                               ? row->opening_length
                                               : NINEBOARD.dealt_moves,
                         .end = row->position->state,
                         .reference = reference_depth(row->names[side_other(side)]),
                         .side = side,
                         .outcome = row->outcome,
                         .cause = row->cause,
                         .refused = refused_digit(row)};
    bool timed = row->time_count > 0;
    Clock clock = clock_start((TimeControl){row->clock_initial, row->clock_permove});
    GameState turns[GRADEBOOK_MAX_DIGITS];
    int count = 0;
    GameState state;
    NINEBOARD.start(&state);
    for (int i = 0; i < row->position->length; i++) {
        Move move = row->position->moves[i];
        if (i >= game->opening_length && state.side == side) {
            Decision decision = {.state = state, .game = gradebook->game_count, .move = move};
            double seconds = timed ? row->seconds[i - row->opening_length] : 0;
            gradebook->longest_move = fmax(gradebook->longest_move, seconds);
            clock_credit(&clock);
            clock_charge(&clock, llround(seconds * 1e6));
            add_decision(gradebook, &decision);
            turns[count++] = state;
        }
        game->digits[i] = (char)('1' + move);
        NINEBOARD.play(&state, move);
    }
    game->is_repeat = is_repeat(gradebook, game);
    clock_credit(&clock);
    game->clock = timed && row->clock_initial > 0 ? clock_seconds_left(&clock) : NAN;
    if (graded_game_is_lost(game) && game->cause == CAUSE_TRIPLE && count > 0) {
        game->lost_from = find_lost_from(gradebook, turns, count);
    }
    gradebook->game_count++;
    return true;
}
