// The saved form of each level's hot cells and falling clumps.
#include "game/save/sections.h"

#include "core/cells/optics.h"
#include <stdlib.h>

// Cells that have cooled are left out, whether or not they have been swept away yet. Those that
// glow and those that are cracked have a section each.
static bool is_listed(const Game *game, const SvoWarmth *warmth, bool is_cracked) {
    return (double)(game->machine.tick - warmth->since) < warmth->duration &&
           warmth->is_cracked == is_cracked;
}

static int count_hot_cells(const Game *game, const SvoHeat *heat, bool are_cracked) {
    int count = 0;
    for (int i = 0; i < heat->count; i++)
        for (int j = 0; j < heat->bricks[i].count; j++)
            count += is_listed(game, &heat->bricks[i].cells[j].warmth, are_cracked);
    return count;
}

static bool has_heat(const Game *game, const GameLevel *level) {
    return count_hot_cells(game, &level->heat, false) > 0;
}

static bool has_cracks(const Game *game, const GameLevel *level) {
    return count_hot_cells(game, &level->heat, true) > 0;
}

static void archive_hot_cell(GameArchive *archive, SvoHeat *heat, CoreCell cell, SvoWarmth warmth) {
    game_archive_cell_near_world(archive, &cell, 0);
    game_archive_real(archive, &warmth.heat, 1);
    game_archive_real(archive, &warmth.duration, 0x1p60);
    game_archive_tick(archive, &warmth.since);
    game_archive_require(archive, warmth.heat > 0 && warmth.duration > 0,
                         "a hot cell is impossible");
    if (archive->is_reading && !archive->fault.status)
        game_archive_has_memory(archive, svo_heat_set(heat, cell, warmth));
}

static void archive_hot_cells(GameArchive *archive, SvoHeat *heat, bool are_cracked) {
    const Game *game = archive->game;
    int count = game_archive_count(archive, count_hot_cells(game, heat, are_cracked), INT32_MAX);
    for (int i = 0; archive->is_reading && i < count && !archive->fault.status; i++)
        archive_hot_cell(archive, heat, core_cell(0, 0, 0), (SvoWarmth){.is_cracked = are_cracked});
    for (int i = 0; !archive->is_reading && i < heat->count; i++) {
        const SvoHotBrick *brick = &heat->bricks[i];
        for (const SvoHotCell *hot = brick->cells; hot < brick->cells + brick->count; hot++)
            if (is_listed(game, &hot->warmth, are_cracked))
                archive_hot_cell(archive, heat, svo_hot_cell_position(brick, hot), hot->warmth);
    }
}

static void archive_level_heat(GameArchive *archive, GameLevel *level) {
    archive_hot_cells(archive, &level->heat, false);
}

static void archive_level_cracks(GameArchive *archive, GameLevel *level) {
    archive_hot_cells(archive, &level->heat, true);
}

void game_archive_heat(GameArchive *archive) {
    game_archive_each_level(archive, has_heat, archive_level_heat);
}

void game_archive_cracks(GameArchive *archive) {
    game_archive_each_level(archive, has_cracks, archive_level_cracks);
}

bool game_has_cracks(const Game *game) {
    return game_any_level_has(game, GAME_CRACKS_SECTION, has_cracks);
}

static float archive_property(GameArchive *archive, float value, double most) {
    double real = value;
    game_archive_real(archive, &real, most);
    game_archive_require(archive, real >= 0, "a number is out of range");
    return archive->fault.status ? 0 : (float)real;
}

static void archive_optics(GameArchive *archive, CoreMaterial *material) {
    material->roughness = archive_property(archive, material->roughness, 1);
    material->refraction = archive_property(archive, material->refraction, CORE_MAX_REFRACTION);
    material->density = archive_property(archive, material->density, 1);
    material->cloud = game_archive_integer(archive, material->cloud, 0, 1);
    game_archive_require(archive, core_material_optics_are_sound(material),
                         "a material is impossible");
}

static void archive_shape(GameArchive *archive, CoreMaterial *material) {
    const int64_t code =
        game_archive_integer(archive, core_material_shape_code(material), 0, CORE_MAX_SHAPE_CODE);
    game_archive_require(archive, core_material_set_shape_code(material, (uint32_t)code),
                         "a shape is impossible");
}

// A name that the game still has means its voxel as it is now. Any other keeps its looks.
static CoreMaterialId archive_material(GameArchive *archive, CoreMaterialId id) {
    enum {
        ALL_COLORS = 0xffffff,
        HAS_OPTICS = 0x1000000,
        HAS_SHAPE = 0x2000000
    }; // Marks above the colour.
    const GameOptions *options = &archive->game->options;
    CoreMaterial material = {0};
    if (!archive->is_reading) material = *core_palette_get(options->palette, id);
    const char *name = game_archive_name(archive, material.name);
    uint32_t marked = material.color | (core_material_has_optics(&material) ? HAS_OPTICS : 0U) |
                      (core_material_shape_code(&material) ? HAS_SHAPE : 0U);
    marked =
        (uint32_t)game_archive_integer(archive, marked, 0, HAS_SHAPE | HAS_OPTICS | ALL_COLORS);
    material.color = marked & ALL_COLORS;
    material.transparency = archive_property(archive, material.transparency, 1);
    material.shine = archive_property(archive, material.shine, 1);
    material.glow = archive_property(archive, material.glow, 100);
    material.variation = archive_property(archive, material.variation, 1);
    if (marked & HAS_OPTICS) archive_optics(archive, &material);
    if (marked & HAS_SHAPE) archive_shape(archive, &material);
    game_archive_require(archive, strlen(name) < sizeof material.name, "a name is too long");
    if (!archive->is_reading || archive->fault.status) return id;
    const GdlDefinition *definition = gdl_game_find(options->definition, GDL_KIND_VOXEL, name);
    memcpy(material.name, name, strlen(name) + 1);
    CoreError error;
    game_archive_require(archive,
                         definition
                             ? core_palette_pose(options->palette, definition->voxel->material,
                                                 material.pose, &id, &error)
                             : core_palette_add(options->palette, &material, &id, &error),
                         "it has too many materials");
    return id;
}

// Each cell is a place in a list of materials that starts as just air. The place past the end of
// the list is followed by the material that goes there.
static void archive_model(GameArchive *archive, CoreGrid *model) {
    enum { MOST_CELLS = GAME_MAX_CLUMP_SIDE * GAME_MAX_CLUMP_SIDE * GAME_MAX_CLUMP_SIDE };
    CoreBox box = model->box;
    for (int axis = 0; axis < 3; axis++)
        box.high.at[axis] =
            (int32_t)game_archive_integer(archive, box.high.at[axis], 1, GAME_MAX_CLUMP_SIDE);
    CoreError error;
    if (archive->is_reading) game_archive_has_memory(archive, core_grid_create(model, box, &error));
    CoreMaterialId materials[MOST_CELLS + 1];
    materials[0] = CORE_AIR;
    int known = 1;
    for (int i = 0; i < box.high.x * box.high.y * box.high.z && !archive->fault.status; i++) {
        int place = 0;
        while (place < known && materials[place] != model->cells[i]) place++;
        place = (int)game_archive_integer(archive, place, 0, known);
        if (place == known) materials[known++] = archive_material(archive, model->cells[i]);
        if (archive->is_reading) model->cells[i] = materials[place];
    }
    game_archive_require(archive, known > 1, "a falling clump has no cells");
}

static void archive_clump(GameArchive *archive, GameClump *clump) {
    archive_model(archive, &clump->model);
    game_archive_cell_near_world(archive, &clump->home, 1 << 20);
    game_archive_vector(archive, &clump->pose.position, GAME_MAX_CLUMP_SIDE);
    double square = 0;
    for (int i = 0; i < 4; i++) {
        game_archive_real(archive, &clump->pose.turn[i], 2);
        square += clump->pose.turn[i] * clump->pose.turn[i];
    }
    game_archive_require(archive, fabs(square - 1) < 1e-6, "a falling clump is impossible");
    game_archive_vector(archive, &clump->velocity, 1e6);
    game_archive_vector(archive, &clump->spin, 1e6);
    game_archive_vector(archive, &clump->drift, 1e6);
    game_archive_vector(archive, &clump->mean_spin, 1e6);
    int32_t age = (int32_t)game_archive_integer(archive, clump->age, 0, INT16_MAX);
    int32_t calm = (int32_t)game_archive_integer(archive, clump->calm, 0, INT16_MAX);
    for (int i = 0; i < GAME_CLUMP_VICTIMS; i++) {
        uint32_t number = (uint32_t)game_archive_integer(archive, clump->victims[i], 0, UINT32_MAX);
        if (archive->is_reading) clump->victims[i] = number;
    }
    if (!archive->is_reading || archive->fault.status ||
        !game_archive_has_memory(archive, game_clump_weigh(clump)))
        return;
    clump->age = age;
    clump->calm = calm;
    clump->last_pose = clump->pose;
    game_clump_refresh(clump);
}

void game_archive_cell_set(GameArchive *archive, GameCellSet *set) {
    int count = game_archive_count(archive, set->count, INT32_MAX);
    for (int i = 0; i < count && !archive->fault.status; i++) {
        GameLeafCells leaf = i < set->count ? set->leaves[i] : (GameLeafCells){0};
        game_archive_cell_near_world(archive, &leaf.origin, 0);
        leaf.origin = core_cell_align(leaf.origin, SVO_LEAF_LEVEL);
        leaf.cells = game_archive_bits(archive, leaf.cells);
        if (archive->is_reading) game_archive_has_memory(archive, game_cell_set_add(set, leaf));
    }
}

static void archive_unwritten(GameArchive *archive, GameBatch *batch) {
    int count = game_archive_count(archive, batch->count, INT32_MAX);
    for (int i = 0; i < count && !archive->fault.status; i++) {
        GameCellChange change = i < batch->count ? batch->at[i] : (GameCellChange){0};
        game_archive_cell_near_world(archive, &change.cell, 0);
        if (game_archive_integer(archive, change.material != CORE_AIR, 0, 1))
            change.material = archive_material(archive, change.material);
        if (archive->is_reading) game_archive_has_memory(archive, CORE_APPEND(*batch, change));
    }
}

static bool has_rubble(const Game *game, const GameLevel *level) {
    (void)game;
    const GameRubble *rubble = &level->rubble;
    return rubble->clumps.count > 0 || rubble->disturbed.count > 0 || rubble->unwritten.count > 0;
}

static void archive_level_rubble(GameArchive *archive, GameLevel *level) {
    GameClumps *clumps = &level->rubble.clumps;
    game_archive_require(archive, !has_rubble(archive->game, level), "a level comes twice");
    game_archive_cell_set(archive, &level->rubble.disturbed);
    archive_unwritten(archive, &level->rubble.unwritten);
    int count = game_archive_count(archive, clumps->count, INT32_MAX);
    for (int i = 0; i < count && !archive->fault.status; i++)
        if (i < clumps->count ||
            game_archive_has_memory(archive, CORE_APPEND(*clumps, (GameClump){0})))
            archive_clump(archive, &clumps->at[i]);
}

void game_archive_rubble(GameArchive *archive) {
    game_archive_each_level(archive, has_rubble, archive_level_rubble);
}

static bool has_perches(const Game *game, const GameLevel *level) {
    (void)game;
    return level->rubble.perched.count > 0;
}

static void archive_level_perches(GameArchive *archive, GameLevel *level) {
    game_archive_require(archive, !has_perches(archive->game, level), "a level comes twice");
    game_archive_cell_set(archive, &level->rubble.perched);
}

void game_archive_perches(GameArchive *archive) {
    game_archive_each_level(archive, has_perches, archive_level_perches);
}

bool game_has_perches(const Game *game) {
    return game_any_level_has(game, GAME_PERCHES_SECTION, has_perches);
}

static int count_laden(const GameClumps *clumps) {
    int count = 0;
    for (int i = 0; i < clumps->count; i++) count += clumps->at[i].parcels.count > 0;
    return count;
}

static bool has_cargo(const Game *game, const GameLevel *level) {
    (void)game;
    const GameRubble *rubble = &level->rubble;
    return rubble->loose.count > 0 || rubble->landed.count > 0 || count_laden(&rubble->clumps) > 0;
}

// Those of a clump have yet to get a place, and those that have landed need only that.
static void archive_parcels(GameArchive *archive, GameParcels *parcels, bool have_landed) {
    int count = game_archive_count(archive, parcels->count, INT32_MAX);
    for (int i = 0; i < count && !archive->fault.status; i++) {
        if (archive->is_reading &&
            !game_archive_has_memory(archive, CORE_APPEND(*parcels, (GameParcel){0})))
            return;
        GameParcel *parcel = &parcels->at[archive->is_reading ? parcels->count - 1 : i];
        game_archive_cell_near_world(archive, have_landed ? &parcel->place : &parcel->within, 0);
        game_archive_bytes(archive, &parcel->bytes);
    }
}

// A level that is only skimmed has no clumps.
static void read_laden_clump(GameArchive *archive, GameClumps *clumps) {
    GameParcels spare = {0};
    int64_t last = archive->is_skimming ? INT32_MAX : clumps->count - 1;
    int64_t place = game_archive_integer(archive, 0, 0, last);
    if (archive->fault.status) return;
    archive_parcels(archive, archive->is_skimming ? &spare : &clumps->at[place].parcels, false);
    game_parcels_free(&spare);
}

static void archive_level_cargo(GameArchive *archive, GameLevel *level) {
    GameClumps *clumps = &level->rubble.clumps;
    game_archive_require(archive, !has_cargo(archive->game, level), "a level comes twice");
    game_archive_cell_set(archive, &level->rubble.loose);
    archive_parcels(archive, &level->rubble.landed, true);
    int count = game_archive_count(archive, count_laden(clumps), INT32_MAX);
    for (int i = 0; archive->is_reading && i < count && !archive->fault.status; i++)
        read_laden_clump(archive, clumps);
    for (int i = 0; !archive->is_reading && i < clumps->count; i++) {
        if (clumps->at[i].parcels.count == 0) continue;
        game_archive_integer(archive, i, 0, 0);
        archive_parcels(archive, &clumps->at[i].parcels, false);
    }
}

void game_archive_cargo(GameArchive *archive) {
    game_archive_each_level(archive, has_cargo, archive_level_cargo);
}

bool game_has_cargo(const Game *game) {
    return game_any_level_has(game, GAME_CARGO_SECTION, has_cargo);
}
