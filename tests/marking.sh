#!/bin/sh
# Marks a mock class with real compilers and interpreters, by the recipes of docs/marking.md.
# Needs a built ./agent and ./servt, a C++ compiler, a JDK, SWI-Prolog, Python, bubblewrap, bsdtar
# and GNU parallel.
set -eu
manual=docs/marking.md
# shellcheck source=tests/recipe_tools.sh
. "$(dirname "$0")/recipe_tools.sh"
quick='--openings one-opening --budget 0'

# Takes a student's name, their status and parts of their row.
expect_row() {
    row=$(grep -F -- "$1,$2," marks/marks.csv) || { cat marks/marks.csv; fail "$1 should be $2"; }
    shift 2
    for part; do
        echo "$row" | grep -qF -- "$part" || fail "'$part' is not in: $row"
    done
}

# Makes class.zip of submissions/, and marks it with any further options.
mark() {
    rm -f class.zip
    (cd submissions && bsdtar -a -cf ../class.zip -- *)
    run '--against rung:4' "$quick" "$@"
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
{ printf '// caf\351\npackage player;\n'; sed 's/cell = 1;/cell = rules.Cell.FIRST;/' \
    "$top/tests/agents/Agent.java"; } | submit packages/src/player/Agent.java
echo 'package rules; public class Cell { public static int FIRST = 1; }' |
    submit packages/src/rules/Cell.java
c_agent plain | submit packages/kit/agent.c
mark
expect_row 'Zoë Müller' ok 'make,4,'
expect_row mixed ok 'c++,4,'
expect_row java ok 'java,4,'
expect_row packages ok 'src/player/Agent.java' 'kit/agent.c (a starter)'
expect_row "'=cmd" ok 'python,4,'
expect_row prolog ok 'prolog,4,'
! grep ',ok,' marks/marks.csv | grep forfeited || fail "a good agent forfeited"
expect_row typo build_failed 'agent.c:1:25: error'
expect_row crash all_forfeited 'IndexError: list index out of range'
expect_row empty not_recognised 'the folder is empty'
grep -q 'Traceback' marks/feedback/crash.html || fail "the page lacks the traceback"

echo "Its tournament"
run '--entrants marks/entrants.txt' --openings one-opening --gauntlet
[ "$(grep -cE ',(triple|full_board),' class.csv)" = 10 ] ||
    fail "class.csv should hold 10 whole games"

echo "Archives from Moodle, and what the sandbox keeps from a build"
rm -r submissions marks
moodle() {
    mkdir -p "submissions/$1_assignsubmission_file_"
    echo "$PWD/submissions/$1_assignsubmission_file_/$2"
}
mkdir -p hw/env/lib
cp "$top/docs/example_agent.py" 'hw/agent (1).py'
: >hw/env/pyvenv.cfg
(cd hw/env/lib && seq 5001 | xargs touch)
bsdtar -czf inner.tgz hw
bsdtar -a -cf "$(moodle 'Ann Lee_41' hw.zip)" inner.tgz
head -c 300 inner.tgz >"$(moodle Bo_42 hw.tar.gz)"
bsdtar -cPf "$(moodle Cy_43 hw.tar)" -s '|^hw|../..|' 'hw/agent (1).py'
head -c 3000000 /dev/zero >zeros
bsdtar -a -cf "$(moodle Di_44 hw.zip)" zeros
bsdtar -a -cf "$(moodle Ed_45 hw.zip)" -C hw/env lib
# shellcheck disable=SC2016 # The variable is make's.
printf 'agent:\n\techo "$$SECRET"; cat %s/one-opening; false\n' "$PWD" >"$(moodle Zed_46 Makefile)"
SECRET=sesame
export SECRET
mark --max-size 2
expect_row 'Ann Lee' ok ',41,' ',hw/agent (1).py,'
expect_row Bo bad_archive 'hw.tar.gz is damaged'
expect_row Cy bad_archive 'reaches outside its folder'
expect_row Di too_large 'unpacks to more than 2 MB'
expect_row Ed too_large 'more than 5000 files'
expect_row Zed build_failed
grep -q 'one-opening: No such file' marks/feedback/Zed*.html || fail "a build sees our files"
! grep sesame marks/feedback/Zed*.html || fail "a build sees our variables"
! PATH=/nowhere ./servt mark class.zip --against random --out unsealed 2>output ||
    fail "it marks without bubblewrap"
expect_output 'bubblewrap.*--no-sandbox'

echo "A package of the teacher's own Python"
rm -r submissions marks
python3 -m venv --without-pip python
: >"$(python/bin/python3 -c 'import site; print(site.getsitepackages()[0])')/teachers.py"
{ echo 'import teachers'; cat "$top/docs/example_agent.py"; } | submit ann/agent.py
! (mark) >/dev/null 2>&1 || fail "a missing library gives exit status 0"
expect_row ann missing_tool 'teachers is not installed'
for options in '' "--wrap '$top/scripts/sandbox.sh'"; do
    (PATH=$PWD/python/bin:$PATH && mark "$options")
    expect_row ann ok
done

echo "Overrides, shards, a hang and a build that never ends"
rm -r submissions marks
for file in ann/agent.py bo/final/agent.py bo/old/agent.py 'Zoë Li/player.py'; do
    submit "$file" <"$top/docs/example_agent.py"
done
for file in ann/agent.c di/src/agent.c di/src/agent2.c; do
    c_agent plain | submit "$file"
done
sed 's/class Agent/class Bot/' "$top/tests/agents/Agent.java" | submit cy/Bot.java
recipe '# overrides.txt' >overrides.txt
bsdtar -a -cf class.zip submissions
commands=$(recipe 'parallel -q' | sed "s/:::/$quick --overrides overrides.txt :::/")
sh -ec "$commands" >output 2>&1 || { cat output; fail "failed: $commands"; }
[ "$(grep -c ',ok,' marks/marks.csv)" = 5 ] || { cat marks/marks.csv; fail "five should be ok"; }
expect_row di ok ',src/agent2.c,'
rm -r submissions marks
printf 'agent:\n\tsleep 600\n' | submit endless/Makefile
sed 's/^    free = free_cells(moves)$/    while True: __import__("time").sleep(1)/' \
    "$top/docs/example_agent.py" | submit hang/agent.py
mark --build-timeout 1 -t 0.2 0
expect_row endless build_failed 'did not end within 1 s'
expect_row hang all_forfeited 'did not reply in time'

echo "Marking works."
