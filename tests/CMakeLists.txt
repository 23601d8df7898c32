if(WIN32)
  include(windows/tests.cmake)
  return()
endif()
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# There are some two hundred programs to link, and lld is several times as fast.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=lld VOXKILN_HAS_LLD)
if(VOXKILN_HAS_LLD AND NOT CMAKE_CROSSCOMPILING)
  add_link_options(-fuse-ld=lld)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
list(FILTER support_sources EXCLUDE REGEX "_${OTHER_SYSTEM}\\.c$")
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC voxkiln_app PkgConfig::CMOCKA)
set(binary $<TARGET_FILE:voxkiln>)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  # What an emulated test starts is not emulated, so it starts a script.
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
  set(binary ${CMAKE_CURRENT_BINARY_DIR}/voxkiln)
  file(WRITE ${binary} "#!/bin/sh\nexec '${emulator}' '${PROJECT_BINARY_DIR}/voxkiln' \"$@\"\n")
  execute_process(COMMAND chmod +x ${binary})
endif()
target_compile_definitions(test_support PUBLIC VOXKILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               VOXKILN_BINARY="${binary}")

# Each FOLDER/NAME_test.c is one cmocka program, and the test FOLDER_NAME.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
foreach(source ${test_sources})
  string(REGEX REPLACE "(.*)/(.*)_test\\.c" "\\1_\\2" name ${source})
  add_executable(${name}_test ${source})
  target_link_libraries(${name}_test PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name}_test)
endforeach()

# These call the portable kernels with vectors.
foreach(name raycast_texels raycast_walks)
  target_compile_options(${name}_test PRIVATE ${PORTABLE_OPTIONS})
endforeach()
set(sixteen_kernels ${WIDE_KERNELS})
list(FILTER sixteen_kernels EXCLUDE REGEX "/raycast/path/") # The one test of them traces no paths.
voxkiln_path(voxkiln_raycast sixteen SOURCES ${sixteen_kernels} OPTIONS -DSIMD_LANES=16)
if(VOXKILN_SANITIZE) # They would take longer to optimize than their one test takes to run.
  target_compile_options(voxkiln_raycast_sixteen PRIVATE -O0)
endif()
target_sources(raycast_sixteen_test PRIVATE $<TARGET_OBJECTS:voxkiln_raycast_sixteen>)

target_link_libraries(core_png_kinds_test PRIVATE ${VOXKILN_STB_LINK_LIBRARIES})

# Fetched by a test of its own, so that without npm or a network only one other test is lost.
set(validator ${CMAKE_CURRENT_BINARY_DIR}/gltf_validator)
add_test(NAME export_install_validator
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/export/validator/install.sh ${validator})
set_tests_properties(export_install_validator PROPERTIES FIXTURES_SETUP validator)
foreach(test export_engines export_shapes export_tools)
  set_tests_properties(${test} PROPERTIES FIXTURES_REQUIRED validator)
  target_compile_definitions(${test}_test PRIVATE GLTF_VALIDATOR="${validator}/validate.js")
endforeach()

# Paints the standard atlas, which a test compares with the one in scenes/lib.
file(GLOB atlas_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/atlas/*.c)
add_executable(voxkiln_atlas ${atlas_sources})
target_link_libraries(voxkiln_atlas PRIVATE voxkiln_core)
add_dependencies(app_textures_test voxkiln_atlas)
target_compile_definitions(app_textures_test PRIVATE ATLAS_PAINTER="$<TARGET_FILE:voxkiln_atlas>")

# The program, with an allocator that fails on request.
add_executable(voxkiln_starved ${PROJECT_SOURCE_DIR}/app/cli/main.c limits/failing_allocator.c)
target_link_libraries(voxkiln_starved PRIVATE voxkiln_app)
add_dependencies(limits_memory_test voxkiln_starved)
target_compile_definitions(limits_memory_test PRIVATE STARVED_BINARY="$<TARGET_FILE:voxkiln_starved>")

# Once it is loaded under this name, the real library is not.
add_library(fake_egl SHARED triangle/fake_egl.c)
set_target_properties(fake_egl PROPERTIES OUTPUT_NAME EGL SOVERSION 1
                                          LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fake)
target_link_libraries(triangle_drivers_test PRIVATE fake_egl)

foreach(name install_tree install_package install_library install_parent)
  add_dependencies(${name}_test voxkiln_installed)
  target_compile_definitions(${name}_test PRIVATE VOXKILN_BUILD_DIR="${PROJECT_BINARY_DIR}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
                       "CC=${CMAKE_C_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endforeach()
# Each writes the manual page.
set_tests_properties(install_tree install_package install_library PROPERTIES RESOURCE_LOCK install)

add_subdirectory(bench)
add_subdirectory(fuzz)
