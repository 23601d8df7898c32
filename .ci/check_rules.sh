#!/usr/bin/env bash
# Checks the layering of docs/architecture.md, and the manual's links, in the tree at the working
# directory.
set -euo pipefail

# Besides its own files and include/voxkiln.h.
declare -A may_include=(
    [include]=""
    [core]=""
    [svo]="core"
    [gdl]="core"
    [ui]="core"
    [mesh]="core svo"
    [formats]="core mesh"
    [render]="core svo"
    [raycast]="core svo render"
    [triangle]="core svo render mesh raycast"
    [game]="core svo gdl render raycast/trace"
    [engine]="core svo gdl ui mesh formats render raycast triangle game"
    [tools]="core"
)
may_include[net]="core engine"
may_include[app]="${may_include[engine]} engine net"
may_include[tests]="${may_include[app]} app"
library=(include core svo gdl ui mesh formats render raycast triangle game engine net)
any_folder=$(tr ' ' '|' <<<"${!may_include[*]}")

# These prove that the public header is whole.
header_clients=(app/cli/{render,map,export,run,game_report}.c app/options/{shot,view}.c app/{batch,film,map,sprites})

include='^\s*#\s*include\s*'
status=0

# Only core/os/ talks to the operating system. The rest have ISO C, OpenMP, our libraries, and those
# of POSIX's functions that only work on memory, such as strdup and getopt_long.
system_headers='(sys|linux|asm|net|netinet|arpa)/\w+|unistd|fcntl|dirent|dlfcn|poll|pthread|threads'
system_headers+='|sched|semaphore|signal|time|termios|spawn|glob|ftw|pwd|grp|netdb|utime|syslog|windows'
# Those that ISO C's headers or core/'s declare as well.
system_calls='realpath|mk[sd]temp|(set|unset|put)env|fileno|fdopen|popen|system|f(seek|tell)o|pthread_\w+'
system_calls+='|sched_\w+|signal|raise|kill|sig(action|procmask|pending|wait|suspend)|time|clock(_\w+)?'
system_calls+='|nanosleep'

# refuse REASON LINES
refuse() {
    [[ -n $2 ]] || return 0
    printf '%s:\n%s\n' "$1" "$2" >&2
    status=1
}

# forbid_anywhere REASON PATTERN FOLDER [SPARED_PATHS]
forbid_anywhere() {
    local found
    [[ -d $3 ]] || return 0
    found=$(grep -rnP --include='*.[ch]' "$2" "$3") || (($? == 1))
    refuse "$1" "$(grep -vE "^(${4:-\$})" <<<"$found")"
}

# The same, but comments do not count.
forbid() { forbid_anywhere "$1" "^(?:(?!//).)*?(?:$2)" "${@:3}"; }

# reach FILE...: each include on the way from these, as "FILE HEADER". It follows only app/'s headers.
reach() {
    local -A seen
    local file header files=("$@")
    while ((${#files[@]} > 0)); do
        file=${files[-1]}
        unset 'files[-1]'
        [[ -z ${seen[$file]-} && -f $file ]] || continue
        seen[$file]=1
        while read -r header; do
            echo "$file $header"
            if [[ $header == app/* ]]; then files+=("$header"); fi
        done < <(grep -oP "$include\"\\K[^\"]+" "$file")
    done
}

for folder in "${!may_include[@]}"; do
    allowed=$(xargs <<<"$folder ${may_include[$folder]}")
    forbid "$folder/ may include only from ${allowed// /, }, by the path from the root" \
        "$include(\"(?!(${allowed// /|}|include)/)|.*\\.\\./|<(?!net/if\\.h)($any_folder)/)" "$folder"
done
forbid "examples/ may include only <voxkiln.h> of ours" "$include(\"|<($any_folder)/)" examples

for folder in "${library[@]}" app; do
    forbid "Intrinsics belong in core/simd/simd*.h" \
        "$include<(\\w*intrin|arm_neon)\\.h|\\b(_mm\\d*_|__m(64|128|256|512)|__builtin_ia32_|_p(dep|ext)_u)" \
        "$folder" 'core/simd/simd\w*\.h'
    forbid "Operating-system calls belong in core/os/" \
        "$include<($system_headers)\\.h|(?<![\\w.>])($system_calls)\\(|\"/(proc|sys)/" \
        "$folder" 'core/os/|triangle/gl/headless_windows\.c'
    # The one outside needs strtod_l.
    forbid "Operating-system calls belong in core/os/" '\b_(GNU|DEFAULT)_SOURCE' \
        "$folder" 'core/os/|core/base/c_locale_posix\.c'
done

character='(?:[^"\\]|\\.)'
code="(?:(?>'\\\\?\"'|[^\"/])|/(?!/)|\"$character*\")*"
for folder in "${library[@]}"; do
    forbid "Only app/ uses SDL and Wayland" "$include<(SDL|wayland)|\\b(SDL|wl)_" "$folder"
    forbid "Only app/ prints" \
        '(?<![\w.>])(v?printf|puts|putchar|perror)\s*\(|\b(stdout|stderr)\b' "$folder" \
        'core/os/\w+_windows\.c' # They name the streams.
    forbid "Only app/ exits" '(?<![\w.>])(_?exit|_Exit|quick_exit|abort)\s*\(' "$folder" \
        'core/os/child_\w+\.c' # It ends a process of its own.
    # In a string or a comment. Elsewhere it is a decrement.
    forbid_anywhere "Only app/ names a command-line flag" \
        "^$code(?:\"$character*?|//.*?)(?<![\\w-])--[a-z]" "$folder"
done

if [[ -d app ]]; then
    clients=$(find "${header_clients[@]}" -name '*.[ch]') || status=1
    # shellcheck disable=SC2086
    refuse "${header_clients[*]} may reach only include/voxkiln.h, core/ and app/" \
        "$(reach $clients | grep -vE ' (include|core|app)/')"
fi
bash "$(dirname "${BASH_SOURCE[0]}")/check_links.sh" || status=1
exit "$status"
