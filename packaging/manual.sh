#!/usr/bin/env bash
# Prints voxkiln(1), made from the program's own --help, so that the two cannot differ.
#
#   bash packaging/manual.sh build/voxkiln
set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
program=("$@")

# to_roff PART. PART is "overview" or "command".
to_roff() { awk -v part="$1" -f "$here/manual.awk"; }

version=$("${program[@]}" --version)
overview=$("${program[@]}" --help)
cat <<END
.TH VOXKILN 1 "" "$version" "User Commands"
.ad l
.nr HY 0
.nh
.SH NAME
voxkiln \- voxel renderer and game platform
END
to_roff overview <<<"$overview"
echo .SH COMMANDS
for command in $(sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p' <<<"$overview"); do
    echo ".SS $command"
    "${program[@]}" "$command" --help | to_roff command
done
cat "$here/manual_end.1"
