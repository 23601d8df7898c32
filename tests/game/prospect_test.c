// What the landscape has yet to spawn is drawn all the same.
#include "game/view/view.h"
#include "tests/support/playing.h"

#define GAME(land, wake)                                                                           \
    TEST_PLAYER("")                                                                                \
    " Item House = (Attr = ('Static' = true) Appearance = ('Fill' = true 'Width' = 17 'Height' = " \
    "12 'Depth' = 11))"                                                                            \
    " Item Post = (Attr = ('Static' = true) Appearance = ('Fill' = true 'Height' = 2))"            \
    " Item Secret = (Extends = Post Attr = ('Hidden' = true))"                                     \
    " Landscape Pair = Box((1, 0, 0) (1, 0, 0) Item(Post) Box((-2, 1, 2) (-2, 1, 2) Item(House) "  \
    "AirVoxel))"                                                                                   \
    " Landscape Ground = Heightmap(Plane 0 '#5A4' AirVoxel) Landscape L = " land                   \
    " Level A = (Landscape = L PlayerSpawnPoint = (0.5, 1, 0.5) Attr = ('WakeDistance' = " wake    \
    "))"

typedef struct {
    int count;
    CoreVec3 sum; // Of their origins.
} Shown;

static Shown show(TestPlay *play, double yaw, int height, double distance) {
    CoreCamera camera = game_camera_turned(play->game, 0, 1, 60, yaw, 0);
    RenderOptions options = render_default_options();
    options.view.width = options.view.height = height;
    options.view.distance = distance;
    CoreError error;
    assert_true(engine_game_show(play->session, 0, &camera, 1, &options, &error));
    Shown shown = {.count = options.scene.instance_count};
    for (int i = 0; i < shown.count; i++)
        shown.sum = core_vec3_add(shown.sum, options.scene.instances[i].origin);
    return shown;
}

static void test_a_far_object_is_drawn_while_it_covers_a_pixel_until_it_is_removed(void **state) {
    (void)state;
    TestPlay *play =
        test_play(GAME("Box((10, 0, -2000) (10, 0, -2000) Item(House) Landscape(Ground))",
                       "128") " Handler Gone = On('Touched') With('Static') Action Self.Remove()"
                              " Rule Go = For Player Sequence(Condition(Level.Time() == 0.5) "
                              "Action Self.Teleport((10, 1, -2000)))"
                              " Rule Back = For Player Sequence(Condition(Level.Time() == 1) "
                              "Action Self.Teleport((0, 1, 0)))");
    test_play_ticks(play, 5);
    assert_int_equal(test_play_count(play, "House"), 0);
    Shown shown = show(play, 0, 720, 16384);
    assert_int_equal(shown.count, 1);
    assert_true(core_vec3_equal(shown.sum, core_vec3(2, 0, -2005)));
    assert_int_equal(show(play, 0, 64, 16384).count, 0);
    assert_int_equal(show(play, 180, 720, 16384).count, 0);
    test_play_ticks(play, 80);
    assert_int_equal(show(play, 0, 720, 16384).count, 0);
    test_play_close(play);
}

// At 720 rows a pixel spans 1.6 cells at 1,000, so these are 0.6 and 0.2 of one wide.
static void test_a_rod_is_seen_by_its_width_and_not_its_length(void **state) {
    (void)state;
    TestPlay *play = test_play(
        GAME("Box((0, 0, -1000) (0, 0, -1000) Item(Rod) Box((9, 0, -3000) (9, 0, -3000) Item(Rod) "
             "Box((90, 0, -3000) (90, 0, -3000) Item(House) Landscape(Ground))))",
             "16") " Item Rod = (Extends = Post Appearance = ('Height' = 200))");
    assert_int_equal(show(play, 0, 720, 16384).count, 2);
    assert_int_equal(show(play, 0, 1440, 16384).count, 3);
    test_play_close(play);
}

#define SCATTERED(wake)                                                                            \
    GAME("Over(Landscape(Ground) Scatter(Plane 0 40 0.7 Item(Post) Item(Secret) Item(House) "      \
         "Landscape(Pair)))",                                                                      \
         wake)

// The reference is a game that has spawned them all, and has then walked on and let them sleep.
static void test_it_is_drawn_as_if_it_had_spawned_and_changes_nothing(void **state) {
    (void)state;
    TestPlay *play =
        test_play(SCATTERED("400") " Rule R = For Level Action Level.SetAttr('WakeDistance', 16)");
    test_play_ticks(play, 20);
    Shown expected[8];
    for (int i = 0; i < 8; i++) expected[i] = show(play, 77 * i, 60 + 60 * i, 200);
    test_play_close(play);
    uint64_t hashes[2];
    for (int is_drawn = 0; is_drawn < 2; is_drawn++) {
        play = test_play(SCATTERED("16"));
        for (int i = 0; i < 8; i++) {
            test_play_ticks(play, 20);
            if (!is_drawn) continue;
            show(play, 30 * i, 720, 3000);
            Shown shown = show(play, 77 * i, 60 + 60 * i, 200);
            assert_true(shown.count > 3);
            assert_int_equal(shown.count, expected[i].count);
            assert_true(core_vec3_equal(shown.sum, expected[i].sum));
        }
        hashes[is_drawn] = test_play_hash(play);
        test_play_close(play);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void test_endless_spawns_cost_a_bounded_and_repeatable_search(void **state) {
    (void)state;
    TestPlay *play = test_play(
        GAME("Box((-9999, 0, -9999) (9999, 9999, -200) Item(House) Landscape(Ground))", "16"));
    Shown first = show(play, 0, 720, 16384);
    assert_in_range(first.count, 1000, 70000);
    show(play, 60, 720, 16384);
    assert_true(core_vec3_equal(show(play, 0, 720, 16384).sum, first.sum));
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_far_object_is_drawn_while_it_covers_a_pixel_until_it_is_removed),
        test_in_folder(test_a_rod_is_seen_by_its_width_and_not_its_length),
        test_in_folder(test_it_is_drawn_as_if_it_had_spawned_and_changes_nothing),
        test_in_folder(test_endless_spawns_cost_a_bounded_and_repeatable_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
