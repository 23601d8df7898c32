cmake_minimum_required(VERSION 3.18)
project(voxkiln VERSION 0.1.0 LANGUAGES C)

option(VOXKILN_TESTS "Build the tests and benchmarks" OFF)
option(VOXKILN_SOUND "Play sound, if SDL2_mixer is installed" ON)
option(VOXKILN_SANITIZE "Build with ASan and UBSan" OFF)
option(VOXKILN_FUZZ "Build the libFuzzer targets, with Clang and the sanitizers" OFF)
option(VOXKILN_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The minimum versions are those of Debian 11.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 10)
  message(FATAL_ERROR "voxkiln needs GCC 10 or later")
endif()
find_package(OpenMP REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.14)
pkg_check_modules(WAYLAND REQUIRED IMPORTED_TARGET wayland-client>=1.18)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
find_library(DEFLATE_LIBRARY deflate REQUIRED) # Its older releases have no file for pkg-config.
find_path(DEFLATE_HEADERS libdeflate.h REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.13)
pkg_check_modules(STORAGE REQUIRED IMPORTED_TARGET sqlite3>=3.34 libzstd>=1.4.8 libxxhash>=0.8)
pkg_check_modules(ODE REQUIRED IMPORTED_TARGET ode>=0.16.2)
if(VOXKILN_SOUND)
  pkg_check_modules(MIXER SDL2_mixer>=2.0.4)
endif()

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_XOPEN_SOURCE=700 VOXKILN_VERSION="${PROJECT_VERSION}")
# Without fused multiply-add, every code path and platform rounds alike.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wno-psabi)
if(VOXKILN_WERROR)
  add_compile_options(-Werror)
endif()
if(VOXKILN_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(VOXKILN_SANITIZE OR VOXKILN_FUZZ)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -UNDEBUG -O1)
  add_link_options(-fsanitize=address,undefined)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(HAS_X86_PATHS ON)
  add_compile_definitions(CORE_HAS_X86_PATHS)
endif()

set(PORTABLE_OPTIONS -DSIMD_LANES=4)
set(AVX2_ISA -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
set(AVX2_OPTIONS ${AVX2_ISA} -DSIMD_AVX2)
set(AVX512_OPTIONS ${AVX2_ISA} -mavx512f -mavx512bw -mavx512cd -mavx512dq -mavx512vl -DSIMD_AVX512
                   -DSIMD_LANES=16)

# add_path(TARGET PATH SOURCES ... OPTIONS ...): the objects TARGET_PATH, for one code path.
function(add_path target path)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "" "SOURCES;OPTIONS")
  add_library(${target}_${path} OBJECT ${ARG_SOURCES})
  target_compile_options(${target}_${path} PRIVATE ${ARG_OPTIONS})
  target_link_libraries(${target}_${path} PRIVATE $<TARGET_PROPERTY:${target},LINK_LIBRARIES>)
endfunction()

# Adds a set of kernels to a target, at the width of each code path: see core/simd/simd.h.
function(add_wide_kernels target)
  add_path(${target} portable SOURCES ${ARGN} OPTIONS ${PORTABLE_OPTIONS})
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_portable>)
  if(HAS_X86_PATHS)
    add_path(${target} avx512 SOURCES ${ARGN} OPTIONS ${AVX512_OPTIONS})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_avx512>)
  endif()
endfunction()

file(GLOB_RECURSE WIDE_KERNELS CONFIGURE_DEPENDS raycast/*_simd.c)
list(FILTER WIDE_KERNELS EXCLUDE REGEX "/raycast/reuse/")

# One library a folder. Files named *_simd.c are compiled again for AVX2.
function(add_folder name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  set(plain ${sources})
  list(REMOVE_ITEM plain ${PROJECT_SOURCE_DIR}/app/main.c ${WIDE_KERNELS})
  add_library(${name} STATIC ${plain})
  target_link_libraries(${name} PUBLIC ${ARGN})
  list(FILTER sources INCLUDE REGEX "_simd\\.c$")
  if(sources AND HAS_X86_PATHS)
    add_path(${name} avx2 SOURCES ${sources} OPTIONS ${AVX2_OPTIONS})
    target_sources(${name} PRIVATE $<TARGET_OBJECTS:${name}_avx2>)
  endif()
endfunction()

add_folder(core OpenMP::OpenMP_C PkgConfig::STB ${DEFLATE_LIBRARY} Threads::Threads m
           ${CMAKE_DL_LIBS})
target_include_directories(core SYSTEM PUBLIC ${DEFLATE_HEADERS})
# For the row filters of stb_image_write.
set_source_files_properties(core/image/png_encoder.c PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
add_folder(svo core PkgConfig::STORAGE)
add_folder(mesh core svo)
add_folder(formats core mesh PkgConfig::JANSSON)
add_folder(render core svo)
add_folder(raycast core svo render)
add_wide_kernels(raycast ${WIDE_KERNELS})
add_folder(triangle core svo mesh render raycast)
include(triangle/shaders/embed.cmake)
add_folder(gdl core)
add_folder(game core svo gdl raycast PkgConfig::ODE)
add_folder(ui core)
add_folder(engine core svo formats raycast triangle gdl game ui)
add_folder(app engine PkgConfig::SDL2 PkgConfig::WAYLAND
           PkgConfig::JANSSON)
target_link_options(app INTERFACE LINKER:--dynamic-list=${PROJECT_SOURCE_DIR}/app/window/exports.txt)
if(VOXKILN_SOUND AND MIXER_FOUND)
  # Not its compiler flags: they come from its codecs, and redefine _XOPEN_SOURCE.
  target_link_libraries(app PUBLIC ${MIXER_LINK_LIBRARIES})
  set_source_files_properties(app/sound/mixer.c PROPERTIES COMPILE_DEFINITIONS APP_HAS_MIXER
                              INCLUDE_DIRECTORIES "${MIXER_INCLUDEDIR}/SDL2")
endif()

target_link_libraries(engine PUBLIC app)

add_executable(voxkiln app/main.c)
target_link_libraries(voxkiln PRIVATE app)
include(packaging/install.cmake)

if(VOXKILN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
