#!/usr/bin/env bash
# Checks the layering of docs/architecture.md in the tree at the working directory.
set -euo pipefail

declare -A may_include=(
    [core]="core"
    [svo]="core|svo"
    [raycast]="core|svo|raycast"
    [triangle]="core|svo|raycast|triangle"
    [gdl]="core|gdl"
    [game]="core|svo|gdl|raycast|game"
    [app]="core|svo|raycast|triangle|gdl|game|app"
    [tests]="core|svo|raycast|triangle|gdl|game|app|tests"
)
include='^\s*#\s*include\s*'
status=0

# forbid REASON PATTERN FOLDER [GREP_OPTION...]. Comments do not count.
forbid() {
    local found
    found=$(grep -rnP --include='*.[ch]' "${@:4}" "^(?:(?!//).)*?(?:$2)" "$3") || (($? == 1))
    if [[ -n $found ]]; then
        printf '%s:\n%s\n' "$1" "$found" >&2
        status=1
    fi
}

for folder in "${!may_include[@]}"; do
    [[ -d $folder ]] || continue
    allowed=${may_include[$folder]}
    forbid "$folder/ may include only from ${allowed//|/, }, by the path from the root" \
        "$include(\"(?!($allowed)/)|.*\\.\\./|<(${may_include[tests]})/)" "$folder"
    [[ $folder != tests ]] || continue
    forbid "Intrinsics belong in core/simd*.h" \
        "$include<(\\w*intrin|arm_neon)\\.h|\\b(_mm\\d*_|__m(64|128|256|512)|__builtin_ia32_|_p(dep|ext)_u)" \
        "$folder" "--exclude=$([[ $folder == core ]] && echo 'simd*.h')"
    [[ $folder != app ]] || continue
    forbid "Only app/ uses SDL" "$include<SDL|\\bSDL_" "$folder"
    forbid "Only app/ prints" \
        '(?<![\w.>])(v?printf|puts|putchar|perror)\s*\(|\b(stdout|stderr)\b' "$folder"
    forbid "Only app/ exits" '(?<![\w.>])(_?exit|_Exit|quick_exit|abort)\s*\(' "$folder"
done
exit "$status"
