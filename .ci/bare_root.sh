#!/usr/bin/env bash
# Checks that ./run and ./run test install all that they need, in a new minimal Debian root, on a
# clone of the last commit. Run it as root; it needs about 3 GB.
#
#   bash .ci/bare_root.sh MIRROR [SUITE [FOLDER]]
#
# MIRROR is a Debian mirror's URL. FOLDER must be new, and is kept; by default the root is temporary.
set -euo pipefail
checkout=$(dirname "$(realpath "${BASH_SOURCE[0]}")")/..
# shellcheck source=.ci/packages.sh
source "$checkout/.ci/packages.sh"

(($# >= 1 && $# <= 3)) || fail "usage: bash .ci/bare_root.sh MIRROR [SUITE [FOLDER]]"
((EUID == 0)) || fail "debootstrap and chroot need root"
install_packages bare
if (($# == 3)); then
    mkdir "$3"
    root=$(realpath "$3")
else
    root=$(mktemp -d -p "${TMPDIR:-/var/tmp}")
    trap 'rm -rf --one-file-system "$root"' EXIT
    chmod 755 "$root"
fi

# inside COMMAND. Its mounts are its own, and end with it. Of the environment, it gets only what
# says how to reach the package registries.
inside() {
    local name passed=()
    for name in http_proxy https_proxy no_proxy npm_config_registry; do
        if [[ -n ${!name-} ]]; then passed+=("$name=${!name}"); fi
    done
    if [[ -f ${NODE_EXTRA_CA_CERTS-} ]]; then
        cp "$NODE_EXTRA_CA_CERTS" "$root/etc/npm-authorities.pem"
        passed+=(NODE_EXTRA_CA_CERTS=/etc/npm-authorities.pem)
    fi
    say "in the bare root: $1"
    unshare --mount --pid --fork --mount-proc="$root/proc" chroot "$root" \
        env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin "${passed[@]}" bash -ec \
        "mount -t devpts -o newinstance,ptmxmode=666 devpts /dev/pts; cd /root/voxkiln; $1" </dev/null
}

say "making a bare root in $root"
unshare --mount debootstrap --variant=minbase "${2:-bookworm}" "$root" "$1" >/dev/null
printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d" # No package may start a service.
chmod +x "$root/usr/sbin/policy-rc.d"
git clone --quiet "file://$(realpath "$checkout")" "$root/root/voxkiln"

inside './run && test -s build/sheeponia.png'
inside './run test'
