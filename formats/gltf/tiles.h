// The tiles of cut-outs, as pictures for a mesh's file.
#ifndef FORMATS_GLTF_TILES_H
#define FORMATS_GLTF_TILES_H
#include "core/cells/texture.h"
#include "core/os/file.h"

// A PNG of CORE_MAP_COLOR, whose alpha has the holes, or of CORE_MAP_EMISSION. {0} when out of
// memory.
CoreBytes format_tile_png(const CoreTextures *textures, CoreTile tile, CoreMap map);
// One pixel of that, counted along its rows.
void format_tile_texel(const CoreTextures *textures, CoreTile tile, CoreMap map, size_t index,
                       uint8_t rgba[4]);
#endif
