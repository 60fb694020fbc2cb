#!/bin/sh
# What the sandbox keeps in, and the honest agents that it must let play. Needs a built ./agent and
# ./servt, bubblewrap, Python, a JDK and SWI-Prolog. Run it as root and as another user.
set -eu
manual=docs/sandbox.md
# shellcheck source=tests/recipe_tools.sh
. "$(dirname "$0")/recipe_tools.sh"
cp "$top/scripts/sandbox.sh" "$scratch/bin/nineboard-sandbox"
PATH=$scratch/bin:/usr/bin:/bin

# Takes what the output must hold, and a command that must fail in the sandbox.
refused() {
    text=$1
    shift
    ! nineboard-sandbox "$@" >../output 2>&1 || fail "this should have failed: $*"
    grep -q -- "$text" ../output || { cat ../output; fail "'$text' is not in that output"; }
}

# Takes a number, and the arguments of a match that must have that many games and no forfeit.
plays() {
    games=$1
    shift
    rm -f games.csv
    ./servt match --openings one-opening --gauntlet --out games.csv "$@" >output 2>&1 || :
    [ "$(grep -cE ',(triple|full_board),' games.csv)" = "$games" ] ||
        { cat output games.csv; fail "$games whole games were not played"; }
}

echo "Files and variables"
mkdir box shown
cd box
for folder in /tmp /dev/shm /work; do
    nineboard-sandbox sh -c "echo >$folder/file" || fail "$folder cannot be written"
    nineboard-sandbox test ! -e "$folder/file" || fail "a file outlived its game in $folder"
done
[ ! -e file ] || fail "an agent wrote to its real folder"
SERVT_BUILDING=1 nineboard-sandbox touch built
rm built || fail "a build did not write to its folder"
for folder in / /dev /usr /etc /submission; do
    refused Read-only touch "$folder/file"
done
nineboard-sandbox test ! -e "$scratch" || fail "the home folder is in sight"
nineboard-sandbox --show "$scratch/here/shown" test -d "$scratch/here/shown" ||
    fail "--show shows nothing"
refused 'cannot show /no/such' --show /no/such true
refused 'Permission denied\|No such' cat /etc/shadow
! SECRET=1 nineboard-sandbox sh -c 'cat /proc/*/environ 2>&1; env' | grep -a SECRET ||
    fail "the environment is in sight"

echo "Caps"
file_cap='import resource; print(resource.getrlimit(resource.RLIMIT_FSIZE))'
[ "$(nineboard-sandbox python3 -c "$file_cap")" = '(536870912, 536870912)' ] ||
    fail "a file is not capped at 512 MB"
[ "$(prlimit --fsize=99999: nineboard-sandbox python3 -c "$file_cap")" = '(99999, 99999)' ] ||
    fail "a lower limit was raised"
refused 'than 512 processes\|temporarily unavailable' python3 -c '
import os, time
for _ in range(600):
    os.posix_spawn("/bin/sleep", ["sleep", "60"], {})
time.sleep(60)'
refused 'more than 4096 MB' python3 -c '
import ctypes, mmap, os, time
private = b"x" * 1500_000_000
libc = ctypes.CDLL(None)
libc.shmat.restype = ctypes.c_void_p
segment = ctypes.c_void_p(libc.shmat(libc.shmget(0, 1500_000_000, 0o600), None, 0))
ctypes.memset(segment, 1, 1500_000_000)
libc.shmdt(segment)
for _ in range(3):
    os.posix_fallocate(os.memfd_create("held"), 0, 500_000_000)
time.sleep(60)'
# Reserved memory does not count, nor does a page again for each process that shares it.
nineboard-sandbox python3 -c '
import mmap, os, time
reserved = [mmap.mmap(-1, 136_000_000, mmap.MAP_PRIVATE) for _ in range(64)]
table = b"x" * 300_000_000
for _ in range(4):
    os.fork()
time.sleep(1)' || fail "memory was counted that is not used"
cd ..

echo "A network for each seat"
mkdir nosy
cat >nosy/nosy.py <<'END'
import os, runpy, socket, sys
assert socket.socket().connect_ex(("127.0.0.1", int(sys.argv.pop(1)))) != 0, "reached the service"
listening = [line.split()[1] for line in open("/proc/net/tcp") if line.split()[3] == "0A"]
assert {int(address.split(":")[1], 16) for address in listening} == {int(sys.argv[-1])}
os.mkdir("lock")
runpy.run_path("agent.py", run_name="__main__")
END
cp "$top/docs/example_agent.py" nosy/agent.py
touch service game
./servt -p 0 -x </dev/null >service 2>&1 &
service=$!
trap 'kill $service 2>/dev/null || :; rm -rf "$scratch"' EXIT
until port=$(sed -n 's/^Connecting to port //p' service) && [ -n "$port" ]; do sleep 0.1; done
echo "[nosy] nineboard-sandbox python3 nosy.py $port" >wrapped.txt
plays 2 random --entrants wrapped.txt
plays 2 random --entrants wrapped.txt --sandbox
echo "[nosy] python3 nosy.py $port" >bare.txt
plays 2 random --entrants bare.txt --sandbox
kill $service

echo "A referee that did not start it"
./servt -p 0 --o-player random >game 2>&1 &
service=$!
until port=$(sed -n 's/^Connecting to port //p' game) && [ -n "$port" ]; do sleep 0.1; done
(cd nosy && nineboard-sandbox python3 agent.py -p "$port")
wait $service
grep -q '(triple)\|(full_board)' game || { cat game; fail "it did not play"; }

echo "Honest agents"
mkdir asan java prolog
cc -fsanitize=address -o asan/quirky "$top/tests/agents/quirky.c"
javac -d java "$top/tests/agents/Agent.java"
sed 's/localhost:/Host:/; s/tcp_connect(/gethostname(Host), &/' "$top/tests/agents/agent.pl" >prolog/agent.pl
grep -q gethostname prolog/agent.pl || fail "the Prolog agent should use the machine's name"
printf '[agent].\ncurrent_prolog_flag(argv, [_, _ | _]), main.\n' >prolog/agent.wrap
cat >class.txt <<'END'
[asan] ./quirky plain
[java] java Agent
[prolog] swipl -q -- {port} {port} < agent.wrap
END
plays 6 random --entrants class.txt --sandbox --logs logs
! grep -r 'Picked up' logs || fail "Java announces a variable"
run '--sandbox' --openings one-opening --gauntlet
expect_output 'Forfeits: none'

echo "The machine's trouble"
echo "[nosy] $top/agent" >hidden.txt
! ./servt match random --entrants hidden.txt --sandbox --out hidden.csv >output 2>&1 ||
    fail "a hidden program should stop the match"
expect_output 'is missing or hidden'
echo "[nosy] $top/agent </dev/null" >hidden.txt
! ./servt match random --entrants hidden.txt --sandbox >output 2>&1 ||
    fail "a program that is hidden from a shell should stop the match"
expect_output 'is missing or hidden'
echo "[asan] $scratch/bin/nineboard-sandbox ./quirky plain" >sealed.txt
plays 2 random --entrants sealed.txt --sandbox
printf '#!/bin/sh\necho "bwrap: loopback: Failed RTM_NEWADDR" >&2; exit 1\n' >"$scratch/bin/bwrap"
chmod +x "$scratch/bin/bwrap"
! ./servt match random random --sandbox >output 2>&1 || fail "a broken bwrap was not noticed"
expect_output 'RTM_NEWADDR.*AppArmor'
! ./servt match random --entrants wrapped.txt --out broken.csv >output 2>&1 ||
    fail "a broken bwrap was not noticed"
expect_output 'the sandbox did not start'
! grep never_connected hidden.csv broken.csv || fail "an entrant was blamed"
! PATH=/nowhere ./servt match random random --sandbox >output 2>&1 || fail "it ran without bwrap"
expect_output 'package bubblewrap'

echo "The sandbox works."
