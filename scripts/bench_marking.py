"""How `servt mark` scales: CPU time and peak memory by the size of a class.

    python3 scripts/bench_marking.py 30 300

Run it from the top folder, on Linux, after `make`. It needs bsdtar. The class
is a zip from Moodle. Each student has a quick agent and a draft that does
not build, and gets a trial, a check, two games and a page.
"""
import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path


def peak_kilobytes(pid: int) -> int:
    """Of that process alone: rusage would count the agents that it ran."""
    status = Path(f"/proc/{pid}/status").read_text()
    found = re.search(r"VmHWM:\s*(\d+)", status)
    return int(found[1]) if found else 0


def mark(folder: Path) -> tuple[float, int]:
    """The CPU seconds of servt and all that it ran, and its peak memory."""
    before = os.times()
    servt = subprocess.Popen(
        [Path("servt").resolve(), "mark", "class.zip", "--against", "random",
         "--openings", "opening", "--budget", "0", "--no-sandbox",
         "--jobs", "2"],
        cwd=folder, stdout=subprocess.DEVNULL)
    peak = 0
    while servt.poll() is None:
        peak = max(peak, peak_kilobytes(servt.pid))
        time.sleep(0.01)
    if servt.returncode != 0:
        sys.exit("servt mark failed")
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4]), peak


def write_class(path: Path, size: int) -> None:
    agent = Path("agent").resolve()
    files = {"Makefile": "agent:\n\tcp play agent\n",
             "play": f"#!/bin/sh\nexec '{agent}' --player alphabeta -d 2 $*\n",
             "old/Makefile": "agent:\n\tfalse\n"}
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(size):
            for name, text in files.items():
                archive.writestr(
                    f"Ann Lee_{number}_assignsubmission_file_/{name}", text)


def main() -> None:
    print("submissions  CPU s  each, ms  peak MB  CPU s to run again")
    for size in map(int, sys.argv[1:] or ["30", "300"]):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            write_class(folder / "class.zip", size)
            (folder / "opening").write_text("55\n")
            seconds, peak = mark(folder)
            again, _ = mark(folder)
        print(f"{size:11}  {seconds:5.1f}  {1000 * seconds / size:8.0f}"
              f"  {peak / 1024:7.1f}  {again:18.2f}", flush=True)


if __name__ == "__main__":
    main()
