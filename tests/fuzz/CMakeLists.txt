# Each targets/NAME.c is the test fuzz_NAME and, with VOXKILN_FUZZ, the libFuzzer program fuzz_NAME.
add_library(fuzz_support STATIC checks.c models.c scenes.c talk.c trial.c)
target_link_libraries(fuzz_support PUBLIC test_support)

file(GLOB targets CONFIGURE_DEPENDS targets/*.c)
foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name}_test replay.c ${source})
  target_link_libraries(fuzz_${name}_test PRIVATE fuzz_support)
  target_compile_definitions(fuzz_${name}_test
                             PRIVATE FUZZ_FINDINGS="${CMAKE_CURRENT_SOURCE_DIR}/findings/${name}")
  set_target_properties(fuzz_${name}_test
                        PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME fuzz_${name} COMMAND fuzz_${name}_test)
  if(VOXKILN_FUZZ)
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_driver fuzz_support)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()

# Compiled in every build, so that warnings and clang-tidy see it.
add_library(fuzz_driver OBJECT fuzzer.c mutate.c)
target_link_libraries(fuzz_driver PRIVATE fuzz_support)

# Tracing comparisons helps a fuzzer through a parser, and only slows arithmetic down.
foreach(library raycast raycast_portable raycast_avx2 raycast_avx512 gdl_avx2)
  if(VOXKILN_FUZZ AND TARGET voxkiln_${library})
    target_compile_options(voxkiln_${library} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endif()
endforeach()
