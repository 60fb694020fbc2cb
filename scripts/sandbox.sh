#!/bin/sh
# Runs a command with only the system and the current folder in sight. `make install` calls this
# nineboard-sandbox; docs/marking.md says what it stops and what it does not.
set -eu

usage() {
    cat <<'END'
usage: nineboard-sandbox [--show FOLDER]... COMMAND [ARGUMENT]...

Runs a command under bubblewrap, with only the system and the current folder in sight. What it
writes vanishes when it ends. With SERVT_BUILDING set, as `servt mark` does for a build, it writes
to the current folder itself and has no network.

  --show FOLDER  also show this folder, read-only, such as a Python outside /usr

Example:
  servt mark submissions --against random --wrap nineboard-sandbox
END
}

fail() {
    echo "nineboard-sandbox: $1" >&2
    exit 1
}

case ${1:-} in
--help) usage && exit ;;
'') usage >&2 && exit 1 ;;
esac
command -v bwrap >/dev/null || fail "bwrap is not installed; it is in the package bubblewrap"

# The shell has one list. So bwrap's options are put after the command, which then goes to the end.
words=$#
while [ "$words" -gt 0 ] && [ "$1" = --show ]; do
    case $words,${2:-} in
    1,* | *,[!/]* | *,) fail "--show takes a folder's whole path" ;;
    esac
    set -- "$@" --ro-bind "$2" "$2"
    shift 2
    words=$((words - 2))
done
[ "$words" -gt 0 ] || fail "no command was given"

if [ -n "${SERVT_BUILDING:-}" ]; then
    set -- "$@" --bind "$PWD" /work --remount-ro / --
else
    # A copy in memory, so that an agent can keep a log, and no game leaves anything for the next.
    set -- "$@" --share-net --ro-bind "$PWD" /submission --size 512000000 --tmpfs /work \
        --remount-ro / -- sh -c 'cp -RPp /submission/. . && exec "$@"' sh
fi
while [ "$words" -gt 0 ]; do
    set -- "$@" "$1"
    shift
    words=$((words - 1))
done

# `ulimit -v` would stop Java, which reserves far more addresses than it uses. A lower limit stays.
# shellcheck disable=SC3045 # Every shell on Linux has -d.
ulimit -d 4000000 2>/dev/null || true
exec env -i PATH="$PATH" HOME=/tmp LANG=C.UTF-8 SERVT_GAME="${SERVT_GAME:-}" \
    SERVT_CLOCK="${SERVT_CLOCK:-}" SERVT_THREADS="${SERVT_THREADS:-}" JAVA_TOOL_OPTIONS=-Xmx2g \
    bwrap --unshare-all --die-with-parent --new-session --cap-drop ALL \
    --ro-bind /usr /usr --ro-bind /etc /etc --ro-bind-try /bin /bin --ro-bind-try /sbin /sbin \
    --ro-bind-try /lib /lib --ro-bind-try /lib64 /lib64 --proc /proc --dev /dev \
    --size 64000000 --tmpfs /dev/shm --size 256000000 --tmpfs /tmp --remount-ro /dev \
    --chdir /work "$@"
