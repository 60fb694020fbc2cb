#!/usr/bin/env python3
"""Plays one game, and prints X's result and its longest move in seconds.

usage: time_game.py REFEREE X_COMMAND O_COMMAND OPENING

The course's referee reports no times, so X's messages pass through this
script, which times them. The exit status is 0 only if X wins by a triple.
"""
import re
import select
import shlex
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

LOOPBACK = "127.0.0.1"
CONNECT_SECONDS = 10
REQUESTS = (b"third_move(", b"next_move(")
RESULTS = (b"win(", b"loss(", b"draw(")


def start(cleanup: ExitStack, command: str, port: int) -> None:
    words = shlex.split(command) + ["-p", str(port)]
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL)
    cleanup.callback(process.wait)
    cleanup.callback(process.kill)


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


def connect_to_referee(port: int) -> socket.socket:
    deadline = time.monotonic() + CONNECT_SECONDS
    while time.monotonic() < deadline:
        try:
            return socket.create_connection((LOOPBACK, port))
        except ConnectionRefusedError:
            time.sleep(0.02)
    raise TimeoutError("the referee did not listen")


def start_x(cleanup: ExitStack, command: str) -> socket.socket:
    with socket.create_server((LOOPBACK, 0)) as server:
        server.settimeout(CONNECT_SECONDS)
        start(cleanup, command, server.getsockname()[1])
        try:
            return server.accept()[0]
        except TimeoutError:
            raise TimeoutError("X did not connect") from None


def wait_for_o(referee: socket.socket) -> None:
    """The referee says nothing to X until O has connected."""
    if not select.select([referee], [], [], CONNECT_SECONDS)[0]:
        raise TimeoutError("O did not connect")


def relay(referee: socket.socket, x: socket.socket) -> tuple[str, float]:
    """Returns the result that X is told, and its longest move."""
    longest = 0.0
    x.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    answers = x.makefile("rb")
    for message in referee.makefile("rb"):
        if message.startswith(RESULTS):
            return message.decode().strip(".\n"), longest
        asked_at = time.monotonic()
        x.sendall(message)
        if message.startswith(REQUESTS):
            answer = answers.readline()
            longest = max(longest, time.monotonic() - asked_at)
            if not answer:
                raise ConnectionError("X left before the game ended")
            referee.sendall(answer)
    raise ConnectionError("the referee left before the game ended")


def play(referee: str, x: str, o: str, opening: str) -> tuple[str, float]:
    with ExitStack() as cleanup:
        port = free_port()
        start(cleanup, f"{referee} -m {opening[0]} {opening[1]}", port)
        # The first to connect is X.
        to_referee = cleanup.enter_context(connect_to_referee(port))
        to_x = cleanup.enter_context(start_x(cleanup, x))
        start(cleanup, o, port)
        wait_for_o(to_referee)
        result_and_time = relay(to_referee, to_x)
    return result_and_time


def main() -> None:
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    referee, x, o, opening = sys.argv[1:]
    if not re.fullmatch(r"[1-9]{2}", opening):
        sys.exit(f"{opening!r} is not a board and a cell, such as 51")
    try:
        result, longest = play(referee, x, o, opening)
    except (OSError, ValueError) as error:
        sys.exit(f"opening {opening}: {error}")
    print(f"{opening} {result} {longest:.3f}")
    sys.exit(result != "win(triple)")


if __name__ == "__main__":
    main()
