// Minecraft's four kinds of build, and so NBT data and the states of blocks. The seeds are not
// compressed, which the reader allows, so that changes to them get past the checksum.
#include "formats/minecraft/schematics/schematic.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/target.h"
#include "tests/support/builds.h"

#include <stdlib.h>

void fuzz_prepare(void) {}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    CorePalette palette = {0};
    const FormatInput input = {{(uint8_t *)bytes, size}, "fuzz.schem", .palette = &palette};
    assert_true(format_mcedit_probe(input.file) || !format_sponge_probe(input.file));
    FormatModel *model = format_schematic_read(&input, error);
    const bool is_read = model != NULL;
    if (model) {
        const CoreSource source = format_model_source(model);
        fuzz_check_palette(&palette);
        assert_true((format_model_cell_count(model) == 0) == core_box_is_empty(source.extent));
        if (!core_box_is_empty(source.extent)) fuzz_check_source(source, source.extent.low);
    } else {
        assert_contains(error->message, "fuzz.schem");
    }
    format_model_destroy(model);
    core_palette_free(&palette);
    return is_read;
}

static void write_seed(const char *folder, const char *name, FormatNbtWriter nbt) {
    test_write_file(test_path(folder, name).text, nbt.bytes, (size_t)nbt.size);
    free(nbt.bytes);
}

void fuzz_write_seeds(const char *folder) {
    static const char *const states[] = {
        "minecraft:air", "minecraft:oak_stairs[facing=east,half=top,waterlogged=true]",
        "minecraft:water[level=3]", "mod:fir_door[half=upper]", "minecraft:wool[color=red]"};
    const TestBuild build = {{2, 2, 2}, states, 5, (int[]){1, 2, 0, 3, 4, 0, 2, 1}};
    write_seed(folder, "good_sponge_1", test_sponge(build, 1, NULL));
    write_seed(folder, "good_sponge_2", test_sponge(build, 2, "minecraft:swamp"));
    write_seed(folder, "good_sponge_3", test_sponge(build, 3, "minecraft:swamp"));
    write_seed(folder, "bad_sponge_4", test_sponge(build, 4, NULL));
    write_seed(folder, "good_structure", test_structure(build));
    write_seed(folder, "good_litematic",
               test_litematic(build, (const int[][3]){{0}, {-40, 3, 9}}, 2, (int[]){1, -1, 1}));
    write_seed(folder, "good_mcedit",
               test_mcedit(build.size, (uint16_t[]){53 << 4, 53 << 4 | 2, 64 << 4, 175 << 4, 0,
                                                    3000 << 4, 64 << 4 | 9, 175 << 4 | 8}));
}
