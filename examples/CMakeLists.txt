# Builds the examples against an installed libvoxkiln:
#
#   cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=$HOME/.local
#   cmake --build build-examples
cmake_minimum_required(VERSION 3.18)
project(voxkiln_examples C)

if(NOT TARGET voxkiln::voxkiln)
  find_package(voxkiln 0.1 REQUIRED)
endif()

foreach(name fill rays render)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE voxkiln::voxkiln) # Or voxkiln::static.
endforeach()
