// A .vox from a .vox keeps all that its edits and the box leave alone.
#include "formats/vox/read/vox.h"
#include "tests/support/gdl_games.h"
#include "tests/support/scripts.h"
#include "tests/support/vox_fixture.h"
#include "tests/support/warnings.h"

#include <stdlib.h>

typedef struct {
    CoreBytes file;
    CorePalette palette;
    FormatModel *vox;
    const FormatVoxDocument *document;
} Result;

static void save(const TestVox *file) { test_write_file("in.vox", file->bytes, file->size); }

// It must show the cells that the text export has, and be free of oddities.
static void export(Result *result, const char *options) {
    TestText command = {0};
    test_print(&command,
               "v=$0; \"$v\" export in.vox %s -o out.vox && \"$v\" export in.vox %s -o - | sort >a"
               " && \"$v\" export out.vox -o - | sort | diff a - >&2",
               options, options);
    assert_outcome(test_run("sh", "-c", command.bytes, VOXKILN_BINARY), 0, "");
    free(command.bytes);
    *result = (Result){.file = test_read_file("out.vox")};
    TestWarnings warnings = {0};
    CoreHost host = test_warnings_host(&warnings);
    FormatInput input = {result->file, "out.vox", .palette = &result->palette, .host = &host,
                         .keeps_file = true};
    CoreError error;
    result->vox = format_vox_read(&input, &error);
    if (!result->vox) fail_msg("%s", error.message);
    assert_string_equal(warnings.first, "");
    result->document = format_vox_document(result->vox);
}

static void finish(Result *result) {
    format_model_destroy(result->vox);
    core_palette_free(&result->palette);
    core_bytes_free(&result->file);
}

// Each model's indices in order, with ';' after it.
static void assert_indices(const Result *result, const char *expected) {
    TestText text = {0};
    for (size_t i = 0; i < result->document->models.count; i++) {
        const FormatVoxModel *model = &result->document->models.at[i];
        for (size_t cell = 0; cell < model->count; cell++)
            test_print(&text, "%s%d", cell ? " " : "", model->cells[4 * cell + 3]);
        test_print(&text, ";");
    }
    assert_string_equal(text.bytes, expected);
    free(text.bytes);
}

static bool holds(const Result *result, const char *text) {
    for (size_t at = 0; at + strlen(text) <= result->file.size; at++)
        if (memcmp(result->file.bytes + at, text, strlen(text)) == 0) return true;
    return false;
}

static void put_grey_palette(TestVox *file) {
    test_vox_begin_chunk(file, "RGBA");
    for (int i = 0; i < 256; i++) test_vox_put_int(file, test_vox_cell(128, 128, 128, i));
    test_vox_end_chunk(file);
}

// From x = -2 to 1, with room for as many again on top.
static void put_row(TestVox *file) {
    test_vox_chunk(file, "SIZE", 4, 1, 2);
    test_vox_chunk(file, "XYZI", 4, test_vox_cell(0, 0, 1, 9), test_vox_cell(1, 0, 1, 57),
                   test_vox_cell(2, 0, 1, 121), test_vox_cell(3, 0, 1, 200));
}

// Two rows, at y = 0 and 10; a dot of two frames at y = 20; and a dot on a hidden layer.
static void write_scene(TestVox *file) {
    test_vox_start(file);
    put_row(file);
    for (int color = 1; color <= 3; color++) test_vox_dot(file, color);
    test_vox_transform(file, 0, "", 1, -1, "");
    test_vox_group(file, 1, 2, 4);
    test_vox_transform(file, 2, "_name=lower", 6, 1, "");
    test_vox_transform(file, 3, "_name=upper", 6, 1, "_t=0 0 10");
    test_vox_transform(file, 4, "_name=blinker", 7, 1, "_t=0 0 20");
    test_vox_transform(file, 5, "_name=secret", 8, 0, "");
    test_vox_shape(file, 6, 0, "");
    test_vox_shape(file, 7, 1, "_f=0|_f=7");
    test_vox_shape(file, 8, 3, "");
    test_vox_attributes(file, "LAYR", 0, "_name=notes;_hidden=1");
    put_grey_palette(file);
    test_vox_attributes(file, "MATL", 200, "_type=_emit;_emit=0.5;_ldr=0.25");
    test_vox_attributes(file, "MATL", 255, "_type=_metal;_metal=1");
    test_vox_chunk(file, "mine", 1, 2, 3);
    save(file);
}

static void an_untouched_file_keeps_every_byte(void **state) {
    (void)state;
    static TestVox file;
    write_scene(&file);
    static const char *const options[] = {"", "--box -9,-9,-9,9,29,9"};
    for (size_t i = 0; i < CORE_COUNT(options); i++) {
        Result result;
        export(&result, options[i]);
        assert_int_equal(result.file.size, file.size);
        assert_memory_equal(result.file.bytes, file.bytes, file.size);
        finish(&result);
    }
}

static void edits_change_only_their_own_instance(void **state) {
    (void)state;
    static TestVox file;
    write_scene(&file);
    assert_edits("in.vox --world w", "set -2 10 -1 air\nset -1 10 -1 #f00\nset 0 9 -1 #808080\n"
                                     "set 40 0 0 #f00\nset 0 20 -1 #0f0\n");
    Result result;
    export(&result, "--world w");
    assert_indices(&result, "9 57 121 200;255 121 200 1;254;2;3;255;");
    assert_int_equal(result.vox->last_frame, 7);
    static const char *const kept[] = {"lower", "upper", "blinker", "secret",
                                       "notes", "_ldr",  "mine"};
    for (size_t i = 0; i < CORE_COUNT(kept); i++) assert_true(holds(&result, kept[i]));
    assert_false(holds(&result, "_metal"));
    finish(&result);
}

static void a_box_cuts_parts_and_drops_those_outside(void **state) {
    (void)state;
    static TestVox file;
    write_scene(&file);
    Result result;
    export(&result, "--box 0,5,-9,9,29,9");
    assert_indices(&result, "121 200;1;2;3;");
    assert_true(holds(&result, "upper") && holds(&result, "secret") && !holds(&result, "lower"));
    finish(&result);
}

static void frames_with_no_scene_graph_stay_frames(void **state) {
    (void)state;
    static TestVox file;
    test_vox_start(&file);
    test_vox_dot(&file, 5);
    put_row(&file);
    save(&file);
    Result result;
    export(&result, "--box -1,-9,-9,9,9,9");
    assert_indices(&result, "5;57 121 200;");
    assert_false(holds(&result, "nTRN"));
    finish(&result);
    assert_edits("in.vox --world w", "set 9 0 0 #fff\n");
    export(&result, "--world w");
    assert_indices(&result, "5;9 57 121 200;1;");
    assert_int_equal(result.vox->last_frame, 1);
    finish(&result);
}

static void oddities_are_mended(void **state) {
    (void)state;
    static TestVox file;
    test_vox_start(&file);
    test_vox_chunk(&file, "SIZE", 2, 3, 0);
    test_vox_chunk(&file, "XYZI", 2, test_vox_cell(2, 0, 0, 1), test_vox_cell(0, 9, 4, 7));
    test_vox_chunk(&file, "RGBA", test_vox_cell(1, 2, 3, 255));
    test_vox_set_int(&file, 16, 0);
    save(&file);
    Result result;
    export(&result, "");
    assert_indices(&result, "1 7;");
    finish(&result);
}

static void a_full_palette_keeps_its_indices(void **state) {
    (void)state;
    static TestVox file;
    test_vox_start(&file);
    test_vox_chunk(&file, "SIZE", 256, 1, 1);
    test_vox_begin_chunk(&file, "XYZI");
    test_vox_put_int(&file, 255);
    for (int i = 1; i <= 255; i++) test_vox_put_int(&file, test_vox_cell(i, 0, 0, i));
    test_vox_end_chunk(&file);
    test_vox_palette(&file);
    save(&file);
    assert_edits("in.vox --world w", "set -128 0 -1 #010140\n");
    TestProcess process = test_command("export in.vox --world w -o out.vox");
    assert_contains(process.err, "quantised");
    assert_outcome(process, 0, "");
    assert_export("out.vox --box -128,0,-1,-127,0,-1", "-127 0 -1 000001\n-128 0 -1 000040\n");
}

static void put_random_models(TestVox *file, TestRandom *random, int count) {
    enum { CELLS = 30 };
    for (int model = 0; model < count; model++) {
        int size[3];
        for (int axis = 0; axis < 3; axis++) size[axis] = test_random_int(random, 1, 6);
        test_vox_chunk(file, "SIZE", size[0], size[1], size[2]);
        test_vox_begin_chunk(file, "XYZI");
        test_vox_put_int(file, CELLS);
        for (int cell = 0; cell < CELLS; cell++) {
            int at[3];
            for (int axis = 0; axis < 3; axis++)
                at[axis] = test_random_int(random, 0, size[axis] - 1);
            test_vox_put_int(file,
                             test_vox_cell(at[0], at[1], at[2], test_random_int(random, 1, 9)));
        }
        test_vox_end_chunk(file);
    }
}

// Each node's children come after it, so some are shared, and some never reached.
static void put_random_graph(TestVox *file, TestRandom *random) {
    static const int rotations[] = {4, 17, 105, 2, 70, 40};
    for (int id = 0; id < 8; id++) {
        TestText key = {0};
        test_print(&key, "_r=%d;_t=", rotations[test_random_int(random, 0, 5)]);
        for (int axis = 0; axis < 3; axis++)
            test_print(&key, "%d ", test_random_int(random, -2, 2));
        if (test_random_int(random, 0, 4) == 0) test_print(&key, "|_f=3;_t=9 0 0");
        const char *attributes = test_random_int(random, 0, 9) ? "" : "_hidden=1";
        if (test_random_int(random, 0, 1))
            test_vox_group(file, id, id + 1, 3);
        else
            test_vox_transform(file, id, attributes, id + 1, -1, key.bytes);
        free(key.bytes);
    }
    for (int id = 8; id < 11; id++) test_vox_shape(file, id, id - 8, id == 8 ? "_f=0|_f=2" : "");
}

static void print_random_box(TestText *text, TestRandom *random, char separator, int longest) {
    int low[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = test_random_int(random, -7, 2);
        test_print(text, "%d%c", low[axis], separator);
    }
    for (int axis = 0; axis < 3; axis++)
        test_print(text, "%d%c", low[axis] + test_random_int(random, longest / 3, longest),
                   axis < 2 ? separator : ' ');
}

static void any_edits_and_box_give_the_same_cells_as_text(void **state) {
    (void)state;
    static const char *const materials[] = {"air", "#123", "#fff", "air", "#456"};
    static TestVox file;
    TestRandom random = {5};
    for (int round = 0; round < test_trials(30); round++) {
        test_vox_start(&file);
        put_random_models(&file, &random, 3);
        put_random_graph(&file, &random);
        save(&file);
        TestText script = {0}, world = {0}, options = {0};
        for (size_t i = 0; i < CORE_COUNT(materials); i++) {
            test_print(&script, "box ");
            print_random_box(&script, &random, ' ', 5);
            test_print(&script, "%s\n", materials[i]);
        }
        test_print(&world, "in.vox --world %d.world", round);
        test_print(&options, "%s ", round % 3 ? world.bytes + strlen("in.vox") : "");
        if (round % 3) assert_edits(world.bytes, script.bytes);
        if (round % 3 != 1) {
            test_print(&options, "--box ");
            print_random_box(&options, &random, ',', 12);
        }
        Result result;
        export(&result, options.bytes);
        finish(&result);
        free(script.bytes);
        free(world.bytes);
        free(options.bytes);
    }
}

static void a_material_beyond_the_sliders_reads_back_whole(void **state) {
    (void)state;
    test_write_text("game.gdl",
                    "Voxel V = (\"Glow\" = 50 \"Transparency\" = 0.98 \"Liquid\" = true "
                    "\"Variation\" = 0.3) Landscape L = Voxel(V)");
    assert_outcome(test_command("export game.gdl --box 0,0,0,0,0,0 -o in.vox"), 0, "");
    Result result;
    export(&result, "");
    const CoreMaterial *material = core_palette_get(&result.palette, 1);
    assert_close(material->glow, 50, 0);
    assert_close(material->transparency, 0.98f, 0);
    assert_close(material->variation, 0.3f, 0);
    assert_true(material->liquid);
    finish(&result);
}

static void every_use_of_a_model_gives_its_warnings(void **state) {
    (void)state;
    static TestVox file;
    test_vox_start(&file);
    test_vox_chunk(&file, "SIZE", 1, 1, 1);
    test_vox_chunk(&file, "XYZI", 1, test_vox_cell(1, 0, 0, 1));
    save(&file);
    test_write_text("land.gdl", "Landscape L = Model(\"in.vox\" (0, 0, 0) AirVoxel)");
    test_write_text("item.gdl", "Item I = (Appearance = (\"Model\" = \"in.vox\"))");
    test_write_text("script", "stamp in.vox 0 5 0\n");
    static const char *const commands[] = {"check in.vox", "check land.gdl", "check item.gdl",
                                           "edit plain.gdl --world w <script"};
    for (size_t i = 0; i < CORE_COUNT(commands); i++) {
        TestProcess process = test_command(commands[i]);
        assert_contains(process.err, "warning: in.vox: at byte 60: cell 1,0,0 lies outside");
        assert_outcome(process, 0, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(an_untouched_file_keeps_every_byte),
        test_in_folder(edits_change_only_their_own_instance),
        test_in_folder(a_box_cuts_parts_and_drops_those_outside),
        test_in_folder(frames_with_no_scene_graph_stay_frames),
        test_in_folder(oddities_are_mended),
        test_in_folder(a_full_palette_keeps_its_indices),
        test_in_folder(any_edits_and_box_give_the_same_cells_as_text),
        test_in_folder(a_material_beyond_the_sliders_reads_back_whole),
        test_with_scenes(every_use_of_a_model_gives_its_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
