// A view's light and lens, pictures in linear light, and the views that a model has saved.
#include "tests/api/using.h"
#include "tests/support/vox_fixture.h"

#include <stdio.h>

// Two texels: 2, 1, 0.5 towards -X, and 1, 1, 1 towards +X.
#define SKY_WITH(texel) "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n" texel "\x80\x80\x80\x81"
#define SKY SKY_WITH("\x80\x40\x20\x82")

typedef struct {
    float at[HEIGHT][WIDTH][4];
} Light;

static VxkWorld *open_ball(void) {
    VxkWorld *world = open_world((VxkWorldDef){0});
    assert_works(vxk_fill_sphere(world, (VxkCell){0}, 4, add_color(world, 0x808080), error));
    return world;
}

static bool draws(VxkWorld *world, const char *backend, const VxkView *view, Light *light,
                  VxkError *error) {
    VxkRenderer *renderer = create_renderer(world, backend);
    const bool is_drawn =
        vxk_render(renderer, view, &(VxkImage){WIDTH, HEIGHT, VXK_LINEAR, .pixels = light}, error);
    vxk_renderer_destroy(renderer);
    return is_drawn;
}

static Light light_of(VxkWorld *world, const char *backend, const VxkView *view) {
    Light light;
    assert_works(draws(world, backend, view, &light, error));
    return light;
}

static const float *middle(const Light *light) { return light->at[HEIGHT / 2][WIDTH / 2]; }

static uint64_t hash_of(VxkWorld *world, const VxkView *view) {
    uint64_t hash = 0;
    assert_works(vxk_view_hash(world, view, &hash, error));
    return hash;
}

static void a_framed_view_has_the_scenes_own_light_and_no_lens(void **state) {
    (void)state;
    VxkWorld *worlds[] = {open_ball(), open_game((VxkWorldDef){0})};
    for (size_t i = 0; i < COUNT(worlds); i++) {
        const VxkView view = usual_view(worlds[i]);
        const VxkLighting *lighting = &view.lighting;
        assert_true(lighting->sky == 0 && lighting->ground == 0 && !lighting->panorama &&
                    lighting->panorama_turn == 0);
        assert_true(lighting->sky_strength == 1 && lighting->sun_strength == 1 &&
                    lighting->sun_color == 0xffffff && lighting->sun_size == VXK_USUAL_SUN_SIZE);
        assert_true(view.samples == 0 && view.exposure == 0 && view.aperture == 0 &&
                    view.focus == 0 && view.bloom == 0 && !view.is_unbiased);
        const Light framed = light_of(worlds[i], NULL, &view),
                    usual = light_of(worlds[i], NULL, NULL);
        assert_memory_equal(&framed, &usual, sizeof usual);
        vxk_world_close(worlds[i]);
    }
}

static void a_lighting_that_starts_from_zeros_is_refused_but_darkness_is_not(void **state) {
    (void)state;
    VxkWorld *world = open_ball();
    const char *backends[] = {NULL, "path"};
    for (size_t i = 0; i < COUNT(backends); i++) {
        VxkView view = usual_view(world);
        view.lighting.sky_strength = view.lighting.sun_strength = 0;
        Light light = light_of(world, backends[i], &view);
        assert_memory_equal(middle(&light), ((float[]){0, 0, 0, 1}), sizeof light.at[0][0]);
        view.lighting = (VxkLighting){.sky = VXK_PLAIN_SKY, .sky_color = 0xffffff};
        assert_refused(draws(world, backends[i], &view, &light, error), "vxk_view_frame");
    }
    vxk_world_close(world);
}

static void linear_light_has_the_exposure_and_alpha_but_no_curve(void **state) {
    (void)state;
    VxkWorld *world = open_ball();
    const char *backends[] = {NULL, "reference", "path"};
    for (size_t i = 0; i < COUNT(backends); i++) {
        VxkView view = usual_view(world);
        view.lighting.sky = VXK_PLAIN_SKY;
        view.lighting.sky_color = 0xff0000;
        view.lighting.sky_strength = 3;
        view.lighting.sun_color = 0x0000ff;
        view.lighting.ground = VXK_NO_GROUND;
        view.exposure = 2;
        const Light lit = light_of(world, backends[i], &view);
        const float sky[] = {12, 0, 0, 1};
        for (int channel = 0; channel < 4; channel++)
            assert_close(lit.at[0][0][channel], sky[channel], 1e-4);
        assert_true(middle(&lit)[0] > 0 && middle(&lit)[1] == 0 && middle(&lit)[2] > 0);
        view.background = VXK_TRANSPARENT;
        const Light cut_out = light_of(world, backends[i], &view);
        assert_memory_equal(cut_out.at[0][0], (float[4]){0}, sizeof sky);
        assert_close(middle(&cut_out)[3], 1, 0);
    }
    vxk_world_close(world);
}

static void a_panorama_turns_and_is_read_again_only_after_a_reload(void **state) {
    (void)state;
    VxkWorld *world = open_game((VxkWorldDef){0});
    VxkView view = usual_view(world);
    view.camera = vxk_camera_look_at((VxkVec3){0, 9, 0}, (VxkVec3){-1, 10, 0}, 1);
    view.lighting.sky = VXK_PANORAMA;
    view.lighting.panorama = "sky.hdr";
    Light light;
    assert_fails(draws(world, NULL, &view, &light, error), VXK_IO, "sky.hdr");
    test_write_text("sky.hdr", "#?RADIANCE\n");
    assert_fails(draws(world, NULL, &view, &light, error), VXK_BAD_INPUT, "sky.hdr");
    test_write_text("sky.hdr", SKY);
    const struct { double turn, red; } turns[] = {{180, 1}, {-720, 2}, {0, 2}};
    for (size_t i = 0; i < COUNT(turns); i++) {
        view.lighting.panorama_turn = turns[i].turn;
        light = light_of(world, NULL, &view);
        assert_close(middle(&light)[0], turns[i].red, 0.01);
    }
    const uint64_t hash = hash_of(world, &view);
    test_write_text("sky.hdr", SKY_WITH("\x80\x40\x20\x83"));
    assert_int_equal(hash_of(world, &view), hash);
    assert_works(vxk_world_reload(world, error));
    assert_int_not_equal(hash_of(world, &view), hash);
    light = light_of(world, NULL, &view);
    assert_close(middle(&light)[0], 4, 0.02);
    assert_fails(vxk_draw_file(world, "sky.hdr", 8, 8, error), VXK_BAD_INPUT, "sky.hdr");
    vxk_world_close(world);
}

static void each_field_of_the_light_and_the_lens_changes_the_picture_and_its_hash(void **state) {
    (void)state;
    VxkWorld *world = open_ball();
    VxkView views[13];
    views[0] = usual_view(world);
    views[0].samples = 2;
    views[0].aperture = 1;
    views[0].exposure = 3;
    views[0].lighting.sky = VXK_PLAIN_SKY;
    views[0].lighting.sky_color = views[0].lighting.ground_color = 0x808080;
    views[0].lighting.ground = VXK_PAINTED_GROUND;
    for (size_t i = 1; i < COUNT(views); i++) views[i] = views[0];
    views[1].lighting.sky = VXK_OWN_SKY;
    views[2].lighting.sky_color = views[3].lighting.sun_color = 0x4080ff;
    views[4].lighting.ground_color = 0x4080ff;
    views[5].lighting.ground = VXK_NO_GROUND;
    views[6].lighting.sky_strength = views[7].lighting.sun_strength = 2;
    views[8].lighting.sun_size = 40;
    views[9].aperture = views[10].focus = 3;
    views[11].bloom = 1;
    views[12].is_unbiased = true;
    const Light first = light_of(world, "path", &views[0]);
    for (size_t i = 0; i < COUNT(views); i++) {
        const Light light = light_of(world, "path", &views[i]);
        if ((memcmp(&light, &first, sizeof light) != 0) != (i > 0)) fail_msg("picture %zu", i);
        assert_int_equal(hash_of(world, &views[i]) != hash_of(world, &views[0]), i > 0);
    }
    vxk_world_close(world);
}

static void each_backend_draws_or_refuses_as_its_row_says(void **state) {
    (void)state;
    test_write_text("sky.hdr", SKY);
    VxkWorld *world = open_ball();
    enum { FOR_PATHS = 6, FOR_RAYS = 3 };
    const char *parts[FOR_PATHS + FOR_RAYS] = {"aperture", "focus",    "bloom",   "unbiased", "sun",
                                               "samples",  "panorama", "painted", "linear"};
    VxkView views[COUNT(parts)];
    for (size_t i = 0; i < COUNT(views); i++) views[i] = usual_view(world);
    views[0].aperture = views[1].focus = views[2].bloom = 1;
    views[3].is_unbiased = true;
    views[4].lighting.sun_size = 0;
    views[5].samples = VXK_MAX_SAMPLES + 1;
    views[6].lighting.sky = VXK_PANORAMA;
    views[6].lighting.panorama = "sky.hdr";
    views[7].lighting.ground = VXK_PAINTED_GROUND;
    VxkBackend backend;
    for (int row = 0; vxk_backend(row, &backend); row++) {
        VxkRenderer *renderer = create_renderer(world, backend.name);
        for (size_t i = 0; i < COUNT(views); i++) {
            const VxkImage image = {1, 1, i + 1 < COUNT(views) ? VXK_RGBA : VXK_LINEAR,
                                    .pixels = (float[4]){0}};
            if (i < FOR_PATHS ? backend.traces_paths : !backend.draws_meshes)
                assert_works(vxk_render(renderer, &views[i], &image, error));
            else
                assert_refused(vxk_render(renderer, &views[i], &image, error), parts[i]);
        }
        vxk_renderer_destroy(renderer);
    }
    vxk_world_close(world);
}

static void saved_views_are_listed_and_each_can_be_drawn(void **state) {
    (void)state;
    static TestVox file;
    test_vox_start(&file);
    test_vox_dot(&file, 1);
    test_vox_attributes(&file, "rCAM", 3, "_angle=-30 0 0;_radius=10");
    test_vox_attributes(&file, "rCAM", 5, "_name=side;_angle=-30 90 0;_radius=20");
    // All that vxk_view_frame gives must pass, even with every light out.
    test_vox_settings(&file, "_type=_inf;_i=0;_k=0 0 0;_area=0");
    test_vox_settings(&file, "_type=_uni;_i=0");
    test_vox_settings(&file, "_type=_lens;_aperture=0.5");
    test_write_file("a.vox", file.bytes, file.size);
    VxkWorld *world = open_world((VxkWorldDef){.scene = "a.vox"});
    VxkSavedView saved;
    assert_true(vxk_saved_view(world, 0, &saved) && saved.number == 3 && !saved.name);
    assert_true(vxk_saved_view(world, 1, &saved) && saved.number == 5);
    assert_string_equal(saved.name, "side");
    assert_false(vxk_saved_view(world, 2, &saved) || vxk_saved_view(world, -1, &saved) ||
                 vxk_saved_view(NULL, 0, &saved) || vxk_saved_view(world, 0, NULL));
    assert_close(usual_view(world).lighting.sun_strength, 1, 0);

    VxkFraming framing = {WIDTH, HEIGHT, .saved_view = "0"};
    VxkView view;
    assert_fails(vxk_view_frame(world, &framing, &view, error), VXK_BAD_INPUT, "3 or 5 (side)");
    for (int i = 0; i < 4; i++) {
        framing.saved_view = i / 2 ? saved.name : "3";
        framing.traces_paths = i % 2;
        assert_works(vxk_view_frame(world, &framing, &view, error));
        assert_int_equal(view.aperture > 0, framing.traces_paths);
        const Light light = light_of(world, framing.traces_paths ? "path" : NULL, &view);
        assert_close(middle(&light)[1], 0, 0);
    }
    vxk_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_framed_view_has_the_scenes_own_light_and_no_lens),
        test_in_folder(a_lighting_that_starts_from_zeros_is_refused_but_darkness_is_not),
        test_in_folder(linear_light_has_the_exposure_and_alpha_but_no_curve),
        test_in_folder(a_panorama_turns_and_is_read_again_only_after_a_reload),
        test_in_folder(each_field_of_the_light_and_the_lens_changes_the_picture_and_its_hash),
        test_in_folder(each_backend_draws_or_refuses_as_its_row_says),
        test_in_folder(saved_views_are_listed_and_each_can_be_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
