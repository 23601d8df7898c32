cmake_minimum_required(VERSION 3.18)
project(voxkiln VERSION 0.1.0 LANGUAGES C)

# Another project may add this one. Targets, functions and cache entries are global, so the names
# of ours start with voxkiln.
string(COMPARE EQUAL ${CMAKE_SOURCE_DIR} ${PROJECT_SOURCE_DIR} is_top_level)
option(VOXKILN_PROGRAM "Build the program, which needs SDL2, Wayland, ENet and libsodium"
       ${is_top_level})
option(VOXKILN_INSTALL "Add rules to install what is built" ${is_top_level})
option(VOXKILN_TESTS "Build the tests and benchmarks" OFF)
option(VOXKILN_SANITIZE "Build with ASan and UBSan" OFF)
option(VOXKILN_FUZZ "Build the libFuzzer targets, with Clang and the sanitizers" OFF)
option(VOXKILN_WERROR "Treat warnings as errors" OFF)

if(is_top_level)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
if(VOXKILN_PROGRAM OR VOXKILN_INSTALL)
  include(GNUInstallDirs)
endif()
include(cmake/flags.cmake)
include(cmake/folders.cmake)
include(cmake/embed.cmake)

# What the library needs. The minimum versions are those of Debian 11.
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(VOXKILN_NEEDS REQUIRED
  epoxy
  jansson>=2.13
  libjpeg
  liblz4>=1.9
  libpng>=1.6.37
  libutf8proc
  libxxhash>=0.8
  libzstd>=1.4.8
  minizip
  ode>=0.16.2
  sqlite3>=3.34
  zlib)
pkg_check_modules(VOXKILN_STB REQUIRED stb) # Its headers: we compile the parts that we use.
# Assimp is slow to load, so it is not linked, and is loaded by its name for the first mesh.
find_library(VOXKILN_ASSIMP_LIBRARY assimp REQUIRED)
get_filename_component(assimp_name ${VOXKILN_ASSIMP_LIBRARY} REALPATH)
string(REGEX MATCH "libassimp[^/.]*\\.so(\\.[0-9]+)?" assimp_name ${assimp_name})
if(WIN32)
  set(assimp_name assimp.dll)
endif()
set_source_files_properties(formats/voxelise/assimp.c
                            PROPERTIES COMPILE_DEFINITIONS ASSIMP_LIBRARY="${assimp_name}")
find_path(VOXKILN_ASSIMP_HEADERS assimp/cimport.h REQUIRED)
include_directories(SYSTEM ${VOXKILN_ASSIMP_HEADERS})
# Its older releases have no file for pkg-config.
find_library(VOXKILN_DEFLATE_LIBRARY deflate REQUIRED)
find_path(VOXKILN_DEFLATE_HEADERS libdeflate.h REQUIRED)
# Nor has giflib, in most systems.
find_library(VOXKILN_GIF_LIBRARY gif REQUIRED)
find_path(VOXKILN_GIF_HEADERS gif_lib.h REQUIRED)
# OpenEXR's own library for C is newer than Debian 11.
find_library(VOXKILN_EXR_LIBRARY tinyexr REQUIRED)
find_path(VOXKILN_EXR_HEADERS tinyexr.h REQUIRED)
include_directories(SYSTEM ${VOXKILN_NEEDS_INCLUDE_DIRS} ${VOXKILN_STB_INCLUDE_DIRS}
                    ${VOXKILN_DEFLATE_HEADERS} ${VOXKILN_GIF_HEADERS} ${VOXKILN_EXR_HEADERS})
set(needed_libraries ${VOXKILN_NEEDS_LINK_LIBRARIES} ${VOXKILN_DEFLATE_LIBRARY} ${VOXKILN_GIF_LIBRARY}
                     ${VOXKILN_EXR_LIBRARY} ${OpenMP_C_LIBRARIES} pthread m ${CMAKE_DL_LIBS})
if(WIN32)
  include(packaging/windows/system.cmake)
endif()

voxkiln_folder(core)
target_link_libraries(voxkiln_core PUBLIC OpenMP::OpenMP_C ${needed_libraries})
# For the row filters of stb_image_write.
set_source_files_properties(core/image/png_encoder.c PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
voxkiln_folder(svo core)
voxkiln_folder(gdl core)
voxkiln_folder(ui core)
# It shifts bytes into the sign bit.
set_source_files_properties(ui/truetype.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=undefined)
include(ui/font.cmake)
voxkiln_folder(mesh svo)
voxkiln_folder(formats mesh)
voxkiln_embed(voxkiln_formats format_block_files formats/minecraft/blocks/table *.txt)
voxkiln_embed(voxkiln_formats format_atlas_files scenes/lib atlas.png atlas_names.txt)
voxkiln_folder(render svo)
voxkiln_folder(raycast render)
voxkiln_wide_kernels(voxkiln_raycast ${WIDE_KERNELS})
voxkiln_folder(triangle mesh raycast)
voxkiln_embed(voxkiln_triangle triangle_shader_files triangle/shaders *.glsl *.vert *.frag)
voxkiln_folder(game gdl raycast)
voxkiln_folder(engine formats triangle game ui)
voxkiln_embed(voxkiln_engine engine_bundled_files scenes *)
if(NOT WIN32)
  include(cmake/library.cmake)
endif()

if(VOXKILN_PROGRAM)
  if(NOT WIN32)
    set(wayland wayland-client>=1.18)
  endif()
  pkg_check_modules(VOXKILN_WINDOW REQUIRED IMPORTED_TARGET opusfile sdl2>=2.0.14 vorbisfile
                    ${wayland})
  pkg_check_modules(VOXKILN_NETWORK REQUIRED IMPORTED_TARGET libenet>=1.3.13 libsodium>=1.0.18)
  voxkiln_folder(net engine)
  target_link_libraries(voxkiln_net PUBLIC PkgConfig::VOXKILN_NETWORK)
  voxkiln_folder(app net)
  target_link_libraries(voxkiln_app PUBLIC PkgConfig::VOXKILN_WINDOW)
  include(app/map/page.cmake)
  include(app/pack/licences.cmake)
  add_executable(voxkiln app/cli/main.c)
  target_link_libraries(voxkiln PRIVATE voxkiln_app)
  if(WIN32)
    target_link_libraries(voxkiln_app PUBLIC voxkiln_resources)
    # No shell there expands *.vox, so MinGW's start-up code does.
    target_link_options(voxkiln PRIVATE -l:CRT_glob.o)
  else()
    target_link_options(voxkiln_app INTERFACE
                        LINKER:--dynamic-list=${PROJECT_SOURCE_DIR}/app/window/exports.txt)
    voxkiln_fix_run_path(voxkiln)
    # Where a packed game has its libraries. Only the old kind of run path holds for theirs too.
    set_target_properties(voxkiln PROPERTIES INSTALL_RPATH $ORIGIN/voxkiln-libraries)
    target_link_options(voxkiln PRIVATE LINKER:--disable-new-dtags)
  endif()
  include(packaging/scenes.cmake)
endif()

if(VOXKILN_INSTALL)
  add_custom_target(voxkiln_installed) # All that `cmake --install` needs.
  add_dependencies(voxkiln_installed voxkiln_shared voxkiln_static)
  include(packaging/library.cmake)
  if(VOXKILN_PROGRAM)
    add_dependencies(voxkiln_installed voxkiln)
    include(packaging/program.cmake)
  endif()
  if(VOXKILN_PROGRAM AND is_top_level)
    include(packaging/debian.cmake)
  endif()
endif()

if(VOXKILN_PROGRAM AND NOT WIN32)
  add_subdirectory(examples)
endif()

if(VOXKILN_TESTS)
  if(NOT (VOXKILN_PROGRAM AND (VOXKILN_INSTALL OR WIN32)))
    message(FATAL_ERROR "VOXKILN_TESTS needs VOXKILN_PROGRAM and VOXKILN_INSTALL")
  endif()
  enable_testing()
  add_subdirectory(tests)
endif()
