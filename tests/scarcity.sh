#!/bin/bash
# The agent must still win when memory is short, when threads are refused, and on one busy core.
# Linux only. Run it from the top folder, after `make`.
set -euo pipefail

# A copy that any user may run, wherever the source is.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
install -m 755 agent "$scratch"

# Plays two games as X against `random`, with the words before the agent.
expect_wins() {
    local wins
    wins=$(./servt -t 2 0.05 -n 2 --o-player random --x-player "$2 $scratch/agent --threads 4" |
        grep -c 'X wins (triple)' || true)
    if [ "$wins" != 2 ]; then
        echo "$1: the agent won $wins of 2 games" >&2
        exit 1
    fi
    echo "$1: ok"
}

# Checks the most threads that a long solve, outside the book, has at once, with the words before
# the agent.
expect_threads() {
    local most=0 count
    "${@:2}" "$scratch/agent" solve 5518 --threads 4 --time 1 >/dev/null &
    while count=$(sed -n 's/^Threads:\s*//p' "/proc/$!/status" 2>/dev/null); do
        most=$((count > most ? count : most))
        sleep 0.05
    done
    wait $!
    if [ "$most" != "$1" ]; then
        echo "${*:2}: the agent ran $most threads, not $1" >&2
        exit 1
    fi
}

expect_wins "100 MB of address space" "prlimit --as=$((100 << 20))"
expect_wins "40 MB of address space" "prlimit --as=$((40 << 20))"

# A thread counts as a process. The limit does not bind root, who must first become another user.
refuse=(prlimit --nproc=1)
[ "$(id -u)" != 0 ] || refuse=(setpriv --reuid=65534 --regid=65534 --clear-groups "${refuse[@]}")
expect_threads 4 env
expect_threads 1 "${refuse[@]}"
expect_wins "threads refused (1 of 4 ran)" "${refuse[*]}"

message=$(prlimit --as=$((7 << 20)) ./agent solve 55 --time 1 2>&1 || true)
grep -q 'not enough memory' <<<"$message"

core=$(taskset -cp $$ | sed 's/.*[ ,-]//')
taskset -c "$core" sh -c 'while :; do :; done' &
trap 'kill $!; rm -rf "$scratch"' EXIT
expect_wins "one busy core" "taskset -c $core"
