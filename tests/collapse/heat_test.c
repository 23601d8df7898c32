// Heat as damage, in games written in GDL.
#include "tests/support/gdl_games.h"
#include "tests/support/quarry.h"

#include <stdlib.h>
#include <xxhash.h>

// Runs the trees in turn, once, on flat rock. The level's "Heat" follows the cell (0, 0, 0).
static TestPlay *run_script(const char *trees) {
    TestText text = {0};
    test_print(
        &text,
        "Voxel Steel = ('Color' = '#AAB' 'Strength' = 400 'Cooling' = 2)\n"
        "Level Yard = (Landscape = Flat)\n"
        "Rule Script = For Level Sequence(%s Action Level.SetAttr('Done', 1) Action Wait(999))\n"
        "Rule Watch = For Level Action Level.SetAttr('Heat', Level.Heat((0.5, 0.2, 0.9)))\n",
        trees);
    TestPlay *play = test_quarry_open(text.bytes, 0, 64);
    free(text.bytes);
    test_play_ticks(play, 1);
    return play;
}

#define PLACE(voxel) "Action Level.SetVoxel((0, 0, 0), '" voxel "') "
#define HIT(amount) "Action Level.Damage((0, 0, 0), " #amount ") "

static double heat(const TestPlay *play) { return test_quarry_number(play, "Heat"); }
static double cooled(double from, double s) { return from * (1 - s * s * (3 - 2 * s)); }
static int count_at_origin(const TestPlay *play, const char *voxel) {
    return test_quarry_count(play, voxel, test_box(0, 0, 0, 1, 1, 1));
}

static void test_a_fresh_block_cools_and_then_takes_no_memory(void **state) {
    (void)state;
    TestPlay *play = run_script(PLACE("Steel"));
    assert_int_equal(game_happenings(play->game).count, 1);
    assert_int_equal(game_happenings(play->game).at[0].kind, GAME_CELL_PLACED);
    for (int tick = 0; tick <= 120; tick++) {
        assert_close(heat(play), cooled(0.9, tick / 120.0), 1e-12);
        if (tick == 50) play = test_quarry_reopen(play);
        test_play_ticks(play, 1);
    }
    assert_int_equal(game_happenings(play->game).count, 0);
    assert_int_equal(game_heat(play->game)->capacity, 0);
    test_quarry_close(play);
}

static void test_a_fresh_block_is_weak(void **state) {
    (void)state;
    TestPlay *play = run_script(PLACE("Steel") HIT(40));
    assert_int_equal(count_at_origin(play, "Steel"), 0);
    assert_close(heat(play), 0, 0);
    GameHappening burst = game_happenings(play->game).at[1];
    assert_int_equal(burst.kind, GAME_CELL_BURST);
    assert_string_equal(core_palette_get(engine_scene_palette(play->scene), burst.material)->name,
                        "Steel");
    test_quarry_close(play);

    play = run_script(PLACE("Steel") "Action Wait(1) " HIT(40));
    while (isnan(test_quarry_number(play, "Done"))) test_play_ticks(play, 1);
    assert_close(heat(play), 0.45 + 0.1, 1e-12);
    test_play_ticks(play, 60); // The hit starts the cooling afresh.
    assert_close(heat(play), 0.55 / 2, 1e-12);
    test_quarry_close(play);
}

static void test_the_defaults_are_100_and_30_seconds(void **state) {
    (void)state;
    TestPlay *play = run_script(PLACE("#123") HIT(25));
    assert_close(heat(play), 0.25, 0);
    test_play_ticks(play, 450);
    assert_close(heat(play), cooled(0.25, 0.25), 1e-12);
    test_quarry_close(play);

    play = run_script(PLACE("Brick") "ForEach(i, Range(9)) " HIT(10));
    assert_int_equal(count_at_origin(play, "Brick"), 1);
    test_quarry_close(play);
    play = run_script(PLACE("Brick") "ForEach(i, Range(10)) " HIT(10));
    assert_int_equal(count_at_origin(play, "Brick"), 0);
    test_quarry_close(play);
}

static void test_what_stays_cold(void **state) {
    (void)state;
    static const char *const scripts[] = {
        PLACE("Brick"),
        HIT(50),
        PLACE("Water") HIT(500),
        PLACE("Steel") PLACE("Brick"),
        PLACE("Steel") PLACE("Air"),
        PLACE("Steel") HIT(-999),
        "Decorator(Invert()) Action Level.Explode((0, 0, 0), 64.5, 50)",
        "Decorator(Invert()) Action Level.Explode((0, 0, 0), -1, 50)"};
    for (size_t i = 0; i < CORE_COUNT(scripts); i++) {
        TestPlay *play = run_script(scripts[i]);
        assert_close(test_quarry_number(play, "Done"), 1, 0);
        assert_int_equal(game_heat(play->game)->capacity, 0);
        assert_int_equal(count_at_origin(play, "Water"), i == 2);
        test_quarry_close(play);
    }
}

static void test_an_explosion_leaves_a_crater_with_a_hot_rim(void **state) {
    (void)state;
    TestPlay *play = run_script("Action Level.Explode((0.7, -0.5, 0.1), 10, 250)");
    assert_int_equal(game_happenings(play->game).count, GAME_MAX_HAPPENINGS);
    play = test_quarry_reopen(play);
    for (int y = -12; y < 2; y++)
        for (int z = -12; z < 12; z++)
            for (int x = -12; x < 12; x++) {
                double given = fmax(2.5 * (1 - sqrt(x * x + (y + 1) * (y + 1) + z * z) / 10), 0);
                bool stands = y < 0 && given < 0.9999;
                CoreCell cell = core_cell(x, y, z);
                assert_int_equal(game_terrain_material(play->game->terrain, cell) != CORE_AIR,
                                 stands);
                assert_close(svo_heat_at(game_heat(play->game), cell, 0), stands ? given : 0,
                             1e-12);
            }
    test_quarry_close(play);
}

static void test_the_largest_explosion_fits_in_a_tick(void **state) {
    (void)state;
    TestPlay *play = run_script("Action Level.Explode((0, -100, 0), 64, 150)");
    assert_close(test_quarry_number(play, "Done"), 1, 0);
    assert_close(svo_heat_at(game_heat(play->game), core_cell(32, -100, 0), 0), 0.75, 1e-12);
    test_quarry_close(play);
}

static void test_a_burst_brings_down_what_it_held(void **state) {
    (void)state;
    TestPlay *play =
        run_script(PLACE("Brick") "Action Level.SetVoxel((0, 1, 0), 'Steel') " HIT(100));
    assert_int_equal(test_quarry_count_falling(play, "Steel"), 1);
    assert_int_equal(game_heat(play->game)->capacity, 0);
    test_quarry_settle(play);
    assert_int_equal(count_at_origin(play, "Steel"), 1);
    test_quarry_close(play);
}

static bool lend_ground(void *context, const GdlLevel *level, GameGround *ground,
                        CoreError *error) {
    (void)level, (void)error;
    *ground = *(const GameGround *)context;
    return true;
}

// With the hash mended, so that the sections themselves must notice.
static void test_damaged_saves_are_refused_or_played(void **state) {
    (void)state;
    TestPlay *play = run_script(
        PLACE("Brick") "ForEach(i, Range(4)) Action Level.SetVoxel((i, 1, 0), 'Steel') " HIT(
            100) "Action Level.SetVoxel((9, 0, 0), 'Steel')");
    CoreBytes saved;
    CoreError error;
    assert_true(game_save(play->game, &saved, &error));
    size_t first = 0, end = saved.size - sizeof(uint64_t), refused = 0;
    while (memcmp(saved.bytes + first, "heat", 4) != 0) first++;
    GameOptions options = play->game->options;
    options.saved = saved.bytes;
    options.saved_size = saved.size;
    options.host = (GameHost){&play->game->ground, .enter_level = lend_ground};
    for (size_t at = first; at < end; at++) {
        uint8_t bit = (uint8_t)(1U << at * 5 % 8);
        saved.bytes[at] ^= bit;
        uint64_t hash = XXH3_64bits(saved.bytes, end);
        for (size_t i = 0; i < sizeof hash; i++) saved.bytes[end + i] = (uint8_t)(hash >> 8 * i);
        Game *game = game_create(&options, &error);
        for (int tick = 0; game && tick < 3; tick++) assert_true(game_tick(game, &error));
        refused += !game;
        game_destroy(game);
        saved.bytes[at] ^= bit;
    }
    assert_in_range(refused, 30, end - first - 30);
    core_bytes_free(&saved);
    test_quarry_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_fresh_block_cools_and_then_takes_no_memory),
        test_in_folder(test_a_fresh_block_is_weak),
        test_in_folder(test_the_defaults_are_100_and_30_seconds),
        test_in_folder(test_what_stays_cold),
        test_in_folder(test_an_explosion_leaves_a_crater_with_a_hot_rim),
        test_in_folder(test_the_largest_explosion_fits_in_a_tick),
        test_in_folder(test_a_burst_brings_down_what_it_held),
        test_in_folder(test_damaged_saves_are_refused_or_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
