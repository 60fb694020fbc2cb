"""An agent with the habits of the course's Java and Prolog starters.

It takes the port as a bare argument, connects to the machine's own name,
and fails on an unknown message or on a close that comes before `end.`.
It plays the first free cell.
"""
import re
import socket
import sys

KNOWN = re.compile(
    r"(init|end|start\([xo]\)|second_move\(\d,\d\)|third_move\(\d,\d,\d\)"
    r"|(next|last)_move\(\d\)|(win|loss)\((triple|timeout|illegal_move)\)"
    r"|draw\(full_board\))\.\n")


def own_address() -> str:
    """The machine's own, where that is a loopback address."""
    try:
        address = socket.gethostbyname(socket.gethostname())
    except OSError:
        return "127.0.0.1"
    return address if address.startswith("127.") else "127.0.0.1"


def main() -> None:
    server = socket.create_connection((own_address(), int(sys.argv[1])))
    moves = ""
    for line in server.makefile():
        if not KNOWN.fullmatch(line):
            sys.exit(f"unknown message {line!r}")
        if line == "end.\n":
            return
        if line.startswith("start"):
            moves = ""
        moves += re.sub(r"\D", "", line)
        if line.startswith(("second", "third", "next")):
            moves += next(c for c in "123456789" if moves[-1] + c not in moves)
            server.sendall(moves[-1].encode() + b"\n")
    sys.exit("the server closed before `end.`")


if __name__ == "__main__":
    main()
