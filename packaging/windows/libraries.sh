#!/usr/bin/env bash
# Builds the libraries for Windows from Debian's source packages, into the folder
# VOXKILN_WINDOWS_LIBRARIES. One is built again only when its recipe here changes.
set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=.ci/packages.sh
source "$here/../../.ci/packages.sh"
# shellcheck source=.ci/configure.sh
source "$here/../../.ci/configure.sh"

prefix=${VOXKILN_WINDOWS_LIBRARIES:?}
work=$prefix/work
host=x86_64-w64-mingw32
export CC=$host-gcc-posix CXX=$host-g++-posix PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
export CFLAGS="-O2 -ffp-contract=off -ffunction-sections -I$prefix/include" LDFLAGS=-L$prefix/lib
export CXXFLAGS=$CFLAGS

# With its own lists, so that the system's stay as they are.
apt_source() {
    local options=(-qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache")
    if [[ ! -f $work/updated ]]; then
        mkdir -p "$work"/{lists,cache/archives}/partial
        # shellcheck disable=SC2016
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
            'Origin: Debian' 'Component: main' | sort -u >"$work/sources.list"
        [[ -s $work/sources.list ]] || fail "this needs Debian, after apt-get update"
        apt-get "${options[@]}" update
        touch "$work/updated"
    fi
    apt-get "${options[@]}" source "$1"
}

with_cmake() {
    cmake -S "$1" -B out -G Ninja -DCMAKE_TOOLCHAIN_FILE="$here/toolchain.cmake" \
        -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="$CFLAGS -DNDEBUG" \
        -DCMAKE_CXX_FLAGS="$CXXFLAGS -DNDEBUG" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_INSTALL_LIBDIR="$prefix/lib" -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}"
    cmake --build out --target install
}

with_configure() {
    ./configure --host=$host --prefix="$prefix" --disable-shared "$@"
    make -j"$(nproc)" install
}

# by_hand LIBRARY 'HEADER...' FLAGS SOURCE...: for those that are only a few files.
by_hand() {
    local headers flags
    read -ra headers <<<"$2"
    read -ra flags <<<"$CFLAGS -DNDEBUG $3"
    printf '%s\n' "${@:4}" | xargs -P "$(nproc)" -I{} "$CC" "${flags[@]}" -c {} -o {}.obj
    printf '%s.obj\n' "${@:4}" | xargs $host-ar rcs "$prefix/lib/lib$1.a"
    cp --parents "${headers[@]}" "$prefix/include"
}

# describe NAME LINK_FLAGS [INCLUDE_FOLDER], for pkg-config.
describe() {
    local version
    version=$(basename "$source" | sed 's/.*-//; s/[+~].*//')
    printf 'Name: %s\nDescription:\nVersion: %s\nLibs: -L%s %s\nCflags: -I%s\n' "$1" "$version" \
        "$prefix/lib" "$2" "$prefix/include${3:+/$3}" >"$prefix/lib/pkgconfig/$1.pc"
}

# A recipe for each source package, run in its folder.

recipe_zlib() {
    by_hand z 'zlib.h zconf.h' '' ./*.c
    describe zlib -lz
    cd contrib
    by_hand minizip 'minizip/ioapi.h minizip/unzip.h minizip/zip.h' '' minizip/{ioapi,unzip,zip}.c
    describe minizip '-lminizip -lz' minizip
}
recipe_libpng1.6() {
    cp scripts/pnglibconf.h.prebuilt pnglibconf.h
    by_hand png 'png.h pngconf.h pnglibconf.h' '' png{,error,get,mem,pread,read,rio,rtran,rutil}.c \
        png{set,trans,wio,write,wtran,wutil}.c
    describe libpng '-lpng -lz'
}
recipe_libjpeg-turbo() { with_cmake . -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF; }
recipe_giflib() {
    by_hand gif gif_lib.h '' {dgif_lib,egif_lib,gifalloc,gif_err,gif_hash,openbsd-reallocarray}.c
}
recipe_tinyexr() { by_hand tinyexr tinyexr.h '-DTINYEXR_USE_MINIZ=0 -include zlib.h' tinyexr.cc; }
recipe_libdeflate() { by_hand deflate libdeflate.h -I. lib/*.c lib/x86/*.c; }
recipe_lz4() {
    cd lib
    by_hand lz4 lz4.h '' lz4.c
    describe liblz4 -llz4
}
recipe_libzstd() {
    cd lib
    by_hand zstd 'zstd.h zstd_errors.h' -DZSTD_DISABLE_ASM {common,compress,decompress}/*.c
    describe libzstd -lzstd
}
recipe_xxhash() {
    by_hand xxhash xxhash.h '' xxhash.c
    describe libxxhash -lxxhash
}
recipe_utf8proc() {
    by_hand utf8proc utf8proc.h -DUTF8PROC_STATIC utf8proc.c
    describe libutf8proc -lutf8proc
}
recipe_jansson() {
    with_cmake . -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON
}
recipe_sqlite3() {
    env -u CC -u CXX -u CFLAGS -u LDFLAGS sh -c './configure && make sqlite3.c'
    by_hand sqlite3 sqlite3.h '' sqlite3.c
    describe sqlite3 -lsqlite3
}
recipe_libstb() {
    mkdir -p "$prefix/include/stb"
    cp stb_*.h "$prefix/include/stb"
    describe stb '' stb
}
recipe_ode() {
    sed -i 's/<Windows.h>/<windows.h>/' ode/src/*.cpp
    with_configure --enable-double-precision --disable-demos --with-trimesh=none
}
recipe_libepoxy() {
    # A second context would turn to tables for each thread, which only its DllMain makes. All our
    # contexts are of one driver, so one table serves.
    sed -i 's/if (!first_context_current)/if (true)/' src/dispatch_wgl.c
    printf "[binaries]\nc = '%s'\nar = '%s'\n[host_machine]\n" "$CC" $host-ar >cross.ini
    printf "%s = '%s'\n" system windows cpu_family x86_64 cpu x86_64 endian little >>cross.ini
    env -u CC -u CXX meson setup out --cross-file cross.ini --prefix "$prefix" --libdir lib \
        --buildtype plain --default-library static -Dtests=false -Degl=no -Dglx=no
    ninja -C out install
}
recipe_libogg() { with_cmake . -DINSTALL_DOCS=OFF; }
recipe_libvorbis() { with_cmake .; }
recipe_opus() { with_configure --disable-doc --disable-extra-programs; }
recipe_opusfile() { with_configure --disable-http --disable-doc --disable-examples; }
recipe_libsdl2() {
    with_cmake . -DSDL_SHARED=OFF -DSDL_TEST=OFF -DSDL_OPENGLES=OFF
    # Ours is a console program, with a `main` of its own.
    sed -i -E 's/-(Dmain=SDL_main|lSDL2main|lmingw32|mwindows)//g' "$prefix/lib/pkgconfig/sdl2.pc"
}
recipe_enet() {
    mkdir -p "$prefix/include/enet"
    cp include/enet/*.h "$prefix/include/enet"
    by_hand enet LICENSE '' ./*.c
    describe libenet '-lenet -lws2_32 -lwinmm'
}
recipe_libsodium() {
    autoreconf -fi
    with_configure --disable-pie --disable-ssp
}
recipe_utfcpp() { cp -rT source "$prefix/include/utf8cpp"; }
recipe_cmocka() { with_cmake . -DWITH_STATIC_LIB=ON -DWITH_EXAMPLES=OFF; }
recipe_draco() {
    cd src
    printf '#define DRACO_%s_SUPPORTED\n' {POINT_CLOUD,MESH}_COMPRESSION NORMAL_ENCODING \
        {STANDARD,PREDICTIVE}_EDGEBREAKER BACKWARDS_COMPATIBILITY >draco/draco_features.h
    local decoder
    mapfile -t decoder < <(find draco/{attributes,compression,core,mesh,metadata,point_cloud} \
        -name '*.cc' | grep -vE 'test|encod|mesh_(clean|strip|are)|builder')
    by_hand draco "$(find draco -name '*.h' -printf '%p ')" '-I. -O1' "${decoder[@]}"
}
# It stays a DLL, which is loaded for the first mesh.
recipe_assimp() {
    sed -i '/^find_package(draco /c set(DRACO_LIBRARIES draco)' code/CMakeLists.txt
    sed -i 's|res/assimp.rc||' code/CMakeLists.txt # Debian leaves it out.
    CXXFLAGS="$CXXFLAGS -O1 -Wa,-mbig-obj -I$prefix/include/utf8cpp -DASSIMP_ENABLE_DRACO" \
        with_cmake . -DBUILD_SHARED_LIBS=ON -DCMAKE_SHARED_LINKER_FLAGS="$LDFLAGS -static -s" \
        -DASSIMP_NO_EXPORT=ON -DASSIMP_BUILD_ALL_IMPORTERS_BY_DEFAULT=OFF \
        -DASSIMP_BUILD_{GLTF,OBJ,STL,PLY}_IMPORTER=ON -DASSIMP_BUILD_{TESTS,ASSIMP_TOOLS,ZLIB}=OFF \
        -DASSIMP_WARNINGS_AS_ERRORS=OFF
    mv "$prefix"/bin/libassimp*.dll "$prefix/bin/assimp.dll"
}

build_library() {
    local stamp=$prefix/built/$1 log=$work/$1.log recipe
    recipe=$(declare -f "recipe_$1")
    if [[ -f $stamp && $(<"$stamp") == "$recipe" ]]; then return; fi
    say "building $1 for Windows"
    rm -rf "${work:?}/$1"
    mkdir -p "$work/$1"
    # Not as a condition, in which a failure would not stop the recipe.
    set +e
    (
        set -e
        cd "$work/$1"
        apt_source "$1"
        source=$(realpath ./*/)
        cd "$source"
        cp debian/copyright "$prefix/licences/$1.txt"
        "recipe_$1"
    ) </dev/null 2>&1 | tee "$log" | if [[ -t 2 ]]; then show_progress "$1"; else cat; fi >/dev/null
    local status=${PIPESTATUS[0]}
    set -e
    if ((status != 0)); then
        tail -n 30 "$log" >&2
        fail "could not build $1; see $log"
    fi
    rm -rf "${work:?}/$1"
    echo "$recipe" >"$stamp"
}

mkdir -p "$work" "$prefix"/{built,licences,include,lib/pkgconfig}
rm -f "$work/updated"
for library in ${*:-zlib libpng1.6 libjpeg-turbo giflib tinyexr libdeflate lz4 libzstd xxhash \
    utf8proc jansson sqlite3 libstb ode libepoxy libogg libvorbis opus opusfile libsdl2 enet \
    libsodium cmocka utfcpp draco assimp}; do
    build_library "$library"
done
