#!/usr/bin/env python3
"""Compares the CPU time that two builds take to solve the same positions.

usage: compare_solvers.py NEW_AGENT OLD_AGENT POSITIONS_FILE
"""
import math
import resource
import subprocess
import sys


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def solve(agent: str, position: str) -> tuple[str, float]:
    """The value, and the CPU seconds of the whole process."""
    before = children_seconds()
    command = [agent, "solve", "--threads", "1", position]
    output = subprocess.check_output(command, text=True)
    return output.split()[0], children_seconds() - before


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    new, old, path = sys.argv[1:]
    with open(path, encoding="utf-8-sig") as file:
        lines = [line.partition("#")[0].split() for line in file]
    positions = [words[0] for words in lines if words]
    if not positions:
        sys.exit(f"{path} holds no position")
    new_total = old_total = log_ratios = 0.0
    # In turns, so that a change in the machine's load touches both.
    for position in positions:
        value, new_seconds = solve(new, position)
        old_value, old_seconds = solve(old, position)
        if value != old_value:
            sys.exit(f"{position}: now {value}, but was {old_value}")
        print(f"{position:20} {value:5}",
              f"{new_seconds:7.2f} s {old_seconds:7.2f} s", flush=True)
        new_total += new_seconds
        old_total += old_seconds
        log_ratios += math.log(old_seconds / new_seconds)
    print(f"in all {new_total:.1f} s against {old_total:.1f} s: "
          f"{old_total / new_total:.2f} times cheaper "
          f"(geometric mean {math.exp(log_ratios / len(positions)):.2f})")


if __name__ == "__main__":
    main()
