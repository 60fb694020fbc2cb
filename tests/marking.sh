#!/bin/sh
# Marks a mock class with real compilers and interpreters, by the recipes of docs/marking.md.
# Needs a built ./agent and ./servt, a C++ compiler, a JDK, SWI-Prolog, Python, bubblewrap and GNU
# parallel.
set -eu
manual=docs/marking.md
# shellcheck source=tests/recipe_tools.sh
. "$(dirname "$0")/recipe_tools.sh"
ln -s "$top/scripts" .
quick='--openings one-opening --budget 0'

# Takes a submission's name, its status and a part of its row.
expect_row() {
    grep -F -- "$1,$2," marks/marks.csv | grep -qF -- "$3" ||
        { cat marks/marks.csv; fail "$1 should be $2, with '$3'"; }
}

# Takes a path under submissions/, and writes the input there.
submit() {
    mkdir -p "submissions/$(dirname "$1")"
    cat >"submissions/$1"
}

c_agent() {
    sed "s/^int main(int argc, char \*\*argv) {/& char *words[] = {0, \"$1\", argv[1], argv[2]};\
 argv = words; argc = 4;/" "$top/tests/agents/quirky.c"
}

echo "A class in five languages, in the sandbox"
c_agent plain | submit 'Zoë Müller/ass3/src/agent.c'
printf 'agent: agent.o\r\n\tcc -o agent agent.o\r\n' | submit 'Zoë Müller/ass3/src/makefile'
echo stale | submit 'Zoë Müller/ass3/src/agent'
echo stale | submit 'Zoë Müller/ass3/src/agent.o'
c_agent plain | sed 's/^int main(/int play(/' | submit 'mixed/my player.c'
echo 'extern "C" int play(int, char **);
int main(int n, char **v) { delete new int; return play(n, v); }' | submit mixed/main.cpp
{ echo 'package ttt;'; cat "$top/tests/agents/Agent.java"; } | submit java/src/agent.java
{ echo 'open("log", "w").write("a")'; cat "$top/docs/example_agent.py"; } | submit '=cmd/AGENT.PY'
submit prolog/Agent.pl <"$top/tests/agents/agent.pl"
printf '[agent].\ncurrent_prolog_flag(argv, [_, _ | _]), main.\n' | submit prolog/agent.wrap
echo 'int main(void) { return missing; }' | submit typo/agent.c
sed 's/^    free = free_cells(moves)$/    free = moves[99]/' "$top/docs/example_agent.py" |
    submit crash/agent.py
mkdir submissions/empty
cp -R submissions handed-in
run '--against rung:4' "$quick"
diff -r submissions handed-in || fail "the submissions were changed"
expect_row 'Zoë Müller' ok 'make,4,'
expect_row mixed ok 'c++,4,'
expect_row java ok 'java,4,'
expect_row "'=cmd" ok 'python,4,'
expect_row prolog ok 'prolog,4,'
! grep ',ok,' marks/marks.csv | grep forfeited || fail "a good agent forfeited"
expect_row typo build_failed 'agent.c:1:25: error'
expect_row crash all_forfeited 'IndexError: list index out of range'
expect_row empty not_recognised 'the folder is empty'
grep -q 'Traceback' marks/feedback/crash.html || fail "the page lacks the traceback"

echo "Its tournament"
run '--entrants marks/entrants.txt' --openings one-opening --gauntlet
[ "$(grep -cE ',(triple|full_board),' class.csv)" = 8 ] ||
    fail "class.csv should hold 8 whole games"

echo "Overrides, shards, a hang and a build that never ends"
rm -r submissions marks
for file in ann/agent.py bo/final/agent.py bo/old/agent.py 'Zoë Li/player.py'; do
    submit "$file" <"$top/docs/example_agent.py"
done
c_agent plain | submit ann/agent.c
sed 's/class Agent/class Bot/' "$top/tests/agents/Agent.java" | submit cy/Bot.java
recipe '# overrides.txt' >overrides.txt
commands=$(recipe 'parallel -q' | sed "s/:::/$quick --overrides overrides.txt :::/")
sh -ec "$commands" >output 2>&1 || { cat output; fail "failed: $commands"; }
[ "$(grep -c ',ok,' marks/marks.csv)" = 4 ] || { cat marks/marks.csv; fail "four should be ok"; }
rm -r submissions
printf 'agent:\n\tsleep 600\n' | submit endless/Makefile
sed 's/^    free = free_cells(moves)$/    while True: __import__("time").sleep(1)/' \
    "$top/docs/example_agent.py" | submit hang/agent.py
run '--against rung:4' "$quick" --build-timeout 1 -t 0.2 0
expect_row endless build_failed 'did not end within 1 s'
expect_row hang all_forfeited 'did not reply in time'

echo "What the sandbox keeps in"
mkdir box shown
cd box
sandbox=$top/scripts/sandbox.sh
for folder in /tmp /dev/shm /work; do
    "$sandbox" sh -c "echo >$folder/file" || fail "$folder cannot be written"
    [ "$("$sandbox" df -k "$folder" | awk 'END { print $2 }')" -le 500000 ] ||
        fail "$folder is unbounded"
done
[ ! -e file ] || fail "an agent's file outlived its game"
for folder in / /dev /usr /submission; do
    ! "$sandbox" touch "$folder/file" 2>output || fail "$folder can be written"
    expect_output 'Read-only'
done
"$sandbox" test ! -e "$scratch" || fail "the home folder is in sight"
"$sandbox" --show "$scratch/here/shown" test -d "$scratch/here/shown" || fail "--show shows nothing"
! SECRET=1 "$sandbox" printenv SECRET || fail "the environment is in sight"
! "$sandbox" python3 -c 'bytes(5 * 10**9)' 2>output || fail "memory is unbounded"
expect_output MemoryError
network=$(SERVT_BUILDING=1 "$sandbox" readlink /proc/self/ns/net)
[ "$network" != "$(readlink /proc/self/ns/net)" ] || fail "a build has the network"

echo "Marking works."
