#!/usr/bin/env bash
# Builds for Windows, and compares it with build/voxkiln under Wine. With `tests`, it also runs the
# tests of tests/windows/tests.txt there, and passes any further arguments to ctest. With
# `speed [ROUNDS]`, it also times both.
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
source "$root/.ci/packages.sh"
source "$root/.ci/configure.sh"
source "$root/packaging/windows/build.sh"

install_packages build lint windows wine
"$root/run" --version >/dev/null
build_for_windows "$([[ ${1-} == tests ]] && echo all || echo voxkiln)" -DVOXKILN_WERROR=ON -DVOXKILN_TESTS=ON
# The check of suffixes fails on the system's own macros.
(cd "$root" && git ls-files -z --cached --others --exclude-standard '*_windows.c' |
    xargs -0 -P "$(nproc)" -n 4 clang-tidy --quiet -p "$windows_build" --checks=-cert-dcl16-c \
        --extra-arg=--target=x86_64-w64-mingw32 2>&1) | sed -E '/^[0-9]+ warnings? generated/d'

# Wine takes its encoding from the locale, and would offer to fetch Mono and Gecko.
export WINEPREFIX=$windows_build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=' LC_ALL=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY
mkdir -p "$WINEPREFIX"
trap 'wineserver -k || true' EXIT
# Wine's own processes would hold open the output of whichever program started them.
start_wine='{ wineserver -k; wineserver -w; wineserver -p && wine wineboot; } >/dev/null 2>&1'
bash -c "$start_wine"
bash "$root/tests/windows/compare.sh" "$root/build/voxkiln" "$windows_build/voxkiln.exe"
if [[ ${1-} == speed ]]; then
    bash "$root/tests/windows/speed.sh" "$root/build/voxkiln" "$windows_build/voxkiln.exe" "${@:2}"
elif [[ ${1-} == tests ]]; then
    cd "$windows_build"
    cp assimp.dll tests
    xvfb-run -a bash -c "$start_wine"' && "$@"' - \
        ctest --output-on-failure --no-tests=error --parallel "$(nproc)" "${@:2}"
fi
