#!/usr/bin/env python3
"""Solves the same positions with two builds of the agent, and compares their CPU time.

usage: compare_solvers.py NEW_AGENT OLD_AGENT POSITIONS_FILE
"""
import math
import os
import subprocess
import sys


def children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def solve(agent: str, position: str) -> tuple[str, float]:
    """The value, and the CPU seconds of the whole process."""
    before = children_seconds()
    output = subprocess.check_output([agent, "solve", "--threads", "1", position], text=True)
    return output.split()[0], children_seconds() - before


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    new, old, path = sys.argv[1:]
    with open(path, encoding="utf-8-sig") as file:
        positions = [words[0] for words in map(str.split, file) if words and words[0][0] != "#"]
    new_total = old_total = log_ratios = 0.0
    for position in positions:  # in turns, so that a change in the machine's load touches both
        value, new_seconds = solve(new, position)
        old_value, old_seconds = solve(old, position)
        if value != old_value:
            sys.exit(f"{position}: {new} says {value}, but {old} says {old_value}")
        print(f"{position:20} {value:5} {new_seconds:7.2f} s {old_seconds:7.2f} s", flush=True)
        new_total += new_seconds
        old_total += old_seconds
        log_ratios += math.log(max(old_seconds, 0.01) / max(new_seconds, 0.01))
    print(f"in all {new_total:.1f} s against {old_total:.1f} s: "
          f"{old_total / new_total:.2f} times cheaper "
          f"(geometric mean {math.exp(log_ratios / len(positions)):.2f})")


if __name__ == "__main__":
    main()
