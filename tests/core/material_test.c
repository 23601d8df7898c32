#include "core/cells/material.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

static CoreMaterialId add(CorePalette *palette, CoreMaterial material) {
    CoreMaterialId id = CORE_AIR;
    CoreError error;
    assert_true(core_palette_add(palette, &material, &id, &error));
    return id;
}

static void only_equal_materials_share_an_id(void **state) {
    (void)state;
    const CoreMaterial materials[] = {
        {.color = 0},     {.color = 1},      {.name = "Rock"}, {.transparency = 1},
        {.shine = 1},     {.glow = 1.5F},    {.variation = 1}, {.liquid = true},
        {.roughness = 1}, {.refraction = 1}, {.density = 1},   {.transparency = 1, .cloud = true},
    };
    CorePalette palette = {0};
    for (int i = 0; i < 24; i++) assert_int_equal(add(&palette, materials[i % 12]), i % 12 + 1);
    assert_string_equal(core_palette_get(&palette, 3)->name, "Rock");
    core_palette_free(&palette);
}

static void a_full_palette_refuses_only_new_materials(void **state) {
    (void)state;
    CorePalette palette = {0};
    for (uint32_t id = 1; id < CORE_MAX_MATERIALS; id++)
        assert_int_equal(add(&palette, (CoreMaterial){.color = id}), id);
    CoreMaterialId id;
    CoreError error;
    assert_false(core_palette_add(&palette, &(CoreMaterial){.color = 0xffffff}, &id, &error));
    assert_contains(error.message, "65535 materials");
    assert_int_equal(add(&palette, (CoreMaterial){.color = 77}), 77);
    core_palette_free(&palette);
}

static void colours_have_three_or_six_digits(void **state) {
    (void)state;
    uint32_t color = 0;
    assert_true(core_parse_color("#5aF", &color));
    assert_int_equal(color, 0x55aaff);
    assert_true(core_parse_color("#012Abc", &color));
    assert_int_equal(color, 0x012abc);
    const char *wrong[] = {"", "#", "123", "#12", "#1234", "#1234567", "#12g", "#123 ", "#0x1"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_false(core_parse_color(wrong[i], &color));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_equal_materials_share_an_id),
        cmocka_unit_test(a_full_palette_refuses_only_new_materials),
        cmocka_unit_test(colours_have_three_or_six_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
