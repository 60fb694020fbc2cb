# shellcheck shell=sh
# For tests of installed programs. Makes the folder $work, outside the checkout, for them to run in.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Root could hide a write to a place that users cannot touch.
if [ "$(id -u)" = 0 ]; then
    chown 65534:65534 "$work"
    as_user() { setpriv --reuid 65534 --regid 65534 --clear-groups env HOME="$work" "$@"; }
else
    as_user() { "$@"; }
fi

# Takes a text, then a command that must succeed and print it.
expect() {
    text=$1
    shift
    as_user env PATH="$prefix/bin:/usr/bin:/bin" "$@" >"$work/output" 2>&1 &&
        grep -q -e "$text" "$work/output" && return
    cat "$work/output"
    echo "$prefix: no '$text' from: $*" >&2
    exit 1
}

# Moves to a new folder, to use the programs under the prefix that is given.
enter() {
    prefix=$1
    example=$prefix/share/doc/nineboard/docs/example_agent.py
    cd "$(as_user mktemp -d "$work/use.XXXXXX")" || exit
}

play_and_check() {
    expect '30 games' nineboard-servt match Zoë='nineboard-agent --nodes 500' random --out games.csv
    expect 'Zoë' nineboard-servt report games.csv --html games.html --review-time 0.001
    expect '</html>' cat games.html
    for encoding in UTF-16 UTF-16BE WINDOWS-1252; do
        iconv -f UTF-8 -t "$encoding" games.csv >"$encoding.csv"
        expect 'Zoë' nineboard-servt report "$encoding.csv"
    done
    expect '^Fine' nineboard-servt check --budget 0 "python3 '$example'"
}

mark_an_archive() {
    mkdir -p class/ann
    cp "$example" agent.py
    tar -cf class/ann/submission.tar agent.py
    echo 55 >opening.txt
    expect marks.csv nineboard-servt mark class --against random --openings opening.txt --budget 0 --out marks
    expect ',ok,' cat marks/marks.csv
    expect sealed nineboard-sandbox echo sealed
}

read_the_help() {
    for name in agent servt sandbox; do
        MANWIDTH=100 man --warnings -l "$prefix/share/man/man1/nineboard-$name".1* >page 2>warnings
        grep -q "^ *nineboard-$name .*\[" page
        test ! -s warnings
    done
    # shellcheck disable=SC2016 # For the inner shell.
    expect '^--sprt$' bash -c '. "$1"; COMP_WORDS=(nineboard-servt match --sp) COMP_CWORD=2
        _nineboard nineboard-servt --sp match; echo "${COMPREPLY[*]}"' - \
        "$prefix/share/bash-completion/completions/nineboard-servt"
}
