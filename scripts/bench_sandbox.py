#!/usr/bin/env python3
"""What the sandbox adds to a game.

Plays the same match in turns, bare and with both seats sealed.
Run it from the top folder, after `make`: python3 scripts/bench_sandbox.py
"""
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

TURNS = 7
GAMES = 30


def milliseconds_a_game(entrants: Path, *options: str) -> float:
    command = ["./servt", "match", "--entrants", str(entrants), "--jobs", "1"]
    start = time.perf_counter()
    report = subprocess.check_output([*command, *options], text=True)
    seconds = time.perf_counter() - start
    if f"{GAMES} games" not in report or "Forfeits: none" not in report:
        raise SystemExit(report)
    return 1000 * seconds / GAMES


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy("agent", folder)
        entrants = Path(folder, "entrants.txt")
        entrants.write_text("[.] ./agent --player random\n" * 2)
        turns = [(milliseconds_a_game(entrants),
                  milliseconds_a_game(entrants, "--sandbox"))
                 for _ in range(TURNS)]
    bare, sealed = (statistics.median(times) for times in zip(*turns))
    print(f"bare {bare:.1f} ms a game, sealed {sealed:.1f} ms: "
          f"{sealed - bare:.1f} ms more, {sealed / bare:.2f} times as long")


if __name__ == "__main__":
    main()
