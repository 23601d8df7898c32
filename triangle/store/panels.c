#include "triangle/store/panels.h"

enum { IS_SHEET = 1 << 3, HAS_HOLES = 1 << 4, IS_BARE = 1 << 5, FLAG_BITS = 6 };

static bool has_holes(const CoreTextures *textures, const MeshPanel *panel) {
    return panel->is_cut_out &&
           core_tile_has_alpha(textures,
                               core_texture_of(textures, panel->material)->faces[panel->face]);
}

void triangle_pack_panel(uint32_t *head, size_t count, const CorePalette *palette,
                         const MeshPlacedPanel *placed, bool is_bare) {
    const MeshPanel *panel = &placed->panel;
    head[0] = placed->cell[0] | (uint32_t)placed->cell[1] << 16;
    head[1] = placed->cell[2] | (uint32_t)panel->material << 16;
    head[2] = panel->face | (panel->is_sheet ? IS_SHEET : 0U) |
              (has_holes(&palette->textures, panel) ? HAS_HOLES : 0U) | (is_bare ? IS_BARE : 0U) |
              (uint32_t)count << FLAG_BITS;
    uint32_t *corners = head + count * TRIANGLE_RECORD_WORDS;
    for (int i = 0; i < 4; i++)
        corners[i] = (uint32_t)(panel->corners[i][0] | panel->corners[i][1] << 10 |
                                panel->corners[i][2] << 20);
}
