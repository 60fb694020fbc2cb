#!/bin/sh
# Installs as a user would, from the archive and from a clone, each in a path with spaces. Then it
# deletes the source and uses what was installed. Run it from the top folder, after a commit.
set -eu

# Root could hide a write to a place that users cannot touch.
if [ "$(id -u)" = 0 ]; then
    as_user() { setpriv --reuid 65534 --regid 65534 --clear-groups env HOME="$work" "$@"; }
else
    as_user() { "$@"; }
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/from archive"
make -s dist BUILD=build/dist
tar -xzf build/dist/nineboard-*.tar.gz -C "$work/from archive" --strip-components 1
git clone -q "file://$PWD" "$work/from clone"
[ "$(id -u)" != 0 ] || chown -R 65534:65534 "$work"
cd "$work"

use_installed() {
    bin=$1/bin
    as_user env PATH="$bin:$PATH" nineboard-servt match "nineboard-agent --nodes 500" random \
        --out "$1/games.csv" | grep -q '30 games'
    as_user "$bin/nineboard-servt" report "$1/games.csv" --html "$1/games.html" \
        --review-time 0.01 >/dev/null
    grep -q '</html>' "$1/games.html"
    rm "$1/games.csv" "$1/games.html"
    "$bin/nineboard-sandbox" --help | grep -q -e --show
    for name in agent servt; do
        MANWIDTH=100 man --warnings -l "$1/share/man/man1/nineboard-$name.1" >page 2>warnings
        grep -q -e '--json' page
        test ! -s warnings
    done
    # shellcheck disable=SC2016 # For the inner shell.
    bash -c '. "$1"; COMP_WORDS=("$2" match --sp) COMP_CWORD=2; _nineboard "$2" --sp match
        test "${COMPREPLY[*]}" = --sprt' - \
        "$1/share/bash-completion/completions/nineboard-servt" "$bin/nineboard-servt"
}

as_user make -s -j4 -C "from archive" install CC=clang CFLAGS='-O2 -Werror' PREFIX="$work/my tools"
as_user make -s -j4 -C "from clone" install CFLAGS=-O0 DESTDIR="$work/stage area" PREFIX=/usr
as_user make -s -C "from clone" install PREFIX="$work/gone"
as_user make -s -C "from clone" uninstall PREFIX="$work/gone"
test -z "$(find gone -type f)"

# To repeat the proofs, a user deletes one book or all of them.
for books in 24 '*'; do
    find "from clone/lib/agent/book/openings" -name "$books.book" -delete
    as_user make -s -C "from clone" CFLAGS=-O0
    "from clone/agent" solve --time 0.1 24 | grep -qx unknown
done
as_user make -s -C "from clone" prove OPENINGS=24 SECONDS=0.1 | grep -q '^unfinished'

rm -rf "from archive" "from clone"
use_installed "$work/my tools"
use_installed "$work/stage area/usr"
echo "Installing works."
