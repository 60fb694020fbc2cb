#!/bin/sh
# Prints a program's manual page. It is made from its --help texts, so the two cannot disagree.
#
#     NINEBOARD_BIN=. sh scripts/manual.sh agent|servt|sandbox
set -eu

name=$1
program=$NINEBOARD_BIN/$name
case $name in
agent) other=servt summary='play and analyse Nine-Board Tic-Tac-Toe' ;;
servt) other=agent summary='referee games and matches of Nine-Board Tic-Tac-Toe' ;;
sandbox) program=scripts/sandbox.sh other=servt summary='run an agent that you do not trust' ;;
esac

# Usage and examples keep their lines. An indented line is a term and its description.
format_help() {
    sed -e 's/\\/\\e/g' -e "s/^\(usage:\)\{0,1\}\( *\)$name /\1\2nineboard-$name /" \
        -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/`/\\(ga/g' | awk '
        function leave() { if (verbatim) print ".fi"; verbatim = 0 }
        /^usage: / { print ".nf"; verbatim = 1; sub(/^usage: /, "       ") }
        /^Examples?:$/ { print; print ".nf"; verbatim = 2; next }
        /^$/ { leave(); print ".PP"; next }
        verbatim == 1 { print "\\fB" substr($0, 8) "\\fR"; next }
        verbatim { print; next }
        /^  [^ ]/ {
            line = substr($0, 3)
            term = match(line, /  +| [a-z]/) ? substr(line, 1, RSTART - 1) : line
            if (line !~ /^\\-/ && match(line, /  +/)) term = substr(line, 1, RSTART - 1)
            print ".TP"; print "\\fB" term "\\fR"
            $0 = substr(line, length(term) + 1)
        }
        { sub(/^ +/, ""); if ($0 != "") print "\\&" $0 }
        END { leave() }'
}

help=$("$program" --help)
cat <<END
.TH NINEBOARD-$(echo "$name" | tr '[:lower:]' '[:upper:]') 1 "" "$("$NINEBOARD_BIN/servt" --version)"
.SH NAME
nineboard-$name \\- $summary
.SH DESCRIPTION
END
printf '%s\n' "$help" | format_help
commands=$(printf '%s\n' "$help" | sed -n 's/.* \([a-z]*|[a-z|]*\) \.\.\.$/\1/p' | tr '|' ' ')
[ -z "$commands" ] || echo '.SH SUBCOMMANDS'
for command in $commands; do
    echo ".SS $command"
    "$program" "$command" --help | format_help
done
cat <<END
.SH ENVIRONMENT
.BR SERVT_CLOCK ", " SERVT_THREADS " and " SERVT_GAME
are set by the referee for each agent that it starts, and the agent follows them.
.B NO_COLOR
turns colour off.
.SH SEE ALSO
.BR nineboard-$other (1),
and the manual in share/doc/nineboard.
END
