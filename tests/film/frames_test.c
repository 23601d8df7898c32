// What the frames of a film show, and what they are called.
#include "core/math/maths.h"
#include "tests/support/films.h"

#define HILLS "voxkiln render plain.gdl --level Hills --distance 300 --size 48x27"

static void a_range_includes_both_ends_and_fills_the_pattern(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"--frames 9:11 -o out%04d.png", "out0009.png out0010.png out0011.png"},
        {"--frames 99:100 -o %02d%%.png", "100%.png 99%.png"},
        {"--frames 999999999:999999999 -o %d.png", "999999999.png"},
        {"--frames 3:3 -o one.png", "one.png"},
        {"--turntable --turn-frames 3 -o %d.png", "0.png 1.png 2.png"},
        {"--day-frames 2 -o %d.png", "0.png 1.png"},
        {"--path ../short.txt -o %d.png", "4.png 5.png 6.png"},
    };
    test_write_text("short.txt", "4 9,9,9 0,0,0\n6 9,9,0 0,0,0\n");
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        char listing[128];
        (void)snprintf(listing, sizeof listing, "[%s]", cases[i][1]);
        assert_outcome(test_shell("mkdir %zu; cd %zu; voxkiln render ../cube.vox --size 8x8 %s; "
                                  "echo \"[$(LC_ALL=C ls -A | xargs)]\"",
                                  i, i, cases[i][0]),
                       0, listing);
    }
}

static void missing_folders_are_made(void **state) {
    (void)state;
    const char *film = "voxkiln render cube.vox --size 8x8 --frames 0:1 -o";
    assert_shell("%s a/b%%%%/%%d.png; %s c/%%d/x.png; ls a/b%%/{0,1}.png c/{0,1}/x.png", film,
                 film);
}

static void wrong_command_lines_say_what_to_do(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"--frames 5:4 -o %d.png", "the last frame comes before the first"},
        {"--frames 5 -o %d.png", "expected 2 whole numbers with ':'"},
        {"--frames -1:4 -o %d.png", "-1 is outside the range"},
        {"--frames 0:1 -o a.png", "a film needs numbered files"},
        {"--turntable -o a.webm", "a film needs numbered files"},
        {"--turntable -o %s.png", "write %d or %04d"},
        {"--turntable -o %021d.png", "up to 20 digits"},
        {"--turntable -o %d%d.png", "may come only once"},
        {"--turntable --path flight.txt -o -", "--path and --turntable both move the camera"},
        {"--path flight.txt --camera 1,2,3 -o -", "--path and --camera both"},
        {"--day-frames 9 --sun 1,2 -o -", "--day-frames and --sun both"},
        {"--turn-frames 9 -o -", "--turn-frames needs --turntable"},
        {"--turntable --ticks-per-frame 1 -o -", "--ticks-per-frame needs --ticks"},
        {"--turntable --fps 0 -o -", "outside the range"},
        {"--turntable --fps 1/0 -o -", "outside the range"},
        {"--turntable --pass depth -o -", "Y4M cannot hold --pass depth"},
        {"--turntable --background transparent -o -", "Y4M has no transparency"},
        {"--fps 24 -o a.png", "--fps is for a film"},
        {"-o -", "for a Y4M film, give --frames"},
        {"-o a.y4m", "for a Y4M film, give --frames"},
    };
    int files = test_folder_count(".");
    for (size_t i = 0; i < CORE_COUNT(cases); i++)
        assert_outcome(test_shell("voxkiln render cube.vox %s", cases[i][0]), 2, cases[i][1]);
    test_write_text("7", "0 9,9,9 0,0,0\n1 9,9\n");
    assert_outcome(test_command("render cube.vox --path 7 -o %d.png"), 1, "7:2: expected FRAME");
    assert_outcome(test_command("render cube.vox --turntable -o 7/%d.png"), 1, "7");
    assert_outcome(test_command("render cube.vox --turntable -o none/%d.tiff"), 2, ".png");
    assert_int_equal(test_folder_count("."), files + 1);
    test_write_text("7", "0 9,9,9 0,0,0\n");
    assert_outcome(test_command("render cube.vox --size 8x8 --path 7 --frames 6:8 -o %d"), 1,
                   "7: the output would replace the input");
}

static void a_frame_on_a_key_is_the_still_of_that_camera(void **state) {
    (void)state;
    static const char *const scenes[] = {HILLS, "voxkiln render wing.vox --size 48x27"};
    test_write_text("keys.txt", "0 0,20,9 30,0,-30\n2 9,20,9 0,0,0\n3 20,20,0 0,0,0\n");
    for (size_t i = 0; i < CORE_COUNT(scenes); i++) {
        assert_shell("%s --path keys.txt -o %%d.png; %s --camera 9,20,9 --look-at 0,0,0 -o a.png",
                     scenes[i], scenes[i]);
        assert_true(test_same_pixels("2.png", "a.png"));
        assert_false(test_same_pixels("1.png", "a.png"));
    }
}

static float depth_of(const char *path) {
    CoreBytes file = test_read_file(path);
    float depth;
    memcpy(&depth, file.bytes + file.size - sizeof depth, sizeof depth);
    core_bytes_free(&file);
    return depth;
}

static void a_turntable_circles_its_point_clockwise(void **state) {
    (void)state;
    // Off the cube's middle, so that each side is at its own distance.
    assert_shell("voxkiln render cube.vox --turntable --turn-frames 4 --frames 0:4 --size 1x1 "
                 "--pass depth --camera 0.25,0.5,10.5 --look-at 0.25,0.5,0.5 -o %%d.pfm");
    assert_close(depth_of("0.pfm"), 8.5, 1e-4);
    assert_close(depth_of("1.pfm"), 7.75, 1e-4);
    assert_close(depth_of("2.pfm"), 7.5, 1e-4);
    assert_close(depth_of("3.pfm"), 8.25, 1e-4);
    assert_shell("cmp 0.pfm 4.pfm");
}

static void a_turntable_stays_in_the_world(void **state) {
    (void)state;
    assert_shell("voxkiln render plain.gdl --turntable --turn-frames 4 --size 8x8 --distance 9 "
                 "--camera 1e9,9,1e9 --look-at -1e9,9,-1e9 -o %%d.png; test -s 3.png");
}

// In pixels, between the picture's edge and the nearest one that is not transparent.
static int margin_of(int frame) {
    char name[32];
    (void)snprintf(name, sizeof name, "%d.png", frame);
    CoreImage image = test_read_png(name);
    int least = INT32_MAX;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            if (test_pixel(&image, x, y) & 0xff)
                least = core_min(least, core_min(core_min(x, image.width - 1 - x),
                                                 core_min(y, image.height - 1 - y)));
    core_image_free(&image);
    return least;
}

static void a_turntable_keeps_the_model_whole_and_large(void **state) {
    (void)state;
    static const char *const cases[] = {"wing.vox --size 120x60", "wing.vox --size 60x120 --fov 90",
                                        "wing.vox --size 80x80 --ortho fit",
                                        "slide.vox --size 80x80"};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        assert_shell("voxkiln render %s --turntable --turn-frames 16 --background transparent "
                     "-o %%d.png",
                     cases[i]);
        int least = INT32_MAX;
        for (int frame = 0; frame < 16; frame++) {
            assert_in_range(margin_of(frame), 1, 60);
            least = core_min(least, margin_of(frame));
        }
        assert_in_range(least, 1, 6);
    }
}

// From above, a pixel for each cell from x = 0 to 8.
static void assert_slides(const char *scene) {
    assert_shell("voxkiln render %s --frames 0:5 --pass albedo --size 9x1 --ortho 1 "
                 "--camera 4.5,9,-0.5 --look-at 4.5,0,-0.5 -o %%d.png",
                 scene);
    for (int frame = 0; frame <= 5; frame++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%d.png", frame);
        CoreImage image = test_read_png(name);
        for (int x = 0; x < 9; x++)
            assert_int_equal(test_pixel(&image, x, 0) >> 8,
                             x == core_min(2 * frame, 8) ? 1 + (frame >= 3) : 0);
        core_image_free(&image);
    }
}

static void a_vox_plays_its_own_animation(void **state) {
    (void)state;
    assert_slides("slide.vox");
    assert_slides("slide.vox --renderer reference");
    assert_shell("echo 'set 3 0 3 #fff' | voxkiln edit slide.vox --world slide.world");
    assert_slides("slide.world");
}

static void a_day_passes_from_the_given_time(void **state) {
    (void)state;
    assert_shell(HILLS " --time 9 --day-frames 4 -o %%d.png; " HILLS " --time 15 -o a.png");
    assert_true(test_same_pixels("1.png", "a.png"));
    assert_false(test_same_pixels("2.png", "a.png"));
}

static void a_game_goes_on_in_real_time(void **state) {
    (void)state;
    const char *game = "voxkiln render starter --input walk.txt --hud --distance 99 --size 96x54";
    test_write_text("walk.txt", "0 axis Vertical 1\n");
    assert_shell("%s --ticks 10 --fps 20 --frames 4:5 -o %%d.png; %s --ticks 25 -o a.png", game,
                 game);
    assert_true(test_same_pixels("5.png", "a.png"));
    assert_false(test_same_pixels("4.png", "a.png"));
}

static void a_film_follows_the_player_into_another_level(void **state) {
    (void)state;
    test_write_text("trip.gdl",
                    "Include \"plain.gdl\"\n"
                    "Player = (BehaviorTree = Trip)\n"
                    "BehaviorTree Trip = Sequence(Action Wait(0.1) Action Level.Load(\"Hills\")\n"
                    "  Action Wait(9))\n");
    const char *game = "voxkiln render trip.gdl --distance 99 --size 48x27";
    assert_shell("%s --ticks 0 --fps 5 --frames 0:1 -o %%d.png; %s --ticks 12 -o a.png", game,
                 game);
    assert_true(test_same_pixels("1.png", "a.png"));
    assert_false(test_same_pixels("0.png", "a.png"));
}

static void a_turntable_in_a_game_is_not_inside_the_player(void **state) {
    (void)state;
    test_write_text("seen.gdl", "Include \"plain.gdl\" Player = (Appearance = (\"Fill\" = true))");
    const char *game = "voxkiln render seen.gdl --level Hills --ticks 0 --distance 99 --size 48x27";
    assert_shell("%s --turntable --turn-frames 4 --frames 0:1 -o %%d.png; %s -o a.png", game, game);
    assert_true(test_same_pixels("0.png", "a.png"));
    assert_false(test_same_pixels("1.png", "a.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_films(a_range_includes_both_ends_and_fills_the_pattern),
        test_with_films(missing_folders_are_made),
        test_with_films(wrong_command_lines_say_what_to_do),
        test_with_films(a_frame_on_a_key_is_the_still_of_that_camera),
        test_with_films(a_turntable_circles_its_point_clockwise),
        test_with_films(a_turntable_stays_in_the_world),
        test_with_films(a_turntable_keeps_the_model_whole_and_large),
        test_with_films(a_vox_plays_its_own_animation),
        test_with_films(a_day_passes_from_the_given_time),
        test_with_films(a_game_goes_on_in_real_time),
        test_with_films(a_film_follows_the_player_into_another_level),
        test_with_films(a_turntable_in_a_game_is_not_inside_the_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
