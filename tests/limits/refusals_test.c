// Just past each row of docs/limits.md that the program refuses, under a cap on memory.
#include "tests/support/capped.h"
#include "tests/support/vox_fixture.h"

#include <stdlib.h>

typedef struct {
    const char *script, *complaint;
} Case;

static int enter(void **state) {
    int status = test_enter_folder(state);
    test_write_text("flat.gdl", "Landscape Flat = Heightmap(Plane 0 \"#888\" AirVoxel)\n"
                                "Level Start = (Landscape = Flat)\n");
    return status;
}

// `frame` holds the script in place of its %s.
#define check_cases(cases, frame, status)                                                          \
    for (size_t i = 0; i < CORE_COUNT(cases); i++)                                                 \
    assert_outcome(test_capped(frame, (cases)[i].script), status, (cases)[i].complaint)

#define CHECK_GAME "{ %s; cat flat.gdl; } > g.gdl; voxkiln check g.gdl"

static void file_sizes(void **state) {
    (void)state;
    static const Case cases[] = {
        {"cp flat.gdl f; truncate -s 8388609 f; voxkiln check f", "the limit of 8 MB"},
        {"cp flat.gdl f; truncate -s 1000M f; voxkiln check f", "the limit of 8 MB"},
        {"voxkiln check /dev/zero", "the limit of 8 MB"},
        {"echo 'Include \"f\"' > g; truncate -s 1000M f; voxkiln check g", "the limit of 8 MB"},
        {"printf 'VOX ' > f; truncate -s 1073741825 f; voxkiln check f", "the limit of 1024 MB"},
        {"echo stamp f 0 0 0 | voxkiln edit flat.gdl --world w", "the limit of 1024 MB"},
        {"truncate -s 268435457 f; echo 'Item I = (Appearance = (\"Model\" = \"f\"))' > g;"
         "voxkiln check g",
         "the limit of 256 MB"},
        {"truncate -s 67108865 f; voxkiln run flat.gdl --ticks 1 --input f", "the limit of 64 MB"},
        {"truncate -s 134217729 f; voxkiln render flat.gdl --path f -o o.y4m",
         "the limit of 128 MB"},
        {"printf '\\211PNG' > f; truncate -s 2G f; voxkiln compare f f",
         "the limit of 2147483647 bytes"},
        {"voxkiln compare /dev/zero f", "/dev/zero: not a PNG file"},
        {"truncate -s 1500M film; voxkiln compare film f", "film: not a PNG file"},
    };
    check_cases(cases, "%s", 1);
}

static void games(void **state) {
    (void)state;
    static const Case cases[] = {
        {"for i in {1..256}; do echo \"Item I$i = ()\" > $i; done; each 256 'Include \"&\"'",
         "at most 256 files"},
        {"echo 'BehaviorTree T ='; each 513 'Sequence('; each 513 ')'", "more than 512 deep"},
        {"echo 'Item I0 = ()'; each 257 'Item I& = (Extends = I@)'", "at most 256 long"},
        {"echo 'BehaviorTree T0 = Sequence()'; each 18 'BehaviorTree T& = Sequence(Link T@ Link "
         "T@)'",
         "more than 1000000 nodes"},
        {"echo 'Rule R = For Level Link T17 BehaviorTree T0 = Condition(0';"
         "each 16 '+ Level.Attr(\"&\")'; echo ')';"
         "each 17 'BehaviorTree T& = Sequence(Link T@ Link T@)'",
         "4000000 nodes and operations"},
        {"echo 'BehaviorTree T('; each 64 'a&,'; echo 'b) = Sequence()'", "at most 64 parameters"},
        {"each 4096 'Level L& = (Landscape = Flat)'", "at most 4096 levels"},
        {"each 65537 'Item I& = ()'", "at most 65536 kinds"},
        {"echo 'Item I = () Player = (Inventory = ('; each 257 '\"s&\" = I'; echo '))'",
         "at most 256 slots"},
        {"each 1025 'Rule R& = For Level Sequence()'", "at most 1024 handlers and rules"},
        {"echo 'Item I = (Attr = ('; each 1025 '\"a&\" = 1'; echo '))'", "at most 1024 attributes"},
        {"echo 'Item I = (Parts = ('; each 65 '\"a&\" = ()'; echo '))'", "at most 64 parts"},
        {"echo 'Item I = (Attr = ('; each 1024 '\"a&\" = 1'; echo '))'; each 500 'Item I& = "
         "(Extends = I)'",
         "the objects take more than 64 MB"},
        {"printf 'Item I = (Appearance = (\"Chunk\" = \"1%1048576s\"))'; each 64 'Item I& = "
         "(Extends = I)'",
         "the objects take more than 64 MB"},
        {"printf 'Item a%0127d = ()' 0", "at most 127 bytes"},
        {"echo 'Heightmap H = Plane 2e38'", "too large"},
        {"echo 'Item I = (Appearance = (\"Width\" = 257))'", "from 1 to 256"},
        {"echo 'Item I = (Appearance = (\"Fill\" = true))'; each 4 'Item I& = (Appearance = "
         "(\"Width\" = 256 \"Height\" = 256 \"Depth\" = 256 \"Fill\" = true))'",
         "more than 67108864 cells in all"},
        {"each 65535 'Voxel V& = \"#FFF\"'", "at most 65535 materials"},
        {"each 1001 'Landscape L& = Voxel(Gone)'", "more than 1000 errors"},
        {"echo 'Item I = (Attr = ('; each 257 '\"a&\" = \"&.wav\"'; echo '))'",
         "at most 256 sound files"},
    };
    check_cases(cases, CHECK_GAME, 1);
}

static void landscapes(void **state) {
    (void)state;
    static const Case cases[] = {
        {"echo 'Landscape L0 = \"#FFF\" Level L = (Landscape = L128)';"
         "each 128 'Landscape L& = Over(AirVoxel Volumemap(Noise(9, 1) (-0.9, 1, Landscape(L@)) "
         "AirVoxel))'",
         "256 deep"},
        {"echo 'Item C = () Landscape L0 = Sphere((0, 0, 0) 3 \"#FFF\" AirVoxel) Level L = "
         "(Landscape = L12)';"
         "each 12 'Landscape L& = Over(Landscape(L@) Item(C) Landscape(L@))'",
         "16384 forms"},
        {"echo 'Level L = (Landscape = L) Landscape L = Heightmap(Add('; each 4097 'Noise(&, 1)';"
         "echo ') \"#FFF\" AirVoxel)'",
         "4096 different maps"},
        {"echo 'Level L = (Landscape = L) Landscape L = Scatter(Plane 0 99 1 Box((0, 0, 0) "
         "(0, 129, 0) \"#FFF\" AirVoxel))'",
         "beyond 128 cells"},
    };
    check_cases(cases, CHECK_GAME, 1);
}

static void write_model(const char *path, TestVox *file) {
    test_write_file(path, file->bytes, file->size);
}

// Shows model 0 2^doublings times, `step` cells apart.
static void add_doubling_graph(TestVox *file, int doublings, int step) {
    for (int i = 0; i < doublings; i++) {
        int shift[3] = {0};
        char frame[64];
        shift[i % 3] = step << i / 3;
        (void)snprintf(frame, sizeof frame, "_t=%d %d %d", shift[0], shift[1], shift[2]);
        test_vox_group(file, 3 * i, 3 * i + 1, 2);
        test_vox_transform(file, 3 * i + 1, "", 3 * i + 3, -1, "");
        test_vox_transform(file, 3 * i + 2, "", 3 * i + 3, -1, frame);
    }
    test_vox_shape(file, 3 * doublings, 0, "");
}

// 4,096 cells, `spacing` apart.
static void start_with_lattice(TestVox *file, int spacing) {
    test_vox_start(file);
    test_vox_chunk(file, "SIZE", 256, 256, 256);
    test_vox_begin_chunk(file, "XYZI");
    test_vox_put_int(file, 4096);
    for (int i = 0; i < 4096; i++)
        test_vox_put_int(
            file, test_vox_cell(i % 16 * spacing, i / 16 % 16 * spacing, i / 256 * spacing, 1));
    test_vox_end_chunk(file);
}

static void check_model(TestVox *file, const char *complaint) {
    write_model("m.vox", file);
    assert_outcome(test_capped("voxkiln check m.vox"), 1, complaint);
}

static void scene_graphs(void **state) {
    (void)state;
    TestVox *file = malloc(sizeof *file);
    test_vox_start(file);
    test_vox_dot(file, 1);
    add_doubling_graph(file, 19, 0);
    check_model(file, "more than 1048576 nodes");

    test_vox_start(file);
    test_vox_dot(file, 1);
    for (int i = 0; i < 256; i++) test_vox_group(file, i, i + 1, 1);
    test_vox_shape(file, 256, 0, "");
    check_model(file, "more than 256 nodes deep");

    start_with_lattice(file, 1);
    add_doubling_graph(file, 18, 0);
    check_model(file, "more than 536870912 cells");

    start_with_lattice(file, 16);
    add_doubling_graph(file, 7, 256);
    check_model(file, "more than 262144 blocks");
    free(file);
}

static void write_dot_and_wide_models(void) {
    TestVox *file = malloc(sizeof *file);
    test_vox_start(file);
    test_vox_dot(file, 1);
    write_model("dot.vox", file);
    start_with_lattice(file, 17);
    write_model("wide.vox", file);
    free(file);
}

static void models_of_a_game(void **state) {
    (void)state;
    write_dot_and_wide_models();
    static const Case cases[] = {
        {"tee {1..1025}.vox < dot.vox > /dev/null;"
         "each 1025 'Item I& = (Appearance = (\"Model\" = \"&.vox\"))'",
         "at most 1024 models"},
        {"tee {1..8}.vox < wide.vox > /dev/null; cp dot.vox 9.vox;"
         "each 9 'Item I& = (Appearance = (\"Model\" = \"&.vox\"))'",
         "more than 134217728 cells in all"},
        {"truncate -s 8M {1..33}.gdl; each 33 'Include \"&.gdl\"'", "at most 256 MB in all"},
    };
    check_cases(cases, CHECK_GAME, 1);
}

// These are warnings: the game goes on without the file.
static void art_and_sound(void **state) {
    (void)state;
    static const Case cases[] = {
        {"truncate -s 33554433 a.png; echo 'Voxel V = (\"Atlas\" = \"a.png\" \"Tile\" = 0)'",
         "the limit of 32 MB"},
        {"voxkiln render flat.gdl --size 2049x1 -o a.png;"
         "echo 'Voxel V = (\"Atlas\" = \"a.png\" \"Tile\" = 0)'",
         "1x1 to 2048x2048"},
        {"each 17 'Voxel V& = (\"Atlas\" = \"&.png\" \"Tile\" = 0)'",
         "at most 16 atlases, so the colour is used\n"},
        {"each 18 'Voxel V& = (\"Atlas\" = \"&.png\" \"Tile\" = 0)'",
         "at most 16 atlases, so the colour is used, here and elsewhere\n"},
        {"truncate -s 134217729 a.wav; echo 'Item I = (Attr = (\"a\" = \"a.wav\"))'",
         "the limit of 128 MB"},
        // One byte a second.
        {"printf 'RIFF\\0\\0\\0\\0WAVEfmt "
         "\\20\\0\\0\\0\\1\\0\\1\\0\\1\\0\\0\\0\\1\\0\\0\\0\\1\\0\\10\\0' > a.wav;"
         "truncate -s 1801 a.wav; echo 'Item I = (Attr = (\"a\" = \"a.wav\"))'",
         "at most 30 minutes of sound"},
        // A page that ends at sample 0x05270000, at 48,000 a second.
        {"printf 'OggS\\0\\0\\0\\0\\47\\5' > a.ogg; truncate -s 27 a.ogg;"
         "echo 'Item I = (Attr = (\"a\" = \"a.ogg\"))'",
         "at most 30 minutes of sound"},
    };
    check_cases(cases, CHECK_GAME " 2>&1", 0);
}

static void a_total_is_reported_once(void **state) {
    (void)state;
    write_dot_and_wide_models();
    static const Case cases[] = {
        {"each 9 'Item I& = (Appearance = (\"Width\" = 256 \"Height\" = 256 \"Depth\" = 256 "
         "\"Fill\" = true))'",
         "the appearances have more than"},
        {"tee {1..1030}.vox < dot.vox > /dev/null;"
         "each 1030 'Item I& = (Appearance = (\"Model\" = \"&.vox\"))'",
         "at most 1024 models"},
        {"tee {1..12}.vox < wide.vox > /dev/null;"
         "each 12 'Item I& = (Appearance = (\"Model\" = \"&.vox\"))'",
         "more than 134217728 cells"},
        {"for i in {1..260}; do echo \"Item I$i = ()\" > $i; done; each 260 'Include \"&\"'",
         "at most 256 files"},
        {"truncate -s 8M {1..36}.gdl; each 36 'Include \"&.gdl\"'", "at most 8 MB"},
        {"each 36 'Include \"&.gdl\"'", "at most 256 MB in all"},
        {"echo 'Item I = (Attr = ('; each 260 '\"a&\" = \"&.wav\"'; echo '))'",
         "at most 256 sound files"},
        {"each 20 'Voxel V& = (\"Atlas\" = \"&.png\" \"Tile\" = 0)'", "at most 16 atlases"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestProcess check = test_capped(CHECK_GAME, cases[i].script);
        assert_contains(check.err, cases[i].complaint);
        assert_null(strstr(strstr(check.err, cases[i].complaint) + 1, cases[i].complaint));
        test_process_free(&check);
    }
}

static void command_lines(void **state) {
    (void)state;
    static const Case cases[] = {
        {"--size 16385x1", "1 to 16384"},
        {"--frames 0:1 --samples 17", "1 to 16"},
        {"--renderer path --samples 257", "0 to 256"},
        {"--distance 1048577", "1048576"},
        {"--threads 257", "1 to 256"},
        {"--memory 1048577", "1048576"},
        {"--camera 1073741825,0,0", "1073741824"},
        {"--turntable --frames 0:1000000000", "0 to 999999999"},
        {"--ticks 2147483648", "0 to 2147483647"},
    };
    check_cases(cases, "voxkiln render flat.gdl -o o.y4m %s", 2);
}

static void running_games(void **state) {
    (void)state;
    static const Case stopped[] = {
        {"echo 'Rule R = For Level Condition(Range(65537))'", "65536"},
        {"printf 'Rule R = For Level Condition(\"%4096s\" + 1)'", "4096"},
        {"echo 'Rule R = For Level ForEach(i, Range(1025)) Action Level.SetAttr(\"a\" + i, 1)'",
         "1024"},
        {"echo 'Rule R = For Level ForEach(i, Range(3000)) ForEach(j, Range(3000)) Sequence()'",
         "the budget of work"},
        {"printf 'Rule R = For Level Let(s, \"%4000s\") Let(l, List(';  each 63 's,';"
         "echo 's)) ForEach(i, Range(1000)) Sequence(Action Level.SetAttr(\"a\" + i, l) "
         "Action Player.SetAttr(\"a\" + i, l)) Player = ()'",
         "the limit of 256 MB"},
    };
    check_cases(stopped, "{ %s; cat flat.gdl; } > g.gdl; voxkiln run g.gdl --ticks 1", 1);
    assert_outcome(
        test_capped("{ echo 'Item I = () Rule R = For Level ForEach(i, Range(20001)) "
                    "Action Level.Spawn(\"I\", (i %% 200 * 2, 1, i / 100))'; cat flat.gdl; }"
                    "> g.gdl; voxkiln run g.gdl --ticks 1 2>&1"),
        0, "20000");
    static const Case inputs[] = {
        {"each 257 '0 press B&'", "256"},
        {"printf '0 press %0256d' 0", "at most 255 bytes"},
    };
    check_cases(inputs, "%s > in; voxkiln run flat.gdl --ticks 1 --input in", 1);
}

static void edits_and_exports(void **state) {
    (void)state;
    static const Case edits[] = {
        {"printf '#%65536s\\n'", "a line is at most 65536 bytes"},
        {"tr '\\0' x < /dev/zero", "a line is at most 65536 bytes"},
        {"echo sphere 0 0 0 1025 air", "1024"},
        {"echo set 1073741824 0 0 air", "1073741823"},
    };
    check_cases(edits, "%s | voxkiln edit flat.gdl --world w", 1);
    static const Case exports[] = {
        {"0,0,0,65535,0,65536 -o o.txt", "the limit is 4294967296"},
        {"0,0,0,67108864,0,0 -o o.glb", "the limit is 1048576"},
    };
    check_cases(exports, "voxkiln export flat.gdl --box %s", 1);
    assert_false(test_file_exists("o.txt") || test_file_exists("o.glb"));
}

static void what_exports_gather(void **state) {
    (void)state;
    if (TEST_IS_SANITIZED) skip(); // Slow, and there is no cap to check.
    test_write_text("foam.gdl", "Landscape L = Volumemap(Noise(1.3, 1) (0, 1, \"#888\") AirVoxel)");
    static const Case cases[] = {
        {"flat.gdl --box 0,-1024,0,1023,-1,1023 -o o.vox", "more than 268435456 cells"},
        {"foam.gdl --box 0,0,0,1023,1023,1023 -o o.glb", "more than 16777216 faces"},
        {"foam.gdl --box 0,0,0,255,255,247 -o o.glb", "more than 16777216 faces"},
        {"foam.gdl --box 0,0,0,191,191,191 --surface smooth -o o.obj", "more than 16777216 faces"},
    };
    check_cases(cases, "voxkiln export --threads 1 %s", 1);
    assert_int_equal(test_folder_count("."), 2);
}

int main(void) {
#define test(function) cmocka_unit_test_setup_teardown(function, enter, test_leave_folder)
    const struct CMUnitTest tests[] = {
        test(file_sizes),
        test(games),
        test(landscapes),
        test(scene_graphs),
        test(models_of_a_game),
        test(art_and_sound),
        test(command_lines),
        test(running_games),
        test(edits_and_exports),
        test(what_exports_gather),
        test(a_total_is_reported_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
