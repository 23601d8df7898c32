#!/usr/bin/env bash
# Checks that each relative link in README.md and docs/ leads to a file, and to a heading in it, and
# that each path of the source tree that they name in backquotes exists.
set -euo pipefail
shopt -s nullglob
status=0

prose() { sed '/^```/,/^```/d' "$1"; }

# As GitHub spells them.
anchors() { prose "$1" | sed -nE 's/^#+ +//; T; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p'; }

complain() {
    echo "$1" >&2
    status=1
}

declare -A headings # By file.
for page in *.md docs/*.md; do
    while read -r link; do
        file=$page
        [[ $link == \#* ]] || file=${page%"${page##*/}"}${link%%#*}
        if [[ ! -e $file ]]; then
            complain "$page: the link to $link leads to no file"
        elif [[ $link == *\#* ]]; then
            : "${headings[$file]=$(anchors "$file")}"
            [[ $'\n'${headings[$file]}$'\n' == *$'\n'"${link#*#}"$'\n'* ]] ||
                complain "$page: the link to $link leads to no heading"
        fi
    done < <(prose "$page" | grep -oP '\]\(\K(?!\w+:)[^)]+' | sort -u)

    # Capitals stand for a name of the reader's choice.
    while read -r path; do
        [[ -e $path ]] || complain "$page: there is no $path"
    done < <(prose "$page" | sort -u |
        grep -oP '`\K(include|core|svo|gdl|ui|mesh|formats|render|raycast|triangle|game|engine|app|examples|tools|cmake|scenes|packaging|tests|\.ci)/[a-z0-9_./-]*(?=`)')
done
exit "$status"
