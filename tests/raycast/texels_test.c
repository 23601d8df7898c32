// The texel kernel against a slow twin, which averages the atlas's own pixels for every sample.
#include "raycast/shade/texels.h"
#include "render/look.h"
#include "tests/support/atlases.h"

enum { LEVELS = 7, BYTE = 255 };

// From 0 to 1.
typedef struct {
    double color[3], emission[3], normal[2], gloss, cover;
} Sample;

static double mean_of(const CoreImage *map, int channel, int level_side, const double place[2],
                      bool is_light, bool is_weighted) {
    int size = map->width / level_side;
    int left = (int)(place[0] * level_side) * size, top = (int)(place[1] * level_side) * size;
    double sum = 0;
    for (int y = top; y < top + size; y++)
        for (int x = left; x < left + size; x++) {
            const uint8_t *pixel = map->rgba + 4 * (size_t)(y * map->width + x);
            double value = pixel[channel] / 255.0;
            if (is_light)
                value = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
            sum += value * (is_weighted ? pixel[3] / 255.0 : 1);
        }
    return is_light ? sqrt(sum / (size * size)) : sum / (size * size);
}

static void add_level(Sample *sum, const TestTile *tile, int side, const double place[2],
                      double share) {
    const CoreImage *maps = tile->maps;
    for (int i = 0; i < 3; i++) {
        sum->color[i] += share * mean_of(&maps[CORE_MAP_COLOR], i, side, place, true, false);
        sum->emission[i] += share * mean_of(&maps[CORE_MAP_EMISSION], i, side, place, true, true);
    }
    for (int i = 0; i < 2; i++)
        sum->normal[i] += share * mean_of(&maps[CORE_MAP_NORMAL], i, side, place, false, false);
    sum->gloss += share * mean_of(&maps[CORE_MAP_GLOSS], 0, side, place, false, false);
    sum->cover += share * mean_of(&maps[CORE_MAP_COLOR], 3, side, place, false, false);
}

static Sample sample_slowly(const TestTile *tile, const double place[2], double pixels) {
    double wanted = fmax(fmin(pixels, tile->maps[0].width), 1);
    int side = 1;
    while (2 * side <= wanted) side *= 2;
    Sample sample = {0};
    add_level(&sample, tile, side, place, 2 - wanted / side);
    if (wanted > side) add_level(&sample, tile, 2 * side, place, wanted / side - 1);
    return sample;
}

static void check_lane(const RaycastTexels *texels, int lane, Sample expected, float glow) {
    const double rounding = 0.51 / BYTE;
    for (int i = 0; i < 3; i++) {
        int root = texels->roots[lane] >> RENDER_ROOT_BITS * i & RENDER_ROOT_MAX;
        assert_close((double)root / RENDER_ROOT_MAX, expected.color[i], 1.5 * rounding);
        assert_close(sqrtf(texels->emission[i][lane] / core_emission_strength(glow)),
                     expected.emission[i], rounding);
    }
    for (int i = 0; i < 2; i++)
        assert_close((texels->normal[i][lane] * 127 + 128) / BYTE, expected.normal[i], rounding);
    assert_close(
        hypotf(hypotf(texels->normal[0][lane], texels->normal[1][lane]), texels->normal[2][lane]),
        1, 1e-5);
    assert_close(texels->gloss[lane], expected.gloss, rounding);
    assert_close(texels->cover[lane], expected.cover, rounding);
}

static void check_bare_lane(const RaycastTexels *texels, int lane) {
    assert_int_equal(texels->roots[lane], 0);
    assert_true(texels->cover[lane] == 0 && texels->gloss[lane] == 0 &&
                texels->normal[2][lane] == 1);
    for (int i = 0; i < 3; i++) assert_true(texels->emission[i][lane] == 0);
}

static float random_place(TestRandom *random) {
    int edge = test_random_int(random, 0, 9);
    return edge == 0 ? 0 : edge == 1 ? 1 - 0x1p-10f : (float)test_random_real(random, 0, 0.999);
}

// Lanes that are not asked for hold rubbish.
static RaycastTexelQuery random_query(TestRandom *random, unsigned lanes) {
    RaycastTexelQuery query = {.lanes = lanes, .needs_cover = true};
    bool are_alike = test_random_int(random, 0, 1);
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        int material = are_alike ? TEST_LAMP : test_random_int(random, 0, TEST_LAMP + 2);
        query.face[lane] = material << RAYCAST_FACE_BITS |
                           test_random_int(random, 0, are_alike ? 0 : CORE_FACES - 1);
        query.across[lane] = lanes >> lane & 1 ? random_place(random) : NAN;
        query.down[lane] = lanes >> lane & 1 ? random_place(random) : -1e30f;
        double power = test_random_real(random, -2, 8);
        query.pixels[lane] = (float)exp2(lane % 4 ? power : floor(power));
    }
    return query;
}

static void the_kernel_matches_its_twin(void **state) {
    (void)state;
    TestRandom random = {1};
    TestWorld *world = test_world_create(test_box(0, 0, 0, 1, 1, 1));
    CorePalette *palette = &world->palette;
    TestTile tiles[LEVELS];
    CoreTile cuts[LEVELS];
    for (int level = 0; level < LEVELS; level++) {
        tiles[level] = test_tile_random(&random, 1 << level);
        cuts[level] = test_tile_cut(palette, &tiles[level]);
    }
    for (int id = 1; id <= TEST_LAMP; id += 2) {
        CoreTexture texture;
        CoreError error;
        for (int face = 0; face < CORE_FACES; face++)
            texture.faces[face] = cuts[(4 + id + face) % LEVELS];
        assert_true(core_textures_assign(&palette->textures, (CoreMaterialId)id, &texture, &error));
    }
    int checked = 0;
    for (int round = 0; round < 4000; round++) {
        unsigned lanes =
            round % 2 ? SIMD_ALL_LANES : (unsigned)test_random_int(&random, 0, SIMD_ALL_LANES);
        RaycastTexelQuery query = random_query(&random, lanes);
        RaycastTexels texels;
        memset(&texels, 0, sizeof texels);
        bool any = raycast_sample_textures(palette, &query, 1, &texels);
        assert_int_equal(any, ints_sign_bits(texels.is_textured) != 0);
        for (int lane = 0; lane < SIMD_LANES; lane++) {
            int id = query.face[lane] >> RAYCAST_FACE_BITS,
                face = query.face[lane] & RAYCAST_FACE_MASK;
            bool is_textured = lanes >> lane & 1 && id % 2 && id <= TEST_LAMP;
            assert_int_equal(texels.is_textured[lane] != 0, is_textured);
            if (any && !is_textured) check_bare_lane(&texels, lane);
            if (!is_textured) continue;
            const double place[2] = {query.across[lane], query.down[lane]};
            check_lane(&texels, lane,
                       sample_slowly(&tiles[(4 + id + face) % LEVELS], place, query.pixels[lane]),
                       palette->materials[id].glow);
            checked++;
        }
    }
    assert_true(checked > 5000);
    for (int level = 0; level < LEVELS; level++) test_tile_free(&tiles[level]);
    test_world_destroy(world);
}

static void tiles_past_the_limit_are_refused(void **state) {
    (void)state;
    TestTile tile = {{TEST_FLAT(CORE_MAX_TILE_SIDE, 0xffffffff)}};
    CoreCutting cutting = {tile.maps, .side = CORE_MAX_TILE_SIDE};
    const uint32_t each = 4 * CORE_MAX_TILE_SIDE * CORE_MAX_TILE_SIDE / 3;
    CoreTextures textures = {.texel_count = CORE_MAX_TEXELS - each};
    CoreTile cut;
    CoreError error;
    assert_true(core_textures_cut(&textures, &cutting, &cut, &error));
    cutting.side = 1;
    assert_false(core_textures_cut(&textures, &cutting, &cut, &error));
    assert_string_equal(error.message, "the tiles in use take more than 48 MB");
    core_textures_free(&textures);
    test_tile_free(&tile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kernel_matches_its_twin),
        cmocka_unit_test(tiles_past_the_limit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
