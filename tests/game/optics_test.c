// Roughness, refraction, density and cloud, from a Voxel's keys to a saved world.
#include "core/cells/optics.h"
#include "svo/world/catalog.h"
#include "tests/support/gdl_games.h"
#include "tests/support/quarry.h"

static const CoreMaterial samples[] = {
    {.color = 1, .shine = 1, .roughness = 0.25F},
    {.color = 2, .transparency = 0.5F, .liquid = true},
    {.color = 3, .transparency = 1, .roughness = 1, .refraction = 2.4F, .density = 0.5F},
    {.color = 0xffffff, .transparency = 1, .cloud = true},
};

static const CoreMaterial *look_of(const TestGame *loaded, const char *voxel) {
    return core_palette_get(&loaded->palette, core_palette_find_named(&loaded->palette, voxel));
}

static void test_keys_set_the_optics(void **state) {
    (void)state;
    TestGame loaded;
    test_game_load(&loaded, "Voxel Plain = () Voxel Mist = (\"Cloud\" = true)\n"
                            "Voxel Smoke = (\"Cloud\" = true \"Density\" = 1)\n"
                            "Voxel Gem = (\"Transparency\" = 1 \"Roughness\" = 0.25\n"
                            "  \"Refraction\" = 3 \"Density\" = 0.5)");
    assert_int_equal(gdl_game_message_count(loaded.game), 0);
    const CoreMaterial *gem = look_of(&loaded, "Gem"), *mist = look_of(&loaded, "Mist");
    assert_true(gem->roughness == 0.25F && gem->refraction == 3 && gem->density == 0.5F);
    assert_true(!gem->cloud && mist->cloud && mist->transparency == 1 && mist->density == 0.2F);
    assert_true(look_of(&loaded, "Smoke")->density == 1);
    assert_false(core_material_has_optics(look_of(&loaded, "Plain")));
    test_game_free(&loaded);
}

static void test_wrong_keys_are_named_at_their_place(void **state) {
    (void)state;
    assert_gdl_messages("Voxel A = (\"Roughness\" = 1.5)\n"
                        "Voxel B = (\"Refraction\" = 0.9)\n"
                        "Voxel C = (\"Density\" = -1)\n"
                        "Voxel D = (\"Cloud\" = true \"Transparency\" = 0)\n"
                        "Voxel E = (\"Cloud\" = true \"Liquid\" = true)\n",
                        "1:26: error: \"Roughness\" must be from 0 to 1\n"
                        "2:27: error: \"Refraction\" must be from 1 to 3\n"
                        "3:24: error: \"Density\" must be from 0 to 1\n"
                        "4:44: error: a cloud's \"Transparency\" must be more than 0\n"
                        "5:38: error: a cloud's \"Liquid\" must be false\n");
}

static bool copy_through_bytes(const CoreMaterial *materials, size_t count, SvoCatalog *read) {
    SvoCatalog written = {0};
    CoreError error;
    CoreBytes record;
    uint16_t number;
    for (size_t i = 0; i < count; i++)
        assert_true(svo_catalog_add_material(&written, &materials[i], &number, &error));
    assert_true(svo_catalog_encode(&written, &record, &error));
    *read = (SvoCatalog){0};
    bool is_read = svo_catalog_decode(read, record, &error);
    core_bytes_free(&record);
    svo_catalog_free(&written);
    return is_read;
}

static void test_the_catalogue_keeps_them(void **state) {
    (void)state;
    SvoCatalog read;
    assert_true(copy_through_bytes(samples, CORE_COUNT(samples), &read));
    for (size_t i = 0; i < CORE_COUNT(samples); i++)
        assert_true(core_materials_look_alike(&read.materials[i], &samples[i]));
    CoreMaterial rougher = samples[0];
    svo_catalog_update_material(&read, 1, &rougher);
    assert_false(read.is_changed);
    rougher.roughness = 1;
    svo_catalog_update_material(&read, 1, &rougher);
    assert_true(read.is_changed);
    svo_catalog_free(&read);

    const CoreMaterial unsound[] = {
        {.roughness = NAN}, {.refraction = 0.5F}, {.density = 2}, {.cloud = true}};
    for (size_t i = 0; i < CORE_COUNT(unsound); i++) {
        CoreMaterial material = unsound[i];
        if (isnan(material.roughness)) material.density = 1; // So that it is written.
        assert_false(copy_through_bytes(&material, 1, &read));
        svo_catalog_free(&read);
    }
}

// As those of a model are, which have no name to be found by.
static void test_falling_cells_keep_them(void **state) {
    (void)state;
    TestPlay *play =
        test_quarry_open("Landscape Yard = Box((0, 0, 0) (0, 30, 0) Voxel(Brick) Landscape(Flat))\n"
                         "Rule Cut = For Level Action Level.SetVoxel((0, 20, 0), 'Air')",
                         0, 64);
    test_play_ticks(play, 1);
    CoreError error;
    assert_true(core_palette_add(play->game->options.palette, &samples[2],
                                 test_quarry_clumps(play)->at[0].model.cells, &error));
    play = test_quarry_reopen(play);
    CoreMaterialId id = test_quarry_clumps(play)->at[0].model.cells[0];
    assert_true(
        core_materials_look_alike(core_palette_get(play->game->options.palette, id), &samples[2]));
    test_quarry_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_keys_set_the_optics),
        cmocka_unit_test(test_wrong_keys_are_named_at_their_place),
        cmocka_unit_test(test_the_catalogue_keeps_them),
        test_in_folder(test_falling_cells_keep_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
