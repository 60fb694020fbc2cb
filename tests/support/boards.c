#include "support/boards.h"

int boards_random_cell(unsigned cells, Random *random) {
    int16_t list[GRID_CELLS] = {0};
    return list[random_below(random, grid_list_cells(cells, list))];
}

Board boards_random(int marks, Random *random) {
    Position opening = games_random_position(&NINEBOARD, 2, random);
    Board board = board_from_state(&opening.state);
    Board last_choice = board;
    for (int played = 1; played < marks && board_safe_moves(&board) != 0; played++) {
        Board parent = board;
        board_play(&board, &parent, boards_random_cell(board_safe_moves(&parent), random));
        last_choice = moves_are_single(board_safe_moves(&board)) ? last_choice : board;
    }
    return last_choice;
}
