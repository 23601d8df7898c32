#!/usr/bin/env bash
# Runs tests on the AVX-512 path without such a processor, in a Linux that boots in the emulator
# Bochs. For Debian on amd64 with AVX2. A second of this machine's time takes minutes there.
#
#   bash .ci/avx512.sh [TEST...]
#
# TEST is a name as ctest gives it, NAME:PATTERN for some of its cases, or `renders`, which compares
# the program's pictures there with those of AVX2 here. TIME_LIMIT is in seconds (3600).
# Debian's kernel is unpacked into build-avx512, and never installed.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."
# shellcheck source=.ci/packages.sh
source .ci/packages.sh
# shellcheck source=.ci/configure.sh
source .ci/configure.sh

project=$PWD
build=$project/build-avx512
guest=$build/guest
voxkiln=$build/voxkiln
if (($# == 0)); then
    set -- core_simd_avx512 renders raycast_pictures 'raycast_twins:code_paths*'
fi

unpack_kernel() {
    local package
    package=$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends: linux-image/ {print $2}')
    apt-get -qq -o "APT::Sandbox::User=$(id -un)" download "$package"
    dpkg-deb --fsys-tarfile "$package"_*.deb | tar -xO --wildcards './boot/vmlinuz-*' >kernel
    mv kernel "$build/vmlinuz"
}

# Files keep their paths in the guest, since the tests have them compiled in.
add_program() {
    { echo "$1" && ldd "$1" | grep -o '/\S*'; } | xargs -d '\n' cp -Lu --parents -t root
}
# add_step WORD...: a command that must succeed in the guest.
add_step() { echo "step ${*@Q}" >>root/init; }

add_test() {
    local program=$build/tests/${1%%:*}_test pattern='*'
    if [[ $1 == *:* ]]; then pattern=${1#*:}; fi
    add_program "$program"
    add_step cmocka "$pattern" "$program"
}

# add_render NAME.EXTENSION SCENE [OPTION...]
add_render() {
    "$voxkiln" render "${@:2}" --size 160x90 --simd avx2 -o "root/avx2_$1"
    add_step "$voxkiln" render "${@:2}" --size 160x90 --simd avx512 -o "$1"
    add_step cmp "$1" "avx2_$1"
}

add_renders() {
    local game
    add_render model.png model.vox
    add_render model.pfm model.vox --pass depth --ortho fit
    for game in sheeponia forge nightfall homestead; do add_render "$game.png" "$game" --ticks 20; done
}

make_root() {
    mkdir -p root/{bin,dev,proc,tmp}
    cp -r --parents "$project"/{scenes,tests} root
    "$voxkiln" export forge --box -32,-8,-32,31,55,31 -o model.vox
    cp model.vox root
    add_program /bin/busybox
    add_program "$voxkiln"
    ln -s /bin/busybox root/bin/sh
    # This version of cmocka takes a filter only from C.
    "${CC:-cc}" -shared -fPIC -x c -o root/filter.so - -lcmocka <<'END'
#include <stdlib.h>
void cmocka_set_test_filter(const char *pattern);
__attribute__((constructor)) static void filter(void) { cmocka_set_test_filter(getenv("CASES")); }
END
    install /dev/stdin root/init <<'END'
#!/bin/sh
/bin/busybox --install -s /bin
mount -t proc proc /proc
mount -t devtmpfs dev /dev
verdict=passed
step() {
    echo "+ $*"
    "$@" || { echo "FAILED with status $?: $*" && verdict=failed; }
}
chooses_avx512() { "$1" bench model.vox --size 32x18 --repeat 1 --json | grep '"simd": "avx512"'; }
# A test that skips a case, or runs none, proves nothing.
cmocka() {
    { CASES=$1 LD_PRELOAD=/filter.so "$2" 2>&1; echo "status $?"; } | tee log
    grep -qx 'status 0' log && grep -q 'PASSED  ] [1-9]' log && ! grep -qi skipped log
}
END
    local test
    add_step chooses_avx512 "$voxkiln"
    for test in "$@"; do
        if [[ $test == renders ]]; then add_renders; else add_test "$test"; fi
    done
    # stty waits until the serial port has sent everything.
    echo "echo verdict: \$verdict; stty sane; poweroff -f" >>root/init
}

make_disc() {
    mkdir disc
    cp "$build/vmlinuz" /usr/lib/{ISOLINUX/isolinux.bin,syslinux/modules/bios/ldlinux.c32} disc
    (cd root && find . | busybox cpio -o -H newc) >disc/initrd
    # A panic ends the emulator. Bochs misreports the size of XSAVE's compact forms, for which Linux
    # would turn AVX off.
    echo 'default vmlinuz initrd=initrd console=ttyS0,115200 loglevel=1 panic=-1 reboot=triple' \
        'mitigations=off cryptomgr.notests clearcpuid=xsaves,xsavec' >disc/isolinux.cfg
    genisoimage -quiet -b isolinux.bin -no-emul-boot -boot-load-size 4 -boot-info-table \
        -o disc.iso disc
}

boot() {
    cat >bochsrc <<'END'
cpu: model=corei7_skylake_x, ips=100000000, reset_on_triple_fault=0
megs: 1024
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=/dev/fd/3
display_library: term
sound: driver=dummy
speaker: enabled=0
log: bochs.log
panic: action=fatal
error: action=ignore
END
    # Debian's Bochs starts in its debugger. Its status says nothing of the guest's.
    TERM=dumb timeout --foreground -s KILL "${TIME_LIMIT:-3600}" bochs -f bochsrc \
        <<<$'continue\nquit' 3>&1 >bochs.out 2>&1 | tee console || true
}

install_packages build avx512
configure "$project" "$build" -DVOXKILN_TESTS=ON >/dev/null
mapfile -t tests < <(printf '%s\n' "$@" | sed '/^renders$/d; s/:.*//; s/$/_test/')
build_quietly "$build" voxkiln "${tests[@]}"

rm -rf "$guest"
mkdir "$guest"
cd "$guest"
[[ -e $build/vmlinuz ]] || unpack_kernel
make_root "$@"
make_disc
boot
grep -q '^verdict: ' console ||
    fail "the time limit passed, or the guest stopped: see $guest/bochs.log"
grep -q '^verdict: passed' console
