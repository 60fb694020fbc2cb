#!/bin/sh
# Makes sure that the tests can use cmocka. Where Debian or Ubuntu lacks it, this unpacks the
# distribution's packages into FOLDER/include and FOLDER/lib, which needs no root.
set -eu

mkdir -p "$1/include" "$1/lib"
folder=$(cd "$1" && pwd)

is_installed() {
    printf '#include <%s.h>\n' stdarg stddef stdint setjmp cmocka >"$folder/probe.c"
    echo 'int main(void) { return 0; }' >>"$folder/probe.c"
    # shellcheck disable=SC2086 # Both may hold several words.
    ${CC:-cc} ${FLAGS:-} -o "$folder/probe" "$folder/probe.c" -lcmocka 2>/dev/null
}

# A fresh machine may have no package lists, or stale ones, so apt gets lists of its own.
download() {
    apt-get -qq download libcmocka-dev libcmocka0 2>/dev/null && return
    mkdir -p lists/partial cache
    set -- -qq -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" \
        -o "APT::Sandbox::User=$(id -un)"
    apt-get "$@" update 2>/dev/null || true
    apt-get "$@" download libcmocka-dev libcmocka0
}

unpack() {
    mkdir -p "$folder/packages"
    cd "$folder/packages"
    download || return 1
    for package in ./*.deb; do
        dpkg-deb -x "$package" . || return 1
    done
    cp usr/include/cmocka*.h ../include && cp -P usr/lib/*/libcmocka.so* ../lib
}

if is_installed; then
    exit 0
fi
if command -v apt-get >/dev/null && command -v dpkg-deb >/dev/null; then
    echo "cmocka is not installed, so its package is being unpacked into $1."
    if (unpack); then
        rm -rf "$folder/packages"
        exit 0
    fi
fi
cat >&2 <<'END'
The tests need cmocka. Install it, and run `make test` again:
  Debian, Ubuntu   sudo apt-get install libcmocka-dev
  Fedora           sudo dnf install libcmocka-devel
  Arch             sudo pacman -S cmocka
  macOS            brew install cmocka
                   make test CPPFLAGS="-I$(brew --prefix)/include" LDFLAGS="-L$(brew --prefix)/lib"
END
exit 1
