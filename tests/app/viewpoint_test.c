// Default cameras, and the walk over cells that they and export rely on.
#include "core/cells/cell_walk.h"
#include "engine/viewpoints/model_side.h"
#include "engine/viewpoints/viewpoint.h"
#include "tests/support/testing.h"
#include "tests/support/worlds.h"

enum { ROCK = 1, WATER = 2 };
static const CoreMaterial materials[] = {[ROCK] = {.color = 1}, [WATER] = {.transparency = 0.5F}};
static const CorePalette palette = {.materials = (CoreMaterial *)materials, .count = 3};

static CoreGrid grid_of(CoreBox box) {
    CoreGrid grid;
    CoreError error;
    assert_true(core_grid_create(&grid, box, &error));
    return grid;
}

enum { DOTS = 12 };

typedef struct {
    CoreGrid grid;
    CoreCell dots[DOTS];
} Scatter;

static Scatter scatter(TestRandom *random) {
    CoreCell low = test_random_cell(random, core_box_cube(core_cell(-50, -50, -50), 6));
    CoreCell high =
        test_random_cell(random, core_box_cube(core_cell(low.x + 9, low.y + 9, low.z + 9), 5));
    Scatter result = {.grid = grid_of((CoreBox){low, high})};
    for (int i = 0; i < DOTS; i++) {
        result.dots[i] = test_random_cell(random, result.grid.box);
        core_grid_fill(&result.grid, core_box_cube(result.dots[i], 0), ROCK);
    }
    return result;
}

// The picture of the dots' corners, where the frame runs from -1 to 1 on both axes.
typedef struct {
    double outermost, off_centre;
} Outline;

static Outline outline(const Scatter *model, const CoreCamera *camera, double aspect) {
    double reach[4] = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i < 8 * DOTS; i++) {
        CoreCell dot = model->dots[i / 8];
        CoreVec3 corner = core_vec3(dot.x + (i & 1), dot.y + (i >> 1 & 1), dot.z + (i >> 2 & 1));
        CoreVec3 offset = core_vec3_subtract(corner, camera->position);
        double depth = core_vec3_dot(offset, camera->forward);
        assert_true(depth > 0);
        double half = core_camera_pixel_size(camera, 2) * (camera->ortho_height > 0 ? 1 : depth);
        double at[] = {core_vec3_dot(offset, camera->right) / half / aspect,
                       core_vec3_dot(offset, camera->up) / half};
        for (int side = 0; side < 4; side++)
            reach[side] = fmax(reach[side], side % 2 ? -at[side / 2] : at[side / 2]);
    }
    return (Outline){fmax(fmax(reach[0], reach[1]), fmax(reach[2], reach[3])),
                     fmax(fabs(reach[0] - reach[1]), fabs(reach[2] - reach[3])) / 2};
}

static void any_model_fills_any_frame_without_leaving_it(void **state) {
    (void)state;
    TestRandom random = {1};
    for (int trial = 0; trial < 100; trial++) {
        Scatter model = scatter(&random);
        CoreSource source = core_grid_source(&model.grid, &palette);
        double fov = test_random_real(&random, 1, 179);
        double aspect = core_exp2(test_random_real(&random, -4, 4));
        CoreCamera lens = engine_frame_model(source, fov, aspect, 0);
        assert_true(outline(&model, &lens, aspect).outermost < 0.9201);
        // A very wide lens all but touches a cell, which magnifies what the search leaves over.
        assert_close(outline(&model, &lens, aspect).off_centre, 0, fov < 100 ? 0.02 : 0.1);
        // A wide lens may have to stand back to keep the model in front of it.
        if (fov < 30) assert_close(outline(&model, &lens, aspect).outermost, 0.92, 1e-6);
        CoreCamera parallel = engine_frame_model_ortho(source, aspect, 0);
        assert_close(outline(&model, &parallel, aspect).outermost, 0.92, 1e-6);
        core_grid_free(&model.grid);
    }
}

static bool add_to_grid(void *context, const CoreBlockPart *part) {
    CoreGrid *copy = context;
    CoreBox box = part->box;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++)
                copy->cells[core_grid_index(copy, core_cell(x, y, z))] +=
                    core_block_part_cell(part, x, y, z);
    assert_true(part->progress >= 0 && part->progress < 1);
    return true;
}

static void the_walk_meets_each_cell_of_its_box_once(void **state) {
    (void)state;
    TestRandom random = {2};
    for (int trial = 0; trial < 100; trial++) {
        Scatter model = scatter(&random);
        CoreGrid copy = grid_of(model.grid.box), expected = grid_of(model.grid.box);
        CoreBox box = core_box_cube(model.dots[0], 5);
        for (int i = 0; i < DOTS; i++)
            core_grid_fill(&expected, core_box_intersect(box, core_box_cube(model.dots[i], 0)),
                           ROCK);
        CoreCellVisitor visitor = {NULL, add_to_grid, &copy};
        assert_true(core_walk_cells(core_grid_source(&model.grid, &palette), box, visitor));
        assert_memory_equal(copy.cells, expected.cells,
                            (size_t)core_box_volume(copy.box) * sizeof *copy.cells);
        core_grid_free(&copy);
        core_grid_free(&expected);
        core_grid_free(&model.grid);
    }
}

static CoreBox layer(int32_t low, int32_t high) {
    return (CoreBox){core_cell(-8, low, -8), core_cell(8, high, 8)};
}

static void a_level_is_seen_from_open_air(void **state) {
    (void)state;
    CoreGrid grid = grid_of(layer(-2000, 100));
    core_grid_fill(&grid, layer(-2000, 30), ROCK);
    core_grid_fill(&grid, layer(10, 11), CORE_AIR);
    core_grid_fill(&grid, layer(30, 40), WATER);
    CoreSource source = core_grid_source(&grid, &palette);
    const double spawn_and_eye[][2] = {{50.25, 50.25}, {35, 35},     {20, 41.6},
                                       {5.5, 10.5},    {-0.5, 41.6}, {-1900, 41.6}};
    for (size_t i = 0; i < CORE_COUNT(spawn_and_eye); i++) {
        GdlLevel level = {.has_spawn_point = true, .yaw = 90};
        level.spawn_point = core_vec3(-0.5, spawn_and_eye[i][0], 0.5);
        CoreCamera camera = engine_view_level(source, &level, 70);
        assert_close(camera.position.y, spawn_and_eye[i][1], 1e-9);
        assert_close(camera.forward.x, 1, 1e-9);
    }
    assert_close(engine_view_level(source, &(GdlLevel){0}, 70).position.y, 52, 0);
    core_grid_free(&grid);
}

static void a_room_is_shown_from_its_open_side(void **state) {
    (void)state;
    TestWorld *room = test_world_create(test_box(0, 0, 0, 16, 16, 16));
    for (int cell = 0; cell < 16 * 16; cell++)
        room->grid.cells[cell] = (CoreMaterialId)(TEST_FIRST_PAINT + cell % 7);
    CoreSource source = core_grid_source(&room->grid, &room->palette);
    assert_close(engine_model_turn(source), 0, 0);
    core_grid_fill(&room->grid, test_box(15, 0, 0, 16, 16, 16), TEST_STONE);
    core_grid_fill(&room->grid, test_box(0, 0, 15, 16, 16, 16), TEST_STONE);
    assert_close(engine_model_turn(source), 180, 0);
    test_world_destroy(room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_is_shown_from_its_open_side),
        cmocka_unit_test(any_model_fills_any_frame_without_leaving_it),
        cmocka_unit_test(the_walk_meets_each_cell_of_its_box_once),
        cmocka_unit_test(a_level_is_seen_from_open_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
