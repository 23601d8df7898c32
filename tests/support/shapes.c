#include "tests/support/shapes.h"

#include "core/cells/shape_model.h"
#include "tests/support/atlases.h"

#include <stdio.h>

static CoreMaterialId add_table(CorePalette *palette, const CoreMaterial *look) {
    CoreError error;
    CoreMaterialId id = core_palette_find_named(palette, look->name), cloth;
    if (id) return id;
    assert_true(core_palette_add(palette, &(CoreMaterial){.color = 0xcc2222}, &cloth, &error));
    const CoreMaterialId wood = UINT16_MAX;
    CoreGrid grid;
    assert_true(core_grid_create(&grid, test_box(0, 0, 0, 5, 4, 4), &error));
    core_grid_fill(&grid, test_box(0, 0, 0, 1, 3, 4), wood);
    core_grid_fill(&grid, test_box(4, 0, 1, 5, 3, 2), wood);
    core_grid_fill(&grid, test_box(0, 3, 0, 5, 4, 4), cloth);
    CoreGeometry *boxes = core_geometry_from_model(&grid, wood, &error);
    core_grid_free(&grid);
    assert_non_null(boxes);
    assert_true(core_palette_add_model(palette, look, boxes, &id, &error));
    return id;
}

CoreMaterialId test_shaped(CorePalette *palette, CoreMaterial look, CoreShapeKind kind,
                           const char *pose) {
    CoreError error;
    CoreMaterialId id = CORE_AIR;
    CorePose read;
    look.shape.kind = (uint8_t)kind;
    if (kind == CORE_SHAPE_MODEL) {
        (void)snprintf(look.name, sizeof look.name, "Table%x", look.color);
        id = add_table(palette, &look);
    } else {
        assert_true(core_palette_add(palette, &look, &id, &error));
    }
    assert_true(core_pose_parse(pose, &(size_t){0}, &read, &error));
    assert_true(core_palette_pose(palette, id, read, &id, &error));
    return id;
}

CoreMaterialId test_random_shaped(TestRandom *random, CorePalette *palette) {
    static const uint32_t colors[] = {0xb08850, 0x909098, 0x508050};
    const CorePose pose = core_pose_from_number(
        (unsigned)test_random_int(random, 0, CORE_TURNS * CORE_TILT_COUNT - 1));
    const CoreMaterial look = {.color = colors[test_random_int(random, 0, 2)]};
    return test_shaped(palette, look,
                       (CoreShapeKind)test_random_int(random, CORE_SHAPE_SLAB, CORE_SHAPE_MODEL),
                       core_pose_text(pose).text);
}

static CoreMaterialId add_cut_out(TestRandom *random, CorePalette *palette, CoreShapeKind kind,
                                  const char *pose) {
    const CoreMaterialId id = test_shaped(palette, (CoreMaterial){.color = 0x33aa33}, kind, pose);
    TestTile drawn = test_tile_random(random, 4);
    const CoreTile tile = test_tile_cut(palette, &drawn);
    test_tile_free(&drawn);
    CoreError error;
    assert_true(core_palette_set_texture(palette, core_material_base(palette, id),
                                         &(CoreTexture){{tile, tile, tile, tile, tile, tile}},
                                         &error));
    return id;
}

void test_world_add_shapes(TestWorld *world, TestRandom *random, double share) {
    enum { SPECIAL = 8, KINDS = 32 };
    CorePalette *palette = &world->palette;
    CoreMaterialId ids[KINDS] = {0};
    ids[0] = test_shaped(palette, palette->materials[TEST_WATER], CORE_SHAPE_NONE, ":11");
    ids[1] = test_shaped(palette, palette->materials[TEST_RED_GLASS], CORE_SHAPE_PANE, "");
    ids[2] = test_shaped(palette, palette->materials[TEST_MIRROR], CORE_SHAPE_RAMP, ":west");
    ids[3] = test_shaped(palette, palette->materials[TEST_LAMP], CORE_SHAPE_TORCH, ":east:wall");
    ids[4] = add_cut_out(random, palette, CORE_SHAPE_CROSS, "");
    ids[5] = add_cut_out(random, palette, CORE_SHAPE_LAYER, ":south:wall");
    ids[6] = add_cut_out(random, palette, CORE_SHAPE_OUTER_RAMP, ":flipped");
    ids[7] = test_shaped(palette, palette->materials[TEST_MIRROR], CORE_SHAPE_STAIR, "");
    for (int i = SPECIAL; i < KINDS; i++) ids[i] = test_random_shaped(random, palette);
    const size_t count = (size_t)core_box_volume(world->grid.box);
    for (size_t i = 0; i < count; i++)
        if (world->grid.cells[i] && test_random_real(random, 0, 1) < share)
            world->grid.cells[i] = ids[test_random_int(random, 0, KINDS - 1)];
}

static bool piece_holds(const CorePiece *piece, CoreVec3 point) {
    for (int axis = 0; axis < 3; axis++)
        if (point.at[axis] < piece->low[axis] || point.at[axis] > piece->high[axis]) return false;
    for (int i = 0; i < piece->plane_count; i++) {
        const float *normal = piece->planes[i].normal;
        if (core_vec3_dot(point, core_vec3(normal[0], normal[1], normal[2])) >
            piece->planes[i].offset)
            return false;
    }
    return !piece->is_sheet;
}

bool test_geometry_holds(const CoreGeometry *geometry, CoreVec3 point) {
    for (int i = 0; i < geometry->count; i++)
        if (piece_holds(&geometry->pieces[i], point)) return true;
    return false;
}

enum { MOST_CORNERS = 16 };

static int clip(CoreVec3 *corners, int count, CoreVec3 normal, double offset) {
    CoreVec3 kept[MOST_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        const CoreVec3 a = corners[i], b = corners[(i + 1) % count];
        const double from = core_vec3_dot(a, normal) - offset,
                     to = core_vec3_dot(b, normal) - offset;
        if (from <= 0) kept[kept_count++] = a;
        if ((from <= 0) != (to <= 0))
            kept[kept_count++] =
                core_vec3_add(a, core_vec3_scale(core_vec3_subtract(b, a), from / (from - to)));
    }
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

bool test_polygon_meets(const CoreVec3 *corners, int count, CoreVec3 low, CoreVec3 high,
                        const CorePlane *planes, int plane_count) {
    CoreVec3 left[MOST_CORNERS];
    memcpy(left, corners, (size_t)count * sizeof *corners);
    for (int axis = 0; axis < 3; axis++) {
        const CoreVec3 along = core_vec3(axis == 0, axis == 1, axis == 2);
        count = clip(left, count, along, high.at[axis]);
        count = clip(left, count, core_vec3_scale(along, -1), -low.at[axis]);
    }
    for (int i = 0; i < plane_count; i++) {
        const float *normal = planes[i].normal;
        count = clip(left, count, core_vec3(normal[0], normal[1], normal[2]), planes[i].offset);
    }
    return count > 0;
}
