# shellcheck shell=bash
# Bash completion for nineboard-agent and nineboard-servt. Subcommands and options come from --help.

_nineboard_words() {
    local program=${COMP_WORDS[0]/#\~/$HOME} commands
    case $2 in
    --game) echo nineboard tictactoe moxie ;;
    --eval) echo learned lines ;;
    --player) echo engine random minimax alphabeta mcts rung:{2,4,6,8,10,12,14,16} ;;
    --[xo]-player) echo beginner easy medium hard full random minimax alphabeta mcts rung:{2,4,6,8,10,12,14,16} ;;
    --openings) echo classes all ;;
    bench) echo depth race vector threads signature ;;
    esac
    commands=$("$program" --help | grep -Eo '[a-z]+(\|[a-z]+)+' | tr '|' '\n')
    if ((COMP_CWORD == 1)); then
        echo "$commands"
    fi
    if [[ $1 == -* ]]; then
        local command=()
        if ((COMP_CWORD > 1)) && grep -qxF -e "${COMP_WORDS[1]}" <<<"$commands"; then
            command=("${COMP_WORDS[1]}")
        fi
        "$program" "${command[@]}" --help | grep -Eo '(^  |\[|, )--?[a-z][a-z-]*' | tr -d ' [,'
        echo --help
    fi
}

_nineboard() {
    local word
    COMPREPLY=()
    while read -r word; do # macOS has bash 3.2, which lacks mapfile.
        COMPREPLY+=("$word")
    done < <(compgen -W "$(_nineboard_words "$2" "$3")" -- "$2" | sort -u)
}

complete -o default -F _nineboard nineboard-agent nineboard-servt
