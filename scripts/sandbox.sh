#!/bin/sh
# Another name for `servt sandbox`. `make install` calls this nineboard-sandbox.
here=$(dirname "$(readlink -f "$0" 2>/dev/null || echo "$0")")
for servt in "$here/nineboard-servt" "${NINEBOARD_BIN:-$here/..}/servt" nineboard-servt; do
    [ ! -x "$servt" ] || break
done
if [ "${1:-}" = --help ]; then
    "$servt" sandbox --help | sed '1s/servt sandbox/nineboard-sandbox/'
else
    exec "$servt" sandbox "$@"
fi
