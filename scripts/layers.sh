#!/bin/sh
# Fails if an include points the wrong way. A folder may include itself and those before it in its
# own list, and both programs may include common/. Run it from the top folder, or name another lib.
set -eu
cd "${1:-lib}"

find . -name '*.[ch]' -exec awk '
    function list(part, folders,    names, count, i) {
        count = split(folders, names)
        for (i = 1; i <= count; i++) rank[part "/" names[i]] = i
    }
    function complain(why) {
        printf "lib/%s:%d: %s\n", substr(FILENAME, 3), FNR, why
        failed = 1
    }
    BEGIN {
        list("common", "base game protocol results cli")
        list("agent", "board forcing network search solver book verify prove small_games analysis diagnosis players bench cli explorer")
        list("servt", "process referee console match check stats report mark cli")
    }
    FNR == 1 {
        split(substr(FILENAME, 3), own, "/")
        from = own[1] "/" own[2]
        if (!(from in rank)) complain(from " has no place in scripts/layers.sh")
    }
    (from in rank) && /^[ \t]*#[ \t]*include[ \t]*("|<(common|agent|servt)\/)/ {
        split($0, words, /["<>]/)
        split(words[2], other, "/")
        to = other[1] "/" other[2]
        if (!(to in rank) || words[2] ~ /\.\./)
            complain("name " words[2] " by its path from lib/")
        else if (other[1] == own[1] ? rank[to] > rank[from] : other[1] != "common")
            complain(from " may not include " words[2])
    }
    END { exit failed }
' {} + >&2
