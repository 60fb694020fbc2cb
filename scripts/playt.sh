#!/bin/sh
# Plays one game between two agents. The first is X.
#
#     scripts/playt.sh ./agent "python3 agent.py" 12345
set -eu

usage() {
    echo "usage: $0 PLAYER1 PLAYER2 [PORT]"
    echo "example: $0 ./agent 'python3 agent.py' 12345"
}

if [ "${1-}" = --help ]; then
    usage
    exit 0
fi
if [ $# -lt 2 ] || [ $# -gt 3 ]; then
    usage >&2
    exit 1
fi

servt=${NINEBOARD_BIN:-$(dirname "$0")/..}/servt
if [ ! -x "$servt" ]; then
    echo "$0: $servt is not built yet: run make" >&2
    exit 1
fi
exec "$servt" --x-player "$1" --o-player "$2" -p "${3:-0}"
