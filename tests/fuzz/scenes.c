#include "tests/fuzz/scenes.h"

#include "app/terminal/host.h"
#include "engine/hud/whole.h"
#include "engine/renderer/renderer.h"
#include "game/hud/bytes.h"
#include "game/view/guest_hud.h"
#include "tests/fuzz/checks.h"
#include "tests/support/objects.h"
#include "tests/support/process.h"
#include "tests/support/screens.h"
#include "tests/support/vox_fixture.h"

enum { MEMORY = 8 << 20, PICTURE_SIDE = 4, VIEW_DISTANCE = 16, MAX_RADIUS = 20, FOV = 70 };

EngineSceneOptions fuzz_scene_options(const char *path) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = path;
    options.use = ENGINE_PLAY_UNSAVED;
    options.threads = 1; // So that an input always covers the same code.
    options.memory = MEMORY;
    options.host.message = app_print_message;
    return options;
}

EngineScene *fuzz_open_playground(void) {
    EngineSceneOptions options = fuzz_scene_options(FUZZ_PLAYGROUND);
    EngineScene *scene = engine_scene_open(&options, &(CoreError){0});
    assert_non_null(scene);
    return scene;
}

void fuzz_write_scenes(void) {
    CoreBytes game = test_read_file(VOXKILN_SOURCE_DIR "/tests/fuzz/" FUZZ_PLAYGROUND);
    test_write_file(FUZZ_PLAYGROUND, game.bytes, game.size);
    core_bytes_free(&game);
    static TestVox file;
    test_vox_start(&file);
    test_vox_chunk(&file, "SIZE", 3, 1, 2);
    test_vox_chunk(&file, "XYZI", 2, test_vox_cell(0, 0, 0, 1), test_vox_cell(2, 0, 1, 2));
    test_write_file("hut.vox", file.bytes, file.size);
}

bool fuzz_draw(const EngineScene *scene, CoreCamera camera, RenderOptions options,
               CoreError *error) {
    options.view.width = options.view.height = PICTURE_SIDE;
    options.view.distance = VIEW_DISTANCE;
    options.view.lod = 0;
    CoreImage image = {0};
    EngineRenderer *renderer = engine_renderer_create(scene, &(EngineRendererOptions){0}, error);
    bool is_drawn = renderer &&
                    core_image_create(&image, PICTURE_SIDE, PICTURE_SIDE, CORE_IMAGE_RGBA, error) &&
                    engine_renderer_draw(renderer, &camera, &options, &image, NULL, error) &&
                    engine_scene_check(scene, error);
    core_image_free(&image);
    engine_renderer_destroy(renderer);
    return is_drawn;
}

static void draw_hud(Game *game, CoreCamera camera) {
    enum { SIDE = 96 };
    static uint32_t pixels[SIDE * SIDE];
    UiTypeface typeface;
    ui_typeface_init(&typeface);
    const UiBrush brush = ui_brush(&(UiSurface){pixels, SIDE, SIDE, SIDE, 1}, &typeface);
    engine_hud_draw_with_screens(&brush, (EngineHudView){game, 0, camera, 0.5, .is_live = true});
    ui_typeface_free(&typeface);
}

// A guest leaves a server whose HUD it cannot read.
static void check_hud_travels(Game *game) {
    CoreBytes bytes;
    GameHud read;
    assert_true(game_write_hud(game, 0, &bytes, &(CoreError){0}));
    assert_true(game_decode_hud(bytes.bytes, bytes.size, &read, &(GameDirections){0}));
    core_bytes_free(&bytes);
}

static bool draw_game(const EngineScene *scene, EngineGameSession *session, CoreError *error) {
    Game *game = engine_game(session);
    GameHud hud;
    game_hud(game, 0, &hud);
    for (int i = 0; i < hud.count; i++)
        assert_true(hud.items[i].fraction >= 0 && hud.items[i].fraction <= 1);
    if (game_is_playing(game, 0)) check_hud_travels(game);
    char text[1024];
    for (int i = 0; i < core_min(game_object_count(game), 4); i++)
        game_describe(game, game_object_at(game, i), text, sizeof text);
    CoreCamera camera = game_has_player(game, 0) ? game_camera(game, 0, 0.5, FOV)
                                                 : engine_scene_camera(scene, FOV, 1);
    RenderOptions options = engine_scene_render_options(scene);
    draw_hud(game, camera);
    return engine_game_show(session, game_has_player(game, 0) ? 0 : GAME_NO_PLAYER, &camera, 0.5,
                            &options, error) &&
           fuzz_draw(scene, camera, options, error);
}

// Looking must change nothing. Then it uses what it has seen.
static bool use_screens(EngineGameSession *session, CoreError *error) {
    enum { USES = 6 };
    Game *game = engine_game(session);
    TestRandom random = {0};
    for (int i = 0; i < USES && game_is_playing(game, 0); i++) {
        uint64_t before, after;
        if (!game_state_hash(game, &before, error)) return false;
        const CoreWidgets *layouts = game_layouts(game, 0), *open = game_screen(game, 0);
        const CoreWidgets *list = open ? open : layouts;
        if (list->count == 0) break;
        test_check_widgets_travel(list);
        if (!game_state_hash(game, &after, error)) return false;
        assert_int_equal(after, before);
        const GameInputEvent event = test_random_use(&random, list);
        if (!engine_game_send(session, &event, error)) return false;
    }
    return true;
}

static bool check_save(EngineScene *scene, EngineGameSession *session, CoreError *error) {
    uint64_t before, after;
    if (!game_state_hash(engine_game(session), &before, error)) return false;
    if (!engine_game_move(session, scene, error)) {
        if (strstr(error->message, "saved game")) fail_msg("%s", error->message);
        return false; // It has met a damaged page.
    }
    assert_true(game_state_hash(engine_game(session), &after, error));
    assert_int_equal(after, before);
    return true;
}

bool fuzz_play(EngineScene *scene, const EngineGameOptions *options, int ticks, CoreError *error) {
    EngineGameSession *session = engine_game_open(scene, options, error);
    bool has_played = session && engine_game_run(session, ticks, error) &&
                      draw_game(scene, session, error) && use_screens(session, error) &&
                      check_save(scene, session, error);
    fuzz_check_palette(engine_scene_palette(scene));
    engine_game_close(session);
    return has_played;
}

bool fuzz_is_edit_modest(const EngineScriptLine *line) {
    const SvoEdit *edit = &line->edit;
    if (line->kind != ENGINE_LINE_EDIT) return true;
    if (edit->kind == SVO_EDIT_STAMP) return !strchr(line->stamp_path, '/');
    return edit->radius <= MAX_RADIUS || edit->radius > SVO_MAX_SPHERE_RADIUS + 1;
}

void fuzz_write_utf16(const char *path, const char *ascii) {
    uint8_t bytes[512] = {0xff, 0xfe};
    size_t size = 2;
    for (; *ascii && size < sizeof bytes; size += 2) bytes[size] = (uint8_t)*ascii++;
    test_write_file(path, bytes, size);
}
