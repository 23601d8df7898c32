#!/usr/bin/env bash
# compare.sh LINUX_PROGRAM WINDOWS_PROGRAM: both must give the same bytes, and share their worlds.
set -euo pipefail
linux=$(realpath "$1") windows=$(realpath "$2")
tests=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
folder=$(mktemp -d)
server=
trap '[[ -z $server ]] || { kill "$server" && wait "$server"; }; rm -rf "$folder"' EXIT
mkdir "$folder/Käfer 甲虫" && cd "$_"
mkdir linux fenêtres

on_linux() { "$linux" "$@"; }
on_windows() { wine "$windows" "$@"; }
fail() {
    echo "Windows: $*" >&2
    exit 1
}

# same_file OUTPUT ARGUMENT...
same_file() {
    on_linux "${@:2}" -o "linux/$1"
    on_windows "${@:2}" -o "fenêtres\\$1"
    cmp {linux,fenêtres}/"$1" || fail "${*:2} differs"
}

same_text() {
    local theirs ours
    theirs=$(on_linux "$@")
    ours=$(on_windows "$@")
    [[ $ours == "$theirs" ]] || fail "$* printed $ours, and not $theirs"
}

for game in sheeponia forge nightfall homestead; do
    same_file "$game.png" render "$game" --ticks 30 --hud --size 320x180
done
same_file portable.png render highlands --simd portable --size 160x90
same_file path.png render forge --renderer path --samples 4 --size 160x90
same_file cells.obj export forge --box -8,-2,-8,8,6,8
same_file mesh.vox export linux/cells.obj --cells 24
same_text run forge --input "$tests/games/forge_won.txt" --ticks 4000
same_text run sheeponia --ticks 300 --json

cp linux/mesh.vox linux/Käfer.vox
on_windows render 'linux/*.vox' --size 16x16 -o 'thumbs/{name}.png'
[[ -f thumbs/mesh.png && -f thumbs/Käfer.png ]] || fail "a wildcard was not expanded"

on_linux run nightfall --ticks 100 --world both.world >/dev/null
on_windows run nightfall --ticks 100 --world both.world >/dev/null
[[ $(on_linux run nightfall --ticks 100 --world both.world | grep -o 'state.*') == \
    $(on_linux run nightfall --ticks 300 | grep -o 'state.*') ]] || fail "a shared world differs"

coproc writer { on_windows edit highlands --world held.world; }
printf 'set 0 500 0 #F80\ncommit\n' >&"${writer[1]}"
read -r saved <&"${writer[0]}"
[[ $saved == saved ]] || fail "an edit was not saved"
refusal=$(on_windows edit highlands --world held.world 2>&1 </dev/null) && fail "a world had two writers"
[[ $refusal == *"is in use"* ]] || fail "a second writer was told: $refusal"
wine taskkill /f /im voxkiln.exe >/dev/null
on_windows edit highlands --world held.world </dev/null >/dev/null
[[ $(on_linux export held.world --box 0,500,0,0,500,0 -o -) == *ff8800* ]] || fail "a kill lost an edit"

coproc host { exec "$linux" serve forge --world served.world --bind 127.0.0.1 --port 0; }
server=$!
read -r invite <&"${host[0]}"
seen=$(on_windows run --join "$invite" --name Zoë --ticks 30 --json)
[[ $seen == *Zoë* ]] || fail "a guest saw: $seen"
echo "Windows gives the same pictures, states and worlds, and joins a Linux server."
