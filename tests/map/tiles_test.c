// A map's tiles against one whole picture, and an updated map against a new one.
#include "app/map/shrink.h"
#include "tests/support/anvil.h"
#include "tests/support/films.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = APP_TILE_SIDE };

static int enter(void **state) {
    if (test_enter_scenes(state) != 0) return -1;
    test_write_text(
        "lakes.gdl",
        "Voxel Clay = \"#B74\"\n"
        "Voxel Water = (\"Color\" = \"#27A\" \"Liquid\" = true \"Transparency\" = 0.65)\n"
        "Voxel Lamp = (\"Color\" = \"#FD8\" \"Glow\" = 20)\n"
        "Landscape Land = Heightmap(Noise(40, 10) Voxel(Clay)\n"
        "    Heightmap(Plane 0 Voxel(Water) AirVoxel))\n"
        "Level Lakes = (Landscape = Land)\n");
    return 0;
}
#define test_with_lakes(test) cmocka_unit_test_setup_teardown(test, enter, test_leave_folder)

static bool differ(uint32_t a, uint32_t b) {
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > 2) return true;
    return false;
}

// Rays that graze an edge may round either way.
static void check_against_one_picture(const char *scene, const char *view) {
    assert_shell("rm -rf m && voxkiln map %s %s --scale 4 --samples 1 -o m && voxkiln render %s %s "
                 "--look-at 0,0,0 --ortho 256 --size 1024x1024 --lod 0 --background transparent "
                 "-o whole.png",
                 scene, view, scene, view);
    CoreImage whole = test_read_png("whole.png");
    int wrong = 0, wrong_at_seams = 0, covered = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        char path[64];
        (void)snprintf(path, sizeof path, "m/tiles/0/%d/%d.png", quarter % 2 - 1, quarter / 2 - 1);
        CoreImage tile = test_read_png(path);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = quarter % 2 * SIDE + i % SIDE, y = quarter / 2 * SIDE + i / SIDE;
            const uint32_t pixel = test_pixel(&tile, i % SIDE, i / SIDE);
            const bool is_wrong = differ(pixel, test_pixel(&whole, x, y));
            covered += (pixel & 255) == 255;
            wrong += is_wrong;
            wrong_at_seams +=
                is_wrong && (abs(2 * (x - SIDE) + 1) < 4 || abs(2 * (y - SIDE) + 1) < 4);
        }
        core_image_free(&tile);
    }
    core_image_free(&whole);
    assert_true(covered > SIDE * SIDE);
    assert_in_range(wrong, 0, 4 * SIDE * SIDE / 1000);
    assert_in_range(wrong_at_seams, 0, 16);
}

static void tiles_join_into_the_whole_picture_with_its_shadows(void **state) {
    (void)state;
    // The tower's shadow and the lamp's light cross the seams.
    assert_shell("printf 'box -30 0 -30 -20 60 -20 Clay\\nset 2 14 2 Lamp\\n' | "
                 "voxkiln edit lakes.gdl --world w.world");
    const char *scene = "w.world --box -110,-20,-100,120,63,100";
    check_against_one_picture(scene, "--view top --sun 310,25");
    check_against_one_picture(scene, "--view isometric --sun 250,30");
    check_against_one_picture(scene, "--view dimetric --sun 100,-40");
}

static void a_coarser_pixel_is_the_mean_of_the_light_of_four(void **state) {
    (void)state;
    static AppShrinker shrinker;
    static uint8_t fine[SIDE][SIDE][4], coarse[SIDE][SIDE][4];
    TestRandom random = {1};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            for (int i = 0; i < 4; i++)
                fine[y][x][i] = i == 3 && y < 200 ? 255
                                : y < 2           ? (uint8_t)(x / 2)
                                                  : (uint8_t)test_random_bits(&random);
    app_shrinker_init(&shrinker);
    app_shrink_into(&shrinker, (uint8_t *)fine, (uint8_t *)coarse, 1, 2);
    for (int i = 0; i < SIDE * SIDE / 4; i++) {
        const int x = i % (SIDE / 2), y = i / (SIDE / 2);
        double light = 0, alpha = 0;
        for (int corner = 0; corner < 4; corner++) {
            const uint8_t *pixel = fine[2 * y + corner / 2][2 * x + corner % 2];
            light += core_linear_from_srgb(pixel[1] / 255.0) * pixel[3];
            alpha += pixel[3];
        }
        const uint8_t *mean = coarse[y][SIDE / 2 + x];
        assert_close(mean[1], 255 * core_srgb_from_linear(light / alpha), y == 0 ? 1e-9 : 0.7);
        assert_close(mean[3], alpha / 4, 0.5);
    }
}

typedef struct {
    int drawn, tiles;
} Counts;

static Counts map(const char *options, const char *folder) {
    TestProcess process = test_shell("voxkiln map %s -o %s", options, folder);
    Counts counts = {-1, -1};
    char *end = strstr(process.out, "drew ");
    if (end) counts.drawn = (int)strtol(end + strlen("drew "), &end, 10);
    if (end) counts.tiles = (int)strtol(end + strlen(" of "), NULL, 10);
    assert_outcome(process, 0, "index.html: drew ");
    return counts;
}

static Counts update(const char *options) {
    const Counts counts = map(options, "m");
    assert_shell("rm -rf new && voxkiln map %s -o new && diff -r m new", options);
    return counts;
}

static void after_edits_only_some_tiles_are_drawn_and_none_is_stale(void **state) {
    (void)state;
    static const char *const maps[] = {
        "w.world --box -300,-16,-60,300,63,60 --sun 270,15 --scale 4",
        "w.world --box -250,-16,-30,250,63,30 --view 100,30 --sun 10,40 --samples 1",
    };
    TestRandom random = {7};
    assert_shell("echo 'set 0 -9 0 Clay' | voxkiln edit lakes.gdl --world w.world");
    for (size_t i = 0; i < CORE_COUNT(maps); i++) {
        const Counts first = map(maps[i], "m");
        assert_int_equal(first.drawn, first.tiles);
        assert_shell("echo 'set 9000 0 %zu Clay' | voxkiln edit w.world", i);
        assert_int_equal(map(maps[i], "m").drawn, 0);
        int drawn = 0;
        for (int trial = 0; trial < 2; trial++) {
            const int x = test_random_int(&random, -240, 240),
                      z = test_random_int(&random, -25, 25);
            assert_shell("echo 'box %d 0 %d %d 62 %d %s' | voxkiln edit w.world", x, z, x + 4,
                         z + 4, trial % 2 ? "Lamp" : "Clay");
            drawn += update(maps[i]).drawn;
        }
        assert_in_range(drawn, 1, 2 * first.tiles - 1);
    }
}

#define SMALL "plain.gdl --level Hills --scale 4 --box 0,-16,0,"

static void other_options_redraw_what_they_change(void **state) {
    (void)state;
    static const char *const changes[] = {"--sun 10,60",  "--exposure 1", "--samples 2", "--seed 3",
                                          "--view 90,90", "--scale 2",    "--redraw"};
    for (size_t i = 0; i < CORE_COUNT(changes); i++) {
        char options[128];
        (void)snprintf(options, sizeof options, SMALL "40,15,40 %s", changes[i]);
        map(SMALL "40,15,40", "m");
        assert_int_equal(update(options).drawn, 1);
    }
    assert_int_equal(map(SMALL "40,15,40 --title Other --threads 1 --memory 99", "m").drawn, 0);
    assert_shell("grep -q Other m/index.html && sed -i s/F00/00F/ plain.gdl");
    assert_int_equal(update(SMALL "40,15,40").drawn, 1);
    map(SMALL "500,15,40", "m");
    const Counts wider = update(SMALL "700,15,40");
    assert_int_equal(wider.tiles, 6 + 3 + 2 + 1);
    assert_int_equal(wider.drawn, 3 + 2 + 2 + 1);
}

static void only_its_own_files_are_replaced_or_removed(void **state) {
    (void)state;
    map(SMALL "300,15,40", "m");
    assert_shell("cd m && echo mine | tee notes.txt tiles/0/2/notes.txt tiles/0/2/5.png "
                 "tiles/0/2/5.js && cp tiles/0/2/0.png tiles/0/2/00.png && mkdir tiles/7 && "
                 "cp -r tiles/0/1 ../elsewhere && ln -s ../../../elsewhere tiles/0/9");
    assert_outcome(test_shell("voxkiln map " SMALL "40,15,40 -o m"), 0, ", and removed 5\n");
    TestProcess left = test_shell("find m elsewhere ! -type d -o -empty | LC_ALL=C sort | xargs");
    assert_string_equal(left.out,
                        "elsewhere/0.js elsewhere/0.png m/index.html m/leaflet/LICENSE "
                        "m/leaflet/leaflet.css m/leaflet/leaflet.js m/notes.txt m/tiles/0/0/0.js "
                        "m/tiles/0/0/0.png m/tiles/0/2/00.png m/tiles/0/2/5.js m/tiles/0/2/5.png "
                        "m/tiles/0/2/notes.txt m/tiles/0/9 m/tiles/7\n");
    test_process_free(&left);
    assert_shell("grep -q Agafonkin m/leaflet/LICENSE");
    static const char *const ours[] = {"index.html", "leaflet/leaflet.js", "tiles/0/0/0.png",
                                       "tiles/0/0/0.js"};
    for (size_t i = 0; i < CORE_COUNT(ours); i++) {
        assert_shell("rm -rf n && mkdir -p n/leaflet n/tiles/0/0 && echo mine >n/%s", ours[i]);
        assert_outcome(test_shell("voxkiln map " SMALL "40,15,40 -o n"), 1, "is in the way");
        assert_shell("[ \"$(find n -type f | xargs cat)\" = mine ]");
    }
}

static void lost_and_damaged_tiles_are_drawn_again(void **state) {
    (void)state;
    map(SMALL "500,15,40", "m");
    assert_shell(
        "cp -r m whole && cd m/tiles/0 && rm 0/0.js && truncate -s 900 2/0.png && "
        ": >3/0.png && printf XXXX | dd of=1/0.png bs=1 seek=900 conv=notrunc status=none");
    assert_int_equal(map(SMALL "500,15,40", "m").drawn, 7);
    assert_shell("diff -r m whole");
}

#define LARGE "voxkiln map plain.gdl --level Hills --box -260,-16,-130,250,15,120 --scale 4 "

static void parts_and_killed_runs_come_out_as_one_run(void **state) {
    (void)state;
    assert_outcome(test_shell(LARGE "-o whole"), 0, "drew 25 of 25 tiles\n");
    assert_shell(
        "seq 3 | parallel --will-cite \"$VOXKILN\" map plain.gdl --level Hills "
        "--box -260,-16,-130,250,15,120 --scale 4 --threads 1 --part {}/3 -o m >parts.txt && "
        "diff -r m/tiles/0 whole/tiles/0 && [ $(grep -c 'in part ./3' parts.txt) = 3 ]");
    assert_in_range(
        map("plain.gdl --level Hills --box -260,-16,-130,250,15,120 --scale 4", "m").drawn, 1, 6);
    assert_outcome(test_shell(LARGE "--part 1/999 -o m"), 0, "drew 0 of 0 tiles");
    assert_shell("diff -r m whole");
    assert_shell(
        "\"$VOXKILN\" map plain.gdl --level Hills --box -260,-16,-130,250,15,120 --scale 4 "
        "--threads 1 -o killed & until compgen -G 'killed/tiles/0/*/*.png' || ! kill -0 $!; "
        "do sleep 0.01; done; kill -KILL $!; wait; " LARGE
        "-o killed | grep -v 'drew 25' && diff -r -x '.voxkiln-*' killed whole");
}

static void a_model_gets_a_scale_that_suits_it_and_large_land_coarser_cells(void **state) {
    (void)state;
    map("cube.vox", "m");
    CoreImage tile = test_read_png("m/tiles/0/0/0.png");
    assert_int_equal(test_pixel(&tile, 63, 63) & 255, 255);
    assert_int_equal(test_pixel(&tile, 64, 63), 0);
    core_image_free(&tile);
    assert_int_equal(map("plain.gdl --box 0,-64,0,8191,63,8191 --scale 0.0625", "m").tiles, 1);
    tile = test_read_png("m/tiles/0/0/0.png");
    assert_int_equal(test_pixel(&tile, 511, 511) & 255, 255);
    core_image_free(&tile);
}

static void from_the_top_each_cell_is_a_pixel_of_its_own_color(void **state) {
    (void)state;
    assert_shell("echo 'set 20 -1 20 #f00' | voxkiln edit plain.gdl --world w.world");
    map("w.world --box 0,-8,0,40,8,40", "m");
    CoreImage tile = test_read_png("m/tiles/0/0/0.png");
    for (int i = 0; i < 9; i++) {
        const uint32_t pixel = test_pixel(&tile, 19 + i % 3, 19 + i / 3);
        assert_int_equal(differ(pixel, test_pixel(&tile, 10, 10)), i == 4);
    }
    assert_true(test_pixel(&tile, 20, 20) >> 24 > 200);
    core_image_free(&tile);
}

static void only_the_tiles_round_a_saved_chunk_are_drawn_again(void **state) {
    (void)state;
    TestMcStyle style = {TEST_MC_1_18, .seed = 1};
    const TestPath regions = test_mc_save("Home 1.2", style.age, core_cell(0, 70, 0));
    for (int i = 0; i < 4; i++) test_mc_add(regions.text, &style, 8 + i % 2, 8 + i / 2);
    test_mc_add(regions.text, &style, -60008, 70008);
    const Counts first = map("'Home 1.2'", "m");
    assert_shell(
        "[ $(find m/tiles/0 -name '*.png' | wc -l) = 2 ] && grep -q '\"Home 1.2\"' m/index.html");
    assert_int_equal(map("'Home 1.2'", "m").drawn, 0);
    style.seed = 2;
    test_mc_add(regions.text, &style, 9, 9);
    assert_in_range(update("'Home 1.2'").drawn, 1, first.tiles / 2 + 1);
    test_mc_store(regions.text, 9, 8, 2, (CoreBytes){(uint8_t[]){"no zlib"}, 7});
    assert_outcome(test_command("map 'Home 1.2' -o m"), 1, "chunk 9, 8");
    CoreImage tile = test_read_png("m/tiles/0/0/0.png");
    assert_int_equal(test_pixel(&tile, 9 * 16 - 1, 8 * 16) & 255, 255);
    assert_int_equal(test_pixel(&tile, 9 * 16, 8 * 16), 0);
    core_image_free(&tile);
    assert_shell("rm '%s'/r.-*", regions.text);
    test_mc_add(regions.text, &style, 9, 8);
    assert_int_equal(update("'Home 1.2'").tiles, 1);
}

static void a_tile_with_a_hole_is_drawn_until_its_chunk_is_mended(void **state) {
    (void)state;
    const TestMcStyle style = {.age = TEST_MC_1_18, .seed = 1};
    const TestPath regions = test_mc_save("save", style.age, core_cell(128, 70, 128));
    for (int i = 0; i < 2; i++) test_mc_add(regions.text, &style, 8 + i, 8);
    test_mc_add(regions.text, &style, 208, 208);
    // Its header stays as it is, and so does not tell of the mending.
    assert_shell("cp save/region/r.0.0.mca sound && printf damage | "
                 "dd of=save/region/r.0.0.mca bs=1 conv=notrunc status=none "
                 "seek=$((4096 * $(od -An -tu1 -j $((4 * (8 * 32 + 9) + 2)) -N1 sound) + 5))");
    for (int run = 0; run < 2; run++)
        assert_outcome(test_command("map save -o m"), 1, "chunk 9, 8");
    assert_shell("cp sound save/region/r.0.0.mca");
    const Counts mended = update("save");
    assert_in_range(mended.drawn, 1, mended.tiles / 2 + 1);
    assert_int_equal(map("save", "m").drawn, 0);
}

static void mistakes_are_named_and_make_nothing(void **state) {
    (void)state;
    static const struct {
        const char *words, *message;
        int status;
    } cases[] = {
        {"map plain.gdl -o m", "choose a part of it with --box", 2},
        {"map cube.vox -o m --view front", "from at least 10 degrees up", 2},
        {"map cube.vox -o m --view sideways", "--view sideways: a map's is top", 2},
        {"map cube.vox -o m --part 3/2", "the parts count from 1 to 2", 2},
        {"map cube.vox -o m --part 0/2", "0 is outside the range", 2},
        {"map cube.vox -o m --scale 0", "0 is outside the range", 2},
        {"map cube.vox -o -", "needs a folder", 2},
        {"map plain.gdl -o m --box 0,-20000,0,9,0,9", "may be 16384 cells high", 2},
        {"map plain.gdl -o m --box 0,-9,0,999999999,0,999999999", "over 1048576 tiles", 1},
        {"map empty.vox -o m", "empty.vox: has no cells to map", 1},
        {"map cube.vox -o m --box 50,0,0,60,9,9", "no cells to map in the box", 1},
        {"map cube.vox -o cube.vox", "cube.vox: is not a folder", 1},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++)
        assert_outcome(test_command(cases[i].words), cases[i].status, cases[i].message);
    assert_false(test_file_exists("m"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_lakes(tiles_join_into_the_whole_picture_with_its_shadows),
        cmocka_unit_test(a_coarser_pixel_is_the_mean_of_the_light_of_four),
        test_with_lakes(after_edits_only_some_tiles_are_drawn_and_none_is_stale),
        test_with_scenes(other_options_redraw_what_they_change),
        test_with_scenes(only_its_own_files_are_replaced_or_removed),
        test_with_scenes(lost_and_damaged_tiles_are_drawn_again),
        test_with_scenes(parts_and_killed_runs_come_out_as_one_run),
        test_with_scenes(a_model_gets_a_scale_that_suits_it_and_large_land_coarser_cells),
        test_with_scenes(from_the_top_each_cell_is_a_pixel_of_its_own_color),
        test_in_folder(only_the_tiles_round_a_saved_chunk_are_drawn_again),
        test_in_folder(a_tile_with_a_hole_is_drawn_until_its_chunk_is_mended),
        test_with_scenes(mistakes_are_named_and_make_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
