# What `cmake --install` lays out, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
set(packaging ${CMAKE_CURRENT_LIST_DIR})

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

install(TARGETS voxkiln)
install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/voxkiln)
install(DIRECTORY ${packaging}/syntax DESTINATION ${CMAKE_INSTALL_DATADIR}/voxkiln)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
# The manual refers to these two by their places in the checkout.
set(links ${PROJECT_BINARY_DIR}/manual_links)
file(RELATIVE_PATH scenes_from_manual ${CMAKE_INSTALL_FULL_DOCDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/voxkiln/scenes)
file(MAKE_DIRECTORY ${links})
file(CREATE_LINK copyright ${links}/LICENSE SYMBOLIC)
file(CREATE_LINK ${scenes_from_manual} ${links}/scenes SYMBOLIC)
install(DIRECTORY ${links}/ DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${packaging}/completion.bash RENAME voxkiln
        DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions)
install(FILES ${packaging}/voxkiln.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
install(FILES ${packaging}/icon.png RENAME voxkiln.png
        DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/256x256/apps)

# Written while installing, so that it matches the program even if only that target was built.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(STATUS "No manual page will be installed: it needs CMAKE_CROSSCOMPILING_EMULATOR")
else()
  set(manual ${PROJECT_BINARY_DIR}/voxkiln.1.gz)
  install(CODE "set(program [[${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:voxkiln>]])
    file(REMOVE [[${manual}]]) # It may be root's.
    execute_process(COMMAND bash [[${packaging}/manual.sh]] \${program} COMMAND gzip -9n
                    OUTPUT_FILE [[${manual}]] RESULTS_VARIABLE results)
    if(NOT results STREQUAL \"0;0\")
      message(FATAL_ERROR \"The manual page could not be written\")
    endif()")
  install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The voxkiln authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "voxel renderer and game platform")
set(CPACK_PACKAGE_DESCRIPTION
    "Draws endless voxel landscapes and MagicaVoxel models, in a window or to files,
and plays games written in a small language, GDL. Several games come with it.")
set(CPACK_PRE_BUILD_SCRIPTS ${packaging}/permissions.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded on demand, so dpkg-shlibdeps cannot see them: OpenGL for triangles.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS bash-completion)
# With makefiles, this keeps cpack from first building the tests.
set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
include(CPack)
