// MagicaVoxel files: read, animated, and looked at as a source and as a grid.
#include "tests/fuzz/checks.h"
#include "tests/fuzz/target.h"
#include "tests/support/vox_fixture.h"

// The real limits allow seconds of work, which would pass for a hang.
static const FormatVoxLimits limits = {
    .depth = 256, .visits = 1 << 10, .cells = 1 << 15, .blocks = 64};
enum { MAX_GRID_CELLS = 1 << 16 };

void fuzz_prepare(void) {}

static void look_at(const FormatModel *vox) {
    CoreSource source = format_model_source(vox);
    fuzz_check_palette(source.palette);
    assert_true((format_model_cell_count(vox) == 0) == core_box_is_empty(source.extent));
    if (core_box_is_empty(source.extent)) return;
    CoreCell high = source.extent.high;
    fuzz_check_source(source, source.extent.low);
    fuzz_check_source(source, core_cell(high.x - 1, high.y - 1, high.z - 1));
}

static void copy_to_grid(const FormatModel *vox) {
    double volume = core_box_volume(format_model_source(vox).extent);
    if (volume > MAX_GRID_CELLS && volume <= CORE_GRID_MAX_CELLS) return;
    CoreGrid grid;
    CoreError error;
    bool is_copied = format_model_to_grid(vox, &grid, &error);
    assert_true(is_copied == (volume <= MAX_GRID_CELLS));
    if (!is_copied) return;
    uint64_t count = 0;
    for (size_t i = 0; i < (size_t)volume; i++) count += grid.cells[i] != CORE_AIR;
    assert_int_equal(count, format_model_cell_count(vox));
    core_grid_free(&grid);
}

static bool animate(FormatModel *vox, CorePalette *palette, CoreError *error) {
    int32_t last = vox->last_frame, frames[] = {last / 2, last, INT32_MAX};
    if (last == 0) return true;
    for (size_t i = 0; i < CORE_COUNT(frames); i++) {
        uint64_t hash;
        if (!format_model_hash_frame(vox, frames[i], &hash, error) ||
            !format_model_show_frame(vox, frames[i], palette, error))
            return false;
    }
    if (!format_model_show_sweep(vox, palette, error)) return false;
    look_at(vox);
    return true;
}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    CorePalette palette = {0};
    FormatInput input = {{(uint8_t *)bytes, size}, "fuzz.vox", .palette = &palette};
    FormatModel *vox = format_vox_read_within(&input, limits, error);
    if (vox) {
        look_at(vox);
        copy_to_grid(vox);
    }
    bool is_sound = vox && animate(vox, &palette, error);
    if (!is_sound) assert_contains(error->message, "fuzz.vox");
    format_model_destroy(vox);
    core_palette_free(&palette);
    return is_sound;
}

static void start_with_models(TestVox *file) {
    test_vox_start(file);
    test_vox_dot(file, 1);
    test_vox_chunk(file, "SIZE", 20, 3, 256);
    test_vox_chunk(file, "XYZI", 3, test_vox_cell(0, 0, 0, 2), test_vox_cell(19, 2, 1, 3),
                   test_vox_cell(4, 1, 17, 4));
    test_vox_dot(file, 5);
}

static void write_seed(const char *folder, const char *name, const TestVox *file) {
    test_write_file(test_path(folder, name).text, file->bytes, file->size);
}

void fuzz_write_seeds(const char *folder) {
    static TestVox file;
    start_with_models(&file);
    write_seed(folder, "good_models", &file);
    test_vox_chunk(&file, "PACK", 3);
    test_vox_chunk(&file, "MATT", 1, 2, 0x3f000000, 3, 0x3f000000, 0x3e000000);
    test_vox_palette(&file);
    write_seed(folder, "good_old_materials", &file);

    start_with_models(&file);
    test_vox_transform(&file, 0, "_name=root", 1, -1, "");
    test_vox_group(&file, 1, 2, 3);
    test_vox_instance(&file, 2, 1, "_t=-7 2 1000000;_r=105");
    test_vox_transform(&file, 3, "_hidden=0", 1002, 0, "_r=17;_t=5 0 0");
    test_vox_transform(&file, 4, "", 1002, 1, "_t=1073741000 0 0");
    test_vox_attributes(&file, "LAYR", 0, "_name=a;_hidden=0");
    test_vox_attributes(&file, "LAYR", 1, "_hidden=1");
    write_seed(folder, "good_graph", &file);
    test_vox_attributes(&file, "MATL", 2, "_type=_blend;_metal=0.5;_rough=0.1;_alpha=0.3;_emit=1");
    test_vox_attributes(&file, "MATL", 3, "_type=_emit;_weight=0.5;_flux=2");
    test_vox_attributes(&file, "MATL", 4, "_type=_media;_d=0.05");
    write_seed(folder, "good_materials", &file);

    start_with_models(&file);
    test_vox_transform(&file, 0, "_loop=1", 1, -1, "_f=10;_t=8 -8 0|_f=2;_r=1|_f=6;_t=8 0 0");
    test_vox_shape(&file, 1, 0, "_f=0|_f=5|_f=12");
    write_seed(folder, "good_animation", &file);
}
