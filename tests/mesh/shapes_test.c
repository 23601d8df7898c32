// Meshes of shaped cells, against known answers and against rays.
#include "core/base/list.h"
#include "core/cells/joins.h"
#include "core/cells/shape_ray.h"
#include "mesh/greedy.h"
#include "mesh/shapes.h"
#include "mesh/smooth.h"
#include "tests/support/meshes.h"
#include "tests/support/shapes.h"

#include <stdlib.h>

#define ROOT_2 1.4142135623730951

// What a triangle is part of.
typedef struct {
    MeshPanel panel;
    CoreCell cell;
} Origin;

typedef struct {
    TestMesh mesh;
    struct {
        Origin *at;
        int count, capacity;
    } origins;
} Meshed;

static void add_polygon(Meshed *meshed, const CoreVec3 *corners, Origin origin) {
    for (int i = 2; i < origin.panel.corner_count; i++) {
        test_mesh_add(&meshed->mesh, corners[0], corners[i - 1], corners[i]);
        if (!CORE_APPEND(meshed->origins, origin)) abort();
    }
}

static CoreVec3 point_in(CoreCell cell, const int16_t steps[3]) {
    return core_vec3_add(
        core_cell_corner(cell),
        core_vec3_scale(core_vec3(steps[0], steps[1], steps[2]), 1.0 / MESH_STEPS));
}

static void add_panels(Meshed *meshed, const MeshShapes *shapes, CoreCell origin) {
    for (int i = 0; i < shapes->panels.count; i++) {
        const MeshPlacedPanel *placed = &shapes->panels.at[i];
        const CoreCell cell =
            core_cell_add(origin, core_cell(placed->cell[0], placed->cell[1], placed->cell[2]));
        CoreVec3 corners[4];
        for (int j = 0; j < 4; j++) corners[j] = point_in(cell, placed->panel.corners[j]);
        add_polygon(meshed, corners, (Origin){placed->panel, cell});
    }
}

static void add_quads(Meshed *meshed, const MeshChunk *chunk, MeshMerging merging) {
    MeshQuads quads = {0};
    assert_true(mesh_greedy(chunk, merging, &quads));
    for (uint32_t i = 0; i < quads.count; i++) {
        CoreCell cells[4];
        CoreVec3 corners[4];
        mesh_quad_corners(quads.quads[i], cells);
        for (int j = 0; j < 4; j++)
            corners[j] = core_cell_corner(core_cell_add(chunk->address.origin, cells[j]));
        add_polygon(
            meshed, corners,
            (Origin){.panel = {.material = mesh_quad_material(quads.quads[i]), .corner_count = 4}});
    }
    mesh_quads_free(&quads);
}

static void add_facets(Meshed *meshed, const MeshChunk *chunk, CoreDensity density) {
    MeshSmoother *smoother = mesh_smoother_create(density);
    MeshFacets facets = {0};
    assert_true(mesh_smooth(smoother, chunk, 0, &facets));
    assert_int_equal(mesh_count_facets(smoother, chunk), facets.count);
    for (uint32_t i = 0; i < facets.count; i++) {
        const MeshFacet *facet = &facets.facets[i];
        CoreVec3 corners[3];
        for (int j = 0; j < 3; j++) corners[j] = point_in(chunk->address.origin, facet->corners[j]);
        add_polygon(meshed, corners,
                    (Origin){.panel = {.material = facet->material, .corner_count = 3}});
    }
    mesh_facets_free(&facets);
    mesh_smoother_destroy(smoother);
}

typedef struct {
    MeshCubes cubes;
    unsigned closed_sides;
    unsigned skipped_chunks; // A bit for each of the eight round the origin.
    CoreDensity density;
} Way;

static Meshed mesh_world(const TestWorld *world, Way way) {
    const CoreSource loose = core_grid_source(&world->grid, &world->palette),
                     source = core_joined_source(&loose);
    void *reader = source.type->open_reader(source.self);
    MeshChunk *chunk = mesh_chunk_create();
    MeshShapes shapes = {0};
    Meshed meshed = {0};
    for (int i = 0; i < 8; i++) {
        const CoreCell origin =
            core_cell(-MESH_CHUNK_SIDE * (i & 1), -MESH_CHUNK_SIDE * (i >> 1 & 1),
                      -MESH_CHUNK_SIDE * (i >> 2));
        if (way.skipped_chunks >> i & 1 ||
            !core_box_overlaps(world->grid.box, core_box_cube(origin, MESH_CHUNK_LEVEL)))
            continue;
        mesh_chunk_read_source(chunk, &source, reader, origin, core_box_world());
        if (chunk->is_empty) continue;
        assert_true(mesh_shapes(chunk, way.cubes, way.closed_sides, &shapes));
        add_panels(&meshed, &shapes, origin);
        if (way.cubes == MESH_CUBES_SMOOTH)
            add_facets(&meshed, chunk, way.density);
        else
            add_quads(&meshed, chunk, (MeshMerging){way.closed_sides, false, shapes.left_out});
    }
    mesh_shapes_free(&shapes);
    mesh_chunk_destroy(chunk);
    source.type->close_reader(reader);
    return meshed;
}

static void free_meshed(Meshed *meshed) {
    test_mesh_free(&meshed->mesh);
    free(meshed->origins.at);
}

static void check_measures(const TestWorld *world, Way way, double area, double volume) {
    Meshed meshed = mesh_world(world, way);
    assert_true(test_mesh_is_closed(&meshed.mesh));
    assert_close(test_mesh_area(&meshed.mesh), area, 1e-9);
    assert_close(test_mesh_volume(&meshed.mesh), volume, 1e-9);
    free_meshed(&meshed);
}

static const Way TRIMMED = {.cubes = MESH_CUBES_TRIMMED};
static const CoreMaterial WOOD = {.color = 0xb08850};

static void put(TestWorld *world, int x, int y, int z, CoreMaterialId id) {
    core_grid_fill(&world->grid, core_box_cube(core_cell(x, y, z), 0), id);
}

static void each_shape_has_its_area_and_volume_in_every_pose(void **state) {
    (void)state;
    static const struct {
        CoreShapeKind kind;
        double area, volume;
    } known[] = {
        {CORE_SHAPE_SLAB, 4, 0.5},
        {CORE_SHAPE_LAYER, 2.5, 0.125},
        {CORE_SHAPE_STAIR, 5.5, 0.75},
        {CORE_SHAPE_INNER_STAIR, 6, 0.875},
        {CORE_SHAPE_OUTER_STAIR, 5, 0.625},
        {CORE_SHAPE_RAMP, 3 + ROOT_2, 0.5},
        {CORE_SHAPE_INNER_RAMP, 4 + ROOT_2, 2.0 / 3},
        {CORE_SHAPE_OUTER_RAMP, 2 + ROOT_2, 1.0 / 3},
        {CORE_SHAPE_POST, 1.125, 1.0 / 16},
        {CORE_SHAPE_FENCE, 1.125, 1.0 / 16},
        {CORE_SHAPE_WALL, 2.5, 0.25},
        {CORE_SHAPE_PANE, 0.53125, 1.0 / 64},
    };
    TestWorld *world = test_world_create(test_box(0, 0, 0, 1, 1, 1));
    for (size_t i = 0; i < CORE_COUNT(known); i++)
        for (unsigned pose = 0; pose < CORE_TURNS * CORE_TILT_COUNT; pose++) {
            put(world, 0, 0, 0,
                test_shaped(&world->palette, WOOD, known[i].kind,
                            core_pose_text(core_pose_from_number(pose)).text));
            check_measures(world, TRIMMED, known[i].area, known[i].volume);
        }
    put(world, 0, 0, 0, test_shaped(&world->palette, WOOD, CORE_SHAPE_TORCH, ":west:wall"));
    check_measures(world, TRIMMED, (8 + 40 + 40 * sqrt(1 + 0.375 * 0.375)) / 256, 40.0 / 4096);
    put(world, 0, 0, 0, test_shaped(&world->palette, WOOD, CORE_SHAPE_CROSS, ""));
    Meshed cross = mesh_world(world, TRIMMED);
    assert_close(test_mesh_area(&cross.mesh), 2 * ROOT_2 * 14 / 16, 1e-9);
    assert_false(test_mesh_is_closed(&cross.mesh));
    free_meshed(&cross);
    test_world_destroy(world);
}

// Each pair lies across the border of two chunks.
static void neighbours_hide_just_what_they_touch(void **state) {
    (void)state;
    TestWorld *world = test_world_create(test_box(-1, 0, 0, 1, 1, 1));
    CorePalette *palette = &world->palette;
    const CoreMaterial water = palette->materials[TEST_WATER];
    const CoreMaterialId slab = test_shaped(palette, WOOD, CORE_SHAPE_SLAB, ""),
                         fence = test_shaped(palette, WOOD, CORE_SHAPE_FENCE, ""),
                         shallow = test_shaped(palette, water, CORE_SHAPE_NONE, ":4");
    const struct {
        CoreMaterialId west, east;
        double area, volume;
    } pairs[] = {
        {slab, slab, 7, 1},
        {slab, test_shaped(palette, WOOD, CORE_SHAPE_SLAB, ":flipped"), 8, 1},
        {slab, TEST_STONE, 9, 1.5},
        {TEST_STONE, test_shaped(palette, WOOD, CORE_SHAPE_STAIR, ":west"), 9.5, 1.75},
        {test_shaped(palette, WOOD, CORE_SHAPE_RAMP, ""),
         test_shaped(palette, WOOD, CORE_SHAPE_RAMP, ":south"), 5.5 + 2 * ROOT_2, 1},
        {fence, fence, 2.25 + 2 * (120 - 12) / 256.0, 0.125 + 2 * 72 / 4096.0},
        {TEST_WATER, shallow, 8.5, 1.25},
        {shallow, test_shaped(palette, water, CORE_SHAPE_NONE, ":12"), 7.5, 1},
        {TEST_WATER, test_shaped(palette, water, CORE_SHAPE_NONE, ":16"), 10, 2},
    };
    for (size_t i = 0; i < CORE_COUNT(pairs); i++) {
        put(world, -1, 0, 0, pairs[i].west);
        put(world, 0, 0, 0, pairs[i].east);
        check_measures(world, TRIMMED, pairs[i].area, pairs[i].volume);
    }
    test_world_destroy(world);
}

static CoreCell cell_of_index(const TestWorld *world, int index) {
    const CoreBox box = world->grid.box;
    const int width = box.high.x - box.low.x, depth = box.high.z - box.low.z;
    return core_cell_add(box.low,
                         core_cell(index % width, index / width / depth, index / width % depth));
}

// Round the corner of eight chunks.
static TestWorld *jumble(TestRandom *random, bool is_solid) {
    TestWorld *world = test_world_create(test_box(-3, -3, -3, 3, 3, 3));
    for (int i = 0; i < (int)core_box_volume(world->grid.box); i++) {
        CoreMaterialId id =
            (CoreMaterialId)test_random_int(random, 0, is_solid ? TEST_BRICK : TEST_WATER);
        if (is_solid && test_random_int(random, 0, 1))
            id = test_random_shaped(random, &world->palette);
        if (is_solid && world->palette.materials[id].shape.kind == CORE_SHAPE_CROSS) id = CORE_AIR;
        world->grid.cells[i] = is_solid || test_random_int(random, 0, 2) ? id : CORE_AIR;
    }
    if (!is_solid) test_world_add_shapes(world, random, 0.8);
    return world;
}

static CoreMaterialId joined_at(const TestWorld *world, CoreCell cell) {
    const CoreSource loose = core_grid_source(&world->grid, &world->palette),
                     source = core_joined_source(&loose);
    void *reader = source.type->open_reader(source.self);
    const CoreMaterialId id = source.type->cell(reader, cell);
    source.type->close_reader(reader);
    return id;
}

static bool holds(const TestWorld *world, CoreVec3 point) {
    const CoreCell cell = core_cell((int)floor(point.x), (int)floor(point.y), (int)floor(point.z));
    const CoreMaterialId id = joined_at(world, cell);
    const CoreGeometry *geometry = core_geometry_of(&world->palette, id);
    return geometry
               ? test_geometry_holds(geometry, core_vec3_subtract(point, core_cell_corner(cell)))
               : id != CORE_AIR;
}

static CoreVec3 normal_of(const CoreVec3 corners[3]) {
    return core_vec3_normalize(core_vec3_cross(core_vec3_subtract(corners[1], corners[0]),
                                               core_vec3_subtract(corners[2], corners[0])));
}

static void a_jumble_is_closed_and_has_no_buried_face(void **state) {
    (void)state;
    TestRandom random = {1};
    for (int round = 0; round < test_trials(20); round++) {
        TestWorld *world = jumble(&random, true);
        Meshed meshed = mesh_world(world, TRIMMED);
        assert_true(test_mesh_is_closed(&meshed.mesh));
        for (size_t i = 0; i < meshed.mesh.count; i++) {
            const CoreVec3 *corners = meshed.mesh.triangles[i];
            CoreVec3 point = corners[0];
            for (int j = 1; j < 3; j++)
                point =
                    core_vec3_add(point, core_vec3_scale(core_vec3_subtract(corners[j], corners[0]),
                                                         test_random_real(&random, 0.05, 0.45)));
            const CoreVec3 step = core_vec3_scale(normal_of(corners), 1e-7);
            assert_false(holds(world, core_vec3_add(point, step)));
            assert_true(holds(world, core_vec3_subtract(point, step)));
        }
        free_meshed(&meshed);
        meshed = mesh_world(world, (Way){.cubes = MESH_CUBES_SMOOTH});
        assert_true(test_mesh_is_closed(&meshed.mesh));
        free_meshed(&meshed);
        test_world_destroy(world);
    }
}

typedef struct {
    const TestWorld *world;
    CoreVec3 origin, direction;
    bool passes_clear;
} Ray;

static bool passes(const void *context, CoreMaterialId material) {
    const Ray *ray = context;
    return ray->passes_clear && ray->world->palette.materials[material].transparency > 0;
}

static CoreShapeHit meet_cells(const Ray *ray) {
    const TestWorld *world = ray->world;
    CoreShapeHit nearest = {.time = INFINITY};
    for (int i = 0; i < (int)core_box_volume(world->grid.box); i++) {
        CoreShapeRay own;
        if (!world->grid.cells[i] ||
            !core_shape_ray(cell_of_index(world, i), ray->origin, ray->direction, 100, &own))
            continue;
        own.passes = passes;
        own.context = ray;
        const CoreMaterialId id = joined_at(world, cell_of_index(world, i));
        CoreShapeHit hit = {.time = own.enter, .material = id};
        hit.normal.at[own.face / 2] = own.face & 1 ? 1 : -1;
        const bool meets = core_geometry_of(&world->palette, id)
                               ? core_shape_hit(&world->palette, id, &own, &hit)
                               : !passes(ray, id);
        if (meets && hit.time < nearest.time) nearest = hit;
    }
    return nearest;
}

static bool has_hole(const CorePalette *palette, const Origin *origin, CoreVec3 point) {
    const MeshPanel *panel = &origin->panel;
    if (!panel->is_cut_out) return false;
    double place[2];
    core_geometry_tile_place(core_geometry_of(palette, panel->material), panel->face,
                             core_vec3_subtract(point, core_cell_corner(origin->cell)), place);
    return core_shape_has_hole(palette, panel->material, panel->face, place);
}

static CoreShapeHit meet_triangles(const Ray *ray, const Meshed *meshed) {
    CoreShapeHit nearest = {.time = INFINITY};
    for (size_t i = 0; i < meshed->mesh.count; i++) {
        const CoreVec3 *corners = meshed->mesh.triangles[i], normal = normal_of(corners);
        const Origin *origin = &meshed->origins.at[i];
        const double rate = core_vec3_dot(normal, ray->direction),
                     time =
                         core_vec3_dot(normal, core_vec3_subtract(corners[0], ray->origin)) / rate;
        if ((rate > 0 && !origin->panel.is_sheet) || !(time > 0 && time < nearest.time)) continue;
        const CoreVec3 point = core_vec3_add(ray->origin, core_vec3_scale(ray->direction, time));
        bool is_inside = true;
        for (int j = 0; j < 3 && is_inside; j++)
            is_inside =
                core_vec3_dot(normal_of((CoreVec3[]){corners[j], corners[(j + 1) % 3], point}),
                              normal) > 0;
        if (is_inside && !passes(ray, origin->panel.material) &&
            !has_hole(&ray->world->palette, origin, point))
            nearest = (CoreShapeHit){time, core_vec3_scale(normal, rate > 0 ? -1 : 1),
                                     .material = origin->panel.material};
    }
    return nearest;
}

static CoreVec3 random_point(TestRandom *random, double reach) {
    CoreVec3 point;
    for (int axis = 0; axis < 3; axis++) point.at[axis] = test_random_real(random, -reach, reach);
    return point;
}

static void rays_meet_the_mesh_where_they_meet_the_cells(void **state) {
    (void)state;
    TestRandom random = {2};
    int hits = 0;
    for (int round = 0; round < test_trials(20); round++) {
        TestWorld *world = jumble(&random, false);
        Meshed meshed =
            mesh_world(world, (Way){.cubes = round % 2 ? MESH_CUBES_WHOLE : MESH_CUBES_TRIMMED});
        for (int i = 0; i < 400; i++) {
            Ray ray = {world, core_vec3_scale(core_vec3_normalize(random_point(&random, 1)), 7),
                       .passes_clear = i % 2};
            ray.direction = core_vec3_subtract(random_point(&random, 3), ray.origin);
            const CoreShapeHit expected = meet_cells(&ray), found = meet_triangles(&ray, &meshed);
            assert_int_equal(found.material, expected.material);
            if (!expected.material) continue;
            assert_close(found.time, expected.time, 1e-6);
            assert_close(core_vec3_dot(found.normal, expected.normal), 1, 1e-6);
            hits++;
        }
        free_meshed(&meshed);
        test_world_destroy(world);
    }
    assert_true(hits > test_trials(20) * 300);
}

static void a_chunk_with_closed_sides_is_closed_alone(void **state) {
    (void)state;
    TestRandom random = {3};
    for (int chunk = 0; chunk < 8; chunk++) {
        TestWorld *world = jumble(&random, true);
        for (unsigned sides = 0; sides < 64; sides += 63) {
            Meshed meshed =
                mesh_world(world, (Way){MESH_CUBES_TRIMMED, sides, ~(1U << chunk), {0}});
            assert_int_equal(test_mesh_is_closed(&meshed.mesh), sides != 0);
            free_meshed(&meshed);
        }
        test_world_destroy(world);
    }
}

static void *open_low_ground(const void *self) {
    static char reader;
    (void)self;
    return &reader;
}
static void close_low_ground(void *reader) { (void)reader; }
static double low_crossing(void *reader, CoreCell inside, CoreCell outside) {
    (void)reader;
    (void)inside;
    (void)outside;
    return 0;
}
static void low_crossings(void *reader, const CoreLine *lines, int count, double *shares) {
    for (int i = 0; i < count; i++)
        shares[i] = low_crossing(reader, lines[i].inside, lines[i].outside);
}

static void smooth_ground_rises_to_a_post_but_not_to_a_stream(void **state) {
    (void)state;
    static const CoreDensityType low = {open_low_ground, close_low_ground, low_crossing,
                                        low_crossings};
    TestWorld *world = test_world_create(test_box(-4, -2, -4, 4, 1, 4));
    core_grid_fill(&world->grid, test_box(-4, -2, -4, 4, 0, 4), TEST_STONE);
    put(world, 0, 0, 0, test_shaped(&world->palette, WOOD, CORE_SHAPE_POST, ""));
    put(world, -3, 0, 0,
        test_shaped(&world->palette, world->palette.materials[TEST_WATER], CORE_SHAPE_NONE, ":3"));
    Meshed meshed = mesh_world(world, (Way){MESH_CUBES_SMOOTH, .density = {&low, NULL}});
    assert_true(test_mesh_is_closed(&meshed.mesh));
    Ray ray = {world, core_vec3(0.5001, -0.05, 0.5002), core_vec3(0, -1, 0), true};
    assert_int_equal(meet_triangles(&ray, &meshed).material, CORE_AIR); // It starts underground.
    ray.origin.y = 0.05;
    assert_close(meet_triangles(&ray, &meshed).time, 0.05, 1e-3);
    ray.origin.x -= 3;
    assert_close(meet_triangles(&ray, &meshed).time, 0.55, 0.01);
    free_meshed(&meshed);
    test_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_has_its_area_and_volume_in_every_pose),
        cmocka_unit_test(neighbours_hide_just_what_they_touch),
        cmocka_unit_test(a_jumble_is_closed_and_has_no_buried_face),
        cmocka_unit_test(rays_meet_the_mesh_where_they_meet_the_cells),
        cmocka_unit_test(a_chunk_with_closed_sides_is_closed_alone),
        cmocka_unit_test(smooth_ground_rises_to_a_post_but_not_to_a_stream),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
