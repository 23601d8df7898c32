#!/usr/bin/env bash
# Makes the folder build/voxkiln-VERSION-windows, which `voxkiln pack` looks for, and its zip.
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
source "$root/.ci/packages.sh"
source "$root/.ci/configure.sh"
source "$root/packaging/windows/build.sh"

build_for_windows voxkiln
name=voxkiln-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$windows_build/CMakeCache.txt")-windows
mkdir -p "$root/build"
cd "$root/build"
rm -rf "$name" "$name.zip"
mkdir -p "$name/licences"
x86_64-w64-mingw32-strip -o "$name/voxkiln.exe" "$windows_build/voxkiln.exe"
cp -r "$windows_build/assimp.dll" "$root"/{scenes,docs,README.md,CHANGELOG.md,LICENSE} "$name"
cp "$windows_build"/embedded/licences/* "$name/licences"
cp -r "$VOXKILN_WINDOWS_LIBRARIES/licences" "$name/licences/libraries"
rm "$name/licences/libraries/cmocka.txt"
cp -L /usr/share/doc/mingw-w64-common/copyright "$name/licences/libraries/mingw-w64.txt"
cp -L /usr/share/doc/gcc-mingw-w64-base/copyright "$name/licences/libraries/gcc.txt"
cp -rL /usr/share/common-licenses "$name/licences/libraries/common"
zip -qr "$name.zip" "$name"
say "made $PWD/$name.zip"
