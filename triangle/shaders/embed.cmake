# Puts the text of every shader in the triangle library: see triangle/gl/program.h.
file(GLOB shaders CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.glsl
     ${CMAKE_CURRENT_LIST_DIR}/*.vert ${CMAKE_CURRENT_LIST_DIR}/*.frag)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(rows "")
foreach(shader ${shaders})
  get_filename_component(name ${shader} NAME)
  file(READ ${shader} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND rows "    {\"${name}\", (const char[]){${bytes}0}},\n")
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/shader_files.c.in shader_files.c @ONLY)
target_sources(voxkiln_triangle PRIVATE ${PROJECT_BINARY_DIR}/shader_files.c)
