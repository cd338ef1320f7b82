#!/usr/bin/env bash
# check-help.sh PREFIX: checks that the installed manual page and the completions of each shell
# offer the options that the program's own help lists.
set -euo pipefail

prefix=$1
status=0

options_in() { grep -oE -e '--[a-z][a-z-]*' | sort -u; }

# Each of these prints what its shell offers after the command line in $1.

bash_offers() {
    read -ra COMP_WORDS <<<"$1"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    # shellcheck source=packaging/linux/completions/sandscope.bash
    source "$prefix/share/bash-completion/completions/sandscope"
    _sandscope
    printf '%s\n' "${COMPREPLY[@]}"
}

fish_offers() {
    fish --no-config -c "source '$prefix/share/fish/vendor_completions.d/sandscope.fish'
        complete -C '$1'" | cut -f1
}

# Zsh completes only on a terminal, so this types the line and Ctrl+D into one.
zsh_offers() {
    FOLDER=$prefix/share/zsh/site-functions LINE=$1 TERM=xterm timeout 60 zsh -f <<'EOF'
zmodload zsh/zpty
zpty shell zsh -fi
zpty -w shell 'fpath=($FOLDER $fpath); autoload compinit; compinit -u; bindkey -e; PS1=re""ady'
zpty -r shell text '*ready*'
zpty -w shell "$LINE"$'\C-d\C-u''print do""ne'
zpty -r shell text '*done*'
print -r -- $text
zpty -d shell
EOF
}

# expect_options WHERE TEXT [COMMAND]
expect_options() {
    diff --label "--help" --label "$1" -u \
        <("$prefix/bin/sandscope" "${@:3}" --help | options_in) <(options_in <<<"$2") || status=1
}

manual=$(LC_ALL=C MANWIDTH=200 man --warnings -l "$prefix/share/man/man1/sandscope.1")
expect_options "the manual page" "$manual"
for command in list show why logs wait explain check watch history probe; do
    expect_options "bash, $command" "$(bash_offers "sandscope $command --")" "$command"
    expect_options "fish, $command" "$(fish_offers "sandscope $command --")" "$command"
    expect_options "zsh, $command" "$(zsh_offers "sandscope $command --")" "$command"
done
exit "$status"
