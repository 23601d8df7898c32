// Over random expressions, each way of reading a landscape checks the others.
#include "gdl/landscape/reader.h"
#include "tests/support/land.h"

enum { LANDSCAPES = 150, PLACES = 6 };

typedef struct {
    TestRandom random;
    CoreCell centre;
    TestLandText text;
    uint64_t seed;
    TestLand *land, *portable;
} Trial;

static void for_each_landscape(uint64_t seed, void (*check)(Trial *trial)) {
    for (uint64_t i = 0; i < (uint64_t)test_trials(LANDSCAPES); i++) {
        Trial trial = {.random = {core_mix64(seed << 32 | i)}, .seed = i};
        const int32_t centres[] = {0, 0, 1000000001, CORE_WORLD_MIN + 20, CORE_WORLD_MAX - 20};
        for (int axis = 0; axis < 3; axis++)
            trial.centre.at[axis] = centres[test_random_int(&trial.random, 0, 4)];
        test_land_write_random(&trial.text, &trial.random, trial.centre);
        trial.land = test_land_try(trial.text.text, i, core_simd_best());
        if (!trial.land->landscape) fail_msg("%s\n%s", trial.land->error.message, trial.text.text);
        for (int place = 0; place < PLACES; place++) check(&trial);
        test_land_close(trial.land);
        if (trial.portable) test_land_close(trial.portable);
    }
}

static CoreCell near_centre(Trial *trial, int level) {
    CoreCell cell;
    for (int axis = 0; axis < 3; axis++)
        cell.at[axis] =
            core_clamp(trial->centre.at[axis] + test_random_int(&trial->random, -30, 30),
                       CORE_WORLD_MIN, CORE_WORLD_MAX);
    return core_cell_align(cell, level);
}

static int random_detail(Trial *trial) {
    return test_random_int(&trial->random, 0,
                           test_random_int(&trial->random, 0, 3) ? 3 : CORE_MAX_DETAIL);
}

static void require(const Trial *trial, bool holds, const char *what, CoreCell cell, int detail) {
    if (!holds)
        fail_msg("%s at (%d, %d, %d), detail %d, in\n%s", what, cell.x, cell.y, cell.z, detail,
                 trial->text.text);
}

static void check_block_against_cells(Trial *trial) {
    CoreCell origin = near_centre(trial, CORE_BLOCK_LEVEL);
    CoreBlock block;
    test_land_block(trial->land, origin, 0, &block);
    for (int i = test_random_int(&trial->random, 0, 6); i < CORE_BLOCK_CELLS; i += 7) {
        CoreCell cell = test_block_cell(origin, 0, i);
        CoreMaterialId material = trial->land->source.type->cell(trial->land->reader, cell);
        require(trial, block.cells[i] == material, "the block differs", cell, 0);
        require(trial, !material || core_box_contains(trial->land->source.extent, cell),
                "the extent is too small", cell, 0);
    }
}

static void blocks_hold_the_same_cells_as_single_reads(void **state) {
    (void)state;
    for_each_landscape(1, check_block_against_cells);
}

// The other reader is new each time, so this also shows that caches change nothing.
static void check_path_against_path(Trial *trial) {
    if (!trial->portable)
        trial->portable = test_land_try(trial->text.text, trial->seed, CORE_SIMD_PORTABLE);
    const CoreSource *other = &trial->portable->source;
    void *reader = other->type->open_reader(other->self);
    assert_non_null(reader);
    int detail = random_detail(trial), level = CORE_BLOCK_LEVEL + detail;
    CoreCell origin = near_centre(trial, level);
    CoreBlock best, portable;
    test_land_block(trial->land, origin, detail, &best);
    other->type->block(reader, origin, detail, &portable);
    require(trial, !memcmp(&best, &portable, sizeof best), "the blocks differ", origin, detail);
    CoreBound a = test_land_bound(trial->land, origin, level, detail);
    CoreBound b = other->type->bound(reader, origin, level, detail);
    require(trial, core_box_equal(a.box, b.box) && a.fill == b.fill, "the bounds differ", origin,
            detail);
    other->type->close_reader(reader);
}

static void code_paths_and_caches_change_nothing(void **state) {
    (void)state;
    for_each_landscape(2, check_path_against_path);
}

static void check_block_in_bound(Trial *trial, CoreCell origin, int detail, CoreBound bound) {
    CoreBlock block;
    test_land_block(trial->land, origin, detail, &block);
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) {
        if (!block.cells[i] && !bound.fill) continue;
        CoreCell cell = test_block_cell(origin, detail, i);
        CoreBox cube = core_box_cube(cell, detail);
        bool is_inside = core_box_equal(core_box_intersect(cube, bound.box), cube);
        if (bound.fill)
            require(trial, block.cells[i] == (is_inside ? bound.fill : CORE_AIR),
                    "the fill is wrong", cell, detail);
        else
            require(trial, is_inside, "a solid cell is out of bounds", cell, detail);
    }
}

static void check_bounds_against_blocks(Trial *trial) {
    int detail = random_detail(trial);
    int level = CORE_BLOCK_LEVEL + detail + core_max(test_random_int(&trial->random, -3, 3), 0);
    if (test_random_int(&trial->random, 0, 15) == 0) level = 30;
    int coarsest = test_random_int(&trial->random, detail, level - CORE_BLOCK_LEVEL);
    CoreCell near = near_centre(trial, 0), origin = core_cell_align(near, level);
    CoreBound bound = test_land_bound(trial->land, origin, level, coarsest);
    CoreBox inside = core_box_intersect(bound.box, core_box_cube(origin, level));
    require(trial, core_box_is_empty(bound.box) || core_box_equal(inside, bound.box),
            "the bound leaves its cube", origin, detail);
    if (bound.fill) detail = 0;
    check_block_in_bound(trial, core_cell_align(near, CORE_BLOCK_LEVEL + detail), detail, bound);
}

static void bounds_hold_the_blocks_of_every_level(void **state) {
    (void)state;
    for_each_landscape(3, check_bounds_against_blocks);
    for_each_landscape(4, check_bounds_against_blocks);
}

// Coarse levels move the underside of a crust, which random landscapes seldom have.
static void bounds_hold_layers_that_sink(void **state) {
    (void)state;
    const char *undersides[] = {"Offset(0, -9, 0) Noise(90, 9)",
                                "Add(Noise(90, 9) Noise(20, 2) Plane -9)"};
    for (size_t i = 0; i < CORE_COUNT(undersides); i++) {
        Trial trial = {.random = {i}};
        test_land_write(
            &trial.text,
            "Landscape L = Heightmap(%s AirVoxel Heightmap(Noise(90, 9) Voxel(Grass) AirVoxel))",
            undersides[i]);
        trial.land = test_land_open("%s", trial.text.text);
        for (int place = 0; place < 100; place++) check_bounds_against_blocks(&trial);
        test_land_close(trial.land);
    }
}

// What is skipped depends on these: a mask that is 0 over whole blocks, a curve's pieces, noise
// that is smooth across a block's parts, and things so far apart that each is looked at.
static void short_cuts_change_no_cell(void **state) {
    (void)state;
    const char *lands[] = {
        "Heightmap(Add(Noise(30, 5) Multiply(Curve(Noise(150, 1) (0, 0) (0.1, 0.7) (0.3, 0.2) "
        "(0.6, 1)) "
        "Ridge(Noise(20, 30)))) Voxel(Rock) AirVoxel)",
        "Volumemap(Min(Ridge(Noise(110, 60, 110, 1)) Ridge(Noise(95, 50, 95, 1))) "
        "(-0.17, 1, AirVoxel) (-0.2, -0.17, Voxel(Sand)) Voxel(Rock))",
        "Volumemap(Add(Multiply(Column(Curve(Noise(150, 1) (0, 0) (0.2, 1))) Noise(40, 9)) "
        "Depth(Plane 0)) "
        "(0, 999, Voxel(Rock)) AirVoxel)",
        "Scatter(Noise(40, 25) 19 0.7 Where(Noise(70, 1) -0.3, 1) Sphere((0, 3, 0) 6 Voxel(Leaf) "
        "AirVoxel))"};
    for (size_t i = 0; i < CORE_COUNT(lands); i++) {
        Trial trial = {.random = {i}};
        test_land_write(&trial.text, "Landscape L = %s", lands[i]);
        trial.land = test_land_open("%s", trial.text.text);
        for (int place = 0; place < 200; place++) {
            trial.centre.x += 23;
            check_block_against_cells(&trial);
            check_bounds_against_blocks(&trial);
        }
        test_land_close(trial.land);
    }
}

static void check_parts_against_values(Trial *trial, const GdlField *noise, CoreCell corner) {
    int step = 4 << test_random_int(&trial->random, 0, 2);
    GdlSpans spans;
    gdl_noise_parts_portable(noise, corner, step, &spans);
    for (int part = 0; part < GDL_PARTS; part++) {
        CoreCell cell = core_cell_add(
            corner, core_cell(part % 4 * step, part / 16 * step, part / 4 % 4 * step));
        for (int axis = 0; axis < 3; axis++)
            cell.at[axis] += test_random_int(&trial->random, 0, step - 1);
        double value = gdl_noise_at(&noise->noise, core_cell_corner(cell));
        require(trial, gdl_span_holds(gdl_spans_get(&spans, part), value),
                "a value is out of its part's span", cell, 0);
    }
}

// A span can be wrong by much less than it takes to move a cell.
static void check_spans_against_values(Trial *trial) {
    const GdlLandscape *landscape = trial->land->landscape;
    int level = test_random_int(&trial->random, 2, 10);
    CoreBox box = core_box_cube(near_centre(trial, level), level);
    for (int i = 0; i < landscape->fields.count; i++) {
        const GdlField *field = landscape->fields.items[i];
        if (field->has_terrain || (field->has_volume_noise && field->kind != GDL_FIELD_NOISE))
            continue;
        if (field->has_volume_noise) check_parts_against_values(trial, field, box.low);
        GdlSpan span = field->has_volume_noise ? gdl_noise_span_portable(field, box)
                                               : gdl_height_span(trial->land->reader, field, box);
        for (int sample = 0; sample < 20; sample++) {
            CoreCell cell = box.low;
            for (int axis = 0; axis < 3; axis++)
                cell.at[axis] += test_random_int(&trial->random, 0, (1 << level) - 1);
            double value = gdl_field_at(trial->land->reader, field, core_cell_corner(cell));
            require(trial, gdl_span_holds(span, value) && gdl_span_holds(field->span, value),
                    "a value is out of its span", cell, 0);
        }
    }
}

static void spans_hold_the_values_of_maps(void **state) {
    (void)state;
    for_each_landscape(5, check_spans_against_values);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_hold_the_same_cells_as_single_reads),
        cmocka_unit_test(code_paths_and_caches_change_nothing),
        cmocka_unit_test(bounds_hold_the_blocks_of_every_level),
        cmocka_unit_test(bounds_hold_layers_that_sink),
        cmocka_unit_test(short_cuts_change_no_cell),
        cmocka_unit_test(spans_hold_the_values_of_maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
