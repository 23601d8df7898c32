# What `cmake --install` lays out of the program.
set(packaging ${CMAKE_CURRENT_LIST_DIR})

install(TARGETS voxkiln)
install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/voxkiln)
install(DIRECTORY ${packaging}/syntax DESTINATION ${CMAKE_INSTALL_DATADIR}/voxkiln)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
# The manual refers to these three by their places in the checkout.
set(links ${PROJECT_BINARY_DIR}/manual_links)
file(RELATIVE_PATH scenes_from_manual ${CMAKE_INSTALL_FULL_DOCDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/voxkiln/scenes)
file(RELATIVE_PATH header_from_link ${CMAKE_INSTALL_FULL_DOCDIR}/include
     ${CMAKE_INSTALL_FULL_INCLUDEDIR}/voxkiln.h)
file(MAKE_DIRECTORY ${links}/include)
file(CREATE_LINK ${header_from_link} ${links}/include/voxkiln.h SYMBOLIC)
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
