#!/usr/bin/env bash
# check_cycles.sh BUILD_FOLDER: fails if files, or folders, depend on each other in a ring. A file is
# a .c with its .h, and depends on those that it includes and, by the objects built, those it calls.
set -euo pipefail
build=$1
folders=(core svo gdl mesh formats render raycast triangle game ui engine net app)

includes() {
    grep -roP --include='*.[ch]' '^#include "\K[^"]+' "${folders[@]}" | tr : ' ' || (($? == 1))
}

# By the build's own list, since the objects of files that are gone linger in its folder.
calls() {
    grep -oP " -o \KCMakeFiles/\w+\.dir/($(tr ' ' '|' <<<"${folders[*]}"))/\S+" \
        "$build/compile_commands.json" | (cd "$build" && xargs nm -Ag --format=posix) |
        sed 's|.*\.dir/||; s|\.o:||' |
        awk '$3 == "U" { used[$1 " " $2] } $3 != "U" { home[$2] = $1 }
             END { for (use in used) { split(use, part); if (part[2] in home) print part[1], home[part[2]] } }'
}

edges=$({ includes && calls; } | sed -E 's/(_posix|_windows|_parts|_errors)?\.[ch]\b//g' | sort -u)
status=0
# refuse_rings WHAT reads pairs of names.
refuse_rings() {
    local rings
    rings=$(tsort 2>&1 >/dev/null) && return
    echo "These $1 depend on each other in a ring:" >&2
    sed -E 's/^tsort: -: .*//; s/^tsort: / /' <<<"$rings" >&2
    return 1
}
refuse_rings files <<<"$edges" || status=1
sed -E 's|/[^/ ]*( \|$)|\1|g' <<<"$edges" | sort -u | refuse_rings folders || status=1
exit "$status"
