#include "tests/support/vox_fixture.h"

// Adds a cell of this colour index to the file, and reads it back.
static CoreMaterial material_of(TestVox *file, int color) {
    test_vox_dot(file, color);
    TestVoxScene scene;
    test_vox_open(&scene, file);
    CoreMaterial material = *test_vox_material_at(&scene, 0, 0, 0);
    test_vox_close(&scene);
    return material;
}

static void the_default_palette_applies_without_rgba(void **state) {
    (void)state;
    static const uint32_t known[][2] = {
        {1, 0xffffff},   {2, 0xffffcc},   {7, 0xffccff},   {37, 0xccffff},
        {215, 0x000033}, {216, 0xee0000}, {225, 0x110000}, {226, 0x00ee00},
        {238, 0x0000bb}, {246, 0xeeeeee}, {255, 0x111111},
    };
    for (size_t i = 0; i < CORE_COUNT(known); i++) {
        TestVox file;
        test_vox_start(&file);
        assert_int_equal(material_of(&file, (int)known[i][0]).color, known[i][1]);
    }
}

static void an_index_is_the_rgba_entry_before_it(void **state) {
    (void)state;
    TestVox file;
    test_vox_start(&file);
    test_vox_palette(&file);
    test_vox_set_int(&file, file.size - 8, test_vox_cell(0x12, 0x34, 0x56, 0x78));
    assert_int_equal(material_of(&file, 255).color, 0x123456);
}

typedef struct {
    double transparency, shine, glow;
} Surface;

static void check_surface(TestVox *file, Surface expected) {
    test_vox_palette(file);
    CoreMaterial material = material_of(file, 5);
    assert_int_equal(material.color, 5);
    assert_close(material.transparency, expected.transparency, 1e-6);
    assert_close(material.shine, expected.shine, 1e-6);
    assert_close(material.glow, expected.glow, 1e-6);
}

static void matl_goes_by_its_type(void **state) {
    (void)state;
    static const struct {
        const char *values;
        Surface surface;
    } cases[] = {
        {"_type=_diffuse;_weight=1;_alpha=0.5;_emit=1;_metal=1", {0, 0, 0}},
        {"_alpha=0.5;_emit=nonsense", {0, 0, 0}},
        {"_type=_glass;_alpha=0.5;_emit=1;_metal=1", {0.5, 0, 0}},
        {"_type=_glass;_trans=.25", {0.25, 0, 0}},
        {"_type=_glass;_weight=0,75", {0.75, 0, 0}},
        {"_type=_glass;_alpha=1", {0.95, 0, 0}},
        {"_type=_glass;_alpha=-3", {0, 0, 0}},
        {"_type=_media;_d=2e-2", {0.85, 0, 0}},
        {"_type=_metal;_metal=0.8;_alpha=1", {0, 0.8, 0}},
        {"_type=_metal;_weight=1;_rough=0.5", {0, 0.75, 0}},
        {"_type=_emit;_emit=1;_flux=4", {0, 0, 10}},
        {"_type=_emit;_emit=1E+3;_flux=99", {0, 0, 10}},
        {"_type=_emit;_weight=0.5;_flux=1", {0, 0, 2.8}},
        {"_type=_emit;_emit=0;_flux=4", {0, 0, 0}},
        {"_type=_blend;_weight=1;_alpha=0.3;_metal=0.2;_emit=1", {0.3, 0.2, 2.8}},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestVox file;
        test_vox_start(&file);
        test_vox_attributes(&file, "MATL", 5, cases[i].values);
        for (int32_t other = 0; other <= 256; other += 4)
            test_vox_attributes(&file, "MATL", other, "_type=_emit;_emit=0.1");
        check_surface(&file, cases[i].surface);
    }
}

static void matt_is_read_too(void **state) {
    (void)state;
    const Surface by_type[] = {{0, 0, 0}, {0, 0.375, 0}, {0.5, 0, 0}, {0, 0, 5.5}, {0, 0, 0}};
    const int32_t half = (int32_t)core_float_bits(0.5F), one = (int32_t)core_float_bits(1);
    const int32_t plastic_roughness_and_power = 0x23;
    for (int32_t type = 0; type < (int32_t)CORE_COUNT(by_type); type++) {
        TestVox file;
        test_vox_start(&file);
        test_vox_chunk(&file, "MATT", 5, type, half, plastic_roughness_and_power, 0, half, one);
        check_surface(&file, by_type[type]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_palette_applies_without_rgba),
        cmocka_unit_test(an_index_is_the_rgba_entry_before_it),
        cmocka_unit_test(matl_goes_by_its_type),
        cmocka_unit_test(matt_is_read_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
