# How everything is compiled. None of it reaches a project that adds this one, and no setting of
# that project may change our arithmetic or our exported names.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 10)
  message(FATAL_ERROR "voxkiln needs GCC 10 or later")
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1 -DNDEBUG")
add_compile_options("$<$<CONFIG:>:-O2;-DNDEBUG>") # Where a parent project names no build type.
include_directories(BEFORE ${PROJECT_SOURCE_DIR})
add_compile_definitions(_XOPEN_SOURCE=700 VOXKILN_VERSION="${PROJECT_VERSION}")

# One set of objects serves the program and both libraries. Names are hidden afterwards, by a tool
# that needs machine code: see library.cmake.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET default)
set(CMAKE_UNITY_BUILD OFF)
add_compile_options(-fno-semantic-interposition -fno-lto)

# Without fused multiply-add, every code path and platform rounds alike.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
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
  if(CMAKE_C_COMPILER_ID MATCHES Clang)
    add_compile_definitions(SIMD_MAY_CALL)
    add_compile_options(-Wno-pass-failed) # The checks keep loops from being vectorized.
  endif()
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
if(VOXKILN_SANITIZE AND EXISTS /proc/cpuinfo)
  file(STRINGS /proc/cpuinfo runs_avx512 REGEX avx512vl LIMIT_COUNT 1)
  if(NOT runs_avx512) # Then these kernels are compiled only for their warnings.
    list(APPEND AVX512_OPTIONS -O0 -fno-sanitize=all)
  endif()
endif()

set(OTHER_SYSTEM windows)
if(WIN32)
  set(OTHER_SYSTEM posix)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a .dll.a) # Static ones first.
  add_compile_definitions(UTF8PROC_STATIC "EPOXY_PUBLIC=extern" SDL_MAIN_HANDLED)
  # GCC cannot align the stack for AVX there (its bug 54412), and uses aligned moves all the same.
  add_compile_options(-include ${PROJECT_SOURCE_DIR}/core/os/prelude_windows.h
                      -Wa,-muse-unaligned-vector-move)
endif()
