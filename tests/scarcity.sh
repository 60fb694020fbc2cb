#!/bin/bash
# The agent must still win when memory is short, when threads are refused, and on one busy core.
# Linux only. Run it from the top folder, after `make`.
set -euo pipefail

# Plays two games as X against `random`, with the words before ./agent.
expect_wins() {
    local wins
    wins=$(./servt -t 2 0.05 -n 2 --o-player random --x-player "$2 ./agent --threads 4" |
        grep -c 'X wins (triple)' || true)
    if [ "$wins" != 2 ]; then
        echo "$1: the agent won $wins of 2 games" >&2
        exit 1
    fi
    echo "$1: ok"
}

expect_wins "100 MB of address space" "prlimit --as=$((100 << 20))"
expect_wins "40 MB of address space" "prlimit --as=$((40 << 20))"
# Each thread asks for a stack of this size, so none is granted.
expect_wins "threads refused" "prlimit --as=$((1 << 30)) --stack=$((2 << 30))"

message=$(prlimit --as=$((16 << 20)) ./agent solve 55 --time 1 2>&1 || true)
grep -q 'not enough memory' <<<"$message"

core=$(taskset -cp $$ | sed 's/.*[ ,-]//')
taskset -c "$core" sh -c 'while :; do :; done' &
trap 'kill $!' EXIT
expect_wins "one busy core" "taskset -c $core"
