// What the colour indices of a .vox file look like.
#ifndef SVO_VOX_MATERIALS_H
#define SVO_VOX_MATERIALS_H
#include "core/material.h"
#include "svo/vox/cursor.h"

enum { SVO_VOX_COLORS = 256 }; // Index 0 is air.

typedef struct {
    CoreMaterial of[SVO_VOX_COLORS];
    int last_listed;    // Higher indices lie past the end of a short RGBA chunk,
    size_t list_offset; // which starts here.
} SvoVoxMaterials;

// MagicaVoxel's default palette, all matte.
void svo_vox_materials_init(SvoVoxMaterials *materials);

// Each takes the content of the chunk that it is named for. They may come in any order.
void svo_vox_materials_read_rgba(SvoVoxMaterials *materials, SvoVoxCursor *content);
void svo_vox_materials_read_matl(SvoVoxMaterials *materials, SvoVoxCursor *content);
void svo_vox_materials_read_matt(SvoVoxMaterials *materials, SvoVoxCursor *content);
#endif
