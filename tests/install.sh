#!/bin/sh
# Installs as a user would, from the archive and from a clone, each in a path with spaces. Then it
# deletes the source and uses what was installed. Run it from the top folder, after a commit.
set -eu
# shellcheck source=tests/install_tools.sh
. tests/install_tools.sh

mkdir "$work/from archive"
make -s dist BUILD=build/dist
tar -xzf build/dist/nineboard-*.tar.gz -C "$work/from archive" --strip-components 1
git clone -q "file://$PWD" "$work/from clone"
[ "$(id -u)" != 0 ] || chown -R 65534:65534 "$work"
cd "$work"

as_user make -s -j4 -C "from archive" install CC=clang CFLAGS='-O0 -Werror' PREFIX="$work/my tools"
as_user make -s -j4 -C "from clone" install CFLAGS=-O1 DESTDIR="$work/stage area" PREFIX=/usr
as_user make -s -C "from clone" install PREFIX="$work/gone"
as_user make -s -C "from clone" uninstall PREFIX="$work/gone"
test -z "$(find gone -type f)"

# To repeat the proofs, a user deletes one book or all of them.
for books in 24 '*'; do
    find "from clone/lib/agent/book/openings" -name "$books.book" -delete
    as_user make -s -C "from clone" CFLAGS=-O1
    "from clone/agent" solve --time 0.1 24 | grep -qx unknown
done
as_user make -s -C "from clone" prove OPENINGS=24 SECONDS=0.1 | grep -q '^unfinished'

rm -rf "from archive" "from clone"
for installed in "$work/my tools" "$work/stage area/usr"; do
    enter "$installed"
    play_and_check
    read_the_help
done
echo "Installing works."
