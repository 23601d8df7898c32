// A panorama, from its file's bytes to the sky.
#include "core/image/hdr_decoder.h"
#include "render/panorama.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#define HEADER "#?RADIANCE\n# A remark\nFORMAT=32-bit_rle_rgbe\n\n"
enum { WIDTH = 12, HEIGHT = 6 };

typedef struct {
    uint8_t bytes[1024];
    size_t size;
    uint8_t texels[HEIGHT][WIDTH][4]; // Red, green, blue and exponent.
} File;

static File make_file(uint64_t seed, bool has_runs) {
    TestRandom random = {seed};
    File file = {0};
    file.size = (size_t)snprintf((char *)file.bytes, sizeof file.bytes, HEADER "-Y %d +X %d\n",
                                 HEIGHT, WIDTH);
    uint8_t *to = file.bytes + file.size;
    for (int y = 0; y < HEIGHT; y++) {
        for (int i = 0; i < 4 * WIDTH; i++)
            file.texels[y][i / 4][i % 4] =
                (uint8_t)(i % 4 == 3 ? 126 + y : test_random_int(&random, 128, 255));
        if (!has_runs) {
            memcpy(to, file.texels[y], sizeof file.texels[y]);
            to += sizeof file.texels[y];
            continue;
        }
        to = (uint8_t *)memcpy(to, (uint8_t[]){2, 2, 0, WIDTH}, 4) + 4;
        for (int channel = 0; channel < 3; channel++) {
            *to++ = WIDTH;
            for (int x = 0; x < WIDTH; x++) *to++ = file.texels[y][x][channel];
        }
        *to++ = 128 + WIDTH;
        *to++ = file.texels[y][0][3];
    }
    file.size = (size_t)(to - file.bytes);
    return file;
}

static double texel(const File *file, int x, int y, int channel) {
    const uint8_t *bytes = file->texels[core_clamp(y, 0, HEIGHT - 1)][(x + WIDTH) % WIDTH];
    return ldexp(bytes[channel], bytes[3] - 136);
}

static void a_file_is_read_whole_or_not_at_all(void **state) {
    (void)state;
    CoreImage image;
    CoreError error;
    for (int has_runs = 0; has_runs < 2; has_runs++) {
        File file = make_file(1, has_runs);
        assert_true(core_hdr_decode(&image, (CoreBytes){file.bytes, file.size}, &error));
        assert_true(image.width == WIDTH && image.height == HEIGHT);
        for (int i = 0; i < 4 * WIDTH * HEIGHT; i++)
            assert_close(image.linear[i],
                         i % 4 == 3 ? 1 : texel(&file, i / 4 % WIDTH, i / 4 / WIDTH, i % 4), 0);
        core_image_free(&image);
        for (size_t size = 0; size < file.size; size++) {
            assert_false(core_hdr_decode(&image, (CoreBytes){file.bytes, size}, &error));
            if (size > sizeof HEADER + 12) assert_contains(error.message, "cut short");
        }
    }
}

static void a_wrong_header_is_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"P6 1 1", "not a Radiance"},
                                           {HEADER "+Y 1 +X 1\n1234", "top row first"},
                                           {HEADER "-Y 0 +X 4\n1234", "4x0 is outside"},
                                           {HEADER "-Y 8193 +X 16384\n1234", "to 16384x8192"},
                                           {HEADER "-Y 8192 +X 16384\n1234", "cut short"}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        CoreImage image;
        CoreError error;
        assert_false(core_hdr_decode(
            &image, (CoreBytes){(uint8_t *)cases[i][0], strlen(cases[i][0])}, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static double blend_of_texels(const File *file, double x, double y, int channel) {
    const int left = (int)floor(x - 0.5), top = (int)floor(y - 0.5);
    double sum = 0;
    for (int row = top; row <= top + 1; row++)
        for (int column = left; column <= left + 1; column++)
            sum += (1 - fabs(x - 0.5 - column)) * (1 - fabs(y - 0.5 - row)) *
                   texel(file, column, row, channel);
    return sum;
}

static void every_code_path_sees_the_texels_where_they_are_said_to_be(void **state) {
    (void)state;
    const File file = make_file(2, true);
    test_write_file("sky.hdr", file.bytes, file.size);
    VxkWorld *worlds[3];
    for (int i = 0; i < 3; i++)
        worlds[i] = vxk_world_open(&(VxkWorldDef){.threads = 1, .simd = (VxkSimd)i}, NULL);
    VxkView view;
    assert_true(vxk_view_frame(worlds[0], &(VxkFraming){.width = 1, .height = 1}, &view, NULL));
    view.lighting.sky = VXK_PANORAMA;
    view.lighting.panorama = "sky.hdr";
    view.lighting.sky_strength = 3;
    TestRandom random = {3};
    for (int trial = 0; trial < test_trials(300); trial++) {
        const double x = test_random_real(&random, 0, WIDTH),
                     y = test_random_real(&random, 0.01, HEIGHT - 0.01);
        view.lighting.panorama_turn = trial % 2 ? test_random_real(&random, -800, 800) : 0;
        const CoreVec3 way = render_panorama_direction(
            &(RenderLighting){.panorama = &(CoreImage){.width = WIDTH, .height = HEIGHT},
                              .panorama_turn = view.lighting.panorama_turn},
            x, y);
        view.camera = vxk_camera_look_at((VxkVec3){0}, (VxkVec3){way.x, way.y, way.z}, 40);
        float seen[3][4] = {0};
        for (int i = 0; i < 3; i++) {
            if (!worlds[i]) continue; // This processor lacks it.
            assert_true(
                vxk_draw(worlds[i], &view, &(VxkImage){1, 1, VXK_LINEAR, .pixels = seen[i]}, NULL));
            assert_memory_equal(seen[i], seen[0], sizeof seen[0]);
        }
        for (int channel = 0; channel < 3; channel++)
            assert_close(seen[0][channel] / (3 * blend_of_texels(&file, x, y, channel)), 1, 1e-4);
    }
    for (int i = 0; i < 3; i++) vxk_world_close(worlds[i]);
}

static void its_middle_is_ahead_and_its_upper_half_lights_the_ground(void **state) {
    (void)state;
    float texels[4][2][4] = {{{8}, {8}}, {{2}, {4}}, {{99}, {99}}, {{99}, {99}}}, skylight[3];
    const CoreImage image = {2, 4, CORE_IMAGE_LINEAR, {.linear = texels[0][0]}};
    assert_close(render_panorama_direction(&(RenderLighting){.panorama = &image}, 1, 2).z, -1, 0);
    assert_close(render_panorama_direction(&(RenderLighting){.panorama = &image}, 1.5, 2).x, 1, 0);
    render_panorama_skylight(&image, skylight);
    assert_close(skylight[0], 0.5 * 8 + 0.5 * 3, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_read_whole_or_not_at_all),
        cmocka_unit_test(a_wrong_header_is_explained),
        test_in_folder(every_code_path_sees_the_texels_where_they_are_said_to_be),
        cmocka_unit_test(its_middle_is_ahead_and_its_upper_half_lights_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
