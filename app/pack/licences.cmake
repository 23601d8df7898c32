# Builds in the licences of the program and of what is built into it, for the games that it packs.
set(licences ${PROJECT_BINARY_DIR}/embedded/licences)
configure_file(LICENSE ${licences}/voxkiln.txt COPYONLY)
configure_file(${VOXKILN_FONT_LICENSE} ${licences}/DejaVu.txt COPYONLY)
configure_file(${VOXKILN_LEAFLET_LICENSE} ${licences}/Leaflet.txt COPYONLY)
voxkiln_embed(voxkiln_app app_licence_files ${licences} voxkiln.txt DejaVu.txt Leaflet.txt)
