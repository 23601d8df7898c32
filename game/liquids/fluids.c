#include "game/liquids/fluids.h"

#include "core/base/list.h"

#include <assert.h>
#include <stdlib.h>

static const GdlLiquid *liquid_at(const GdlGame *definition, int index) {
    const GdlDefinition *defined = gdl_game_syntax(definition, index);
    return defined->kind == GDL_KIND_VOXEL && defined->voxel->liquid.material != CORE_AIR
               ? &defined->voxel->liquid
               : NULL;
}

bool game_has_lively_liquid(const GdlGame *definition) {
    for (int i = 0; i < gdl_game_definition_count(definition); i++) {
        const GdlLiquid *liquid = liquid_at(definition, i);
        if (liquid && (liquid->flows > 0 || liquid->meeting_count > 0)) return true;
    }
    return false;
}

bool game_fluids_add_liquids(GameFluids *fluids, const GdlGame *definition) {
    for (int i = 0; i < gdl_game_definition_count(definition); i++) {
        const GdlLiquid *liquid = liquid_at(definition, i);
        if (liquid && !CORE_APPEND(fluids->liquids, (GameLiquid){.rules = *liquid})) return false;
    }
    assert(fluids->liquids.count <= GDL_MAX_LIQUIDS && fluids->of_material.count == 0);
    return true;
}

static int height_of(const GdlLiquid *liquid, int level) {
    return level == GAME_FALLING ? CORE_FULL_HEIGHT
                                 : CORE_FULL_HEIGHT * level / (liquid->flows + 1);
}

// An author may give any height, and may have changed "Flows" since the world was saved.
static int level_of(const GdlLiquid *liquid, int height) {
    if (height == 0 || liquid->flows == 0) return GAME_SOURCE;
    if (height == CORE_FULL_HEIGHT) return GAME_FALLING;
    int level = 1;
    while (level < liquid->flows && height_of(liquid, level) < height) level++;
    return level;
}

static GameFluid classify(const GameFluids *fluids, CoreMaterialId id) {
    if (id == CORE_AIR) return (GameFluid){0, GAME_DRY};
    const CoreMaterial *material = core_palette_get(fluids->palette, id);
    for (int i = 0; material->liquid && i < fluids->liquids.count; i++) {
        const GdlLiquid *liquid = &fluids->liquids.at[i].rules;
        if (liquid->material == core_material_base(fluids->palette, id))
            return (GameFluid){(uint8_t)(i + 1), (uint8_t)level_of(liquid, material->pose.height)};
    }
    return (GameFluid){0, GAME_WALL};
}

bool game_fluids_catch_up(GameFluids *fluids) {
    while ((uint32_t)fluids->of_material.count < fluids->palette->count) {
        const GameFluid fluid = classify(fluids, (CoreMaterialId)fluids->of_material.count);
        if (!CORE_APPEND(fluids->of_material, fluid)) return false;
    }
    return true;
}

void game_fluids_free(GameFluids *fluids) {
    free(fluids->liquids.at);
    free(fluids->of_material.at);
}

bool game_fluid_material(GameFluids *fluids, GameFluid fluid, CoreMaterialId *material,
                         CoreError *error) {
    assert(fluid.level != GAME_WALL);
    *material = game_source_of(fluids, fluid);
    if (!fluid.liquid || fluid.level == GAME_SOURCE) return true;
    GameLiquid *liquid = &fluids->liquids.at[fluid.liquid - 1];
    CoreMaterialId *known = &liquid->of_level[fluid.level];
    if (*known == CORE_AIR) {
        const CorePose pose = {.height = (uint8_t)height_of(&liquid->rules, fluid.level)};
        if (!core_palette_pose(fluids->palette, *material, pose, known, error)) return false;
        if (!game_fluids_catch_up(fluids)) return core_fail_out_of_memory(error);
    }
    *material = *known;
    return true;
}
