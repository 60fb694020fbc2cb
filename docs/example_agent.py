"""A small, correct agent for Nine-Board Tic-Tac-Toe.

    ./servt check "python3 docs/example_agent.py"

It wins when it can, and otherwise tries not to offer a win. To make it
stronger, replace `choose`.
"""
import argparse
import random
import re
import socket

CELLS = range(1, 10)
LINES = [{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {1, 4, 7},
         {2, 5, 8}, {3, 6, 9}, {1, 5, 9}, {3, 5, 7}]
REQUESTS = ("second_move", "third_move", "nth_move", "next_move")


def marks(moves: list[int], board: int, side: int) -> set[int]:
    """The cells that a side (0 for X, 1 for O) holds on a board.

    `moves` is the first board, then each cell played. So every number is the
    board of the one after it.
    """
    turns = range(side, len(moves) - 1, 2)
    return {moves[turn + 1] for turn in turns if moves[turn] == board}


def free_cells(moves: list[int]) -> list[int]:
    taken = marks(moves, moves[-1], 0) | marks(moves, moves[-1], 1)
    return [cell for cell in CELLS if cell not in taken]


def winning_cells(moves: list[int]) -> list[int]:
    """The cells with which the side to move makes three in a row."""
    own = marks(moves, moves[-1], (len(moves) - 1) % 2)
    return [cell for cell in free_cells(moves)
            if any(line <= own | {cell} for line in LINES)]


def choose(moves: list[int]) -> int:
    free = free_cells(moves)
    safe = [cell for cell in free if not winning_cells(moves + [cell])]
    return random.choice(winning_cells(moves) or safe or free)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("-p", dest="port", type=int, default=31415)
    port = parser.parse_args().port
    moves: list[int] = []
    with socket.create_connection(("localhost", port)) as server:
        # Whole lines, however they arrive; the loop ends if the server goes.
        for message in server.makefile():
            if message.startswith("start"):
                moves = []
            elif message.startswith(REQUESTS):
                moves += map(int, re.findall(r"\d", message))
                moves.append(choose(moves))
                server.sendall(f"{moves[-1]}\n".encode())
            elif message.startswith("end"):
                break


if __name__ == "__main__":
    main()
