# What `cmake --install` lays out of the library. Nothing in it names the prefix, so it can be moved.
include(CMakePackageConfigHelpers)
set(generated ${PROJECT_BINARY_DIR}/packaging)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/voxkiln)

install(FILES include/voxkiln.h TYPE INCLUDE)
install(TARGETS voxkiln_shared voxkiln_static EXPORT voxkiln
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

install(EXPORT voxkiln NAMESPACE voxkiln:: DESTINATION ${package_folder} FILE voxkilnConfig.cmake)
write_basic_package_version_file(${generated}/voxkilnConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES ${generated}/voxkilnConfigVersion.cmake DESTINATION ${package_folder})

# Libs.private, and not Requires.private, with which even users of the shared library would need the
# development files of all that it uses.
list(JOIN needed_flags " " private_flags)
file(RELATIVE_PATH prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" prefix ${prefix})
file(RELATIVE_PATH libraries ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH headers ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/voxkiln.pc.in ${generated}/voxkiln.pc @ONLY)
install(FILES ${generated}/voxkiln.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
