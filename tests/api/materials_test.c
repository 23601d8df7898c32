// A material's defaults, optics, shape and pose.
#include "tests/api/using.h"

static VxkMaterialId add(VxkWorld *world, VxkMaterial material) {
    VxkMaterialId id = VXK_AIR;
    assert_works(vxk_material_add(world, &material, &id, error));
    return id;
}

static void zeros_are_a_plain_cube_as_a_games_bare_voxel_is(void **state) {
    (void)state;
    VxkWorld *world = open_game((VxkWorldDef){0});
    const VxkMaterial zeros = {0}, rock = {"Rock", .color = 0x888888};
    assert_same_material(material_of(world, add(world, zeros)), zeros);
    assert_same_material(material_of(world, VXK_AIR), zeros);
    assert_same_material(material_of(world, cell_at(world, 0, -1, 0)), rock);
    assert_int_equal(add(world, rock), cell_at(world, 0, -1, 0));
    vxk_world_close(world);
}

static void every_shape_and_pose_has_one_id_and_comes_back_from_a_save(void **state) {
    (void)state;
    const char *shapes[] = {"Cube",       "Slab",  "Layer",     "Stair",     "InnerStair",
                            "OuterStair", "Ramp",  "InnerRamp", "OuterRamp", "Post",
                            "Torch",      "Cross", "Fence",     "Wall",      "Pane"};
    const VxkMaterial posed[] = {{.color = 1},
                                 {.color = 1, .pose = ":east:flipped"},
                                 {.color = 1, .pose = ":south:wall"},
                                 {.color = 1, .pose = ":west:flipped:16"}};
    enum { SHAPED = COUNT(shapes) * COUNT(posed) };
    VxkMaterial materials[SHAPED + 5] = {
        [SHAPED] = {"Snow", .shape = "Layer", .thickness = 16},
        {.shape = "Post", .thickness = 1},
        {.transparency = 1, .is_cloud = true, .density = 0.25f},
        {.transparency = 0.5f, .roughness = 1, .refraction = 3, .density = 1},
        {.transparency = 0.5f, .is_liquid = true, .refraction = 1, .pose = ":7"}};
    for (size_t i = 0; i < SHAPED; i++) {
        materials[i] = posed[i % COUNT(posed)];
        materials[i].shape = shapes[i / COUNT(posed)];
    }
    const VxkWorldDef def = {.save = "a.world"};
    VxkWorld *world = open_world(def);
    for (int32_t i = 0; i < (int32_t)COUNT(materials); i++)
        assert_works(vxk_fill_box(world, cube(i, 0, 0, 1), add(world, materials[i]), error));
    for (int opening = 0; opening < 2; opening++) {
        for (int32_t i = 0; i < (int32_t)COUNT(materials); i++) {
            const VxkMaterialId id = cell_at(world, i, 0, 0);
            assert_same_material(material_of(world, id), materials[i]);
            assert_int_equal(add(world, materials[i]), id);
        }
        assert_works(vxk_world_save(world, error));
        vxk_world_close(world);
        if (opening == 0) world = open_world(def);
    }
}

static void a_games_voxel_is_posed_by_adding_what_it_gives(void **state) {
    (void)state;
    test_write_text("game.gdl", GAME "Voxel Step = (\"Color\" = \"#963\" \"Shape\" = \"Stair\")\n");
    VxkWorld *world = open_world((VxkWorldDef){.scene = "game.gdl"});
    VxkMaterialId upright = VXK_AIR, found = VXK_AIR;
    assert_works(vxk_material_find(world, "Step", &upright, error));
    VxkMaterial step = material_of(world, upright);
    assert_string_equal(step.shape, "Stair");
    step.name = "Step"; // The one that it gave lasts only until the next add.
    memcpy(step.pose, ":Flipped:EAST", sizeof ":Flipped:EAST");
    assert_string_equal(material_of(world, add(world, step)).pose, ":east:flipped");
    memcpy(step.pose, ":north:upright", sizeof ":north:upright");
    assert_int_equal(add(world, step), upright);
    assert_works(vxk_material_find(world, "Step", &found, error));
    assert_int_equal(found, upright);
    step.shape = "Ramp";
    assert_refused(vxk_material_add(world, &step, &found, error), "another material is named");
    vxk_world_close(world);
}

static void wrong_shapes_poses_and_optics_add_nothing(void **state) {
    (void)state;
    const struct {
        VxkMaterial material;
        const char *part;
    } cases[] = {{{.shape = "Sphere"}, "'Sphere'"},
                 {{.shape = "Model"}, "only a game"},
                 {{.thickness = 1}, "thickness"},
                 {{.shape = "Stair", .thickness = 1}, "thickness"},
                 {{.shape = "Layer", .thickness = 17}, "thickness"},
                 {{.shape = "Layer", .thickness = 256}, "thickness"},
                 {{.shape = "Post", .thickness = -1}, "thickness"},
                 {{.pose = "east"}, "starts with a colon"},
                 {{.pose = ":north:flipped:16:::"}, "ends within its array"},
                 {{.pose = ":"}, "after a colon"},
                 {{.pose = ":eats"}, "'eats'"},
                 {{.pose = ":0"}, "from 1 to 16"},
                 {{.pose = ":17"}, "from 1 to 16"},
                 {{.pose = ":east:west"}, "two directions"},
                 {{.refraction = 0.99f}, "refraction"},
                 {{.refraction = 3.01f}, "refraction"},
                 {{.transparency = 1, .is_liquid = true, .is_cloud = true}, "cloud"}};
    VxkWorld *world = open_game((VxkWorldDef){0});
    VxkWorldInfo before, after;
    assert_works(vxk_world_info(world, &before, error));
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refused(vxk_material_add(world, &cases[i].material, &(VxkMaterialId){0}, error),
                       cases[i].part);
    assert_works(vxk_world_info(world, &after, error));
    assert_int_equal(after.material_count, before.material_count);
    vxk_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(zeros_are_a_plain_cube_as_a_games_bare_voxel_is),
        test_in_folder(every_shape_and_pose_has_one_id_and_comes_back_from_a_save),
        test_in_folder(a_games_voxel_is_posed_by_adding_what_it_gives),
        test_in_folder(wrong_shapes_poses_and_optics_add_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
