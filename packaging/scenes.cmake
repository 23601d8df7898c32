# The program looks for its scenes from its own folder, so no path of the checkout is built in.
file(RELATIVE_PATH installed_scenes ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/voxkiln/scenes)
if(VOXKILN_FUZZ) # Fuzzers are never installed, and run from anywhere.
  set(installed_scenes ${PROJECT_SOURCE_DIR}/scenes)
endif()
set_source_files_properties(
  app/options/scenes_folder.c PROPERTIES COMPILE_DEFINITIONS VOXKILN_INSTALLED_SCENES="${installed_scenes}")
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  get_filename_component(real_build ${PROJECT_BINARY_DIR} REALPATH)
  get_filename_component(real_scenes scenes REALPATH)
  file(RELATIVE_PATH link ${real_build} ${real_scenes})
  file(CREATE_LINK ${link} ${PROJECT_BINARY_DIR}/scenes SYMBOLIC)
endif()
