// What the colour indices of a .vox file look like.
#ifndef FORMATS_VOX_READ_MATERIALS_H
#define FORMATS_VOX_READ_MATERIALS_H
#include "core/cells/material.h"
#include "formats/vox/read/cursor.h"

enum { FORMAT_VOX_COLORS = 256 };  // Index 0 is air.
#define FORMAT_VOX_MAX_DENSITY 0.1 // The `_d` at the end of its slider.

typedef struct {
    CoreMaterial of[FORMAT_VOX_COLORS];
    int last_listed;    // Higher indices lie past the end of a short RGBA chunk,
    size_t list_offset; // which starts here.
} FormatVoxMaterials;

// MagicaVoxel's default palette, all matte.
void format_vox_materials_init(FormatVoxMaterials *materials);

// Each takes the content of the chunk that it is named for. They may come in any order.
void format_vox_materials_read_rgba(FormatVoxMaterials *materials, FormatVoxCursor *content);
void format_vox_materials_read_matl(FormatVoxMaterials *materials, FormatVoxCursor *content);
void format_vox_materials_read_matt(FormatVoxMaterials *materials, FormatVoxCursor *content);
#endif
