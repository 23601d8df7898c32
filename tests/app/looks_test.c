// What pictures must show, in each renderer: parallel views, water, distance and mirrors.
#include "core/math/maths.h"
#include "tests/support/films.h"
#include "tests/support/playing.h"
#include "tests/support/scenes.h"

#include <math.h>

#define WATER "Voxel Water = ('Color' = '#279' 'Liquid' = true 'Transparency' = 0.7) "
#define SEA(bed) WATER "Landscape L = Sea(0 Voxel(Water) Heightmap(Plane " bed " '#DC9' AirVoxel)) "

static const char *const renderers[] = {"raycast", "hybrid", "triangle"};

static CoreImage picture(const char *format, ...) CORE_PRINTF(1, 2);
static CoreImage picture(const char *format, ...) {
    char options[400], words[512];
    va_list arguments;
    va_start(arguments, format);
    test_format_list(options, sizeof options, format, arguments);
    va_end(arguments);
    (void)snprintf(words, sizeof words, "render -o a.png %s", options);
    assert_outcome(test_command(words), 0, "");
    return test_read_png("a.png");
}

static int channel(const CoreImage *image, int x, int y, int index) {
    return image->rgba[4 * (y * image->width + x) + index];
}

// These free their pictures.
static int count_color(CoreImage image, uint32_t color) {
    int count = 0;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) count += test_pixel(&image, x, y) >> 8 == color;
    core_image_free(&image);
    return count;
}

static int count_apart(CoreImage a, CoreImage b, int first_row, int threshold) {
    int count = 0;
    for (int y = first_row; y < a.height; y++)
        for (int x = 0; x < a.width; x++) {
            int most = 0;
            for (int i = 0; i < 3; i++)
                most = core_max(most, abs(channel(&a, x, y, i) - channel(&b, x, y, i)));
            count += most > threshold;
        }
    core_image_free(&a);
    core_image_free(&b);
    return count;
}

// Between the picture's edge and the nearest pixel that is not transparent.
static int margin(CoreImage image) {
    int least = INT32_MAX;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            if (channel(&image, x, y, 3))
                least = core_min(least, core_min(core_min(x, image.width - 1 - x),
                                                 core_min(y, image.height - 1 - y)));
    core_image_free(&image);
    return least;
}

static void a_parallel_view_of_a_plain_is_all_ground(void **state) {
    (void)state;
    static const char *const views[] = {
        "--ortho 100 --camera 20,20,20 --look-at 0,0,0",
        "--ortho 100 --camera 20,20,20 --look-at 0,0,0 --renderer hybrid",
        "--ortho 100 --camera 20,20,20 --look-at 0,0,0 --renderer triangle",
        "--ortho 40 --camera 9,9,9 --look-at 0,0,0 --renderer reference --distance 60",
        "--ortho 100 --camera 0,1,20 --look-at 0,0,0",
        "--ortho 30000 --camera 20,20,20 --look-at 0,0,0",
        "--ortho 30000",
        "--ortho 50 --distance 100"};
    for (size_t i = 0; i < CORE_COUNT(views); i++)
        assert_int_equal(
            count_color(picture("plain.gdl --size 32x18 --pass normal %s", views[i]), 0x80ff80),
            32 * 18);
}

static void a_parallel_camera_indoors_stays_there(void **state) {
    (void)state;
    test_write_game("room.gdl", "Landscape L = Box((-9,0,-9) (9,9,9) AirVoxel Box((-10,0,-10) "
                                "(10,10,10) '#F00' Heightmap(Plane 0 '#0F0' AirVoxel)))");
    const char *options = "room.gdl --size 32x32 --pass albedo --ortho 14 --look-at 0,0,0";
    assert_in_range(count_color(picture("%s --camera 3,5,3", options), 0x00ff00), 600, 1024);
    assert_int_equal(count_color(picture("%s --camera 3,12,3", options), 0xff0000), 1024);
}

static void a_fitted_model_is_whole_from_anywhere(void **state) {
    (void)state;
    static const char *const views[] = {"--camera -2000,2000,2000", "--camera 0,900,1",
                                        "--camera 1,1,1", "--camera 30,0,0 --look-at 0,3,1",
                                        "--look-at 2,2,2"};
    const char *options = "--ortho fit --size 96x64 --background transparent";
    for (size_t i = 0; i < CORE_COUNT(views); i++)
        assert_in_range(margin(picture("cube.vox %s %s", options, views[i])), 1, 5);
    static const char *const films[] = {"--turntable --camera 30,30,0",
                                        "--turntable --look-at 3,3,0", "--path path.txt"};
    test_write_text("path.txt", "0 9,9,9 3,0,0\n30 -9,9,0 0,-2,0\n");
    for (size_t i = 0; i < CORE_COUNT(films); i++) {
        assert_in_range(margin(picture("cube.vox %s %s --frames 15:15", options, films[i])), 1, 32);
        assert_int_equal(remove("a.png"), 0);
    }
}

static int slope_at(const CoreImage *image, int x, int y) {
    return channel(image, x + 2, y + 2, 2) - channel(image, x, y, 2);
}

// How like themselves the picture's changes are at best, when shifted by 8 pixels or more. It is 1
// for a pattern.
static double likeness(CoreImage image) {
    const int side = image.width / 2 - 2;
    double best = 0;
    for (int shift = 0; shift < side * side; shift++) {
        const int right = shift % side, down = shift / side;
        double both = 0, first = 1, second = 1;
        for (int y = 0; y < side && right + down >= 8; y++)
            for (int x = 0; x < side; x++) {
                const int a = slope_at(&image, x, y), b = slope_at(&image, x + right, y + down);
                both += a * b;
                first += a * a;
                second += b * b;
            }
        best = fmax(best, both / sqrt(first * second));
    }
    core_image_free(&image);
    return best;
}

static void ripples_make_no_pattern(void **state) {
    (void)state;
    test_write_game("sea.gdl", SEA("-30"));
    for (int height = 10; height <= 300; height *= 3)
        assert_close(likeness(picture("sea.gdl --size 96x96 --ortho %d", height)), 0, 0.35);
}

static void water_moves_with_time_alone(void **state) {
    (void)state;
    test_write_game("sea.gdl", SEA("-30") "Level A = (Landscape = L PlayerSpawnPoint = (0, 6, 0))");
    for (size_t i = 0; i < CORE_COUNT(renderers); i++) {
        assert_shell("voxkiln render sea.gdl --size 64x36 --distance 200 --renderer %s --fps 1 "
                     "--frames 0:1 -o %zu_%%d.png",
                     renderers[i], i);
        char first[16], second[16];
        (void)snprintf(first, sizeof first, "%zu_0.png", i);
        (void)snprintf(second, sizeof second, "%zu_1.png", i);
        assert_true(count_apart(test_read_png(first), test_read_png(second), 0, 4) > 100);
    }
    const char *options = "sea.gdl --size 64x36 --distance 200";
    assert_int_equal(count_apart(picture("%s", options), test_read_png("0_0.png"), 0, 0), 0);
    assert_int_equal(count_apart(picture("%s --ticks 60", options), test_read_png("0_1.png"), 0, 0),
                     0);
    assert_int_equal(remove("a.png"), 0);
    assert_int_equal(
        count_apart(picture("%s --frames 30:30", options), test_read_png("0_1.png"), 0, 0), 0);
    // A frame that was finished at another rate is not kept.
    assert_shell("voxkiln render %s --fps 2 --frames 0:1 -o 0_%%d.png", options);
    assert_false(test_same_pixels("0_1.png", "a.png"));
}

static void a_sea_has_its_colour_at_every_level_of_detail(void **state) {
    (void)state;
    static const char *const seas[] = {
        SEA("-3"), SEA("-1"), SEA("-21"),
        WATER "Landscape L = Sea(37 Voxel(Water) Heightmap(Plane 32 '#DC9' AirVoxel))"};
    const char *options = "sea.gdl --size 96x54 --camera 0,300,0 --look-at 0,0,-150 --fov 60";
    for (size_t i = 0; i < CORE_COUNT(seas); i++) {
        test_write_game("sea.gdl", seas[i]);
        assert_int_equal(count_apart(picture("%s --lod 0", options), picture("%s", options), 0, 4),
                         0);
    }
    test_write_game("sea.gdl", seas[0]);
    static const char *const others[] = {"hybrid", "triangle", "hybrid --surface smooth"};
    for (size_t i = 0; i < CORE_COUNT(others); i++)
        assert_in_range(count_apart(picture("%s", options),
                                    picture("%s --renderer %s", options, others[i]), 0, 8),
                        0, 100);
}

static void thin_walls_stay_at_any_distance(void **state) {
    (void)state;
    static const char *const lands[] = {
        "Box((-96,0,-5) (95,63,-5) '#F00' ",
        "Box((-95,0,-125) (94,62,-6) AirVoxel Box((-96,0,-126) (95,63,-5) '#F00' "};
    for (int i = 0; i < 2; i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "Landscape L = %s Heightmap(Add(Plane -9 Noise(50, 2)) '#0F0' AirVoxel))%s",
                       lands[i], i ? ")" : "");
        test_write_game("wall.gdl", text);
        for (int lod = 1; lod <= 8; lod *= 2)
            assert_int_equal(count_color(picture("wall.gdl --size 32x16 --ortho 56 --pass albedo "
                                                 "--lod %d --camera 0,32,99 --look-at 0,32,0",
                                                 lod),
                                         0xff0000),
                             32 * 16);
    }
}

static void a_thin_cover_stays_at_any_distance(void **state) {
    (void)state;
    static const char *const lands[] = {
        "Landscape L = Heightmap(Plane 2 '#864' Heightmap(Plane 3 '#484' AirVoxel))",
        "Landscape L = Box((-999,-1,-999) (999,-1,999) '#333' Heightmap(Plane 0 '#484' AirVoxel))",
        WATER "Landscape L = Sea(3 Voxel(Water) Heightmap(Plane 1 '#DC9' AirVoxel))",
        WATER "Landscape L = Box((-999,-3,-999) (999,-1,999) Voxel(Water) Heightmap(Plane 0 '#DC9' "
              "AirVoxel))"};
    const char *options = "land.gdl --size 48x27 --camera 0,300,0 --look-at 0,0,-150 --fov 40";
    for (size_t i = 0; i < CORE_COUNT(lands); i++) {
        test_write_game("land.gdl", lands[i]);
        assert_int_equal(count_apart(picture("%s --lod 0", options), picture("%s", options), 0, 4),
                         0);
    }
}

static void write_tower(const char *ground, int away) {
    char text[800];
    (void)snprintf(text, sizeof text,
                   "%s Level A = (Landscape = L PlayerSpawnPoint = (0, 3, 0)) "
                   "Item Tower = (Attr = ('Static' = true) Appearance = ('Width' = 17 'Height' = "
                   "17 'Depth' = 3 'Fill' = true 'Color' = '#F00')) "
                   "Handler E = On('Entered') Sequence(Condition(Self == Level) Action "
                   "Level.Spawn('Tower', (0, 8.5, %d)))",
                   ground, -away);
    test_write_game("tower.gdl", text);
}

static void a_sleeping_object_shows_while_it_covers_a_pixel(void **state) {
    (void)state;
    const char *plain = "Landscape L = Heightmap(Plane 0 '#0F0' AirVoxel)";
    const char *options = "tower.gdl --ticks 20 --size 161x90 --distance 2000";
    write_tower(plain, 155);
    for (size_t i = 0; i < CORE_COUNT(renderers); i++)
        assert_in_range(
            count_color(picture("%s --pass albedo --renderer %s", options, renderers[i]), 0xff0000),
            42, 64);
    // The tower is out of this picture, and its shadow is not.
    const char *shadow = "--camera 0,9,-110 --look-at 0,0,-112 --fov 30 --sun 0,10";
    CoreImage shaded = picture("%s %s", options, shadow);
    write_tower(plain, 900);
    assert_true(count_apart(shaded, picture("%s %s", options, shadow), 0, 20) > 161 * 80);
    assert_true(count_color(picture("%s --pass albedo", options), 0xff0000) > 0);
}

static void water_mirrors_objects(void **state) {
    (void)state;
    static const char *const views[] = {"", "--renderer hybrid", "--renderer reference",
                                        "--ortho 50 --camera 0,5,0 --look-at 0,0,-40"};
    for (size_t i = 0; i < CORE_COUNT(views); i++) {
        const char *options = "tower.gdl --ticks 1 --size 64x36 --distance 150 --sun 180,40";
        write_tower(SEA("-9"), 40);
        CoreImage near = picture("%s %s", options, views[i]);
        write_tower(SEA("-9"), -4000);
        assert_true(count_apart(near, picture("%s %s", options, views[i]), 22, 20) > 60);
    }
}

static void water_in_a_sealed_room_mirrors_no_sky(void **state) {
    (void)state;
    test_write_game("cave.gdl", WATER "Landscape L = Box((-9,-60,-9) (9,-50,9) Sphere((0,-55,-5) 3 "
                                      "Voxel(Water) AirVoxel) Heightmap(Plane 0 '#888' AirVoxel))");
    const char *options = "cave.gdl --size 64x36 --distance 99 --camera 0,-54,5 --look-at 0,-55,-5";
    assert_in_range(
        count_apart(picture("%s", options), picture("%s --renderer hybrid", options), 0, 12), 0,
        10);
}

#define GROUND "Heightmap(Plane 0 '#DC9' AirVoxel)"

static uint32_t middle_of(CoreImage image) {
    const uint32_t color = test_pixel(&image, image.width / 2, image.height / 2) >> 8;
    core_image_free(&image);
    return color;
}

static int distance_between(uint32_t a, uint32_t b) {
    int most = 0;
    for (int shift = 0; shift < 24; shift += 8)
        most = core_max(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return most;
}

// The colour in the middle of a narrow view of a landscape.
static uint32_t color_in(const char *voxels, const char *land, const char *view,
                         const char *renderer) {
    char text[2000];
    (void)snprintf(text, sizeof text, "%s Landscape L = %s", voxels, land);
    test_write_game("land.gdl", text);
    return middle_of(
        picture("land.gdl --size 33x33 --fov 4 --distance 200 %s --renderer %s", view, renderer));
}

static void a_raised_tank_is_as_deep_as_its_water(void **state) {
    (void)state;
    static const char *const all[] = {"raycast", "reference", "hybrid", "triangle",
                                      "hybrid --surface smooth"};
    const char *view = "--camera 0,40,1 --look-at 0,0,0";
    for (size_t i = 0; i < CORE_COUNT(all); i++) {
        const uint32_t pool =
            color_in(WATER, "Box((-6,0,-6) (6,0,6) Voxel(Water) " GROUND ")", view, all[i]);
        const uint32_t tank =
            color_in(WATER, "Box((-6,30,-6) (6,30,6) Voxel(Water) " GROUND ")", view, all[i]);
        assert_in_range(distance_between(pool, tank), 0, 8);
        assert_true(distance_between(pool, color_in(WATER, GROUND, view, all[i])) > 10);
    }
}

static void water_ends_at_the_side_of_a_tank(void **state) {
    (void)state;
    static const char *const views[] = {"--camera 0,34,4 --look-at 0,0,-30",
                                        "--camera 0,28,0 --look-at 0,0,-28"};
    // The ground is near in one and far in the other, with the same water before it.
    const char *tank = "Box((-2,25,-2) (2,30,2) Voxel(Water) ";
    for (size_t i = 0; i < 2 * CORE_COUNT(renderers); i++) {
        uint32_t colors[2];
        for (int is_near = 0; is_near < 2; is_near++) {
            char land[200];
            (void)snprintf(land, sizeof land, "%s Heightmap(Plane %d '#DC9' AirVoxel))", tank,
                           20 * is_near);
            colors[is_near] = color_in(WATER, land, views[i % 2], renderers[i / 2]);
        }
        assert_in_range(distance_between(colors[0], colors[1]), 0, 8);
    }
}

static void a_tank_does_not_hide_the_pool_under_it(void **state) {
    (void)state;
    const char *view = "--camera 0,40,1 --look-at 0,0,0";
    const uint32_t both = color_in(
        WATER,
        "Box((-6,30,-6) (6,30,6) Voxel(Water) Box((-6,0,-6) (6,1,6) Voxel(Water) " GROUND "))",
        view, "raycast");
    const uint32_t pool =
        color_in(WATER, "Box((-6,0,-6) (6,2,6) Voxel(Water) " GROUND ")", view, "raycast");
    assert_in_range(distance_between(both, pool), 0, 8);
}

static void every_clear_material_tints_a_ray(void **state) {
    (void)state;
    char voxels[800] = "", land[800] = "Over(" GROUND;
    for (int pane = 0; pane < 6; pane++) {
        size_t end = strlen(voxels);
        (void)snprintf(voxels + end, sizeof voxels - end,
                       "Voxel G%d = ('Color' = '%s' 'Transparency' = 0.9%d) ", pane,
                       pane ? "#FFF" : "#F00", pane);
        end = strlen(land);
        (void)snprintf(land + end, sizeof land - end,
                       " Box((-6,%d,-6) (6,%d,6) Voxel(G%d) AirVoxel)%s", 2 * pane + 1,
                       2 * pane + 1, pane, pane == 5 ? ")" : "");
    }
    const char *view = "--camera 0,40,1 --look-at 0,0,0";
    const uint32_t color = color_in(voxels, land, view, "raycast");
    assert_true((color >> 16) > (color >> 8 & 255) + 40);
    for (size_t i = 1; i < CORE_COUNT(renderers); i++)
        assert_in_range(distance_between(color, color_in(voxels, land, view, renderers[i])), 0, 8);
}

static void mirrors_show_glass(void **state) {
    (void)state;
    const char *voxels = "Voxel Mirror = ('Color' = '#FFF' 'Shine' = 1) "
                         "Voxel Glass = ('Color' = '#F00' 'Transparency' = 0.7)";
    const char *land =
        "Box((-6,4,-10) (6,16,-10) Voxel(Glass) Heightmap(Plane 0 Voxel(Mirror) AirVoxel))";
    static const char *const views[] = {"--camera 0,10,10 --look-at 0,0,0",
                                        "--camera 0,10,10 --look-at 0,0,0 --ortho 2"};
    for (size_t i = 0; i < 2 * CORE_COUNT(renderers); i++) {
        const uint32_t color = color_in(voxels, land, views[i % 2], renderers[i / 2]);
        assert_true((color >> 16) > (color & 255) + 40);
    }
}

static void lamps_light_glass_and_water(void **state) {
    (void)state;
    const char *voxels = WATER "Voxel Lamp = ('Color' = '#FFF' 'Glow' = 6) "
                               "Voxel Glass = ('Color' = '#FFF' 'Transparency' = 0.2)";
    static const char *const lands[] = {
        "Box((2,2,0) (2,2,0) Voxel(Lamp) Sea(0 Voxel(Water) Heightmap(Plane -40 '#000' AirVoxel)))",
        "Box((2,2,0) (2,2,0) Voxel(Lamp) Sea(0 Voxel(Glass) Heightmap(Plane -40 '#000' "
        "AirVoxel)))"};
    const char *view = "--camera 0,9,1 --look-at 0,0,0 --time 0";
    for (size_t i = 0; i < CORE_COUNT(lands); i++) {
        const uint32_t color = color_in(voxels, lands[i], view, "raycast");
        assert_true((color & 255) > 70);
        for (size_t other = 1; other < CORE_COUNT(renderers); other++)
            assert_in_range(
                distance_between(color, color_in(voxels, lands[i], view, renderers[other])), 0, 8);
    }
}

static void a_felled_forest_leaves_no_trace_from_afar(void **state) {
    (void)state;
    test_write_game("trees.gdl",
                    "Landscape T = Box((0,0,0) (0,4,0) '#753' Sphere((0,5,0) 2.6 '#283' AirVoxel)) "
                    "Landscape L = Over(" GROUND " Scatter(Plane 0 12 0.9 Landscape(T)))");
    // Level with the trees, so that it takes under half of most coarse cells.
    test_write_text("fell.txt", "box -999 0 -999 999 8 999 air\n");
    assert_shell("voxkiln edit trees.gdl --world felled.world < fell.txt");
    for (int lod = 1; lod <= 8; lod *= 2) {
        const char *options =
            "trees.gdl --size 48x48 --ortho 400 --camera 0,99,1 --look-at 0,0,0 --pass albedo";
        assert_true(count_color(picture("%s --lod %d", options, lod), 0x228833) > 20);
        assert_int_equal(
            count_color(picture("%s --lod %d --world felled.world", options, lod), 0xddcc99),
            48 * 48);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scenes(a_parallel_view_of_a_plain_is_all_ground),
        test_with_scenes(a_parallel_camera_indoors_stays_there),
        test_with_scenes(a_fitted_model_is_whole_from_anywhere),
        test_with_scenes(ripples_make_no_pattern),
        test_with_scenes(water_moves_with_time_alone),
        test_with_scenes(a_sea_has_its_colour_at_every_level_of_detail),
        test_with_scenes(thin_walls_stay_at_any_distance),
        test_with_scenes(a_thin_cover_stays_at_any_distance),
        test_with_scenes(a_sleeping_object_shows_while_it_covers_a_pixel),
        test_with_scenes(water_mirrors_objects),
        test_with_scenes(water_in_a_sealed_room_mirrors_no_sky),
        test_with_scenes(a_raised_tank_is_as_deep_as_its_water),
        test_with_scenes(water_ends_at_the_side_of_a_tank),
        test_with_scenes(a_tank_does_not_hide_the_pool_under_it),
        test_with_scenes(every_clear_material_tints_a_ray),
        test_with_scenes(mirrors_show_glass),
        test_with_scenes(lamps_light_glass_and_water),
        test_with_scenes(a_felled_forest_leaves_no_trace_from_afar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
