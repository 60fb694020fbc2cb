#!/bin/sh
# Runs the recipes of docs/matches.md as they are printed. Needs a built ./agent and ./servt, and
# bubblewrap, a JDK, SWI-Prolog, Python, GNU parallel and rsync.
set -eu
top=$(cd "$(dirname "$0")/.." && pwd)
manual=$top/docs/matches.md
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin" "$scratch/here"
cd "$scratch/here"
export HOME="$scratch" PATH="$scratch/bin:$PATH"

fail() {
    echo "recipes: $1" >&2
    exit 1
}

# Prints the manual's first block of code that holds the text.
recipe() {
    awk -v text="$1" '
        /^```/ { if (inside && index(block, text)) { printf "%s", block; found = 1; exit }
                 inside = !inside; block = ""; next }
        { block = block $0 "\n" }
        END { exit !found }' "$manual" || fail "no recipe holds '$1'"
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

# Takes a number of games, then results files.
expect_games_without_forfeits() {
    games=$1
    shift
    [ "$(cat "$@" | grep -cE ',(triple|full_board),')" = "$games" ] ||
        { cat "$@"; fail "$* should hold $games games, all played to the end"; }
}

for program in agent servt; do
    ln -s "$top/$program" .
    cp "$top/$program" "$scratch/bin/nineboard-$program"
done
echo 55 >one-opening

echo "A first match, and an SPRT"
run 'games.csv' --openings one-opening
expect_output '6 games'
run '--sprt'
expect_output 'H1 accepted'

echo "A class in four languages"
mkdir submissions submissions/ann submissions/bo submissions/cy submissions/z5550123
printf '#!/bin/sh\nexec ./engine --nodes 100 --hash 1 "$@"\n' >submissions/ann/agent
chmod +x submissions/ann/agent
cp "$top/agent" submissions/ann/engine
cp "$top/docs/example_agent.py" submissions/bo/agent.py
cp "$top/tests/agents/agent.pl" submissions/cy
printf '[agent].\nmain.\nhalt.\n' >submissions/cy/agent.wrap
javac -d submissions/z5550123 "$top/tests/agents/Agent.java"
recipe '# class.txt' >class.txt
run '--entrants class.txt' --openings one-opening --gauntlet
expect_games_without_forfeits 8 class.csv

echo "The table's Prolog entrant"
entrant=$(sed -n 's/^| .\(pl=".*"\). |.*/\1/p' "$manual")
(cd submissions/cy && sh -c "../../servt match $entrant random --shard 1/15 \
    --out ../../prolog.csv") >output
expect_games_without_forfeits 2 prolog.csv

echo "The class in the sandbox"
recipe 'exec bwrap' >"$scratch/bin/jail"
chmod +x "$scratch/bin/jail"
jail true || fail "bubblewrap cannot run on this machine"
recipe '] jail ' >class.txt
rm class.csv
run '--entrants class.txt' --openings one-opening --gauntlet
expect_games_without_forfeits 6 class.csv
for folder in /tmp /dev/shm; do
    jail sh -c "head -c 1000000 /dev/zero >$folder/file" || fail "$folder cannot be written"
    ! jail sh -c "head -c 70000000 /dev/zero >$folder/file" 2>output || fail "$folder is unbounded"
    expect_output 'No space'
done
for folder in / /dev /work; do
    ! jail touch "$folder/file" 2>output || fail "$folder can be written"
    expect_output 'Read-only'
done
jail test ! -e "$scratch" || fail "the home folder is in sight"
! jail python3 -c 'bytes(5 * 10**9)' 2>output || fail "memory is unbounded"
expect_output MemoryError

# In place of ssh: each "machine" is a folder here, which is also its home.
cat >"$scratch/bin/ssh" <<END
#!/bin/sh
while [ "\${1#lab}" = "\$1" ]; do shift; done
export HOME="$scratch/\$1"
shift
[ "\$1" != -- ] || shift
cd && exec sh -c "\$*"
END
chmod +x "$scratch/bin/ssh"
export PARALLEL_SSH="$scratch/bin/ssh" RSYNC_RSH="$scratch/bin/ssh"

echo "Shards on one machine, and on machines that share a folder"
run 'parallel -q ./servt'
expect_output '90 games'
rm shard[12].csv
ln -s . "$scratch/lab1"
ln -s . "$scratch/lab2"
run '--workdir'
expect_games_without_forfeits 90 shard*.csv

# Times differ from run to run, so a shard that started again would not give the same rows.
echo "Shards that resume on machines with no shared folder"
rm "$scratch/lab1" "$scratch/lab2" shard8.csv
mkdir "$scratch/lab1" "$scratch/lab2"
for shard in shard*.csv; do
    head -n 9 "$shard" | tee -a earlier >part && mv part "$shard"
done
run '--transferfile'
expect_output '90 games'
[ "$(cat shard[1-7].csv | grep -cFxf earlier)" = "$(wc -l <earlier)" ] || fail "games were lost"

echo "All recipes work."
