# The Debian package that `cpack` makes of all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The voxkiln authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "voxel renderer and game platform")
set(CPACK_PACKAGE_DESCRIPTION
    "Draws endless voxel landscapes and MagicaVoxel models, in a window or to files,
and plays games written in a small language, GDL. Several games come with it,
and so does libvoxkiln, the engine as a C library.")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/before_packing.cmake)
set(CPACK_VOXKILN_STRIP ${CMAKE_STRIP})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # It also runs ldconfig.
# Loaded on demand, so dpkg-shlibdeps cannot see them: OpenGL for triangles, and Assimp.
string(REPLACE ".so." "" assimp_package ${assimp_name})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libgl1, libgl1-mesa-dri, ${assimp_package}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, ffmpeg")
# With makefiles, this keeps cpack from first building the tests.
set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
include(CPack)
