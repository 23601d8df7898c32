// `cmake --install`, and the tree that it gives once that has been moved.
#include "core/image/image_file.h"
#include "core/math/maths.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <string.h>

#define TREE "moved tr\xc3\xa9\x65"
#define PROGRAM TREE "/bin/voxkiln"

// $0 is the checkout. The installed program is on the PATH.
static TestProcess shell(const char *script) {
    const char *start = "set -eo pipefail; PATH=\"$PWD/" TREE "/bin:$PATH\"; eval \"$1\"";
    return test_run("bash", "-c", start, VOXKILN_SOURCE_DIR, script);
}

static int install_and_move(void **state) {
    test_enter_folder(state);
    assert_outcome(test_run("env", "-u", "DESTDIR", "cmake", "--install", VOXKILN_BUILD_DIR,
                            "--prefix", "first"),
                   0, "");
    return rename("first", TREE);
}

static void it_runs_every_scene_from_its_own_files(void **state) {
    (void)state;
    assert_outcome(
        shell("voxkiln --scenes | while read -r name path; do voxkiln check $name; done"), 0,
        TREE "/share/voxkiln/scenes/sheeponia/sheeponia.gdl: ok");
    assert_outcome(shell("diff -r -x atlas \"$0/scenes\" '" TREE "/share/voxkiln/scenes'"), 0, "");
    assert_false(test_file_exists(TREE "/share/voxkiln/scenes/lib/atlas"));

    assert_outcome(shell("ln -s '" PROGRAM "' link; ./link new game"), 0, "");
    assert_outcome(
        shell("./link render game/game.gdl --size 32x18 --ticks 2 --distance 64 -o a.png"), 0, "");
    assert_outcome(test_voxkiln("render", "starter", "--size", "32x18", "--ticks", "2",
                                "--distance", "64", "-o", "b.png"),
                   0, "");
    assert_outcome(test_voxkiln("compare", "a.png", "b.png"), 0, "");
}

static void it_never_falls_back_on_the_checkout(void **state) {
    (void)state;
    assert_outcome(shell("mkdir -p lone/bin; cp '" PROGRAM "' lone/bin"), 0, "");
    test_write_text("user.gdl", "Include standard\nLandscape L = AirVoxel\n");
    const char *commands[][2] = {
        {"check", "sheeponia"}, {"check", "user.gdl"}, {"new", "other"}, {"--scenes", NULL}};
    for (size_t i = 0; i < CORE_COUNT(commands); i++) {
        TestProcess process = test_run("lone/bin/voxkiln", commands[i][0], commands[i][1]);
        assert_contains(process.err, "are missing from");
        assert_outcome(process, 1, "lone/bin/../share/voxkiln/scenes");
    }
}

static void the_manual_has_all_that_the_help_says(void **state) {
    (void)state;
    TestProcess manual = shell("gzip -dc '" TREE "/share/man/man1/voxkiln.1.gz' | "
                               "groff -man -Tascii -P-cbou -ww | tr -d ' \\n'");
    assert_string_equal(manual.err, "");
    assert_contains(manual.out, "voxkilnrenderSCENE...-oOUT[OPTIONS]");
    assert_contains(manual.out, "voxkiln" VOXKILN_VERSION);
    TestProcess help = shell(
        "for command in '' $(voxkiln -h | sed -n '/^Commands/,/^$/s/^  \\([a-z]*\\) .*/\\1/p'); do "
        "voxkiln $command --help; done | grep -v '^[A-Za-z]*:$\\|Show this help\\.' | "
        "sed 's/^Usage://' | tr -d ' '");
    int count = 0;
    for (char *rest = NULL, *line = strtok_r(help.out, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest), count++)
        assert_contains(manual.out, line);
    assert_true(count > 200);
    assert_outcome(help, 0, "");
    assert_outcome(manual, 0, "");
}

static void every_link_of_the_installed_pages_leads_to_a_file(void **state) {
    (void)state;
    TestProcess links =
        shell("cd '" TREE "'; find share -name '*.md' | xargs grep -o '](\\([^)#:]*\\)[)#]' | "
              "sed 's|[^/]*:](||; s|.$||' | xargs realpath -e --relative-base=. | sort -u");
    assert_string_equal(links.err, "");
    assert_contains(links.out, "share/doc/voxkiln/copyright\n");
    assert_contains(links.out, "share/doc/voxkiln/docs/images/forge.png\n");
    assert_null(
        strstr(links.out, "\n/")); // None leaves the tree, or it would be listed by its whole path.
    assert_int_not_equal(links.out[0], '/');
    assert_outcome(links, 0, "share/voxkiln/scenes/lib/blocks.gdl\n");
}

// `words` are as bash splits them, ending with the one to complete.
static void assert_completes(const char *words, const char *expected) {
    char script[1024];
    (void)snprintf(script, sizeof script,
                   "set +e; source '" TREE "/share/bash-completion/completions/voxkiln'; "
                   "COMP_WORDS=(voxkiln %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                   "_voxkiln voxkiln \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; "
                   "IFS=,; printf %%s \"${COMPREPLY[*]}\"",
                   words);
    TestProcess process = shell(script);
    assert_string_equal(process.out, expected);
    assert_string_equal(process.err, "");
    test_process_free(&process);
}

static void bash_completes_commands_options_values_and_scenes(void **state) {
    (void)state;
    test_write_text("sheep pen.vox", "");
    assert_outcome(shell("mkdir shed"), 0, "");
    assert_completes("r", "render,run");
    assert_completes("--v", "--version");
    assert_completes("help ex", "export");
    assert_completes("compare --", "--max-pixels,--threshold,--diff,--json,--help");
    assert_completes("render x --o", "--output,--ortho");
    assert_completes("render --pass ''", "color,albedo,normal,depth,cost,level");
    assert_completes("render --pass = d", "depth");
    assert_completes("render --background ''", "sky,transparent");
    assert_completes("render --size ''", "");
    assert_completes("render --level ''", "");
    assert_completes("render -o shee", "sheep pen.vox");
    assert_completes("play --fly shee", "sheeponia,sheep pen.vox");
    assert_completes("new she", "shed");
    assert_completes("nonsense ''", "");
}

static void bash_completes_the_kinds_of_file_that_fit(void **state) {
    (void)state;
    assert_outcome(shell("mkdir -p k/a.d; cd k; touch b.GDL c.Vox d.world e.PNG f.txt g"), 0, "");
    assert_completes("play k/", "k/a.d,k/b.GDL,k/c.Vox,k/d.world,k/e.PNG,k/f.txt,k/g");
    assert_completes("play x --stamp k/", "k/a.d,k/c.Vox,k/e.PNG,k/f.txt,k/g");
    assert_completes("play x --world = k/", "k/a.d,k/d.world,k/g");
    assert_completes("verify k/", "k/a.d,k/d.world,k/g");
    assert_completes("compare k/", "k/a.d,k/e.PNG,k/g");
    assert_completes("compare --diff k/", "k/a.d,k/e.PNG,k/g");
    assert_completes("play x --keys k/", "k/a.d,k/b.GDL,k/c.Vox,k/d.world,k/e.PNG,k/f.txt,k/g");
    assert_completes("run x --input k/f", "k/f.txt");
}

static void the_desktop_entry_starts_shipped_games(void **state) {
    (void)state;
    TestProcess validator =
        test_run("desktop-file-validate", TREE "/share/applications/voxkiln.desktop");
    assert_string_equal(validator.out, "");
    assert_outcome(validator, 0, "");
    assert_outcome(shell("sed -n 's/^Exec=voxkiln play //p' '" TREE "'/share/applications/* | "
                         "xargs -n1 voxkiln check"),
                   0, "sheeponia.gdl: ok");
}

// Only its outline is compared, since the light may change.
static void the_icon_is_the_picture_of_its_scene(void **state) {
    (void)state;
    assert_outcome(shell("cp \"$0/packaging/icon.gdl\" .; "
                         "$(sed -n '2s|^// ||p' icon.gdl) --samples 1 --pass albedo"),
                   0, "");
    CoreImage icon, fresh;
    CoreError error;
    assert_true(
        core_image_read_png(&icon, TREE "/share/icons/hicolor/256x256/apps/voxkiln.png", &error));
    assert_true(core_image_read_png(&fresh, "icon.png", &error));
    assert_true(icon.width == 256 && icon.height == 256);
    int covered = 0;
    for (int i = 0; i < 256 * 256; i++) {
        int alpha = icon.rgba[4 * i + 3];
        if (alpha == 0 || alpha == 255) assert_int_equal(fresh.rgba[4 * i + 3], alpha);
        covered += alpha == 255;
    }
    assert_in_range(covered, 20000, 50000);
    core_image_free(&icon);
    core_image_free(&fresh);
}

static void the_editors_extension_has_the_files_that_it_names(void **state) {
    (void)state;
    assert_outcome(shell("cd '" TREE "/share/voxkiln/syntax'; "
                         "grep -o '[A-Za-z.]*\\.json' package.json | xargs ls"),
                   0, "gdl.tmLanguage.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_runs_every_scene_from_its_own_files),
        cmocka_unit_test(it_never_falls_back_on_the_checkout),
        cmocka_unit_test(the_manual_has_all_that_the_help_says),
        cmocka_unit_test(bash_completes_commands_options_values_and_scenes),
        cmocka_unit_test(bash_completes_the_kinds_of_file_that_fit),
        cmocka_unit_test(every_link_of_the_installed_pages_leads_to_a_file),
        cmocka_unit_test(the_desktop_entry_starts_shipped_games),
        cmocka_unit_test(the_icon_is_the_picture_of_its_scene),
        cmocka_unit_test(the_editors_extension_has_the_files_that_it_names),
    };
    return cmocka_run_group_tests(tests, install_and_move, test_leave_folder);
}
