#include "tests/support/atlases.h"

#include "core/image/image_file.h"

static CoreImage blank(int side) {
    CoreImage image;
    CoreError error;
    assert_true(core_image_create(&image, side, side, CORE_IMAGE_RGBA, &error));
    return image;
}

CoreImage test_quarters(int side, const uint32_t colors[4]) {
    CoreImage image = blank(side);
    for (int byte = 0; byte < 4 * side * side; byte++) {
        int x = byte / 4 % side, y = byte / 4 / side;
        image.rgba[byte] =
            (uint8_t)(colors[2 * x / side + 2 * y / side * 2] >> (24 - byte % 4 * 8));
    }
    return image;
}

void test_write_png(const char *path, CoreImage image) {
    CoreError error;
    assert_true(core_image_write(&image, path, &error));
    core_image_free(&image);
}

TestTile test_tile_random(TestRandom *random, int side) {
    TestTile tile;
    for (int map = 0; map < CORE_MAP_COUNT; map++) {
        tile.maps[map] = blank(side);
        int low = map == CORE_MAP_NORMAL ? 48 : 0,
            high = map == CORE_MAP_EMISSION ? 120 : 255 - low;
        for (int byte = 0; byte < 4 * side * side; byte++)
            tile.maps[map].rgba[byte] = (uint8_t)test_random_int(random, low, high);
    }
    return tile;
}

void test_tile_free(TestTile *tile) {
    for (int map = 0; map < CORE_MAP_COUNT; map++) core_image_free(&tile->maps[map]);
}

CoreTile test_tile_cut(CorePalette *palette, const TestTile *tile) {
    CoreCutting cutting = {tile->maps, .side = tile->maps[0].width, .tint = 0xffffff};
    CoreTile cut;
    CoreError error;
    assert_true(core_textures_cut(&palette->textures, &cutting, &cut, &error));
    return cut;
}

static void assign(TestWorld *world, CoreMaterialId material, const CoreTexture *texture) {
    CoreError error;
    assert_true(core_textures_assign(&world->palette.textures, material, texture, &error));
}

void test_wear(TestWorld *world, CoreMaterialId material, TestTile tile) {
    CoreTile cut = test_tile_cut(&world->palette, &tile);
    assign(world, material, &(CoreTexture){{cut, cut, cut, cut, cut, cut}});
    test_tile_free(&tile);
}

void test_wear_random(TestWorld *world, TestRandom *random) {
    for (int id = TEST_STONE; id <= TEST_LAST_PAINT; id++) {
        bool is_paint = id >= TEST_FIRST_PAINT;
        if (is_paint ? id % 2 : id != TEST_STONE && id != TEST_GLASS && id != TEST_LAMP) continue;
        CoreTexture texture;
        for (int face = 0; face < CORE_FACES; face++) {
            TestTile tile = test_tile_random(random, 2 << test_random_int(random, 0, 2));
            if (id != TEST_LAMP && id % 8) core_image_free(&tile.maps[CORE_MAP_EMISSION]);
            texture.faces[face] = test_tile_cut(&world->palette, &tile);
            test_tile_free(&tile);
        }
        assign(world, (CoreMaterialId)id, &texture);
    }
}
