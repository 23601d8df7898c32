#include "core/image/image_file.h"
#include "formats/minecraft/schematics/schematic.h"
#include "formats/open.h"
#include "tests/support/builds.h"
#include "tests/support/films.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"
#include "tests/support/warnings.h"

#include <stdlib.h>

typedef struct {
    CorePalette palette;
    FormatModel *model;
    CoreError error;
    TestWarnings warnings;
} Opened;

static void open_bytes(Opened *opened, CoreBytes file) {
    *opened = (Opened){0};
    const CoreHost host = test_warnings_host(&opened->warnings);
    opened->model = format_open_model(
        &(FormatInput){file, "a.schem", .palette = &opened->palette, .host = &host},
        &opened->error);
}

static void open_nbt(Opened *opened, FormatNbtWriter nbt) {
    open_bytes(opened, (CoreBytes){nbt.bytes, (size_t)nbt.size});
    free(nbt.bytes);
}

static void open_file(Opened *opened, const char *path) {
    CoreBytes file = test_read_file(path);
    open_bytes(opened, file);
    core_bytes_free(&file);
    if (!opened->model) fail_msg("%s: %s", path, opened->error.message);
}

static void close_opened(Opened *opened) {
    format_model_destroy(opened->model);
    core_palette_free(&opened->palette);
}

typedef struct {
    char text[CORE_MAX_NAME_BYTES + CORE_POSE_BYTES];
} Label;

static Label label_at(const Opened *opened, int x, int y, int z) {
    if (!opened->model) fail_msg("%s", opened->error.message);
    const CoreSource source = format_model_source(opened->model);
    void *reader = source.type->open_reader(source.self);
    const CoreMaterial *material =
        core_palette_get(&opened->palette, source.type->cell(reader, core_cell(x, y, z)));
    source.type->close_reader(reader);
    Label label;
    (void)snprintf(label.text, sizeof label.text, "%s%s", material->name,
                   core_pose_text(material->pose).text);
    return label;
}

#define assert_cell(opened, x, y, z, label)                                                        \
    assert_string_equal(label_at(opened, x, y, z).text, label)

enum { MOST_STATES = 300, MOST_SIDE = 19 };

static void assert_holds(const Opened *opened, TestBuild build, const int low[3]) {
    const int *size = build.size;
    for (int i = 0; i < size[0] * size[1] * size[2]; i++) {
        char expected[32] = "";
        if (build.cells[i]) (void)snprintf(expected, sizeof expected, "mod.b%d", build.cells[i]);
        assert_cell(opened, low[0] + i % size[0], low[1] + i / size[0] / size[2],
                    low[2] + i / size[0] % size[2], expected);
    }
}

// Palettes of every width of index, and varints of two bytes.
static void every_format_puts_each_block_in_its_place(void **state) {
    (void)state;
    static char names[MOST_STATES][16] = {"minecraft:air"};
    static int cells[MOST_SIDE * MOST_SIDE * MOST_SIDE];
    const char *states[MOST_STATES] = {names[0]};
    for (int i = 1; i < MOST_STATES; i++) (void)snprintf(names[i], sizeof names[i], "mod:b%d", i);
    for (int i = 1; i < MOST_STATES; i++) states[i] = names[i];
    TestRandom random = {17};
    static const int counts[] = {2, 4, 5, 17, 33, 128, 129, MOST_STATES};
    for (size_t trial = 0; trial < sizeof counts / sizeof *counts; trial++) {
        TestBuild build = {.states = states, .state_count = counts[trial], .cells = cells};
        int position[1][3], signs[3], low[3];
        for (int axis = 0; axis < 3; axis++) {
            build.size[axis] = test_random_int(&random, 1, MOST_SIDE);
            position[0][axis] = test_random_int(&random, -40, 40);
            signs[axis] = 2 * test_random_int(&random, 0, 1) - 1;
            low[axis] = position[0][axis] - (signs[axis] < 0 ? build.size[axis] - 1 : 0);
        }
        for (size_t i = 0; i < sizeof cells / sizeof *cells; i++)
            cells[i] = test_random_int(&random, 0, build.state_count - 1);
        Opened opened;
        open_nbt(&opened, test_litematic(build, (const int(*)[3])position, 1, signs));
        assert_holds(&opened, build, low);
        close_opened(&opened);
        open_nbt(&opened,
                 trial % 4 ? test_sponge(build, (int)trial % 4, NULL) : test_structure(build));
        assert_holds(&opened, build, (int[3]){0});
        assert_int_equal(opened.warnings.count, 1);
        close_opened(&opened);
    }
}

static void the_air_of_one_region_leaves_another_alone(void **state) {
    (void)state;
    const TestBuild build = {{2, 1, 1}, (const char *[]){"air", "stone"}, 2, (int[]){0, 1}};
    Opened opened;
    open_nbt(&opened, test_litematic(build, (const int[][3]){{0}, {1, 0, 0}}, 2, (int[]){1, 1, 1}));
    assert_cell(&opened, 1, 0, 0, "stone");
    assert_int_equal(format_model_cell_count(opened.model), 2);
    close_opened(&opened);
}

static void biomes_tint_a_sponge_schematic(void **state) {
    (void)state;
    const TestBuild build = {{2, 2, 1}, (const char *[]){"grass_block"}, 1, (int[4]){0}};
    for (int version = 2; version <= 3; version++) {
        Opened opened;
        open_nbt(&opened, test_sponge(build, version, "minecraft:swamp"));
        assert_cell(&opened, 0, 1, 0, "grass_block");
        assert_cell(&opened, 1, 1, 0, "grass_block@swamp");
        close_opened(&opened);
    }
}

static void numbered_blocks_take_from_their_neighbours(void **state) {
    (void)state;
    enum { STAIR = 53 << 4, DOOR = 64 << 4, TALL = 175 << 4, NORTH = 3, WEST = 1, UPPER = 8 };
    const uint16_t numbers[2][2][4] = {
        {{STAIR | WEST, DOOR | WEST, TALL | 4, 2049 << 4}, {STAIR | NORTH, 0, 0, 35 << 4 | 14}},
        {{0, DOOR | UPPER | 1, TALL | UPPER | 2, 0}, {0}}};
    Opened opened;
    open_nbt(&opened, test_mcedit((int[]){4, 2, 2}, (const uint16_t *)numbers));
    assert_cell(&opened, 0, 0, 0, "oak_stairs:west");
    assert_cell(&opened, 0, 0, 1, "oak_stairs[shape=outer_left]");
    assert_cell(&opened, 1, 0, 0, "oak_door[hinge=right]:south");
    assert_cell(&opened, 1, 1, 0, "oak_door[half=upper,hinge=right]:south");
    assert_cell(&opened, 2, 1, 0, "rose_bush[half=upper]");
    assert_cell(&opened, 3, 0, 1, "red_wool");
    assert_contains(opened.warnings.first, "1 unknown block: id 2049");
    close_opened(&opened);
}

static void names_from_before_1_13_are_known(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"minecraft:wool[color=silver]", "light_gray_wool"},
        {"minecraft:grass[snowy=false]", "grass_block"},
        {"minecraft:grass", "short_grass"},
        {"minecraft:snow", "snow_block"},
        {"minecraft:snow[layers=2]", "snow:4"},
        {"minecraft:log[axis=x,variant=birch]", "birch_log:east:wall"},
        {"minecraft:stone_slab[half=top,variant=brick]", "brick_slab:flipped"},
        {"minecraft:stone_slab[type=top]", "stone_slab:flipped"},
        {"minecraft:torch[facing=south]", "wall_torch:north:wall"},
        {"minecraft:wooden_door[facing=west,half=upper]", "oak_door[half=upper]:west"}};
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        const TestBuild build = {{1, 1, 1}, cases[i / 2], 1, (int[]){0}};
        Opened opened;
        open_nbt(&opened, i % 2 ? test_structure(build) : test_sponge(build, 1, NULL));
        assert_cell(&opened, 0, 0, 0, cases[i / 2][1]);
        assert_int_equal(opened.warnings.count, 0);
        close_opened(&opened);
    }
}

static void assert_refused(FormatNbtWriter nbt, const char *cause) {
    Opened opened;
    open_nbt(&opened, nbt);
    assert_null(opened.model);
    assert_contains(opened.error.message, "a.schem: ");
    assert_contains(opened.error.message, cause);
    close_opened(&opened);
}

// Overwrites the value of the first tag of that name.
static FormatNbtWriter with_number(FormatNbtWriter nbt, const char *name, uint64_t number,
                                   int size) {
    uint8_t *at = nbt.bytes;
    while (memcmp(at, name, strlen(name)) != 0) at++;
    core_put_big(at + strlen(name), number, size);
    return nbt;
}

static void faults_are_named(void **state) {
    (void)state;
    const TestBuild good = {{2, 1, 1}, (const char *[]){"air", "stone"}, 2, (int[]){0, 1}};
    TestBuild bad = good;
    bad.cells = (int[]){0, 3};
    const int origin[1][3] = {{0}}, signs[] = {1, 1, 1};
    assert_refused(test_sponge(bad, 2, NULL), "at 1,0,0 'BlockData' has a block that is not in");
    assert_refused(test_litematic(bad, origin, 1, signs), "at 1,0,0 the region 'a' has a block");
    assert_refused(test_structure(bad), "block 0 has a 'state' that is not in its palette");
    assert_refused(test_sponge(good, 4, NULL), "version 4");
    assert_refused(with_number(test_sponge(good, 3, NULL), "Height", 2, 2), "at 0,1,0 'Data' is");
    assert_refused(with_number(test_sponge(good, 2, NULL), "Width", 1, 2),
                   "more than the 1 blocks");
    assert_refused(with_number(test_mcedit(good.size, (uint16_t[2]){0}), "Length", 2, 2),
                   "'Blocks' has 2 bytes, and its size needs 4");
    assert_refused(test_litematic(good, origin, 1, (int[]){1, 100, 1}), "its size needs 7");
    assert_refused(test_litematic(good, origin, 1, (int[]){1 << 20, 1 << 30, 1 << 30}),
                   "past the limit of 1073741824 cells");
    assert_refused(test_litematic(good, (const int[][3]){{INT32_MAX}}, 1, signs),
                   "outside the world");
}

// Its stream is a run of zeros, from blocks of DEFLATE that are each the same.
static void a_compression_bomb_is_refused(void **state) {
    (void)state;
    assert_outcome(
        test_run("python3", "-c",
                 "import zlib\n"
                 "c = zlib.compressobj(9, 8, 31)\n"
                 "def run(): return c.compress(bytes(1 << 20)) + c.flush(zlib.Z_FULL_FLUSH)\n"
                 "open('bomb.schem', 'wb').write(run() + run() * 9000)"),
        0, "");
    assert_outcome(test_voxkiln("info", "bomb.schem"), 1, "more than the limit of 256 MB");
}

static void what_is_written_reads_back_with_its_states(void **state) {
    (void)state;
    static const char *const states[] = {
        "minecraft:oak_stairs[facing=east,half=top,shape=inner_left,waterlogged=true]",
        "minecraft:spruce_door[facing=west,half=upper,hinge=right,open=true]",
        "minecraft:birch_log[axis=x]",
        "minecraft:water[level=5]",
        "minecraft:oak_leaves[persistent=true]",
        "minecraft:oak_fence[east=true]",
        "minecraft:oak_planks",
        "mod:fir_slab[type=top]"};
    FormatNbtWriter nbt = test_sponge(
        (TestBuild){{8, 1, 1}, states, 8, (int[]){0, 1, 2, 3, 4, 5, 6, 7}}, 3, "minecraft:swamp");
    test_write_gzip("a.schem", nbt.bytes, (size_t)nbt.size);
    free(nbt.bytes);
    TestProcess export = test_voxkiln("export", "a.schem", "-o", "b.schem");
    assert_null(strstr(export.err, "nearest"));
    assert_outcome(export, 0, "");
    TestProcess names = test_run("sh", "-c", "gzip -dc <b.schem | tr -cd ' -~'");
    for (size_t i = 0; i < 8; i++)
        assert_contains(names.out, i == 5 ? "minecraft:oak_fence[east=true,west=true]" : states[i]);
    test_process_free(&names);
    Opened opened;
    open_file(&opened, "b.schem");
    assert_cell(&opened, 2, 0, 0, "birch_log:east:wall");
    close_opened(&opened);
}

static void other_materials_become_the_nearest_blocks(void **state) {
    (void)state;
    test_write_text("a.gdl",
                    "Voxel Red = (\"Color\" = \"#8E2222\")\n"
                    "Voxel Sea = (\"Color\" = \"#27A\" \"Liquid\" = true \"Transparency\" = 0.5\n"
                    "  \"Flows\" = 0)\n"
                    "Voxel Step = (\"Color\" = \"#A58450\" \"Shape\" = \"Stair\")\n"
                    "Landscape Ground = Box((0, -9, 0) (0, -9, 0) Voxel(Red) AirVoxel)\n"
                    "Level Main = (Landscape = Ground)\n");
    test_write_text("edits.txt", "set 0 0 0 Red\nset 1 0 0 Sea\nset 2 0 0 Step:west:flipped\n"
                                 "set 3 0 0 Sea:16\nset 4 0 0 Sea:7\n");
    assert_outcome(
        test_run("sh", "-c", "\"$0\" edit a.gdl --world a.world <edits.txt", VOXKILN_BINARY), 0,
        "");
    TestProcess export = test_voxkiln("export", "a.world", "--box", "0,0,0,4,0,0", "-o", "b.schem");
    assert_contains(export.err, "nearest in colour");
    assert_outcome(export, 0, "");
    Opened opened;
    open_file(&opened, "b.schem");
    assert_cell(&opened, 0, 0, 0, "red_concrete");
    assert_cell(&opened, 1, 0, 0, "water");
    assert_cell(&opened, 2, 0, 0, "oak_stairs:west:flipped");
    assert_cell(&opened, 3, 0, 0, "water"); // A fall has no gaps.
    assert_cell(&opened, 4, 0, 0, "water:7");
    close_opened(&opened);
}

static void write_sponge(const char *path, const char *const *states, int count) {
    FormatNbtWriter nbt = test_sponge(
        (TestBuild){{count, 1, 1}, states, count, (int[]){0, 1, 2, 3, 4}}, 2, "minecraft:swamp");
    test_write_gzip(path, nbt.bytes, (size_t)nbt.size);
    free(nbt.bytes);
}

static void stamped_blocks_keep_their_boxes_and_tiles_in_a_save(void **state) {
    (void)state;
    write_sponge("a.schem",
                 (const char *[]){"oak_door[facing=east]", "grass_block", "rail",
                                  "mod:fir_trapdoor", "kelp"},
                 5);
    test_write_text("a.gdl", "Landscape Ground = Box((0, -9, 0) (0, -9, 0) \"#888\" AirVoxel)\n"
                             "Level Main = (Landscape = Ground)\n");
    assert_outcome(test_run("sh", "-c",
                            "echo stamp a.schem 0 0 0 | \"$0\" edit a.gdl --world a.world",
                            VOXKILN_BINARY),
                   0, "");
    static const char *const scenes[][2] = {{"a.schem", "a.png"}, {"a.world", "b.png"}};
    for (int i = 0; i < 2; i++)
        assert_outcome(test_voxkiln("render", scenes[i][0], "--pass", "normal", "--size", "64x32",
                                    "--camera", "2,2,4", "--look-at", "2.5,0.5,0.5", "--fov", "40",
                                    "--background", "#000", "-o", scenes[i][1]),
                       0, "");
    CoreImage images[2];
    CoreError error;
    for (int i = 0; i < 2; i++) assert_true(core_image_read_png(&images[i], scenes[i][1], &error));
    assert_memory_equal(images[0].rgba, images[1].rgba, (size_t)4 * 64 * 32);
    for (int i = 0; i < 2; i++) core_image_free(&images[i]);
}

static void plants_and_the_water_in_a_block_hold_nobody_up(void **state) {
    (void)state;
    write_sponge("a.schem", (const char *[]){"poppy", "kelp", "stone_slab[waterlogged=true]"}, 3);
    test_write_text(
        "a.gdl",
        "Landscape Floor = Box((-9, -1, -9) (9, -1, 9) \"#888\" AirVoxel)\n"
        "Landscape Build = Model(\"a.schem\" (0, 0, 0) Landscape(Floor))\n"
        "Level Main = (Landscape = Build)\n"
        "NPC Box = (Appearance = (\"Scale\" = 0.5) BehaviorTree = Tell)\n"
        "BehaviorTree Tell = Sequence(Action Wait(1.5)\n"
        "  Action Log(\"at \" + Self.Position().X() + \" rests at \" + Self.Position().Y()))\n"
        "Rule Drop = For Level Sequence(Action Level.Spawn(\"Box\", (0.5, 3, 0.5))\n"
        "  Action Level.Spawn(\"Box\", (1.5, 3, 0.5)) Action Level.Spawn(\"Box\", (2.5, 3, 0.5))\n"
        "  Action Wait(99))\n");
    TestProcess run = test_voxkiln("run", "a.gdl", "--ticks", "120");
    assert_contains(run.out, "at 0.5 rests at 0.25");
    assert_contains(run.out, "at 1.5 rests at 0.25");
    assert_contains(run.out, "at 2.5 rests at 0.75");
    assert_outcome(run, 0, "");
}

static void real_files_have_their_counts_and_bounds(void **state) {
    (void)state;
    const char *folder = getenv("VOXKILN_FORMAT_CORPUS");
    if (!folder) skip();
    CoreBytes table = test_read_file(test_path(folder, "expected.tsv").text);
    int count = 0;
    char *rest = NULL;
    for (char *row = strtok_r((char *)table.bytes, "\n", &rest); row;
         row = strtok_r(NULL, "\n", &rest)) {
        char *expected = strchr(row, '\t'), found[128];
        *expected++ = '\0';
        const Format *format = format_of_path(row, FORMAT_READ);
        if (!format || format->read != format_schematic_read) continue;
        Opened opened;
        open_file(&opened, test_path(folder, row).text);
        const CoreBox box = format_model_source(opened.model).extent;
        const CoreCell size = core_cell_subtract(box.high, box.low);
        const int length = snprintf(found, sizeof found, "%d\t%d,%d,%d\t%d,%d,%d\t",
                                    (int)format_model_cell_count(opened.model), box.low.x,
                                    box.low.y, box.low.z, size.x, size.y, size.z);
        if (strncmp(found, expected, (size_t)length) != 0) fail_msg("%s has %s", row, found);
        assert_string_equal(opened.warnings.first, "");
        close_opened(&opened);
        count++;
    }
    assert_true(count > 0);
    core_bytes_free(&table);
}

static void an_export_warns_of_the_entities_that_it_leaves_out(void **state) {
    (void)state;
    static const char *const lists[] = {"BlockEntities", "TileEntities", "Entities", "Biomes"};
    for (size_t i = 0; i < 2 * CORE_COUNT(lists); i++) {
        FormatNbtWriter nbt = {0};
        format_nbt_put_compound(&nbt, "Schematic");
        format_nbt_put_integer(&nbt, "Width", FORMAT_NBT_SHORT, 1);
        format_nbt_put_integer(&nbt, "Height", FORMAT_NBT_SHORT, 1);
        format_nbt_put_integer(&nbt, "Length", FORMAT_NBT_SHORT, 1);
        format_nbt_put_array(&nbt, "Blocks", FORMAT_NBT_BYTES, (uint8_t[]){1}, 1);
        format_nbt_put_array(&nbt, "Data", FORMAT_NBT_BYTES, (uint8_t[]){0}, 1);
        format_nbt_put_list(&nbt, lists[i / 2], FORMAT_NBT_COMPOUND, i % 2);
        for (size_t end = 0; end <= i % 2; end++) format_nbt_put_end(&nbt);
        assert_true(core_file_write("a.schematic", nbt.bytes, (size_t)nbt.size, &(CoreError){0}));
        free(nbt.bytes);
        assert_shell("voxkiln export a.schematic -o b.schem 2>said && [ $(grep -c 'block entities "
                     "are left out' said) = %d ]",
                     i % 2 && i / 2 < 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_puts_each_block_in_its_place),
        cmocka_unit_test(the_air_of_one_region_leaves_another_alone),
        cmocka_unit_test(biomes_tint_a_sponge_schematic),
        cmocka_unit_test(numbered_blocks_take_from_their_neighbours),
        cmocka_unit_test(names_from_before_1_13_are_known),
        cmocka_unit_test(faults_are_named),
        test_in_folder(a_compression_bomb_is_refused),
        test_in_folder(what_is_written_reads_back_with_its_states),
        test_in_folder(an_export_warns_of_the_entities_that_it_leaves_out),
        test_in_folder(other_materials_become_the_nearest_blocks),
        test_in_folder(stamped_blocks_keep_their_boxes_and_tiles_in_a_save),
        test_in_folder(plants_and_the_water_in_a_block_hold_nobody_up),
        cmocka_unit_test(real_files_have_their_counts_and_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
