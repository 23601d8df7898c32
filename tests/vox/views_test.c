// A file's own cameras and light.
#include "tests/support/films.h"
#include "tests/support/vox_fixture.h"

#define UNUSED_SLOT "_mode=pers;_focus=0 0 0;_angle=0 0 0;_radius=1;_frustum=0.414214;_fov=45"

static void start(TestVox *file) {
    test_vox_start(file);
    test_vox_dot(file, 1);
    test_vox_attributes(file, "rCAM", 0, UNUSED_SLOT);
}

static void save(const TestVox *file) { test_write_file("a.vox", file->bytes, file->size); }

static VxkView frame(VxkFraming framing) {
    VxkWorld *world = vxk_world_open_scene("a.vox", NULL);
    VxkView view;
    VxkError error;
    framing.width = framing.height = 8;
    if (!vxk_view_frame(world, &framing, &view, &error)) fail_msg("%s", error.message);
    vxk_world_close(world);
    return view;
}

static void assert_at(VxkVec3 point, double x, double y, double z) {
    assert_close(fabs(point.x - x) + fabs(point.y - y) + fabs(point.z - z), 0, 1e-3);
}

static void write_cameras(TestVox *file) {
    start(file);
    test_vox_attributes(file, "rCAM", 1, "_mode=pers;_focus=1 2 3;_angle=0 0 0;_radius=10;_fov=30");
    test_vox_attributes(file, "rCAM", 2, "_name=side;_angle=-30 90 0;_radius=20.5");
    test_vox_attributes(file, "rCAM", 7, "_mode=orth;_angle=-90 90 0;_radius=8;_fov=90");
    test_vox_attributes(file, "rCAM", 8, "_angle=0 0 15;_radius=8");
    save(file);
}

static void a_camera_looks_at_its_focus_from_its_radius(void **state) {
    (void)state;
    TestVox file;
    write_cameras(&file);
    VxkView view = frame((VxkFraming){.saved_view = "1"});
    assert_at(view.camera.position, 1, 3, 8);
    assert_at(view.camera.forward, 0, 0, -1);
    assert_at(view.pivot, 1, 3, -2);
    assert_true(view.camera.fov == 30 && view.lighting.sky == VXK_OWN_SKY);
    assert_at(frame((VxkFraming){.saved_view = "side"}).camera.position, 20.5 * sqrt(0.75), 10.25,
              0);
    view = frame((VxkFraming){.saved_view = "7"});
    assert_close(view.camera.ortho_height, 16, 1e-9);
    assert_at(view.camera.up, -1, 0, 0);
    view = frame((VxkFraming){.saved_view = "1", .has_eye = true, .eye = {1, 3, -9}, .fov = 50});
    assert_at(view.camera.forward, 0, 0, 1);
    assert_close(view.camera.fov, 50, 0);
}

static void views_are_listed_and_their_losses_told(void **state) {
    (void)state;
    TestVox file;
    write_cameras(&file);
    assert_outcome(test_command("info a.vox"), 0,
                   "Views:\n  1: from 1.0,3.0,8.0 to 1.0,3.0,-2.0\n  2 side: ");
    assert_outcome(test_command("info a.vox --json"), 0, "\"side\"");
    assert_outcome(test_command("render a.vox --view 0 -o a.png"), 1,
                   "has no view '0': choose 1, 2 (side), 7 or 8");
    assert_outcome(test_command("render a.vox --view 8 --size 8x8 -o a.png 2>&1"), 0,
                   "without its roll");
    assert_outcome(test_command("render cube.vox --view 0 -o a.png"), 1, "has saved no camera");
    assert_outcome(test_command("render plain.gdl --view 0 -o a.png"), 1, "has saved no camera");
    VxkWorld *world = vxk_world_open_scene("a.vox", NULL);
    VxkSavedView saved;
    assert_true(vxk_saved_view(world, 1, &saved) && saved.number == 2);
    assert_string_equal(saved.name, "side");
    assert_false(vxk_saved_view(world, 4, &saved));
    vxk_world_close(world);
}

static void the_light_is_the_options_that_it_stands_for(void **state) {
    (void)state;
    TestVox file;
    start(&file);
    test_vox_attributes(&file, "rCAM", 1, "_angle=0 0 0;_focus=0 0 2;_radius=10");
    test_vox_settings(&file, "_type=_inf;_i=2;_k=255 255 255;_angle=20 60;_area=0.2");
    test_vox_settings(&file, "_type=_uni;_i=0.5;_k=255 128 0");
    test_vox_settings(&file, "_type=_film;_expo=0.25");
    test_vox_settings(&file, "_type=_ground;_color=1 2 200");
    test_vox_settings(&file, "_type=_lens;_aperture=0.5");
    test_vox_settings(&file, "_type=_bloom;_mix=0.75;_scale=0.1");
    save(&file);
    assert_shell(
        "r() { voxkiln render a.vox --size 32x32 \"$@\"; }; r --view 1 -o a.pfm; "
        "r --camera 0,2,10 --look-at 0,2,0 --fov 45 --sun 120,20 --sun-strength 2 --sky '#ff8000' "
        "--sky-strength 0.5 --exposure -2 --ground '#0102c8' -o b.pfm; cmp a.pfm b.pfm; "
        "set -- --sun 9,9 --sun-strength 3 --sky '#123' --exposure 1 --ground none --camera 3,3,3 "
        "--look-at 0,0,0 --fov 20; "
        "r --view 1 \"$@\" -o a.pfm; r \"$@\" -o b.pfm; cmp a.pfm b.pfm");
    const VxkView view = frame((VxkFraming){.saved_view = "1", .traces_paths = true});
    assert_close(view.lighting.sun_size, 8.7, 1e-9);
    assert_true(view.focus == 10 && view.aperture == 0.5 && view.bloom == 0.75);
}

static void a_file_with_only_light_has_one_view(void **state) {
    (void)state;
    TestVox file;
    start(&file);
    test_vox_settings(&file, "_type=_env;_mode=2");
    test_vox_settings(&file, "_type=_ibl;_path=C:\\skies\\dusk.hdr;_i=4");
    test_vox_settings(&file, "_type=_setting;_ground=0");
    test_vox_settings(&file, "_type=_lens;_fov=20;_aperture=0.25");
    test_vox_settings(&file, "_type=_bloom;_mix=0.5;_scale=0");
    save(&file);
    assert_outcome(test_command("render a.vox --view 0 --size 8x8 -o a.png 2>&1"), 0,
                   "dusk.hdr, is not beside it");
    test_write_text("dusk.hdr",
                    "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x81");
    assert_shell(
        "r() { voxkiln render a.vox --size 8x8 --view 0 --sun-strength 0 \"$@\"; }; r -o a.pfm; "
        "r --sky '#fff' --sky-strength 4 -o b.pfm; cmp a.pfm b.pfm");
    const VxkView view = frame((VxkFraming){.saved_view = "0", .traces_paths = true});
    assert_true(view.camera.fov == 20 && view.lighting.ground == VXK_NO_GROUND);
    assert_true(view.aperture == 0 && view.bloom == 0);
}

static void a_fault_in_them_concerns_only_those_who_use_a_view(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"_focus=1 2;_radius=9", "_focus should be three numbers"},
        {"_focus=1e300 0 0", "outside the world"},
        {NULL, "does not fit in the rCAM chunk"}};
    for (size_t i = 0; i < CORE_COUNT(faults); i++) {
        TestVox file;
        start(&file);
        if (faults[i][0]) test_vox_attributes(&file, "rCAM", 1, faults[i][0]);
        if (!faults[i][0]) test_vox_chunk(&file, "rCAM", 1, 99);
        test_vox_attributes(&file, "rCAM", 2, "_radius=1e300;_angle=1e300 -1e300 0;_fov=-4");
        test_vox_settings(&file, "_type=_inf;_i=-1;_k=999 -1 0;_angle=1e300 1e300;_area=1e9");
        test_vox_settings(&file, "_type=_film;_expo=0");
        save(&file);
        assert_shell("test -z \"$(voxkiln render a.vox --size 8x8 -o a.png 2>&1)\"");
        assert_outcome(test_command("render a.vox --view 2 --size 8x8 -o a.png 2>&1"), 0,
                       faults[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_films(a_camera_looks_at_its_focus_from_its_radius),
        test_with_films(views_are_listed_and_their_losses_told),
        test_with_films(the_light_is_the_options_that_it_stands_for),
        test_with_films(a_file_with_only_light_has_one_view),
        test_with_films(a_fault_in_them_concerns_only_those_who_use_a_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
