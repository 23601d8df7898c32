#include "game/physics/current.h"

#include "core/cells/immersion.h"

// Slower than a walk, so that one can wade upstream.
static const double CURRENT_SPEED = 2.5;

// Liquid that flows has a height in its pose, and a source has none.
static bool may_flow(const GameTerrain *terrain) {
    return game_terrain_source(terrain).palette->posed.count > 0;
}

static const CoreMaterial *material_at(GameTerrain *terrain, CoreCell cell) {
    return core_palette_get(game_terrain_source(terrain).palette,
                            game_terrain_material(terrain, cell));
}

static int height_at(GameTerrain *terrain, CoreCell cell) {
    const int height = material_at(terrain, cell)->pose.height;
    return height ? height : CORE_FULL_HEIGHT;
}

static unsigned matter_at(GameTerrain *terrain, CoreCell cell) {
    return game_terrain_find(terrain, core_box_cube(cell, 0), GAME_AIMABLE | GAME_LIQUID);
}

// Of unit length, or nothing.
static CoreVec3 direction_at(GameTerrain *terrain, CoreCell cell) {
    const int own = material_at(terrain, cell)->pose.height;
    CoreVec3 way = core_vec3(0, 0, 0);
    if (own == 0) return way;
    if (own == CORE_FULL_HEIGHT) return core_vec3(0, -1, 0);
    for (int side = 0; side < 4; side++) {
        const int axis = side & 2, sign = side & 1 ? 1 : -1;
        CoreCell next = cell;
        next.at[axis] += sign;
        const unsigned matter = matter_at(terrain, next);
        if (!(matter & GAME_AIMABLE))
            way.at[axis] += sign * (own - (matter ? height_at(terrain, next) : 0));
    }
    const double length = core_vec3_length(way);
    return length > 0 ? core_vec3_scale(way, 1 / length) : way;
}

static void visit_liquid(GameTerrain *terrain, CoreBox box,
                         void (*visit)(GameTerrain *, CoreCell, void *), void *context) {
    box = core_box_intersect(box, core_box_world());
    if (core_box_is_empty(box)) return;
    const CoreCell first = core_cell_align(box.low, SVO_LEAF_LEVEL);
    for (int32_t z = first.z; z < box.high.z; z += SVO_LEAF_SIDE)
        for (int32_t x = first.x; x < box.high.x; x += SVO_LEAF_SIDE)
            for (int32_t y = first.y; y < box.high.y; y += SVO_LEAF_SIDE) {
                const CoreCell origin = core_cell(x, y, z);
                SvoMask wet = game_terrain_leaf(terrain, origin, GAME_LIQUID) &
                              svo_mask_within(box, origin, 0);
                for (; wet; wet &= wet - 1)
                    visit(terrain, svo_leaf_cell(origin, __builtin_ctzll(wet)), context);
            }
}

typedef struct {
    CoreVec3 sum;
    int count;
} Mean;

static void add_direction(GameTerrain *terrain, CoreCell cell, void *context) {
    Mean *mean = context;
    mean->sum = core_vec3_add(mean->sum, direction_at(terrain, cell));
    mean->count++;
}

CoreVec3 game_current_in(GameTerrain *terrain, CoreBox box) {
    Mean mean = {0};
    if (may_flow(terrain)) visit_liquid(terrain, box, add_direction, &mean);
    return mean.count ? core_vec3_scale(mean.sum, CURRENT_SPEED / mean.count) : mean.sum;
}

static void raise_height(GameTerrain *terrain, CoreCell cell, void *context) {
    int *height = context;
    if (*height < CORE_FULL_HEIGHT) *height = core_max(*height, height_at(terrain, cell));
}

static CoreMaterialId read_cell(void *terrain, CoreCell cell) {
    return game_terrain_material(terrain, cell);
}

// A swimmer may be wholly among weeds.
static bool is_among_wet_shapes(GameTerrain *terrain, CoreBox layer) {
    const CorePalette *palette = game_terrain_palette(terrain);
    for (CoreCell cell = layer.low; palette->has_shapes && cell.z < layer.high.z; cell.z++)
        for (cell.x = layer.low.x; cell.x < layer.high.x; cell.x++)
            if (core_liquid_round(palette, read_cell, terrain, cell)) return true;
    return false;
}

int game_liquid_height(GameTerrain *terrain, CoreBox layer) {
    const unsigned found =
        game_terrain_find(terrain, layer, GAME_LIQUID | GAME_PASSABLE | GAME_SHAPED);
    if (!(found & GAME_LIQUID))
        return found && is_among_wet_shapes(terrain, layer) ? CORE_FULL_HEIGHT : 0;
    int height = may_flow(terrain) ? 0 : CORE_FULL_HEIGHT;
    if (height == 0) visit_liquid(terrain, layer, raise_height, &height);
    return height;
}
