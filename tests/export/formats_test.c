// The writers, on dense grids whose faces and cells can be counted.
#include "formats/common/names.h"
#include "formats/meshes/obj.h"
#include "formats/table.h"
#include "formats/vox/read/vox.h"
#include "tests/support/meshes.h"
#include "tests/support/process.h"
#include "tests/support/worlds.h"

static FormatExport job_of(const TestWorld *world) {
    return (FormatExport){.source = core_grid_source(&world->grid, &world->palette),
                          .box = core_box_world(),
                          .title = "test"};
}

static bool try_export(const FormatExport *job, const char *path, FormatExportNotes *notes,
                       CoreError *error) {
    CoreOutput output, colors;
    assert_true(core_output_open(&output, path, error));
    assert_true(core_output_open(&colors, "a.mtl", error));
    *notes = (FormatExportNotes){0};
    bool is_written = format_of_path(path, FORMAT_WRITTEN)
                          ->write(job, (FormatOutputs){&output, &colors}, notes, error);
    assert_true(core_output_commit(&colors, error));
    assert_true(core_output_commit(&output, error));
    return is_written;
}

static FormatExportNotes export(const FormatExport *job, const char *path) {
    FormatExportNotes notes;
    CoreError error;
    if (!try_export(job, path, &notes, &error)) fail_msg("%s", error.message);
    return notes;
}

static CoreCell grid_cell(const CoreGrid *grid, int index) {
    CoreCell low = grid->box.low;
    int width = grid->box.high.x - low.x, depth = grid->box.high.z - low.z;
    return core_cell(low.x + index % width, low.y + index / width / depth,
                     low.z + index / width % depth);
}

static int grid_count(const CoreGrid *grid) { return (int)core_box_volume(grid->box); }

// Its corners are filled, so that its box is tight.
static TestWorld *rubble(TestRandom *random, CoreCell low, CoreCell size) {
    TestWorld *world = test_world_create((CoreBox){low, core_cell_add(low, size)});
    int count = grid_count(&world->grid);
    for (int i = 0; i < count; i++)
        if (i == 0 || i == count - 1 || test_random_int(random, 0, 3))
            world->grid.cells[i] = (CoreMaterialId)test_random_int(random, TEST_STONE, TEST_BRICK);
    return world;
}

static void assert_mesh_is_of_cells(TestMesh mesh, const CoreGrid *grid, CoreBox box) {
    int cells = 0, faces = 0;
    for (int i = 0; i < grid_count(grid); i++) {
        if (!grid->cells[i] || !core_box_contains(box, grid_cell(grid, i))) continue;
        cells++;
        for (int face = 0; face < 6; face++) {
            CoreCell next = grid_cell(grid, i);
            next.at[face / 2] += face & 1 ? 1 : -1;
            faces += !core_box_contains(box, next) || !core_grid_get(grid, next);
        }
    }
    assert_close(test_mesh_area(&mesh), faces, 0);
    assert_close(test_mesh_volume(&mesh), cells, 0);
    CoreVec3 low, high;
    test_mesh_bounds(&mesh, &low, &high);
    for (int axis = 0; axis < 3; axis++) {
        assert_close(low.at[axis], box.low.at[axis], 0);
        assert_close(high.at[axis], box.high.at[axis], 0);
    }
    test_mesh_free(&mesh);
}

static const struct {
    CoreCell low, size;
} PLACES[] = {
    {{{-9, -8, -7}}, {{18, 17, 16}}},
    {{{-700, 62, -2}}, {{1500, 3, 3}}},
    {{{0, 0, 0}}, {{2, 3, 1500}}},
    {{{999999990, 16777210, -1000000005}}, {{15, 12, 11}}},
    {{{CORE_WORLD_MAX - 5, CORE_WORLD_MIN, CORE_WORLD_MAX - 5}}, {{6, 6, 6}}},
};

static void area_is_the_exposed_faces_and_volume_the_cells(void **state) {
    (void)state;
    TestRandom random = {1};
    for (size_t i = 0; i < CORE_COUNT(PLACES); i++) {
        TestWorld *world = rubble(&random, PLACES[i].low, PLACES[i].size);
        FormatExport job = job_of(world);
        job.box = world->grid.box;
        job.box.low.x += i % 3 == 0; // Some boxes cut through cells.
        export(&job, "a.glb");
        export(&job, "a.obj");
        assert_mesh_is_of_cells(test_read_glb("a.glb"), &world->grid, job.box);
        assert_mesh_is_of_cells(test_read_obj("a.obj"), &world->grid, job.box);

        job.is_smooth = true;
        export(&job, "a.glb");
        export(&job, "a.obj");
        TestMesh glb = test_read_glb("a.glb"), obj = test_read_obj("a.obj");
        test_mesh_assert_watertight(&glb);
        assert_int_equal(glb.count, obj.count);
        assert_memory_equal(glb.triangles, obj.triangles, glb.count * sizeof *glb.triangles);
        test_mesh_free(&glb);
        test_mesh_free(&obj);
        test_world_destroy(world);
    }
}

// Returns the greatest error in a colour channel.
static int compare_vox(const TestWorld *world, CoreCell origin) {
    CoreBytes file = test_read_file("a.vox");
    CorePalette palette = {0};
    CoreError error;
    FormatModel *vox = format_vox_read(&(FormatInput){file, "a.vox", .palette = &palette}, &error);
    if (!vox) fail_msg("%s", error.message);
    CoreSource source = format_model_source(vox);
    void *reader = source.type->open_reader(source.self);
    int cells = 0, worst = 0;
    for (int i = 0; i < grid_count(&world->grid); i++) {
        if (!world->grid.cells[i]) continue;
        CoreCell at = grid_cell(&world->grid, i);
        CoreMaterialId id = source.type->cell(reader, core_cell_subtract(at, origin));
        assert_int_not_equal(id, CORE_AIR);
        const CoreMaterial *read = &palette.materials[id];
        const CoreMaterial *written = &world->palette.materials[world->grid.cells[i]];
        assert_close(read->transparency, written->transparency, 1e-6);
        assert_close(read->shine, written->shine, 1e-6);
        assert_close(read->glow, written->glow, 1e-6);
        assert_close(read->variation, written->variation, 0);
        assert_close(read->roughness, written->roughness, 0);
        assert_close(read->refraction, written->refraction, 0);
        assert_close(read->density, written->density, 0);
        assert_true(read->cloud == written->cloud && read->liquid == written->liquid);
        for (int shift = 0; shift < 24; shift += 8) {
            int difference =
                (int)(read->color >> shift & 255) - (int)(written->color >> shift & 255);
            worst = core_max(worst, core_max(difference, -difference));
        }
        cells++;
    }
    assert_int_equal(format_model_cell_count(vox), cells);
    source.type->close_reader(reader);
    format_model_destroy(vox);
    core_palette_free(&palette);
    core_bytes_free(&file);
    return worst;
}

static void a_vox_reads_back_as_the_same_cells(void **state) {
    (void)state;
    TestRandom random = {2};
    for (size_t i = 0; i < CORE_COUNT(PLACES); i++) {
        TestWorld *world = rubble(&random, PLACES[i].low, PLACES[i].size);
        for (int id = 1; id <= TEST_LAST_PAINT; id++) world->grid.cells[id] = (CoreMaterialId)id;
        FormatExport job = job_of(world);
        FormatExportNotes notes = export(&job, "a.vox");
        assert_int_equal(compare_vox(world, notes.origin), 0);
        assert_false(notes.is_quantised || notes.is_too_wide);
        assert_int_equal(core_cell_equal(notes.origin, core_cell(0, 0, 0)), i < 2);
        test_world_destroy(world);
    }
}

static float maybe(TestRandom *random, double low, double high) {
    return test_random_int(random, 0, 1) ? (float)test_random_real(random, low, high) : 0;
}

static void a_vox_keeps_every_mix_of_properties(void **state) {
    (void)state;
    TestRandom random = {4};
    TestWorld *world = test_world_create(test_box(0, 0, 0, 255, 1, 1));
    CoreError error;
    for (uint32_t x = 0; x < 255; x++) {
        CoreMaterial material = {.color = x};
        float *shares[] = {&material.transparency, &material.shine, &material.variation,
                           &material.roughness, &material.density};
        for (size_t i = 0; i < CORE_COUNT(shares); i++) *shares[i] = maybe(&random, 0, 1);
        material.glow = maybe(&random, 0, 20);
        material.refraction = maybe(&random, 1, 3);
        material.liquid = x % 3 == 0;
        material.cloud = x % 3 == 1 && material.transparency > 0;
        assert_true(core_palette_add(&world->palette, &material, &world->grid.cells[x], &error));
    }
    FormatExport job = job_of(world);
    const FormatExportNotes notes = export(&job, "a.vox");
    assert_false(notes.is_quantised);
    assert_int_equal(compare_vox(world, notes.origin), 0);
    test_world_destroy(world);
}

static void a_vox_is_split_only_past_256_cells(void **state) {
    (void)state;
    TestRandom random = {3};
    const int widths[] = {256, 257, 2000, 2001};
    const char *const models[] = {"1\n", "2\n", "8\n", "8\n"};
    for (size_t i = 0; i < CORE_COUNT(widths); i++) {
        TestWorld *world = rubble(&random, core_cell(-100, -1, -1), core_cell(widths[i], 2, 2));
        FormatExport job = job_of(world);
        assert_int_equal(export(&job, "a.vox").is_too_wide, widths[i] > 2000);
        assert_outcome(test_run("sh", "-c", "grep -ao XYZI a.vox | wc -l"), 0, models[i]);
        test_world_destroy(world);
    }
}

static void many_colours_are_quantised_and_glass_stays_glass(void **state) {
    (void)state;
    const int counts[] = {255, 256, 4096};
    for (size_t i = 0; i < CORE_COUNT(counts); i++) {
        TestWorld *world = test_world_create(core_box_cube(core_cell(0, 0, 0), 4));
        for (uint32_t n = 0; n < (uint32_t)counts[i]; n++) {
            CoreMaterial material = {.color = 0x11 * (n >> 8 << 16 | (n >> 4 & 15) << 8 | (n & 15)),
                                     .transparency = n == 7 ? 0.01f : 0,
                                     .glow = n == 9 ? 1.5f : 0};
            CoreError error;
            assert_true(
                core_palette_add(&world->palette, &material, &world->grid.cells[n], &error));
        }
        FormatExport job = job_of(world);
        FormatExportNotes notes = export(&job, "a.vox");
        assert_int_equal(notes.material_count, counts[i]);
        assert_int_equal(notes.is_quantised, i > 0);
        assert_in_range(compare_vox(world, notes.origin), i > 0, i == 0 ? 0 : 34);
        test_world_destroy(world);
    }
}

static void limits_hold_from_both_sides(void **state) {
    (void)state;
    TestWorld *world = test_world_create((CoreBox){.high = core_cell(1, 2, 3)});
    core_grid_fill(&world->grid, world->grid.box, TEST_STONE);
    const char *const paths[] = {"a.glb", "a.obj", "a.vox"};
    for (size_t i = 0; i < CORE_COUNT(paths); i++) {
        FormatExport job = job_of(world);
        job.limit = 6;
        FormatExportNotes notes = export(&job, paths[i]);
        CoreError error;
        job.limit = 5;
        assert_false(try_export(&job, paths[i], &notes, &error));
        assert_contains(error.message, "more than 5 ");
    }
    test_world_destroy(world);
}

static bool note_progress(void *context, VxkTask task, double fraction) {
    (void)task;
    *(double *)context = fraction;
    return true;
}

// It fits a limit of `count`, and one less refuses it before any of it is made.
static void assert_census_finds(FormatExport job, const char *path, uint32_t count) {
    job.limit = count;
    FormatExportNotes notes = export(&job, path);
    double done = 0;
    job.host = &(CoreHost){.progress = note_progress, .context = &done};
    job.limit--;
    CoreError error;
    assert_false(try_export(&job, path, &notes, &error));
    assert_contains(error.message, "more than ");
    assert_true(done == 0);
}

// Stone, glass and water, across the borders of chunks.
static void a_census_refuses_before_the_work_and_only_past_the_limit(void **state) {
    (void)state;
    TestWorld *world = test_world_create((CoreBox){core_cell(-64, 0, 0), core_cell(128, 8, 8)});
    TestRandom random = {1};
    uint32_t cells = 0;
    for (int i = 0; i < grid_count(&world->grid); i++) {
        world->grid.cells[i] = (CoreMaterialId)test_random_int(&random, CORE_AIR, TEST_WATER);
        cells += world->grid.cells[i] != CORE_AIR;
    }
    FormatExport job = job_of(world);
    job.box = world->grid.box;
    assert_census_finds(job, "a.vox", cells);
    for (int is_smooth = 0; is_smooth < 2; is_smooth++) {
        job.is_smooth = is_smooth;
        export(&job, "a.glb");
        TestMesh mesh = test_read_glb("a.glb");
        assert_census_finds(job, "a.glb", (uint32_t)mesh.count / (is_smooth ? 1 : 2));
        test_mesh_free(&mesh);
    }
    test_world_destroy(world);
}

static void names_stay_plain_text(void **state) {
    (void)state;
    const char *name = "a\nv 1 2 3\r\"}\\ #\xff\xe2\x80\xa8\xc2\x85é草";
    const char *plain = "a_v_1_2_3_________é草";
    TestWorld *world = test_world_create(core_box_cube(core_cell(0, 0, 0), 0));
    CoreMaterial material = {.color = 0x336699};
    CoreError error;
    memcpy(material.name, name, strlen(name) + 1);
    assert_true(core_palette_add(&world->palette, &material, world->grid.cells, &error));
    FormatExport job = job_of(world);
    job.title = name;
    const char *const paths[] = {"a.glb", "a.vox", "a.obj"};
    for (size_t i = 0; i < CORE_COUNT(paths); i++) {
        export(&job, paths[i]);
        assert_outcome(test_run("grep", "-aqF", plain, paths[i]), 0, "");
        assert_outcome(test_run("grep", "-aqF", "v 1 2 3", paths[i], "a.mtl"), 1, "");
    }
    json_decref(test_read_glb_json("a.glb"));
    test_world_destroy(world);

    char long_name[128] = "", path[PATH_MAX];
    for (size_t i = 0; i < 40; i++) memcpy(long_name + 3 * i, "草", sizeof "草");
    assert_int_equal(strlen(format_plain_name(long_name + 3).text), 63);
    long_name[2] = 'x';
    assert_int_equal(strlen(format_plain_name(long_name + 2).text), 61);
    format_mtl_path("my dir/v1.2 #\nb.OBJ", path);
    assert_string_equal(path, "my dir/v1.2___b-cb256012.mtl");
    format_mtl_path("my dir/v1.2_草.OBJ", path);
    assert_string_equal(path, "my dir/v1.2_草.mtl");
    char longest[NAME_MAX + 1];
    (void)snprintf(longest, sizeof longest, "%*s", NAME_MAX, ".obj");
    format_mtl_path(longest, path);
    assert_int_equal(strlen(path), NAME_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(area_is_the_exposed_faces_and_volume_the_cells),
        test_in_folder(a_vox_reads_back_as_the_same_cells),
        test_in_folder(a_vox_keeps_every_mix_of_properties),
        test_in_folder(a_vox_is_split_only_past_256_cells),
        test_in_folder(many_colours_are_quantised_and_glass_stays_glass),
        test_in_folder(limits_hold_from_both_sides),
        test_in_folder(a_census_refuses_before_the_work_and_only_past_the_limit),
        test_in_folder(names_stay_plain_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
