# Builds the font in, for ui/typeface.c. Its licence must go wherever the font does.
set(VOXKILN_FONT /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf
    CACHE FILEPATH "DejaVu Sans Bold, to be built in")
set(VOXKILN_FONT_LICENSE /usr/share/doc/fonts-dejavu-core/copyright
    CACHE FILEPATH "The font's licence, to be installed")
foreach(setting VOXKILN_FONT VOXKILN_FONT_LICENSE)
  if(NOT EXISTS "${${setting}}")
    message(FATAL_ERROR "${${setting}} is missing. Install fonts-dejavu-core, or give the file's "
                        "place with -D${setting}=PATH")
  endif()
endforeach()
get_filename_component(font_folder ${VOXKILN_FONT} DIRECTORY)
get_filename_component(font_name ${VOXKILN_FONT} NAME)
voxkiln_embed(voxkiln_ui ui_font_files ${font_folder} ${font_name})
if(VOXKILN_INSTALL)
  include(GNUInstallDirs)
  install(FILES "${VOXKILN_FONT_LICENSE}" DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright-DejaVu)
endif()
