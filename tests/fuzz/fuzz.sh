#!/usr/bin/env bash
# fuzz.sh BUILD NAME [SECONDS [LIBFUZZER_OPTION...]]: runs a target that was built in BUILD. What it
# has learnt stays in BUILD/NAME/corpus for the next run, and what it finds in BUILD/NAME/found.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
build=$(realpath "$1") name=$2 seconds=${3:-600}
store=$build/$name
rm -rf "$store/seeds" "$store/work"
mkdir -p "$store"/{corpus,found,seeds,work}

# libFuzzer searches its list of rare features for each one that an input has. By its own measure of
# rare, that takes a third of the time.
options=(-max_total_time="$seconds" -timeout=60 -rss_limit_mb=2048 -malloc_limit_mb=1024
    -max_len=16384 -len_control=50 -entropic_scale_per_exec_time=1
    -entropic_feature_frequency_threshold=8 -artifact_prefix="$store/found/"
    -print_final_stats=1)
inputs=("$store/corpus" "$store/seeds")
if [[ -f $here/targets/$name.dict ]]; then options+=(-dict="$here/targets/$name.dict"); fi
if [[ -d $here/findings/$name ]]; then inputs+=("$here/findings/$name"); fi

cd "$store/work"
export VOXKILN_FUZZ_SEEDS=$store/seeds UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
exec "$build/tests/fuzz/fuzz_$name" "${options[@]}" "${@:4}" "${inputs[@]}"
