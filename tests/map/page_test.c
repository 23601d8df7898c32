// A map's page, opened from a file in Chromium.
#include "core/math/maths.h"
#include "tests/support/films.h"

#include <stdlib.h>
#include <string.h>

#define BROWSE "node '" VOXKILN_SOURCE_DIR "/tests/map/browse.js' "
#define HILLS "plain.gdl --level Hills "

enum { WIDTH = 800, HEIGHT = 600, POINTS = 12 };

typedef struct {
    char steps[1536], cells[2048];
} Visit;

#define append(text, ...)                                                                          \
    (void)snprintf((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

// With `middle` in the window's, and a cell 4 pixels wide.
static void point_about(Visit *visit, const char *folder, CoreVec3 middle, double azimuth,
                        double elevation) {
    VxkWorld *world = vxk_world_open(&(VxkWorldDef){.scene = "plain.gdl", .level = "Hills"}, NULL);
    const CoreVec3 way = core_vec3_from_angles(azimuth + 180, -elevation),
                   right = core_vec3_from_angles(azimuth + 270, 0),
                   up = core_vec3_cross(right, way);
    // The page puts a whole pixel there.
    const double across =
                     round(4 * core_vec3_dot(middle, right)) / 4 - core_vec3_dot(middle, right),
                 upward = round(4 * core_vec3_dot(middle, up)) / 4 - core_vec3_dot(middle, up);
    TestRandom random = {(uint64_t)azimuth};
    append(visit->steps, "open '%s/index.html#%.0f,0,%.0f,2' ", folder, middle.x, middle.z);
    for (int i = 0; i < POINTS; i++) {
        const int x = test_random_int(&random, -120, 120), y = test_random_int(&random, -60, 60);
        CoreVec3 from = core_vec3_add(middle, core_vec3_scale(way, -100));
        from = core_vec3_add(from, core_vec3_scale(right, across + (x + 0.5) / 4));
        from = core_vec3_add(from, core_vec3_scale(up, upward - (y + 0.5) / 4));
        VxkHit hit;
        assert_true(vxk_cast(world, &(VxkRay){{from.x, from.y, from.z}, {way.x, way.y, way.z}, 999},
                             &hit, 1, NULL));
        append(visit->steps, "point %d,%d ", WIDTH / 2 + x, HEIGHT / 2 + y);
        append(visit->cells, "x %d, y %d, z %d\n", hit.cell.x, hit.cell.y, hit.cell.z);
    }
    vxk_world_close(world);
}

static void the_cell_under_the_pointer_is_the_one_that_a_ray_hits(void **state) {
    (void)state;
    assert_shell("voxkiln map " HILLS "--box -70,-32,-70,70,31,70 --scale 4 -o top && "
                 "voxkiln map " HILLS "--box -90,-32,-90,90,31,90 --view 300,40 -o slant && "
                 "voxkiln map " HILLS "--box 999999900,-32,-1000000100,1000000100,31,-999999900 "
                 "--view 135,35 -o far");
    Visit visit = {0};
    point_about(&visit, "top", core_vec3(0, 0, 0), 180, 90);
    append(visit.steps, "point 670,300 pass 690,300 "); // Past the box's edge, in the same tile.
    VxkWorld *world = vxk_world_open(&(VxkWorldDef){.scene = "plain.gdl", .level = "Hills"}, NULL);
    VxkHit hit;
    assert_true(vxk_cast(world, &(VxkRay){{67.5, 99, 0.5}, {0, -1, 0}, 999}, &hit, 1, NULL));
    vxk_world_close(world);
    append(visit.cells, "x 67, y %d, z 0\n\n", hit.cell.y);
    point_about(&visit, "slant", core_vec3(0, 0, 0), 300, 40);
    point_about(&visit, "far", core_vec3(1e9, 0, -1e9), 135, 35);
    TestProcess process = test_shell(BROWSE "%s", visit.steps);
    assert_string_equal(process.err, "");
    for (size_t at = 0; visit.cells[at]; at += strcspn(visit.cells + at, "\n") + 1)
        if (strncmp(process.out + at, visit.cells + at, strcspn(visit.cells + at, "\n") + 1) != 0)
            fail_msg("'%.40s' is not '%.40s'", process.out + at, visit.cells + at);
    assert_outcome(process, 0, "");
}

static void it_shows_the_tiles_keeps_its_place_and_takes_a_name_as_text(void **state) {
    (void)state;
#define NAME "<!--<script>&amp;\"<img src=x onerror=top.ran=1>\\ @SETTINGS@ \xc3\xa9"
    assert_int_equal(rename("plain.gdl", NAME ".gdl"), 0);
    assert_shell(
        "voxkiln map '%s.gdl' --level Hills --box -128,-32,-128,127,31,127 --scale 4 -o 'a b%%' && "
        "voxkiln map cube.vox --title $'</script><b>\\xff\\n' -o cube",
        NAME);
    TestProcess process = test_shell(
        BROWSE "open 'a b%%/index.html#0,0,0,2' shoot fine.png print document.title "
               "print 'title.textContent' print 'window.ran' "
               "drag 400,300,440,280 print location.hash "
               "print 'location.hash = \"#0,5,0,1\"' await 'map.getZoom() == -1' "
               "open 'a b%%/index.html#0,5,0,1' shoot coarse.png "
               "open 'a b%%/index.html#nonsense,1e999' print location.hash "
               "open cube/index.html print 'title.innerHTML' print 'title.children.length'");
    assert_string_equal(process.err, "");
    assert_string_equal(process.out,
                        NAME "\n" NAME "\nundefined\n#-10,0,5,2\n#0,5,0,1\n#0,-12,0,1\n"
                             "&lt;/script&gt;&lt;b&gt;\xef\xbf\xbd?\n0\n");
    assert_outcome(process, 0, "");
    const char *const pairs[][2] = {{"fine.png", "a b%/tiles/0/-1/0.png"},
                                    {"coarse.png", "a b%/tiles/1/-1/0.png"}};
    for (size_t i = 0; i < CORE_COUNT(pairs); i++) {
        CoreImage shot = test_read_png(pairs[i][0]), tile = test_read_png(pairs[i][1]);
        for (int y = 0; y < 200; y++)
            for (int x = 1; x <= 200; x++)
                assert_int_equal(test_pixel(&shot, WIDTH / 2 - x, HEIGHT / 2 + y),
                                 test_pixel(&tile, tile.width - x, y));
        core_image_free(&shot);
        core_image_free(&tile);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scenes(the_cell_under_the_pointer_is_the_one_that_a_ray_hits),
        test_with_scenes(it_shows_the_tiles_keeps_its_place_and_takes_a_name_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
