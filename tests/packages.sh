#!/bin/sh
# Uses what `make packages` wrote, outside the checkout. It installs the Debian package and removes it
# again, so it needs root. Run it from the top folder of an x86-64 machine.
#
#     sh tests/packages.sh X86_64_SYSROOT ARM64_SYSROOT     # each holds glibc 2.17
set -eu
# shellcheck source=tests/install_tools.sh
. tests/install_tools.sh
build=$PWD/build
signature=$(cat tests/data/bench-signature.txt)
version=$(./agent --version | cut -d ' ' -f 2)

unpack() {
    as_user tar -xzf - -C "$work" <"$build/nineboard-$version-$1.tar.gz"
    enter "$work/nineboard-$version-$1"
}

use_everything() {
    play_and_check
    mark_an_archive
    read_the_help
    expect '</html>' cat "$prefix/share/nineboard/nineboard.html"
}

# Takes a processor and its sysroot. Puts scripts in place of the programs, which run them there.
emulate() {
    cp -R "$2" "$work/$1"
    for program in "$prefix/bin/nineboard-agent" "$prefix/bin/nineboard-servt"; do
        mv "$program" "$program.real"
        printf '#!/bin/sh\nexec %s "%s" "$@"\n' \
            "qemu-$1 -cpu max -L '$work/$1' -E LD_LIBRARY_PATH=/lib64" "$program.real" >"$program"
        chmod 755 "$program"
    done
    expect libc-2.17.so readlink "$work/$1/lib64/libc.so.6"
    expect "=> /lib64/libc.so.6" env QEMU_SET_ENV=LD_TRACE_LOADED_OBJECTS=1 nineboard-agent
    expect "^$signature$" nineboard-agent bench signature
}

echo "The archive for x86-64, here and on glibc 2.17"
unpack linux-x86_64
use_everything
enter "$prefix"
emulate x86_64 "$1"
play_and_check

# The sandbox would hide the emulator's sysroot, so this marks nothing.
echo "The archive for arm64, on glibc 2.17"
unpack linux-arm64
emulate aarch64 "$2"
play_and_check

echo "The archive for macOS, which cannot run here"
unpack macos-arm64
for name in agent servt; do
    expect 'Mach-O 64-bit arm64 executable' file "$prefix/bin/nineboard-$name"
done

echo "The Debian package"
package=$build/nineboard_${version}_amd64.deb
lintian --allow-root --fail-on error,warning "$package"
dpkg-deb --field "$package" Depends | grep bubblewrap | grep -q libarchive-tools
trap 'rm -rf "$work"; dpkg --purge nineboard' EXIT
dpkg --install "$package"
enter /usr
use_everything
echo "The packages work."
