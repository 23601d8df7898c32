// Edit scripts: read as `edit` reads them, applied, and compared with a plain list of the edits.
#include "core/os/lines.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/scenes.h"
#include "tests/fuzz/target.h"

#include <stdlib.h>
#include <unistd.h>

enum { MAX_SCRIPT_BYTES = 1 << 24 };
enum { MAX_EDITS = 48, MEMORY = 256 << 10 }; // So little that pages come and go.

typedef struct {
    EngineScene *scene;
    SvoEdits *edits;
    SvoEdit done[MAX_EDITS];
    uint64_t hash_before[MAX_EDITS];
    int count;
} Script;

void fuzz_prepare(void) {
    fuzz_write_scenes();
    test_write_text("void.gdl", "Voxel Rock = \"#888\"\nLandscape Void = AirVoxel\n");
}

static uint64_t hash_of(const Script *script) {
    uint64_t hash = 0;
    CoreError error;
    assert_true(svo_edits_hash(script->edits, &hash, &error));
    return hash;
}

static bool apply(Script *script, EngineScriptLine *line, CoreError *error) {
    uint64_t before = script->hash_before[script->count] = hash_of(script);
    svo_edits_begin_step(script->edits);
    bool is_applied = engine_apply_script_line(script->scene, line, error);
    svo_edits_end_step(script->edits);
    if (is_applied)
        script->done[script->count++] = line->edit;
    else
        assert_int_equal(hash_of(script), before);
    return is_applied;
}

static bool undo(Script *script, CoreError *error) {
    if (!svo_edits_undoable(script->edits)) return core_fail(error, "there is nothing to undo");
    if (!svo_edits_undo(script->edits, error)) return false;
    script->count--;
    assert_int_equal(hash_of(script), script->hash_before[script->count]);
    return true;
}

static bool run_line(Script *script, char *text, CoreError *error) {
    EngineScriptLine line;
    if (!engine_parse_script_line(script->scene, text, &line, error)) return false;
    if (line.kind == ENGINE_LINE_BLANK || !fuzz_is_edit_modest(&line)) return true;
    if (line.kind == ENGINE_LINE_EDIT) return apply(script, &line, error);
    if (line.kind == ENGINE_LINE_UNDO) return undo(script, error);
    svo_edits_forget_history(script->edits);
    return svo_edits_flush(script->edits, error);
}

static bool covers(const SvoEdit *edit, CoreCell cell) {
    if (edit->kind == SVO_EDIT_BOX || edit->kind == SVO_EDIT_REVERT)
        return core_box_contains(edit->box, cell);
    double x = (double)cell.x - edit->cell.x, y = (double)cell.y - edit->cell.y;
    double z = (double)cell.z - edit->cell.z;
    if (edit->kind == SVO_EDIT_SPHERE) return x * x + y * y + z * z <= edit->radius * edit->radius;
    return z == 0 && ((x == 0 && y == 0) || (x == 2 && y == 1)); // The cells of hut.vox.
}

static void check_cell(const Script *script, CoreSource source, void *reader, CoreCell cell) {
    if (!core_box_contains(core_box_world(), cell)) return;
    int last = script->count - 1;
    while (last >= 0 && !covers(&script->done[last], cell)) last--;
    CoreMaterialId found = source.type->cell(reader, cell);
    if (last >= 0 && script->done[last].kind == SVO_EDIT_STAMP)
        assert_int_not_equal(found, CORE_AIR);
    else
        assert_int_equal(found, last < 0 ? CORE_AIR : script->done[last].material);
}

// On both sides of two corners of each edit.
static void check_cells(const Script *script) {
    CoreSource source = svo_edits_source(script->edits);
    void *reader = source.type->open_reader(source.self);
    assert_non_null(reader);
    for (int i = 0; i < script->count; i++) {
        const SvoEdit *edit = &script->done[i];
        CoreBox box = edit->box;
        if (core_box_is_empty(box)) {
            box = core_box_cube(edit->cell, 0);
            box.high.x += (int32_t)edit->radius;
        }
        CoreCell last = core_cell(box.high.x - 1, box.high.y - 1, box.high.z - 1);
        check_cell(script, source, reader, box.low);
        check_cell(script, source, reader, core_cell(box.low.x, box.low.y - 1, box.low.z));
        check_cell(script, source, reader, last);
        check_cell(script, source, reader, core_cell(last.x + 1, last.y, last.z));
        if (i == script->count - 1) fuzz_check_source(source, last);
    }
    source.type->close_reader(reader);
}

static bool run_unless_full(void *context, CoreTextLine line, CoreError *error) {
    Script *script = context;
    return script->count == MAX_EDITS || run_line(script, line.text, error);
}

static bool run_lines(Script *script, CoreError *error) {
    return core_lines_read_file((CoreLineReader){run_unless_full, script, NULL}, "script.txt",
                                MAX_SCRIPT_BYTES, error);
}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    test_write_file("script.txt", bytes, size);
    EngineSceneOptions options = fuzz_scene_options("void.gdl");
    options.memory = MEMORY;
    Script script = {.scene = engine_scene_open(&options, &(CoreError){.status = VXK_OK})};
    assert_non_null(script.scene);
    script.edits = engine_scene_edits(script.scene);
    bool is_sound = run_lines(&script, error);
    check_cells(&script);
    SvoEditsUsage usage;
    CoreError fault;
    if (!svo_edits_flush(script.edits, &fault) || !svo_edits_survey(script.edits, &usage, &fault))
        fail_msg("%s", fault.message);
    engine_scene_close(script.scene);
    return is_sound;
}

void fuzz_write_seeds(const char *folder) {
    static const char *const seeds[][2] = {
        {"good_cells", "# A comment\nset 1 2 3 #f80\nset -1 0 16 Rock\r\nset 1 2 3 air\nundo\n"},
        {"good_boxes",
         "box 0 0 0 40 3 17 #123456\nrevert 2 1 2 9 9 9\ncommit\nbox 5 5 5 1 1 1 air"},
        {"good_vast",
         "box -1073741824 -9 -999999999 1073741823 0 70000 Rock\nsphere 0 0 0 5 air\n"},
        {"good_spheres", "sphere 8 -3 100 6.5 Rock\nsphere 9 0 99 3 #0f0\nundo\ncommit\n"},
        {"good_stamps", "\xef\xbb\xbfstamp hut.vox 15 15 0\nstamp \"hut.vox\" -2 0 0\nundo\n"},
        {"bad_undo", "set 0 0 0 Rock\ncommit\nundo\n"},
        {"bad_name", "set 0 0 0 R\xf6"
                     "ck\n"},
    };
    for (size_t i = 0; i < CORE_COUNT(seeds); i++)
        test_write_text(test_path(folder, seeds[i][0]).text, seeds[i][1]);
    fuzz_write_utf16(test_path(folder, "bad_utf16").text, seeds[0][1]);
}
