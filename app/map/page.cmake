# Builds in a map's page, and the system's Leaflet, whose licence goes wherever it does.
set(VOXKILN_LEAFLET /usr/share/javascript/leaflet
    CACHE PATH "The folder with leaflet.min.js and leaflet.css, to be built in")
set(VOXKILN_LEAFLET_LICENSE /usr/share/doc/libjs-leaflet/copyright
    CACHE FILEPATH "Leaflet's licence, to be built in and installed")
set(leaflet ${PROJECT_BINARY_DIR}/embedded/leaflet)
set(sources ${VOXKILN_LEAFLET}/leaflet.min.js ${VOXKILN_LEAFLET}/leaflet.css
            ${VOXKILN_LEAFLET_LICENSE})
set(names leaflet.js leaflet.css LICENSE)
foreach(source name IN ZIP_LISTS sources names)
  if(NOT EXISTS "${source}")
    message(FATAL_ERROR "${source} is missing. Install libjs-leaflet, or give its place with "
                        "-DVOXKILN_LEAFLET=FOLDER and -DVOXKILN_LEAFLET_LICENSE=FILE")
  endif()
  configure_file(${source} ${leaflet}/${name} COPYONLY)
endforeach()
voxkiln_embed(voxkiln_app app_leaflet_files ${leaflet} ${names})
voxkiln_embed(voxkiln_app app_map_page_files ${CMAKE_CURRENT_LIST_DIR}/page index.html)
if(VOXKILN_INSTALL)
  install(FILES ${leaflet}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright-Leaflet)
endif()
