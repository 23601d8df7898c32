# Sourced by ./run and by the scripts here, after packages.sh.
# shellcheck shell=bash

# configure SOURCE BUILD [CMAKE_OPTION...]. With no option, a folder that is ready is left alone.
configure() {
    local cache=$2/CMakeCache.txt generator=()
    # A checkout that was moved or copied carries a cache that names its old place.
    if [[ -f $cache ]] && ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$1" "$cache"; then
        rm -rf "$cache" "$2/CMakeFiles"
    fi
    if [[ ! -f $cache ]]; then
        if has ninja; then generator=(-G Ninja); fi
    elif [[ $# == 2 && (-f $2/build.ninja || -f $2/Makefile) ]]; then
        return
    fi
    cmake -S "$1" -B "$2" "${generator[@]}" -DCMAKE_BUILD_TYPE=Release "${@:3}"
}

# show_progress BUILD reads what ninja or make prints, and passes on all but their steps. For those it
# keeps one line up to date on a terminal, and elsewhere says a line for each quarter.
show_progress() {
    local line percent quarter=-1 is_drawn='' step='^\[ *([0-9]+)(%|/([0-9]+))\] (.*)'
    while IFS= read -r line; do
        if [[ ! $line =~ $step ]]; then
            if [[ $is_drawn ]]; then printf '\r\e[K' >&2; fi
            [[ $line == 'ninja: no work'* ]] || printf '%s\n' "$line"
            continue
        fi
        [[ ${BASH_REMATCH[4]} == Building* || ${BASH_REMATCH[4]} == Linking* ]] || continue
        percent=$((100 * BASH_REMATCH[1] / ${BASH_REMATCH[3]:-100}))
        if [[ -t 2 ]]; then
            printf '\r\e[Krun: building in %s: %d%%' "${1##*/}/" "$percent" >&2
            is_drawn=yes
        elif ((percent / 25 > quarter)); then
            say "building in ${1##*/}/: $percent%"
            quarter=$((percent / 25))
        fi
    done
    if [[ $is_drawn ]]; then printf '\r\e[K' >&2; fi
}

# build_quietly BUILD [TARGET...] prints only its progress, and what the compiler says.
build_quietly() {
    cmake --build "$1" --parallel "$(nproc)" ${2+--target} "${@:2}" | show_progress "$1"
}
