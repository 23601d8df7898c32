// Renderers and rays follow their world through edits, reloads and levels, into the caller's
// pixels.
#include "tests/api/using.h"
#include "tests/support/vox_fixture.h"

#include <stdio.h>

static uint32_t rgb_of(uint32_t pixel) {
    uint8_t bytes[4];
    memcpy(bytes, &pixel, sizeof bytes);
    return (uint32_t)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
}

// A ray, the renderer and the world's own renderer all find this at the top of the column at 9, 9.
static void assert_top(VxkWorld *world, VxkRenderer *renderer, int32_t y, uint32_t color) {
    const VxkHit hit = cast_down(world, 9.5, 9.5);
    assert_int_equal(hit.cell.y, y);
    assert_int_equal(hit.normal.y, 1);
    assert_close(hit.distance, 49 - y, 1e-9);
    assert_int_equal(material_of(world, hit.material).color, color);
    VxkView view = usual_view(world);
    view.camera = vxk_camera_look_at((VxkVec3){9.5, 20, 9.5}, (VxkVec3){9.5, 0, 9.5}, 30);
    view.pass = VXK_PASS_ALBEDO;
    Picture pictures[2];
    VxkImage first = image_of(&pictures[0]), second = image_of(&pictures[1]);
    assert_works(vxk_render(renderer, &view, &first, error));
    assert_works(vxk_draw(world, &view, &second, error));
    for (int i = 0; i < 2; i++)
        assert_int_equal(rgb_of(pictures[i].at[HEIGHT / 2][WIDTH / 2]), color);
}

static void press(VxkWorld *world, const char *button) {
    assert_works(vxk_game_button(world, 0, button, true, error) && vxk_game_tick(world, 1, error) &&
                 vxk_game_button(world, 0, button, false, error) && vxk_game_tick(world, 1, error));
}

static void rays_and_every_backend_see_each_edit(void **state) {
    (void)state;
    VxkBackend backend;
    for (int i = 0; vxk_backend(i, &backend); i++) {
        VxkWorld *world = open_game((VxkWorldDef){0});
        VxkRenderer *renderer = create_renderer(world, backend.name);
        assert_top(world, renderer, -1, 0x888888);
        assert_works(vxk_fill_box(world, cube(8, 0, 8, 3), add_color(world, 0xff0000), error));
        assert_top(world, renderer, 2, 0xff0000);
        for (uint32_t color = 0; color < 2000; color++)
            add_color(world, color); // The palette moves.
        assert_works(vxk_cells_write(world, cube(9, 3, 9, 2),
                                     (VxkMaterialId[8]){add_color(world, 0x00ff00)}, error));
        assert_top(world, renderer, 3, 0x00ff00);
        assert_works(vxk_undo(world, error));
        assert_top(world, renderer, 2, 0xff0000);
        assert_works(vxk_fill_sphere(world, (VxkCell){9, 0, 9}, 5, VXK_AIR, error));
        assert_top(world, renderer, -6, 0x888888);
        vxk_renderer_destroy(renderer);
        vxk_world_close(world);
    }
}

static void a_model_that_grows_is_seen_whole(void **state) {
    (void)state;
    VxkWorld *world = open_world((VxkWorldDef){0});
    VxkRenderer *renderer = create_renderer(world, NULL);
    Picture picture;
    VxkImage image = image_of(&picture);
    assert_works(vxk_render(renderer, NULL, &image, error));
    assert_int_equal(cast_down(world, 9.5, 9.5).material, VXK_AIR);
    assert_works(vxk_fill_box(world, cube(8, 0, 8, 3), add_color(world, 0xff0000), error));
    assert_top(world, renderer, 2, 0xff0000);
    vxk_renderer_destroy(renderer);
    vxk_world_close(world);
}

static void handles_outlive_a_reload_a_level_and_a_restart(void **state) {
    (void)state;
    for (int threads = 1; threads <= 2; threads++) {
        VxkWorld *world = open_game((VxkWorldDef){
            .plays = true, .threads = threads, .save = threads == 1 ? NULL : "a.world"});
        VxkRenderer *renderer = create_renderer(world, NULL);
        VxkPlayer player;
        assert_works(vxk_game_player(world, 0, &player, error));
        const VxkObjectId id = player.object;
        assert_top(world, renderer, -1, 0x888888);
        press(world, "Build");

        test_write_text("game.gdl", GAME_WITH("#246"));
        assert_works(vxk_world_reload(world, error));
        assert_top(world, renderer, -1, 0x224466);
        test_write_text("game.gdl", GAME_WITH("#999") "Voxel =");
        assert_fails(vxk_world_reload(world, error), VXK_BAD_GAME, "game.gdl:");
        assert_top(world, renderer, -1, 0x224466);

        press(world, "Go");
        VxkWorldInfo info = {0};
        VxkObject object = {0};
        assert_works(vxk_world_info(world, &info, error) &&
                     vxk_game_object(world, id, &object, error));
        assert_string_equal(info.level, "Beach");
        assert_string_equal(object.kind, "Player");
        assert_top(world, renderer, -1, 0xddcc88);
        assert_int_equal(cell_at(world, 3, 0, 3), VXK_AIR);
        assert_works(vxk_fill_box(world, cube(8, 0, 8, 3), add_color(world, 0xff0000), error));
        assert_top(world, renderer, 2, 0xff0000);

        assert_works(vxk_game_restart(world, error));
        assert_top(world, renderer, -1, 0x224466);
        press(world, "Go");
        assert_top(world, renderer, 2, 0xff0000);
        vxk_renderer_destroy(renderer);
        vxk_world_close(world);
    }
}

// Such an error shows only once its landscape is needed.
#define FAR "Offset(1000000000, 0, 0) "
#define BAD_LEVEL                                                                                  \
    "Landscape Wild = Heightmap(" FAR FAR FAR FAR FAR "Noise(9, 4) Voxel(Rock) AirVoxel)\n"        \
    "Level Bad = (Landscape = Wild)\n"                                                             \
    "Rule Stray = For Player Sequence(Condition(Player.Input.ButtonDown(\"Stray\"))\n"             \
    "  Action Level.Load(\"Bad\"))\n"

static void after_a_level_fails_every_call_is_safe_and_a_restart_mends_it(void **state) {
    (void)state;
    test_write_text("game.gdl", GAME BAD_LEVEL);
    VxkWorld *world = open_world((VxkWorldDef){"game.gdl", "a.world", .plays = true});
    VxkRenderer *renderer = create_renderer(world, NULL);
    assert_works(vxk_fill_box(world, cube(8, 0, 8, 3), add_color(world, 0xff0000), error));
    assert_top(world, renderer, 2, 0xff0000);
    VxkView view = usual_view(world);
    assert_works(vxk_game_button(world, 0, "Stray", true, error));
    assert_fails(vxk_game_tick(world, 2, error), VXK_BAD_GAME, "Bad");

    Picture picture;
    VxkImage image = image_of(&picture);
    VxkMaterialId cell = VXK_AIR;
    const VxkBox box = cube(0, 0, 0, 1);
    const char *part = "no level";
    assert_fails(vxk_cells_read(world, box, &cell, error), VXK_BAD_GAME, part);
    assert_fails(vxk_fill_box(world, box, cell, error), VXK_BAD_GAME, part);
    assert_fails(vxk_undo(world, error), VXK_BAD_GAME, part);
    assert_fails(vxk_cast(world, &(VxkRay){.direction.x = 1}, &(VxkHit){0}, 1, error), VXK_BAD_GAME,
                 part);
    assert_fails(vxk_render(renderer, &view, &image, error), VXK_BAD_GAME, part);
    assert_fails(vxk_view_frame(world, &(VxkFraming){.width = 1, .height = 1}, &view, error),
                 VXK_BAD_GAME, part);
    assert_fails(vxk_view_hash(world, &view, &(uint64_t){0}, error), VXK_BAD_GAME, part);
    assert_fails(vxk_export(world, &(VxkExportDef){"a.vox", .box = box}, error), VXK_BAD_GAME,
                 part);
    assert_fails(vxk_game_camera(world, 0, 1, 0, &view.camera, error), VXK_BAD_GAME, part);
    assert_fails(vxk_game_hash(world, &(uint64_t){0}, error), VXK_BAD_GAME, part);
    assert_fails(vxk_game_player(world, 0, &(VxkPlayer){0}, error), VXK_BAD_GAME, part);
    assert_fails(vxk_game_add_player(world, &(int){0}, error), VXK_BAD_GAME, part);
    assert_works(vxk_world_info(world, &(VxkWorldInfo){0}, error));
    assert_fails(vxk_world_reload(world, error), VXK_BAD_GAME, "game.gdl:");
    assert_works(vxk_world_save(world, error));
    assert_works(vxk_game_restart(world, error));
    assert_top(world, renderer, 2, 0xff0000);
    vxk_renderer_destroy(renderer);
    vxk_world_close(world);
}

static void an_animation_is_the_same_whether_or_not_it_can_be_edited(void **state) {
    (void)state;
    static TestVox file;
    test_vox_start(&file);
    test_vox_dot(&file, 200);
    test_vox_transform(&file, 0, "", 1, -1, "");
    test_vox_group(&file, 1, 2, 1);
    test_vox_instance(&file, 2, 0, "_f=0;_t=0 0 0|_f=4;_t=40 0 0");
    test_write_file("dot.vox", file.bytes, file.size);
    const VxkFraming framing = {WIDTH, HEIGHT, .animates = true};
    Picture pictures[2][2];
    VxkWorldInfo infos[2];
    for (int edits = 0; edits < 2; edits++) {
        VxkWorld *world = open_world(
            (VxkWorldDef){"dot.vox", .access = edits ? VXK_EDIT_UNSAVED : VXK_READ_ONLY});
        VxkView view;
        assert_works(vxk_view_frame(world, &framing, &view, error));
        for (int i = 0; i < 2; i++) {
            VxkImage image = image_of(&pictures[edits][i]);
            view.frame = 4 * i;
            assert_works(vxk_draw(world, &view, &image, error) &&
                         vxk_world_info(world, &infos[edits], error));
            const VxkCell dot = infos[edits].bounds.low;
            assert_int_equal(dot.x, 40 * i);
            assert_int_not_equal(cell_at(world, dot.x, dot.y, dot.z), VXK_AIR);
            assert_int_not_equal(cast_down(world, dot.x + 0.5, dot.z + 0.5).material, VXK_AIR);
        }
        vxk_world_close(world);
    }
    assert_memory_not_equal(&pictures[0][0], &pictures[0][1], sizeof(Picture));
    assert_memory_equal(pictures[0], pictures[1], sizeof *pictures);
}

static void renderers_and_films_may_go_after_their_world(void **state) {
    (void)state;
    VxkWorld *world = open_game((VxkWorldDef){0});
    VxkRenderer *renderers[4];
    Picture picture;
    VxkImage image = image_of(&picture);
    for (size_t i = 0; i < COUNT(renderers); i++)
        assert_works(vxk_render(renderers[i] = create_renderer(world, NULL), NULL, &image, error));
    VxkVideo *kept, *dropped;
    assert_works(kept = vxk_video_open(world, "kept.y4m", WIDTH, HEIGHT, 30, 1, error));
    assert_works(dropped = vxk_video_open(world, "dropped.y4m", WIDTH, HEIGHT, 30, 1, error));
    vxk_renderer_destroy(renderers[1]);
    vxk_renderer_destroy(renderers[3]);
    vxk_world_close(world);
    assert_refused(vxk_render(renderers[0], NULL, &image, error), "closed");
    vxk_renderer_destroy(renderers[0]);
    vxk_renderer_destroy(renderers[2]);
    assert_works(vxk_video_write(kept, &image, error) && vxk_video_finish(kept, error));
    vxk_video_close(kept);
    vxk_video_close(dropped);
    assert_true(test_file_exists("kept.y4m"));
    assert_int_equal(test_folder_count("."), 2);
}

// At any address, and leaving each byte between the rows as it was.
static void assert_any_stride_matches(VxkWorld *world, const VxkView *view, VxkPixelFormat format) {
    enum { GAP = 0xa5 };
    const size_t row = WIDTH * (format == VXK_LINEAR ? sizeof(float[4]) : sizeof(float));
    _Alignas(float) uint8_t packed[sizeof(float[HEIGHT][WIDTH][4])];
    memset(packed, GAP, sizeof packed);
    VxkImage image = {WIDTH, HEIGHT, format, 0, packed};
    assert_works(vxk_draw(world, view, &image, error) && vxk_image_write(&image, "packed", error));
    const size_t strides[] = {row, row + 1, row + 4, 1024};
    for (size_t i = 0; i < 2 * COUNT(strides); i++) {
        static _Alignas(4) uint8_t actual[HEIGHT * 1024 + 1], expected[sizeof actual];
        memset(actual, GAP, sizeof actual);
        memset(expected, GAP, sizeof expected);
        image = (VxkImage){WIDTH, HEIGHT, format, strides[i / 2], actual + i % 2};
        for (size_t y = 0; y < HEIGHT; y++)
            memcpy(expected + i % 2 + y * image.stride, &packed[y * row], row);
        assert_works(vxk_draw(world, view, &image, error) &&
                     vxk_image_write(&image, "gaps", error));
        assert_memory_equal(actual, expected, sizeof actual);
    }
    assert_outcome(test_run("cmp", "packed", "gaps"), 0, "");
}

static void strides_change_no_pixel(void **state) {
    (void)state;
    VxkWorld *world = open_game((VxkWorldDef){.plays = true});
    VxkView view = usual_view(world);
    view.player = 0;
    view.shows_hud = true;
    view.background = VXK_TRANSPARENT;
    assert_any_stride_matches(world, &view, VXK_RGBA);
    assert_any_stride_matches(world, NULL, VXK_DEPTH);
    assert_any_stride_matches(world, NULL, VXK_LINEAR);
    vxk_world_close(world);
}

static void parts_drawn_in_place_make_the_whole_picture(void **state) {
    (void)state;
    VxkWorld *world = open_world((VxkWorldDef){0});
    assert_works(vxk_fill_sphere(world, (VxkCell){0}, 9, add_color(world, 0x4080c0), error));
    Picture whole, parts;
    VxkImage image = image_of(&whole);
    assert_works(vxk_draw(world, NULL, &image, error));
    VxkView view = usual_view(world);
    for (int i = 0; i < 4; i++) {
        view.left = i % 2 * 20;
        view.top = i / 2 * 9;
        VxkImage part = {view.left ? WIDTH - 20 : 20, view.top ? HEIGHT - 9 : 9, VXK_RGBA,
                         sizeof *parts.at, &parts.at[view.top][view.left]};
        assert_works(vxk_draw(world, &view, &part, error));
    }
    assert_memory_equal(&parts, &whole, sizeof whole);
    assert_works(vxk_image_write(&image, "two.png", error) &&
                 vxk_draw_file(world, "one.png", WIDTH, HEIGHT, error));
    assert_outcome(test_run("cmp", "one.png", "two.png"), 0, "");
    vxk_world_close(world);
}

static void in_a_game_no_view_is_the_first_players(void **state) {
    (void)state;
    VxkWorld *world = open_game((VxkWorldDef){.plays = true});
    assert_works(vxk_game_tick(world, 5, error) && vxk_draw_file(world, "ours.png", 64, 48, error));
    vxk_world_close(world);
    assert_outcome(
        test_voxkiln("render", "game.gdl", "--ticks", "5", "--size", "64x48", "-o", "its.png"), 0,
        "");
    assert_outcome(test_run("cmp", "ours.png", "its.png"), 0, "");
}

typedef struct {
    int hints, logs, ends;
    bool cancels;
} Listener;

static void hear(void *context, VxkMessageKind kind, const char *text) {
    ((Listener *)context)->logs += kind == VXK_LOG && strstr(text, "built");
    ((Listener *)context)->hints += kind != VXK_LOG && strstr(text, "did you mean 'Build'?");
}

static bool watch(void *context, VxkTask task, double fraction) {
    (void)task;
    Listener *listener = context;
    listener->ends += fraction == 1;
    return !listener->cancels;
}

static void a_host_hears_logs_and_may_cancel_each_task(void **state) {
    (void)state;
    Listener listener = {.cancels = true};
    VxkWorld *world = open_game((VxkWorldDef){.plays = true, .host = {hear, watch, &listener}});
    assert_fails(vxk_game_tick(world, INT64_MAX, error), VXK_CANCELLED, "");
    assert_fails(vxk_draw_file(world, "a.png", 256, 256, error), VXK_CANCELLED, "");
    assert_fails(vxk_export(world, &(VxkExportDef){"a.vox", .box = cube(0, -9, 0, 20)}, error),
                 VXK_CANCELLED, "");
    assert_int_equal(listener.ends, 6);
    assert_int_equal(test_folder_count("."), 1);
    listener.cancels = false;
    press(world, "Build");
    assert_int_equal(listener.logs, 1);
    press(world, "build");
    assert_int_equal(listener.hints, 1);
    assert_works(vxk_draw_file(world, "a.png", 8, 8, error));
    vxk_world_close(world);
}

static void the_macros_name_the_librarys_version(void **state) {
    (void)state;
    char version[32];
    (void)snprintf(version, sizeof version, "%d.%d.%d", VXK_VERSION_MAJOR, VXK_VERSION_MINOR,
                   VXK_VERSION_PATCH);
    assert_string_equal(vxk_version(), version);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(rays_and_every_backend_see_each_edit),
        test_in_folder(a_model_that_grows_is_seen_whole),
        test_in_folder(handles_outlive_a_reload_a_level_and_a_restart),
        test_in_folder(after_a_level_fails_every_call_is_safe_and_a_restart_mends_it),
        test_in_folder(an_animation_is_the_same_whether_or_not_it_can_be_edited),
        test_in_folder(renderers_and_films_may_go_after_their_world),
        test_in_folder(strides_change_no_pixel),
        test_in_folder(parts_drawn_in_place_make_the_whole_picture),
        test_in_folder(in_a_game_no_view_is_the_first_players),
        test_in_folder(a_host_hears_logs_and_may_cancel_each_task),
        cmocka_unit_test(the_macros_name_the_librarys_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
