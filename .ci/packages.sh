# The Debian packages that each job needs, and how to get them. Sourced by ./run and .ci/run.
# shellcheck shell=bash

say() { echo "run: $*" >&2; }
fail() {
    say "$*"
    exit 1
}
has() { command -v "$1" >/dev/null; }
has_library() { has pkg-config && pkg-config --exists "$1"; }
# has_header COMPILER HEADER
has_header() { has "$1" && "$1" -E -x c -include "$2" /dev/null >/dev/null 2>&1; }
# Ubuntu 22.04 names the Debian that was then being made.
is_before_debian_12() { grep -qsE '^(11\.|bullseye|bookworm/sid)' /etc/debian_version; }

# OpenGL with no GPU and no display.
missing_mesa() {
    [[ -e /usr/share/glvnd/egl_vendor.d/50_mesa.json ]] || echo libegl-mesa0
    compgen -G '/usr/lib*/dri/swrast_dri.so' >/dev/null ||
        compgen -G '/usr/lib/*/dri/swrast_dri.so' >/dev/null || echo libgl1-mesa-dri
}

# Looks for what a package provides, not for the package, so that any way of installing it counts.
missing_from_group() {
    case $1 in
    build)
        { has "${CC:-cc}" && has make; } || echo build-essential
        has cmake || echo cmake
        has pkg-config || echo pkg-config
        has_library sdl2 || echo libsdl2-dev
        has_library stb || echo libstb-dev
        has_header "${CC:-cc}" libdeflate.h || echo libdeflate-dev
        has_header "${CC:-cc}" tinyexr.h || echo libtinyexr-dev
        has_library wayland-client || echo libwayland-dev
        [[ -e /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf ]] || ! has apt-get ||
            echo fonts-dejavu-core
        [[ -e /usr/share/javascript/leaflet/leaflet.min.js ]] || ! has apt-get || echo libjs-leaflet
        has_library libpng || echo libpng-dev
        has_library zlib || echo zlib1g-dev
        has_library libjpeg || echo libjpeg-dev
        has_header "${CC:-cc}" gif_lib.h || echo libgif-dev
        has_library opusfile || echo libopusfile-dev
        has_library vorbisfile || echo libvorbis-dev
        has_library assimp || echo libassimp-dev
        has_library jansson || echo libjansson-dev
        has_library sqlite3 || echo libsqlite3-dev
        has_library liblz4 || echo liblz4-dev
        has_library libzstd || echo libzstd-dev
        has_library libxxhash || echo libxxhash-dev
        has_library gl || echo libgl-dev
        has_library egl || echo libegl-dev
        has_library epoxy || echo libepoxy-dev
        has_library libutf8proc || echo libutf8proc-dev
        has_library minizip || echo libminizip-dev
        has_library ode || echo libode-dev
        has_library libenet || echo libenet-dev
        has_library libsodium || echo libsodium-dev
        ;;
    test)
        has_library cmocka || echo libcmocka-dev
        has Xvfb || echo xvfb
        has xdotool || echo xdotool
        has xte || echo xautomation
        has xwd || echo x11-apps
        has setxkbmap || echo x11-xkb-utils
        [[ -e /usr/share/i18n/locales/de_DE ]] || echo locales
        has openbox || echo openbox
        has sway || echo sway
        has grim || echo grim
        has wtype || echo wtype
        has assimp || echo assimp-utils
        has unzip || echo unzip
        has ffmpeg || echo ffmpeg
        has parallel || echo parallel
        has chromium || echo chromium
        has node || echo nodejs
        has npm || echo npm
        has python3 || echo python3
        has git || echo git
        has c++ || echo g++
        has groff || echo groff-base
        has desktop-file-validate || echo desktop-file-utils
        ! has apt-get || missing_from_group package
        missing_mesa
        ;;
    benchmark)
        has_library cmocka || echo libcmocka-dev
        has_header cc embree3/rtcore.h || echo libembree-dev
        has blender || echo blender
        /usr/bin/python3 -c "import numpy" 2>/dev/null || echo python3-numpy
        missing_mesa
        ;;
    fuzz)
        has_library cmocka || echo libcmocka-dev
        has_header clang omp.h || printf '%s\n' clang libomp-dev
        # Before Debian 12 there is no such package, and clang brings the sanitizers along.
        has_header clang sanitizer/asan_interface.h || is_before_debian_12 || echo libclang-rt-dev
        ;;
    package)
        has dpkg-shlibdeps || echo dpkg-dev
        has file || echo file
        ;;
    windows)
        has x86_64-w64-mingw32-g++-posix || printf '%s\n' g{cc,++}-mingw-w64-x86-64-posix
        has ninja || echo ninja-build
        has meson || echo meson
        has nasm || echo nasm
        has tclsh || echo tcl
        has autoreconf || echo autoconf
        has automake || echo automake
        has libtoolize || echo libtool
        has dpkg-source || echo dpkg-dev
        has zip || echo zip
        ;;
    wine)
        has wine || printf '%s\n' wine wine64
        has Xvfb || echo xvfb
        has xauth || echo xauth
        ;;
    bare)
        has debootstrap || echo debootstrap
        has git || echo git
        ;;
    arm64)
        has cmake || echo cmake
        has make || echo make
        [[ -e /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf ]] || echo fonts-dejavu-core
        [[ -e /usr/share/javascript/leaflet/leaflet.min.js ]] || echo libjs-leaflet
        has pkg-config || echo pkg-config
        has_header aarch64-linux-gnu-gcc stdio.h ||
            printf '%s\n' gcc-aarch64-linux-gnu libc6-dev-arm64-cross
        has qemu-aarch64 || echo qemu-user
        ;;
    avx512)
        has_library cmocka || echo libcmocka-dev
        compgen -G '/usr/lib/*/bochs/plugins/libbx_term_gui.so' >/dev/null ||
            printf '%s\n' bochs bochs-term bochsbios vgabios
        [[ -e /usr/lib/ISOLINUX/isolinux.bin ]] || echo isolinux
        [[ -e /usr/lib/syslinux/modules/bios/ldlinux.c32 ]] || echo syslinux-common
        has genisoimage || echo genisoimage
        [[ -e /bin/busybox ]] || echo busybox
        ;;
    lint)
        has git || echo git
        has clang-format || echo clang-format
        has clang-tidy || echo clang-tidy
        has ninja || echo ninja-build
        has ccache || echo ccache
        has ld.lld || echo lld
        missing_from_group fuzz
        ;;
    esac
}

# install_packages GROUP...
install_packages() {
    local group missing as_root=()
    mapfile -t missing < <(for group in $(printf '%s\n' "$@" | sort -u); do
        missing_from_group "$group"
    done | sort -u)
    if ((${#missing[@]} == 0)); then return; fi
    has apt-get || fail "install your system's equivalents of these Debian packages: ${missing[*]}"
    if ((EUID != 0)); then
        has sudo || fail "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "installing ${missing[*]}"
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq
        -o DPkg::Lock::Timeout=300)
    # One broken source fails the update, and need not fail the install.
    "${apt[@]}" update </dev/null >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2 ||
        fail "could not install them; as root, run: apt-get install ${missing[*]}"
}
