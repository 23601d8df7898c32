// Atlases as files: in a game's folder, in a world, and in the standard library.
#include "engine/scene/world.h"
#include "tests/support/atlases.h"
#include "tests/support/scenes.h"

#include <sys/stat.h>
#include <unistd.h>

#define VIEW " --camera 0.3,2,0.4 --look-at 0,0,-2 --size 64x48"

static const char library[] = VOXKILN_SOURCE_DIR "/scenes/lib";

static void write_game(const char *atlas) {
    char text[512];
    (void)snprintf(
        text, sizeof text,
        "Voxel A = (\"Atlas\" = \"%s\" \"TileSize\" = 8 \"Tile\" = \"only\") Include blocks\n"
        "Landscape L = Box((0, 0, -3) (0, 0, -3) Voxel(Brick) Heightmap(Plane 0 Voxel(A) "
        "AirVoxel))\n",
        atlas);
    test_write_text("g.gdl", text);
    assert_int_equal(mkdir("art", 0700), 0);
    test_write_png("art/a.png", TEST_QUARTERS(8, 0xff0000ff, 0x00ff00ff, 0x0000ffff, 0xff));
    test_write_text("art/a_names.txt", "only");
}

static void assert_same_png(const char *path, const char *other) {
    CoreImage a = test_read_png(path), b = test_read_png(other);
    assert_true(a.width == b.width && a.height == b.height);
    assert_memory_equal(a.rgba, b.rgba, 4 * (size_t)a.width * (size_t)a.height);
    core_image_free(&a);
    core_image_free(&b);
}

static void a_world_keeps_its_atlases(void **state) {
    (void)state;
    write_game("art/a.png");
    test_write_png("art/a_emission.png", TEST_QUARTERS(8, 0, 0, 0, 0xffffffff));
    assert_outcome(test_command("render g.gdl -o first.png" VIEW), 0, "");
    // The copy's library is its own, so that its atlas can be spoiled.
    const char *install = "mkdir -p copy/bin copy/scenes && cp \"$0\" copy/bin/voxkiln && cp -r "
                          "\"$1\" copy/scenes/lib";
    assert_outcome(test_run("sh", "-c", install, VOXKILN_BINARY, library), 0, "");
    assert_outcome(test_run("copy/bin/voxkiln", "edit", "g.gdl", "--world", "w"), 0, "");
    test_folder_remove("art");
    assert_int_equal(unlink("g.gdl"), 0);
    test_write_text("copy/scenes/lib/atlas.png", "spoiled");
    TestProcess render = test_run("sh", "-c", "copy/bin/voxkiln render w -o second.png" VIEW);
    assert_string_equal(render.err, "");
    assert_outcome(render, 0, "");
    assert_same_png("first.png", "second.png");
}

static CoreTexel corner_texel(const EngineScene *scene) {
    const CoreTextures *textures = &engine_scene_palette(scene)->textures;
    const CoreTexture *texture = core_texture_of(textures, engine_scene_voxel(scene, 0));
    return texture ? *core_tile_level(textures, texture->faces[0], 8) : (CoreTexel){0};
}

static bool is_watched(const EngineScene *scene, const char *path) {
    for (int i = 0; i < engine_scene_watched_count(scene); i++)
        if (strcmp(engine_scene_watched_path(scene, i), path) == 0) return true;
    return false;
}

static CoreTexel reload(EngineScene **scene) {
    EngineReloadFailure failure;
    EngineScene *next = engine_scene_reload(*scene, &failure);
    assert_non_null(next);
    engine_scene_close(*scene);
    *scene = next;
    assert_true(is_watched(next, "art/a.png"));
    return corner_texel(next);
}

static void a_reload_shows_new_art_and_saves_it(void **state) {
    (void)state;
    write_game("art/a.png");
    EngineSceneOptions options = engine_scene_default_options();
    options.name = "g.gdl";
    options.use = ENGINE_PLAY;
    options.world = "w";
    EngineScene *scene = engine_scene_open(&options, &(CoreError){0});
    assert_non_null(scene);
    assert_int_equal(corner_texel(scene).color[0], 255);
    assert_true(is_watched(scene, "art/a_names.txt") && is_watched(scene, "art/a_gloss.png"));
    test_write_text("art/a.png", "half written");
    assert_int_equal(reload(&scene).color[0], 0);
    test_write_png("art/a.png", TEST_FLAT(8, 0x0000ffff));
    test_write_png("art/a_gloss.png", TEST_FLAT(8, 0x505050ff));
    CoreTexel texel = reload(&scene);
    assert_true(texel.color[0] == 0 && texel.color[2] == 255 && texel.gloss == 0x50);
    CoreError error;
    assert_true(engine_scene_save(scene, &error));
    engine_scene_close(scene);
    assert_outcome(test_command("render g.gdl -o first.png" VIEW), 0, "");
    test_folder_remove("art");
    assert_outcome(test_command("render w -o second.png" VIEW), 0, "");
    assert_same_png("first.png", "second.png");
}

static void an_atlas_comes_only_from_the_games_folder(void **state) {
    (void)state;
    write_game("../art/a.png");
    assert_false(mkdir("game", 0700) || rename("g.gdl", "game/g.gdl"));
    TestProcess check = test_command("check game/g.gdl");
    assert_contains(check.err, "game/g.gdl:1:22: warning");
    assert_contains(check.err, "outside the game's folder");
    assert_outcome(check, 0, "ok");
}

static void the_standard_atlas_is_what_its_program_paints(void **state) {
    (void)state;
    static const char *const maps[] = {"atlas.png", "atlas_normal.png", "atlas_gloss.png",
                                       "atlas_emission.png"};
    assert_outcome(test_run(ATLAS_PAINTER, "."), 0, "");
    for (size_t i = 0; i < CORE_COUNT(maps); i++)
        assert_same_png(maps[i], test_path(library, maps[i]).text);
    assert_outcome(test_run("cmp", "atlas_names.txt", test_path(library, "atlas_names.txt").text),
                   0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_world_keeps_its_atlases),
        test_in_folder(a_reload_shows_new_art_and_saves_it),
        test_in_folder(an_atlas_comes_only_from_the_games_folder),
        test_in_folder(the_standard_atlas_is_what_its_program_paints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
