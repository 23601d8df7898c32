// What good files become.
#include "core/os/file.h"
#include "gdl/behavior/builtins.h"
#include "tests/support/gdl_games.h"
#include "tests/support/testing.h"

#include <stdlib.h>

static void check_game(const char *source, const char *expected) {
    assert_gdl_messages(source, "");
    TestGame loaded;
    test_game_load(&loaded, source);
    char *actual = test_game_describe(&loaded);
    assert_string_equal(actual, expected);
    free(actual);
    test_game_free(&loaded);
}

static void test_maps(void **state) {
    (void)state;
    check_game(
        "Heightmap A = Add(Noise(8, 2) Noise(8, 4, -2.5) Plane -1 Offset(1, +2, - 3) Heightmap(B))"
        "Heightmap B = Curve(Slope(Ridge(Constant .5)) (-1, 0) (1e1, 25E-1))"
        "Volumemap A = Multiply(Noise(8, 2) Noise(1, 2, 3, 4) Min(Depth(Plane 1.))"
        "  Max(Column(Heightmap(A))))",
        "A: (add (noise<8 1 8> 2) (noise<8 1 4> -2.5) (constant -1) (offset<1 2 -3> (reference)))\n"
        "B: (curve (slope (ridge (constant 0.5))) -1>0 10>2.5)\n"
        "A: (multiply3 (noise3<8 8 8> 2) (noise3<1 2 3> 4) (min3 (depth3 (constant 1)))"
        " (max3 (column3 (reference))))\n");
}

static void test_landscapes(void **state) {
    (void)state;
    check_game(
        "Landscape A = Heightmap(Heightmap(H) Voxel(V) Areamap(Plane 1 (0, 1, \"#123\")"
        "  (2, 3, NPC(N)) Volumemap(Constant 2 (4, 5, Item(N)) AirVoxel)))"
        "Landscape B = Sea(-2 Voxel(V) Over(Box((1, 2, 3) (4, 5, 6) Landscape(A) AirVoxel)"
        "  Sphere((7, 8, 9) 2.5 Voxel(V) Offset(1, 0, 0) Model(\"m.vox\" (0, 2, 0) AirVoxel))))"
        "Landscape C = Scatter(Plane 3 8 0.25 Where(Plane 4 -1, 1) Voxel(V) NPC(N))"
        "Voxel V = \"#ABCDEF\" Heightmap H = Plane 0 NPC N = () Item N = ()",
        "A: (heightmap (reference) V#abcdef (ranges (constant 1) 0..1 2..3 #112233"
        " (spawn npc N) (ranges (constant3 2) 4..5 (spawn item N) air)))\n"
        "B: (sea -2 V#abcdef (over (box<1 2 3><4 5 6> (reference) air)"
        " (sphere<7 8 9> 2.5 V#abcdef (offset<1 0 0> (model<0 2 0> air)))))\n"
        "C: (scatter (constant 3) 8 0.25 (constant 4) -1..1 V#abcdef (spawn npc N))\n"
        "V: Color='#ABCDEF'\nH: (constant)\n"
        "N: 1x1x1 #00ffff *1 <0.5 0.5 0.5>\nN: 1x1x1 #00ffff *1 <0.5 0.5 0.5>\n");
}

static void test_objects_take_their_fields_in_any_order(void **state) {
    (void)state;
    check_game(
        "Player = (Inventory = (\"Hand\" = I) BehaviorTree = T Camera = (\"Facing\" = \"Player\")"
        "  Attr = (\"a\" = -1 \"b\" = 2.0 \"c\" = \"羊\" \"d\" = TRUE \"e\" = (1, 2, 3))"
        "  Appearance = (\"Chunk\" = \"10 0\n\t011\" \"Depth\" = 3 \"Width\" = 2 \"Scale\" = 0.5))"
        "Item I = (Appearance = (\"Center\" = (0, 1, 0) \"Color\" = \"#f00\" \"Fill\" = false))"
        "BehaviorTree T = Sequence()",
        "Player: 2x1x3 #00ffff *0.5 <1 0.5 1.5>100011 a=-1 b=2f c='羊' d=true e=<1 2 3>"
        " Facing='Player' tree T Hand:I\n"
        "I: 1x1x1 #ff0000 *1 <0 1 0>\nT: (sequence)\n");
}

static void test_keywords_serve_as_names_and_match_in_any_case(void **state) {
    (void)state;
    check_game(
        "VOXEL Voxel = \"#111\" voxel voxel = \"#222\" Voxel\nPlayer = (\"Color\" = \"#333\")\n"
        "heightmap Noise = PLANE 1 landscape Level = over(voxel(Voxel) Voxel(voxel) AIRVOXEL)\n"
        "level Sea = (landscape =\nLevel attr = ())\n"
        "behaviortree Link = decorator(infiniteloop()) link Action\n"
        "BehaviorTree Action = ACTION self.setattr(\"a\", PLAYER.input.AXIS(\"b\") + none)",
        "Voxel: Color='#111'\nvoxel: Color='#222'\nPlayer: Color='#333'\nNoise: (constant 1)\n"
        "Level: (over Voxel#111111 voxel#222222 air)\nSea: Level \n"
        "Link: (InfiniteLoop() (link Action))\n"
        "Action: (do Self.SetAttr('a', [Player.Input.Axis('b') + None]))\n");
}

static void test_precedence(void **state) {
    (void)state;
    check_game("BehaviorTree T = Parallel(1, -1) (Condition(1-2 - -3*4/5%6 + 7)"
               "  Selector(Condition(!true || 1 < 2 == 3 >= 4 && -(1 + 2) != 0 || false))"
               "  Condition(-Self.Attr(\"a\").Position() * 2 + (1, 2.5, Random(0, 1))))",
               "T: (parallel 1 -1 (if [1 - 2 - [-3 * 4 / 5 % 6] + 7])"
               " (selector (if [!(true) || [[[1 < 2] == [3 >= 4]] && [-([1 + 2]) != 0]] || false]))"
               " (if [[-(Self.Attr('a').Position()) * 2] + (1, 2.5f, Random(0, 1))]))\n");
}

static void test_types(void **state) {
    (void)state;
    static const struct {
        const char *expression;
        GdlTypes types;
    } cases[] = {
        {"1 + 2 * 3 % 2", GDL_TYPE_INT},
        {"4 / 2", GDL_TYPE_FLOAT},
        {"1 - 0.5", GDL_TYPE_FLOAT},
        {"\"n\" + 1", GDL_TYPE_STRING},
        {"2 * (1, 2, 3) / 4", GDL_TYPE_POSITION},
        {"None * 2", GDL_TYPE_NONE},
        {"None < 1", GDL_TYPE_BOOL},
        {"Level.Attr(\"a\")", GDL_TYPE_ANY},
        {"-Self.Attr(\"a\")", GDL_TYPE_NUMBER | GDL_TYPE_POSITION},
        {"Self.DistanceTo(None)", GDL_TYPE_FLOAT},
        {"Player.Inventory(\"a\")", GDL_TYPE_ITEM},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestText source = {0};
        test_print(&source, "BehaviorTree T = Condition(%s)", cases[i].expression);
        TestGame loaded;
        test_game_load(&loaded, source.bytes);
        assert_int_equal(gdl_game_message_count(loaded.game), 0);
        assert_int_equal(gdl_game_syntax(loaded.game, 0)->tree->expression->types, cases[i].types);
        test_game_free(&loaded);
        free(source.bytes);
    }
}

static void test_an_npc_is_warned_of_only_if_it_must_end_at_once(void **state) {
    (void)state;
    static const struct {
        const char *tree;
        bool ends;
    } cases[] = {
        {"Sequence()", true},
        {"Sequence(Link Step Link Step)", true},
        {"Sequence(Link Step Link Rest)", false},
        {"Sequence(Condition(false) Link Rest)", true},
        {"Selector(Sequence() Link Rest)", true},
        {"Selector(Link Step Link Rest)", false},
        {"Parallel(1, 1) (Link Rest Link Step)", true},
        {"Parallel(-1, 1) (Link Rest Link Step)", false},
        {"Parallel(-1, -1) (Link Step Link Step)", false},
        {"Parallel(-1, -1) ()", true},
        {"Decorator(InfiniteLoop()) Link Step", false},
        {"Decorator(WaitForSuccess()) Link Step", false},
        {"Decorator(WaitForSuccess()) Condition(true)", true},
        {"Decorator(WaitForFailure()) Decorator(Invert()) Sequence()", true},
        {"Decorator(While(true)) Link Step", true},
        {"Decorator(Once()) Decorator(Cooldown(1)) Decorator(Timeout(1)) Link Rest", false},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestText source = {0};
        test_print(&source,
                   "NPC N = (BehaviorTree = T) BehaviorTree T = %s\n"
                   "BehaviorTree Step = Action Self.MoveX(1) BehaviorTree Rest = Action Wait(1)",
                   cases[i].tree);
        TestGame loaded;
        test_game_load(&loaded, source.bytes);
        assert_int_equal(gdl_game_error_count(loaded.game), 0);
        if (gdl_game_message_count(loaded.game) != cases[i].ends) fail_msg("%s", cases[i].tree);
        test_game_free(&loaded);
        free(source.bytes);
    }
}

static void test_a_voxel_becomes_a_material(void **state) {
    (void)state;
    TestGame loaded;
    test_game_load(&loaded,
                   "Voxel Plain = () Voxel Lava = (\"Color\" = \"#F80\" \"Strength\" = 5"
                   " \"Cooling\" = 8 \"Transparency\" = 0.25 \"Liquid\" = true \"Shine\" = 0.5"
                   " \"Glow\" = 100 \"Variation\" = 0.75)");
    assert_int_equal(gdl_game_message_count(loaded.game), 0);
    const GdlVoxel *voxel = gdl_game_find(loaded.game, GDL_KIND_VOXEL, "Lava")->voxel;
    const CoreMaterial *lava = core_palette_get(&loaded.palette, voxel->material);
    assert_string_equal(lava->name, "Lava");
    assert_true(lava->color == 0xff8800 && lava->liquid && lava->transparency == 0.25F);
    assert_true(lava->shine == 0.5F && lava->glow == 100 && lava->variation == 0.75F);
    assert_true(voxel->strength == 5 && voxel->cooling == 8);
    voxel = gdl_game_find(loaded.game, GDL_KIND_VOXEL, "Plain")->voxel;
    assert_true(voxel->strength == 100 && voxel->cooling == 0);
    assert_null(gdl_game_find(loaded.game, GDL_KIND_ITEM, "Lava"));
    test_game_free(&loaded);
}

static void test_levels(void **state) {
    (void)state;
    TestGame loaded;
    test_game_load(&loaded,
                   "Level B = (Attr = (\"Yaw\" = 90 \"Pitch\" = -10.5 \"SunAzimuth\" = 10)"
                   " PlayerSpawnPoint = (1, 2.5, 3) Landscape = L)\n"
                   "Level A = (Landscape = L Attr = (\"SunElevation\" = 5 \"Gravity\" = 3))\n"
                   "Level C = (Landscape = L) Landscape L = AirVoxel");
    assert_int_equal(gdl_game_level_count(loaded.game), 3);
    const GdlLevel *b = gdl_game_level(loaded.game, 0), *a = gdl_game_level(loaded.game, 1);
    assert_string_equal(b->name, "B");
    assert_ptr_equal(b->landscape, gdl_game_find(loaded.game, GDL_KIND_LANDSCAPE, "L")->land);
    assert_true(b->has_spawn_point && b->spawn_point.y == 2.5 && b->yaw == 90 && b->pitch == -10.5);
    assert_true(b->sun_azimuth == 10 && b->sun_elevation == 38);
    assert_true(!a->has_spawn_point && a->sun_azimuth == 235 && a->sun_elevation == 5);
    assert_true(gdl_game_level(loaded.game, 2)->sun_elevation == 38);
    assert_true(gdl_game_syntax(loaded.game, 0)->level->gravity == 20);
    assert_true(gdl_game_syntax(loaded.game, 1)->level->gravity == 3);
    GdlDefinitionInfo info = gdl_game_definition(loaded.game, 3);
    assert_string_equal(info.kind, "Landscape");
    assert_true(info.place.line == 3 && info.place.column == 37);
    test_game_free(&loaded);
}

static void test_unused_landscapes_stand_in_for_levels(void **state) {
    (void)state;
    TestGame loaded;
    test_game_load(&loaded,
                   "Landscape A = Landscape(C) Landscape B = AirVoxel Landscape C = \"#FFF\"");
    assert_int_equal(gdl_game_level_count(loaded.game), 2);
    assert_string_equal(gdl_game_level(loaded.game, 0)->name, "B");
    assert_ptr_equal(gdl_game_level(loaded.game, 1)->landscape->branches[0],
                     gdl_game_syntax(loaded.game, 2)->land);
    test_game_free(&loaded);
}

static void test_each_model_loads_once(void **state) {
    (void)state;
    TestGame loaded;
    test_game_load(&loaded, "Landscape L = Model(\"a\\b.vox\" (0, 0, 0) Model(\"c.vox\" (0, 0, 0)"
                            " Model(\"a\\b.vox\" (0, 0, 0) AirVoxel)))");
    assert_int_equal(loaded.models_loaded, 2);
    const GdlLand *first = gdl_game_level(loaded.game, 0)->landscape, *second = first->branches[0];
    assert_ptr_not_equal(first->model, second->model);
    assert_ptr_equal(first->model, second->branches[0]->model);
    assert_int_equal(core_palette_get(&loaded.palette, first->model->cells[0])->color, 0xffffff);
    test_game_free(&loaded);
}

static void test_a_palette_may_name_a_voxel(void **state) {
    (void)state;
    TestGame loaded;
    test_game_load(&loaded, "Item I = (Appearance = (\"Depth\" = 2 \"Chunk\" = \"12\""
                            " \"Palette\" = \"#123 Lamp\")) Voxel Lamp = (\"Glow\" = 3)");
    assert_int_equal(gdl_game_message_count(loaded.game), 0);
    const CoreMaterialId *cells = gdl_game_syntax(loaded.game, 0)->object->appearance.model->cells;
    assert_int_equal(core_palette_get(&loaded.palette, cells[0])->color, 0x112233);
    assert_close(core_palette_get(&loaded.palette, cells[1])->glow, 3, 0);
    test_game_free(&loaded);
}

static void test_a_fill_takes_the_first_colour_of_its_palette(void **state) {
    (void)state;
    TestGame loaded;
    test_game_load(&loaded, "Item I = (Appearance = (\"Fill\" = true \"Palette\" = \"Lamp #123\"))"
                            " Voxel Lamp = (\"Glow\" = 3)");
    assert_int_equal(gdl_game_message_count(loaded.game), 0);
    const CoreMaterialId *cells = gdl_game_syntax(loaded.game, 0)->object->appearance.model->cells;
    assert_close(core_palette_get(&loaded.palette, cells[0])->glow, 3, 0);
    test_game_free(&loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_maps),
        cmocka_unit_test(test_landscapes),
        cmocka_unit_test(test_objects_take_their_fields_in_any_order),
        cmocka_unit_test(test_keywords_serve_as_names_and_match_in_any_case),
        cmocka_unit_test(test_precedence),
        cmocka_unit_test(test_types),
        cmocka_unit_test(test_an_npc_is_warned_of_only_if_it_must_end_at_once),
        cmocka_unit_test(test_a_voxel_becomes_a_material),
        cmocka_unit_test(test_a_palette_may_name_a_voxel),
        cmocka_unit_test(test_a_fill_takes_the_first_colour_of_its_palette),
        cmocka_unit_test(test_levels),
        cmocka_unit_test(test_unused_landscapes_stand_in_for_levels),
        cmocka_unit_test(test_each_model_loads_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
