// What light must do in a picture, in each renderer and at each level of detail.
#include "tests/support/films.h"
#include "tests/support/playing.h"
#include "tests/support/scenes.h"

#define PLAIN "Heightmap(Plane 0 '#999' AirVoxel)"
#define TORCH "Voxel Torch = ('Color' = '#FA5' 'Glow' = 4) "
#define NIGHT "Level A = (Landscape = L PlayerSpawnPoint = (0, 1, 60) Attr = ('Hour' = 0)) "
#define AT_START(steps)                                                                            \
    "Player = (Appearance = ('Height' = 3 'Scale' = 0.6)) "                                        \
    "Item Lamp = (Attr = ('Static' = true 'Light' = 5 'LightColor' = '#F00')) "                    \
    "Item Lantern = (Extends = Lamp Attr = ('Light' = 16)) "                                       \
    "Item Block = (Attr = ('Static' = true) Appearance = ('Fill' = true 'Scale' = 2 'Color' = "    \
    "'#FFF')) "                                                                                    \
    "Handler E = On('Entered') Sequence(Condition(Self == Level) " steps ")"
#define FROM_ABOVE "--camera 0,30,0 --look-at 0,0,0"

static const char *const renderers[] = {"raycast", "hybrid", "triangle"};

static CoreImage picture(size_t renderer, const char *options) {
    char words[512];
    (void)snprintf(words, sizeof words, "render a.gdl -o a.png --renderer %s %s",
                   renderers[renderer], options);
    assert_outcome(test_command(words), 0, "");
    return test_read_png("a.png");
}

static int red_at(const CoreImage *image, int x, int y) {
    return (int)(test_pixel(image, x, y) >> 24);
}

// These free their pictures.
static int most_red(CoreImage image) {
    int most = 0;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) most = core_max(most, red_at(&image, x, y));
    core_image_free(&image);
    return most;
}

static int red_in_middle(CoreImage image) {
    const int red = red_at(&image, image.width / 2, image.height / 2);
    core_image_free(&image);
    return red;
}

static void every_light_in_view_shines_whatever_the_memory(void **state) {
    (void)state;
    test_write_game("a.gdl", "Landscape L = " PLAIN NIGHT AT_START(
                                 "ForEach(x, Range(13)) ForEach(z, Range(13)) Action "
                                 "Level.Spawn('Lamp', (x * 8 - 48, 1, z * 8 - 48))"));
    for (size_t i = 0; i < CORE_COUNT(renderers); i++) {
        CoreImage roomy = picture(i, "--ticks 1 --size 104x104 --ortho 104 " FROM_ABOVE);
        CoreImage tight =
            picture(i, "--ticks 1 --size 104x104 --ortho 104 --memory 16 " FROM_ABOVE);
        for (int light = 0; light < 13 * 13; light++)
            assert_in_range(red_at(&roomy, 4 + light % 13 * 8, 4 + light / 13 * 8), 120, 255);
        assert_memory_equal(roomy.rgba, tight.rgba, (size_t)4 * 104 * 104);
        core_image_free(&roomy);
        core_image_free(&tight);
    }
}

static void an_object_casts_a_shadow_from_a_lantern(void **state) {
    (void)state;
    test_write_game(
        "a.gdl",
        "Landscape L = " PLAIN NIGHT AT_START(
            "Action Level.Spawn('Lantern', (0, 1.5, 0)) Action Level.Spawn('Block', (3, 1, 0))"));
    for (size_t i = 0; i < CORE_COUNT(renderers); i++) {
        CoreImage image = picture(i, "--ticks 1 --size 64x64 --ortho 16 " FROM_ABOVE);
        assert_in_range(red_at(&image, 32 - 22, 32), 90, 255);
        assert_in_range(red_at(&image, 32 + 22, 32), 0, 50);
        core_image_free(&image);
    }
}

static void a_sleeping_object_shines(void **state) {
    (void)state;
    test_write_game("a.gdl", "Landscape L = " PLAIN NIGHT AT_START(
                                 "Action Level.Spawn('Lantern', (0, 2, -400))"));
    assert_in_range(
        red_in_middle(picture(0, "--ticks 70 --size 16x16 --camera 0,9,-400 --look-at 0,0,-400")),
        150, 255);
}

// The wall and its lantern are behind the eye.
static void a_mirror_shows_what_a_lantern_lights(void **state) {
    (void)state;
    test_write_game("a.gdl", "Voxel Mirror = ('Color' = '#FFF' 'Shine' = 1) "
                             "Landscape L = Box((-40,0,-11) (40,40,-11) Voxel(Mirror) "
                             "Box((-40,0,25) (40,40,25) '#FFF' " PLAIN
                             "))" NIGHT AT_START("Action Level.Spawn('Lantern', (0, 9, 23))"));
    for (size_t i = 0; i < CORE_COUNT(renderers); i++)
        assert_in_range(red_in_middle(picture(
                            i, "--ticks 1 --size 64x64 --fov 30 --camera 0,9,0 --look-at 0,9,-10")),
                        150, 255);
}

static void a_sealed_cave_is_dark_however_long_or_high(void **state) {
    (void)state;
    test_write_game("a.gdl",
                    "Landscape L = Box((-300,-300,-1500) (300,-200,40) AirVoxel " PLAIN ")");
    for (size_t i = 0; i < CORE_COUNT(renderers); i++)
        assert_in_range(
            most_red(
                picture(i, "--size 96x54 --distance 3000 --camera 0,-280,35 --look-at 0,-280,0")),
            0, 32);
    assert_in_range(
        most_red(picture(
            1,
            "--size 96x54 --distance 3000 --camera 0,-280,35 --look-at 0,-280,0 --surface smooth")),
        0, 32);
    test_write_game("a.gdl",
                    "Landscape L = Box((-300,-1300,-600) (300,-200,40) AirVoxel " PLAIN ")");
    assert_in_range(most_red(picture(0, "--size 96x54 --camera 0,-1280,35 --look-at 0,-1280,0")), 0,
                    32);
}

static void the_land_outside_a_cave_keeps_its_haze(void **state) {
    (void)state;
    const char *options = "--size 33x33 --fov 2 --camera 0,50,0 --look-at 0,0,-3000";
    test_write_game("a.gdl", "Landscape L = Heightmap(Plane 0 '#031' AirVoxel)");
    const int open = red_in_middle(picture(0, options));
    test_write_game(
        "a.gdl",
        "Landscape L = Box((-40,52,-40) (40,55,40) '#999' Heightmap(Plane 0 '#031' AirVoxel))");
    assert_in_range(open, 50, 255);
    for (size_t i = 0; i < CORE_COUNT(renderers); i++)
        assert_in_range(red_in_middle(picture(i, options)), open - 3, open + 3);
}

// Each torch is one cell, which coarse cells lose.
static void lamps_light_the_ground_at_every_level_of_detail(void **state) {
    (void)state;
    static const char *const games[] = {
        TORCH "Landscape L = Box((1,1,1) (1,1,1) Voxel(Torch) " PLAIN ")" NIGHT AT_START(""),
        TORCH "Landscape T = Box((0,1,0) (0,1,0) Voxel(Torch) AirVoxel) Landscape L = Over(" PLAIN
              " Scatter(Plane 0 40 1 Landscape(T)))" NIGHT AT_START(""),
        TORCH "Landscape L = " PLAIN NIGHT AT_START("Action Level.SetVoxel((1, 1, 1), 'Torch')")};
    for (size_t game = 0; game < CORE_COUNT(games); game++) {
        test_write_game("a.gdl", games[game]);
        for (int lod = 0; lod <= 8; lod += 4) {
            char options[128];
            (void)snprintf(options, sizeof options,
                           "--ticks 1 --size 64x64 --ortho 64 --lod %d " FROM_ABOVE, lod);
            assert_in_range(
                most_red(picture((game + (size_t)lod / 4) % CORE_COUNT(renderers), options)), 110,
                255);
        }
    }
    test_write_game("a.gdl", games[1]);
    assert_in_range(most_red(picture(0, "--size 16x16 --ortho 512 " FROM_ABOVE)), 90, 255);
    test_write_game(
        "a.gdl", TORCH
        "Landscape L = Box((-9,-4,-9) (9,-2,9) Box((1,-3,1) (1,-3,1) Voxel(Torch) AirVoxel) " PLAIN
        ")" NIGHT);
    assert_in_range(most_red(picture(0, "--size 64x64 --ortho 64 --lod 4 " FROM_ABOVE)), 0, 60);
}

// The veins are in the roof, behind the camera.
static void glowing_veins_light_a_cave_from_afar(void **state) {
    (void)state;
    test_write_game("a.gdl",
                    TORCH "Landscape L = Box((-99,-16,-99) (99,-9,99) AirVoxel Box((-99,-8,-99) "
                          "(99,-5,99) Volumemap(Noise(4, 1) (0.3, 1, Voxel(Torch)) '#999') " PLAIN
                          "))" NIGHT);
    for (size_t i = 0; i < CORE_COUNT(renderers); i++)
        assert_in_range(
            most_red(
                picture(i, "--size 32x32 --ortho 32 --lod 4 --camera 0,-12,0 --look-at 0,-20,0")),
            110, 255);
}

static void a_far_object_in_a_cave_is_dark(void **state) {
    (void)state;
    test_write_game("a.gdl",
                    "Landscape L = Box((-60,-300,-600) (60,-200,40) AirVoxel " PLAIN ") "
                    "Level A = (Landscape = L PlayerSpawnPoint = (0, -299, -90)) " AT_START(
                        "Action Level.Spawn('Block', (0, -280, -100))"));
    for (size_t i = 0; i < CORE_COUNT(renderers); i++)
        assert_in_range(most_red(picture(i, "--ticks 1 --size 32x32 --fov 10 --lod 16 --distance "
                                            "2000 --camera 0,-280,0 --look-at 0,-280,-9")),
                        0, 60);
}

static void a_low_lantern_leaves_no_black_specks(void **state) {
    (void)state;
    test_write_game(
        "a.gdl",
        "Include blocks Landscape L = Heightmap(Plane 0 Voxel(Stone) AirVoxel)" NIGHT AT_START(
            "Action Level.Spawn('Lantern', (0, 0.8, 0))"));
    for (size_t i = 0; i < CORE_COUNT(renderers); i++) {
        CoreImage image =
            picture(i, "--ticks 1 --size 64x64 --ortho 2 --camera 5,9,0 --look-at 5,0,0");
        int least = 255;
        for (int pixel = 0; pixel < 64 * 64; pixel++)
            least = core_min(least, red_at(&image, pixel % 64, pixel / 64));
        assert_true(least > 0.4 * most_red(image));
    }
}

static void a_model_has_a_night(void **state) {
    (void)state;
    static const char *const times[] = {"--time 12", "--time 0", "--time 0 --renderer hybrid"};
    for (size_t i = 0; i < CORE_COUNT(times); i++) {
        char words[128];
        (void)snprintf(words, sizeof words, "render cube.vox -o a.png --size 32x32 %s", times[i]);
        assert_outcome(test_command(words), 0, "");
        assert_in_range(most_red(test_read_png("a.png")), i ? 5 : 150, i ? 100 : 255);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scenes(every_light_in_view_shines_whatever_the_memory),
        test_with_scenes(an_object_casts_a_shadow_from_a_lantern),
        test_with_scenes(a_sleeping_object_shines),
        test_with_scenes(a_mirror_shows_what_a_lantern_lights),
        test_with_scenes(a_sealed_cave_is_dark_however_long_or_high),
        test_with_scenes(the_land_outside_a_cave_keeps_its_haze),
        test_with_scenes(lamps_light_the_ground_at_every_level_of_detail),
        test_with_scenes(glowing_veins_light_a_cave_from_afar),
        test_with_scenes(a_far_object_in_a_cave_is_dark),
        test_with_scenes(a_low_lantern_leaves_no_black_specks),
        test_with_scenes(a_model_has_a_night),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
