#!/usr/bin/env bash
# speed.sh LINUX_PROGRAM WINDOWS_PROGRAM [ROUNDS]: the best milliseconds of each, taking turns.
set -euo pipefail
linux=$(realpath "$1") windows=$(realpath "$2") rounds=${3:-5}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

on_linux() { "$linux" "$@"; }
on_windows() { wine "$windows" "$@"; }

# Each of these prints rows of work, system, time, and the work whose time is to be taken off.
# frames SYSTEM WORK ARGUMENT...
frames() {
    "on_$1" bench "${@:3}" --size 640x360 --repeat 10 --json | sed -nE \
        -e "s/.*\"first_frame_ms\": ([0-9.]+).*/$2, first frame\t$1\t\1/p" \
        -e "s/.*\"frame_ms\": ([0-9.]+).*/$2, later frames\t$1\t\1/p"
}
# whole SYSTEM WORK EARLIER_WORK ARGUMENT...
whole() {
    local start=${EPOCHREALTIME/[.,]/}
    "on_$1" "${@:4}" >/dev/null
    printf '%s\t%s\t%s\t%s\n' "$2" "$1" $(((${EPOCHREALTIME/[.,]/} - start) / 1000)) "$3"
}

measure() {
    whole "$1" starting '' --version
    for game in sheeponia forge nightfall homestead; do
        whole "$1" "$game, loading" starting run $game --ticks 1
        whole "$1" "$game, ticks" "$game, loading" run $game --ticks 20000
        frames "$1" "$game, 1 thread" $game --threads 1
        frames "$1" "$game, 2 threads" $game --threads 2
    done
    whole "$1" 'forge, path traced' 'forge, loading' render forge --renderer path --samples 8 \
        --size 480x270 -o path.png
}

for ((round = 0; round < rounds; round++)); do
    measure linux
    measure windows
done >times
awk -F '\t' '
    !($1 in earlier) { earlier[$1] = $4; works[count++] = $1 }
    !(($1, $2) in best) || $3 < best[$1, $2] { best[$1, $2] = $3 }
    END {
        print "| Work | Linux, ms | Wine, ms | Ratio |\n|---|--:|--:|--:|"
        for (i = 0; i < count; i++) {
            work = works[i]
            linux = best[work, "linux"] - best[earlier[work], "linux"]
            wine = best[work, "windows"] - best[earlier[work], "windows"]
            printf "| %s | %.1f | %.1f | %.2f |\n", work, linux, wine, wine / linux
        }
    }' times
