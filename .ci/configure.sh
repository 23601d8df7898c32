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

# build_quietly BUILD [TARGET...] prints only what the compiler says.
build_quietly() {
    cmake --build "$1" --parallel "$(nproc)" ${2+--target} "${@:2}" |
        sed -E '/^\[[ 0-9%/]+\] |^ninja: no work/d'
}
