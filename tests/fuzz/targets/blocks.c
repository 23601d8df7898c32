// Additions to the table of Minecraft's blocks. Each word is then asked for as a block.
#include "formats/minecraft/blocks/blocks.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/target.h"

#include <stdlib.h>

enum { MOST_ASKED = 64 };

void fuzz_prepare(void) {}

static void ask_for_words(FormatBlocks *blocks, char *text) {
    char *rest = NULL, *word = strtok_r(text, " \n#", &rest);
    for (int count = 0; word && count < MOST_ASKED; count++, word = strtok_r(NULL, " \n#", &rest)) {
        const uint16_t number = (uint16_t)(16 * strtoul(word, NULL, 10) + (unsigned)count % 16);
        const uint16_t around[CORE_FACES] = {number ^ 2, 0, number ^ 8, number ^ 8, number ^ 3, 0};
        format_blocks_of_number_among(blocks, number, around);
        format_blocks_in_biome(blocks, format_blocks_of_text(blocks, format_word(word)),
                               format_blocks_numbered_biome(blocks, 200));
    }
}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    CorePalette palette = {0};
    const FormatInput input = {.name = "fuzz.schem",
                               .palette = &palette,
                               .options.blocks = {{(uint8_t *)bytes, size}, "fuzz.txt"}};
    FormatBlocks *blocks = format_blocks_open(&input, error);
    const bool is_read = blocks != NULL;
    if (blocks) {
        char *text = strndup((const char *)bytes, size);
        ask_for_words(blocks, text);
        free(text);
        assert_true(format_blocks_check(blocks, error));
        fuzz_check_palette(&palette);
    } else {
        assert_contains(error->message, "fuzz.txt");
    }
    format_blocks_close(blocks);
    core_palette_free(&palette);
    return is_read;
}

void fuzz_write_seeds(const char *folder) {
    test_write_text(test_path(folder, "good_blocks").text,
                    "block mod:a,mod:b like stone #123 second=#fff top=ore#456 glow=2 tint=grass\n"
                    "block water transparency=0.3 shape=slab wet\n"
                    "alias mod:c kelp\nguess thing glass\n"
                    "biome mod:bog grass=#330 water=#030 numbers=200,201\n");
    test_write_text(test_path(folder, "good_shapes").text,
                    "tile dots\n  .5 f.\ntile wet_moss mossy_cobble brown\n"
                    "shape stool facing tall=no|yes waterlogged\n"
                    "  box=2,0,2,14,4,14:oak_log box=0,4,0,16,5,16:#a85\n"
                    "  if tall=yes then box=0,5,0,16,16,2 slope flip turn=1 tile=dots\n"
                    "shape thin deep\n  if deep then as=Layer height=3 wall\n"
                    "block stool shape=stool\nblock film shape=thin\n"
                    "# stool[tall=yes,facing=west,waterlogged=true] film[deep=true]\n");
    test_write_text(test_path(folder, "good_families").text,
                    "family fir\n  timber $1 $2 hatch\n  number $3 3&$1_stairs|$1_slab 8&half=top "
                    "among=stairs\nfir mod:fir #864 300\n# mod:fir_door\n");
    test_write_text(test_path(folder, "bad_circle").text, "block stone like stone_stairs\n");
    test_write_text(test_path(folder, "bad_endless").text, "family a\n  a\na\n");
}
