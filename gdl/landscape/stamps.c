// Evaluates each scattered thing once, into a grid.
#include "gdl/landscape/bound.h"
#include "gdl/landscape/canvas.h"
#include "gdl/landscape/limits.h"
#include "gdl/landscape/scatter.h"

// Salts that differ by 1 give one pattern, moved by a square, so seeds are spread far apart.
#define SEED_STRIDE 0x9e3779b97f4a7c15U
#define SEED_STRIDE_INVERSE 0xf1de83e19937733dU
_Static_assert((uint64_t)(SEED_STRIDE *SEED_STRIDE_INVERSE) == 1, "every salt must have a seed");

typedef struct {
    GdlLandscape *landscape;
    GdlReader *reader;
    GdlPlace *place;
    CoreError *error;
    double baked_cells;
} Bakery;

static bool lies_within(CoreBox box, int32_t reach) {
    CoreBox allowed = {core_cell(-reach, -reach, -reach),
                       core_cell(reach + 1, reach + 1, reach + 1)};
    return core_box_is_empty(box) || core_box_equal(core_box_intersect(box, allowed), box);
}

static void copy_block(const CoreBlock *block, CoreCell origin, CoreGrid *grid) {
    CoreBox box = core_box_intersect(core_box_cube(origin, CORE_BLOCK_LEVEL), grid->box);
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            memcpy(&grid->cells[core_grid_index(grid, core_cell(origin.x, y, z))],
                   &block->cells[core_block_index(0, y - origin.y, z - origin.z)],
                   (size_t)(box.high.x - box.low.x) * sizeof *grid->cells);
}

static CoreBox turn_box(CoreBox box, int turn) {
    CoreCell first = gdl_turn_cell(box.low, turn);
    CoreCell last = gdl_turn_cell(core_cell(box.high.x - 1, box.high.y - 1, box.high.z - 1), turn);
    return core_box_join(core_box_cube(first, 0), core_box_cube(last, 0));
}

static void find_boxes(GdlThing *thing) {
    CoreBox box = thing->stamp.box, solid = {0};
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++)
                if (core_grid_get(&thing->stamp, core_cell(x, y, z)) != CORE_AIR)
                    solid = core_box_join(solid, core_box_cube(core_cell(x, y, z), 0));
    // A cell of the world is turned to find the stamp's, so the box turns the other way.
    for (int turn = 0; turn < GDL_QUARTER_TURNS && !core_box_is_empty(solid); turn++)
        thing->boxes[turn] = turn_box(solid, GDL_QUARTER_TURNS - turn);
}

static uint64_t hash_as_version_1(const GdlThing *thing, const CorePalette *palette) {
    CoreBox box = thing->stamp.box;
    uint64_t hash = 0;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                CoreMaterialId material = core_grid_get(&thing->stamp, core_cell(x, y, z));
                if (material == CORE_AIR) continue;
                hash = core_mix64(hash + (uint64_t)(x + 1000 * (z + 1000 * y))) ^
                       core_palette_get(palette, material)->color;
            }
    for (const char *name = thing->step->spawn ? thing->step->spawn->spawn_name : ""; *name; name++)
        hash = core_mix64(hash + (uint8_t)*name);
    return hash;
}

// Most things have no cell with a front, and need no copies.
static bool turn_cells(GdlLandscape *landscape, GdlThing *thing) {
    const size_t count = (size_t)core_box_volume(thing->stamp.box);
    const CoreMaterialId *cells = thing->stamp.cells;
    size_t first = 0;
    while (first < count &&
           core_material_turned(landscape->palette, cells[first], 1) == cells[first])
        first++;
    for (int turn = 0; turn < GDL_QUARTER_TURNS; turn++) {
        thing->turned[turn] = cells;
        if (turn == 0 || first == count) continue;
        CoreMaterialId *turned = gdl_landscape_allocate(landscape, count, sizeof *turned);
        if (!turned) return false;
        for (size_t i = 0; i < count; i++)
            turned[i] = core_material_turned(landscape->palette, cells[i], turn);
        thing->turned[turn] = turned;
    }
    return true;
}

static bool bake(Bakery *bakery, GdlThing *thing) {
    *bakery->place = thing->place;
    CoreBox box = gdl_step_extent(bakery->reader, thing->step);
    if (!lies_within(box, GDL_MAX_THING_REACH))
        return core_fail(bakery->error,
                         "a scattered thing must be air beyond %d cells from its (0, 0, 0); put "
                         "this one in a Box or a Sphere, with AirVoxel outside",
                         GDL_MAX_THING_REACH);
    bakery->baked_cells += core_box_volume(box);
    if (bakery->baked_cells > GDL_MAX_STAMP_CELLS)
        return core_fail(bakery->error, "the boxes of the scattered things hold more than %d cells",
                         GDL_MAX_STAMP_CELLS);
    thing->stamp.box = box;
    thing->stamp.cells = gdl_landscape_allocate(bakery->landscape, (size_t)core_box_volume(box),
                                                sizeof(CoreMaterialId));
    if (!thing->stamp.cells) return core_fail_out_of_memory(bakery->error);
    for (int32_t z = box.low.z; z < box.high.z; z += CORE_BLOCK_SIDE)
        for (int32_t x = box.low.x; x < box.high.x; x += CORE_BLOCK_SIDE)
            for (int32_t y = box.low.y; y < box.high.y; y += CORE_BLOCK_SIDE) {
                CoreBlock block;
                gdl_read_block(bakery->reader, thing->step, core_cell(x, y, z), 0, &block);
                copy_block(&block, core_cell(x, y, z), &thing->stamp);
            }
    find_boxes(thing);
    if (bakery->landscape->is_version_1)
        thing->hash = hash_as_version_1(thing, bakery->landscape->palette);
    return turn_cells(bakery->landscape, thing) || core_fail_out_of_memory(bakery->error);
}

static bool seed_as_version_1(Bakery *bakery, GdlScatter *scatter) {
    int64_t *numbers =
        gdl_landscape_allocate(bakery->landscape, (size_t)scatter->thing_count, sizeof *numbers);
    if (!numbers) return core_fail_out_of_memory(bakery->error);
    for (int i = 0; i < scatter->thing_count; i++)
        numbers[i] = (int64_t)(scatter->things[i]->hash * SEED_STRIDE_INVERSE);
    scatter->seed = (GdlSeed){numbers, scatter->thing_count};
    return true;
}

static uint64_t salt_of(const GdlScatter *scatter, uint64_t world_seed) {
    uint64_t salt = core_mix64(world_seed) + (uint64_t)scatter->spacing;
    for (int i = 0; i < scatter->seed.count; i++)
        salt = core_mix64(salt) + (uint64_t)scatter->seed.numbers[i] * SEED_STRIDE;
    return salt;
}

static bool complete(Bakery *bakery, GdlScatter *scatter) {
    for (int i = 0; i < scatter->thing_count; i++) {
        GdlThing *thing = scatter->things[i];
        if (!thing->stamp.cells && !bake(bakery, thing)) return false;
        for (int turn = 0; turn < GDL_QUARTER_TURNS; turn++)
            scatter->reach = core_box_join(scatter->reach, thing->boxes[turn]);
    }
    if (bakery->landscape->is_version_1 && !seed_as_version_1(bakery, scatter)) return false;
    scatter->salt = salt_of(scatter, bakery->landscape->seed);
    *bakery->place = scatter->form->place;
    int32_t reach = scatter->reach.high.x - 1;
    if (reach > GDL_MAX_THING_SPACINGS * scatter->spacing)
        return core_fail(bakery->error,
                         "a thing reaches %d cells sideways, which is more than %d spacings; use "
                         "a spacing of at least %d, and a higher chance",
                         reach, GDL_MAX_THING_SPACINGS,
                         (reach + GDL_MAX_THING_SPACINGS - 1) / GDL_MAX_THING_SPACINGS);
    return true;
}

bool gdl_bake_things(GdlLandscape *landscape, GdlReader *reader, GdlPlace *place,
                     CoreError *error) {
    Bakery bakery = {landscape, reader, place, error, 0};
    for (int i = 0; i < landscape->scatters.count; i++)
        if (!complete(&bakery, landscape->scatters.items[i])) return false;
    return true;
}
