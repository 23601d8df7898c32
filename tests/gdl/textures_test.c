// Which tile each face gets, and what is said when it gets none.
#include "tests/support/atlases.h"
#include "tests/support/gdl_games.h"
#include "tests/support/process.h"

#define OWN "Voxel A = (\"Color\" = \"#FF0\" \"Atlas\" = \"a.png\" \"TileSize\" = 4\n"
enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, YELLOW = 0xffff00, NO_TEXTURE = -1 };

// Its last tile is blank.
static void write_atlas(void) {
    test_write_png("a.png", TEST_QUARTERS(8, 0xff0000ff, 0x00ff00ff, 0x0000ffff, 0));
}

static const CoreTexel *mean_of(const TestGame *loaded, int face) {
    const CoreTextures *textures = &loaded->palette.textures;
    const CoreTexture *texture = core_texture_of(textures, 1);
    return texture ? core_tile_level(textures, texture->faces[face], 1) : NULL;
}

static int packed(const uint8_t bytes[3]) { return bytes[0] << 16 | bytes[1] << 8 | bytes[2]; }

static CoreTexel top_of(const char *source) {
    TestGame loaded;
    test_game_load(&loaded, source);
    const CoreTexel *top = mean_of(&loaded, CORE_TOP_FACE);
    assert_non_null(top);
    CoreTexel copy = top ? *top : (CoreTexel){0};
    test_game_free(&loaded);
    return copy;
}

static void check_faces(const char *source, const char *messages, const int colors[CORE_FACES]) {
    assert_gdl_messages(source, messages);
    TestGame loaded;
    test_game_load(&loaded, source);
    assert_int_equal(core_palette_get(&loaded.palette, 1)->color, YELLOW);
    for (int face = 0; face < CORE_FACES; face++) {
        const CoreTexel *mean = mean_of(&loaded, face);
        assert_int_equal(mean ? packed(mean->color) : NO_TEXTURE, colors[face]);
    }
    test_game_free(&loaded);
}

static void check_bare(const char *source, const char *messages) {
    check_faces(source, messages,
                (int[]){NO_TEXTURE, NO_TEXTURE, NO_TEXTURE, NO_TEXTURE, NO_TEXTURE, NO_TEXTURE});
}

static void the_narrower_key_wins(void **state) {
    (void)state;
    write_atlas();
    test_write_text("a_names.txt", "\xef\xbb\xbfred, green\r\nblue");
    check_faces(OWN "\"TileEast\" = 2 \"TileSide\" = \"green\" \"Tile\" = 0)", "",
                (int[]){GREEN, BLUE, RED, RED, GREEN, GREEN});
    check_faces(OWN "\"TileWest\" = \"red\" \"TileTop\" = 1 \"TileNorth\" = \"blue\")", "",
                (int[]){RED, YELLOW, YELLOW, GREEN, BLUE, YELLOW});
    check_faces(OWN "\"TileBottom\" = 0 \"TileSouth\" = 1)", "",
                (int[]){YELLOW, YELLOW, RED, YELLOW, YELLOW, GREEN});
}

static void a_missing_tile_gives_the_colour(void **state) {
    (void)state;
    write_atlas();
    check_faces(OWN "\"Tile\" = 0 \"TileTop\" = 4)",
                "2:24: warning: a.png has tiles 0 to 3, of 4x4 pixels, and no tile 4, so the "
                "colour is used\n",
                (int[]){RED, RED, RED, YELLOW, RED, RED});
    check_bare(OWN "\"Tile\" = -1)", "2:10: warning: a.png has tiles 0 to 3, of 4x4 pixels, and no "
                                     "tile -1, so the colour is used\n");
    check_bare(OWN "\"Tile\" = 0.5)", "2:10: warning: a.png has tiles 0 to 3, of 4x4 pixels, and "
                                      "no tile 0.5, so the colour is used\n");
    check_bare(OWN "\"Tile\" = 3)",
               "2:10: warning: tile 3 of a.png is blank, so the colour is used\n");
    check_bare(OWN "\"Tile\" = \"red\")",
               "2:10: warning: a_names.txt: cannot read: No such file or directory; the colour is "
               "used in place of the tile \"red\"\n");
    check_bare("Voxel A = (\"Color\" = \"#FF0\"\n\"Tile\" = \"brikc\")",
               "2:10: warning: the standard atlas has no tile named \"brikc\", so the colour is "
               "used; did you mean 'brick'?\n");
    check_bare(OWN ")", "1:39: warning: \"Atlas\" does nothing without a \"Tile\"\n");
}

static void a_bad_atlas_gives_the_colour_and_one_warning(void **state) {
    (void)state;
    const char *source = OWN "\"Tile\" = 0) Voxel B = (\"Atlas\" = \"a.png\" \"Tile\" = 1)";
    check_bare(source, "1:39: warning: a.png: cannot read: No such file or directory; the voxels "
                       "that use it keep their colour\n");
    test_write_text("a.png", "GIF89a");
    check_bare(source,
               "1:39: warning: a.png: not a PNG file; the voxels that use it keep their colour\n");
    test_write_png("a.png", TEST_FLAT(6, 0xff));
    check_bare(OWN "\"Tile\" = 0)", "1:39: warning: a.png is 6x6, which a \"TileSize\" of 4 does "
                                    "not divide, so the colour is used\n");
    test_write_png("a.png", TEST_FLAT(2049, 0xff));
    check_bare(source, "1:39: warning: a.png: a picture of 2049x2049 is outside the range 1x1 to "
                       "2048x2048; the voxels that use it keep their colour\n");
    assert_gdl_messages("Voxel A = (\"Tile\" = 0\n\"TileSize\" = 24)",
                        "2:14: error: \"TileSize\" must be a power of two from 1 to 256\n");
}

static void no_damage_to_a_png_goes_unnoticed(void **state) {
    (void)state;
    write_atlas();
    CoreBytes whole = test_read_file("a.png");
    for (size_t index = 0; index < 2 * whole.size; index++) {
        size_t at = index / 2;
        whole.bytes[at] ^= 0x10;
        test_write_file("a.png", whole.bytes, index % 2 ? at : whole.size);
        whole.bytes[at] ^= 0x10;
        TestGame loaded;
        test_game_load(&loaded, OWN "\"Tile\" = 0)");
        assert_int_equal(gdl_game_error_count(loaded.game), 0);
        assert_int_equal(gdl_game_message_count(loaded.game), 1);
        assert_contains(gdl_game_message(loaded.game, 0)->summary, "a.png: ");
        assert_null(mean_of(&loaded, 0));
        test_game_free(&loaded);
    }
    core_bytes_free(&whole);
}

static void maps_are_found_by_name(void **state) {
    (void)state;
    write_atlas();
    CoreTexel plain = top_of(OWN "\"Tile\" = 0)");
    assert_true(plain.normal[0] == 128 && plain.normal[1] == 128 && !plain.gloss && !plain.emits &&
                !plain.cover);
    assert_int_equal(packed(top_of(OWN "\"Tile\" = 0 \"Glow\" = 2)").emission), RED);
    test_write_png("a_normal.png", TEST_FLAT(8, 0x60a0ffff));
    test_write_png("a_gloss.png", TEST_FLAT(8, 0x707070ff));
    test_write_png("a_emission.png", TEST_FLAT(8, 0x00ffffff));
    CoreTexel mapped = top_of(OWN "\"Tile\" = 0 \"Glow\" = 2)");
    assert_true(mapped.normal[0] == 0x60 && mapped.normal[1] == 0xa0 && mapped.gloss == 0x70);
    assert_int_equal(packed(mapped.emission), GREEN | BLUE);
    CoreTexel tinted = top_of(OWN "\"Tile\" = 0 \"Tint\" = \"#00F\")");
    assert_true(packed(tinted.color) == 0 && packed(tinted.emission) == BLUE);
    test_write_png("a_gloss.png", TEST_FLAT(4, 0x707070ff));
    assert_gdl_messages(
        OWN "\"Tile\" = 0)",
        "1:39: warning: a_gloss.png: is 4x4, but its atlas is 8x8; this map is left out\n");
    CoreTexel partial = top_of(OWN "\"Tile\" = 0)");
    assert_true(partial.gloss == 0 && partial.normal[0] == 0x60);
}

static void the_colour_defaults_to_the_mean_and_tiles_are_shared(void **state) {
    (void)state;
    write_atlas();
    TestGame loaded;
    test_game_load(&loaded, "Voxel B = (\"Atlas\" = \"a.png\" \"TileSize\" = 4 \"Tile\" = 1)" OWN
                            "\"Tile\" = 1)");
    assert_int_equal(core_palette_get(&loaded.palette, 1)->color, GREEN);
    assert_int_equal(loaded.palette.textures.texel_count, 16 + 4 + 1);
    test_game_free(&loaded);
}

static void every_standard_block_has_its_tiles(void **state) {
    (void)state;
    assert_gdl_messages("Include standard Include blocks", "");
    TestGame loaded;
    test_game_load(&loaded, "Include blocks");
    assert_true(loaded.palette.count > 30);
    for (uint32_t id = 1; id < loaded.palette.count; id++) {
        const CoreTexture *texture = core_texture_of(&loaded.palette.textures, id);
        for (int face = 0; face < CORE_FACES; face++)
            assert_true(texture && texture->faces[face].side == 32);
    }
    test_game_free(&loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(the_narrower_key_wins),
        test_in_folder(a_missing_tile_gives_the_colour),
        test_in_folder(a_bad_atlas_gives_the_colour_and_one_warning),
        test_in_folder(no_damage_to_a_png_goes_unnoticed),
        test_in_folder(maps_are_found_by_name),
        test_in_folder(the_colour_defaults_to_the_mean_and_tiles_are_shared),
        cmocka_unit_test(every_standard_block_has_its_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
