#!/bin/sh
# Runs the recipes of docs/matches.md as they are printed. Needs a built ./agent and ./servt, and
# a JDK, SWI-Prolog with its socket library, Python, GNU parallel and rsync.
set -eu
manual=docs/matches.md
# shellcheck source=tests/recipe_tools.sh
. "$(dirname "$0")/recipe_tools.sh"

# Takes a number of games, then results files.
expect_games_without_forfeits() {
    games=$1
    shift
    [ "$(cat "$@" | grep -cE ',(triple|full_board),')" = "$games" ] ||
        { cat "$@"; fail "$* should hold $games games, all played to the end"; }
}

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
entrant=$(sed -n 's/^| .\(pl=".*"\). |.*/\1/p' "$top/$manual")
(cd submissions/cy && sh -c "../../servt match $entrant random --shard 1/15 \
    --out ../../prolog.csv") >output
expect_games_without_forfeits 2 prolog.csv

# In place of ssh: each "machine" is a folder here, which is also its home. Like sshd it sets SHELL,
# without which parallel skips a remote job and reports success.
cat >"$scratch/bin/ssh" <<END
#!/bin/sh
while [ "\${1#lab}" = "\$1" ]; do shift; done
export HOME="$scratch/\$1" SHELL=/bin/sh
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
