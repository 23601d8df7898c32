// A game repeats exactly, outlasts saves and changes to its text, and refuses a damaged save.
#include "engine/scene/game_storage.h"
#include "engine/scene/internal.h"
#include "game/game.h"
#include "game/state/state.h"
#include "tests/support/playing.h"

#include <xxhash.h>

#define HERE VOXKILN_SOURCE_DIR "/tests/game/"

static const char hunt[] =
    "0 axis Vertical 1\n20 axis \"Mouse Y\" -3\n30 axis \"Mouse Y\" 0\n"
    "100 press Dig\n101 release Dig\n110 press Jump\n120 press Build\n"
    "125 press Fire\n130 axis \"Mouse X\" 0.7\n140 edit sphere 9 0 9 4 air\n";

static TestPlay *open_game(const char *name, const char *world) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = name;
    options.world = world;
    options.use = world ? ENGINE_PLAY : ENGINE_PLAY_UNSAVED;
    return test_play_open(&options);
}

#define RUN_SKETCH(...) test_printed_hash(test_voxkiln("run", sketch, __VA_ARGS__))

static void test_the_hash_is_the_same_however_a_game_is_run(void **state) {
    (void)state;
    const char *sketch = HERE "sketch.gdl";
    test_write_text("in", hunt);
    uint64_t hash = RUN_SKETCH("--ticks", "300", "--input", "in", "--record", "again");
    assert_int_equal(hash, RUN_SKETCH("--ticks", "300", "--input", "again", "--threads", "1",
                                      "--simd", "portable", "--memory", "1"));
    assert_int_not_equal(hash, RUN_SKETCH("--ticks", "150", "--input", "in", "--world", "w"));
    assert_int_equal(
        hash, test_printed_hash(test_voxkiln("run", "w", "--ticks", "150", "--threads", "3")));
    assert_int_equal(hash, RUN_SKETCH("--ticks", "0", "--world", "w"));
    assert_outcome(test_voxkiln("verify", "w"), 0, "");
    assert_outcome(test_run("sh", "-c", "echo set 9 99 9 Rock | \"$0\" edit w", VOXKILN_BINARY), 0,
                   "");
    assert_int_not_equal(hash, RUN_SKETCH("--ticks", "0", "--world", "w"));
}

static void look_around(const TestPlay *play) {
    CoreCamera camera = game_camera(play->game, 0, 0.5, 70);
    GameDrawList list;
    char text[512];
    assert_true(game_draw_list(play->game, 0, 0.5, &list));
    game_describe(play->game, game_pick(play->game, 0, camera.position, camera.forward, 99), text,
                  sizeof text);
}

static void test_saving_or_looking_at_any_tick_changes_nothing(void **state) {
    (void)state;
    TestPlay *steady = open_game(HERE "kept.gdl", NULL), *play = open_game(HERE "kept.gdl", "w");
    test_play_send(steady, GAME_INPUT_AXIS, "Vertical", 1);
    test_play_send(play, GAME_INPUT_AXIS, "Vertical", 1);
    for (int round = 0; game_outcome(steady->game) == GAME_UNDECIDED; round++) {
        CoreError error;
        assert_true(engine_scene_save(play->scene, &error));
        test_play_close(play);
        play = open_game(HERE "kept.gdl", "w");
        look_around(play);
        test_play_ticks(play, 1 + round);
        test_play_ticks(steady, 1 + round);
        assert_int_equal(test_play_hash(play), test_play_hash(steady));
    }
    assert_int_equal(game_outcome(play->game), GAME_WON);
    test_play_close(play);
    test_play_close(steady);
}

static void test_a_world_of_format_1_plays_on(void **state) {
    (void)state;
    assert_outcome(test_run("cp", HERE "format-1.world", "w"), 0, "");
    TestPlay *play = open_game("w", NULL);
    assert_int_equal(game_ticks(play->game), 100);
    assert_string_equal(game_level(play->game)->name, "Second");
    assert_close(test_play_number(play, "Level", "Chimes"), 3, 0);
    GameHud hud;
    test_play_ticks(play, 45);
    game_hud(play->game, 0, &hud);
    assert_int_equal(hud.count, 3);
    assert_string_equal(hud.items[0].text, "Hello");
    assert_close(hud.items[1].fraction, 0.25, 0);
    assert_string_equal(hud.items[2].text, "two");
    assert_close(test_play_object(play, "Player").position.z, 0.5 - 144.0 / 20, 1);
    test_play_ticks(play, 200);
    assert_int_equal(game_outcome(play->game), GAME_WON);
    assert_int_equal(game_ticks(play->game), 241);
    test_play_close(play);
}

#define COUNTER(attributes, nodes)                                                                 \
    TEST_FLAT "Player = (Attr = (" attributes ") BehaviorTree = T)"                                \
              " BehaviorTree T = Sequence(Action Log('start') Action Wait(1) " nodes ") "
#define PETS "NPC Cat = () Handler H = On('Entered') With('A') Action Level.Spawn('Cat', (5, 1, 0))"

static void test_a_reload_keeps_what_still_fits(void **state) {
    (void)state;
    TestPlay *play = test_play(COUNTER("'A' = 1", "Action Log(1) Action Wait(9)") PETS);
    test_play_ticks(play, 30);
    test_play_reload(play, COUNTER("'A' = 5 'B' = 2", "Action Log(2) Action Wait(9)") PETS);
    test_play_ticks(play, 31);
    assert_log(play, "start;2;");
    assert_close(test_play_number(play, "Player", "A"), 1, 0);
    assert_close(test_play_number(play, "Player", "B"), 2, 0);
    assert_int_equal(test_play_count(play, "Cat"), 1);
    test_play_reload(play, COUNTER("", "Action Wait(9)"));
    test_play_ticks(play, 1);
    assert_log(play, "start;");
    assert_int_equal(game_object_count(play->game), 1);
    test_play_close(play);
}

static void test_a_restart_goes_back_to_the_start(void **state) {
    (void)state;
    TestPlay *play = open_game(HERE "kept.gdl", NULL);
    int objects = game_object_count(play->game);
    test_play_ticks(play, 50);
    CoreError error;
    assert_true(engine_game_restart(play->session, &error));
    play->game = engine_game(play->session);
    assert_int_equal(game_ticks_played(play->game), 0);
    assert_string_equal(game_level(play->game)->name, "First");
    assert_ptr_equal(game_level(play->game), engine_scene_level(play->scene));
    assert_int_equal(game_object_count(play->game), objects);
    assert_int_not_equal(game_terrain_material(play->game->terrain, core_cell(0, 9, 0)), CORE_AIR);
    test_play_close(play);
}

static bool keep_ground(void *context, const GdlLevel *level, GameGround *ground,
                        CoreError *error) {
    (void)level, (void)error;
    const EngineScene *scene = context;
    *ground = (GameGround){scene->landscape, scene->edits};
    return true;
}

// With its last eight bytes made the hash of the rest, as if the change were no accident.
static Game *load_resealed(const TestPlay *play, uint8_t *bytes, size_t size, CoreError *error) {
    uint64_t hash = XXH3_64bits(bytes, size - 8);
    for (size_t i = 0; i < 8; i++) bytes[size - 8 + i] = (uint8_t)(hash >> 8 * i);
    return game_create(&(GameOptions){play->scene->game, &play->scene->palette, .memory = 1 << 22,
                                      .host = {.context = play->scene, .enter_level = keep_ground},
                                      .storage = engine_game_storage(play->scene), .saved = bytes,
                                      .saved_size = size},
                       error);
}

static size_t find_tag(CoreBytes saved, const char *tag) {
    size_t at = 0;
    while (memcmp(saved.bytes + at, tag, strlen(tag)) != 0) assert_true(++at < saved.size - 16);
    return at;
}

static void test_sections_may_be_missing_but_not_unknown(void **state) {
    (void)state;
    TestPlay *play = open_game(HERE "kept.gdl", NULL);
    CoreBytes saved;
    CoreError error;
    assert_true(game_save(play->game, &saved, &error));
    size_t last = find_tag(saved, "touches");
    saved.bytes[last] = 'p';
    assert_null(load_resealed(play, saved.bytes, saved.size, &error));
    assert_contains(error.message, "section 'pouches', which needs a newer voxkiln");
    Game *older = load_resealed(play, saved.bytes, last - 1 + 8, &error);
    assert_non_null(older);
    assert_int_equal(game_object_count(older), game_object_count(play->game));
    game_destroy(older);
    core_bytes_free(&saved);
    test_play_close(play);
}

static void test_any_changed_save_is_refused_or_plays(void **state) {
    (void)state;
    TestPlay *play = open_game(HERE "kept.gdl", NULL);
    test_play_ticks(play, 100);
    CoreBytes saved;
    CoreError error;
    assert_true(game_save(play->game, &saved, &error));
    TestRandom random = {6};
    int refused = 0;
    for (int round = 0; round < 200; round++) {
        uint8_t *byte = &saved.bytes[test_random_int(&random, 0, (int32_t)saved.size - 9)];
        uint8_t was = *byte;
        *byte ^= (uint8_t)(1 << test_random_int(&random, 0, 7));
        Game *game = load_resealed(play, saved.bytes, saved.size, &error);
        refused += !game;
        for (int tick = 0; game && tick < 2 && game_tick(game, &error); tick++) continue;
        game_destroy(game);
        *byte = was;
    }
    assert_in_range(refused, 10, 190);
    core_bytes_free(&saved);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_the_hash_is_the_same_however_a_game_is_run),
        test_in_folder(test_saving_or_looking_at_any_tick_changes_nothing),
        test_in_folder(test_a_world_of_format_1_plays_on),
        test_in_folder(test_a_reload_keeps_what_still_fits),
        test_in_folder(test_a_restart_goes_back_to_the_start),
        test_in_folder(test_sections_may_be_missing_but_not_unknown),
        test_in_folder(test_any_changed_save_is_refused_or_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
