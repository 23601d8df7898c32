#!/usr/bin/env bash
# Cross-builds for arm64, with warnings as errors, and runs under qemu-user the tests that pin
# pictures, landscapes, saved worlds and recorded games. For Debian on amd64.
#
#   bash .ci/arm64.sh [TEST...]    TEST is a name as ctest gives it, such as landscape_version
#
# Debian's arm64 packages are unpacked into build-arm64/sysroot, and never installed.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."
# shellcheck source=.ci/packages.sh
source .ci/packages.sh
# shellcheck source=.ci/configure.sh
source .ci/configure.sh

build=$PWD/build-arm64
sysroot=$build/sysroot
libraries=(libgif-dev libjpeg62-turbo-dev
    libc6-dev libgomp1 libcmocka-dev libdeflate-dev libegl-dev libepoxy-dev libgl-dev
    libjansson-dev libode-dev libopusfile-dev libpng-dev libsdl2-dev libsqlite3-dev libstb-dev
    libtinyexr-dev libutf8proc-dev libvorbis-dev libwayland-dev libxxhash-dev libzstd-dev
    libassimp-dev libenet-dev liblz4-dev libminizip-dev libsodium-dev zlib1g-dev)
# Not games_forge, which holds only with one build of ODE: Debian's for arm64 fuses multiply-adds.
if (($# == 0)); then
    set -- core_maths core_simd_four core_simd_portable core_system landscape_noise \
        landscape_version raycast_pictures game_saves games_nightfall games_sheeponia_playing
fi

# This machine's sources, with lists, a cache and a record of what is installed that are our own.
private_apt() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
        -o "Dir::State=$build/apt" -o "Dir::State::status=$build/apt/status" \
        -o "Dir::Cache=$build/apt" -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=true "$@"
}

make_sysroot() {
    rm -rf "$sysroot" "$build/apt"
    mkdir -p "$sysroot" "$build"/apt/{lists,archives}/partial
    touch "$build/apt/status"
    private_apt update || true # One broken source need not fail the download.
    private_apt install -y --download-only --no-install-recommends "${libraries[@]}"
    local package link
    for package in "$build"/apt/archives/*.deb; do dpkg-deb --extract "$package" "$sysroot"; done
    # Absolute links would lead out of it.
    find "$sysroot" -type l -lname '/*' | while IFS= read -r link; do
        ln -sfnr "$sysroot$(readlink "$link")" "$link"
    done
    rm -r "$build/apt"
    echo "${libraries[*]}" >"$sysroot/libraries"
}

install_packages arm64
if ! grep -qsxF "${libraries[*]}" "$sysroot/libraries"; then
    say "unpacking arm64 libraries into $sysroot"
    make_sysroot
fi

export PKG_CONFIG_SYSROOT_DIR=$sysroot
export PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig:$sysroot/usr/share/pkgconfig
configure "$PWD" "$build" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_SYSROOT="$sysroot" \
    -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER \
    -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-L;$sysroot" \
    -DVOXKILN_TESTS=ON -DVOXKILN_WERROR=ON >/dev/null
build_quietly "$build" voxkiln "${@/%/_test}"
cd "$build"
ctest --output-on-failure --no-tests=error --parallel "$(nproc)" -R "^($(tr ' ' '|' <<<"$*"))\$"
