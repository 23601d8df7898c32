#!/usr/bin/env bash
# table.sh VOXKILN METER MAKER REPEATS FILTER prints what ten times the input costs, for each kind
# of input whose name, after "scaling-", contains FILTER. docs/performance.md has the method.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
program=$1 meter=$2 maker=$3 repeats=$4 filter=$5
source "$here/../../limits/each.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export OMP_NUM_THREADS=1 LC_ALL=C
rows=0

# For making inputs, whose warnings are of no interest.
voxkiln() { "$program" "$@" >/dev/null 2>errors || { cat errors >&2 && exit 1; }; }
make_file() { "$maker" "$1" "$n" "$2"; }

# Prints the least microseconds and KB of a command, which finds a fresh copy of any saved.world
# as `w`, and any `script` as its input.
measure() {
    local status least_time=$((1 << 62)) least_memory=$((1 << 62)) time memory i
    touch script
    for ((i = 0; i < repeats; i++)); do
        rm -f w frame*.png # A film would keep its finished frames.
        [[ ! -f saved.world ]] || cp saved.world w
        status=0
        "$meter" report "$program" "$@" <script >/dev/null 2>errors || status=$?
        if ((status != ${expected_status:-0})); then
            head -n 5 errors >&2
            echo "voxkiln $*: exit status $status" >&2
            exit 1
        fi
        read -r time memory <report
        ((time > least_time)) || least_time=$time
        ((memory > least_memory)) || least_memory=$memory
    done
    echo "$least_time $least_memory"
}

# `row NAME N COMMAND` has the function NAME make inputs of size $n, for 1, N and 10 N.
row() {
    [[ scaling-$1 == *"$filter"* ]] || return 0
    ((rows++)) || printf '%s\n' '| Input | Command | N | At 10 N, ms | MB | Time ratio | Memory ratio |' \
        '|---|---|--:|--:|--:|--:|--:|'
    for n in 1 "$2" $((10 * $2)); do
        (
            mkdir "$scratch/$1-$n"
            cd "$scratch/$1-$n"
            "$1"
        ) >>"$scratch/$1.costs"
        rm -r "${scratch:?}/$1-$n"
    done
    awk -v name="$1" -v n="$2" -v command="$3" '
        function ratio(cost, least) {
            if (cost[2] - cost[1] < least) return "-"
            return sprintf("%.1f", (cost[3] - cost[1]) / (cost[2] - cost[1]))
        }
        { ms[NR] = $1 / 1000; mb[NR] = $2 / 1024 }
        END {
            printf "| %s | %s | %d | %.0f | %.0f | %s | %s |\n", name, command, n, ms[3], mb[3],
                   ratio(ms, 1), ratio(mb, 0.5)
        }' "$scratch/$1.costs"
}

source "$here/inputs.sh"
((rows)) || echo "No view matches."
