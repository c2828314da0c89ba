# shellcheck shell=bash
# Completes ssfc's commands and options from its own help, and anything else as a file name.

_ssfc() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 words="" match
    if [[ $word == -* ]]; then
        local command=${COMP_WORDS[1]}
        [[ $command != -* ]] || command=STORY
        words=$("$program" "$command" --help 2>/dev/null | grep -oE -e '--[a-z][a-z-]+')
        ((COMP_CWORD > 1)) || words="--help --version"
    elif [[ $previous == --template || $previous == -t ]]; then
        words="novel quest town"
    elif ((COMP_CWORD == 1)); then
        words=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
    fi
    COMPREPLY=()
    while read -r match; do
        COMPREPLY+=("$match")
    done < <(compgen -W "$words" -- "$word" | sort -u)
}

complete -o default -F _ssfc ssfc
