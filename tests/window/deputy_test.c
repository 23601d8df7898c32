// A hosted game goes on in the middle of its host's frames, and the pictures stay right.
#include "app/window/hosting/steady_scene.h"
#include "app/window/player_game.h"
#include "app/window/player_hosting.h"
#include "core/os/clock.h"
#include "tests/support/lan.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { WIDTH = 160, HEIGHT = 96 };
#define PAUSE 0.001

#define GAME_RULES                                                                                 \
    "Voxel Dust = \"#999\" Landscape Grey = Heightmap(Plane 0 Voxel(Dust) AirVoxel)\n"             \
    "Level Moon = (Landscape = Grey PlayerSpawnPoint = (0.5, 1, 0.5))\n"                           \
    "Rule Fly = For Level Sequence(Condition(Level.Attr(\"Chest\") > 0) Action "                   \
    "Level.Load(\"Moon\"))\n"

typedef struct {
    TestLan *lan;
    AppPlayer *player;
    TestCaller *guest;
    uint64_t random;
    atomic_bool wants_edits;
    int check_ins;
} Host;

static void succeed(bool is_done, const CoreError *error) {
    if (!is_done) fail_msg("%s", error->message);
}

static Host open_host(void **state, const char *more) {
    Host host = {*state, .player = calloc(1, sizeof(AppPlayer))};
    AppPlayer *player = host.player;
    CoreError error;
    assert_non_null(player);
    test_write_lan_game(more);
    EngineSceneOptions options = engine_scene_default_options();
    options.name = TEST_LAN_GAME;
    options.use = ENGINE_PLAY_UNSAVED;
    player->painter.scene = player->keeper.scene = engine_scene_open(&options, &error);
    player->gameplay.options = (AppGameplayOptions){
        {.leave_level = app_player_leave_level, player}, "keys.txt", .tick_limit = -1};
    succeed(player->keeper.scene &&
                app_gameplay_start(&player->gameplay, player->keeper.scene, &error),
            &error);
    return host;
}

static void close_host(Host *host) {
    AppPlayer *player = host->player;
    app_player_stop_deputy(player);
    app_painter_free(&player->painter);
    app_gameplay_free(&player->gameplay);
    engine_scene_close(player->keeper.scene);
    free(player);
}

static CoreCamera camera_at(double x) {
    return core_camera_towards(core_vec3(x, 14, 30), core_vec3(-x, -14, -30), CORE_DEFAULT_FOV);
}

static RenderOptions options_of(const Host *host, double lod) {
    RenderOptions options = engine_scene_render_options(host->player->keeper.scene);
    options.view.width = WIDTH;
    options.view.height = HEIGHT;
    options.view.distance = 200;
    options.view.lod = lod;
    options.tuning.threads = 1;
    return options;
}

static void assert_shows_the_scene(Host *host, const CoreCamera *camera, double lod) {
    AppPainter *painter = &host->player->painter, plain = {.scene = painter->scene};
    RenderOptions options = options_of(host, lod);
    CoreError error;
    succeed(app_painter_draw(painter, camera, &options, true, &error) &&
                app_painter_draw(&plain, camera, &options, true, &error),
            &error);
    assert_memory_equal(painter->picture.rgba, plain.picture.rgba, (size_t)4 * WIDTH * HEIGHT);
    app_painter_free(&plain);
}

static bool edit_at_random(Host *host) {
    static const CoreShapeKind shapes[] = {CORE_SHAPE_CUBE, CORE_SHAPE_CUBE, CORE_SHAPE_FENCE};
    EngineScene *scene = host->player->keeper.scene;
    const uint64_t bits = core_mix64(++host->random);
    const CoreMaterial fresh = {.color = (uint32_t)(bits >> 40),
                                .glow = bits % 5 == 0,
                                .transparency = bits % 7 == 0 ? 0.5f : 0,
                                .shape.kind = (uint8_t)shapes[bits % CORE_COUNT(shapes)]};
    const CoreCell low = core_cell((int)(bits >> 4 & 63) - 40, (int)(bits >> 10 & 15) - 8,
                                   (int)(bits >> 14 & 63) - 56);
    SvoEdit edit = {bits % 11 == 0 ? SVO_EDIT_REVERT : SVO_EDIT_BOX,
                    .box = core_box_cube(low, (int)(bits >> 20 & 3))};
    if (bits % 13 == 0) edit.box = core_box_cube(core_cell_align(low, 4), 4); // It fills a node.
    CoreError error;
    return (bits >> 22 & 1 || core_palette_add(engine_scene_growable_palette(scene), &fresh,
                                               &edit.material, &error)) &&
           svo_edits_apply(engine_scene_edits(scene), &edit, &error);
}

static double edit_if_wanted(void *context, double seconds) {
    (void)seconds;
    Host *host = context;
    if (!atomic_load(&host->wants_edits)) return PAUSE;
    if (!edit_at_random(host)) abort(); // A test can fail only on its own thread.
    atomic_store(&host->wants_edits, false);
    return PAUSE;
}

static bool await_edit(void *context, VxkTask task, double fraction) {
    (void)task, (void)fraction;
    Host *host = context;
    atomic_store(&host->wants_edits, true);
    while (atomic_load(&host->wants_edits)) core_clock_sleep(PAUSE);
    return true;
}

static void the_next_frame_mends_what_was_edited_during_one(void **state) {
    Host host = open_host(state, "");
    AppPainter *painter = &host.player->painter;
    CoreError error;
    painter->deputy = app_deputy_start((AppDuty){&host, edit_if_wanted}, &error);
    succeed(painter->deputy, &error);
    for (int trial = 0; trial < test_trials(12); trial++) {
        const double lod = trial % 4 < 2 ? 0 : 8;
        const CoreCamera camera = camera_at(5 * trial - 30);
        const uint64_t before = host.random;
        RenderOptions options = options_of(&host, lod);
        options.tuning.host = &(CoreHost){.progress = await_edit, .context = &host};
        succeed(app_painter_draw(painter, &camera, &options, true, &error), &error);
        assert_true(host.random > before + 10);
        assert_shows_the_scene(&host, &camera, lod);
    }
    close_host(&host);
}

static void the_editor_reads_its_own_edits_at_once(void **state) {
    Host host = open_host(state, "");
    AppPainter *painter = &host.player->painter;
    EngineScene *scene = host.player->keeper.scene;
    CoreError error;
    painter->deputy = app_deputy_start((AppDuty){&host, edit_if_wanted}, &error);
    GameTerrain *terrain = app_painter_terrain(painter, 1, &error);
    SvoEdit edit = {SVO_EDIT_BOX, .box = core_box_cube(core_cell(1, 5, 1), 0)};
    assert_int_equal(game_terrain_material(terrain, edit.box.low), CORE_AIR);
    succeed(core_palette_add(engine_scene_growable_palette(scene), &(CoreMaterial){.color = 7},
                             &edit.material, &error) &&
                svo_edits_apply(engine_scene_edits(scene), &edit, &error),
            &error);
    assert_int_equal(game_terrain_material(terrain, edit.box.low), edit.material);
    close_host(&host);
}

// It touches nothing of the host's.
static void step_guest(Host *host) {
    TestCaller *guest = host->guest;
    core_clock_sleep(GAME_TICK_SECONDS);
    guest->state = net_guest_poll(guest->net, core_clock_seconds(), &guest->error);
    succeed(guest->state != NET_GUEST_GONE, &guest->error);
    net_guest_tick(guest->net);
}

#define step_until(host, condition)                                                                \
    for (int steps = 0; !(condition); step_guest(host))                                            \
        if (++steps > 60 * GAME_TICKS_PER_SECOND) fail_msg("never: %s", #condition)

static bool has_settled(Host *host) {
    for (int i = 0; i < 3; i++) {
        net_guest_watch(host->guest->net);
        core_clock_sleep(GAME_TICK_SECONDS);
        (void)net_guest_poll(host->guest->net, core_clock_seconds(), &host->guest->error);
    }
    return net_guest_is_settled(host->guest->net);
}

static bool join_and_build(void *context, VxkTask task, double fraction) {
    (void)task, (void)fraction;
    Host *host = context;
    if (host->check_ins++ != 1) return true;
    step_until(host, host->guest->state == NET_GUEST_PLAYING);
    test_caller_send(host->guest, GAME_INPUT_PRESS, "Lay", 0);
    for (int i = 0; i < 5; i++) step_guest(host);
    test_caller_send(host->guest, GAME_INPUT_RELEASE, "Lay", 0);
    step_guest(host);
    step_until(host, has_settled(host));
    return true;
}

static bool change_level(void *context, VxkTask task, double fraction) {
    (void)task, (void)fraction;
    Host *host = context;
    test_caller_send(host->guest, GAME_INPUT_PRESS, "Give", 0);
    step_until(host, app_painter_has_left_level(&host->player->painter));
    return true; // The rest of the frame is drawn with no level.
}

static bool draw_game(Host *host, const CoreHost *watcher, double x, CoreError *error) {
    AppPlayer *player = host->player;
    const CoreCamera camera = camera_at(x);
    RenderOptions options = options_of(host, 1);
    options.tuning.host = watcher;
    return engine_game_show(player->gameplay.session, GAME_NO_PLAYER, &camera, 1, &options,
                            error) &&
           app_player_steady_scene(player, &options.scene, error) &&
           app_painter_draw(&player->painter, &camera, &options, true, error);
}

static void a_guest_joins_and_plays_within_one_frame(void **state) {
    Host host = open_host(state, GAME_RULES);
    AppPlayer *player = host.player;
    AppGameplay *gameplay = &player->gameplay;
    const NetServerOptions options = {TEST_LOOPBACK, .host_name = "Ann", "host.key"};
    CoreError error;
    gameplay->sharing.server =
        net_server_open(gameplay->scene, gameplay->session, &options, &error);
    succeed(gameplay->sharing.server && app_player_follow_hosting(player, &error), &error);
    host.guest = test_lan_call(host.lan, net_server_invite(gameplay->sharing.server), "bob", "Bob");
    succeed(draw_game(&host, &(CoreHost){.progress = join_and_build, .context = &host}, 0, &error),
            &error);
    // A button stays down for longer if its guest is late.
    const int laid = (int)test_lan_number(gameplay->session, 1, "Laid");
    assert_true(laid > 0);
    assert_int_equal(test_count_bricks(gameplay->scene, 1), laid);

    // The next step does not play that time again.
    const int64_t ticks = engine_game_ticks(gameplay->session);
    const AppGameplayNews news =
        app_gameplay_step(gameplay, &(AppInput){0}, gameplay->served_seconds, true);
    assert_true(news.has_changed_picture);
    assert_int_equal(engine_game_ticks(gameplay->session), ticks);

    assert_false(
        draw_game(&host, &(CoreHost){.progress = change_level, .context = &host}, 90, &error));
    assert_true(error.status == VXK_CANCELLED && player->has_left_level);
    assert_string_equal(engine_scene_level(gameplay->scene)->name, "Moon");
    app_sharing_stop_serving(&gameplay->sharing); // So that nothing changes in the next frame.
    const CoreCamera camera = camera_at(0);
    assert_shows_the_scene(&host, &camera, 1);
    succeed(app_player_follow_hosting(player, &error), &error);
    assert_null(player->painter.deputy);
    close_host(&host);
}

static int count_cells(const RenderScene *scene) {
    int count = 0;
    for (int i = 0; i < scene->instance_count; i++) {
        const CoreGrid *model = scene->instances[i].model;
        for (int cell = 0; cell < (int)core_box_volume(model->box); cell++)
            count += model->cells[cell] != CORE_AIR;
    }
    return count;
}

static void a_steady_scene_outlasts_a_falling_clump(void **state) {
    Host host = open_host(
        state, "Rule Topple = For Level Let(n, Level.Attr(\"Rows\")) Sequence(\n"
               "  Action Level.AddAttr(\"Rows\", 1) Selector(\n"
               "  Sequence(Condition(n < 10) Action Level.SetVoxel((3, n, 3), \"Brick\"))\n"
               "  Sequence(Condition(n == 10) Action Level.Damage((3, 6, 3), 1000))))\n");
    EngineGameSession *session = host.player->gameplay.session;
    const CoreCamera camera = camera_at(0);
    CoreArena arena = {0};
    CoreError error;
    RenderOptions options = options_of(&host, 1);
    succeed(engine_game_run(session, 16, &error) &&
                engine_game_show(session, GAME_NO_PLAYER, &camera, 1, &options, &error),
            &error);
    RenderScene steady = options.scene;
    assert_true(app_steady_scene(&steady, engine_game(session), &arena));
    int copied = 0;
    for (int i = 0; i < steady.instance_count; i++)
        copied += steady.instances[i].model != options.scene.instances[i].model;
    assert_int_equal(copied, 1);
    const int cells = count_cells(&options.scene);
    succeed(engine_game_run(session, 600, &error) &&
                engine_game_show(session, GAME_NO_PLAYER, &camera, 1, &options, &error),
            &error);
    assert_int_equal(options.scene.instance_count, 0);
    assert_int_equal(count_cells(&steady), cells);
    core_arena_free(&arena);
    close_host(&host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_on_lan(the_next_frame_mends_what_was_edited_during_one),
        test_on_lan(the_editor_reads_its_own_edits_at_once),
        test_on_lan(a_guest_joins_and_plays_within_one_frame),
        test_on_lan(a_steady_scene_outlasts_a_falling_clump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
