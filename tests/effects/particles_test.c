// Particles, and the list of sounds, as a game makes them.
#include "game/effects/sounds.h"
#include "game/game.h"
#include "game/state/state.h"
#include "tests/support/playing.h"

#include <stdlib.h>

#define WORLD TEST_FLAT TEST_PLAYER("")
#define ONCE(tree) " Rule Do = For Level Sequence(" tree " Action Wait(99)) "
#define DUMMY " NPC Dummy = (Appearance = ('Fill' = true 'Color' = '#00F') Attr = ('Health' = 5)) "

static int count_of(const TestPlay *play, GameParticleKind kind) {
    int count = 0;
    for (int i = 0; i < play->game->effects.particle_count; i++)
        count += play->game->effects.particles[i].kind == kind;
    return count;
}

// How often a sound began in so many ticks.
static int listen(TestPlay *play, GdlSound wanted, int ticks) {
    int count = 0;
    for (int tick = 0; tick < ticks; tick++) {
        test_play_ticks(play, 1);
        GameSounds sounds = game_sounds(play->game);
        for (int i = 0; i < sounds.count; i++) count += sounds.at[i].number == (int)wanted;
    }
    return count;
}

static GameDrawList draw(const TestPlay *play) {
    GameDrawList list;
    assert_true(game_draw_list(play->game, 0, 1, &list));
    return list;
}

static const CoreMaterial *material_of(const TestPlay *play, const CoreInstance *instance) {
    return core_palette_get(engine_scene_palette(play->scene), instance->model->cells[0]);
}

static void test_actions_make_what_they_say_and_it_ends(void **state) {
    (void)state;
    const struct {
        const char *call;
        int count;
        bool glows;
    } cases[] = {{"Chips((5, 3, 0), 'Brick', 7)", 7, false},
                 {"Puff((5, 3, 0), '#B43')", 12, false},
                 {"Sparks((5, 3, 0), '#B43', 1e9, 1e9)", 128, true},
                 {"Flames((5, 3, 0), '#B43', 3, -1)", 3, true},
                 {"Tracer(Player, (0, 3, -50), '#B43')", 1, true},
                 {"Tracer(Player, Player, '#B43')", 1, true},
                 {"Puff((500, 3, 0), '#B43')", 0, false},
                 {"Puff((1e30, 3, 0), '#B43')", 0, false}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestPlay *play =
            test_play(WORLD ONCE("Decorator(Optional()) Action Level.%s"), cases[i].call);
        test_play_ticks(play, 2);
        GameDrawList list = draw(play);
        assert_int_equal(list.count, cases[i].count);
        for (int n = 0; n < list.count; n++) {
            const CoreVec3 *axes = list.instances[n].axes;
            const CoreMaterial *material = material_of(play, &list.instances[n]);
            assert_int_equal(material->glow > 0, cases[i].glows);
            assert_true(material->color >> 16 > 2 * (material->color & 255));
            assert_true(core_vec3_length(axes[0]) > 0);
            assert_close(core_vec3_length(axes[2]), core_vec3_length(axes[0]), 1e-12);
            assert_close(core_vec3_dot(axes[0], axes[2]), 0, 1e-12);
        }
        test_play_ticks(play, 90);
        assert_int_equal(draw(play).count, 0);
        test_play_close(play);
    }
}

static void test_chips_land_on_the_ground(void **state) {
    (void)state;
    TestPlay *play = test_play(WORLD ONCE("Action Level.Chips((5, 0.5, 0), 'Rock', 100, 2)"));
    test_play_ticks(play, 38);
    assert_int_equal(count_of(play, GAME_CHIP), 100);
    for (int i = 0; i < 100; i++)
        assert_close(play->game->effects.particles[i].position.y, 0.1, 0.1);
    test_play_close(play);
}

static void test_cells_and_blows_show_by_themselves(void **state) {
    (void)state;
    const struct {
        const char *tree;
        GameParticleKind kind;
        GdlSound sound;
    } cases[] = {
        {"Action Level.SetVoxel((3, -1, 0), 'Air')", GAME_CHIP, GDL_SOUND_DIG},
        {"Action Level.Damage((3, -1, 0), 80)", GAME_SPARK, GDL_SOUND_HIT},
        {"Action Level.Damage((3, -1, 0), 100)", GAME_CHIP, GDL_SOUND_BURST},
        {"Action Level.Explode((9, -1, 0), 2, 300)", GAME_FLAME, GDL_SOUND_EXPLOSION},
        {"Action Level.Spawn('Dummy', (4, 1, 0)) Action Player.Nearest('Dummy', 9).Hurt(1)",
         GAME_CHIP, GDL_SOUND_HIT},
        {"Action Level.SetVoxel((4, 2, 0), 'Brick') Action Level.SetVoxel((4, 1, 0), 'Brick') "
         "Action Level.SetVoxel((4, 1, 0), 'Air')",
         GAME_PUFF, GDL_SOUND_THUD}};
    for (size_t i = 0; i < 2 * CORE_COUNT(cases); i++) {
        bool is_on = i % 2;
        TestPlay *play = test_play(WORLD DUMMY ONCE("Action Level.SetAttr('Effects', %d) %s"),
                                   is_on, cases[i / 2].tree);
        int ticks = cases[i / 2].sound == GDL_SOUND_THUD ? 45 : 2;
        assert_int_equal(listen(play, cases[i / 2].sound, ticks) > 0, is_on);
        assert_int_equal(count_of(play, cases[i / 2].kind) > 0, is_on);
        test_play_close(play);
    }
}

static void test_floods_are_capped(void **state) {
    (void)state;
    TestPlay *play = test_play(WORLD "Rule Flood = For Level ForEach(i, Range(40)) Sequence("
                                     "Action Level.Sparks((i, 3, 0), '#FFF', 100) "
                                     "Action Level.SoundAt((5 * (39 - i), 1, 0), 'bell', 1, 4) "
                                     "Action Level.SoundAt((0, 1, 0), 'bell', 1, 4))");
    test_play_ticks(play, 3);
    assert_int_equal(play->game->effects.particle_count, GAME_MAX_PARTICLES);
    GameSounds sounds = game_sounds(play->game);
    assert_int_equal(sounds.count, GAME_MAX_SOUNDS);
    double sum = 0;
    for (int i = 0; i < sounds.count; i++) sum += sounds.at[i].position.x;
    assert_close(sum, 2.5 * GAME_MAX_SOUNDS * (GAME_MAX_SOUNDS - 1), 0); // The nearest, once each.
    test_play_close(play);
}

static void test_they_outlast_a_save_and_drawing_changes_nothing(void **state) {
    (void)state;
    static const char game[] =
        WORLD ONCE("Action Level.Explode((9, -1, 0), 3, 300) Action Wait(0.2) "
                   "Action Level.SetVoxel((3, 0, 0), '#123')");
    TestPlay *play = test_play("%s", game);
    test_play_ticks(play, 20);
    uint64_t hash = test_play_hash(play);
    int count = draw(play).count;
    assert_true(count > 100);
    test_play_close(play);

    play = test_play("%s", game);
    for (int tick = 0; tick < 20; tick++) {
        if (tick == 10) test_play_reload(play, game);
        test_play_ticks(play, 1);
        draw(play);
    }
    assert_int_equal(test_play_hash(play), hash);
    assert_int_equal(draw(play).count, count);
    test_play_close(play);
}

static void test_the_library_is_heard_and_seen(void **state) {
    (void)state;
    TestPlay *play = test_play(
        "Include standard " TEST_FLAT DUMMY "Item Gun = (Attr = ('Damage' = 9 'Range' = 30)) "
        "Player = (Appearance = ('Height' = 2) Inventory = ('Gun' = Gun)) " ONCE(
            "Action Level.Spawn('Dummy', (0.5, 0.5, -9)) Action Player.Turn(0, -3)"));
    assert_int_equal(listen(play, GDL_SOUND_STEP, 10), 0);
    test_play_send(play, GAME_INPUT_PRESS, "Fire", 0);
    assert_int_equal(listen(play, GDL_SOUND_SHOT, 1), 1);
    assert_int_equal(test_play_count(play, "Dummy"), 0);
    assert_int_equal(count_of(play, GAME_TRACER), 1);
    assert_true(count_of(play, GAME_PUFF) > 0 && count_of(play, GAME_SPARK) == 0);
    assert_int_equal(listen(play, GDL_SOUND_SHOT, 35), 1);
    assert_true(count_of(play, GAME_SPARK) > 0); // From the ground.
    test_play_send(play, GAME_INPUT_AXIS, "Vertical", 1);
    assert_in_range(listen(play, GDL_SOUND_STEP, 120), 4, 6);
    test_play_send(play, GAME_INPUT_PRESS, "Jump", 0);
    assert_int_equal(listen(play, GDL_SOUND_JUMP, 10), 1);
    test_play_close(play);

    play = test_play(WORLD ONCE("Action Level.End('won')"));
    assert_int_equal(listen(play, GDL_SOUND_WIN, 1), 1);
    test_play_close(play);
}

static void test_mistakes_are_named(void **state) {
    (void)state;
    test_write_game("game.gdl", WORLD ONCE("Action Level.Sound('blaet')"));
    assert_outcome(test_voxkiln("check", "game.gdl"), 1, "did you mean 'bleat'?");
    test_write_game("game.gdl", WORLD ONCE("Action Level.Puff(Player, 'Brik')"));
    assert_outcome(test_voxkiln("check", "game.gdl"), 1, "did you mean 'Brick'?");
}

static void assert_examples_make_a_game(const char *path, const char *kind) {
    static const char opening[] = "```gdl\n";
    CoreBytes page = test_read_file(path);
    FILE *game = fopen("game.gdl", "w");
    assert_non_null(game);
    for (const char *at = (const char *)page.bytes; (at = strstr(at, opening));) {
        at += strlen(opening);
        (void)fprintf(game, "%.*s", (int)strcspn(at, "`"), at);
    }
    assert_int_equal(fclose(game), 0);
    core_bytes_free(&page);
    TestProcess run = test_voxkiln("run", "game.gdl", "--ticks", "60", "--json");
    assert_string_equal(run.err, "");
    assert_outcome(run, 0, kind);
}

// Those of particles and sounds are in behavior.md, which game_manual plays.
static void test_the_manuals_examples_make_a_game(void **state) {
    (void)state;
    assert_examples_make_a_game(VOXKILN_SOURCE_DIR "/docs/gdl-library.md", "\"VaultDoor\"");
    assert_examples_make_a_game(VOXKILN_SOURCE_DIR "/docs/physics.md", "\"Barrier\"");
    assert_examples_make_a_game(VOXKILN_SOURCE_DIR "/docs/cells.md", "\"Porch\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_actions_make_what_they_say_and_it_ends),
        test_in_folder(test_chips_land_on_the_ground),
        test_in_folder(test_cells_and_blows_show_by_themselves),
        test_in_folder(test_floods_are_capped),
        test_in_folder(test_they_outlast_a_save_and_drawing_changes_nothing),
        test_in_folder(test_the_library_is_heard_and_seen),
        test_in_folder(test_mistakes_are_named),
        test_in_folder(test_the_manuals_examples_make_a_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
