#!/bin/sh
# Fails if a makefile uses what GNU make gained after 3.81, which is the version that macOS has.
set -eu

awk '
    function refuse(what) {
        printf "%s:%d: GNU make 3.81 lacks %s\n", FILENAME, FNR, what
        failed = 1
    }
    { recipe = continued ? recipe : /^\t/; continued = /\\$/ }
    /^[ \t]*#/ { next }
    /\$[({](file|guile|intcmp|let)[ \t]/ { refuse("that function") }
    /\.(ONESHELL|NOTINTERMEDIATE|WAIT|RECIPEPREFIX|SHELLFLAGS|SHELLSTATUS|EXTRA_PREREQS)/ ||
        /GNUMAKEFLAGS|MAKE_HOST|MAKE_TERM(OUT|ERR)/ { refuse("that special name") }
    /(MAKEFLAGS|\$\(MAKE\)).* (-O|--(output-sync|eval|trace|shuffle))/ { refuse("that option") }
    recipe { next }
    /(^|[:\t ])private[ \t]/ { refuse("private") }
    /^ *(override +)?(undefine|-?load)[ \t]/ { refuse("that directive") }
    /^ *(override +|export +)*define[ \t].*=/ { refuse("an operator after define") }
    /^[^=]*(::|!)=/ { refuse("that assignment") }
    /^[^=]*&:/ { refuse("grouped targets") }
    END { exit failed }
' "$@" >&2
