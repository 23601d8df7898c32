# Makes an archive of each folder, with its kernels compiled for each code path.

# voxkiln_path(TARGET PATH SOURCES ... OPTIONS ...): the objects TARGET_PATH, for one code path.
function(voxkiln_path target path)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "" "SOURCES;OPTIONS")
  add_library(${target}_${path} OBJECT ${ARG_SOURCES})
  target_compile_options(${target}_${path} PRIVATE ${ARG_OPTIONS})
  target_link_libraries(${target}_${path} PRIVATE $<TARGET_PROPERTY:${target},LINK_LIBRARIES>)
endfunction()

# Adds a set of kernels to a target, at the width of each code path: see core/simd/simd.h.
function(voxkiln_wide_kernels target)
  voxkiln_path(${target} portable SOURCES ${ARGN} OPTIONS ${PORTABLE_OPTIONS})
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_portable>)
  if(HAS_X86_PATHS)
    voxkiln_path(${target} avx512 SOURCES ${ARGN} OPTIONS ${AVX512_OPTIONS})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_avx512>)
  endif()
endfunction()

file(GLOB_RECURSE WIDE_KERNELS CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/raycast/*_simd.c)
list(FILTER WIDE_KERNELS EXCLUDE REGEX "/raycast/reuse/")

# voxkiln_folder(NAME USED_FOLDER...): the archive voxkiln_NAME. Files named *_simd.c are compiled
# again for AVX2, and *_posix.c and *_windows.c only for that system.
function(voxkiln_folder name)
  set(target voxkiln_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "_${OTHER_SYSTEM}\\.c$")
  set(plain ${sources})
  list(REMOVE_ITEM plain ${PROJECT_SOURCE_DIR}/app/cli/main.c ${WIDE_KERNELS})
  add_library(${target} STATIC ${plain})
  list(TRANSFORM ARGN PREPEND voxkiln_)
  target_link_libraries(${target} PUBLIC ${ARGN})
  list(FILTER sources INCLUDE REGEX "_simd\\.c$")
  if(sources AND HAS_X86_PATHS)
    voxkiln_path(${target} avx2 SOURCES ${sources} OPTIONS ${AVX2_OPTIONS})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_avx2>)
  endif()
  set(folder_archives ${folder_archives} ${target} PARENT_SCOPE)
endfunction()
