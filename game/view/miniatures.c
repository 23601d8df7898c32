#include "game/view/miniatures.h"

#include "core/cells/shape_ray.h"

#include <stdlib.h>

enum { SIDE = 16, LEAST_GLOW = 128 };

// A cell of the cube would show its whole tile, so it takes the colour of its own part of it. Five
// bits a channel keep such colours few.
static CoreMaterialId material_at(CorePalette *palette, const CoreShapeHit *hit) {
    const CoreMaterialId cube = palette->variants[hit->material].cube;
    const CoreTexture *texture = core_texture_of(&palette->textures, hit->material);
    if (!texture) return cube;
    const CoreTile tile = texture->faces[hit->face];
    const uint32_t side = tile.side < SIDE ? tile.side : SIDE;
    const uint32_t column = (uint32_t)core_clamp_real(hit->place[0] * side, 0, side - 1);
    const uint32_t row = (uint32_t)core_clamp_real(hit->place[1] * side, 0, side - 1);
    const CoreTexel texel = core_tile_level(&palette->textures, tile, side)[row * side + column];
    const CoreMaterial *whole = core_palette_get(palette, cube);
    const bool glows = (texel.emission[0] | texel.emission[1] | texel.emission[2]) >= LEAST_GLOW;
    CoreMaterial plain = {.glow = glows ? fmaxf(whole->glow, 1) : 0,
                          .transparency = texel.cover < CORE_LEAST_COVER ? whole->transparency : 0};
    for (int channel = 0; channel < 3; channel++) {
        const double root = (glows ? texel.emission : texel.color)[channel] / 255.0;
        plain.color =
            plain.color << 8 | ((uint32_t)(255 * core_srgb_from_linear(root * root)) & 0xf8U) | 4U;
    }
    CoreMaterialId id;
    return core_palette_add(palette, &plain, &id, &(CoreError){0}) ? id : cube;
}

static CoreVec3 middle_of(CoreCell cell) {
    return core_vec3_scale(core_cell_centre(cell), 1.0 / SIDE);
}

// By a short ray through it along each axis, which finds sheets too.
static bool is_filled(const CorePalette *palette, CoreMaterialId id, CoreCell cell,
                      CoreShapeHit *hit) {
    if (!core_box_contains((CoreBox){.high = {{SIDE, SIDE, SIDE}}}, cell)) return false;
    for (int axis = 0; axis < 3; axis++) {
        CoreShapeRay ray = {middle_of(cell), .leave = 0.99 / SIDE, .face = CORE_NO_FACE};
        ray.direction.at[axis] = 1;
        ray.origin.at[axis] -= ray.leave / 2;
        if (core_shape_hit(palette, id, &ray, hit) &&
            !(palette->variants[hit->material].is_cut_out &&
              core_shape_has_hole(palette, hit->material, hit->face, hit->place)))
            return true;
    }
    return false;
}

// One that lies within a piece shows the tile of its first open face.
static CoreMaterialId miniature_cell(CorePalette *palette, CoreMaterialId id, CoreCell cell) {
    static const int faces[CORE_FACES] = {CORE_TOP_FACE, 4, 5, 0, 1, CORE_BOTTOM_FACE};
    CoreShapeHit hit, other;
    if (!is_filled(palette, id, cell, &hit)) return CORE_AIR;
    for (int i = 0; hit.is_inside && i < CORE_FACES; i++) {
        CoreCell next = cell;
        next.at[faces[i] / 2] += faces[i] % 2 ? 1 : -1;
        hit.face = faces[i];
        core_geometry_tile_place(core_geometry_of(palette, id), hit.face, middle_of(cell),
                                 hit.place);
        if (!is_filled(palette, id, next, &other)) break;
    }
    return material_at(palette, &hit);
}

const CoreGrid *game_miniature(Game *game, CoreMaterialId id) {
    GameView *view = &game->view;
    if (!view->miniatures)
        view->miniatures = (CoreGrid **)calloc(CORE_MAX_MATERIALS, sizeof(CoreGrid *));
    if (!view->miniatures) return NULL;
    if (view->miniatures[id]) return view->miniatures[id];
    const int side = core_geometry_of(game->options.palette, id) ? SIDE : 1;
    CoreGrid *grid = malloc(sizeof *grid);
    if (!grid ||
        !core_grid_create(grid, (CoreBox){.high = {{side, side, side}}}, &(CoreError){0})) {
        free(grid);
        return NULL;
    }
    for (int i = 0; i < side * side * side; i++) {
        const CoreCell cell = core_cell(i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE);
        grid->cells[core_grid_index(grid, cell)] =
            side == 1 ? id : miniature_cell(game->options.palette, id, cell);
    }
    view->miniatures[id] = grid;
    return grid;
}

void game_free_miniatures(Game *game) {
    for (int id = 0; game->view.miniatures && id < CORE_MAX_MATERIALS; id++) {
        if (game->view.miniatures[id]) core_grid_free(game->view.miniatures[id]);
        free(game->view.miniatures[id]);
    }
    free((void *)game->view.miniatures);
}
