// Materials as flow sees them. A liquid's own material is a source. What flows from it is the same
// voxel with a height: a layer, or all of the cell if it is falling.
#ifndef GAME_LIQUIDS_FLUIDS_H
#define GAME_LIQUIDS_FLUIDS_H
#include "gdl/game.h"

// Between GAME_DRY and GAME_FALLING, a level is 1 more than the cells that it has yet to spread.
enum { GAME_DRY = 0, GAME_FALLING = GDL_MAX_FLOWS + 1, GAME_SOURCE, GAME_WALL };

typedef struct {
    uint8_t liquid; // From 1. It is 0 for air, and for a wall, which is anything else.
    uint8_t level;
} GameFluid;

typedef struct {
    GdlLiquid rules;
    CoreMaterialId of_level[GAME_FALLING + 1]; // Air until it is needed.
} GameLiquid;

// Starts as {0} but for its palette.
typedef struct {
    CorePalette *palette;
    struct {
        GameLiquid *at;
        int count, capacity;
    } liquids;
    struct {
        GameFluid *at;
        int count, capacity;
    } of_material;
} GameFluids;

// Could any liquid of the game ever change?
bool game_has_lively_liquid(const GdlGame *definition);

// Both are false when out of memory. The second takes in what the palette has gained.
bool game_fluids_add_liquids(GameFluids *fluids, const GdlGame *definition);
bool game_fluids_catch_up(GameFluids *fluids);
void game_fluids_free(GameFluids *fluids);

static inline bool game_is_open(GameFluid fluid) { return fluid.level <= GAME_FALLING; }
static inline const GdlLiquid *game_rules_of(const GameFluids *fluids, GameFluid fluid) {
    return &fluids->liquids.at[fluid.liquid - 1].rules;
}
static inline CoreMaterialId game_source_of(const GameFluids *fluids, GameFluid fluid) {
    return fluid.liquid ? game_rules_of(fluids, fluid)->material : CORE_AIR;
}

// For air or a liquid. A level joins the palette only now, since a palette with no shapes is drawn
// faster.
bool game_fluid_material(GameFluids *fluids, GameFluid fluid, CoreMaterialId *material,
                         CoreError *error);
#endif
