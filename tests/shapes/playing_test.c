// Shaped cells in games: scripts, building, walking and collapse.
#include "core/cells/placing.h"
#include "game/state/state.h"
#include "tests/support/playing.h"
#include "tests/support/shapes.h"

#include <stdlib.h>

#define SHAPES                                                                                     \
    "Voxel Step = ('Color' = '#A73' 'Shape' = 'Stair') Voxel Half = ('Shape' = 'Slab') "           \
    "Voxel Rail = ('Shape' = 'Fence') Voxel Flame = ('Shape' = 'Torch') "                          \
    "Voxel Weed = ('Shape' = 'Cross') Voxel Thorn = ('Shape' = 'Cross' 'Passable' = false) "
#define ONCE(actions)                                                                              \
    " Handler Go(by, what) = On('Entered') Sequence(Condition(Self == Player) " actions ") "
#define WALKS " Rule Walk = For Player Action Self.MoveZ(4) "

static void edit(TestPlay *play, const char *line) {
    test_play_send(play, GAME_INPUT_EDIT, line, 0);
}

static const char *name_at(TestPlay *play, CoreCell cell) {
    static char text[CORE_MAX_NAME_BYTES + CORE_POSE_BYTES];
    const CoreMaterial *material = core_palette_get(
        play->game->options.palette, game_terrain_material(play->game->terrain, cell));
    (void)snprintf(text, sizeof text, "%s%s", material->name, core_pose_text(material->pose).text);
    return text;
}

static void scripts_set_and_read_poses(void **state) {
    (void)state;
    TestPlay *play = test_play(TEST_FLAT SHAPES TEST_PLAYER("") ONCE(
        "Action Level.SetVoxel((3, 0, 0), 'Step:flipped:east') "
        "Action Level.SetVoxel((4, 0, 0), 'Half:' + Level.PoseAt((3, 0, 0))) "
        "Action Level.SetVoxel((5, 0, 0), '#F00:3') Action Level.SetVoxel((6, 0, 0), 'Rail') "
        "Action Log(Level.VoxelAt((3, 0, 0))) Action Log(Level.PoseAt((4, 0, 0))) "
        "Action Log(Level.PoseAt((5, 0, 0))) Action Log(Level.IsVoxel((3, 0, 0), 'Step')) "
        "Action Log(Level.IsVoxel((3, 0, 0), 'Step:east:flipped')) "
        "Action Log(Level.IsVoxel((3, 0, 0), 'Step:north')) "
        "Action Log(Level.IsVoxel((6, 0, 0), 'Rail')) Action Log(Level.Ground((5.5, 9, 0.5)).Y()) "
        "Action Log(Level.Ground((5.5, -3, 0.5)).Y())"));
    test_play_ticks(play, 2);
    assert_log(play, "Step;east:flipped;north:3;true;true;false;true;0.1875;0.1875;");
    test_play_close(play);
}

static void mistakes_in_poses_and_step_heights_name_their_line(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"Rule R = For Level Action Level.SetVoxel((0, 0, 0), 'Step:' + 'est')", "after a colon"},
        {"Rule R = For Level Action Level.SetVoxel((0, 0, 0), 'Stap:' + 'east')", "mean 'Step'"},
        {"Rule R = For Level Condition(Level.VoxelAt((0, 0, 0)) == 'Step:east')", "Level.IsVoxel"},
        {"NPC A = (Attr = ('StepHeight' = 99))", "16"},
        {"NPC A = (Attr = ('StepHeight' = 'low'))", "StepHeight"}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        char text[1024];
        (void)snprintf(text, sizeof text, TEST_FLAT SHAPES "\n%s", cases[i][0]);
        test_write_game("g.gdl", text);
        TestProcess process = test_voxkiln("run", "g.gdl", "--ticks", "1");
        assert_contains(process.err, "g.gdl:2:");
        assert_contains(process.err, cases[i][1]);
        test_process_free(&process);
    }
}

static void build_turns_a_voxel_to_suit_the_aim(void **state) {
    (void)state;
    const struct {
        const char *voxel;
        int yaw, pitch;
        CoreCell cell;
        const char *built;
    } cases[] = {{"Step", 0, -35, {{0, 0, -2}}, "Step"},
                 {"Step", 90, -35, {{2, 0, 0}}, "Step:east"},
                 {"Step", 180, 4, {{0, 1, 3}}, "Step:south:flipped"},
                 {"Step", 180, -4, {{0, 1, 3}}, "Step:south"},
                 {"Step:west", 0, -35, {{0, 0, -2}}, "Step:west"},
                 {"Half", -90, 50, {{-2, 3, 0}}, "Half:flipped"},
                 {"Flame", -90, 0, {{-3, 1, 0}}, "Flame:west:wall"},
                 {"Flame", 90, -35, {{2, 0, 0}}, "Flame"},
                 {"Brick", 90, 4, {{3, 1, 0}}, "Brick"}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestPlay *play =
            test_play("Include building " TEST_FLAT SHAPES TEST_PLAYER("'Material' = '%s'")
                          ONCE("Action Player.Turn(%d, %d)"),
                      cases[i].voxel, cases[i].yaw, cases[i].pitch);
        edit(play, "box -4 0 -4 4 4 4 Rock");
        edit(play, "box -3 0 -3 3 3 3 air");
        test_play_ticks(play, 2);
        test_play_tap(play, "Build");
        assert_string_equal(name_at(play, cases[i].cell), cases[i].built);
        test_play_close(play);
    }
}

static void what_bars_a_walker_depends_on_the_shape_and_its_step_height(void **state) {
    (void)state;
    const struct {
        const char *voxel, *attributes;
        bool is_passed;
    } cases[] = {{"Rail", "", false},
                 {"Weed", "'Climbs' = false", true},
                 {"Flame", "'Climbs' = false", true},
                 {"Thorn", "'Climbs' = false", false},
                 {"Brick", "", true},
                 {"Brick", "'StepHeight' = 0.6", false},
                 {"Step", "'StepHeight' = 0.6", true},
                 {"Step:south", "'StepHeight' = 0.6", false},
                 {"Half", "'StepHeight' = 0.6 'Climbs' = false", false}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestPlay *play = test_play(TEST_FLAT SHAPES TEST_PLAYER("%s") WALKS, cases[i].attributes);
        char line[64];
        (void)snprintf(line, sizeof line, "box -5 0 -3 5 0 -3 %s", cases[i].voxel);
        edit(play, line);
        test_play_ticks(play, 120);
        assert_int_equal(test_play_object(play, "Player").position.z < -6, cases[i].is_passed);
        test_play_close(play);
    }
}

static void sight_and_aim_pass_over_a_slab(void **state) {
    (void)state;
    TestPlay *play = test_play(TEST_FLAT SHAPES TEST_PLAYER(
        "") "Rule Look = For Player Sequence(Action Log(Self.CanSee((0.5, 1.6, -9))) "
            "Action Log(Self.AimVoxel(9)))" ONCE("Action Player.Turn(0, 1)"));
    edit(play, "set 0 1 -3 Half");
    edit(play, "set 0 1 -5 Step");
    test_play_ticks(play, 2);
    test_play_log(play);
    test_play_ticks(play, 1);
    assert_log(play, "false;(0, 1, -5);");
    edit(play, "set 0 1 -5 air");
    test_play_ticks(play, 1);
    assert_log(play, "true;None;");
    test_play_close(play);
}

// Where a pose can show a shape as it has tumbled, it is the one that is found.
static void a_tumbled_shape_fills_the_same_space_if_any_pose_does(void **state) {
    (void)state;
    TestRandom random = {1};
    int matched = 0;
    for (int trial = 0; trial < 400; trial++) {
        const CoreShapeKind kind =
            (CoreShapeKind)test_random_int(&random, CORE_SHAPE_SLAB, CORE_SHAPE_POST);
        const CorePose from = core_pose_from_number((unsigned)test_random_int(&random, 0, 11));
        CoreVec3 axes[3] = {{{0}}};
        const int first = test_random_int(&random, 0, 2);
        axes[0].at[first] = test_random_int(&random, 0, 1) * 2 - 1;
        axes[1].at[(first + test_random_int(&random, 1, 2)) % 3] =
            test_random_int(&random, 0, 1) * 2 - 1;
        axes[2] = core_vec3_cross(axes[0], axes[1]);
        const CoreShape shape = {(uint8_t)kind, 0};
        CoreGeometry *before = core_geometry_create(shape, from, 0);
        unsigned fitting = 0;
        for (unsigned number = 0; number < CORE_TURNS * CORE_TILT_COUNT; number++) {
            CoreGeometry *after = core_geometry_create(shape, core_pose_from_number(number), 0);
            bool fits = true;
            for (int i = 0; i < 300 && fits; i++) {
                CoreVec3 point, turned = core_vec3(0.5, 0.5, 0.5);
                for (int axis = 0; axis < 3; axis++) {
                    point.at[axis] = test_random_real(&random, 0, 1);
                    turned =
                        core_vec3_add(turned, core_vec3_scale(axes[axis], point.at[axis] - 0.5));
                }
                fits = test_geometry_holds(before, point) == test_geometry_holds(after, turned);
            }
            fitting |= (unsigned)fits << number;
            free(after);
        }
        free(before);
        assert_true(!fitting ||
                    fitting >> core_pose_number(core_pose_tumbled(shape, from, axes)) & 1);
        matched += fitting != 0;
    }
    assert_true(matched > 200);
}

static int count_cells(TestPlay *play, const char *start) {
    int count = 0;
    for (int i = 0; i < 64 * 64 * 24; i++)
        count += strncmp(name_at(play, core_cell(i % 64 - 32, i / 4096, i / 64 % 64 - 32)), start,
                         strlen(start)) == 0;
    return count;
}

#define CUT                                                                                        \
    "Rule Cut = For Level Sequence(Condition(Level.Time() == 0.5) Action Level.Damage((9, 0, 9), " \
    "999))"

static void shapes_fall_as_shapes_and_land_as_they_have_turned(void **state) {
    (void)state;
    TestPlay *play = test_play(TEST_FLAT SHAPES CUT);
    edit(play, "set 9 0 9 Brick");
    edit(play, "box 9 1 9 9 16 9 Step:east");
    edit(play, "box 10 16 9 12 16 9 Rail");
    test_play_ticks(play, 50);
    GameDrawList list;
    assert_true(game_draw_list(play->game, 0, 1, &list));
    double volume = 0;
    for (int i = 0; i < list.count; i++) {
        const CoreGrid *model = list.instances[i].model;
        for (int n = 0; n < core_box_volume(model->box); n++)
            if (play->game->options.palette->materials[model->cells[n]].color == 0xaa7733)
                volume += pow(core_vec3_length(list.instances[i].axes[0]), 3);
    }
    assert_close(volume, 16 * 0.75, 1e-6);
    test_play_ticks(play, 600);
    assert_int_equal(count_cells(play, "Step"), 16);
    assert_int_equal(count_cells(play, "Rail"), 3);
    assert_int_equal(count_cells(play, "Rail:"), 0);
    assert_true(count_cells(play, "Step:east") < 16);
    test_play_close(play);

    play = test_play(TEST_FLAT SHAPES CUT);
    edit(play, "set 9 0 9 Brick");
    edit(play, "set 9 1 9 Step:west:flipped");
    test_play_ticks(play, 200);
    assert_string_equal(name_at(play, core_cell(9, 0, 9)), "Step:west:flipped");
    test_play_close(play);
}

static void the_librarys_shapes_go_with_the_rest_of_it(void **state) {
    (void)state;
    test_write_text("g.gdl",
                    "Include standard Include blocks Include shapes Include liquids\n"
                    "Landscape L = Heightmap(Plane 0 Voxel(PlankStair:east) Voxel(Poppy))");
    TestProcess process = test_voxkiln("check", "g.gdl");
    assert_string_equal(process.err, "");
    assert_outcome(process, 0, "ok");
}

static void build_finds_a_place_that_holds_the_voxel(void **state) {
    (void)state;
    const struct {
        const char *voxel, *edit;
        int pitch;
        CoreCell cell;
        const char *built;
    } cases[] = {{"Step", "set 0 0 -2 Weed", -28, {{0, 0, -2}}, "Step"},
                 {"Step", "set 0 0 -2 Rail", -22, {{0, 0, -1}}, "Step"},
                 {"Flame", "set 0 0 -2 Rail", -22, {{0, 0, -1}}, "Flame"},
                 {"Flame", "set 0 0 -2 Rail", -14, {{0, 1, -2}}, "Flame"},
                 {"Flame", "box -3 3 -3 3 3 3 Rock", 60, {{0, 2, -1}}, ""},
                 {"Weed", "box -3 0 -3 3 3 -3 Rock", 0, {{0, 1, -2}}, ""},
                 {"Weed", "box -3 0 -3 3 3 -3 Rock", -22, {{0, 0, -2}}, "Weed"},
                 {"Half", "set 0 0 -2 Half", -28, {{0, 0, -2}}, "Half:16"},
                 {"Half", "set 0 2 -2 Half:flipped", 25, {{0, 2, -2}}, "Half:16"},
                 {"Half", "set 0 0 0 Half", -89, {{0, 0, 0}}, "Half"}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestPlay *play = test_play(
            "Include building " TEST_FLAT SHAPES TEST_PLAYER("'Material' = '%s' 'Blocks' = 1")
                ONCE("Action Player.Turn(0, %d)"),
            cases[i].voxel, cases[i].pitch);
        edit(play, cases[i].edit);
        test_play_ticks(play, 30);
        const bool is_same = strcmp(name_at(play, cases[i].cell), cases[i].built) == 0;
        test_play_tap(play, "Build");
        assert_string_equal(name_at(play, cases[i].cell), cases[i].built);
        assert_close(test_play_number(play, "Player", "Blocks"), is_same, 0);
        test_play_close(play);
    }
}

static void aim_takes_a_plant_by_its_box(void **state) {
    (void)state;
    TestPlay *play = test_play("Include shapes " TEST_FLAT TEST_PLAYER(
        "'Hits' = 0 'Seen' = 0") "Rule Look = For Player Sequence(Condition(Level.Time() == 0.5) "
                                 "ForEach(i, Range(100)) "
                                 "Let(at, (0.25 + i %% 10 * 0.055, 0.1 + Floor(i / 10) * 0.06, "
                                 "-1.5)) Sequence("
                                 "Action Self.Face(at) Condition(Self.AimVoxel(9) == (0, 0, -2)) "
                                 "Action Self.AddAttr('Hits', 1) "
                                 "Condition(Self.CanSee(at)) Action Self.AddAttr('Seen', 1)))");
    edit(play, "set 0 0 -2 Wheat");
    edit(play, "set 0 1 0 TallGrass"); // What the eye is in is no obstacle.
    test_play_ticks(play, 40);
    assert_close(test_play_number(play, "Player", "Hits"), 100, 0);
    assert_close(test_play_number(play, "Player", "Seen"), 100, 0);
    test_play_close(play);
}

static void a_shaped_cube_is_not_smoothed(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TEST_FLAT "Voxel Crate = ('Shape' = 'Cube')" TEST_PLAYER("'StepHeight' = 0.5") WALKS
        "Rule Top = For Level Action Level.SetAttr('Top', Level.Ground((0.95, 5, -2.95)).Y())");
    test_play_send(play, GAME_INPUT_SURFACE, GAME_SMOOTH_SURFACE, 0);
    edit(play, "set 0 0 -3 Crate");
    test_play_ticks(play, 120);
    assert_close(test_play_object(play, "Player").position.z, -1.75, 0.01);
    assert_close(test_play_number(play, "Level", "Top"), 1, 1e-6);
    test_play_close(play);

    test_write_game("g.gdl", "Voxel Crate = ('Shape' = 'Cube') Landscape L = Box((0, 0, 0) (0, 0, "
                             "0) Voxel(Crate) AirVoxel)");
    assert_outcome(test_voxkiln("export", "g.gdl", "--box", "-2,-2,-2,2,2,2", "--surface", "smooth",
                                "-o", "g.stl"),
                   0, "");
    assert_outcome(test_run("sh", "-c", "wc -c < g.stl"), 0, "684"); // Twelve triangles.
}

static void a_route_on_smooth_ground_takes_stairs_from_their_foot(void **state) {
    (void)state;
    TestPlay *play =
        test_play(SHAPES "Voxel Rock = '#888' "
                         "NPC Man = (Appearance = ('Height' = 3 'Scale' = 0.6 'Fill' = true) Attr "
                         "= ('StepHeight' = 0.5) BehaviorTree = Go) "
                         "BehaviorTree Go = Sequence(Action Wait(0.2) Action Self.WalkTo((0.5, "
                         "3.9, -10.5), 4) Action Log('there') Action Wait(999)) "
                         "Landscape L = Box((0, 0, 0) (0, 0, 0) NPC(Man) Box((-3, 0, -13) (3, 2, "
                         "-7) Voxel(Rock) Heightmap(Plane 0 Voxel(Rock) AirVoxel))) "
                         "Level Main = (Landscape = L)");
    test_play_send(play, GAME_INPUT_SURFACE, GAME_SMOOTH_SURFACE, 0);
    edit(play, "set 6 0 -10 Step:west");
    edit(play, "set 5 1 -10 Step:west");
    edit(play, "set 4 2 -10 Step:west");
    test_play_ticks(play, 900);
    assert_log(play, "there;");
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(scripts_set_and_read_poses),
        test_in_folder(mistakes_in_poses_and_step_heights_name_their_line),
        test_in_folder(build_turns_a_voxel_to_suit_the_aim),
        test_in_folder(what_bars_a_walker_depends_on_the_shape_and_its_step_height),
        test_in_folder(sight_and_aim_pass_over_a_slab),
        cmocka_unit_test(a_tumbled_shape_fills_the_same_space_if_any_pose_does),
        test_in_folder(shapes_fall_as_shapes_and_land_as_they_have_turned),
        test_in_folder(the_librarys_shapes_go_with_the_rest_of_it),
        test_in_folder(build_finds_a_place_that_holds_the_voxel),
        test_in_folder(aim_takes_a_plant_by_its_box),
        test_in_folder(a_shaped_cube_is_not_smoothed),
        test_in_folder(a_route_on_smooth_ground_takes_stairs_from_their_foot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
