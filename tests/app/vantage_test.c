// Views by name or angle, and cutaways.
#include "core/math/maths.h"
#include "tests/support/films.h"

#define FLAT "--pass albedo --background transparent"

// A cube of side 6 whose core is white, with a colour for each side.
static void make_die(void) {
    test_write_text("die.txt", "box -3 -3 -3 2 2 2 #888\nbox -2 -2 -2 1 1 1 #fff\n"
                               "box -2 -2 2 1 1 2 #f00\nbox -2 -2 -3 1 1 -3 #0ff\n"
                               "box 2 -2 -2 2 1 1 #0f0\nbox -3 -2 -2 -3 1 1 #f0f\n"
                               "box -2 2 -2 1 2 1 #00f\nbox -2 -3 -2 1 -3 1 #ff0\n"
                               "set -3 2 -3 #123\n");
    assert_shell("voxkiln edit cube.vox --world die.world < die.txt");
}

static uint32_t pixel_of(const char *path, int x, int y) {
    CoreImage image = test_read_png(path);
    const uint32_t pixel = test_pixel(&image, x, y);
    core_image_free(&image);
    return pixel;
}

static void each_name_shows_its_side(void **state) {
    (void)state;
    static const struct {
        const char *view;
        uint32_t color;
    } sides[] = {{"front", 0xff0000ff}, {"back", 0x00ffffff},   {"right", 0x00ff00ff},
                 {"left", 0xff00ffff},  {"bottom", 0xffff00ff}, {"-90,10", 0xff00ffff},
                 {"top", 0x0000ffff}};
    make_die();
    for (size_t i = 0; i < CORE_COUNT(sides); i++) {
        assert_shell("voxkiln render die.world --view %s --size 24x24 " FLAT " -o a.png",
                     sides[i].view);
        assert_int_equal(pixel_of("a.png", 12, 12), sides[i].color);
    }
    assert_int_equal(pixel_of("a.png", 2, 2), 0x112233ff); // North-west is at the top left.
    assert_shell("voxkiln render die.world --view 0,90 --ortho 6 --size 24x24 " FLAT " -o a.png");
    assert_int_equal(pixel_of("a.png", 22, 22), 0x112233ff);
}

static void an_isometric_view_shows_three_sides_alike(void **state) {
    (void)state;
    make_die();
    assert_shell("voxkiln render die.world --view isometric --size 200x200 " FLAT " -o a.png");
    CoreImage image = test_read_png("a.png");
    int counts[3] = {0};
    for (int i = 0; i < 200 * 200; i++)
        for (int side = 0; side < 3; side++)
            counts[side] +=
                test_pixel(&image, i % 200, i / 200) == (0xff000000U >> 8 * side | 0xff);
    core_image_free(&image);
    assert_true(counts[0] > 2000);
    assert_close(counts[1], counts[0], 0.02 * counts[0]);
    assert_close(counts[2], counts[0], 0.02 * counts[0]);
}

// With its light, shadows and framing.
static void a_cutaway_is_the_picture_of_what_is_left_in_every_renderer(void **state) {
    (void)state;
    static const char *const renderers[] = {"raycast", "reference", "triangle", "hybrid",
                                            "path --samples 2"};
    make_die();
    assert_shell("voxkiln export die.world -o die.vox; "
                 "voxkiln export die.world --box -3,-3,-3,2,0,1 -o cut.vox");
    for (size_t i = 0; i < CORE_COUNT(renderers); i++) {
        assert_shell("r() { voxkiln render --size 40x30 --renderer %s \"$@\"; }; "
                     "r die.vox --box -3,-3,-3,2,0,1 -o a.png; r cut.vox -o b.png; "
                     "voxkiln compare a.png b.png --threshold %d",
                     renderers[i], i == 4 ? 24 : 0);
    }
}

static void a_landscape_is_seen_by_angles_and_its_box_is_framed(void **state) {
    (void)state;
    assert_shell("voxkiln render plain.gdl --box 1000,-8,1000,1015,99,1015 --view top "
                 "--size 50x50 " FLAT " -o a.png");
    assert_int_equal(pixel_of("a.png", 3, 3), 0x55aa44ff);
    assert_int_equal(pixel_of("a.png", 0, 0) & 0xff, 0);
    assert_shell("echo 'set 500 0 500 #f00' | voxkiln edit plain.gdl --world dot.world");
    static const char *const views[] = {"top", "isometric", "20,60"};
    for (size_t i = 0; i < CORE_COUNT(views); i++) {
        assert_shell("voxkiln render dot.world --view %s --look-at 500.5,0.5,500.5 --lod 0 "
                     "--size 33x33 " FLAT " -o a.png",
                     views[i]);
        assert_int_equal(pixel_of("a.png", 16, 16), 0xff0000ff);
        assert_int_equal(pixel_of("a.png", 16, 30), 0x55aa44ff);
    }
}

static void objects_outside_the_box_are_left_out(void **state) {
    (void)state;
    test_write_text(
        "game.gdl",
        "Voxel Rock = \"#888\" Landscape Plain = Heightmap(Plane 0 Voxel(Rock) AirVoxel)\n"
        "Level Flat = (Landscape = Plain PlayerSpawnPoint = (0.5, 1, 0.5))\n"
        "Player = (Appearance = (\"Height\" = 4 \"Fill\" = true \"Color\" = \"#F00\"))\n");
    assert_shell("r() { voxkiln render game.gdl --size 40x30 --camera 9,6,9 --look-at 0,0,0 "
                 "--pass albedo \"$@\"; }; "
                 "r --box -4,-2,-4,4,9,4 -o a.png; r --box -4,-2,-4,4,9,4 --ticks 1 -o b.png; "
                 "r --box -4,-2,-4,-2,9,4 -o c.png; r --box -4,-2,-4,-2,9,4 --ticks 1 -o d.png");
    assert_false(test_same_pixels("a.png", "b.png"));
    assert_true(test_same_pixels("c.png", "d.png"));
}

static void mistakes_are_explained(void **state) {
    (void)state;
    assert_outcome(test_command("render cube.vox --view isometrc -o a.png"), 1, "'isometric'");
    assert_outcome(test_command("render cube.vox --view sideways -o a.png"), 1, "front, back");
    assert_outcome(test_command("render cube.vox --view 0,91 -o a.png"), 2, "-90 to 90");
    assert_outcome(
        test_command("render cube.vox --view top --camera 1,9,1 --look-at 0,0,0 -o a.png"), 2,
        "no direction to choose");
    assert_outcome(test_command("render cube.vox --box 9,9,9,9,9,9 --size 8x8 -o a.png 2>&1"), 0,
                   "the box holds no cells");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_films(each_name_shows_its_side),
        test_with_films(an_isometric_view_shows_three_sides_alike),
        test_with_films(a_cutaway_is_the_picture_of_what_is_left_in_every_renderer),
        test_with_films(a_landscape_is_seen_by_angles_and_its_box_is_framed),
        test_with_films(objects_outside_the_box_are_left_out),
        test_with_films(mistakes_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
