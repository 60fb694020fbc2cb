#!/usr/bin/env python3
"""Soaks `servt match`: faulty entrants, and the runner killed at random.

Fails on a lost or doubled game, a stray process or a leaked descriptor.
Linux only. `make soak GAMES=100000` builds what it needs and runs it.
"""
import argparse
import collections
import contextlib
import csv
import math
import os
import random
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FAULTS = ["absent", "crash", "dead", "double", "flood-socket", "flood-stdout",
          "flood-stderr", "fork", "hang", "illegal", "spin"]
SOUND_ENTRANTS = 35
JOBS = 12  # Many games only wait for an entrant that hangs.
MOST_RUNNER_DESCRIPTORS = 24 * JOBS + 8
MOST_ENTRANT_DESCRIPTORS = 6
LONGEST_RUN_SECONDS = 4
PATIENCE_SECONDS = 60


def require(holds: bool, complaint: str) -> None:
    if not holds:
        sys.exit(f"soak: {complaint}")


class Soak:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.servt = str(options.servt)
        self.quirky = options.quirky.resolve()
        self.folder = folder
        self.results = folder / "results.csv"
        self.dice = random.Random(options.seed)
        self.saved = b""
        self.kills = 0
        self.peak_descriptors = 0
        self.peak_kilobytes = 0
        entrants = ["random"] * SOUND_ENTRANTS + [
            f"{fault}={shlex.quote(str(self.quirky))} {fault}"
            for fault in FAULTS]
        per_opening = len(entrants) * (len(entrants) - 1)
        openings = math.ceil(options.games / per_opening)
        self.games = openings * per_opening
        (folder / "openings").write_text("".join(
            f"{self.dice.randint(1, 9)}{self.dice.randint(1, 9)}\n"
            for _ in range(openings)))
        self.command = [
            self.servt, "match", *entrants, "-t", "0.2", "0.02",
            "--connect-timeout", "0.5", "--jobs", str(JOBS),
            "--openings", str(folder / "openings"), "--out", str(self.results)]

    def processes(self) -> list[Path]:
        """All that a runner started, known by an inherited variable."""
        mark = f"SOAK={self.folder}\0".encode()
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if mark in (process / "environ").read_bytes():
                    found.append(process)
        return found

    def check_descriptors(self, runner: int) -> None:
        for process in self.processes():
            with contextlib.suppress(OSError):
                entrant = (process / "exe").resolve() == self.quirky
                count = len(os.listdir(process / "fd"))
                require(not entrant or count <= MOST_ENTRANT_DESCRIPTORS,
                        f"an entrant has {count} descriptors")
                if process.name == str(runner):
                    self.peak_descriptors = max(self.peak_descriptors, count)
                    self.note_memory(process)
        require(self.peak_descriptors <= MOST_RUNNER_DESCRIPTORS,
                f"the runner has {self.peak_descriptors} descriptors")

    def note_memory(self, process: Path) -> None:
        for line in (process / "status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                kilobytes = int(line.split()[1])
                self.peak_kilobytes = max(self.peak_kilobytes, kilobytes)

    def check_no_strays(self, patience: float) -> None:
        deadline = time.monotonic() + patience
        while (strays := self.processes()) and time.monotonic() < deadline:
            time.sleep(0.01)
        require(not strays, f"stray processes: {[p.name for p in strays]}")

    def check_nothing_lost(self) -> None:
        now = self.results.read_bytes() if self.results.exists() else b""
        require(now.startswith(self.saved), "a saved game changed or vanished")
        self.saved = now[:now.rfind(b"\n") + 1]

    def tear_last_row(self) -> None:
        """As a crash in mid-write would, which a kill hardly ever hits."""
        if self.saved.count(b"\n") > 1:
            os.truncate(self.results,
                        len(self.saved) - self.dice.randint(2, 40))
            self.saved = self.saved[:self.saved.rfind(b"\n", 0, -1) + 1]

    def run_once(self) -> bool:
        """Returns whether the match came to its end."""
        runner = subprocess.Popen(
            self.command, env={**os.environ, "SOAK": str(self.folder)},
            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        blow = self.dice.choice([signal.SIGKILL, signal.SIGKILL,
                                 signal.SIGTERM, signal.SIGINT])
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                runner.wait(self.dice.uniform(0, LONGEST_RUN_SECONDS))
            self.check_descriptors(runner.pid)
        finally:
            runner.send_signal(blow)
        status = runner.wait(PATIENCE_SECONDS)
        self.check_no_strays(
            PATIENCE_SECONDS if status == -signal.SIGKILL else 0)
        said = runner.communicate()[1]
        starved = status == 1 and "unplayed, as other work" in said
        require(status in (0, -blow) or starved, said)
        self.check_nothing_lost()
        if status == -signal.SIGKILL and self.dice.random() < 0.5:
            self.tear_last_row()
        self.kills += status != 0
        return status == 0

    def check_results(self) -> None:
        with self.results.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        numbers = sorted(int(row["game"]) for row in rows)
        require(numbers == list(range(1, self.games + 1)),
                "games are missing or doubled")
        subprocess.run([self.servt, "report", str(self.results)], check=True,
                       stdout=subprocess.DEVNULL)
        causes = collections.Counter(row["cause"] for row in rows)
        print(f"{self.games} games, each once, over {self.kills} kills:",
              ", ".join(f"{n} {cause}" for cause, n in causes.most_common()))
        print(f"no stray process; the runner held at most "
              f"{self.peak_descriptors} descriptors and "
              f"{self.peak_kilobytes} KB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, help="play at least this many")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--servt", default="./servt")
    parser.add_argument("--quirky", type=Path,
                        default="build/tests/agents/quirky")
    options = parser.parse_args()
    # In a background job it is ignored, which the runner would inherit.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder:
        soak = Soak(options, Path(folder))
        while not soak.run_once():
            if sys.stderr.isatty():
                rows = soak.saved.count(b"\n")
                print(f"{100 * rows // soak.games}%", end="\r",
                      file=sys.stderr)
        soak.check_results()


if __name__ == "__main__":
    main()
