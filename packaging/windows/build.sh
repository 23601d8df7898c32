# Sourced after .ci/packages.sh and .ci/configure.sh, with `root` set.
# shellcheck shell=bash

export VOXKILN_WINDOWS_LIBRARIES=${VOXKILN_WINDOWS_LIBRARIES:-${XDG_CACHE_HOME:-$HOME/.cache}/voxkiln/windows}
windows_build=${root:?}/build-windows

# build_for_windows TARGET [CMAKE_OPTION...]
build_for_windows() {
    bash "$root/packaging/windows/libraries.sh"
    configure "$root" "$windows_build" --no-warn-unused-cli -DVOXKILN_INSTALL=OFF \
        -DCMAKE_TOOLCHAIN_FILE="$root/packaging/windows/toolchain.cmake" "${@:2}" >/dev/null
    build_quietly "$windows_build" "$1" >&2
    cp "$VOXKILN_WINDOWS_LIBRARIES/bin/assimp.dll" "$windows_build"
}
