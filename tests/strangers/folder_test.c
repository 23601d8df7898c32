// A game in game/ cannot read what lies beside that folder, and writes only its save.
#include "app/editor/stamps.h"
#include "engine/files/world_names.h"
#include "engine/scene/internal.h"
#include "tests/support/atlases.h"
#include "tests/support/process.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define GAME "game/game.gdl"
#define PLAIN                                                                                      \
    "Landscape Plain = Heightmap(Plane 0 \"#5A4\" AirVoxel)\n"                                     \
    "Level Start = (Landscape = Plain) Player = ()\n"

// Each way to name a file: what comes before its name and after, and the file's extension.
static const struct {
    const char *before, *after, *extension;
} uses[] = {
    {"Include \"", "\"", "gdl"},
    {"Landscape M = Model(\"", "\" (0, 0, 0) AirVoxel)", "vox"},
    {"Voxel V = (\"Tile\" = 0 \"Atlas\" = \"", "\")", "png"},
    {"Rule R = For Level Action Level.Sound(\"", "\")", "wav"},
};

static void write_assets(const char *folder) {
    static const char wave[] =
        "RIFF\46\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\100\37\0\0\100\37\0\0\1\0\10\0data\2\0\0\0\0";
    assert_int_equal(mkdir(folder, S_IRWXU), 0);
    test_write_text(test_path(folder, "a.gdl").text, "Voxel Secret = \"#123\"");
    test_write_png(test_path(folder, "a.png").text, TEST_FLAT(32, 0xff0000ff));
    test_write_file(test_path(folder, "a.wav").text, wave, sizeof wave);
    assert_outcome(test_voxkiln("export", GAME, "--box", "0,-1,0,0,-1,0", "-o",
                                test_path(folder, "a.vox").text),
                   0, "");
}

static TestPath with_extension(const char *stem, size_t use) {
    TestPath path;
    (void)snprintf(path.text, sizeof path.text, "%s.%s", stem, uses[use].extension);
    return path;
}

static void link_assets(const char *target, const char *name) {
    for (size_t use = 0; use < CORE_COUNT(uses); use++)
        assert_int_equal(symlink(with_extension(target, use).text, with_extension(name, use).text),
                         0);
}

static void lay_out(void) {
    assert_int_equal(mkdir("game", S_IRWXU), 0);
    test_write_text(GAME, PLAIN);
    write_assets("game/art");
    write_assets("game/.private");
    write_assets("game2"); // Its path starts as the game's folder's does.
    assert_int_equal(symlink("../game2", "game/door"), 0);
    link_assets("art/a", "game/near");
    link_assets("../game2/a", "game/far");
    link_assets("../game2/absent", "game/dangling");
    link_assets(".private/a", "game/shy");
    for (size_t use = 0; use < CORE_COUNT(uses); use++)
        assert_int_equal(mkfifo(with_extension("game/pipe", use).text, S_IRWXU), 0);
}

static void write_game(const char *stem, size_t use) {
    char text[2 * PATH_MAX];
    (void)snprintf(text, sizeof text, PLAIN "%s%s%s", uses[use].before,
                   with_extension(stem, use).text, uses[use].after);
    test_write_text(GAME, text);
}

static TestProcess replay_stamp(const char *stem) {
    char line[2 * PATH_MAX];
    (void)snprintf(line, sizeof line, "0 edit stamp %s.vox 0 0 0", stem);
    test_write_text(GAME, PLAIN);
    test_write_text("in", line);
    return test_voxkiln("run", GAME, "--ticks", "1", "--input", "in");
}

// With no refusal, it must be read without a word.
static void assert_every_use(const char *stem, const char *refusal) {
    for (size_t use = 0; use <= CORE_COUNT(uses); use++) {
        bool is_stamp = use == CORE_COUNT(uses);
        if (!is_stamp) write_game(stem, use);
        TestProcess process = is_stamp ? replay_stamp(stem) : test_voxkiln("check", GAME);
        if (refusal)
            assert_contains(process.err, refusal);
        else
            assert_string_equal(process.err, "");
        test_process_free(&process);
    }
}

static void a_game_reads_only_plain_files_in_its_folder(void **state) {
    lay_out();
    assert_every_use("art/a", NULL);
    assert_every_use("./art//../near", NULL);
    const char *outside[] = {"../game2/a", "..\\game2\\a", "art/../../game2/a", "../game/art/a",
                             "C:\\game2\\a"};
    for (size_t i = 0; i < CORE_COUNT(outside); i++)
        assert_every_use(outside[i], "is outside the game's folder");
    assert_every_use(test_path(*state, "game2/a").text, "is outside the game's folder");
    const char *linked[] = {"far", "FAR", "dangling", "door/a", "door/absent", "door/../game/near"};
    for (size_t i = 0; i < CORE_COUNT(linked); i++)
        assert_every_use(linked[i], "links outside the game's folder, or to nothing");
    assert_every_use("absent/../far", "cannot read");
    assert_every_use(".private/a", "is hidden");
    assert_every_use("shy", "links to a hidden file");
    assert_every_use("pipe", "is not a file");
}

static void a_folder_stands_only_for_a_game_inside_it(void **state) {
    (void)state;
    lay_out();
    static const char *const names[] = {"gift/game.gdl", "gift/gift.gdl"};
    assert_int_equal(mkdir("gift", S_IRWXU), 0);
    for (size_t i = 0; i < CORE_COUNT(names); i++) {
        assert_int_equal(symlink("../game2/a.gdl", names[i]), 0);
        assert_outcome(test_voxkiln("check", "gift"), 1, ".gdl: links outside the game's folder");
        assert_outcome(test_voxkiln("check", names[i]), 0, "ok");
        assert_int_equal(remove(names[i]), 0);
    }
}

static void an_atlas_has_no_maps_outside(void **state) {
    (void)state;
    lay_out();
    assert_int_equal(symlink("../../game2/a.png", "game/art/a_normal.png"), 0);
    write_game("art/a", 2);
    TestProcess process = test_voxkiln("check", GAME);
    assert_contains(process.err, "a_normal.png: links outside");
    test_process_free(&process);
}

static EngineScene *open_scene(const char *name) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = name;
    EngineScene *scene = engine_scene_open(&options, &(CoreError){0});
    assert_non_null(scene);
    return scene;
}

static void nothing_outside_is_watched_or_offered_as_a_stamp(void **state) {
    (void)state;
    lay_out();
    test_write_text(GAME, PLAIN "Item I = (Attr = (\"A\" = \"../game2/a.wav\" \"B\" = \"far.wav\" "
                                "\"C\" = \"later.wav\"))");
    EngineScene *scene = open_scene(GAME);
    assert_int_equal(scene->file_count, 2);
    assert_string_equal(scene->files[1].path, "game/later.wav");
    AppStamps stamps = {0};
    assert_true(app_stamps_attach(&stamps, scene, &(CoreError){0}));
    assert_int_equal(stamps.count, 1);
    assert_string_equal(app_stamps_name(&stamps, 0), "near.vox");
    app_stamps_free(&stamps);
    engine_scene_close(scene);
}

static void names_in_a_world_are_never_looked_up_on_disk(void **state) {
    (void)state;
    lay_out();
    assert_outcome(test_voxkiln("run", GAME, "--ticks", "1", "--world", "game/w"), 0, "");
    static const char *const scenes[] = {PLAIN "Include \"../game2/a.gdl\"",
                                         PLAIN "Include \"art/a.gdl\""};
    for (size_t i = 0; i < CORE_COUNT(scenes); i++) {
        CoreError error;
        SvoWorldOptions options = {.path = "game/w",
                                   .is_writer = true,
                                   .generator = GDL_GENERATOR_VERSION,
                                   .budget = 1 << 20};
        SvoWorld *world = svo_world_open(&options, &error);
        assert_non_null(world);
        assert_true(svo_world_write_blob(world, ENGINE_SCENE_BLOB, (const uint8_t *)scenes[i],
                                         strlen(scenes[i]), &error));
        assert_true(svo_world_commit(world, &error));
        svo_world_close(world);
        assert_outcome(test_voxkiln("check", "game/w"), 1, "game/w: holds no asset/");
    }
}

static void the_save_is_named_after_the_file_alone(void **state) {
    assert_int_equal(setenv("XDG_DATA_HOME", test_path(*state, "data").text, 1), 0);
    assert_int_equal(mkdir("game", S_IRWXU), 0);
    const char *games[] = {PLAIN, "Landscape L = AirVoxel Level Other = (Landscape = L Attr = "
                                  "(\"Title\" = \"../../x\" \"Name\" = \"../y\")) Player = ()"};
    for (size_t i = 0; i < CORE_COUNT(games); i++) {
        test_write_text(GAME, games[i]);
        assert_outcome(test_run("env", "SDL_VIDEODRIVER=dummy", VOXKILN_BINARY, "play", GAME,
                                "--mute", "--size", "16x16", "--distance", "16", "--ticks", "1"),
                       0, "");
        assert_int_equal(test_folder_count("data/voxkiln/worlds"), 1);
        assert_int_equal(test_folder_count("data/voxkiln"), 1);
        assert_int_equal(test_folder_count("game"), 1);
        assert_int_equal(test_folder_count("."), 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_game_reads_only_plain_files_in_its_folder),
        test_in_folder(a_folder_stands_only_for_a_game_inside_it),
        test_in_folder(an_atlas_has_no_maps_outside),
        test_in_folder(nothing_outside_is_watched_or_offered_as_a_stamp),
        test_in_folder(names_in_a_world_are_never_looked_up_on_disk),
        test_in_folder(the_save_is_named_after_the_file_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
