#!/usr/bin/env python3
"""Counts the positions in which an agent misses the only winning move.

usage: count_misses.py SERVT AGENT_COMMAND POSITIONS_FILE

Each line of the file is a position and its winning cell.
"""
import re
import subprocess
import sys


def ask(servt: str, agent: str, position: str) -> str:
    """The cell that the agent plays. Its judgement by servt is not needed."""
    command = [servt, "ask", "--direct", "--time", "0.001", agent, position]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout
    played = re.search(r"the agent plays cell (\d)", output)
    if played is None:
        sys.exit(f"{position}: the agent gave no move")
    return played[1]


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    servt, agent, path = sys.argv[1:]
    with open(path, encoding="utf-8-sig") as file:
        lines = [line.partition("#")[0].split() for line in file]
    for number, words in enumerate(lines, 1):
        if words and not re.fullmatch(r"[1-9]+ [1-9]", " ".join(words)):
            sys.exit(f"{path}, line {number}: expected a position and a cell")
    cases = [words for words in lines if words]
    misses = 0
    for position, winning in cases:
        played = ask(servt, agent, position)
        if played != winning:
            misses += 1
            print(f"{position:20} plays {played}, not {winning}", flush=True)
    print(f"{misses} misses in {len(cases)} positions")


if __name__ == "__main__":
    main()
