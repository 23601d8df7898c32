#include "tests/support/meshes.h"
#include "tests/support/scenes.h"

#include <signal.h>

#define HILLS "export plain.gdl --level Hills "

static void assert_warns(const char *words, const char *warning) {
    TestProcess process = test_command(words);
    assert_contains(process.err, warning);
    assert_outcome(process, 0, "");
}

static void threads_change_no_byte(void **state) {
    (void)state;
    const char *script = "for o in a.vox a.glb 'a.obj --surface smooth'; do for n in 1 3; do"
                         " \"$0\" " HILLS "--box -70,-9,-9,70,9,9 --threads $n -o $o || exit 1;"
                         " cat a.* >$n.all; done; cmp 1.all 3.all || exit 1; done";
    assert_outcome(test_run("sh", "-c", script, VOXKILN_BINARY), 0, "");
}

static void edits_are_exported_and_smoothed(void **state) {
    (void)state;
    test_write_text("script", "box -2 -30 -2 1 30 1 air\nset 0 20 0 #123456\n");
    assert_outcome(test_command("edit plain.gdl --level Hills --world w <script"), 0, "");
    assert_outcome(test_command(HILLS "--world w --box -9,-12,-9,9,25,9 --surface smooth -o a.obj"),
                   0, "");
    TestMesh mesh = test_read_obj("a.obj");
    CoreVec3 low, high;
    test_mesh_assert_watertight(&mesh);
    test_mesh_bounds(&mesh, &low, &high);
    assert_close(low.y, -12, 0);
    assert_close(high.y, 21, 0);
    test_mesh_free(&mesh);
    assert_outcome(test_run("cat", "a.mtl"), 0, "Kd 0.070588 0.203922 0.337255\n");
}

static void names_that_look_alike_keep_their_own_colours(void **state) {
    (void)state;
    assert_outcome(test_command("export cube.vox -o 'a b.obj'"), 0, "");
    assert_outcome(test_command("export plain.gdl --box 0,-1,0,0,0,0 -o a_b.obj"), 0, "");
    assert_outcome(test_command("export plain.gdl --box 0,-1,0,0,0,0 -o 'a#b.obj'"), 0, "");
    assert_outcome(test_run("sh", "-c", "cat $(sed -n 's/^mtllib //p' 'a b.obj')"), 0,
                   "Kd 0.000000 0.000000 0.501961\n");
}

static void it_says_what_it_had_to_change(void **state) {
    (void)state;
    assert_warns("export empty.vox -o a.glb", "a.glb: there is only air");
    assert_warns("export plain.gdl --box 4990,-2,0,5009,0,1 -o a.vox", "the world's 5000,0,0");
    assert_warns("export plain.gdl --box 0,-2,0,2000,0,1 -o a.vox", "does not fit");
    assert_warns("export plain.gdl --box 0,-1,65535,0,0,65536 -o a.obj", "the world's 0,0,65536");
    assert_outcome(
        test_command("export plain.gdl --box 0,-1,65534,0,0,65535 -o a.obj && cat a.obj"), 0,
        "# origin 0 0 0\n");
}

static void what_cannot_be_written_is_refused(void **state) {
    (void)state;
    assert_outcome(test_command("export cube.vox --surface smooth -o a.vox"), 2, "needs a mesh");
    assert_outcome(test_command("export cube.vox --surface smoth -o a.glb"), 2, "'smooth'");
    assert_outcome(test_command("export cube.vox -o cube.vox"), 1, "would replace the input");
    assert_outcome(test_command("export plain.gdl --box 0,9,0,67108863,9,0 -o a.glb"), 0, "");
    assert_outcome(test_command("export plain.gdl --box 0,9,0,67108864,9,0 -o b.glb"), 1,
                   "the limit is 1048576");
    assert_outcome(test_run("cp", "cube.vox", "b.mtl"), 0, "");
    assert_outcome(test_command("export b.mtl -o b.obj"), 1, "would replace the input");
    assert_outcome(test_run("mkdir", "c.mtl"), 0, "");
    assert_outcome(test_command("export cube.vox -o c.obj"), 1, "c.mtl: cannot write");
    assert_int_equal(test_folder_count("."), 6);
}

static void a_glb_is_never_rounded(void **state) {
    (void)state;
    test_write_text("far.gdl", "Landscape L = Box((0,0,0) (0,0,0) \"#F00\"\n"
                               "  Box((0,0,131071) (0,0,131072) \"#F00\" AirVoxel))\n");
    assert_outcome(test_command("export far.gdl --box 0,0,0,0,0,131071 --surface smooth -o a.glb"),
                   0, "");
    assert_outcome(test_command("export far.gdl --box 0,0,0,0,0,131072 --surface smooth -o a.glb"),
                   1, "cannot hold this mesh exactly");
    assert_outcome(test_command("export far.gdl --box 0,0,0,0,0,131072 -o a.glb"), 0, "");
}

static const char *const OLD_FILES[] = {"a.glb", "a.vox", "a.obj", "a.mtl"};

static void write_old_files(void) {
    for (size_t i = 0; i < CORE_COUNT(OLD_FILES); i++) test_write_text(OLD_FILES[i], "old");
}

static void assert_nothing_changed(void) {
    assert_outcome(test_run("sh", "-c", "cat a.*"), 0, "oldoldoldold");
    assert_int_equal(test_folder_count("."), 7);
}

static void a_full_disk_leaves_the_old_files(void **state) {
    (void)state;
    write_old_files();
    // The .obj is small enough to fail only when it is flushed, and its .mtl would fit.
    // The limit is 1 KB, the least with which Clang's OpenMP runtime starts.
    const char *script = "ulimit -f 2; exec \"$0\" " HILLS "--box 0,-9,0,3,9,3 -o $1";
    for (int i = 0; i < 3; i++)
        assert_outcome(test_run("sh", "-c", script, VOXKILN_BINARY, OLD_FILES[i]), 1,
                       "cannot write");
    assert_nothing_changed();
}

static void an_interrupt_leaves_the_old_files(void **state) {
    (void)state;
    write_old_files();
    TestProcess export = test_start(VOXKILN_BINARY, "export", "plain.gdl", "-o", "a.obj", "--box",
                                    "0,-1,0,65535,-1,65535", "--threads", "2");
    test_process_await_writing(&export);
    assert_int_equal(kill(export.id, SIGTERM), 0);
    test_process_wait(&export);
    assert_outcome(export, 128 + SIGTERM, "");
    assert_nothing_changed();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scenes(threads_change_no_byte),
        test_with_scenes(edits_are_exported_and_smoothed),
        test_with_scenes(names_that_look_alike_keep_their_own_colours),
        test_with_scenes(it_says_what_it_had_to_change),
        test_with_scenes(what_cannot_be_written_is_refused),
        test_with_scenes(a_glb_is_never_rounded),
        test_with_scenes(a_full_disk_leaves_the_old_files),
        test_with_scenes(an_interrupt_leaves_the_old_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
