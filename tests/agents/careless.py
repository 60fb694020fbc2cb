"""A random agent with the habits of the course's Python starter.

It takes the port from its second argument, needs whole lines in each recv,
never resets its board, closes after `win` or `loss`, ignores `draw` and
`end.`, and spins once the server has closed.
"""
import random
import socket
import sys


def main() -> None:
    server = socket.create_connection(("localhost", int(sys.argv[2])))
    dice = random.Random(1)
    taken: set[tuple[int, int]] = set()
    board = 0
    while True:
        for line in server.recv(1024).decode().splitlines():
            assert line.endswith("."), f"half a line: {line}"
            if line.startswith(("win", "loss")):
                server.close()
                return
            if not line.startswith(("second", "third", "next")):
                continue
            cells = [int(digit) for digit in line if digit.isdigit()]
            if len(cells) > 1:
                board = cells.pop(0)
            for cell in cells:
                taken.add((board, cell))
                board = cell
            cell = dice.choice(
                [c for c in range(1, 10) if (board, c) not in taken])
            taken.add((board, cell))
            board = cell
            server.sendall(b"%d\n" % cell)


if __name__ == "__main__":
    main()
