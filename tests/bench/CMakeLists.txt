# The benchmark is not a test: see docs/performance.md.
find_path(EMBREE_INCLUDE_DIR embree3/rtcore.h)
find_library(EMBREE_LIBRARY embree3)
if(NOT (EMBREE_INCLUDE_DIR AND EMBREE_LIBRARY AND HAS_X86_PATHS))
  message(STATUS "The benchmark is left out: it needs Embree 3 and x86-64")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB kernels CONFIGURE_DEPENDS *_simd.c)
list(REMOVE_ITEM sources ${kernels})
add_executable(voxkiln_benchmark ${sources} embree/peer.c embree/scattered.c embree/scene.c)
target_include_directories(voxkiln_benchmark SYSTEM PRIVATE ${EMBREE_INCLUDE_DIR})
target_link_libraries(voxkiln_benchmark PRIVATE test_support ${EMBREE_LIBRARY})
target_compile_definitions(voxkiln_benchmark PRIVATE VOXKILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_target_properties(voxkiln_benchmark
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

voxkiln_path(voxkiln_benchmark avx2 SOURCES ${kernels} OPTIONS ${AVX2_OPTIONS})
target_sources(voxkiln_benchmark PRIVATE $<TARGET_OBJECTS:voxkiln_benchmark_avx2>)
voxkiln_wide_kernels(voxkiln_benchmark ${kernels})

# The peer's ray set-up is timed, so it gets every advantage, fused multiply-add included.
function(add_peer_kernel lanes isa)
  set(name bench_kernel_${lanes}_${isa})
  add_library(${name} OBJECT embree/rays.c)
  target_include_directories(${name} SYSTEM PRIVATE ${EMBREE_INCLUDE_DIR})
  target_compile_definitions(${name} PRIVATE LANES=${lanes} KERNEL=${name})
  target_compile_options(${name} PRIVATE ${ARGN} -mtune=generic -ffp-contract=fast -ftree-vectorize)
  target_link_libraries(voxkiln_benchmark PRIVATE ${name})
endfunction()
add_peer_kernel(8 avx2 -march=haswell)
add_peer_kernel(16 avx2 -march=haswell)
add_peer_kernel(16 avx512 -march=skylake-avx512 -mprefer-vector-width=512)

# A game reads nothing outside its own folder, so the flight gets a copy of Sheeponia.
set(game ${PROJECT_SOURCE_DIR}/scenes/sheeponia)
file(GLOB_RECURSE game_files CONFIGURE_DEPENDS RELATIVE ${game} ${game}/*)
foreach(file ${game_files})
  configure_file(${game}/${file} flight/${file} COPYONLY)
endforeach()
configure_file(scenes/flight.gdl flight/flight.gdl COPYONLY)
target_compile_definitions(voxkiln_benchmark
                           PRIVATE BENCH_FLIGHT="${CMAKE_CURRENT_BINARY_DIR}/flight/flight.gdl")

add_executable(voxkiln_meter scaling/meter.c)
add_executable(voxkiln_maker scaling/maker.c)
target_link_libraries(voxkiln_maker PRIVATE test_support)
add_dependencies(voxkiln_benchmark voxkiln voxkiln_meter voxkiln_maker)
target_compile_definitions(voxkiln_benchmark PRIVATE VOXKILN_BINARY="$<TARGET_FILE:voxkiln>"
                                                     METER_BINARY="$<TARGET_FILE:voxkiln_meter>"
                                                     MAKER_BINARY="$<TARGET_FILE:voxkiln_maker>")
