// Shaped cells that stand in a liquid, to a swimmer and to the camera.
#include "tests/support/films.h"
#include "tests/support/quarry.h"

#define SHAPES                                                                                     \
    "Voxel Weed = ('Shape' = 'Cross') Voxel Sheet = ('Shape' = 'Pane')\n"                          \
    "Voxel Half = ('Shape' = 'Slab')\n"

// Of a player in the cells (0, -9, 0) and (0, -8, 0), on the bed of a lake.
static double submerged_after(const char *const *edits) {
    TestPlay *play = test_quarry_open(
        SHAPES "Landscape Lake = Sea(0 Voxel(Water) Heightmap(Plane -9 Voxel(Rock) AirVoxel))\n"
               "Level Main = (Landscape = Lake PlayerSpawnPoint = (0.5, -8, 0.7))\n"
               "Player = (Appearance = ('Height' = 10 'Scale' = 0.2) Attr = ('Buoyancy' = 0))",
        0, 64);
    for (; *edits; edits++) test_play_send(play, GAME_INPUT_EDIT, *edits, 0);
    test_play_ticks(play, 2);
    const double submerged = game_player_object(play->game, 0)->body.submerged;
    test_quarry_close(play);
    return submerged;
}
#define assert_submerged(share, ...)                                                               \
    assert_close(submerged_after((const char *[]){__VA_ARGS__, NULL}), share, 0)

static void a_swimmer_among_weeds_is_wet(void **state) {
    (void)state;
    assert_submerged(1, "box 0 -9 0 0 -8 0 Weed");
    assert_submerged(1, "box -3 -9 -3 3 -4 3 Weed");
}

static void a_shape_that_holds_liquid_back_is_dry(void **state) {
    (void)state;
    assert_submerged(0, "box -1 -9 0 1 -7 2 Rock", "box 0 -9 0 0 -8 0 Sheet",
                     "box 0 -9 1 0 -8 1 air");
    assert_submerged(0, "box -1 -9 -1 1 -7 1 Rock", "set 0 -7 0 Half", "box 0 -9 0 0 -8 0 Weed");
}

static void the_camera_in_a_weed_sees_what_it_would_without(void **state) {
    (void)state;
    static const char *const renderers[] = {"raycast", "triangle", "path --samples 4 --unbiased"};
    test_write_game("lake.gdl", SHAPES
                    "Voxel Water = ('Color' = '#279' 'Liquid' = true 'Transparency' = 0.7)\n"
                    "Landscape Bed = Heightmap(Plane -4 '#CB8' AirVoxel)\n"
                    "Landscape Bare = Sea(0 Voxel(Water) Landscape(Bed))\n"
                    "Landscape Weedy = Box((0, -3, 0) (0, -3, 0) Voxel(Weed) Landscape(Bare))\n"
                    "Level Bare = (Landscape = Bare) Level Weedy = (Landscape = Weedy)");
    for (size_t i = 0; i < CORE_COUNT(renderers); i++)
        assert_shell(
            "for level in Bare Weedy; do voxkiln render lake.gdl --level $level "
            "--camera 0.5,-2.5,0.95 --look-at 0.5,-2,9 --fov 40 --distance 64 --size 48x32 "
            "--renderer %s "
            "-o $level.png || exit; done; voxkiln compare Bare.png Weedy.png --threshold 12 "
            "--max-pixels 30",
            renderers[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_swimmer_among_weeds_is_wet),
        test_in_folder(a_shape_that_holds_liquid_back_is_dry),
        test_in_folder(the_camera_in_a_weed_sees_what_it_would_without),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
