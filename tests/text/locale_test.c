// The library reads and writes the same bytes whatever locale its host has set.
#include "core/math/maths.h"
#include "include/voxkiln.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define GERMAN "de_DE.ISO-8859-1"

static void note(void *file, VxkMessageKind kind, const char *text) {
    (void)kind;
    (void)fprintf(file, "%s\n", text);
}

static void play(VxkWorld *world, FILE *messages) {
    VxkError error;
    uint64_t hash = 0;
    assert_true(vxk_game_axis(world, 0, "Y", 0.125, &error));
    assert_true(vxk_game_tick(world, 3, &error));
    assert_true(vxk_game_end_recording(world, &error));
    assert_true(vxk_game_hash(world, &hash, &error));
    assert_true(vxk_world_save(world, &error));
    (void)fprintf(messages, "%llx\n", (unsigned long long)hash);
}

static void export(VxkWorld *world, const char *path) {
    VxkExportDef def = {.path = path};
    def.box = (VxkBox){{2, -2, 2}, {7, 2, 7}};
    def.is_smooth = !strstr(path, ".vox");
    assert_true(vxk_export(world, &def, &(VxkError){0}));
}

static void work_in(const char *folder) {
    assert_int_equal(mkdir(folder, S_IRWXU), 0);
    assert_int_equal(chdir(folder), 0);
    test_write_text(
        "glass.gdl",
        "Voxel Glass = (\"Color\" = \"#8CF\" \"Transparency\" = 0.25 \"Shine\" = 0.5)\n"
        "Rule Odd = For Player Action Self.Sound(\"jump\", 99.5)\n"
        "Landscape L = Heightmap(Plane 0.5 Voxel(Glass) AirVoxel)\n"
        "Level S = (Landscape = L PlayerSpawnPoint = (0.25, 2.5, 0.25)) Player = ()\n"
        "Rule R = For Player Sequence(Action Log(\"X is \" + Player.Input.Axis(\"X\") * 1.5)\n"
        "  Action Level.Explode((0, 199, 0), Player.Input.Axis(\"X\") + 64, 1))\n");
    test_write_text("in", "0 axis X 0.5\n1 edit sphere 4 0 4 1.5 air\n");
    FILE *messages = fopen("messages", "w");
    assert_non_null(messages);
    VxkWorldDef def = {.scene = "glass.gdl"};
    def.save = "w";
    def.plays = true;
    def.input_file = "in";
    def.record_file = "recording";
    def.host = (VxkHost){.message = note, .context = messages};
    VxkWorld *world = vxk_world_open(&def, &(VxkError){0});
    assert_non_null(world);
    play(world, messages);
    export(world, "a.obj");
    export(world, "a.glb");
    export(world, "a.vox");
    vxk_world_close(world);
    assert_int_equal(fclose(messages), 0);
    assert_int_equal(chdir(".."), 0);
}

static void assert_host_writes(const char *half) {
    char text[8];
    (void)snprintf(text, sizeof text, "%.1f", 0.5);
    assert_string_equal(text, half);
}

static void a_german_host_gets_the_same_files_and_messages(void **state) {
    assert_outcome(
        test_run("localedef", "-i", "de_DE", "-f", "ISO-8859-1", test_path(".", GERMAN).text), 0,
        "");
    work_in("usual");
    assert_int_equal(setenv("LOCPATH", *state, 1), 0);
    assert_non_null(setlocale(LC_ALL, GERMAN));
    assert_host_writes("0,5");
    work_in("german");
    assert_host_writes("0,5");
    assert_non_null(setlocale(LC_ALL, "C"));

    assert_outcome(test_run("diff", "-r", "-x", "w", "usual", "german"), 0, "");
    static const char *const expected[][2] = {{"messages", "X is 0.75"},
                                              {"messages", "from 0.25"},
                                              {"messages", "not to 64.5"},
                                              {"recording", "axis Y 0.125"},
                                              {"a.mtl", "\nd 0.75\n"}};
    for (size_t i = 0; i < CORE_COUNT(expected); i++)
        assert_outcome(test_run("cat", test_path("german", expected[i][0]).text), 0,
                       expected[i][1]);
    TestProcess usual = test_voxkiln("run", "usual/w", "--ticks", "1", "--json");
    assert_int_equal(usual.status, 0);
    assert_outcome(test_voxkiln("run", "german/w", "--ticks", "1", "--json"), 0, usual.out);
    test_process_free(&usual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_german_host_gets_the_same_files_and_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
