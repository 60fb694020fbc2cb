# shellcheck shell=sh
# For tests that run the recipes of the page named by $manual. Moves to a scratch folder that holds
# ./agent, ./servt and a file of one opening.
: "${manual:?}"
top=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin" "$scratch/here"
cd "$scratch/here" || exit
export HOME="$scratch" PATH="$scratch/bin:$PATH"

fail() {
    echo "$0: $1" >&2
    exit 1
}

# Prints the manual's first block of code that holds the text.
recipe() {
    awk -v text="$1" '
        /^```/ { if (inside && index(block, text)) { printf "%s", block; found = 1; exit }
                 inside = !inside; block = ""; next }
        { block = block $0 "\n" }
        END { exit !found }' "$top/$manual" || fail "no recipe holds '$1'"
}

# Runs that block with any further words after it, and keeps what it printed in ./output.
run() {
    commands=$(recipe "$1")
    shift
    sh -ec "$commands $*" >output 2>&1 || { cat output; fail "failed: $commands"; }
}

expect_output() {
    grep -q -- "$1" output || { cat output; fail "'$1' is not in that output"; }
}

for program in agent servt; do
    ln -s "$top/$program" .
    cp "$top/$program" "$scratch/bin/nineboard-$program"
done
echo 55 >one-opening
