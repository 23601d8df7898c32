# voxkiln_embed(TARGET TABLE FOLDER PATTERN...) gives the target `const CoreEmbeddedFile TABLE[]`, with
# the files below FOLDER that match, named by their paths from it. See core/base/embedded.h.
function(voxkiln_embed target table folder)
  get_filename_component(folder ${folder} ABSOLUTE)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  set(source ${PROJECT_BINARY_DIR}/embedded/${table}.c)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_embedded.cmake)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -Dtable=${table} -Dfolder=${folder} "-Dfiles=${files}"
            -Dsource=${source} -P ${script}
    DEPENDS ${files} ${script}
    COMMENT "Embedding ${table}"
    VERBATIM)
  # Apart from the target, whose other objects would then wait for every archive that it uses.
  add_library(voxkiln_${table} OBJECT ${source})
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:voxkiln_${table}>)
  # Long strings compile many times faster than lists of numbers.
  target_compile_options(voxkiln_${table} PRIVATE -Wno-overlength-strings)
endfunction()
