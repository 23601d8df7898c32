// Cells that are written, read back, saved, undone and exported.
#include "tests/api/using.h"
#include "tests/support/threads.h"

#include <stdio.h>

enum { SIDE = 48, CELLS = SIDE * SIDE * SIDE, COLORS = 5 };

static size_t volume(VxkBox box) {
    return (size_t)(box.high.x - box.low.x) * (size_t)(box.high.y - box.low.y) *
           (size_t)(box.high.z - box.low.z);
}

static void assert_holds(VxkWorld *world, VxkBox box, const VxkMaterialId *expected) {
    VxkMaterialId *cells = malloc(volume(box) * sizeof *cells);
    assert_non_null(cells);
    memset(cells, 0xff, volume(box) * sizeof *cells);
    assert_works(vxk_cells_read(world, box, cells, error));
    assert_true(memcmp(cells, expected, volume(box) * sizeof *cells) == 0);
    free(cells);
}

static VxkBox random_box(TestRandom *random, VxkCell corner) {
    int32_t low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = test_random_int(random, 0, SIDE / 2);
        high[axis] = test_random_int(random, low[axis] + 1, SIDE);
    }
    return (VxkBox){{corner.x + low[0], corner.y + low[1], corner.z + low[2]},
                    {corner.x + high[0], corner.y + high[1], corner.z + high[2]}};
}

// Runs of any length, with or without air, in both the world and its plain copy.
static void write_at_random(VxkWorld *world, TestRandom *random, VxkCell corner,
                            VxkMaterialId copy[SIDE][SIDE][SIDE]) {
    static VxkMaterialId cells[CELLS];
    const VxkBox box = random_box(random, corner);
    const int least = test_random_int(random, 0, 1), run = 1 << test_random_int(random, 0, 17);
    int count = 0, id = VXK_AIR;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                if (count % run == 0) id = test_random_int(random, least, COLORS);
                cells[count++] = copy[y - corner.y][z - corner.z][x - corner.x] = (VxkMaterialId)id;
            }
    assert_works(vxk_cells_write(world, box, cells, error));
    assert_holds(world, box, cells);
}

// The smallest are read cell by cell.
static void assert_small_boxes_hold(VxkWorld *world, TestRandom *random, VxkCell corner,
                                    VxkMaterialId copy[SIDE][SIDE][SIDE]) {
    enum { MOST = 4 };
    for (int trial = 0; trial < 20; trial++) {
        int low[3], size[3], count = 0;
        for (int axis = 0; axis < 3; axis++) {
            size[axis] = test_random_int(random, 1, MOST);
            low[axis] = test_random_int(random, 0, SIDE - size[axis]);
        }
        VxkMaterialId expected[MOST * MOST * MOST];
        for (int y = low[1]; y < low[1] + size[1]; y++)
            for (int z = low[2]; z < low[2] + size[2]; z++)
                for (int x = low[0]; x < low[0] + size[0]; x++) expected[count++] = copy[y][z][x];
        const VxkCell from = {corner.x + low[0], corner.y + low[1], corner.z + low[2]};
        assert_holds(world, (VxkBox){from, {from.x + size[0], from.y + size[1], from.z + size[2]}},
                     expected);
    }
}

static void writes_match_a_plain_array_anywhere_and_each_is_one_step(void **state) {
    (void)state;
    enum { WRITES = 12, FAR = VXK_WORLD_MAX + 1 - SIDE };
    const VxkCell corners[] = {
        {-21, -30, -7}, {VXK_WORLD_MIN, -20, FAR}, {FAR, FAR, VXK_WORLD_MIN}};
    static VxkMaterialId steps[WRITES + 1][SIDE][SIDE][SIDE];
    TestRandom random = {14};
    for (size_t i = 0; i < COUNT(corners); i++) {
        VxkWorld *world = open_game((VxkWorldDef){.threads = 1 + (int)i});
        for (uint32_t color = 0; color < COLORS; color++) add_color(world, color);
        const VxkBox all = cube(corners[i].x, corners[i].y, corners[i].z, SIDE);
        assert_works(vxk_cells_read(world, all, **steps[0], error));
        for (int step = 1; step <= WRITES; step++) {
            memcpy(steps[step], steps[step - 1], sizeof *steps);
            write_at_random(world, &random, corners[i], steps[step]);
            assert_holds(world, all, **steps[step]);
            assert_small_boxes_hold(world, &random, corners[i], steps[step]);
        }
        for (int step = WRITES - 1; step >= 0; step--) {
            assert_works(vxk_undo(world, error));
            assert_holds(world, all, **steps[step]);
            assert_small_boxes_hold(world, &random, corners[i], steps[step]);
        }
        for (int step = 1; step <= WRITES; step++) assert_works(vxk_redo(world, error));
        assert_holds(world, all, **steps[WRITES]);
        assert_works(vxk_revert(world, all, error));
        assert_holds(world, all, **steps[0]);
        vxk_world_close(world);
    }
}

static void a_landscape_reads_the_same_in_any_shape_and_cell_by_cell(void **state) {
    (void)state;
    VxkWorld *alone = open_world((VxkWorldDef){"highlands", .access = VXK_READ_ONLY, .threads = 1});
    VxkWorld *shared = open_world((VxkWorldDef){"highlands", .threads = 5});
    const VxkBox boxes[] = {{{-35, -170, -19}, {30, -120, 200}}, {{-700, -160, 3}, {700, -130, 4}}};
    TestRandom random = {15};
    for (const VxkBox *box = boxes; box < boxes + COUNT(boxes); box++) {
        VxkMaterialId *cells = malloc(volume(*box) * sizeof *cells);
        assert_works(vxk_cells_read(alone, *box, cells, error));
        assert_holds(shared, *box, cells);
        const int wide = box->high.x - box->low.x, deep = box->high.z - box->low.z;
        int solid = 0;
        for (int trial = 0; trial < 200; trial++) {
            int i = test_random_int(&random, 0, (int)volume(*box) - 1);
            assert_int_equal(cells[i],
                             cell_at(shared, box->low.x + i % wide, box->low.y + i / wide / deep,
                                     box->low.z + i / wide % deep));
            solid += cells[i] != VXK_AIR;
        }
        assert_in_range(solid, 5, 195);
        free(cells);
    }
    vxk_world_close(alone);
    vxk_world_close(shared);
}

static void the_longest_row_is_written_and_a_longer_one_changes_nothing(void **state) {
    (void)state;
    enum { LENGTH = 1 << 20 };
    static VxkMaterialId cells[LENGTH + 1];
    VxkWorld *world = open_world((VxkWorldDef){0});
    cells[0] = cells[LENGTH - 4] = cells[LENGTH - 3] = cells[LENGTH - 1] = add_color(world, 1);
    const VxkBox row = {{-9, 0, 0}, {LENGTH - 9, 1, 1}};
    assert_works(vxk_cells_write(world, row, cells, error));
    const VxkBox longer = {{-10, 0, 0}, row.high};
    assert_refused(vxk_cells_write(world, longer, cells, error), "1048576 cells wide");
    assert_refused(vxk_redo(world, error), "nothing to redo");
    assert_holds(world, row, cells);
    VxkWorldInfo info;
    assert_works(vxk_world_info(world, &info, error));
    assert_memory_equal(&info.bounds, &row, sizeof row);
    vxk_world_close(world);
}

// Ids may differ from one opening to the next.
static void assert_looks_like(VxkWorld *world, VxkBox box, const VxkMaterialId *cells,
                              const VxkMaterial *materials) {
    static VxkMaterialId found[CELLS];
    assert_works(vxk_cells_read(world, box, found, error));
    for (size_t i = 0; i < volume(box); i++) {
        assert_int_equal(found[i] == VXK_AIR, cells[i] == VXK_AIR);
        assert_same_material(material_of(world, found[i]), materials[cells[i]]);
    }
}

static void cells_and_materials_come_back_from_a_save_and_a_reload(void **state) {
    (void)state;
    const VxkMaterial materials[] = {{0},
                                     {.color = 0x102030},
                                     {"Glaß", 0x80c0ff, 0.5f, 0.25f, .variation = 0.125f,
                                      .roughness = 0.75f, .refraction = 1.5f},
                                     {NULL, 0xff4000, .glow = 7, .is_liquid = true}};
    const char *scenes[] = {NULL, "game.gdl"};
    test_write_text("game.gdl", GAME);
    const VxkBox box = cube(-9, -9, -9, 20);
    static VxkMaterialId picks[CELLS], cells[CELLS];
    TestRandom random = {16};
    for (size_t scene = 0; scene < COUNT(scenes); scene++) {
        VxkWorldDef def = {scenes[scene], .save = scene ? "game.world" : "empty.world"};
        VxkWorld *world = open_world(def);
        VxkMaterialId ids[COUNT(materials)] = {VXK_AIR};
        for (size_t i = 1; i < COUNT(ids); i++)
            assert_works(vxk_material_add(world, &materials[i], &ids[i], error));
        for (size_t i = 0; i < volume(box); i++)
            cells[i] = ids[picks[i] = (VxkMaterialId)test_random_int(&random, 0, COUNT(ids) - 1)];
        assert_works(vxk_cells_write(world, box, cells, error));
        assert_works(vxk_world_reload(world, error));
        assert_looks_like(world, box, picks, materials);
        assert_works(vxk_world_save(world, error));
        assert_works(vxk_fill_box(world, box, VXK_AIR, error)); // Closing saves nothing.
        vxk_world_close(world);

        const VxkWorldDef ways[] = {{def.scene, def.save, .access = VXK_EDIT_UNSAVED},
                                    def,
                                    {.scene = def.save},
                                    {def.save, .access = VXK_READ_ONLY}};
        for (size_t way = 0; way < COUNT(ways); way++) {
            world = open_world(ways[way]);
            assert_looks_like(world, box, picks, materials);
            if (way == 0) assert_works(vxk_fill_box(world, box, VXK_AIR, error));
            assert_works(vxk_world_save(world, error));
            vxk_world_close(world);
        }
    }
}

static void an_export_is_imported_with_its_corner_where_asked(void **state) {
    (void)state;
    VxkWorld *world = open_world((VxkWorldDef){0});
    const VxkMaterialId red = add_color(world, 0xff0000), blue = add_color(world, 0x0000ff);
    assert_int_equal(add_color(world, 0xff0000), red);
    assert_works(
        vxk_cells_write(world, cube(0, 0, 0, 2), (VxkMaterialId[8]){red, [3] = red, blue}, error));
    assert_works(vxk_export(world, &(VxkExportDef){.path = "a.vox"}, error));
    assert_works(vxk_import(world, "a.vox", (VxkCell){100, -5, 7}, error));
    const VxkMaterial materials[] = {{0}, {.color = 0xff0000}, {.color = 0x0000ff}};
    assert_looks_like(world, cube(100, -5, 7, 2), (VxkMaterialId[8]){1, [3] = 1, 2}, materials);
    vxk_world_close(world);
}

static void an_empty_world_answers_everything(void **state) {
    (void)state;
    VxkWorld *world;
    assert_works(world = vxk_world_open_scene(NULL, error));
    VxkWorldInfo info;
    assert_works(vxk_world_info(world, &info, error));
    assert_true(info.is_model && !info.level && info.path && info.title);
    assert_int_equal(volume(info.bounds), 0);
    assert_int_equal(info.material_count, 1);
    assert_null(material_of(world, VXK_AIR).name);
    assert_refused(vxk_material_find(world, "Rock", &(VxkMaterialId){0}, error), "Rock");
    assert_holds(world, cube(-4, -4, -4, 8), (VxkMaterialId[512]){0});
    assert_works(vxk_cells_read(world, info.bounds, NULL, error));
    assert_works(vxk_cells_write(world, info.bounds, NULL, error));
    const VxkHit miss = cast_down(world, 0, 0);
    assert_true(miss.distance == INFINITY && miss.material == VXK_AIR);

    static Picture picture, clear;
    memset(&picture, 0xff, sizeof picture);
    VxkImage image = image_of(&picture);
    VxkView view = usual_view(world);
    view.background = VXK_TRANSPARENT;
    assert_works(vxk_draw(world, &view, &image, error));
    assert_memory_equal(&picture, &clear, sizeof picture);
    assert_works(vxk_world_reload(world, error));
    assert_works(vxk_world_save(world, error));
    assert_int_equal(test_folder_count("."), 0);
    VxkFormat format;
    for (int i = 0; vxk_format(i, &format); i++) {
        char path[32];
        (void)snprintf(path, sizeof path, "a%s", format.extension);
        if (format.can_export)
            assert_works(vxk_export(world, &(VxkExportDef){.path = path}, error));
        assert_int_equal(test_file_exists(path), format.can_export);
    }
    vxk_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(writes_match_a_plain_array_anywhere_and_each_is_one_step),
        test_in_folder(a_landscape_reads_the_same_in_any_shape_and_cell_by_cell),
        test_in_folder(the_longest_row_is_written_and_a_longer_one_changes_nothing),
        test_in_folder(cells_and_materials_come_back_from_a_save_and_a_reload),
        test_in_folder(an_export_is_imported_with_its_corner_where_asked),
        test_in_folder(an_empty_world_answers_everything),
    };
    return cmocka_run_group_tests(tests, test_reserve_threads, NULL);
}
