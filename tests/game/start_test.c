// Where the player and the camera start.
#include "tests/support/playing.h"

#define WATER "Voxel Water = ('Color' = '#279' 'Liquid' = true 'Transparency' = 0.7) "
#define HILLS                                                                                      \
    WATER "Heightmap Hills = Add(Noise(900, 90) Noise(120, 14) Noise(20, 1.5))"                    \
          " Landscape Land = Sea(0 Voxel(Water) Heightmap(Heightmap(Hills) '#5A4' AirVoxel))"

static void test_every_seed_starts_on_dry_ground(void **state) {
    (void)state;
    const char *const games[] = {
        HILLS TEST_PLAYER(""),
        HILLS TEST_PLAYER("") "Level L = (Landscape = Land PlayerSpawnPoint = (0.5, -200, 0.5))"};
    for (uint64_t seed = 0; seed < 24; seed++) {
        test_write_game("game.gdl", games[seed % 2]);
        EngineSceneOptions options = engine_scene_default_options();
        options.name = "game.gdl";
        options.use = ENGINE_PLAY_UNSAVED;
        options.seed = seed / 2;
        options.has_seed = true;
        TestPlay *play = test_play_open(&options);
        CoreVec3 start = test_play_object(play, "Player").position;
        CoreVec3 camera = engine_scene_camera(play->scene, 70, 1).position;
        assert_true(start.y >= 1 && camera.y > start.y);
        assert_true(camera.x == start.x && camera.z == start.z);
        test_play_ticks(play, 10);
        assert_close(test_play_object(play, "Player").position.y, start.y, 0);
        test_play_close(play);
    }
}

static void test_the_start_is_the_nearest_and_is_made_at_once(void **state) {
    (void)state;
    const struct {
        const char *land, *level;
        CoreVec3 start;
    } cases[] = {
        {"Box((-340, -9, -50) (-300, 2, 50) '#888' Box((280, -9, 280) (340, 2, 340) '#888' "
         "Landscape(Ocean)))",
         "",
         {{-299.5, 4, 0.5}}},
        {"Landscape(Ocean)", "", {{0.5, 1, 0.5}}},
        {"Landscape(Ocean)", "PlayerSpawnPoint = (0.5, -5, 0.5)", {{0.5, -5, 0.5}}},
        {"Box((30, -5000, -9) (50, -5000, 9) '#888' AirVoxel)", "", {{30.5, -4998, 0.5}}},
        {"Box((-9, 500, -9) (9, 530, 9) AirVoxel Heightmap(Plane 700 '#888' AirVoxel))",
         "",
         {{0.5, 701, 0.5}}},
        {"Heightmap(Plane 90000 '#888' AirVoxel)", "", {{0.5, 90001, 0.5}}},
        {"Box((-9, -30, -9) (9, -26, 9) AirVoxel Heightmap(Plane 0 '#888' AirVoxel))",
         "PlayerSpawnPoint = (0.5, -31, 0.5)",
         {{0.5, -29, 0.5}}},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestPlay *play = test_play(
            WATER "Landscape Ocean = Sea(0 Voxel(Water) Heightmap(Plane -9 '#884' AirVoxel))"
                  " Landscape Land = %s Level L = (Landscape = Land %s)" TEST_PLAYER(""),
            cases[i].land, cases[i].level);
        for (int axis = 0; axis < 3; axis++)
            assert_close(test_play_object(play, "Player").position.at[axis],
                         cases[i].start.at[axis], 0);
        test_play_close(play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_every_seed_starts_on_dry_ground),
        test_in_folder(test_the_start_is_the_nearest_and_is_made_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
