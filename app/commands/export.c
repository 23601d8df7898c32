#include "app/cell_walk.h"
#include "app/commands/command.h"
#include "app/interrupt.h"
#include "app/progress.h"
#include "app/world.h"
#include "core/file.h"

// Of a landscape's box. Solid, that is some 90 GB of text, so more is a slip of the keys.
#define MAX_BOX_CELLS 0x1p32

// A number and the space after it. Copying all 16 bytes is quicker than copying `length`.
typedef struct {
    char text[16];
    size_t length;
} Word;

enum { LAYER_BYTES = CORE_BLOCK_SIDE * CORE_BLOCK_SIDE * 4 * 16 };

typedef struct {
    const AppScene *scene;
    const CorePalette *palette;
    CoreOutput *output; // NULL for standard output.
    const AppInterrupts *interrupts;
    AppProgress progress;
} TextExport;

static char *append_word(char *end, const Word *word) {
    memcpy(end, word->text, sizeof word->text);
    return end + word->length;
}

static char *append_color(char *end, uint32_t color) {
    for (int shift = 20; shift >= 0; shift -= 4) *end++ = "0123456789abcdef"[color >> shift & 15];
    *end = '\n';
    return end + 1;
}

static bool emit(TextExport *export, const char *text, size_t size) {
    if (export->output) return core_output_write(export->output, text, size);
    return fwrite(text, 1, size, stdout) == size;
}

static bool write_patch(void *context, const AppPatch *patch) {
    TextExport *export = context;
    CoreError damage;
    if (!app_scene_check(export->scene, &damage)) return false;
    CoreCell low = patch->box.low, high = patch->box.high;
    Word words[3][CORE_BLOCK_SIDE] = {0};
    for (int axis = 0; axis < 3; axis++)
        for (int32_t at = low.at[axis]; at < high.at[axis]; at++) {
            Word *word = &words[axis][at - low.at[axis]];
            word->length = (size_t)snprintf(word->text, sizeof word->text, "%d ", at);
        }
    for (int32_t y = low.y; y < high.y; y++) {
        char text[LAYER_BYTES], *end = text;
        for (int32_t z = low.z; z < high.z; z++)
            for (int32_t x = low.x; x < high.x; x++) {
                CoreMaterialId material = app_patch_cell(patch, x, y, z);
                if (material == CORE_AIR) continue;
                end = append_word(end, &words[0][x - low.x]);
                end = append_word(end, &words[1][y - low.y]);
                end = append_word(end, &words[2][z - low.z]);
                end = append_color(end, export->palette->materials[material].color);
            }
        if (end > text && !emit(export, text, (size_t)(end - text))) return false;
    }
    app_progress_report(&export->progress, patch->progress);
    return !export->interrupts || !app_interrupts_are_waiting(export->interrupts);
}

// The stream remembers a failed write.
static bool write_cells(const AppScene *scene, CoreBox box, CoreOutput *output,
                        const AppInterrupts *interrupts, CoreError *error) {
    CoreSource source = app_scene_source(scene);
    TextExport export = {scene, source.palette, output, interrupts,
                         app_progress_start("Exporting")};
    bool is_walked = app_walk_cells(source, box, (AppCellVisitor){NULL, write_patch, &export});
    app_progress_finish(&export.progress);
    return app_scene_check(scene, error) && (is_walked || core_fail_out_of_memory(error));
}

static AppStatus export_to_file(const AppScene *scene, CoreBox box, const char *path) {
    CoreOutput output;
    CoreError error;
    if (!core_output_open(&output, path, &error)) return app_error("%s", error.message);
    AppInterrupts interrupts = app_interrupts_hold();
    bool is_saved = false;
    if (!write_cells(scene, box, &output, &interrupts, &error)) {
        core_output_abandon(&output);
    } else if (app_interrupts_are_waiting(&interrupts)) {
        core_fail(&error, "%s: interrupted", path);
        core_output_abandon(&output);
    } else {
        is_saved = core_output_commit(&output, &error);
    }
    app_interrupts_release(&interrupts);
    return is_saved ? APP_DONE : app_error("%s", error.message);
}

// A model's own cells have their limit, but its edits can be as large as a landscape.
static bool may_be_vast(const AppScene *scene) {
    SvoEdits *edits = app_scene_edits(scene);
    SvoEditsUsage usage;
    CoreError damage; // The export meets it too, if it matters.
    return !app_scene_model(scene) ||
           (edits && svo_edits_survey(edits, &usage, &damage) && usage.cells > MAX_BOX_CELLS);
}

static AppStatus export_scene(const AppCommand *command, const AppScene *scene, CoreBox box,
                              const char *path) {
    if (!app_scene_model(scene) && !app_was_given(command, "box"))
        return app_usage_error(command, "a landscape is endless: choose a part of it with --box");
    if (app_scene_model(scene)) box = core_box_intersect(box, app_scene_source(scene).extent);
    if (core_box_volume(box) > MAX_BOX_CELLS && may_be_vast(scene))
        return app_error("the box holds %.4g cells, and the limit is %.0f", core_box_volume(box),
                         MAX_BOX_CELLS);
    CoreError error;
    if (strcmp(path, "-") == 0)
        return write_cells(scene, box, NULL, NULL, &error) ? APP_DONE
                                                           : app_error("%s", error.message);
    if (!app_check_scene_output(path, scene)) return APP_FAILED;
    return export_to_file(scene, box, path);
}

int app_command_export(int argc, char **argv) {
    AppCommand command = {
        .name = "export",
        .about = "Write the cells of a scene as text: one line, 'x y z rrggbb', for each cell that "
                 "is not air.",
        .example = "sheeponia --box -32,0,-32,31,255,31 -o part.txt",
    };
    const char *path = "";
    CoreBox box = core_box_world();
    AppSceneOptions options;
    app_add_output(&command, "The .txt file to write, or - for standard output.", &path);
    app_add_option(&command, "box", "X0,Y0,Z0,X1,Y1,Z1",
                   "The cells to write, both corners included. A landscape needs one.",
                   app_box_value(&box));
    app_add_scene(&command, &options);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    if (strcmp(path, "-") != 0 && !app_has_extension(path, ".txt"))
        return app_usage_error(&command, "%s: the name must end in .txt, which sets the format",
                               path);
    AppScene *scene = app_scene_open(&options);
    status = scene ? export_scene(&command, scene, box, path) : APP_FAILED;
    app_scene_close(scene);
    return status;
}
