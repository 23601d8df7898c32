// Meshes as cells.
#include "formats/voxelise/inside.h"
#include "formats/voxelise/raster.h"
#include "tests/support/imports.h"

#include <stdlib.h>

enum { SIDE = 10, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff };

typedef struct {
    bool at[SIDE + 2][SIDE + 2][SIDE + 2]; // With a border of air.
} Cells;

static bool *cell_of(Cells *cells, CoreCell cell) {
    return &cells->at[cell.x + 1][cell.y + 1][cell.z + 1];
}
static CoreCell nth_cell(int i) { return core_cell(i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE); }

static bool mark(void *cells, CoreCell cell) {
    assert_true(core_box_contains((CoreBox){.high = core_cell(SIDE, SIDE, SIDE)}, cell));
    assert_false(*cell_of(cells, cell));
    return *cell_of(cells, cell) = true;
}

// Is any of the polygon left, once it is cut to the cell and this much round it?
static bool clips_to(const FormatLatticeTriangle *triangle, CoreCell cell, double margin) {
    CoreVec3 points[16], kept[16];
    int count = 3;
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 3; k++)
            points[i].at[k] = (double)triangle->corners[i][k] / FORMAT_LATTICE - cell.at[k] - 0.5;
    for (int face = 0; face < 6; face++) {
        int left = 0;
        for (int i = 0; i < count; i++) {
            const CoreVec3 a = points[i], b = points[(i + 1) % count];
            const double sign = face % 2 ? 1 : -1, from = 0.5 + margin - sign * a.at[face / 2],
                         to = 0.5 + margin - sign * b.at[face / 2];
            if (from >= 0) kept[left++] = a;
            if ((from >= 0) != (to >= 0))
                kept[left++] =
                    core_vec3_add(a, core_vec3_scale(core_vec3_subtract(b, a), from / (from - to)));
        }
        memcpy(points, kept, sizeof kept);
        count = left;
    }
    return count > 0;
}

static void a_triangle_takes_the_cells_that_clipping_finds(void **state) {
    (void)state;
    TestRandom random = {1};
    for (int trial = 0; trial < test_trials(600); trial++) {
        // Coarse steps put corners and edges on the faces of cells.
        const int step = (int[]){1, FORMAT_LATTICE / 2, FORMAT_LATTICE}[trial % 3];
        FormatLatticeTriangle triangle;
        for (int i = 0; i < 9; i++)
            triangle.corners[i / 3][i % 3] =
                (int64_t)step * test_random_int(&random, 0, SIDE * FORMAT_LATTICE / step);
        if (trial % 10 == 0)
            memcpy(triangle.corners[2], triangle.corners[1], sizeof triangle.corners[1]);
        bool lies_on_faces = false;
        for (int k = 0; k < 3; k++)
            lies_on_faces |= triangle.corners[0][k] == triangle.corners[1][k] &&
                             triangle.corners[0][k] == triangle.corners[2][k];
        Cells cells = {0};
        assert_true(format_raster_triangle(triangle, core_cell(SIDE, SIDE, SIDE), mark, &cells));
        for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
            const bool is_taken = *cell_of(&cells, nth_cell(i));
            if (lies_on_faces)
                assert_true(!is_taken || clips_to(&triangle, nth_cell(i), 1e-9));
            else
                assert_int_equal(is_taken, clips_to(&triangle, nth_cell(i), -1e-9));
        }
    }
}

static void flood(Cells *cells, CoreCell cell) {
    const CoreBox all = {core_cell(-1, -1, -1), core_cell(SIDE + 1, SIDE + 1, SIDE + 1)};
    if (!core_box_contains(all, cell) || *cell_of(cells, cell)) return;
    *cell_of(cells, cell) = true;
    for (int face = 0; face < 6; face++) {
        CoreCell next = cell;
        next.at[face / 2] += face % 2 ? 1 : -1;
        flood(cells, next);
    }
}

static void the_inside_is_what_a_flood_cannot_reach(void **state) {
    (void)state;
    TestRandom random = {2};
    int enclosed = 0;
    for (int trial = 0; trial < test_trials(200); trial++) {
        FormatShellCell list[SIDE * SIDE * SIDE];
        FormatShell shell = {core_cell(SIDE, SIDE, SIDE), list, 0, 0};
        Cells reached = {0}, inside = {0};
        for (int i = SIDE * SIDE * SIDE; i-- > 0;) {
            const CoreCell at = nth_cell(i);
            if (test_random_int(&random, 0, 99) >= 50 + trial % 40) continue;
            list[shell.count++] =
                (FormatShellCell){.at = {(uint16_t)at.x, (uint16_t)at.y, (uint16_t)at.z}};
            mark(&reached, at);
        }
        flood(&reached, core_cell(-1, -1, -1));
        uint16_t *depths = format_find_inside(&shell);
        assert_non_null(depths);
        for (int i = 0; i < shell.count; i++)
            for (int down = 1; down <= depths[i]; down++, enclosed++)
                mark(&inside, core_cell(list[i].at[0], list[i].at[1] - down, list[i].at[2]));
        for (int i = 0; i < SIDE * SIDE * SIDE; i++)
            assert_int_equal(*cell_of(&inside, nth_cell(i)), !*cell_of(&reached, nth_cell(i)));
        free(depths);
    }
    assert_true(enclosed > test_trials(2000));
}

static uint64_t count_cells(TestBytes *file, const char *name, int cells, VxkFill fill) {
    TestImport *mesh =
        test_import(test_bytes_of(file), name, (FormatOptions){.cells = cells, .fill = fill});
    const uint64_t count = format_model_cell_count(mesh->model);
    test_import_close(mesh);
    return count;
}

static void a_box_has_just_its_cells(void **state) {
    (void)state;
    TestBytes file = {0};
    file.size = 0;
    test_put_obj_box(&file, core_cell(-3, 5, 7), core_cell(1, 7, 8));
    assert_int_equal(count_cells(&file, "a", 20, VXK_SOLID), 20 * 10 * 5);
    assert_int_equal(count_cells(&file, "a", 20, VXK_USUAL_FILL), 20 * 10 * 5 - 18 * 8 * 3);
    assert_int_equal(count_cells(&file, "a", 0, VXK_SOLID), 128 * 64 * 32);
    assert_int_equal(count_cells(&file, "a", 1, VXK_SHELL), 1);
}

// One that leaked would be only a shell.
static void a_tetrahedron_holds_its_volume_however_it_is_wound(void **state) {
    (void)state;
    TestBytes file = {0};
    TestRandom random = {3};
    for (int trial = 0; trial < test_trials(15); trial++) {
        file.size = 0;
        for (int i = 0; i < 4; i++) {
            test_put_text(&file, "v");
            for (int k = 0; k < 3; k++)
                test_put_text(&file, " %d",
                              (i == 0 || i == k + 1 ? 40 : 0) +
                                  (trial ? test_random_int(&random, -3, 3) : 0));
            test_put_text(&file, "\n");
        }
        test_put_text(&file, "f 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n");
        const uint64_t solid = count_cells(&file, "a.obj", 40, VXK_SOLID);
        assert_in_range(solid, 40 * 40 * 40 / 6, 40 * 40 * 40 / 2);
        assert_true(solid > 2 * count_cells(&file, "a.obj", 40, VXK_SHELL));
    }
}

static void stl_has_z_up_and_ply_has_colours_and_clouds(void **state) {
    (void)state;
    TestBytes file = {0};
    file.size = 0;
    test_put_stl(&file, (float[]){0, 0, 0, 8, 0, 0, 0, 2, 4});
    TestImport *mesh = test_import(test_bytes_of(&file), "a", (FormatOptions){.cells = 8});
    assert_true(core_box_equal(mesh->source.extent, (CoreBox){.high = core_cell(8, 4, 2)}));
    assert_true(test_import_look(mesh, 7, 0, 1) && test_import_look(mesh, 0, 3, 0));
    test_import_close(mesh);
    file.size = 0;
    test_put_text(
        &file, "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
               "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
               "end_header\n0 0 0 255 0 0\n4 2 1 18 52 86\n");
    mesh = test_import(test_bytes_of(&file), "a", (FormatOptions){.cells = 4});
    assert_int_equal(format_model_cell_count(mesh->model), 2);
    assert_int_equal(test_import_color(mesh, 0, 0, 0), RED);
    assert_int_equal(test_import_color(mesh, 3, 1, 0), 0x123456);
    test_import_close(mesh);
}

static void write_texture(const char *name) {
    TestBytes png = {0};
    test_put_png(&png, 2, 2,
                 (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0},
                 false);
    test_save_bytes(".", name, &png);
}

static void assert_wears_texture(TestBytes *file, const char *name, int32_t lower_right) {
    TestImport *mesh = test_import(test_bytes_of(file), name, (FormatOptions){.cells = 4});
    assert_int_equal(mesh->warnings.count, 0);
    assert_int_equal(test_import_color(mesh, 0, 3, 0), RED);
    assert_int_equal(test_import_color(mesh, 3, 3, 0), GREEN);
    assert_int_equal(test_import_color(mesh, 0, 0, 0), BLUE);
    assert_int_equal(test_import_color(mesh, 3, 0, 0), lower_right);
    test_import_close(mesh);
}

static void an_obj_wears_its_texture_or_says_why_not(void **state) {
    (void)state;
    TestBytes file = {0};
    file.size = 0;
    test_put_text(&file, "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
                         "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    for (int stage = 0; stage < 2; stage++) {
        TestImport *mesh = test_import(test_bytes_of(&file), "a.obj", (FormatOptions){0});
        assert_int_equal(mesh->warnings.count, 1);
        assert_contains(mesh->warnings.first, stage ? "a texture is left out" : "a.mtl");
        test_import_close(mesh);
        test_write_text("a.mtl", "newmtl m\nKd 0.5 0.5 0.5\nmap_Kd C:\\art\\t.png\n");
    }
    write_texture("t.png");
    assert_wears_texture(&file, "a.obj", WHITE);
    test_write_text("a.mtl", "newmtl m\nmap_Kd t.jpg\n");
    assert_outcome(test_run("ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=0x4080c0:8x8",
                            "-frames", "1", "t.jpg"),
                   0, "");
    TestImport *mesh = test_import(test_bytes_of(&file), "a.obj", (FormatOptions){0});
    assert_close(test_import_color(mesh, 9, 9, 0) >> 16, 0x40, 4);
    assert_close(test_import_color(mesh, 9, 9, 0) & 255, 0xc0, 4);
    test_import_close(mesh);
}

static void write_gltf(TestBytes *file, const char *buffer, const char *transform) {
    file->size = 0;
    test_put_text(
        file,
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"children\":[1],\"scale\":[2,1,1]},{\"mesh\":0,\"scale\":[1,2,1]}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"mode\":6,"
        "\"material\":0}]}],"
        "\"materials\":[{\"alphaMode\":\"MASK\",\"pbrMetallicRoughness\":{\"baseColorTexture\":{"
        "\"index\":0,\"extensions\":{\"KHR_texture_transform\":{%s}}}}}],\"extensionsUsed\":[\"KHR_"
        "texture_transform\"],"
        "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"my%%20t.png\"}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"byteOffset\":48.0,\"componentType\":5126,\"count\":4.00,\"type\":"
        "\"VEC2\"}]"
        ","
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":80}],\"buffers\":[{\"uri\":\"%s\","
        "\"byteLength\":80}]}",
        transform, buffer);
}

static void a_gltf_is_placed_and_cut_out(void **state) {
    (void)state;
    TestBytes file = {0};
    const float numbers[] = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 1, 1, 1, 0, 0, 0};
    write_texture("my t.png");
    write_gltf(&file, "a.bin", "");
    test_import_refused(test_bytes_of(&file), "a.gltf", "a.bin: cannot read");
    test_write_file("a.bin", numbers, sizeof numbers);
    assert_wears_texture(&file, "a", TEST_NO_CELL);
    write_gltf(&file, "a.bin", "\"rotation\":1.5707963,\"scale\":[0.5,1],\"offset\":[0,0.5]");
    TestImport *turned = test_import(test_bytes_of(&file), "a", (FormatOptions){.cells = 4});
    assert_int_equal(test_import_color(turned, 3, 3, 0), RED);
    assert_int_equal(test_import_color(turned, 0, 0, 0), GREEN);
    assert_int_equal(format_model_cell_count(turned->model), 16);
    test_import_close(turned);
    test_write_file("diary.txt", numbers, sizeof numbers);
    write_gltf(&file, "diary.txt", "");
    test_import_refused(test_bytes_of(&file), "a.gltf", "may name only .mtl and .bin");
}

#define PLY_HEADING                                                                                \
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"                \
    "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"

#define PLY_POINTS "0 0 0\n4 0 0\n0 2 1\n"

static TestImport *import_text(const char *text, const char *name) {
    return test_import((CoreBytes){(uint8_t *)text, strlen(text)}, name,
                       (FormatOptions){.cells = 8});
}

static void a_gltf_may_be_compressed_by_draco(void **state) {
    (void)state;
    TestBytes file = {0};
    // A box of 4 by 2 by 1, from Draco's own encoder.
    test_put_text(
        &file,
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"mesh\":0}],\"extensionsUsed\":[\"KHR_draco_mesh_compression\"],"
        "\"extensionsRequired\":[\"KHR_draco_mesh_compression\"],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1,"
        "\"extensions\":{\"KHR_draco_mesh_compression\":"
        "{\"bufferView\":0,\"attributes\":{\"POSITION\":0}}}}]}],"
        "\"accessors\":[{\"componentType\":5126,\"count\":8,\"type\":\"VEC3\"},"
        "{\"componentType\":5123,\"count\":36,\"type\":\"SCALAR\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":132}],"
        "\"buffers\":[{\"byteLength\":132,\"uri\":\"data:application/octet-stream;base64,"
        "RFJBQ08CAgEBAAAACAwACwAAA19LFQEBEAH/AAABAAkDAAAAAACAQAAAAAAAAAAAAACAQAAAAEAAAIA/AACAQAAA"
        "AAAAAIA/AAAAAAAAAAAAAIA/AAAAAAAAAEAAAIA/"
        "AAAAAAAAAEAAAAAAAACAQAAAAEAAAAAAAAAAAAAAAAAAAAAA\"}]}");
    assert_int_equal(count_cells(&file, "a.gltf", 20, VXK_SOLID), 20 * 10 * 5);
}

static void text_may_be_laid_out_as_people_write_it(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a.obj", "mtllib plain.mtl\nusemtl M #1\nv 0 0 0\nv 4 0 0.5\nv 0 2 1\nf 1 2 3\n",
         "\xef\xbb\xbf mtllib loose.mtl # x \r\n\tusemtl M #1 \r\n  v 0 0 0\r\nv 4 .0 .5 # x\r\n"
         "\r\nv 0 2 1\r\n f 1 2\\\r\n 3\r\nf 1 2 3 # x"},
        {"a.obj", "v 0 0 0 1 0 0\nv 4 0 0 0 1 0\nv 0 2 1 0 0 1\nf 1 2 3\n",
         "v 0 0 0 1 0 0 1\rv 4 0 0 0 1 0 1\rv 0 2 1 0 0 1 1\rf 1 2 3\r"},
        {"a.ply", PLY_HEADING "0 0 0\n4 0 0\n0 2 1\n3 0 1 2\n",
         "\xef\xbb\xbf\nply \r\n format ascii 1.0 \r\nelement vertex 3\n  property float x\n"
         "  property float y\n  property float z\n\nelement face 1\n"
         "  property list uchar int vertex_indices\nend_header \n\n 0 0 0\n\n4 0 0\n0 2 1\n3 0 1 "
         "2"},
        {"a.stl",
         "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 4 0 0\nvertex 0 2 1\n"
         "endloop\nendfacet\nendsolid a\n",
         "\nSOLID A\r\n FACET NORMAL 0 0 1\nOUTER LOOP\nVERTEX 0 0 0\nVERTEX 4E0 0 0\n"
         "VERTEX 0 2 1\nENDLOOP\nENDFACET\nENDSOLID A"},
    };
    test_write_text("plain.mtl", "newmtl M #1\nKd 1 0 0\nnewmtl M #2\nKd 0 1 0\n");
    test_write_text("loose.mtl", "\tnewmtl M #1 \r\n\t\tKd 1 0 0\r\n\tnewmtl M #2\r\n\t\tKd 0 1 0");
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestImport *plain = import_text(cases[i][1], cases[i][0]);
        TestImport *loose = import_text(cases[i][2], cases[i][0]);
        assert_int_equal(loose->warnings.count, 0);
        assert_true(format_model_cell_count(plain->model) > 16);
        if (i == 0) assert_int_equal(test_import_color(loose, 0, 0, 0), RED);
        for (int cell = 0; cell < 8 * 8 * 8; cell++)
            assert_int_equal(test_import_color(loose, cell % 8, cell / 8 % 8, cell / 64),
                             test_import_color(plain, cell % 8, cell / 8 % 8, cell / 64));
        test_import_close(plain);
        test_import_close(loose);
    }
}

static void what_is_guessed_of_a_mesh_is_said(void **state) {
    (void)state;
    static const struct {
        const char *name, *text, *warning;
        uint32_t color;
    } cases[] = {
        {"a.obj", "mtllib a.mtl\nusemtl Ash\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", NULL, 0x333333},
        {"a.obj", "mtllib a.mtl\nusemtl Oak\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
         "no .mtl has the material 'Oak'", 0x999999},
        {"a.stl",
         "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 4 0 0\nvertex 0 0 2\n"
         "endloop\nendfacet\n",
         "no 'endsolid'", 0xcccccc},
    };
    test_write_text("a.mtl", "newmtl Ash\nKd 0.2");
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestImport *mesh = import_text(cases[i].text, cases[i].name);
        assert_int_equal(test_import_color(mesh, 0, 0, 0), cases[i].color);
        assert_int_equal(mesh->warnings.count, cases[i].warning != NULL);
        if (cases[i].warning) assert_contains(mesh->warnings.first, cases[i].warning);
        test_import_close(mesh);
    }
}

static void a_faulty_mesh_is_refused(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "a.obj: "},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1e60 0\nf 1 2 3\n", "no finite point"},
        {"a.stl", "solid a\nendsolid a\n", "holds no faces"},
        {"a.ply",
         "ply\nformat ascii 1.0\nelement vertex 2000000000\nproperty float x\nend_header\n1\n",
         "is cut short"},
        {"a.ply",
         "ply\nformat binary_big_endian 1.0\nelement vertex 2\nproperty double "
         "x\nend_header\n0123456789",
         "is cut short"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 1\n", "no 'end_header'"},
        {"a.ply", PLY_HEADING "0 0 0\r\n\r\n4 0\n0 2 1\n3 0 1 2\n",
         "a.ply:12: the line ends before all of 'z'"},
        {"a.ply", PLY_HEADING "0 0 0\n4 0 0 1\n0 2 1\n3 0 1 2\n",
         "a.ply:11: the line has more values"},
        {"a.ply", PLY_HEADING "0 0 0\n4m 0 0\n0 2 1\n3 0 1 2\n",
         "'x' is of the type float, and cannot be '4m'"},
        {"a.ply", PLY_HEADING PLY_POINTS "3 0 1\n", "a.ply:13: the line ends before all of"},
        {"a.ply", PLY_HEADING PLY_POINTS "3.0 0.0 1.0 2.0\n", "cannot be '3.0'"},
        {"a.ply", PLY_HEADING PLY_POINTS "256 0 1 2\n", "type uchar, and cannot be '256'"},
        {"a.ply", PLY_HEADING PLY_POINTS "3 0 1 2\n3 2 1 0\n",
         "a.ply:14: the heading lists only 4"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty float\u00a0x\nend_header\n1\n",
         "a.ply:4: expected an element's 'property"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty float X\nend_header\n1\n",
         "need the properties 'x' and 'y'"},
        {"a.ply",
         "ply\nformat ascii 1.0\nelement face 1\nproperty list uchar int corners\nend_header\n1 "
         "0\n",
         "need the property 'vertex_indices'"},
        {"a.obj", "v 0 0 0\n\nv 1 0\nv 0 1 0\nv 1 1 1\nf 1 2 3\n", "line 3: a vertex is 3 numbers"},
        {"a.obj", "v 0 0 0\r\nv 1 0 x\nv 0 1 0\nv 1 1 1\nf 1 2 3\n", "line 2: a vertex is"},
        {"a.gltf", "{\"asset\": {},\n}", "line 2: this is not JSON"},
        {"a.gltf", "{\"nodes\":[{},{\"scale\":[1,null,1]}]}",
         "nodes[1].scale[1]: expected a number"},
        {"a.gltf", "{\"nodes\":[{\"name\":\"\\\"\\\\\",\"scale\":\"2\"}]}",
         "nodes[0].scale: expected an array of 3"},
        {"a.gltf", "{\"accessors\":[{\"byteOffset\":1.5}]}", "byteOffset: expected a whole number"},
        {"a.gltf", "{\"materials\":[{\"alphaMode\":\"blend\"}]}", "expected OPAQUE, MASK or BLEND"},
        {"a.glb",
         "glTF\2\1\1\1\1\1\1\1\1\1\1\1JSON{\"meshes\":[{\"primitives\":[{\"attributes\":{\"A\":-1}}"
         "]}]}",
         "meshes[0].primitives[0].attributes.A: expected a whole"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++)
        test_import_refused((CoreBytes){(uint8_t *)cases[i][1], strlen(cases[i][1])}, cases[i][0],
                            cases[i][2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_triangle_takes_the_cells_that_clipping_finds),
        cmocka_unit_test(the_inside_is_what_a_flood_cannot_reach),
        cmocka_unit_test(a_box_has_just_its_cells),
        cmocka_unit_test(a_tetrahedron_holds_its_volume_however_it_is_wound),
        cmocka_unit_test(stl_has_z_up_and_ply_has_colours_and_clouds),
        test_in_folder(an_obj_wears_its_texture_or_says_why_not),
        test_in_folder(a_gltf_is_placed_and_cut_out),
        cmocka_unit_test(a_gltf_may_be_compressed_by_draco),
        test_in_folder(text_may_be_laid_out_as_people_write_it),
        test_in_folder(what_is_guessed_of_a_mesh_is_said),
        cmocka_unit_test(a_faulty_mesh_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
