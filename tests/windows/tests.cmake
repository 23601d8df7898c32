# The tests that need nothing of POSIX, to be run under Wine: see .ci/windows.sh.
find_library(VOXKILN_CMOCKA_LIBRARY cmocka-static REQUIRED)
add_compile_options(-w) # The other builds have their warnings.

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
list(FILTER support_sources EXCLUDE REGEX "(_posix|/desktop|/serving|/session|/sway)\\.c$")
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC voxkiln_app ${VOXKILN_CMOCKA_LIBRARY})
target_compile_definitions(test_support PUBLIC VOXKILN_SOURCE_DIR="Z:${PROJECT_SOURCE_DIR}"
                                               VOXKILN_BINARY="Z:$<TARGET_FILE:voxkiln>")

file(STRINGS windows/tests.txt names REGEX "^[a-z]")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS windows/tests.txt)
foreach(source ${names})
  string(REPLACE / _ name ${source})
  add_executable(${name}_test ${source}_test.c)
  target_link_libraries(${name}_test PRIVATE test_support)
  target_link_options(${name}_test PRIVATE -s)
  add_test(NAME ${name} COMMAND wine $<TARGET_FILE:${name}_test>)
endforeach()
