#include "tests/support/process.h"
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
    double transparency, shine, glow, roughness, refraction, density;
    bool cloud;
} Surface;

static void check_surface(TestVox *file, Surface expected) {
    test_vox_palette(file);
    CoreMaterial material = material_of(file, 5);
    assert_int_equal(material.color, 5);
    assert_close(material.transparency, expected.transparency, 1e-6);
    assert_close(material.shine, expected.shine, 1e-6);
    assert_close(material.glow, expected.glow, 1e-6);
    assert_close(material.roughness, expected.roughness, 1e-6);
    assert_close(material.refraction, expected.refraction, 1e-6);
    assert_close(material.density, expected.density, 1e-6);
    assert_int_equal(material.cloud, expected.cloud);
}

static void matl_goes_by_its_type(void **state) {
    (void)state;
    static const struct {
        const char *values;
        Surface surface;
    } cases[] = {
        {"_type=_diffuse;_weight=1;_alpha=0.5;_emit=1;_metal=1;_rough=0.1;_d=0.05", {.glow = 0}},
        {"_alpha=0.5;_emit=nonsense", {.glow = 0}},
        {"_type=_glass;_alpha=0.5;_emit=1;_metal=1", {0.5, .refraction = 1.3}},
        {"_type=_glass;_trans=.25;_ior=0.5;_rough=0.4",
         {0.25, .roughness = 0.4, .refraction = 1.5}},
        {"_type=_glass;_weight=0,75;_att=0.39", {0.75, .refraction = 1.3, .density = 0.039}},
        {"_type=_glass;_alpha=1;_ior=0.3;_ri=2.4;_d=0.025",
         {1, .refraction = 2.4, .density = 0.025}},
        {"_type=_glass;_alpha=1;_ri=-4;_rough=7;_d=9", {1, 0, 0, 1, 1, .density = 1}},
        {"_type=_glass;_alpha=-3;_rough=0.1;_ior=0.3;_d=0.05", {.glow = 0}},
        {"_type=_media;_d=2e-2;_rough=0.1;_media=1", {1, .density = 0.02, .cloud = true}},
        {"_type=_media;_media=2", {1, .glow = 1, .density = 0.05, .cloud = true}},
        {"_type=_media;_media_type=_emit;_d=0", {1, .glow = 1, .cloud = true}},
        {"_type=_media;voxkiln_liquid=1;voxkiln_refraction=0.5", {1, .density = 0.05}},
        {"_type=_metal;_metal=0.8;_alpha=1;_ior=0.3;_sp=2", {.shine = 0.8}},
        {"_type=_metal;_weight=1;_rough=0.5", {.shine = 1, .roughness = 0.5}},
        {"_type=_emit;_emit=1;_flux=4", {.glow = 10}},
        {"_type=_emit;_emit=1E+3;_flux=99", {.glow = 10}},
        {"_type=_emit;_weight=0.5;_flux=1", {.glow = 2.8}},
        {"_type=_emit;_emit=0;_flux=4", {.glow = 0}},
        {"_type=_blend;_weight=1;_alpha=0.3;_metal=0.2;_emit=1",
         {0.3, 0.2, 2.8, .refraction = 1.3}},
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
    const Surface by_type[] = {{.glow = 0},
                               {.shine = 0.5, .roughness = 0.5},
                               {0.5, .roughness = 0.5, .refraction = 1.5, .density = 0.1},
                               {.glow = 5.5},
                               {.glow = 0}};
    const int32_t half = (int32_t)core_float_bits(0.5F), one = (int32_t)core_float_bits(1);
    const int32_t all_but_specular = 0x3b;
    for (int32_t type = 0; type < (int32_t)CORE_COUNT(by_type); type++) {
        TestVox file;
        test_vox_start(&file);
        test_vox_chunk(&file, "MATT", 5, type, half, all_but_specular, 0, half, half, one, one);
        check_surface(&file, by_type[type]);
    }
}

// It holds a row of glass, metal, cloud and a blend, and a stamp of that row.
static void edits_of_format_1_keep_to_their_models_materials(void **state) {
    (void)state;
    const VxkWorldDef def = {.scene = "w.world"};
    CoreBytes saved = test_read_file(VOXKILN_SOURCE_DIR "/tests/vox/optics-format-1.world");
    test_write_file(def.scene, saved.bytes, saved.size);
    core_bytes_free(&saved);
    VxkWorld *world = vxk_world_open(&def, NULL);
    VxkMaterialId own[4], stamped[4];
    assert_true(vxk_cells_read(world, (VxkBox){{-2, 0, -1}, {2, 1, 0}}, own, NULL));
    assert_true(vxk_cells_read(world, (VxkBox){{0, 5, 0}, {4, 6, 1}}, stamped, NULL));
    assert_memory_equal(own, stamped, sizeof own);
    VxkMaterial cloud;
    assert_true(vxk_material_get(world, stamped[2], &cloud, NULL) && cloud.is_cloud);
    vxk_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_palette_applies_without_rgba),
        cmocka_unit_test(an_index_is_the_rgba_entry_before_it),
        cmocka_unit_test(matl_goes_by_its_type),
        cmocka_unit_test(matt_is_read_too),
        test_in_folder(edits_of_format_1_keep_to_their_models_materials),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
