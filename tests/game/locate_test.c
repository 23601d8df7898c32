// Level.Locate, against the objects that the landscape spawns.
#include "tests/support/playing.h"

static void it_finds_what_a_search_of_the_spawned_finds(void **state) {
    (void)state;
    test_write_game(
        "game.gdl",
        "Item Well = (Attr = ('Static' = true)) Item Post = (Extends = Well) Item Peg = (Extends = "
        "Well)"
        " Heightmap Hills = Noise(60, 9) Landscape Land = Over("
        " Scatter(Heightmap(Hills) 40 0.7 Box((0, 2, 0) (0, 2, 0) Item(Post) AirVoxel))"
        " Scatter(Heightmap(Hills) 9 0.5 Box((0, 2, 0) (0, 2, 0) Item(Peg) AirVoxel))"
        " Heightmap(Heightmap(Hills) '#888' AirVoxel))"
        " Level Land = (Landscape = Land PlayerSpawnPoint = (0, 30, 0) Attr = ('WakeDistance' = "
        "200))"
        " Player = (Attr = ('Static' = true))"
        " Function Gap(kind, at, radius) = Otherwise((Level.Locate(kind, at, radius) - "
        "at).Length(), -1)"
        " Rule Compare = For Player Sequence(Action Wait(1) Let(points, Range(30).Each(i,"
        " (Random(-50, 50), Random(-20, 20), Random(-50, 50)))) Action Log(List("
        " points.All(at, Abs(Gap('Post', at, 90) - at.DistanceTo(at.Nearest('Post', 90))) < 0.01),"
        " points.All(at, Abs(Gap('Peg', at, 90) - at.DistanceTo(at.Nearest('Peg', 90))) < 0.01),"
        " Gap('Post', (0, 500, 0), 400), Gap('Well', (0, 0, 0), 1e9), Gap('Post', (1e6, 0, 0), "
        "1e9) > 0))"
        " Action Wait(9))");
    for (uint64_t seed = 0; seed < 4; seed++) {
        EngineSceneOptions options = engine_scene_default_options();
        options.name = "game.gdl";
        options.seed = seed;
        options.use = ENGINE_PLAY_UNSAVED;
        TestPlay *play = test_play_open(&options);
        test_play_ticks(play, 70);
        assert_log(play, "List(true, true, -1, -1, true);");
        test_play_close(play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(it_finds_what_a_search_of_the_spawned_finds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
