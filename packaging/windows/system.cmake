# What a program needs on Windows. All is linked statically, so that it is one file.
list(APPEND needed_libraries stdc++ iphlpapi opengl32 gdi32 shell32 ole32 uuid synchronization)
add_link_options(-static LINKER:--gc-sections,--stack,8388608,--dynamicbase,--nxcompat)
add_link_options(-fstack-protector) # For the library behind it, which Opus needs.
add_link_options(LINKER:--undefined=sem_wait) # Ours, and not MinGW's: see semaphore_windows.c.

# The manifest makes UTF-8 the encoding of every path, argument and variable.
enable_language(RC)
add_library(voxkiln_manifest OBJECT ${CMAKE_CURRENT_LIST_DIR}/voxkiln.rc)
set_target_properties(voxkiln_manifest PROPERTIES COMPILE_OPTIONS "")
add_library(voxkiln_resources INTERFACE)
target_sources(voxkiln_resources INTERFACE $<TARGET_OBJECTS:voxkiln_manifest>)
add_dependencies(voxkiln_resources voxkiln_manifest)
