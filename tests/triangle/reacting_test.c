// One small game with all that reacts: a blast, heat, a tower that falls, a textured door, a lamp,
// lanterns, particles and a setting sun.
#include "tests/support/films.h"
#include "tests/support/playing.h"
#include "tests/support/triangles.h"

#define VIEW "--camera -3,3,5 --look-at 2,3,-4 --size 160x90 --distance 40"

static void write_game(void) {
    test_write_game(
        "game.gdl",
        "Include blocks Include door\n"
        "Item Gate = (Extends = Door Attr = ('Voxel' = 'Planks')\n"
        "  Appearance = ('Palette' = 'Planks Planks #642 #333 #FC4'))\n"
        "Item Lantern = (Attr = ('Light' = 8 'LightColor' = '#48F'))\n"
        "Landscape Yard = Box((0, 0, -3) (0, 0, -3) Item(Gate)\n"
        "  Box((0, 1, -3) (0, 1, -3) AirVoxel Box((2, 2, -2) (2, 2, -2) Voxel(Lamp)\n"
        "  Box((-4, 0, -3) (3, 3, -3) Voxel(Brick) Box((6, 0, -6) (7, 13, -5) Voxel(Planks)\n"
        "  Heightmap(Plane 0 Voxel(Grass) AirVoxel))))))\n"
        "Level Yard = (Landscape = Yard PlayerSpawnPoint = (0.5, 1, 0.5)\n"
        "  Attr = ('Hour' = 17.5 'DayLength' = 60))\n"
        "Player = (Attr = ('Light' = 10))\n"
        "Rule Blast = For Level Sequence(Action Level.Explode((6, 1, -5), 4, 900)\n"
        "  Action Level.Damage((1, 1, -3), 90) Action Level.Spawn('Lantern', (4, 6, -1))\n"
        "  Action Wait(0.7) Action Player.Nearest('Gate', 9).Send('Used') Action Wait(99))\n");
}

static void every_renderer_shows_it(void **state) {
    (void)state;
    write_game();
    assert_shell("for each in raycast triangle hybrid; do voxkiln render game.gdl " VIEW
                 " --ticks 50 --renderer $each -o $each.png || exit; done");
    assert_true(test_same_pixels("triangle.png", "hybrid.png"));
    assert_close(
        test_compare_and_free(test_read_png("raycast.png"), test_read_png("hybrid.png"), 16), 0,
        0.03);
}

static void a_world_saved_in_the_middle_goes_on_to_the_same_picture(void **state) {
    (void)state;
    write_game();
    assert_shell("voxkiln render game.gdl " VIEW " --ticks 50 -o whole.png && "
                 "voxkiln run game.gdl --world a.world --ticks 45 >/dev/null && "
                 "voxkiln render a.world " VIEW " --ticks 5 -o resumed.png");
    assert_true(test_same_pixels("whole.png", "resumed.png"));
}

static void a_frame_does_not_depend_on_those_before_it(void **state) {
    (void)state;
    write_game();
    assert_shell(
        "for range in 0:9 9:9; do voxkiln render game.gdl " VIEW " --renderer hybrid "
        "--ticks 0 --ticks-per-frame 27.5 --frames $range -o $range-%%d.png || exit; done");
    assert_true(test_same_pixels("0:9-9.png", "9:9-9.png"));
    assert_false(test_same_pixels("0:9-9.png", "0:9-8.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(every_renderer_shows_it),
        test_in_folder(a_world_saved_in_the_middle_goes_on_to_the_same_picture),
        test_in_folder(a_frame_does_not_depend_on_those_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
