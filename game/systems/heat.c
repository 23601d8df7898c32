// Heat is damage: a cell that is hit heats up, and bursts unless it has had time to cool.
#include "game/collapse/support.h"
#include "game/systems/matter.h"

enum { DEFAULT_STRENGTH = 100, DEFAULT_COOLING = 30, STEPS_PER_LEAF = 4, STEPS_PER_CELL = 3 };
enum { STEPS_PER_BURST = 200 };
#define FRESH_HEAT 0.9
#define BURSTING_HEAT (1 - 1e-9) // Ten tenths add up to a little less than 1.

typedef struct {
    CoreCell centre;
    double radius, amount;
    GdlDamageLook look;
} Blow;

// An editor may have dug a hot cell.
double game_cell_heat(Game *game, CoreCell cell) {
    double heat = svo_heat_at(game_heat(game), cell, (double)game->machine.tick);
    return heat > 0 && game_terrain_material(game->terrain, cell) != CORE_AIR ? heat : 0;
}

static bool set_heat(Game *game, CoreCell cell, double heat, double seconds, bool is_cracked) {
    SvoHeat *store = &game_current(game)->heat;
    SvoWarmth warmth = {heat, fmin(seconds * GAME_TICKS_PER_SECOND, 0x1p60), game->machine.tick,
                        is_cracked};
    if (heat > 0 && seconds > 0) return game_has_memory(game, svo_heat_set(store, cell, warmth));
    svo_heat_clear(store, cell);
    return true;
}

static bool is_structure(const Game *game, CoreMaterialId material) {
    const GdlVoxel *voxel = game_voxel_of(game, material);
    return material != CORE_AIR && ((voxel && voxel->is_passable) ||
                                    !core_palette_get(game->options.palette, material)->liquid);
}

bool game_react_to_edit(Game *game, CoreCell cell, CoreMaterialId before, CoreMaterialId now) {
    const GdlVoxel *voxel = game_voxel_of(game, now);
    // A growing field would otherwise sound like a building site.
    const bool is_growth = game->minds.cell && !game->minds.concerned;
    if (now == CORE_AIR)
        game_note(game, (GameHappening){GAME_CELL_DUG, core_cell_centre(cell), before, 1});
    else if (!is_growth)
        game_note(game, (GameHappening){GAME_CELL_PLACED, core_cell_centre(cell), now, 1});
    return set_heat(game, cell, FRESH_HEAT, voxel ? voxel->cooling : 0, false) &&
           (!is_structure(game, before) || is_structure(game, now) || game_disturb(game, cell));
}

// Mending leaves the look as it is.
static bool shows_cracks(const Game *game, CoreCell cell, const GdlVoxel *voxel, const Blow *blow) {
    if (blow->amount < 0)
        return svo_heat_shown(game_heat(game), cell, (double)game->machine.tick) < 0;
    return blow->look == GDL_SHOWS_AS_VOXEL ? voxel && voxel->cracks
                                            : blow->look == GDL_SHOWS_CRACKS;
}

static bool damage_cell(Game *game, CoreCell cell, const Blow *blow, double distance) {
    double amount = distance > 0 ? blow->amount * (1 - distance / blow->radius) : blow->amount;
    CoreMaterialId material = game_terrain_material(game->terrain, cell);
    const GdlVoxel *voxel = game_voxel_of(game, material);
    double heat = svo_heat_at(game_heat(game), cell, (double)game->machine.tick) +
                  amount / (voxel ? voxel->strength : DEFAULT_STRENGTH);
    bool cracks = shows_cracks(game, cell, voxel, blow);
    if (heat < BURSTING_HEAT) {
        if (distance == 0 && amount > 0)
            game_note(game, (GameHappening){cracks ? GAME_CELL_CRACKED : GAME_CELL_HIT,
                                            core_cell_centre(cell), material, heat});
        return set_heat(game, cell, heat,
                        voxel && voxel->cooling > 0 ? voxel->cooling : DEFAULT_COOLING, cracks);
    }
    GameCellChange burst = {cell, CORE_AIR};
    game_note(game, (GameHappening){cracks ? GAME_CELL_SHATTERED : GAME_CELL_BURST,
                                    core_cell_centre(cell), material, 1});
    return set_heat(game, cell, 0, 0, false) && game_disturb(game, cell) &&
           game_has_memory(game, CORE_APPEND(game->matter.bursts, burst));
}

static bool damage_leaf(Game *game, GameLeafCells leaf, const Blow *blow) {
    int64_t steps = STEPS_PER_LEAF;
    for (; leaf.cells; leaf.cells &= leaf.cells - 1) {
        CoreCell cell = game_first_cell(leaf);
        double distance = core_vec3_length(game_cell_offset(cell, blow->centre));
        if (distance > 0 && distance >= blow->radius) continue;
        steps += STEPS_PER_CELL;
        if (!damage_cell(game, cell, blow, distance)) return false;
    }
    return gdl_machine_spend(&game->machine, steps);
}

static bool damage_ball(Game *game, const Blow *blow) {
    CoreCell centre = blow->centre;
    int32_t reach = (int32_t)blow->radius;
    CoreBox box = {core_cell(centre.x - reach, centre.y - reach, centre.z - reach),
                   core_cell(centre.x + reach + 1, centre.y + reach + 1, centre.z + reach + 1)};
    CoreCell first = core_cell_align(box.low, SVO_LEAF_LEVEL);
    for (int32_t y = first.y; y < box.high.y; y += SVO_LEAF_SIDE)
        for (int32_t z = first.z; z < box.high.z; z += SVO_LEAF_SIDE)
            for (int32_t x = first.x; x < box.high.x; x += SVO_LEAF_SIDE) {
                GameLeafCells leaf = {.origin = core_cell(x, y, z)};
                leaf.cells = svo_mask_within(box, leaf.origin, 0) &
                             game_terrain_leaf(game->terrain, leaf.origin, GAME_STRUCTURE);
                if (!damage_leaf(game, leaf, blow)) return false;
            }
    return true;
}

bool game_damage_cells(Game *game, CoreCell centre, double radius, double amount,
                       GdlDamageLook look) {
    GameBatch *bursts = &game->matter.bursts;
    bursts->count = 0;
    if (amount == 0) return true;
    if (!damage_ball(game, &(Blow){centre, radius, amount, look})) return false;
    CoreError error;
    game->changes.cause = GAME_BY_BURST;
    if (!game_batch_write(bursts, 0, game->ground.edits, &error)) game_fail(game, &error);
    game->changes.cause = GAME_BY_EDIT;
    return gdl_machine_spend(&game->machine, bursts->count ? STEPS_PER_BURST : 0);
}
