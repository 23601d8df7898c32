#include "game/physics/site.h"

static const CoreMaterial *material_at(GameTerrain *terrain, CoreCell cell) {
    static const CoreMaterial air;
    const CoreMaterialId id = game_terrain_material(terrain, cell);
    return id == CORE_AIR ? &air : core_palette_get(game_terrain_palette(terrain), id);
}

static CoreShapeKind kind_at(GameTerrain *terrain, CoreCell cell) {
    const CoreMaterial *material = material_at(terrain, cell);
    return (CoreShapeKind)core_shape_in_pose(material->shape, material->pose).kind;
}

static bool is_solid(GameTerrain *terrain, CoreCell cell) {
    return game_terrain_find(terrain, core_box_cube(cell, 0), GAME_SOLID);
}

// Only a plant makes way for what is built.
static bool is_occupied(GameTerrain *terrain, CoreCell cell) {
    return game_terrain_find(terrain, core_box_cube(cell, 0),
                             kind_at(terrain, cell) == CORE_SHAPE_CROSS ? GAME_SOLID
                                                                        : GAME_AIMABLE);
}

static bool is_pillar(CoreShapeKind kind) {
    return kind == CORE_SHAPE_POST || core_shape_joins(kind);
}

CorePlacing game_placing_of(GameTerrain *terrain, const GameRay *ray, const GameHit *hit) {
    const CoreShapeKind kind = kind_at(terrain, hit->cell);
    if (hit->normal.y == 0 &&
        (is_pillar(kind) || kind == CORE_SHAPE_TORCH || kind == CORE_SHAPE_CROSS))
        return (CorePlacing){ray->direction, core_cell(0, 1, 0), 0};
    return (CorePlacing){ray->direction, hit->normal, hit->position.y - hit->before.y};
}

// In sixteenths, or 0 if it is no slab or layer.
static int depth_of(const CorePalette *palette, CoreMaterialId id) {
    const CoreMaterial *material = core_palette_get(palette, id);
    const CoreGeometry *geometry = core_geometry_of(palette, id);
    if (!geometry || material->pose.tilt == CORE_ON_WALL ||
        (material->shape.kind != CORE_SHAPE_SLAB && material->shape.kind != CORE_SHAPE_LAYER))
        return 0;
    return (int)((geometry->high[1] - geometry->low[1]) * CORE_FULL_HEIGHT);
}

static bool pile_up(GameTerrain *terrain, CoreCell cell, CoreMaterialId base, GameSite *site) {
    const CorePalette *palette = game_terrain_palette(terrain);
    const CoreMaterialId there = game_terrain_material(terrain, cell);
    if (core_material_base(palette, there) != base || depth_of(palette, there) == 0) return false;
    const int height = depth_of(palette, there) + depth_of(palette, base);
    *site = (GameSite){cell, {.height = (uint8_t)core_min(height, CORE_FULL_HEIGHT)}};
    if (height < CORE_FULL_HEIGHT) site->pose.tilt = core_palette_get(palette, there)->pose.tilt;
    return true;
}

// Does the neighbour that the normal points away from have a whole side against the cell?
static bool has_backing(GameTerrain *terrain, CoreCell cell, CoreCell normal) {
    const CoreCell behind = core_cell_subtract(cell, normal);
    const int axis = normal.x ? 0 : normal.y ? 1 : 2, face = 2 * axis + (normal.at[axis] > 0);
    const CoreGeometry *geometry =
        core_geometry_of(game_terrain_palette(terrain), game_terrain_joined(terrain, behind));
    return is_solid(terrain, behind) && (!geometry || geometry->covers >> face & 1);
}

// The face that is aimed at, or else the floor, or else any wall.
static bool hold_torch(GameTerrain *terrain, CoreCell cell, CorePlacing *placing) {
    const CoreCell normals[] = {placing->normal, {{0, 1, 0}},  {{0, 0, 1}},
                                {{-1, 0, 0}},    {{0, 0, -1}}, {{1, 0, 0}}};
    for (size_t i = placing->normal.y < 0; i < CORE_COUNT(normals); i++) {
        placing->normal = normals[i];
        if (has_backing(terrain, cell, normals[i]) ||
            (normals[i].y > 0 && is_pillar(kind_at(terrain, core_cell_subtract(cell, normals[i])))))
            return true;
    }
    return false;
}

bool game_find_site(GameTerrain *terrain, const GameRay *ray, const GameHit *hit,
                    CoreMaterialId base, bool has_pose, GameSite *site) {
    if (core_cell_equal(hit->normal, core_cell(0, 0, 0))) return false;
    const CorePalette *palette = game_terrain_palette(terrain);
    const CoreShape shape =
        base == CORE_AIR || has_pose ? (CoreShape){0} : core_palette_get(palette, base)->shape;
    const int open_side = material_at(terrain, hit->cell)->pose.tilt == CORE_FLIPPED ? -1 : 1;
    if (shape.kind != CORE_SHAPE_NONE &&
        ((hit->normal.y == open_side && pile_up(terrain, hit->cell, base, site)) ||
         pile_up(terrain, hit->before, base, site)))
        return true;
    CorePlacing placing = game_placing_of(terrain, ray, hit);
    site->cell = hit->before;
    if (kind_at(terrain, hit->cell) == CORE_SHAPE_CROSS && !is_solid(terrain, hit->cell)) {
        if (core_material_base(palette, game_terrain_material(terrain, hit->cell)) == base)
            return false;
        site->cell = hit->cell;
        placing.normal = core_cell(0, 1, 0);
    }
    if (is_occupied(terrain, site->cell) ||
        (shape.kind == CORE_SHAPE_TORCH && !hold_torch(terrain, site->cell, &placing)) ||
        (shape.kind == CORE_SHAPE_CROSS && !has_backing(terrain, site->cell, core_cell(0, 1, 0))))
        return false;
    site->pose = core_pose_as_built(shape, placing);
    return true;
}
