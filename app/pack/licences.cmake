# Builds in the licences of the program and of what is built into it, for the games that it packs.
set(licences ${PROJECT_BINARY_DIR}/embedded/licences)
configure_file(LICENSE ${licences}/voxkiln.txt COPYONLY)
configure_file(${VOXKILN_FONT_LICENSE} ${licences}/DejaVu.txt COPYONLY)
configure_file(${VOXKILN_LEAFLET_LICENSE} ${licences}/Leaflet.txt COPYONLY)
# Its parts are compiled into the program. Each of its headers ends with the same licence.
find_file(VOXKILN_STB_HEADER stb_image.h HINTS ${VOXKILN_STB_INCLUDE_DIRS} PATH_SUFFIXES stb
          NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(READ ${VOXKILN_STB_HEADER} stb_licence)
string(FIND "${stb_licence}" "This software is available under 2 licenses" start REVERSE)
string(SUBSTRING "${stb_licence}" ${start} -1 stb_licence)
string(REPLACE "*/" "" stb_licence "${stb_licence}")
file(CONFIGURE OUTPUT ${licences}/stb.txt CONTENT "@stb_licence@" @ONLY)
voxkiln_embed(voxkiln_app app_licence_files ${licences} voxkiln.txt DejaVu.txt Leaflet.txt stb.txt)
