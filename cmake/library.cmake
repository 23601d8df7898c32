# libvoxkiln, shared and static. Both hold one object: the engine and all that it calls, linked
# together, with every name but the header's made local.
set(merged ${PROJECT_BINARY_DIR}/voxkiln.o)
list(TRANSFORM folder_archives REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
add_custom_command(
  OUTPUT ${merged}
  # Neither a common symbol nor one in a section group could be made local. GNU's linker undoes both.
  COMMAND ${CMAKE_C_COMPILER} -fuse-ld=bfd -r -nostdlib -Wl,-d,--force-group-allocation -o ${merged}
          -Wl,--whole-archive $<TARGET_FILE:voxkiln_engine> -Wl,--no-whole-archive
          -Wl,--start-group ${archives} -Wl,--end-group
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=vxk_* ${merged}
  DEPENDS ${folder_archives}
  VERBATIM)
add_custom_target(voxkiln_merged DEPENDS ${merged}) # So that the two do not race to make it.

# What the static library needs, as flags that hold on another machine too.
set(needed_flags "")
foreach(library ${needed_libraries})
  get_filename_component(folder ${library} DIRECTORY)
  if(NOT folder MATCHES "^(/usr)?/lib(64)?(/${CMAKE_LIBRARY_ARCHITECTURE})?$|/gcc/|^$")
    list(APPEND needed_flags -L${folder})
  endif()
  string(REGEX REPLACE "^.*/lib([^/]+)\\.(a|so)$" "\\1" name ${library})
  list(APPEND needed_flags -l${name})
endforeach()
list(REMOVE_DUPLICATES needed_flags)

foreach(kind shared static)
  string(TOUPPER ${kind} type)
  add_library(voxkiln_${kind} ${type} ${merged})
  add_dependencies(voxkiln_${kind} voxkiln_merged)
  set_target_properties(voxkiln_${kind} PROPERTIES OUTPUT_NAME voxkiln LINKER_LANGUAGE C)
  target_include_directories(voxkiln_${kind}
                             INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()
target_link_libraries(voxkiln_static INTERFACE "$<BUILD_INTERFACE:${needed_libraries}>"
                                               "$<INSTALL_INTERFACE:${needed_flags}>")
target_link_libraries(voxkiln_shared PRIVATE ${needed_libraries})
# OpenMP's threads outlive a dlclose, and so their code must.
target_link_options(voxkiln_shared PRIVATE LINKER:--as-needed,-z,nodelete)
if(NOT (VOXKILN_SANITIZE OR VOXKILN_FUZZ)) # Clang leaves their runtimes to the program.
  target_link_options(voxkiln_shared PRIVATE LINKER:--no-undefined)
endif()

# CMake pads a run path that it will rewrite on installing with a colon, which makes the loader
# search the working folder. Clang's OpenMP gives us such a path.
function(voxkiln_fix_run_path target)
  set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON
                                             INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()
voxkiln_fix_run_path(voxkiln_shared)

# Before 1.0, each minor version may change the interface.
set_target_properties(voxkiln_shared PROPERTIES EXPORT_NAME voxkiln VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set_target_properties(voxkiln_static PROPERTIES EXPORT_NAME static)
add_library(voxkiln::voxkiln ALIAS voxkiln_shared)
add_library(voxkiln::static ALIAS voxkiln_static)
