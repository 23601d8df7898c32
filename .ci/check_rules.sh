#!/usr/bin/env bash
# Checks the layering of docs/architecture.md, and the manual's links, in the tree at the working
# directory.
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

# The files of core/ that talk to the operating system. The rest have ISO C, OpenMP, our libraries,
# and those of POSIX's functions that only work on memory, such as strdup and getopt_long.
system_files=(clock descriptor file memory path process signals thread)
system_headers='(sys|linux|asm|net|netinet|arpa)/\w+|unistd|fcntl|dirent|dlfcn|poll|pthread|threads'
system_headers+='|sched|semaphore|signal|time|termios|spawn|glob|ftw|pwd|grp|netdb|utime|syslog|windows'
# Those that ISO C's headers or core/'s declare as well.
system_calls='realpath|mk[sd]temp|(set|unset|put)env|fileno|fdopen|popen|system|f(seek|tell)o|pthread_\w+'
system_calls+='|sched_\w+|signal|raise|kill|sig(action|procmask|pending|wait|suspend)|time|clock(_\w+)?'
system_calls+='|nanosleep'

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
    exempt=()
    if [[ $folder == core ]]; then
        for file in "${system_files[@]}"; do exempt+=("--exclude=$file.[ch]"); done
    fi
    forbid "Operating-system calls belong in core/ (${system_files[*]})" \
        "$include<($system_headers)\\.h|(?<![\\w.>])($system_calls)\\(|\"/(proc|sys)/|\\b_(GNU|DEFAULT)_SOURCE" \
        "$folder" "${exempt[@]}"
    [[ $folder != app ]] || continue
    forbid "Only app/ uses SDL" "$include<SDL|\\bSDL_" "$folder"
    forbid "Only app/ prints" \
        '(?<![\w.>])(v?printf|puts|putchar|perror)\s*\(|\b(stdout|stderr)\b' "$folder"
    forbid "Only app/ exits" '(?<![\w.>])(_?exit|_Exit|quick_exit|abort)\s*\(' "$folder"
done
bash "$(dirname "${BASH_SOURCE[0]}")/check_links.sh" || status=1
exit "$status"
