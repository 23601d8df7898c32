// Poses, geometry, rays against one cell, and joins.
#include "core/cells/joins.h"
#include "core/cells/shape_ray.h"
#include "svo/edits/edits.h"
#include "svo/tree/reader.h"
#include "tests/support/page_store.h"
#include "tests/support/process.h"
#include "tests/support/shapes.h"

enum { WEST = 1, EAST = 2, BOTTOM = 4, TOP = 8, NORTH = 16, SOUTH = 32 };

static CoreMaterialId shaped(CorePalette *palette, CoreShapeKind kind, const char *pose) {
    return test_shaped(palette, (CoreMaterial){.color = 1}, kind, pose);
}

static void every_pose_reads_as_it_is_written(void **state) {
    (void)state;
    CoreError error;
    CorePose pose;
    size_t length;
    for (unsigned number = 0; number < CORE_POSE_NUMBERS; number++) {
        assert_true(core_pose_parse(core_pose_text(core_pose_from_number(number)).text, &length,
                                    &pose, &error));
        assert_int_equal(core_pose_number(pose), number);
    }
    assert_true(core_pose_parse("Oak:Flipped:west", &length, &pose, &error));
    assert_int_equal(length, 3);
    assert_string_equal(core_pose_text(pose).text, ":west:flipped");
    const char *const wrong[][2] = {{"a:", "not ''"},
                                    {"a:17", "1 to 16"},
                                    {"a:0", "1 to 16"},
                                    {"a:fliped", "did you mean 'flipped'?"},
                                    {"a:east:west", "two directions"}};
    for (size_t i = 0; i < CORE_COUNT(wrong); i++) {
        assert_false(core_pose_parse(wrong[i][0], &length, &pose, &error));
        assert_contains(error.message, wrong[i][1]);
    }
}

static void shapes_cover_the_sides_that_they_fill(void **state) {
    (void)state;
    const struct {
        CoreShapeKind kind;
        unsigned covers;
        const char *pose;
    } cases[] = {{CORE_SHAPE_SLAB, BOTTOM, ""},
                 {CORE_SHAPE_SLAB, TOP, ":flipped"},
                 {CORE_SHAPE_LAYER, EAST, ":east:wall"},
                 {CORE_SHAPE_STAIR, BOTTOM | NORTH, ""},
                 {CORE_SHAPE_STAIR, TOP | EAST, ":east:flipped"},
                 {CORE_SHAPE_INNER_STAIR, BOTTOM | NORTH | WEST, ""},
                 {CORE_SHAPE_OUTER_STAIR, BOTTOM, ""},
                 {CORE_SHAPE_RAMP, BOTTOM | SOUTH, ":south"},
                 {CORE_SHAPE_INNER_RAMP, BOTTOM | NORTH | EAST, ":east"},
                 {CORE_SHAPE_OUTER_RAMP, BOTTOM, ""},
                 {CORE_SHAPE_CROSS, 0, ""},
                 {CORE_SHAPE_FENCE, 0, ""},
                 {CORE_SHAPE_NONE, BOTTOM, ":15"},
                 {CORE_SHAPE_FENCE, 63, ":16"}};
    CorePalette palette = {0};
    for (size_t i = 0; i < CORE_COUNT(cases); i++)
        assert_int_equal(
            core_material_covers(&palette, shaped(&palette, cases[i].kind, cases[i].pose)),
            cases[i].covers);
    core_palette_free(&palette);
}

static CoreVec3 random_point(TestRandom *random, double low, double high) {
    CoreVec3 point;
    for (int axis = 0; axis < 3; axis++) point.at[axis] = test_random_real(random, low, high);
    return point;
}

static void a_turned_id_has_the_turned_shape(void **state) {
    (void)state;
    TestRandom random = {1};
    CorePalette palette = {0};
    for (int trial = 0; trial < 20000; trial++) {
        const CoreMaterialId id = test_random_shaped(&random, &palette);
        const CoreMaterialId turned = core_material_turned(&palette, id, 1);
        const CoreVec3 point = random_point(&random, 0, 1);
        assert_int_equal(test_geometry_holds(core_geometry_of(&palette, id), point),
                         test_geometry_holds(core_geometry_of(&palette, turned),
                                             core_vec3(1 - point.z, point.y, point.x)));
        assert_int_equal(core_material_base(&palette, turned), core_material_base(&palette, id));
        assert_null(core_geometry_of(&palette, palette.variants[id].cube));
    }
    core_palette_free(&palette);
}

static void a_family_that_does_not_fit_adds_nothing(void **state) {
    (void)state;
    CorePalette palette = {0};
    CoreMaterialId id;
    CoreError error;
    for (uint32_t color = 1; color < CORE_MAX_MATERIALS - 10; color++)
        assert_true(core_palette_add(&palette, &(CoreMaterial){.color = color}, &id, &error));
    assert_false(
        core_palette_add(&palette, &(CoreMaterial){.shape = {CORE_SHAPE_FENCE, 0}}, &id, &error));
    assert_int_equal(palette.count, CORE_MAX_MATERIALS - 10);
    assert_false(palette.has_shapes);
    assert_int_equal(shaped(&palette, CORE_SHAPE_STAIR, ""), CORE_MAX_MATERIALS - 10);
    core_palette_free(&palette);
}

static CoreVec3 point_at(const CoreShapeRay *ray, double time) {
    return core_vec3_add(ray->origin, core_vec3_scale(ray->direction, time));
}

static void check_ray(const CorePalette *palette, CoreMaterialId id, CoreShapeRay ray, int *hits) {
    const CoreGeometry *geometry = core_geometry_of(palette, id);
    const double step = 1e-9;
    CoreShapeHit hit, out;
    const bool is_hit = core_shape_hit(palette, id, &ray, &hit);
    const double clear = (is_hit ? hit.time : ray.leave) - ray.enter;
    for (int i = 1; clear > step && i < 50; i++)
        assert_false(test_geometry_holds(geometry, point_at(&ray, ray.enter + clear * i / 50)));
    if (!is_hit || geometry->pieces[0].is_sheet) return;
    ++*hits;
    assert_true(test_geometry_holds(geometry, point_at(&ray, hit.time + step)));
    if (hit.is_inside) return;
    const CoreVec3 point = point_at(&ray, hit.time);
    assert_close(core_vec3_length(hit.normal), 1, step);
    assert_false(
        test_geometry_holds(geometry, core_vec3_add(point, core_vec3_scale(hit.normal, step))));
    ray.enter = hit.time;
    if (!core_shape_exit(palette, id, &ray, &out)) out.time = ray.leave;
    assert_true(test_geometry_holds(geometry, point_at(&ray, out.time - step)));
    assert_false(test_geometry_holds(geometry, point_at(&ray, out.time + step)));
}

static void a_ray_stops_where_it_first_is_in_a_piece(void **state) {
    (void)state;
    TestRandom random = {2};
    CorePalette palette = {0};
    int hits = 0;
    for (int trial = 0; trial < 20000; trial++) {
        const CoreMaterialId id = test_random_shaped(&random, &palette);
        const CoreVec3 from = random_point(&random, -1, 2), to = random_point(&random, 0, 1);
        CoreShapeRay ray;
        assert_true(
            core_shape_ray(core_cell(0, 0, 0), from, core_vec3_subtract(to, from), 1e9, &ray));
        check_ray(&palette, id, ray, &hits);
    }
    assert_true(hits > 8000);
    core_palette_free(&palette);
}

static unsigned joins_at(SvoReader *reader, const CorePalette *palette, int32_t x, int32_t z) {
    const CoreMaterialId id = svo_reader_cell(reader, core_cell(x, 0, z), 0);
    return (unsigned)(id - palette->variants[id].first_joined);
}

static void fences_join_their_kind_and_whole_sides(void **state) {
    (void)state;
    TestWorld *world = test_world_create(test_box(14, 0, -2, 18, 1, 2));
    CorePalette *palette = &world->palette;
    const struct {
        int32_t x, z;
        CoreMaterialId material;
    } cells[] = {{15, 0, shaped(palette, CORE_SHAPE_FENCE, "")},
                 {16, 0, shaped(palette, CORE_SHAPE_WALL, "")},
                 {15, -1, shaped(palette, CORE_SHAPE_STAIR, ":south")},
                 {16, -1, shaped(palette, CORE_SHAPE_STAIR, "")},
                 {14, 0, shaped(palette, CORE_SHAPE_PANE, "")},
                 {15, 1, TEST_WATER},
                 {16, 1, TEST_GLASS}};
    for (size_t i = 0; i < CORE_COUNT(cells); i++)
        core_grid_fill(&world->grid, core_box_cube(core_cell(cells[i].x, 0, cells[i].z), 0),
                       cells[i].material);
    SvoTree *tree = svo_tree_create(
        &(SvoTreeOptions){.source = core_grid_source(&world->grid, palette), .budget = 1 << 24});
    SvoReader *reader = svo_reader_create(tree);
    assert_int_equal(joins_at(reader, palette, 15, 0), 1 | 2);
    assert_int_equal(joins_at(reader, palette, 16, 0), 4 | 8);
    assert_int_equal(joins_at(reader, palette, 14, 0), 0);
    svo_reader_destroy(reader);
    svo_tree_destroy(tree);
    test_world_destroy(world);
}

static void check_tree(SvoTree *tree, CoreBox box) {
    const CoreSource joined = svo_tree_source(tree);
    svo_tree_refresh(tree);
    SvoReader *reader = svo_reader_create(tree);
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                const CoreCell cell = core_cell(x, y, z);
                assert_int_equal(svo_reader_cell(reader, cell, 0),
                                 joined.type->cell(reader->source_reader, cell));
                assert_null(core_geometry_of(joined.palette, svo_reader_cell(reader, cell, 1)));
            }
    svo_reader_destroy(reader);
}

static void a_tree_follows_the_joins_of_edits(void **state) {
    (void)state;
    TestRandom random = {3};
    const CoreBox box = test_box(-3, -1, -3, 3, 1, 3);
    TestWorld *world = test_world_create(box);
    const CoreMaterialId materials[] = {CORE_AIR, TEST_STONE,
                                        shaped(&world->palette, CORE_SHAPE_FENCE, ""),
                                        shaped(&world->palette, CORE_SHAPE_PANE, "")};
    CoreError error;
    static TestPageStore store;
    SvoEdits *edits =
        svo_edits_open(&(SvoEditsOptions){.base = core_grid_source(&world->grid, &world->palette),
                                          .store = test_page_store(&store),
                                          .budget = 1 << 24},
                       &error);
    assert_non_null(edits);
    SvoTree *tree = svo_tree_create(&(SvoTreeOptions){svo_edits_source(edits), 1 << 24, true});
    for (int step = 0; step < 300; step++) {
        const SvoEdit edit = {SVO_EDIT_BOX, core_box_cube(test_random_cell(&random, box), 0),
                              .material = materials[test_random_int(&random, 0, 3)]};
        assert_true(svo_edits_apply(edits, &edit, &error));
        if (step % 5 == 4)
            assert_true(svo_edits_undoable(edits) == 0 || svo_edits_undo(edits, &error));
        check_tree(tree, box);
    }
    svo_tree_destroy(tree);
    svo_edits_close(edits);
    test_page_store_clear(&store);
    test_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pose_reads_as_it_is_written),
        cmocka_unit_test(shapes_cover_the_sides_that_they_fill),
        cmocka_unit_test(a_turned_id_has_the_turned_shape),
        cmocka_unit_test(a_family_that_does_not_fit_adds_nothing),
        cmocka_unit_test(a_ray_stops_where_it_first_is_in_a_piece),
        cmocka_unit_test(fences_join_their_kind_and_whole_sides),
        cmocka_unit_test(a_tree_follows_the_joins_of_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
